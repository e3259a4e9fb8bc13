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
  readonly text: string;
  readonly rules: ReadonlyMap<string, Level>;
  readonly variables: Readonly<Record<string, string>>;
  readonly plugins: ReadonlyMap<string, 'read' | 'write'>;
  readonly excludes: (path: string) => boolean;
  /** What is wrong with the file, as sentences. The rest of it still holds. */
  readonly faults: readonly string[];
}

interface ValueSchema {
  readonly type: 'string';
  readonly enum?: readonly string[];
}

interface KeySchema {
  readonly type: 'string' | 'array' | 'object';
  readonly description?: string;
  readonly items?: ValueSchema;
  readonly additionalProperties?: ValueSchema;
}

/** As JSON Schema. The file is checked against this, and the editor's schema is made from it. */
export const CONFIG_KEYS = {
  $schema: { type: 'string' },
  rules: {
    description: 'The severity of each rule that should not have its default.',
    type: 'object',
    additionalProperties: { type: 'string', enum: LEVELS },
  },
  exclude: {
    description: "Files and folders to leave out, as .gitignore patterns from this file's folder.",
    type: 'array',
    items: { type: 'string' },
  },
  variables: {
    description:
      'Values of variables that are set outside the project. They are used to find called files.',
    type: 'object',
    additionalProperties: { type: 'string' },
  },
  plugins: {
    description:
      'For each type of step or component that ETL Lens does not know: what it does with its table.',
    type: 'object',
    additionalProperties: { type: 'string', enum: ['reads', 'writes'] },
  },
} as const satisfies Record<string, KeySchema>;

export function readConfig(text: string, path: string): Config {
  const faults: string[] = [];
  const entriesOf = (value: unknown, what: string): [string, unknown][] => {
    if (typeof value === 'object' && value && !Array.isArray(value)) return Object.entries(value);
    if (value !== undefined) faults.push(`${what} must be an object.`);
    return [];
  };
  const top = new Map(entriesOf(parseJson(text, faults), 'The file'));
  const keys = Object.keys(CONFIG_KEYS);
  for (const key of top.keys()) if (!keys.includes(key)) faults.push(unknownKey('key', key, keys));

  const validEntries = (
    key: 'rules' | 'variables' | 'plugins',
    noun: string,
  ): [string, string][] => {
    const schema: ValueSchema = CONFIG_KEYS[key].additionalProperties;
    const demand = schema.enum
      ? `be set to one of ${listed(schema.enum.map(quoted), 5)}`
      : 'have a string as its value';
    return entriesOf(top.get(key), quoted(key)).filter(
      (entry): entry is [string, string] =>
        fits(entry[1], schema) || !faults.push(`The ${noun} ${quoted(entry[0])} must ${demand}.`),
    );
  };
  const rules = new Map(validEntries('rules', 'rule') as [string, Level][]);
  const variables = Object.fromEntries(validEntries('variables', 'variable'));
  const plugins = new Map(
    validEntries('plugins', 'plug-in').map(
      ([type, verb]) => [type, verb === 'reads' ? 'read' : 'write'] as const,
    ),
  );
  const exclude = top.get('exclude') ?? [];
  const isList =
    Array.isArray(exclude) && exclude.every((each) => fits(each, CONFIG_KEYS.exclude.items));
  if (!isList) faults.push('"exclude" must be a list of strings.');
  const patterns = ignore({ ignorecase: false }).add(isList ? exclude : []);
  const excludes = (file: string): boolean =>
    isInside(dirname(path), file) && patterns.ignores(routeFrom(dirname(path), file));
  return { path, text, rules, variables, plugins, excludes, faults };
}

function fits(value: unknown, schema: ValueSchema): value is string {
  return typeof value === 'string' && (schema.enum?.includes(value) ?? true);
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
