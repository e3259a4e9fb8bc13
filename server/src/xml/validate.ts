import { SyntaxValidator } from 'fast-xml-validator';
import { malformed, OPAQUE_SECTION, type SyntaxProblem } from './problem';

const validator = new SyntaxValidator({
  multipleRoots: false,
  invalidCharSequence: { comment: true, tagValue: true, attrLt: true },
});

const DECLARATION = /^\ufeff?(?:<\?xml\s[^>]*\?>)?/;
const DOCTYPE_OR_REFERENCE = new RegExp(
  String.raw`${OPAQUE_SECTION}|(<!DOCTYPE)|(&(?!(?:amp|lt|gt|quot|apos|#47|#13|#x[2-7][\da-f]|#x[9ad]);)(?:#?\w{1,20};)?)`,
  'g',
);

/** One break of XML's rules, if there is any. Nothing that a DOCTYPE declares is ever read. */
export function validate(text: string): SyntaxProblem | undefined {
  return findRefusedConstruct(text) ?? runValidator(text);
}

/** The validator lets a DOCTYPE, undeclared entities and references to control characters pass. */
function findRefusedConstruct(text: string): SyntaxProblem | undefined {
  for (const { 0: found, 1: doctype, 2: reference, index } of text.matchAll(DOCTYPE_OR_REFERENCE)) {
    const message = doctype ? 'A job file cannot have a DOCTYPE.' : referenceFault(reference);
    if (message) return malformed(index, index + found.length, message);
  }
  return undefined;
}

function referenceFault(reference: string | undefined): string | undefined {
  if (!reference) return undefined;
  if (reference === '&') return 'A literal "&" must be written as "&amp;".';
  if (!/^&#(?:\d+|x[\da-fA-F]+);$/.test(reference)) {
    return 'XML has no such entity. A literal "&" must be written as "&amp;".';
  }
  const code = Number(`0${reference.slice(2, -1)}`);
  const allowed =
    [0x9, 0xa, 0xd].includes(code) ||
    (code >= 0x20 && code <= 0xd7ff) ||
    (code >= 0xe000 && code <= 0xfffd) ||
    (code >= 0x10000 && code <= 0x10ffff);
  return allowed ? undefined : 'XML does not allow the character that this reference stands for.';
}

function runValidator(text: string): SyntaxProblem | undefined {
  try {
    validator.validate(text);
    return undefined;
  } catch (error) {
    const { message, line = 1, col = 1 } = error as Error & { line?: number; col?: number };
    const start = offsetOf(text, line, col);
    // Pasted from a web page, it looks like any other blank.
    const tagStart = text.lastIndexOf('<', start);
    const blank = /^<[^<>"']*\u00a0/.exec(text.slice(tagStart, start + 200))?.[0].length;
    if (blank)
      return malformed(
        tagStart + blank - 1,
        tagStart + blank,
        'A tag cannot hold a non-breaking space.',
      );
    return malformed(start, Math.min(start + 1, text.length), sentence(message));
  }
}

/** The validator counts lines and columns from the end of the XML declaration. */
function offsetOf(text: string, line: number, column: number): number {
  let lineStart = DECLARATION.exec(text)?.[0].length ?? 0;
  for (let passed = 1; passed < line; passed++) lineStart = text.indexOf('\n', lineStart) + 1;
  return Math.min(lineStart + column - 1, text.length);
}

/** Drops what the validator quotes from the file, which may be part of a secret. */
function sentence(message: string): string {
  if (/^(?:char '|Extra text)/.test(message)) return 'There is text outside the root element.';
  if (message.includes("']]>'")) return 'In text, "]]>" must be written as "]]&gt;".';
  if (message.includes("'--'")) return 'A comment cannot hold "--".';
  const bare = message.replace(/:? ?['"].*['"]/s, '').replace(/\.?$/, '.');
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}
