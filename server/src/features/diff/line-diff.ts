import { diffArrays } from 'diff';
import type { SettingChange } from '../../protocol/diff';
import { isMasked } from '../../secrets/values';

const CONTEXT_LINES = 2;

/** Two texts that differ in more lines are shown whole, which is as useful and far quicker. */
const MAX_EDITS = 2000;

/** `show` masks a whole text, since a secret can only be told by the lines around it. */
export function diffOfLines(
  oldText: string,
  newText: string,
  show: (text: string) => string,
): Pick<SettingChange, 'lines' | 'secret'> {
  const linesOf = (text: string): string[] => (text ? text.split(/\r\n?|\n/) : []);
  const raw = [linesOf(oldText), linesOf(newText)] as const;
  const shown = [linesOf(show(oldText)), linesOf(show(newText))] as const;
  // The real lines are compared where masking has kept them apart, so that a new secret shows.
  const isAligned = raw.every(({ length }, side) => length === shown[side]?.length);
  const [olds, news] = isAligned ? raw : shown;
  const runs = diffArrays(olds, news, { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, count: olds.length },
    { removed: false, added: true, count: news.length },
  ];

  let [oldAt, newAt] = [0, 0];
  const lines = runs.flatMap(({ added, removed, count }, index) => {
    const [oldRun, newRun] = [
      shown[0].slice(oldAt, oldAt + count),
      shown[1].slice(newAt, newAt + count),
    ];
    if (!added) oldAt += count;
    if (!removed) newAt += count;
    if (removed) return oldRun.map((line) => `-${line}`);
    if (added) return newRun.map((line) => `+${line}`);
    const same = newRun.map((line, at) => ` ${isMasked(oldRun[at] ?? '') ? oldRun[at] : line}`);
    const head = index > 0 ? same.slice(0, CONTEXT_LINES) : [];
    const tail = index < runs.length - 1 ? same.slice(-CONTEXT_LINES) : [];
    return head.length + tail.length + 1 >= count ? same : [...head, '…', ...tail];
  });
  if (shown[0].join('\n') === shown[1].join('\n'))
    return { secret: 'changed', ...(isAligned && { lines }) };
  return isAligned ? { lines } : { lines, secret: 'may have changed' };
}
