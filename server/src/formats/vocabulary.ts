// The words in which a format's catalogue says what to show of a step.
import { code, type CodeLanguage, type Detail, fact, table } from '../model/details';
import { lastPartOf } from '../secrets/shapes';
import { counted, listed } from '../text/wording';

export type Reader<Source> = (element: Source) => string;

/** The path of a setting, or a function for text that is put together from several. */
export type Text<Source> = string | Reader<Source>;

export type Test<Source> = (element: Source) => boolean;

/** One piece of what a hover shows. */
export type Part<Source> = (element: Source) => Detail[];

/** How a format reads the settings of a step, or of a row in one of its lists. */
export interface Access<Source> {
  readonly value: (element: Source, path: string) => string;
  readonly isOn: (element: Source, path: string) => boolean;
  readonly rows: (element: Source, path: string) => readonly Source[];
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it would repeat every signature below
export function vocabulary<Source>({ value, isOn, rows }: Access<Source>) {
  function read(text: Text<Source>, element: Source): string {
    return typeof text === 'string' ? value(element, text) : text(element);
  }

  function on(path: string): Test<Source> {
    return (element) => isOn(element, path);
  }

  function off(path: string): Test<Source> {
    return (element) => !isOn(element, path);
  }

  function is(path: string, ...expected: string[]): Test<Source> {
    return (element) => expected.includes(value(element, path));
  }

  function show(label: string, text: Text<Source>): Part<Source> {
    return (element) => fact(label, read(text, element));
  }

  function showCode(label: string, language: CodeLanguage, text: Text<Source>): Part<Source> {
    return (element) => code(label, language, read(text, element));
  }

  function showTable(
    label: string,
    path: string,
    columns: Record<string, Text<Source>>,
  ): Part<Source> {
    return (element) =>
      table(
        label,
        Object.keys(columns),
        rows(element, path).map((row) => Object.values(columns).map((cell) => read(cell, row))),
      );
  }

  /** The phrases whose test holds, on one line. A string is the path of a switch. */
  function showOptions(phrases: Record<string, string | Test<Source>>): Part<Source> {
    return show('Options', (element) =>
      Object.entries(phrases)
        .filter(([, test]) => (typeof test === 'string' ? isOn(element, test) : test(element)))
        .map(([phrase]) => phrase)
        .join('; '),
    );
  }

  function when(test: Test<Source>, ...parts: Part<Source>[]): Part<Source> {
    return (element) => (test(element) ? parts.flatMap((part) => part(element)) : []);
  }

  function choose(
    test: Test<Source>,
    ifSo: Text<Source>,
    otherwise: Text<Source> = literal(''),
  ): Reader<Source> {
    return (element) => read(test(element) ? ifSo : otherwise, element);
  }

  function literal(text: string): Reader<Source> {
    return () => text;
  }

  function firstOf(...texts: Text<Source>[]): Reader<Source> {
    return (element) => texts.map((text) => read(text, element)).find(Boolean) ?? '';
  }

  /** Joins the texts that are not empty. */
  function joined(separator: string, ...texts: Text<Source>[]): Reader<Source> {
    return (element) =>
      texts
        .map((text) => read(text, element))
        .filter(Boolean)
        .join(separator);
  }

  /** Puts the text in place of the `$` in the pattern, unless it is empty. */
  function phrased(pattern: string, text: Text<Source>): Reader<Source> {
    return (element) => {
      const filling = read(text, element);
      return filling && pattern.replace('$', () => filling);
    };
  }

  /** Replaces a stored code by its meaning; an unknown code is shown as it is. */
  function decoded(text: Text<Source>, meanings: Record<string, string>): Reader<Source> {
    const byCode = new Map(Object.entries(meanings));
    return (element) => {
      const stored = read(text, element);
      return byCode.get(stored) ?? stored;
    };
  }

  function eachOf(element: Source, path: string, text: Text<Source>): string[] {
    return rows(element, path)
      .map((row) => read(text, row))
      .filter(Boolean);
  }

  function list(path: string, text: Text<Source> = 'name', separator = ', '): Reader<Source> {
    return (element) => eachOf(element, path, text).join(separator);
  }

  function shortList(path: string, text: Text<Source> = 'name'): Reader<Source> {
    return (element) => listed(eachOf(element, path, text));
  }

  function count(path: string, noun: string): Reader<Source> {
    return (element) => {
      const { length } = rows(element, path);
      return length > 0 ? counted(length, noun) : '';
    };
  }

  /** The end of a path says the most, and a card has room for little else. */
  function baseName(text: Text<Source>): Reader<Source> {
    return (element) => lastPartOf(read(text, element));
  }

  return {
    read,
    on,
    off,
    is,
    show,
    showCode,
    showTable,
    showOptions,
    when,
    choose,
    literal,
    firstOf,
    joined,
    phrased,
    decoded,
    eachOf,
    list,
    shortList,
    count,
    baseName,
  };
}
