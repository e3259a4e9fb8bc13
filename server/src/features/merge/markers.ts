// Writes the clashes of a merge as Git's markers, and reads those of a merge within a merge.
import { describeSide, type SideNames } from '../../protocol/merge';
import { lineEdits } from '../../text/line-edits';
import { applyEdits, type TextEdit } from '../../text/span';
import type { XmlElement } from '../../xml/element';
import { PLAIN_NAMES } from './conflicts';
import type { Merge } from './merge';

/** Either side of each pair of markers leaves the XML whole, whatever is taken at the others. */
export function withMarkers(merge: Merge, size = 7, names: SideNames = PLAIN_NAMES): string {
  const [own, other] = (['ours', 'theirs'] as const).map(
    (side) => merge.result(() => side).document.xml.root,
  ) as [XmlElement, XmlElement];
  const ours = own.source;
  const lineEnd = /\r?\n/.exec(ours)?.[0] ?? '\n';
  const hunks: TextEdit[] = [];
  let open: TextEdit | undefined;
  let shift = 0;
  for (const { span, text } of lineEdits(ours, other.source)) {
    shift += text.length - (span.end - span.start);
    open = open
      ? {
          span: { start: open.span.start, end: span.end },
          text: open.text + ours.slice(open.span.end, span.start) + text,
        }
      : { span, text };
    if (nestingAt(own, span.end) !== nestingAt(other, span.end + shift)) continue;
    hunks.push(open);
    open = undefined;
  }
  if (open) hunks.push(open);
  // The sides can look alike where only a choice of both would differ. The file must still not pass as merged.
  if (hunks.length === 0 && merge.clashes.size > 0)
    hunks.push({ span: { start: ours.length, end: ours.length }, text: '' });
  const lines = (text: string): string => (text && !/[\r\n]$/.test(text) ? text + lineEnd : text);
  const marker = (sign: string, side?: keyof SideNames): string => {
    const name = side && names[side].title !== side ? ` (${describeSide(names[side])})` : '';
    // The file may be in any encoding.
    return sign.repeat(size) + (side ? ` ${side}${name.replace(/[^ -~]/g, '?')}` : '') + lineEnd;
  };
  return applyEdits(
    ours,
    hunks.map(({ span, text }) => ({
      span,
      text:
        (span.start === 0 || /[\r\n]/.test(ours.charAt(span.start - 1)) ? '' : lineEnd) +
        marker('<', 'ours') +
        lines(ours.slice(span.start, span.end)) +
        marker('=') +
        lines(text) +
        marker('>', 'theirs'),
    })),
  );
}

/** The elements that are open at the offset, and whether it is within a tag, a comment or CDATA. */
function nestingAt(root: XmlElement, offset: number): string {
  const isAround = ({ start, end }: XmlElement): boolean => start < offset && offset < end;
  const open: XmlElement[] = [];
  for (let next = [root].find(isAround); next; next = next.children.find(isAround)) open.push(next);
  const inner = open.at(-1);
  if (!inner) return String(offset > root.start);
  const from = inner.children.findLast(({ end }) => end <= offset)?.end ?? inner.start;
  const unclosed = root.source
    .slice(from, offset)
    .replace(/<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>/g, '')
    .match(/<!(?:--|\[)/);
  const isInTag = offset < inner.contentStart;
  const quotes = isInTag ? root.source.slice(inner.start, offset).split('"').length % 2 : '';
  return String([...open.map(({ name }) => name), isInTag, quotes, unclosed?.[0]]);
}

/** Where two branches have two common ancestors, Git merges those first, with longer markers. */
const INNER_CLASH =
  /^(<{9,}) .*\r?\n([^]*?)^(?:\|{9,}.*\r?\n[^]*?)??={9,}\r?\n([^]*?)^>{9,} .*(?:\r?\n|$)/gm;

/** A base with such markers: with neither side of them, and with each. */
export function readingsOf(base: string): string[] {
  return base.search(INNER_CLASH) < 0
    ? []
    : ['', '$2', '$3'].map((kept) => base.replace(INNER_CLASH, kept));
}
