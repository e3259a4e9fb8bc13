// Finds the fields that a piece of Java reads.
import type { Consequence } from '../../../model/job';
import type { Field, FieldRead, Row } from '../../../model/rows';
import { lazy, perObject } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { decodedAttribute } from '../../../xml/values';
import type { Expression } from '../expressions';
import { type Token, tokenize } from '../java';
import { XML_PATH } from '../java-names';

export interface Rows {
  /** The row of the link with this name. */
  readonly named: (name: string) => Row | undefined;
  /** Whether a name such as `row9` is surely meant as a link, and surely is none. */
  readonly isMissing: (name: string) => boolean;
  /** The fields behind a key of `globalMap`. */
  readonly behindKey: (key: string) => readonly Field[];
}

/** `offset` is its place in the decoded code. */
export interface CodeRead extends FieldRead {
  readonly offset: number;
  readonly isAssigned: boolean;
}

const DOES_NOT_COMPILE: Consequence = { fatal: true, effect: 'the job does not compile' };

const byName = perObject((row: Row) => new Map(row.fields.map((field) => [field.name, field])));

export function fieldIn(row: Row | undefined, name: string): Field | undefined {
  return row && (byName(row).get(name) ?? row.opening?.assume(name));
}

export function readsIn(
  { element, attributeName, code, isCertain, aliases }: Expression,
  rows: Rows,
): CodeRead[] {
  const decoded = lazy(() => decodedAttribute(element, attributeName));
  const inSource = (span: Span): Span => decoded()?.sourceSpan(span) ?? span;
  const paths = new Map([...code.matchAll(XML_PATH)].map(({ 0: path, index }) => [index, path]));
  const tokens = tokenize(
    paths.size > 0 ? code.replace(XML_PATH, (path) => ' '.repeat(path.length)) : code,
  );
  const isDeclared = (name: string): boolean =>
    tokens.some(
      ({ text }, index) =>
        text === name && tokens[index - 1]?.kind === 'word' && tokens[index + 1]?.text !== '.',
    );
  const reads: CodeRead[] = [];

  for (const [index, token] of tokens.entries()) {
    if (token.kind !== 'word' || tokens[index + 1]?.text !== '.' || tokens[index - 1]?.text === '.')
      continue;
    const [member, after, next] = tokens.slice(index + 2, index + 5) as (Token | undefined)[];
    if (member?.kind !== 'word') continue;
    const common = { offset: token.start, isAssigned: after?.text === '=' && next?.text !== '=' };
    if (token.text === 'globalMap' && member.text !== 'put' && next?.kind === 'string') {
      const key = next.text.slice(1, -1);
      const name = key.slice(key.indexOf('.') + 1);
      const row = key.includes('.') ? rows.named(key.slice(0, key.indexOf('.'))) : undefined;
      const span = inSource({ start: next.end - 1 - name.length, end: next.end - 1 });
      const behind = rows.behindKey(key);
      if (behind.length > 0) {
        reads.push(
          ...behind.map((field) => ({ ...common, name: '', span, row: undefined, field })),
        );
      } else if (row) {
        const ifUnknown = isCertain
          ? { fatal: false, effect: 'the value is always null' }
          : undefined;
        reads.push({
          ...common,
          name,
          span,
          row,
          field: fieldIn(row, name),
          rowName: key.slice(0, key.indexOf('.')),
          ifUnknown,
        });
      }
      continue;
    }
    if (after?.text === '(') continue;
    const rowName = aliases?.get(token.text) ?? token.text;
    const row = rows.named(rowName);
    const ifUnknown =
      isCertain && rowName !== 'Var' && !isDeclared(token.text) ? DOES_NOT_COMPILE : undefined;
    if (row) {
      const whole = fieldIn(row, member.text);
      const path = paths.get(member.end + 1);
      const field =
        (path && whole?.parts?.().find(({ name }) => name === `${member.text}:${path}`)) || whole;
      reads.push({
        ...common,
        name: member.text,
        span: inSource(member),
        row,
        field,
        rowName,
        ifUnknown,
      });
    } else if (ifUnknown && rows.isMissing(rowName)) {
      reads.push({
        ...common,
        name: token.text,
        span: inSource(token),
        row: undefined,
        field: undefined,
        rowName,
        ifUnknown,
      });
    }
  }
  return reads;
}

/** Each `row.column = …;` in the code, with the fields that its value may come from. */
export function assignmentsIn(
  code: string,
  reads: readonly CodeRead[],
): { target: CodeRead; expression: string; from: Field[] }[] {
  const tokens = tokenize(code);
  const fieldsBetween = (start: number, end: number): Field[] =>
    reads.flatMap(
      ({ offset, isAssigned, field }) =>
        (start <= offset && offset < end && !isAssigned && field) || [],
    );
  const locals = new Map<string, Field[]>();
  const targets = new Map(
    reads.filter(({ isAssigned }) => isAssigned).map((read) => [read.offset, read]),
  );
  const found: ReturnType<typeof assignmentsIn> = [];
  let start = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.text !== ';' && index < tokens.length - 1) continue;
    const statement = tokens.slice(start, index + 1);
    start = index + 1;
    const equals = statement.findIndex(
      ({ text, start: at }, place) =>
        text === '=' && statement[place + 1]?.text !== '=' && !/[=!<>]/.test(code.charAt(at - 1)),
    );
    const value = statement.slice(equals + 1).filter(({ text }) => text !== ';');
    const [first, last] = [value[0], value.at(-1)];
    if (!first || !last) continue;
    const from = [
      ...fieldsBetween(first.start, last.end),
      ...value.flatMap(({ text }) => locals.get(text) ?? []),
    ];
    const target = targets.get(statement[equals - 3]?.start ?? -1);
    // A value can also reach a local variable through a call on it, as with a StringBuilder.
    const local =
      equals < 0
        ? statement[0]
        : statement.slice(0, equals).findLast(({ kind }) => kind === 'word');
    if (target) found.push({ target, expression: code.slice(first.start, last.end), from });
    else if (local && (equals >= 0 || locals.has(local.text)))
      locals.set(local.text, [...new Set([...(locals.get(local.text) ?? []), ...from])]);
  }
  return found;
}
