// The one gate. The model holds true values, and every output takes only what `show` returns.
import type { Code, Detail, Table } from '../model/details';
import { cached, lazy } from '../text/collections';
import type { Span } from '../text/span';
import { oneLine, shortened } from '../text/wording';
import { type Knowledge, knowledgeOf, type Witness } from './knowledge';
import { literalsIn, ownNameOf } from './literals';
import { isDoubtfulName, isSecretName, mayBeSecret, mayNameSecret } from './names';
import { Places } from './places';
import { randomTokensIn } from './random';
import { Recurrences } from './recurrences';
import { hasSecretWord, secretsIn } from './shapes';
import { isAddress, isHarmless, isTrivial, looksLikePassword, MASK, maskValue } from './values';
import { verbatim, verbatimPartsOf } from './verbatim';

declare const SHOWN: unique symbol;

/** Plain data whose secrets are masked. Nothing but a Redactor can make it. */
export type Shown<Data> = Data & { readonly [SHOWN]: true };

/** A variable, a parameter or a fact. */
interface NamedValue {
  readonly name?: unknown;
  readonly label?: unknown;
  readonly value?: unknown;
  readonly defaultValue?: unknown;
}

const VALUE_COLUMN = /value|default|nullif|attribute|with/i;
const CODE_COLUMN = /formula|expression/i;
const MAX_REMEMBERED = 50_000;

export class Redactor {
  private readonly knowledge: Knowledge;
  private readonly recurrences: Recurrences;
  private readonly places = lazy(
    () => new Places(this.witnesses.flatMap(({ path }) => path ?? [])),
  );
  private readonly texts = new Map<string, string>();

  /** Without witnesses, it goes by names and shapes alone. While some are missing, any variable may be a secret. */
  constructor(
    private readonly witnesses: readonly Witness[] = [],
    isPartial = false,
  ) {
    this.knowledge = knowledgeOf(witnesses, isPartial);
    this.recurrences = new Recurrences(this.knowledge.distinctive);
  }

  /** One that also knows what the project does not hold, such as old versions. */
  including(more: readonly Witness[], isPartial = false): Redactor {
    return new Redactor([...this.witnesses, ...more], isPartial);
  }

  /** A copy of plain data in which all secrets are masked. No property is spared for its name. */
  show<Data>(data: Data): Shown<Data> {
    return this.copy(data) as Shown<Data>;
  }

  /** For a feature that cuts or splits a text: a piece of a secret would get past `show`. */
  text(text: string): string {
    if (this.texts.size > MAX_REMEMBERED) this.texts.clear();
    return cached(this.texts, text, () => {
      const spans = [
        ...secretsIn(text),
        ...this.secretLiteralsIn(text),
        ...randomTokensIn(text),
        ...valuesGivenTo(this.knowledge.variables, text),
        ...this.recurrences.in(text),
      ];
      const known = spans.length > 0 ? this.places().knownLengthOf(text) : 0;
      return withMasks(
        text,
        spans.filter(({ end }) => end > known),
      );
    });
  }

  /** On one line, and no longer than this. */
  short(text: string, length: number): string {
    return shortened(oneLine(this.text(text)), length);
  }

  /** A whole value. With its name, that counts too. */
  value(value: string, name = ''): string {
    return this.hides(name, value) || this.isKnown(value) ? maskValue(value) : this.text(value);
  }

  /** Code whose result is given to this name. Only its literals give anything away. */
  expression(code: string, name: string): string {
    return this.text(withMasks(code, this.secretLiteralsIn(code, name)));
  }

  /** Whether the whole value is one that the project uses as a secret. */
  isKnown(value: string): boolean {
    return this.knowledge.ordinary.has(value.trim()) || this.text(value.trim()) === MASK;
  }

  /** Whether the value is a secret because it is given to this name. */
  hides(name: string, value: string): boolean {
    if (name.length > 200 || isHarmless(value)) return false;
    const isUsedAsOne = this.isSecretVariable(name) && !isTrivial(value) && !isAddress(value);
    return isUsedAsOne || mayBeSecret(name, value);
  }

  /** Whether what has this name holds a secret. */
  isSecret(name: string): boolean {
    return (
      this.isSecretVariable(name) ||
      (name.length <= 200 && isSecretName(name) && mayNameSecret(name))
    );
  }

  isSecretVariable(name: string): boolean {
    return this.knowledge.variables.has(name);
  }

  private secretLiteralsIn(code: string, givenTo?: string): Span[] {
    return literalsIn(code, givenTo).flatMap((literal): Span[] => {
      const { start, end, content, subject = '', isCompared } = literal;
      // A query or a command that mentions a password is no password, but may hold one.
      if (/["']/.test(content) && /\s/.test(content) && hasSecretWord(content))
        return this.secretLiteralsIn(content).map((inner) => ({
          start: start + inner.start,
          end: start + inner.end,
        }));
      const own = ownNameOf(subject);
      // In a condition, a name such as "key" is that of a column.
      if (isCompared && isDoubtfulName(own) && !looksLikePassword(content)) return [];
      const isSecret =
        this.hides(own, content) ||
        (this.isSecretVariable(subject) && this.hides(subject, content)) ||
        (!!subject && this.knowledge.ordinary.has(content));
      return isSecret ? [{ start, end }] : [];
    });
  }

  private copy(data: unknown): unknown {
    if (typeof data === 'string') return this.text(data);
    if (typeof data !== 'object' || data === null) return data;
    const spared = verbatimPartsOf(data);
    if (spared?.length === 0) return data;
    if (Array.isArray(data)) return data.map((item) => this.copy(item));
    const copy: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(this.withValuesMasked(data)))
      copy[name] = spared?.includes(name) ? value : this.copy(value);
    return spared ? verbatim(copy, ...spared) : copy;
  }

  /** In these types, one part says what another is. */
  private withValuesMasked(data: object): object {
    const { kind } = data as Partial<Detail>;
    if (kind === 'table' && 'rows' in data) return this.maskedTable(data as Table);
    if (kind === 'code') return this.maskedCode(data as Code);
    const { label, name = unlessOwnKey(label), value, defaultValue } = data as NamedValue;
    if (typeof name !== 'string' || !(value ?? defaultValue)) return data;
    return {
      ...data,
      ...(typeof value === 'string' && { value: this.value(value, name) }),
      ...(typeof defaultValue === 'string' && { defaultValue: this.value(defaultValue, name) }),
    };
  }

  private maskedTable(table: Table): Table {
    const { columns, isData } = table;
    const isValue = columns.map((column) => VALUE_COLUMN.test(column));
    const rows = table.rows.map((row) => {
      // A sentence about a password is not the name of one.
      const nameAt = row.findIndex(
        (cell, column) => !isValue[column] && this.isSecret(cell) && !/(?:\S+\s+){4}/.test(cell),
      );
      const name = row[Math.max(0, nameAt)] ?? '';
      return row.map((cell, column) => {
        const heading = columns[column] ?? '';
        if (CODE_COLUMN.test(heading)) return this.expression(cell, name);
        const isItsValue = isValue[column] ? column !== nameAt : isData && column === nameAt + 1;
        const isSecret =
          this.hides(unlessOwnKey(heading), cell) ||
          (column > 0 && isItsValue && this.hides(name, cell)) ||
          ((isValue[column] || isData) && this.isKnown(cell));
        return isSecret ? maskValue(cell) : cell;
      });
    });
    return { ...table, rows };
  }

  /** A formula for a field such as "password" gives it away in its literals. */
  private maskedCode(code: Code): Code {
    const { label, language, text } = code;
    if (!this.isSecret(label)) return code;
    return { ...code, text: language === 'text' ? MASK : this.expression(text, label) };
  }
}

/** In the product's labels, such as "Key field", a key is a column. */
function unlessOwnKey<Label>(label: Label): Label | '' {
  const isAboutColumn = typeof label === 'string' && /(?:^K| k)eys?\b/.test(label);
  return isAboutColumn && !isSecretName(label) ? '' : label;
}

/** As a shell or a command line sets a variable: `export DBX=word`. */
function valuesGivenTo(variables: ReadonlySet<string>, text: string): Span[] {
  if (variables.size === 0 || !text.includes('=')) return [];
  return [...text.matchAll(/(?<![\w.?&])(([\w.]{1,100})=["']?)([^\s"'=;&$%]+)/g)].flatMap(
    ({ 1: leadIn = '', 2: name = '', 3: value = '', index }) =>
      variables.has(name) && !isSecretName(name) && !isHarmless(value)
        ? { start: index + leadIn.length, end: index + leadIn.length + value.length }
        : [],
  );
}

function withMasks(text: string, spans: Span[]): string {
  let [result, copiedUpTo] = ['', 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > copiedUpTo || result === '') result += text.slice(copiedUpTo, start) + MASK;
    copiedUpTo = Math.max(copiedUpTo, end);
  }
  return result + text.slice(copiedUpTo);
}
