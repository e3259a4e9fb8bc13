// Finds the statements of a script, also within procedures and where no semicolon parts them.
import type { Definition, Table } from '../model/sql';
import { nameAt } from './references';
import { keyAt, skipping, type Token, tokenize, wordSet } from './tokens';

export interface Routine extends Pick<Definition, 'kind' | 'table' | 'span'> {
  /** The table that a trigger watches. */
  readonly watches?: Table;
}

export interface Piece {
  /** Its first word. Empty for what stands between statements, such as conditions and assignments. */
  readonly verb: string;
  readonly tokens: readonly Token[];
  readonly routine?: Routine;
}

const VERBS =
  wordSet(`select with insert update delete merge replace truncate create alter drop rename copy load bulk
  call exec execute perform prepare grant revoke comment refresh`);
/** They only start a statement before one of these. */
const SECOND_WORDS: Readonly<Record<string, RegExp>> = {
  replace: /^into$/,
  rename: /^(?!to$|column$)/,
  load: /^(?:data|xml)$/,
  bulk: /^insert$/,
  comment: /^on$/,
  refresh: /^materialized$/,
  execute: /^/,
  exec: /^/,
  select: /^/,
  perform: /^/,
};
/** At the start of a line, they end the statement before them. */
const CONTROL = wordSet(
  'begin declare while print return commit rollback if open close fetch deallocate raiserror use set',
);
const CONTINUES = /^(?:[,.=<>+*/(-]|\|\||select|distinct|by|and|or|where|on|as|then|when|set)$/;
const ROUTINES = /^(?:procedure|proc|function|trigger|package)$/;
const OBJECTS =
  /^(?:procedure|proc|function|trigger|package|table|view|index|synonym|sequence|type|schema|database|user|role|extension|event|rule)$/;
const BEFORE_NAME = wordSet('if not exists body only');

/** PostgreSQL also takes a function's body as a plain string. */
function withBodiesOpened(tokens: readonly Token[]): Token[] {
  let isInHead = false;
  return tokens.flatMap((token, index) => {
    const { key, kind, start, text } = token;
    isInHead =
      /^(?:function|procedure)$/.test(key) || (isInHead && !/^(?:;|select|begin)$/.test(key));
    if (!isInHead || kind !== 'string' || keyAt(tokens, index - 1) !== 'as') return token;
    const quote: Token = { ...token, kind: 'dollar', text: '' };
    const inner = tokenize(text).map((each) => ({
      ...each,
      start: each.start + start + 1,
      end: each.end + start + 1,
    }));
    return [quote, ...inner, quote];
  });
}

export function piecesOf(written: readonly Token[]): Piece[] {
  const tokens = written.some(({ key }) => key === 'language')
    ? withBodiesOpened(written)
    : written;
  const pieces: Piece[] = [];
  const lastBreak = tokens.findLastIndex(({ kind }) => kind === 'break' || kind === 'dollar');
  let [routine, inPackage]: [Routine | undefined, string | undefined] = [undefined, undefined];
  let [depth, hasBegun, isInBody, between] = [0, false, false, 0];
  const flush = (end: number): void => {
    if (end > between) pieces.push({ verb: '', tokens: tokens.slice(between, end), routine });
    between = end;
  };

  for (let index = 0; index < tokens.length;) {
    const { key, kind } = tokens[index] as Token;
    const objectAt: number =
      key === 'create' || key === 'alter'
        ? objectAfter(tokens, index)
        : inPackage && ROUTINES.test(key)
          ? index
          : -1;
    const head: ReturnType<typeof headAt> | false =
      ROUTINES.test(keyAt(tokens, objectAt)) && headAt(tokens, objectAt, inPackage);
    // `ALTER FUNCTION f() OWNER TO …` defines nothing.
    if (head && (key !== 'alter' || hasBody(tokens, head.next))) {
      flush(index);
      const isPackage: boolean = keyAt(tokens, objectAt) === 'package';
      if (objectAt > index) inPackage = isPackage ? head.routine.table.name : undefined;
      [routine, depth, hasBegun] = [isPackage ? undefined : head.routine, 0, false];
      if (routine)
        pieces.push({ verb: 'routine', tokens: tokens.slice(index, head.next), routine });
      between = index = head.next;
    } else if (startsStatement(tokens, index)) {
      flush(index);
      const end = endOf(tokens, index);
      pieces.push({
        verb: key === '(' ? 'select' : key,
        tokens: tokens.slice(index, end),
        routine,
      });
      hasBegun ||= keyAt(tokens, index - 1) === 'row';
      between = index = end;
    } else {
      index++;
      if (key === 'begin' && !/^(?:;|tran|transaction|work)$/.test(keyAt(tokens, index)))
        [depth, hasBegun] = [depth + 1, true];
      else if (key === 'case' && keyAt(tokens, index - 2) !== 'end') depth++;
      else if (key === 'end' && !/^(?:if|loop|while|repeat|for)$/.test(keyAt(tokens, index)))
        depth--;
      if (kind === 'dollar') isInBody = !isInBody;
      // Counting blocks is the last resort, since not every dialect puts one around the whole body.
      const isOver =
        kind === 'break' ||
        (kind === 'dollar' && !isInBody) ||
        (key === ';' && hasBegun && depth <= 0 && index > lastBreak);
      if (isOver || key === ';') flush(index);
      if (isOver) routine = undefined;
      if (kind === 'break') inPackage = undefined;
    }
  }
  flush(tokens.length);
  return pieces;
}

/** The index of the word that says what is created, altered or dropped. */
export function objectAfter(tokens: readonly Token[], verb: number): number {
  const found = tokens
    .slice(verb + 1, verb + 20)
    .findIndex(({ key }) => OBJECTS.test(key) || key === ';');
  return found < 0 ? -1 : verb + 1 + found;
}

export function nameAfterObject(
  tokens: readonly Token[],
  object: number,
): ReturnType<typeof nameAt> {
  return nameAt(tokens, skipping(tokens, object + 1, BEFORE_NAME));
}

function hasBody(tokens: readonly Token[], start: number): boolean {
  for (let index = start; index < tokens.length && keyAt(tokens, index) !== ';'; index++)
    if (keyAt(tokens, index) === 'as') return true;
  return false;
}

function headAt(
  tokens: readonly Token[],
  object: number,
  inPackage: string | undefined,
): { routine: Routine; next: number } | undefined {
  const named = nameAfterObject(tokens, object);
  if (!named) return undefined;
  const key = keyAt(tokens, object);
  const kind = key === 'trigger' || key === 'function' ? key : 'procedure';
  let [next, watches]: [number, Table | undefined] = [named.next, undefined];
  // Its events are written like the statements that they are.
  for (
    ;
    kind === 'trigger' &&
    next < tokens.length &&
    !/^(?:as|begin|declare|each|execute|call|;)$/.test(keyAt(tokens, next));
    next++
  )
    if (keyAt(tokens, next) === 'on') watches ??= nameAt(tokens, next + 1)?.table;
  const { start, end } = named.token;
  const table = { ...named.table, schema: named.table.schema ?? inPackage };
  return { routine: { kind, table, span: { start, end }, watches }, next };
}

function startsStatement(tokens: readonly Token[], index: number): boolean {
  const [before, key, next] = [
    keyAt(tokens, index - 1),
    keyAt(tokens, index),
    keyAt(tokens, index + 1),
  ];
  if (key === '(') return (index === 0 || before === ';') && /^(?:select|\()$/.test(next);
  if (key === 'with')
    return (
      next === 'recursive' ||
      (/^(?:as|\()$/.test(keyAt(tokens, index + 2)) &&
        !/^(?:execute|encryption|recompile)$/.test(next))
    );
  return (
    VERBS.has(key) &&
    before !== '.' &&
    before !== 'with' &&
    (SECOND_WORDS[key] ?? /^(?![(,;:=)])/).test(next)
  );
}

function endOf(tokens: readonly Token[], start: number): number {
  const verb = keyAt(tokens, start);
  const isClientCopy = keyAt(tokens, start - 1) === '\\';
  const seen = new Set([verb]);
  let [depth, cases] = [Number(verb === '('), 0];
  for (let index = start + 1; index < tokens.length; index++) {
    const { key, kind, startsLine } = tokens[index] as Token;
    const before = keyAt(tokens, index - 1);
    if (key === ';' || kind === 'break' || kind === 'dollar' || (isClientCopy && startsLine))
      return index;
    if ((depth += key === '(' ? 1 : key === ')' ? -1 : 0) < 0) return index;
    if (depth > 0 || kind !== 'word' || before === '.') continue;
    if (key === 'case') cases++;
    else if (cases > 0) cases -= Number(key === 'end');
    else if (/^(?:end|else|loop)$/.test(key) && !CONTINUES.test(before) && verb !== 'insert')
      return index;
    else if (/^(?:end|loop)$/.test(key) && startsLine && !CONTINUES.test(before)) return index;
    else if ((startsLine || before === ')') && !continues(tokens, index, verb, seen)) return index;
    seen.add(key);
  }
  return tokens.length;
}

/** Whether the word belongs to the statement so far, whose words outside brackets are `seen`. */
function continues(
  tokens: readonly Token[],
  index: number,
  verb: string,
  seen: ReadonlySet<string>,
): boolean {
  const [before, key, next] = [
    keyAt(tokens, index - 1),
    keyAt(tokens, index),
    keyAt(tokens, index + 1),
  ];
  if (CONTINUES.test(before) && before !== '*') return true;
  if (key === 'set')
    return (
      !/^@|^(?:nocount|identity_insert)$/.test(next) &&
      !/^(?:select|delete|truncate|drop|exec)$/.test(verb)
    );
  if (key === 'if')
    return (
      /^(?:table|view|column)$/.test(before) ||
      (next === '(' && verb === 'select' && !seen.has('from'))
    );
  if (key === 'fetch') return /^(?:first|next)$/.test(next) && keyAt(tokens, index + 2) !== 'from';
  if (CONTROL.has(key)) return key === 'use' && /^(?:index|key)$/.test(next);
  if (!startsStatement(tokens, index)) return true;
  const hasSource = seen.has('select') || (seen.has('values') && !seen.has('all'));
  if (key === 'select' || key === 'with')
    return (
      /^(?:union|all|except|intersect|minus|for)$/.test(before) ||
      (!hasSource && /^(?:insert|replace|with|create)$/.test(verb))
    );
  if (verb === 'with') return !hasSource && !seen.has('update') && !seen.has('delete');
  if (verb === 'alter') return /^(?:drop|alter|rename)$/.test(key) && !OBJECTS.test(next);
  return (
    verb === 'merge' || /^(?:for|key|do)$/.test(before) || (verb === 'load' && key === 'replace')
  );
}
