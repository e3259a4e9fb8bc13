// The settings that a step's card leaves out. A card shows a setting if it would read otherwise at its default.
import { code, fact, table, type Detail } from '../../model/details';
import { isList, type SettingList, type SettingValue } from '../../model/editor';
import type { Step } from '../../model/job';
import { initialOf, meaningOf, type SettingType, valueInWords } from '../../model/settings';
import { cached, lazy } from '../../text/collections';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { valueShower } from '../edit/shown-values';

type Values = readonly (readonly [start: number, stored: string])[];

/** What the tools write for "not set", such as a sample that is commented out. */
const UNSET = /^(?:-[12]|none|Encrypted ?|""|-|\s*(?:\/\/.*\s*)?)$/i;

/** The explanation has these in other places, or must not have them. */
const TOLD_ELSEWHERE = /^(?:condition|step|secret)$/;

/** Those that are in effect and not at their default. */
export function otherSettings(document: JobDocument, step: Step, project: Project): Detail[] {
  const entries = document.job?.editor.settingsOf(step) ?? [];
  const singles = entries.filter((entry): entry is SettingValue => !isList(entry));
  const isLeftOut = leftOutBy(step, singles);
  const showValue = lazy(() => valueShower(document, step, project));
  const show = (entry: SettingValue): string =>
    entry.type.spelling || entry.type.kind === 'choice'
      ? valueInWords(meaningAt(entry), entry.type)
      : valueInWords(showValue()(entry), entry.type);
  const nameOf = ({ type, address }: SettingValue): string => type.label || String(address);
  const missing = singles.filter((entry) => isLeftOut([entry]));
  const long = missing.filter(({ stored }) => stored.trim().includes('\n'));
  const phrases = missing
    .filter((entry) => !long.includes(entry))
    .map((entry) => `${nameOf(entry)}: ${show(entry)}`);
  return [
    ...fact('Other settings', phrases.join('; ')),
    ...long.flatMap((entry) => code(nameOf(entry), entry.type.language ?? 'text', show(entry))),
    ...entries.filter(isList).flatMap((list) => otherColumns(list, isLeftOut, show)),
  ];
}

function otherColumns(
  { label, path, columns, rows }: SettingList,
  isLeftOut: (entries: readonly SettingValue[]) => boolean,
  show: (entry: SettingValue) => string,
): Detail[] {
  const missing = [...columns.keys()].filter((at) =>
    isLeftOut(rows.flatMap((row) => toldIn(row, at))),
  );
  // The first column tells the rows apart.
  const shown = [...new Set([0, ...missing])];
  const cellsOf = (row: readonly SettingValue[]): string[] =>
    shown.map((at) => toldIn(row, at).map(show).join(''));
  return table(
    `Other settings of ${label ? `each ${label.toLowerCase()}` : path}`,
    shown.map((at) => columns[at]?.[1].label || (columns[at]?.[0] ?? '')),
    rows.filter((row) => missing.some((at) => toldIn(row, at).some(isSet))).map(cellsOf),
  );
}

/** A cell that only repeats the name of its row says nothing. */
function toldIn(row: readonly SettingValue[], at: number): SettingValue[] {
  const cell = row[at];
  return cell && (at === 0 || (isSet(cell) && !isEcho(cell, row[0]))) ? [cell] : [];
}

function isEcho({ type, stored }: SettingValue, first: SettingValue | undefined): boolean {
  return /field/.test(type.kind) && stored === first?.stored;
}

/** The test takes one setting, or all the cells of a column. */
function leftOutBy(
  step: Step,
  singles: readonly SettingValue[],
): (entries: readonly SettingValue[]) => boolean {
  const cards = new Map<string, string>();
  const cardWith = (values: Values): string =>
    cached(cards, JSON.stringify(values), () =>
      JSON.stringify(step.describe(new Map(values)).details),
    );
  const otherStates = singles.flatMap((entry) =>
    alternativesOf(entry).map((stored): Values => [[entry.span?.start ?? -1, stored]]),
  );
  return (entries) => {
    const reset = entries
      .filter(isSet)
      .map(({ span, type }) => [span?.start ?? -1, defaultOf(type)] as const);
    const showsIn = (state: Values): boolean =>
      !reset.some(([start]) => start === state[0]?.[0]) &&
      cardWith(state) !== cardWith([...state, ...reset]);
    // What the card only shows with some switch set otherwise is not in effect.
    return reset.length > 0 && !showsIn([]) && !otherStates.some(showsIn);
  };
}

function isSet(entry: SettingValue): boolean {
  const { type, span, isIdle } = entry;
  if (!span || isIdle || type.isCommon || type.isReadOnly || TOLD_ELSEWHERE.test(type.kind))
    return false;
  const meaning = meaningAt(entry);
  const usual = defaultOf(type);
  return (
    !!meaning && meaning !== meaningOf(usual, type) && !(UNSET.test(usual) && UNSET.test(meaning))
  );
}

function meaningAt({ stored, type }: SettingValue): string {
  return meaningOf(stored, type) || (type.spelling?.[1] ?? '');
}

/** A name or a file is told even if a new step starts with it. */
function defaultOf(type: SettingType): string {
  const initial = initialOf(type);
  return type.kind === 'number' || type.kind === 'text' || type.spelling || type.choices
    ? initial
    : '';
}

function alternativesOf(entry: SettingValue): string[] {
  const { spelling, choices, kind } = entry.type;
  const all = spelling ?? Object.keys((kind === 'choice' && choices) || {});
  return entry.span ? all.filter((each) => each !== meaningAt(entry)) : [];
}
