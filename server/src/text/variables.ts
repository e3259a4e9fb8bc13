// How a variable is written in a setting: `${NAME}` or `%%NAME%%`. The model shows Talend's the first way.
import type { Span } from './span';

/** For regular expressions. One of its two groups is the name. */
export const VARIABLE = String.raw`\$\{([^$\{}\n]+)\}|%%([^%\n]+)%%`;

const ALL = new RegExp(VARIABLE, 'g');
const WHOLE = new RegExp(`^(?:${VARIABLE})$`);

export interface WrittenVariable {
  readonly name: string;
  /** With its signs. */
  readonly span: Span;
  readonly nameSpan: Span;
  readonly hasBraces: boolean;
}

export function variablesIn(text: string): WrittenVariable[] {
  return Array.from(
    text.matchAll(ALL),
    ({ 0: written, 1: braced, 2: other = '', index: start }) => ({
      name: braced ?? other,
      span: { start, end: start + written.length },
      nameSpan: { start: start + 2, end: start + 2 + (braced ?? other).length },
      hasBraces: !!braced,
    }),
  );
}

export function replaceVariables(
  text: string,
  replace: (name: string, written: string) => string,
): string {
  return text.replace(ALL, (written, braced?: string, other?: string) =>
    replace(braced ?? other ?? '', written),
  );
}

export function hasVariable(text: string): boolean {
  return text.search(ALL) >= 0;
}

export function isOneVariable(text: string): boolean {
  return WHOLE.test(text);
}

export function asVariable(name: string): string {
  return `\${${name}}`;
}
