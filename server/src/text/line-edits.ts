import { diffArrays } from 'diff';
import { changedSpan } from './difference';
import { applyEdits, type TextEdit } from './span';

/** Beyond this many changed lines, finding the fewest would take long. */
const MAX_CHANGED_LINES = 3000;

export function linesWithEnds(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The edits of whole lines that turn one text into the other. */
export function lineEdits(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const changed = changedSpan(before, after);
  const start = changed.start && before.lastIndexOf('\n', changed.start - 1) + 1;
  const end = before.indexOf('\n', changed.end) + 1 || before.length;
  const [old, now] = [
    before.slice(start, end),
    after.slice(start, end + after.length - before.length),
  ];
  const parts = diffArrays(linesWithEnds(old), linesWithEnds(now), {
    maxEditLength: MAX_CHANGED_LINES,
  });
  if (!parts) return [{ span: { start, end }, text: now }];
  const edits: TextEdit[] = [];
  let offset = start;
  for (const { value, added, removed } of parts) {
    const text = value.join('');
    const span = { start: offset, end: (offset += added ? 0 : text.length) };
    if (!added && !removed) continue;
    const last = edits.at(-1)?.span.end === span.start ? edits.pop() : undefined;
    edits.push({
      span: { start: (last?.span ?? span).start, end: span.end },
      text: (last?.text ?? '') + (added ? text : ''),
    });
  }
  return edits;
}

/** Makes the change from `before` to `after` in another text that came from `before`. Nothing where the two meet. */
export function withChange(text: string, before: string, after: string): string | undefined {
  const [wanted, made] = [lineEdits(before, after), lineEdits(before, text)];
  const missing = wanted.filter(
    (edit) => !made.some((other) => JSON.stringify(other) === JSON.stringify(edit)),
  );
  const meets = ({ span }: TextEdit): boolean =>
    made.some((other) => other.span.start < span.end && span.start < other.span.end);
  return missing.some(meets)
    ? undefined
    : applyEdits(
        before,
        [...made, ...missing].sort((a, b) => a.span.end - b.span.end),
      );
}
