// The one gate. The model holds true values, and every output takes only what `show` returns.
import type { Code, Detail, Table } from '../model/details';
import { cached } from '../text/collections';
import type { Span } from '../text/span';
import { oneLine, shortened } from '../text/wording';
import { type Knowledge, knowledgeOf, type Witness } from './knowledge';
import { contentOf, literalsIn, randomTokensIn, suspectLiteralsIn } from './literals';
import { isDoubtfulValue, isSecretName } from './names';
import { secretsIn } from './shapes';
import { isHarmless, MASK, maskValue } from './values';

declare const SHOWN: unique symbol;

/** Plain data whose secrets are masked. Nothing but a Redactor can make it. */
export type Shown<Data> = Data & { readonly [SHOWN]: true };

/** Under these keys stand places, the product's own words, and text on its way back into its file. */
const VERBATIM = new Set([
  ...['file', 'oldFile', 'path', 'uri', 'targetUri', 'oldUri', 'newUri', 'href', 'key'],
  ...['kind', 'rule', 'code', 'severity', 'language', 'category', 'state', 'change', 'effect'],
  ...['newText', 'filterText', 'placeholder', 'page', 'pages', 'verbatim'],
]);
/** A password such as "admin" is only masked where it is a value, and not where it is a name. */
const VALUE_KEYS = new Set(['value', 'defaultValue', 'summary', 'note']);

const VALUE_COLUMN = /value|default|nullif|attribute|with/i;
const CODE_COLUMN = /formula|expression/i;
const MAX_REMEMBERED = 50_000;

export class Redactor {
  private readonly knowledge: Knowledge;
  private readonly recurrences: RegExp | undefined;
  private readonly texts = new Map<string, string>();

  /** Without witnesses, it goes by names and shapes alone. While some are missing, any variable may be a secret. */
  constructor(
    private readonly witnesses: readonly Witness[] = [],
    isPartial = false,
  ) {
    this.knowledge = knowledgeOf(witnesses, isPartial);
    this.recurrences = patternOf(this.knowledge.distinctive);
  }

  /** One that also knows what the project does not hold, such as old versions. */
  including(more: readonly Witness[], isPartial = false): Redactor {
    return new Redactor([...this.witnesses, ...more], isPartial);
  }

  /** A copy of plain data in which all secrets are masked. */
  show<Data>(data: Data): Shown<Data> {
    return this.copy(data, '') as Shown<Data>;
  }

  /** For a feature that cuts or splits a text: a piece of a secret would get past `show`. */
  text(text: string): string {
    if (this.texts.size > MAX_REMEMBERED) this.texts.clear();
    return cached(this.texts, text, () => {
      const { variables, ordinary } = this.knowledge;
      return withMasks(text, [
        ...secretsIn(text),
        ...suspectLiteralsIn(text, (name) => variables.has(name)),
        ...randomTokensIn(text),
        ...valuesGivenTo(variables, text),
        ...Array.from(this.recurrences ? text.matchAll(this.recurrences) : [], spanOfMatch),
        ...(ordinary.size > 0 && isCodeLike(text) ? literalsIn(text) : []).filter(
          ({ start, end }) => ordinary.has(contentOf(text.slice(start - 1, end + 1))),
        ),
      ]);
    });
  }

  /** On one line, and no longer than this. */
  short(text: string, length: number): string {
    return shortened(oneLine(this.text(text)), length);
  }

  /** A whole value. With its name, that counts too. */
  value(value: string, name = ''): string {
    return this.isSecret(name) || this.isKnown(value) ? maskValue(value) : this.text(value);
  }

  /** Whether the whole value is one that the project uses as a secret. */
  isKnown(value: string): boolean {
    return this.knowledge.ordinary.has(value.trim()) || this.text(value.trim()) === MASK;
  }

  /** Code that computes a secret, of which only the literals give anything away. */
  expression(code: string): string {
    return this.text(withMasks(code, literalsIn(code)));
  }

  /** Whether what has this name holds a secret. */
  isSecret(name: string): boolean {
    return this.isSecretVariable(name) || (name.length <= 200 && isSecretName(name));
  }

  isSecretVariable(name: string): boolean {
    return this.knowledge.variables.has(name);
  }

  private copy(data: unknown, key: string): unknown {
    // A link's target is an address, unless it is an object with a name in it.
    if (VERBATIM.has(key) || (key === 'target' && typeof data === 'string')) return data;
    if (typeof data === 'string') return VALUE_KEYS.has(key) ? this.value(data) : this.text(data);
    if (Array.isArray(data)) return data.map((item) => this.copy(item, key));
    if (typeof data !== 'object' || data === null) return data;
    const copy: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(this.maskedByName(data)))
      copy[name] = this.copy(value, name);
    return copy;
  }

  private maskedByName(data: object): object {
    const detail = data as Partial<Detail>;
    if (detail.kind === 'table' && 'rows' in data) return this.maskedTable(data as Table);
    if (detail.kind === 'code') return this.maskedCode(data as Code);
    const { label, name, value, defaultValue } = data as Record<string, unknown>;
    const caption = label ?? name;
    if (typeof caption !== 'string' || !(value ?? defaultValue) || !this.isSecret(caption))
      return data;
    return {
      ...data,
      ...(typeof value === 'string' && { value: maskValue(value) }),
      ...(typeof defaultValue === 'string' && { defaultValue: maskValue(defaultValue) }),
    };
  }

  private maskedTable(table: Table): Table {
    const { columns, isData } = table;
    const isValue = columns.map((column) => VALUE_COLUMN.test(column));
    const isSecret = columns.map((column) => this.isSecret(column));
    const rows = table.rows.map((row) => {
      const nameAt = row.findIndex((cell, column) => !isValue[column] && this.isSecret(cell));
      return row.map((cell, column) => {
        if (nameAt >= 0 && CODE_COLUMN.test(columns[column] ?? '')) return this.expression(cell);
        const isItsValue =
          nameAt >= 0
            ? isValue[column] || (isData && column > nameAt)
            : column > 0 && isValue[column] && isDoubtfulValue(row[0]?.slice(0, 200) ?? '', cell);
        return isSecret[column] || isItsValue || (column > 0 && this.isKnown(cell))
          ? maskValue(cell)
          : cell;
      });
    });
    return { ...table, rows };
  }

  /** A formula for a field such as "password" gives it away in its literals. */
  private maskedCode(code: Code): Code {
    if (!this.isSecret(code.label)) return code;
    return { ...code, text: code.language === 'text' ? MASK : this.expression(code.text) };
  }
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

/** In the product's sentences, double quotes stand around names. */
function isCodeLike(text: string): boolean {
  return /['=;]|\w\(|^"[^"]*"$/.test(text);
}

/** Also as code and URLs spell them. A plain word or number only counts where it stands alone. */
function patternOf(values: readonly string[]): RegExp | undefined {
  const spellings = values.flatMap((value) => [
    value,
    value.replace(/["\\]/g, '\\$&'),
    value.replaceAll("'", "''"),
    value.replace(/[ -/:-@[-`{-~]/g, encodeURIComponent),
    oneLine(value),
  ]);
  const sources = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((value) => {
      const source = value.slice(0, 2000).replace(/[$(-+.?[-^{|}]/g, '\\$&');
      return /^(?:[a-z]{1,9}|\d+)$/i.test(value) ? `\\b${source}\\b` : source;
    });
  return sources.length > 0 ? new RegExp(sources.join('|'), 'gi') : undefined;
}

function spanOfMatch({ 0: match, index: start }: RegExpExecArray): Span {
  return { start, end: start + match.length };
}

function withMasks(text: string, spans: Span[]): string {
  let [result, copiedUpTo] = ['', 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > copiedUpTo || result === '') result += text.slice(copiedUpTo, start) + MASK;
    copiedUpTo = Math.max(copiedUpTo, end);
  }
  return result + text.slice(copiedUpTo);
}
