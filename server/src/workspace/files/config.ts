// The one optional file of settings, which the editor and the command line both read.
import ignore from 'ignore';
import { dirname } from 'node:path';
import { closest } from '../../analysis/near-misses';
import { isInside, routeFrom } from '../../text/paths';
import { didYouMean, listed, quoted } from '../../text/wording';

export const CONFIG_NAME = 'etl-lens.json';

export const LEVELS = ['error', 'warning', 'information', 'hint', 'off'] as const;
export type Level = (typeof LEVELS)[number];

export interface Config {
  readonly path: string;
  readonly rules: ReadonlyMap<string, Level>;
  readonly variables: Readonly<Record<string, string>>;
  readonly excludes: (path: string) => boolean;
  /** What is wrong with the file, as sentences. The rest of it still holds. */
  readonly faults: readonly string[];
}

const KEYS = ['$schema', 'rules', 'exclude', 'variables'];

export function readConfig(text: string, path: string): Config {
  const faults: string[] = [];
  const entriesOf = (value: unknown, what: string): [string, unknown][] => {
    if (typeof value === 'object' && value && !Array.isArray(value)) return Object.entries(value);
    if (value !== undefined) faults.push(`${what} must be an object.`);
    return [];
  };
  const valid = <Value>(
    entries: [string, unknown][],
    test: (value: unknown) => value is Value,
    fault: (key: string) => string,
  ): [string, Value][] =>
    entries.filter(
      (entry): entry is [string, Value] => test(entry[1]) || !faults.push(fault(entry[0])),
    );

  const top = new Map(entriesOf(parseJson(text, faults), 'The file'));
  for (const key of top.keys()) if (!KEYS.includes(key)) faults.push(unknownKey('key', key, KEYS));
  const rules = valid(
    entriesOf(top.get('rules'), '"rules"'),
    (level): level is Level => LEVELS.includes(level as Level),
    (id) => `The rule ${quoted(id)} must be set to one of ${listed(LEVELS.map(quoted), 5)}.`,
  );
  const variables = valid(
    entriesOf(top.get('variables'), '"variables"'),
    (value) => typeof value === 'string',
    (name) => `The variable ${quoted(name)} must have a string as its value.`,
  );
  const exclude = top.get('exclude') ?? [];
  const isList = Array.isArray(exclude) && exclude.every((each) => typeof each === 'string');
  if (!isList) faults.push('"exclude" must be a list of strings.');
  const patterns = ignore({ ignorecase: false }).add(isList ? exclude : []);
  return {
    path,
    rules: new Map(rules),
    variables: Object.fromEntries(variables),
    excludes: (file) =>
      isInside(dirname(path), file) && patterns.ignores(routeFrom(dirname(path), file)),
    faults,
  };
}

export function unknownKey(noun: string, key: string, known: readonly string[]): string {
  const suggestion = closest(
    key,
    known.map((name) => ({ name })),
  );
  return `There is no ${noun} ${quoted(key)}.${didYouMean(suggestion)}`;
}

function parseJson(text: string, faults: string[]): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` in line ${text.slice(0, Number(position)).split('\n').length}`;
    faults.push(`It is not valid JSON${line ?? ''}.`);
    return undefined;
  }
}
