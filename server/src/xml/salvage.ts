import type { Span } from '../text/span';
import { blanked, malformed, type SyntaxProblem } from './problem';

export interface Salvage {
  /** Has balanced tags, and every intact element at its original offset. */
  readonly text: string;
  /** The first broken tag. A validator only notices it later, where the nesting stops adding up. */
  readonly problem: SyntaxProblem | undefined;
}

interface OpenTag extends Span {
  readonly name: string;
}

const NAME = String.raw`[\p{L}_:][\p{L}\p{N}\p{M}_:.\u00b7-]*`;
const MARKUP = new RegExp(
  [
    String.raw`(?<section><!--|<!\[CDATA\[)`,
    String.raw`<\?[^<]*?\?>`,
    String.raw`</(?<closes>${NAME})\s*>`,
    String.raw`<(?<opens>${NAME})(?:\s+${NAME}\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*(?<empty>/)?>`,
    String.raw`(?<broken><[^<>\r\n]*>?)`,
  ].join('|'),
  'gu',
);

/** Blanks out broken and unpaired tags, and closes what a truncated text leaves open. */
export function salvage(text: string): Salvage {
  const faults: SyntaxProblem[] = [];
  const unclosed: SyntaxProblem[] = [];
  const open: OpenTag[] = [];
  const openCounts = new Map<string, number>();
  const missingEnds = new Set<string>();
  const count = (name: string, change: number): void =>
    void openCounts.set(name, (openCounts.get(name) ?? 0) + change);
  let firstNoticed: SyntaxProblem | undefined;

  MARKUP.lastIndex = 0;
  for (let match = MARKUP.exec(text); match; match = MARKUP.exec(text)) {
    const { section, closes, opens, empty, broken } = match.groups ?? {};
    const start = match.index;
    const end = MARKUP.lastIndex;
    if (section) {
      const closer = section === '<!--' ? '-->' : ']]>';
      const closerAt = missingEnds.has(closer) ? -1 : text.indexOf(closer, end);
      if (closerAt >= 0) {
        MARKUP.lastIndex = closerAt + closer.length;
      } else {
        missingEnds.add(closer);
        faults.push(malformed(start, end, `"${section}" is never closed with "${closer}".`));
      }
    } else if (broken) {
      const message = 'This is not a complete tag. A literal "<" must be written as "&lt;".';
      faults.push(malformed(start, end, message));
    } else if (opens && !empty) {
      open.push({ name: opens, start, end });
      count(opens, 1);
    } else if (closes && !openCounts.get(closes)) {
      const innermost = open.at(-1);
      const hint = innermost ? ` The open element is <${innermost.name}>.` : '';
      faults.push(malformed(start, end, `</${closes}> has no start tag.${hint}`));
    } else if (closes) {
      for (let tag = open.pop(); tag; tag = open.pop()) {
        count(tag.name, -1);
        if (tag.name === closes) break;
        unclosed.push(malformed(tag.start, tag.end, `<${tag.name}> is never closed.`));
      }
    }
    firstNoticed ??= faults[0] ?? unclosed[0];
  }

  const endTags = open.toReversed().map((tag) => `</${tag.name}>`);
  const damage = [...faults, ...unclosed].map((fault) => fault.span);
  return {
    text: blanked(text, damage) + endTags.join(''),
    problem: truncation(text, open.at(-1), firstNoticed) ?? firstNoticed,
  };
}

function truncation(
  text: string,
  innermost: OpenTag | undefined,
  firstNoticed: SyntaxProblem | undefined,
): SyntaxProblem | undefined {
  const end = text.trimEnd().length;
  if (!innermost || (firstNoticed && firstNoticed.span.end < end)) return undefined;
  const message = `The file ends before <${innermost.name}> is closed. It may have been cut off.`;
  return malformed(firstNoticed?.span.start ?? end - 1, end, message);
}
