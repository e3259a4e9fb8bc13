// Names in Java that are no references for a reader: a row as a whole, generated variables and getters.
import type { Name } from '../../../model/job';
import type { Span } from '../../../text/span';
import { decodedAttribute } from '../../../xml/values';
import type { Design } from '../read/design';
import type { Expression } from '../read/expressions';
import { type Token, tokenize } from '../read/java';
import { XML_PATH } from './java-names';

/** A name such as Studio gives, which no word holds by chance. */
const STUDIO_NAME = /[tc][A-Z]\w*_\d+$/;
/** What generated code puts before a component's name. Any other name needs one of these. */
const GENERATED_PREFIX =
  /^(?:nb_line\w*?|conn|stmt|pstmt|rs|tos_count|dbschema|tableName|file|fid|out|log4jParamters)_$/;

export function bareNames(
  expressions: readonly Expression[],
  { symbol, name }: Name,
  design: Design,
): Span[] {
  const holders = expressions
    .filter(({ code }) => code.includes(name) || code.includes(getterOf(name)))
    .map((expression) => ({ expression, tokens: tokensOf(expression) }));
  // The code of all components ends up in one method, so one may use what another declares.
  const declared = new Set(holders.flatMap(({ tokens }) => declaredIn(tokens)));
  return holders.flatMap(({ expression, tokens }) => {
    const spans =
      symbol === 'parameter'
        ? inContext(tokens, name)
        : symbol === 'link'
          ? inRows(tokens, name)
          : inGenerated(tokens, name, declared, design);
    return spans.map((span) => inSource(expression, span));
  });
}

/** The expressions that will still hold a name when the `changed` spans have the new one. */
export function stillHolding(
  expressions: readonly Expression[],
  { symbol, name }: Pick<Name, 'symbol' | 'name'>,
  design: Design,
  changed: readonly Span[],
): Expression[] {
  if (symbol === 'link') return [];
  const mentions = (token: Token, index: number, tokens: readonly Token[]): Span[] => {
    if (symbol === 'step') return mentionsOfComponent(token, name, design);
    return token.text === getterOf(name) && tokens[index - 2]?.text === 'context' ? [token] : [];
  };
  return expressions.filter(
    (expression) =>
      expression.code.includes(symbol === 'step' ? name : getterOf(name)) &&
      tokensOf(expression)
        .flatMap(mentions)
        .map((span) => inSource(expression, span))
        .some(({ start }) => !changed.some((span) => span.start <= start && start < span.end)),
  );
}

/** Whether a row of this name, or its class, would hide something or be declared twice. */
export function usesIdentifier(expression: Expression, name: string): boolean {
  if (!expression.code.includes(name)) return false;
  const tokens = tokensOf(expression);
  return tokens.some(
    ({ text }, index) =>
      (text === name || text === `${name}Struct`) &&
      tokens[index - 1]?.text !== '.' &&
      (tokens[index + 1]?.text === '.' || isSurelyCode(tokens)),
  );
}

function inRows(tokens: readonly Token[], name: string): Span[] {
  const isRow = (index: number): boolean => {
    const [before = '', after = ''] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    // A row is no number, so what stands beside such an operator is something else.
    return isSurelyCode(tokens) && !/^[-*/%\\@]$/.test(before) && !/^[-*/%\\@(]$/.test(after);
  };
  const isHidden = declaredIn(tokens).includes(name);
  return tokens.flatMap((token, index) => {
    const { text } = token;
    if (isKey(tokens, index))
      return [`"tHash_${name}"`, `"tHash_Lookup_${name}"`].includes(text)
        ? partOf(token, text.length - 1 - name.length, name)
        : [];
    if (tokens[index - 1]?.text === '.') return [];
    return text === `${name}Struct` || (text === name && !isHidden && isRow(index))
      ? partOf(token, 0, name)
      : [];
  });
}

function inGenerated(
  tokens: readonly Token[],
  name: string,
  declared: ReadonlySet<string>,
  design: Design,
): Span[] {
  return tokens.flatMap((token, index) =>
    mentionsOfComponent(token, name, design).filter(({ start, end }) => {
      const { kind, text } = token;
      const [prefix, suffix] = [text.slice(0, start - token.start), text.slice(end - token.start)];
      if (kind === 'string') {
        const isComputed = prefix === '"' && /^_/.test(suffix) && tokens[index + 1]?.text === '+';
        return (
          isKey(tokens, index) && (isComputed || (/^"[a-z]\w*_$/.test(prefix) && suffix === '"'))
        );
      }
      return (
        tokens[index - 1]?.text !== '.' &&
        !declared.has(text) &&
        !design.links.some(({ label }) => text === label || text === `${label}Struct`) &&
        !suffix &&
        (STUDIO_NAME.test(name) ? !!prefix : GENERATED_PREFIX.test(prefix))
      );
    }),
  );
}

/** Leaves out what belongs to a longer name, as in tJava_10. */
function mentionsOfComponent(token: Token, name: string, { byName }: Design): Span[] {
  const { text } = token;
  const offsetsOf = (part: string): number[] => {
    const offsets: number[] = [];
    for (let at = text.indexOf(part); part && at >= 0; at = text.indexOf(part, at + 1))
      offsets.push(at);
    return offsets;
  };
  const goesOn = /\d$/.test(name) ? /\d/ : /[a-z\d]/;
  const isInLonger = (at: number): boolean =>
    [...byName.keys()].some(
      (other) =>
        other.length > name.length &&
        offsetsOf(other).some((start) => start <= at && at + name.length <= start + other.length),
    );
  return offsetsOf(name)
    .filter((at) => !goesOn.test(text.charAt(at + name.length)) && !isInLonger(at))
    .flatMap((at) => partOf(token, at, name));
}

/** A getter gives way to the field that it returns, which is public and is spelt like the name. */
function inContext(tokens: readonly Token[], name: string): Span[] {
  const isHidden = declaredIn(tokens).includes('context');
  return tokens.flatMap(({ text }, index): Span[] => {
    const at = (distance: number): string => tokens[index + distance]?.text ?? '';
    if (text !== 'context' || at(1) !== '.') return [];
    const isOfThis = at(-1) === '.' && at(-2) === 'this';
    const [member, , argument] = tokens.slice(index + 2, index + 5);
    if (!member || (!isOfThis && (isHidden || at(-1) === '.'))) return [];
    if (at(3) !== '(') return member.text === name ? partOf(member, 0, name) : [];
    if (member.text === getterOf(name) && argument?.text === ')') {
      // A field alone is no statement.
      const isStatement = at(5) === ';' && /^[;{})]?$/.test(at(isOfThis ? -3 : -1));
      return isStatement ? [] : [{ start: member.start, end: argument.end }];
    }
    const isByName = /^(?:[gs]etProperty|get|put|containsKey)$/.test(member.text);
    return isByName && argument?.text === `"${name}"` && /^[,)]$/.test(at(5))
      ? partOf(argument, 1, name)
      : [];
  });
}

function tokensOf(expression: Expression): Token[] {
  return tokenize(expression.code.replace(XML_PATH, (path) => ' '.repeat(path.length)));
}

/** Words alone may be anything, such as an option or a list of columns. */
function isSurelyCode(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind, text }) => kind === 'string' || /^(?:[(;=]|instanceof)$/.test(text));
}

function isKey(tokens: readonly Token[], index: number): boolean {
  return tokens[index]?.kind === 'string' && tokens[index - 4]?.text === 'globalMap';
}

function declaredIn(tokens: readonly Token[]): string[] {
  const isType = (token: Token | undefined): boolean =>
    token?.kind === 'word' && !/^(?:return|new|else|throw|case|instanceof)$/.test(token.text);
  return tokens
    .filter(({ kind }, index) => kind === 'word' && isType(tokens[index - 1]))
    .map(({ text }) => text);
}

function getterOf(name: string): string {
  return `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

function partOf({ start }: Token, offset: number, name: string): Span[] {
  return [{ start: start + offset, end: start + offset + name.length }];
}

function inSource({ element, attributeName }: Expression, span: Span): Span {
  return decodedAttribute(element, attributeName)?.sourceSpan(span) ?? span;
}
