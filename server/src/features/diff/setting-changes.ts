// States the differences between two trees of settings, with their secrets masked.
import {
  compareSettings,
  type Difference,
  identityOf,
  type Trail,
} from '../../analysis/diff/settings';
import type { Setting } from '../../model/content';
import type { Lines, SettingChange } from '../../protocol/diff';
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

const SEVERAL_LINES = /\S[^\S\n]*\n\s*\S/;

export function settingsBetween(
  old: Setting,
  now: Setting,
  comparison: Comparison,
): SettingChange[] {
  const wasOnce = (setting: Setting, value: string): boolean =>
    comparison.asSaved(setting).value === value;
  return [...compareSettings([old], [now], wasOnce)].flatMap((difference) => {
    const { kind, before, after } = difference;
    if (kind === 'added' || kind === 'removed')
      return settingsInOne(kind, kind === 'added' ? after : before, comparison);
    const state = kind === 'reordered' ? stateOrder : stateValue;
    return {
      ...state(difference, comparison),
      ...linesOf('removed', before, comparison),
      ...linesOf('added', after, comparison),
    };
  });
}

/** A setting that only one version has, with all that it holds. */
export function settingsInOne(
  kind: 'added' | 'removed',
  trail: Trail,
  comparison: Comparison,
): SettingChange[] {
  const { redactor } = comparison;
  const { value, decode } = trail.at(-1) as Setting;
  const head = { kind, setting: labelOf(trail, redactor) };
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
        ? { lines: diffOfLines(oldText, newText, show).lines }
        : { [key]: show(text) };
    return [{ ...head, ...shown, ...place }, ...within(cells)];
  }
  const row = cellsOf(trail, redactor);
  if (row.length <= MAX_ROW_LENGTH && !row.includes('\n'))
    return [{ ...head, [key]: row, ...place }];
  const short = cellsOf(trail, redactor, cells.filter(isShort));
  return [{ ...head, [key]: short, ...place }, ...within(cells.filter((cell) => !isShort(cell)))];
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
  const head = { kind: 'changed', setting: labelOf(after, redactor) } as const;
  const decoded = [old, now].map((each) => each.decode?.() ?? each.value);
  const [oldText = '', newText = ''] = decoded[0] === decoded[1] ? [old.value, now.value] : decoded;
  if (secrecy !== 'whole' && [oldText, newText].some((text) => SEVERAL_LINES.test(text)))
    return { ...head, ...diffOfLines(oldText, newText, show) };

  const [oldShown, newShown] = [show(old.decode ? oldText : asSaved(old).value), show(newText)];
  if (oldShown !== newShown || !isMasked(oldShown))
    return { ...head, old: oldShown, new: newShown };
  const isReencrypted = [before, after].every((trail) =>
    trail.some((each) => each.secrecy === 'reencrypted'),
  );
  return { ...head, secret: isReencrypted ? 'may have changed' : 'changed' };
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
  return { kind: 'reordered', setting, old, new: now };
}

function nameInList(trail: Trail, redactor: Redactor): string {
  const identity = identityOf(trail.at(-1) as Setting);
  return shortened(cellsOf(identity ? [...trail, identity] : trail, redactor), 60);
}
