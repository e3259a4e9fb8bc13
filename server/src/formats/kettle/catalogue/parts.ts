// The vocabulary in which the catalogue says what to show of a step.
import { code, type CodeLanguage, fact, table } from '../../../model/details';
import { masked } from '../../../model/secrets';
import { counted, listed } from '../../../text/wording';
import type { XmlElement } from '../../../xml/element';
import { isOn, rows, value } from '../settings';
import type { Part, Phrase, Test, Text } from './step-type';

export const FIELDS = 'fields/field';

type Reader = (element: XmlElement) => string;

export function read(text: Text, element: XmlElement): string {
  return typeof text === 'string' ? value(element, text) : text(element);
}

export function say(phrase: Phrase | undefined, element: XmlElement): string | undefined {
  return (typeof phrase === 'function' ? phrase(element) : phrase) || undefined;
}

export function on(path: string): Test {
  return (element) => isOn(element, path);
}

export function off(path: string): Test {
  return (element) => !isOn(element, path);
}

export function is(path: string, ...expected: string[]): Test {
  return (element) => expected.includes(value(element, path));
}

export function show(label: string, text: Text): Part {
  return (element) => fact(label, read(text, element));
}

export function showCode(label: string, language: CodeLanguage, text: Text): Part {
  return (element) => code(label, language, read(text, element));
}

export function showTable(label: string, path: string, columns: Record<string, Text>): Part {
  return (element) =>
    table(
      label,
      Object.keys(columns),
      rows(element, path).map((row) => Object.values(columns).map((cell) => read(cell, row))),
    );
}

/** The phrases whose test holds, on one line. A string is the path of a switch. */
export function showOptions(phrases: Record<string, string | Test>): Part {
  return show('Options', (element) =>
    Object.entries(phrases)
      .filter(([, test]) => (typeof test === 'string' ? isOn(element, test) : test(element)))
      .map(([phrase]) => phrase)
      .join('; '),
  );
}

export function when(test: Test, ...parts: Part[]): Part {
  return (element) => (test(element) ? parts.flatMap((part) => part(element)) : []);
}

export function choose(test: Test, ifSo: Text, otherwise: Text = literal('')): Reader {
  return (element) => read(test(element) ? ifSo : otherwise, element);
}

export function literal(text: string): Reader {
  return () => text;
}

export function firstOf(...texts: Text[]): Reader {
  return (element) => texts.map((text) => read(text, element)).find(Boolean) ?? '';
}

/** Joins the texts that are not empty. */
export function joined(separator: string, ...texts: Text[]): Reader {
  return (element) =>
    texts
      .map((text) => read(text, element))
      .filter(Boolean)
      .join(separator);
}

/** Puts the text in place of the `$` in the pattern, unless it is empty. */
export function phrased(pattern: string, text: Text): Reader {
  return (element) => {
    const filling = read(text, element);
    return filling && pattern.replace('$', () => filling);
  };
}

/** Replaces a stored code by its meaning; an unknown code is shown as it is. */
export function decoded(text: Text, meanings: Record<string, string>): Reader {
  const byCode = new Map(Object.entries(meanings));
  return (element) => {
    const stored = read(text, element);
    return byCode.get(stored) ?? stored;
  };
}

export function eachOf(element: XmlElement, path: string, text: Text): string[] {
  return rows(element, path)
    .map((row) => read(text, row))
    .filter(Boolean);
}

export function list(path: string, text: Text = 'name', separator = ', '): Reader {
  return (element) => eachOf(element, path, text).join(separator);
}

export function shortList(path: string, text: Text = 'name'): Reader {
  return (element) => listed(eachOf(element, path, text));
}

export function count(path: string, noun: string): Reader {
  return (element) => {
    const { length } = rows(element, path);
    return length > 0 ? counted(length, noun) : '';
  };
}

/** The end of a path says the most, and a card has room for little else. */
export function baseName(text: Text): Reader {
  // Masked first, because the end of a URL no longer shows that it holds a password.
  return (element) => masked(read(text, element)).split(/[/\\]/).findLast(Boolean) ?? '';
}

export function fromField(path: string): Reader {
  return phrased('from field $', path);
}

/** Kettle saves "no limit" as 0. */
export function unlessZero(path: string): Reader {
  return decoded(path, { '0': '', '-1': '' });
}

export const typeOf = (path: string): Reader => decoded(path, { None: '', '-': '' });

export const typedFields = showTable('Fields', FIELDS, { Name: 'name', Type: typeOf('type') });

export const connection = show('Connection', 'connection');
