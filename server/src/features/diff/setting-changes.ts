// States the differences between two trees of settings, with their secrets masked.
import {
  compareSettings,
  type Difference,
  type Doubt,
  doubtAbout,
  identityOf,
  type Trail,
} from '../../analysis/diff/settings';
import type { Setting } from '../../model/content';
import { type SettingType, valueInWords } from '../../model/settings';
import type { Lines, SettingChange, Words } from '../../protocol/diff';
import type { Redactor } from '../../secrets/gate';
import { type Secrecy, secrecyOf, shownValue } from '../../secrets/settings';
import { isMasked } from '../../secrets/values';
import { shortened } from '../../text/wording';
import type { Following } from './followed';
import { diffOfLines } from './line-diff';
import { cellsOf, childrenBesideLabel, labelOf } from './setting-labels';
import { lineOf, type Side } from './sides';

export interface Comparison extends Pick<Following, 'followed' | 'asSaved'> {
  readonly old: Side;
  readonly now: Side;
  readonly redactor: Redactor;
}

const STRICTEST_FIRST: readonly Secrecy[] = ['whole', 'literals', 'none'];

/** A row that takes more is spread over several lines. */
const MAX_ROW_LENGTH = 240;

const IN_WORDS = { inWords: true };

const SEVERAL_LINES = /\S[^\S\n]*\n\s*\S/;

export type Judged = SettingChange & { readonly doubt?: Doubt };

export function settingsBetween(old: Setting, now: Setting, comparison: Comparison): Judged[] {
  const wasOnce = (setting: Setting, value: string): boolean =>
    comparison.asSaved(setting).value === value;
  return [...compareSettings([old], [now], wasOnce)].flatMap((difference) => {
    const { kind, before, after } = difference;
    const doubt = doubtAbout(difference);
    const changes =
      kind === 'added' || kind === 'removed'
        ? settingsInOne(kind, kind === 'added' ? after : before, comparison)
        : [
            {
              ...(kind === 'reordered' ? stateOrder : stateValue)(difference, comparison),
              ...linesOf('removed', before, comparison),
              ...linesOf('added', after, comparison),
            },
          ];
    return doubt ? changes.map((change) => ({ ...change, doubt })) : changes;
  });
}

/** A setting that only one version has, with all that it holds. */
export function settingsInOne(
  kind: 'added' | 'removed',
  trail: Trail,
  comparison: Comparison,
): SettingChange[] {
  const { redactor } = comparison;
  const { value, decode, type } = trail.at(-1) as Setting;
  const head = { kind, setting: labelOf(trail, redactor) };
  const label = labelOf(trail, redactor, IN_WORDS);
  const [place, key] = [linesOf(kind, trail, comparison), kind === 'added' ? 'new' : 'old'];
  const within = (cells: readonly Setting[]): SettingChange[] =>
    cells.flatMap((cell) => settingsInOne(kind, [...trail, cell], comparison));
  const cells = childrenBesideLabel(trail, redactor);

  const text = decode?.() ?? value;
  if (text) {
    const secrecy = secrecyOf(trail, redactor);
    const show = (each: string): string => shownValue(each, secrecy, redactor);
    const [oldText, newText] = kind === 'added' ? ['', text] : [text, ''];
    const shown =
      secrecy !== 'whole' && SEVERAL_LINES.test(text)
        ? { lines: diffOfLines(oldText, newText, show).lines, words: { setting: label } }
        : { [key]: show(text), words: { setting: label, [key]: show(valueInWords(text, type)) } };
    return [{ ...head, ...shown, ...place }, ...within(value ? cells : [])];
  }
  const row = cellsOf(trail, redactor);
  const fits = row.length <= MAX_ROW_LENGTH && !row.includes('\n');
  const listed = fits ? cells : cells.filter(isShort);
  const words = { setting: label, [key]: cellsOf(trail, redactor, listed, true) };
  return [
    { ...head, [key]: cellsOf(trail, redactor, listed), words, ...place },
    ...within(fits ? [] : cells.filter((cell) => !isShort(cell))),
  ];
}

function isShort({ value, children }: Setting): boolean {
  return children.length === 0 && value.length <= MAX_ROW_LENGTH && !value.includes('\n');
}

function linesOf(
  kind: 'added' | 'removed',
  trail: Trail,
  { old, now, asSaved }: Comparison,
): Lines {
  const setting = trail.at(-1) as Setting;
  return kind === 'added'
    ? { line: lineOf(now, setting.span) }
    : { oldLine: lineOf(old, asSaved(setting).span) };
}

function stateValue(
  { before, after }: Difference,
  { asSaved, redactor }: Comparison,
): SettingChange {
  const [old, now] = [before.at(-1) as Setting, after.at(-1) as Setting];
  // What is a secret in one version is one in the other, whatever it is called there.
  const secrecies = [before.map(asSaved), before, after].map((trail) => secrecyOf(trail, redactor));
  const secrecy = STRICTEST_FIRST.find((each) => secrecies.includes(each)) ?? 'whole';
  const show = (value: string): string => shownValue(value, secrecy, redactor);
  const words = { setting: labelOf(after, redactor, IN_WORDS) };
  const head = { kind: 'changed', setting: labelOf(after, redactor), words } as const;
  const decoded = [old, now].map((each) => each.decode?.() ?? each.value);
  const [oldText = '', newText = ''] = decoded[0] === decoded[1] ? [old.value, now.value] : decoded;
  if (secrecy !== 'whole' && [oldText, newText].some((text) => SEVERAL_LINES.test(text)))
    return { ...head, ...diffOfLines(oldText, newText, show) };

  const [oldShown, newShown] = [show(old.decode ? oldText : asSaved(old).value), show(newText)];
  if (oldShown !== newShown || !isMasked(oldShown))
    return {
      ...head,
      old: oldShown,
      new: newShown,
      words: { ...words, ...valuesInWords(oldShown, newShown, now.type ?? old.type) },
    };
  const isReencrypted = [before, after].every((trail) =>
    trail.some((each) => each.secrecy === 'reencrypted'),
  );
  return { ...head, secret: isReencrypted ? 'may have changed' : 'changed' };
}

function valuesInWords(
  old: string,
  now: string,
  type: SettingType | undefined,
): Omit<Words, 'setting'> {
  const [before, after] = [old, now].map((each) => valueInWords(each, type));
  // Talend's switches are all spelt alike, also those that no type declares.
  const isSwitch = type?.spelling
    ? [old, now].every((each) => type.spelling?.includes(each))
    : /^(?:truefalse|falsetrue)$/.test(old + now);
  return isSwitch
    ? { remark: `switched ${after === 'on' || now === 'true' ? 'on' : 'off'}` }
    : { old: before, new: after };
}

function stateOrder({ after, moves = [] }: Difference, { redactor }: Comparison): SettingChange {
  const [parents, { name }] = [after.slice(0, -1), after.at(-1) as Setting];
  // Both orders use the new names, so that a row can be found in each.
  const names = moves.map(({ row }) => nameInList([...parents, row], redactor));
  const areDistinct = new Set(names).size === names.length;
  const rows = moves.map(({ oldIndex }, index) => ({
    oldIndex,
    label: areDistinct ? names[index] : `#${oldIndex + 1} ${names[index]}`,
  }));
  const [old, now] = [rows.toSorted((a, b) => a.oldIndex - b.oldIndex), rows].map((order) =>
    order.map(({ label }) => label).join(', '),
  );
  const isNamedByParent = parents.at(-1)?.name === `${name}s`;
  const setting = [labelOf(parents, redactor), !isNamedByParent && name]
    .filter(Boolean)
    .join(' › ');
  const label = (after.at(-1) as Setting).type?.label;
  return {
    kind: 'reordered',
    setting,
    old,
    new: now,
    ...(label && { words: { setting: `${label} order`, old, new: now } }),
  };
}

function nameInList(trail: Trail, redactor: Redactor): string {
  const identity = identityOf(trail.at(-1) as Setting);
  return shortened(cellsOf(identity ? [...trail, identity] : trail, redactor), 60);
}
