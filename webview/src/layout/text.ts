import { shortened } from '../../../server/src/text/wording';

export type TextStyle = 'name' | 'caption' | 'label' | 'note' | 'title';

/** The width of a text in pixels. */
export type Measure = (text: string, style: TextStyle) => number;

export const FONTS: Readonly<
  Record<TextStyle, { size: number; weight: number; lineHeight: number }>
> = {
  name: { size: 13, weight: 600, lineHeight: 16 },
  caption: { size: 11, weight: 400, lineHeight: 14 },
  label: { size: 11, weight: 400, lineHeight: 14 },
  title: { size: 12, weight: 600, lineHeight: 16 },
  note: { size: 12, weight: 400, lineHeight: 16 },
};

/** No line of any box holds more, so the rest of a huge text need not be measured. */
const MAX_CHARACTERS_PER_LINE = 150;
const graphemes = new Intl.Segmenter();

/** Breaks at blanks, punctuation or a capital where it can, anywhere in CJK text, and cuts off with "…". */
export function wrapText(
  text: string,
  widthOf: (text: string) => number,
  maxWidth: number,
  maxLines: number,
): string[] {
  const lines: string[] = [];
  let rest = shortened(text.replace(/\s+/g, ' ').trim(), MAX_CHARACTERS_PER_LINE * maxLines);
  while (rest) {
    if (widthOf(rest) <= maxWidth) return [...lines, rest];
    if (lines.length === maxLines - 1) {
      return [
        ...lines,
        `${longestStart(rest, (start) => widthOf(`${start}…`) <= maxWidth).trimEnd()}…`,
      ];
    }
    const fitting = longestStart(rest, (start) => widthOf(start) <= maxWidth);
    const atBreak =
      /^.*[ _./\\:,)：，、。）\p{Ideographic}-]/u.exec(rest.slice(0, fitting.length))?.[0] ?? '';
    const atCapital = /^.*[a-z](?=[A-Z])/.exec(rest.slice(0, fitting.length + 1))?.[0] ?? '';
    const line =
      rest[fitting.length] === ' '
        ? fitting
        : ([atBreak, atCapital].find(({ length }) => length > fitting.length / 3) ?? fitting);
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  }
  return lines;
}

/** At least one character, so that wrapping always moves on. */
function longestStart(text: string, fits: (start: string) => boolean): string {
  const characters = Array.from(
    graphemes.segment(text.slice(0, MAX_CHARACTERS_PER_LINE)),
    ({ segment }) => segment,
  );
  let [low, high] = [1, characters.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(characters.slice(0, middle).join(''))) low = middle;
    else high = middle - 1;
  }
  return characters.slice(0, low).join('');
}
