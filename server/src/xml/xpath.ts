// Runs XPaths on a data file. Unlike a job file, that needs a DOM with namespaces.
import type * as Dom from '@xmldom/xmldom';
import { Refusal } from '../text/refusal';
import { decodeXml } from './encoding';

type DomNode = Parameters<Dom.XMLSerializer['serializeToString']>[0];

interface Options {
  readonly node: DomNode;
  readonly namespaces: (prefix: string) => string | undefined;
  readonly allowAnyNamespaceForNoPrefix: boolean;
}

interface Compiled {
  select(options: Options): DomNode[];
  evaluateString(options: Options): string;
}

/* eslint-disable @typescript-eslint/no-require-imports -- Both are large, and load when first needed. */
const dom = (): typeof Dom => require('@xmldom/xmldom') as typeof Dom;
/** The library's types leave this function out. */
const parse = (text: string): Compiled => (require('xpath') as { parse: typeof parse }).parse(text);
/* eslint-enable */

export function isValidXPath(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A row for each node that `loop` selects. Throws a Refusal that says what is wrong. */
export function selectRows(
  bytes: Uint8Array,
  loop: string,
  columns: readonly {
    readonly name: string;
    readonly xpath: string | undefined;
    readonly isMarkup: boolean;
  }[],
  limit: number,
): { rows: string[][]; count: number } {
  const text = attempt('The file is not text in the encoding that it declares', () =>
    decodeXml(bytes),
  );
  const onError = (level: string, message: string): void => {
    if (level !== 'warning') throw new Error(message);
  };
  const document = attempt('The file is not well-formed XML', () =>
    new (dom().DOMParser)({ onError }).parseFromString(text, 'text/xml'),
  );
  // The design tools take prefixes from the file, and let a plain name match its default namespace.
  const declared = new Map(
    [...text.matchAll(/\sxmlns:([^\s=]+)\s*=\s*["']([^"']*)/g)]
      .reverse()
      .map(([, prefix, uri]) => [prefix, uri]),
  );
  const at = (node: DomNode): Options => ({
    node,
    namespaces: (prefix) => declared.get(prefix),
    allowAnyNamespaceForNoPrefix: true,
  });

  const nodes = attempt('The loop XPath fails', () => parse(loop).select(at(document)));
  const cells = columns.map(({ name, xpath: path, isMarkup }) =>
    attempt(`The XPath of "${name}" fails`, () => {
      const compiled = path?.trim() ? parse(path) : undefined;
      return nodes.slice(0, limit).map((node) => {
        if (!isMarkup) return compiled?.evaluateString(at(node)) ?? '';
        const [found] = compiled?.select(at(node)) ?? [];
        return found ? new (dom().XMLSerializer)().serializeToString(found) : '';
      });
    }),
  );
  return {
    rows: nodes.slice(0, limit).map((_, row) => cells.map((column) => column[row] ?? '')),
    count: nodes.length,
  };
}

function attempt<Result>(failure: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Refusal(`${failure}: ${(error as Error).message.split('\n')[0]}`);
  }
}
