// Turns the names inside Java expressions into references.
import type { Consequence, Parameter, Reference, Step, Value } from '../../../model/job';
import type { Decoded } from '../../../text/decoded';
import type { Span } from '../../../text/span';
import { decodedAttribute } from '../../../xml/values';
import type { Expression } from '../read/expressions';
import { contentOf, type Token, tokenize } from '../read/java';

export interface Scope {
  readonly steps: ReadonlyMap<string, Step>;
  readonly parameters: ReadonlyMap<string, Parameter>;
  readonly links: ReadonlyMap<string, Value>;
  /** By `localKey`. */
  readonly locals: ReadonlyMap<string, Value>;
  /** Whether the names may be defined in a joblet, or in the job that uses this one. */
  readonly isPartial: boolean;
}

/** A literal key of `globalMap`. Which kind of name it is can only be told once all are known. */
export interface KeyUse {
  readonly key: string;
  readonly span: Span;
  readonly isWrite: boolean;
  readonly owner: Step | undefined;
  readonly isCertain: boolean;
  readonly code?: string;
}

const DOES_NOT_COMPILE: Consequence = { fatal: true, effect: 'the job does not compile' };
const ALWAYS_NULL: Consequence = { fatal: false, effect: 'the value is always null' };
const BY_NAME = /^(?:[gs]etProperty|get|put|containsKey)$/;
const SETS = { isDefinition: true, sets: {} };
const COMPONENT_KEY = /^([tc][A-Z]\w*?_\d+)_[A-Z][A-Z_\d]*$/;
/** The XPath in tXMLMap's `[row1.payload:/a/b]` is not Java. */
export const XML_PATH = /(?<=\[\w+\.\w+:)\/[^\]]*/g;

export function localKey(owner: Step | undefined, name: string): string {
  return `${owner?.name}.${name}`;
}

export function scanExpression(
  expression: Expression,
  scope: Scope,
  references: Reference[],
  keys: KeyUse[],
): void {
  const { element, attributeName, code, owner, isCertain, aliases } = expression;
  let decoded: Decoded | undefined;
  const inSource = (span: Span): Span =>
    (decoded ??= decodedAttribute(element, attributeName))?.sourceSpan(span) ?? span;
  const inQuotes = ({ start, end }: Span): Span => inSource({ start: start + 1, end: end - 1 });
  const tokens = tokenize(code.replace(XML_PATH, (path) => ' '.repeat(path.length)));
  const hasOwnContext = tokens.some(
    ({ text }, index) => text === 'context' && /^[A-Z]/.test(tokens[index - 1]?.text ?? ''),
  );

  for (const [index, token] of tokens.entries()) {
    if (tokens[index + 1]?.text !== '.') continue;
    const [member, after, argument, afterArgument] = tokens.slice(index + 2, index + 6) as (
      Token | undefined
    )[];
    if (token.kind !== 'word' || member?.kind !== 'word' || tokens[index - 1]?.text === '.')
      continue;
    const isCall = after?.text === '(';
    const name = member.text;
    const alias = aliases?.get(token.text);
    const link = scope.links.get(alias ?? token.text);
    if (link) {
      references.push({
        symbol: 'link',
        name: token.text,
        key: link.key,
        span: inSource(token),
        target: link,
        owner,
        purpose: 'row',
        isAlias: !!alias,
      });
    } else if (
      token.text === 'context' &&
      BY_NAME.test(name) &&
      isCall &&
      argument?.kind === 'string'
    ) {
      // It is looked up at run time, so the name need not exist.
      const key = argument.text.slice(1, -1);
      const target = scope.parameters.get(key);
      if (target && /^[,)]$/.test(afterArgument?.text ?? ''))
        references.push({
          symbol: 'parameter',
          name: key,
          key,
          span: inQuotes(argument),
          target,
          ...(/^(?:set|put)/.test(name) && SETS),
          owner,
          purpose: 'context variable',
        });
    } else if (token.text === 'context' && !isCall && !hasOwnContext) {
      const ifUnknown = isCertain && !scope.isPartial ? DOES_NOT_COMPILE : undefined;
      references.push({
        symbol: 'parameter',
        name,
        key: name,
        span: inSource(member),
        target: scope.parameters.get(name),
        ...(after?.text === '=' && argument?.text !== '=' && SETS),
        ...(after?.text === '=' &&
          argument?.kind === 'string' &&
          afterArgument?.text === ';' && { sets: { ...SETS.sets, value: contentOf(argument) } }),
        owner,
        ifUnknown,
        purpose: 'context variable',
      });
    } else if (token.text === 'Var' && !isCall) {
      const key = localKey(owner, name);
      references.push({
        symbol: 'local',
        name,
        key,
        span: inSource(member),
        target: scope.locals.get(key),
        owner,
        purpose: 'map variable',
        ifUnknown: isCertain && attributeName !== 'value' ? DOES_NOT_COMPILE : undefined,
      });
    } else if (
      token.text === 'globalMap' &&
      isCall &&
      argument?.kind === 'string' &&
      /^[,)]$/.test(afterArgument?.text ?? '')
    ) {
      const span = inQuotes(argument);
      keys.push({
        key: argument.text.slice(1, -1),
        span,
        isWrite: name === 'put',
        owner,
        isCertain,
      });
    }
  }
}

/** A key is a component's result, a column of an iterated row, or a name of the author's own. */
export function resolveKey(
  { key, span, owner, isCertain, isWrite }: KeyUse,
  scope: Scope,
  own: Value | undefined,
): Reference {
  const part = (name: string, offset = 0): Pick<Reference, 'name' | 'key' | 'span' | 'owner'> => ({
    name,
    key: name,
    span: { start: span.start + offset, end: span.start + offset + name.length },
    owner,
  });
  if (own)
    return {
      symbol: 'key',
      ...part(key),
      span,
      target: own,
      purpose: 'key',
      isDefinition: isWrite,
    };

  const ifUnknown = isCertain && !scope.isPartial ? ALWAYS_NULL : undefined;
  const demands = { ifUnknown, ifUnusable: ifUnknown };
  const connection = /^conn_(.+)$/.exec(key)?.[1];
  if (connection && (scope.steps.has(connection) || /^\w+_\d+$/.test(connection)))
    return {
      symbol: 'step',
      ...part(connection, 'conn_'.length),
      target: scope.steps.get(connection),
      purpose: 'JDBC connection',
      accepts: ({ type }) => type.endsWith('Connection'),
      ...demands,
    };

  const link = key.includes('.') ? scope.links.get(key.slice(0, key.indexOf('.'))) : undefined;
  if (link) return { symbol: 'link', ...part(link.name), target: link, purpose: 'iterated row' };

  const name = longestStepName(key, scope.steps) ?? COMPONENT_KEY.exec(key)?.[1];
  if (!name) return { symbol: 'key', ...part(key), span, target: undefined, purpose: 'key' };
  const accepts = (step: Step): boolean => step.name.startsWith(name.replace(/\d+$/, ''));
  return {
    symbol: 'step',
    ...part(name),
    target: scope.steps.get(name),
    purpose: `source of ${key.slice(name.length + 1)}`,
    ...demands,
    accepts,
  };
}

/** Both the name and what follows it may hold underscores. */
export function longestStepName(
  text: string,
  steps: ReadonlyMap<string, Step>,
): string | undefined {
  for (let end = text.lastIndexOf('_'); end > 0; end = text.lastIndexOf('_', end - 1)) {
    if (steps.has(text.slice(0, end))) return text.slice(0, end);
  }
  return undefined;
}
