// Finds the fields that a piece of Java reads.
import { ancestorsOf } from '../../../analysis/lineage';
import type { Consequence } from '../../../model/job';
import type { Field, FieldRead, Row } from '../../../model/rows';
import { groupBy, lazy, perObject } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { decodedAttribute } from '../../../xml/values';
import { XML_PATH } from '../edit/java-names';
import type { Expression } from './expressions';
import { type Token, tokenize } from './java';

export interface Rows {
  /** The row of the link with this name. */
  readonly named: (name: string) => Row | undefined;
  /** Whether a name such as `row9` is surely meant as a link. */
  readonly looksLikeLink: (name: string) => boolean;
  /** Whether Java in any component declares a variable of this name. */
  readonly isVariable: (name: string) => boolean;
  /** One field for each component that sets this key of `globalMap`. */
  readonly behindKey: (key: string) => readonly Field[];
}

/** `offset` is its place in the decoded code. */
export interface CodeRead extends FieldRead {
  readonly offset: number;
  readonly isAssigned: boolean;
}

const DOES_NOT_COMPILE: Consequence = { fatal: true, effect: 'the job does not compile' };
const ALWAYS_NULL: Consequence = { fatal: false, effect: 'the value is always null' };

const byName = perObject((row: Row) => new Map(row.fields.map((field) => [field.name, field])));

export function fieldIn(row: Row | undefined, name: string): Field | undefined {
  return row && (byName(row).get(name) ?? row.opening?.assume(name));
}

/** The value at a path of a document, if the job itself has built the document. */
export function partAt(document: Field, path: string): Field | undefined {
  const isHandedOn = (field: Field): boolean =>
    !field.parts && (field.change === 'copied' || field.change === 'renamed');
  return [...ancestorsOf([document], isHandedOn)]
    .flatMap((field) => field.parts?.() ?? [])
    .find(({ name }) => name.slice(name.indexOf(':') + 1) === path);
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
    rows.isVariable(name) ||
    tokens.some(
      ({ text }, index) =>
        text === name && tokens[index - 1]?.kind === 'word' && tokens[index + 1]?.text !== '.',
    );
  const reads: CodeRead[] = [];

  for (const [index, token] of tokens.entries()) {
    if (token.kind !== 'word' || tokens[index + 1]?.text !== '.' || tokens[index - 1]?.text === '.')
      continue;
    const [member, after, next, last] = tokens.slice(index + 2, index + 6) as (Token | undefined)[];
    if (member?.kind !== 'word') continue;
    const isAssigned = after?.text === '=' && next?.text !== '=';
    const common = { offset: token.start, isAssigned };
    if (token.text === 'globalMap' && member.text !== 'put' && next?.kind === 'string') {
      // Otherwise the literal is only the start of a key.
      if (last?.text !== ')' && last?.text !== ',') continue;
      const key = next.text.slice(1, -1);
      const name = key.slice(key.indexOf('.') + 1);
      const rowName = key.slice(0, Math.max(0, key.indexOf('.')));
      const row = rows.named(rowName);
      const field = fieldIn(row, name);
      const span = inSource({ start: next.end - 1 - name.length, end: next.end - 1 });
      const behind = rows.behindKey(key);
      reads.push(
        ...behind.map((set) => ({ ...common, name: '', span, row: undefined, field: set })),
      );
      const ifUnknown = isCertain && member.text === 'get' ? ALWAYS_NULL : undefined;
      if (row && (field || behind.length === 0))
        reads.push({ ...common, name, span, row, field, rowName, ifUnknown });
      continue;
    }
    if (after?.text === '(') continue;
    const rowName = aliases?.get(token.text) ?? token.text;
    const row = rows.named(rowName);
    if (!row && !rows.looksLikeLink(rowName)) continue;
    const ifUnknown =
      isCertain && rowName !== 'Var' && !isDeclared(token.text) ? DOES_NOT_COMPILE : undefined;
    if (row) {
      const whole = fieldIn(row, member.text);
      const path = paths.get(member.end + 1);
      const field = (path && whole && partAt(whole, path)) || whole;
      reads.push({
        ...common,
        name: member.text,
        span: inSource(member),
        row,
        field,
        rowName,
        ifUnknown,
      });
    } else if (ifUnknown) {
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

/** The names that stand between a type and the end of a declaration. */
export function declaredIn(code: string): string[] {
  return tokenize(code).flatMap(({ kind, text }, index, tokens) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const followsType = before?.kind === 'word' || before?.text === '>' || before?.text === ']';
    return kind === 'word' && followsType && /^[=;:]$/.test(after?.text ?? '') ? text : [];
  });
}

export interface Assignment {
  /** The column that is set, or else the key of `globalMap`. */
  readonly target: CodeRead | string;
  readonly expression: string;
  readonly from: readonly Field[];
}

/** Each `row.column = …;` and `globalMap.put("key", …);`, with the fields that its value may come from. */
export function assignmentsIn(code: string, reads: readonly CodeRead[]): Assignment[] {
  const readsAt = groupBy(reads, ({ offset }) => offset);
  /** What has gone into each local variable and each column so far. */
  const contents = new Map<string | Field, Field[]>();
  const fill = (holder: string | Field, from: readonly Field[]): void =>
    void contents.set(holder, [...new Set([...(contents.get(holder) ?? []), ...from])]);
  const fieldsIn = (tokens: readonly Token[]): Field[] =>
    tokens.flatMap(({ start, text }) => [
      ...(readsAt.get(start) ?? []).flatMap(({ field, isAssigned }) =>
        field && !isAssigned ? [field, ...(contents.get(field) ?? [])] : [],
      ),
      ...(contents.get(text) ?? []),
    ]);
  const textOf = (tokens: readonly Token[]): string =>
    code.slice(tokens[0]?.start, tokens.at(-1)?.end);

  return statementsIn(code).flatMap((statement): Assignment[] => {
    const textAt = (place: number): string => statement[place]?.text ?? '';
    const put = statement.findIndex(
      ({ text }, place) =>
        text === 'globalMap' &&
        textAt(place + 2) === 'put' &&
        statement[place + 4]?.kind === 'string' &&
        textAt(place + 5) === ',',
    );
    if (put >= 0) {
      const value = statement.slice(put + 6, -1);
      const target = textAt(put + 4).slice(1, -1);
      return [{ target, expression: textOf(value), from: fieldsIn(value) }];
    }
    const equals = statement.findIndex(
      ({ text }, place) =>
        text === '=' && textAt(place + 1) !== '=' && !/^[=!<>]$/.test(textAt(place - 1)),
    );
    const value = statement.slice(equals + 1);
    const from = fieldsIn(value);
    if (equals < 0) {
      // A value can also reach a local variable through a call on it, as with a StringBuilder.
      const receiver = statement.find(
        ({ text }, place) =>
          contents.has(text) &&
          textAt(place + 1) === '.' &&
          /^(?:[){}]|else|)$/.test(textAt(place - 1)),
      );
      if (receiver) fill(receiver.text, from);
      return [];
    }
    // The last word, since an operator may stand before the "=".
    const name = statement.slice(0, equals).findLastIndex(({ kind }) => kind === 'word');
    const [target] =
      textAt(name - 1) === '.' ? (readsAt.get(statement[name - 2]?.start ?? -1) ?? []) : [];
    fill(target?.field ?? textAt(name), from);
    return target && value.length > 0 ? [{ target, expression: textOf(value), from }] : [];
  });
}

function statementsIn(code: string): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokenize(code)) {
    if (token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements;
}
