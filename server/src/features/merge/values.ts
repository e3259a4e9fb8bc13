// Merges one text or attribute, line by line where it has several.
import { diff3Merge } from 'node-diff3';
import { codeAccess } from '../../formats/embedded-code';
import type { Choice, Version } from '../../protocol/merge';
import type { Decoded } from '../../text/decoded';
import type { TextEdit } from '../../text/span';
import { attribute, attributeSpan } from '../../xml/attributes';
import { emptied, rawContent, replaceContent, setAttribute } from '../../xml/edits';
import { leadingText, type XmlElement } from '../../xml/element';
import { decodedAttribute, decodedText, escapedValue } from '../../xml/values';

export function valueAt(element: XmlElement | undefined, name: string | undefined): string {
  return !element ? '' : name ? attribute(element, name) : leadingText(element);
}

/** Lines that both sides changed: where they start in each version, and what they are. */
export type Hunk = Readonly<
  Record<Version, { readonly start: number; readonly lines: readonly string[] }>
>;

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export function mergedLines(
  base: string,
  ours: string,
  theirs: string,
  choose: (hunk: Hunk) => Choice,
): string {
  return diff3Merge(linesOf(ours), linesOf(base), linesOf(theirs))
    .flatMap(({ ok = [], conflict }) => {
      if (!conflict) return ok;
      const { a, aIndex, o, oIndex, b, bIndex } = conflict;
      const choice = choose({
        base: { start: oIndex, lines: o },
        ours: { start: aIndex, lines: a },
        theirs: { start: bIndex, lines: b },
      });
      if (typeof choice === 'object') return choice.text ? linesOf(choice.text) : [];
      return { ours: a, theirs: b, both: [...a, ...b] }[choice];
    })
    .join('\n');
}

/** Without `text`, the value is that of `theirs`. */
export function writeValue(
  root: XmlElement,
  ours: XmlElement,
  theirs: XmlElement,
  name: string | undefined,
  text = valueAt(theirs, name),
): TextEdit[] {
  const old = valueAt(ours, name);
  // This changes the least, but it would not see a change of the line ends alone.
  if (old.trim() && text.trim() && old.replaceAll('\r', '') !== text.replaceAll('\r', ''))
    return codeAccess(root, () =>
      name ? (decodedAttribute(ours, name) as Decoded) : decodedText(ours),
    ).write(text);
  if (name)
    return setAttribute(ours, name, attributeSpan(theirs, name) && escapedValue(root, text, '"'));
  return [
    text
      ? replaceContent(
          ours,
          text === leadingText(theirs)
            ? transplanted(root, rawContent(theirs))
            : escapedValue(root, text, '<'),
        )
      : emptied(ours),
  ];
}

/** Their markup with our line ends, and in what our encoding can hold. */
export function transplanted(root: XmlElement, markup: string): string {
  const lineEnd = /\r?\n/.exec(root.source)?.[0] ?? '\n';
  const isNarrow = /^<\?xml[^>]*encoding=["'](?!utf)/i.test(root.source);
  return markup
    .replace(/\r\n?|\n/g, lineEnd)
    .replace(/<!\[CDATA\[([^]*?)\]\]>|[^\0-\x7f]/gu, (match, section?: string) =>
      isNarrow && /[^\0-\x7f]/.test(match)
        ? escapedValue(root, section?.replaceAll('\r', '') ?? match, '<')
        : match,
    );
}
