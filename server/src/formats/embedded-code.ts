import type { EmbeddedCode } from '../model/job';
import { lazy } from '../text/collections';
import { type Decoded, decodedAgain, escapesIn } from '../text/decoded';
import { changedSpan } from '../text/difference';
import type { Span, TextEdit } from '../text/span';
import type { XmlElement } from '../xml/element';
import { writeValues } from '../xml/values';

/** For code that is wrapped in other code, as SQL is in a Java string. */
export interface Wrapping {
  /** Stretches of the code that can only be written as a whole. */
  readonly units: RegExp;
  readonly wrap: (text: string, replaced: Span, codeLength: number) => string;
}

const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

export function codeAccess(
  root: XmlElement,
  decode: () => Decoded,
  wrapping?: Wrapping,
): Pick<EmbeddedCode, 'read' | 'write' | 'locate'> {
  // An editor has one kind of line end for a whole text, and a file may mix them.
  const open = lazy((): Decoded => {
    const code = decode();
    return decodedAgain(
      code,
      escapesIn(code.text, /\r\n?/g, () => '\n'),
    );
  });
  return {
    read: () => open().text,
    locate: (span) => open().sourceSpan(span),
    write(typed): TextEdit[] {
      const [code, text] = [open(), typed.replace(/\r\n?/g, '\n')];
      if (text === code.text) return [];
      const patterns = [SURROGATE_PAIRS, ...(wrapping ? [wrapping.units] : [])];
      const replaced = widened(changedSpan(code.text, text), code.text, text, patterns);
      const middle = text.slice(replaced.start, replaced.end + text.length - code.text.length);
      return writeValues(root, [
        {
          span: code.sourceSpan(replaced),
          text: wrapping?.wrap(middle, replaced, code.text.length) ?? middle,
        },
      ]);
    },
  };
}

/** Grows the change until neither of its ends cuts a unit of either text. */
function widened(change: Span, before: string, after: string, patterns: RegExp[]): Span {
  let { start, end } = change;
  for (let isGrowing = true; isGrowing;) {
    const size = end - start;
    for (const text of [before, after]) {
      const shift = text.length - before.length;
      for (const { 0: unit, index } of patterns.flatMap((each) => [...text.matchAll(each)])) {
        const unitEnd = index + unit.length;
        if (index < start && start < unitEnd) start = index;
        if (index < end + shift && end + shift < unitEnd) end = unitEnd - shift;
      }
    }
    isGrowing = end - start > size;
  }
  return { start, end };
}
