// Finds the literals in code, and what each is given to, compared with or passed as.
import type { Span } from '../text/span';
import { ANY_PASSWORD, isSecretKey, isSecretName, isValueField, namesAnother } from './names';

/** An apostrophe inside a word opens nothing. */
export const LITERAL = String.raw`(?<!\\)"(?:[^"\\]|\\[^])*"|(?<![\p{L}\d](?<!\b[NEq]))(?:'[^']*')+`;

export interface Literal extends Span {
  readonly content: string;
  /** The variable, column, key or function whose value it is. Empty if it is itself a name. */
  subject: string | undefined;
  readonly isCompared: boolean;
}

const TOKENS = new RegExp(
  [
    `(?<literal>${LITERAL})`,
    String.raw`(?<comment>(?<!:)//.*|-- .*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<word>[\p{L}\d_$@]+(?:\.[\p{L}\d_$]+)*)`,
    String.raw`[=!]==?|<>|[:+]=|=>|&&|\|\||[()[\]{},;=?:\n]`,
  ].join('|'),
  'gu',
);

const wordsOf = (list: string): Set<string> => new Set(list.split(' '));

const GIVINGS = wordsOf('= := += => default');
const COMPARISONS = wordsOf('== === != !== <> like in');
const CONDITION_ENDS = wordsOf('and or &&');
const CONDITIONS = wordsOf('where on having');
const BRANCHES = wordsOf('then else ?');
const CLAUSES = wordsOf('select from where set join on having group order union comment collate ;');

/** What these take is a name, a position or a pattern, and no part of their result. */
const LOOKS_UP =
  /^(?:get|opt|next|read|find|select|parse|extract|format|replace|split|sub_?str|match|regex|to_(?:char|date))|^(?:(?:last)?indexOf|contains|(?:starts|ends)With|instr|join|path|file|url|has)$/i;
/** Their first argument names the second. */
const TAKES_PAIR = /^(?:[gs]et|put|add|append|with)|(?:header|param(?:eter)?|property|pair)$/i;
/** Their arguments are alike: compared, or one in place of another. */
const TAKES_ALIKE = /^(?:equals\w*|exact|compare|strcmp|coalesce|nvl|i[fs]null|nullif)$/i;
const SAME_VALUE = /\.(?:trim|toString|to(?:Lower|Upper)Case)$/;
/** A literal that leads up to the next, as in `"?password=" + "…"`. */
const LEAD_IN =
  /([\p{L}\d_]+)(?:=|: ?)["']\s*(?:\+|\|\||&)\s*(?:(?:\w+\.)?(?:encode|escape)\w*\(\s*)?$/u;
const TYPE = /^(?:n?(?:var)?char2?|text|string)$/i;
const COMPARED_WITH = /^\s*(?:={1,3}|!==?|<>|\.equals\w*\()\s*(?:\w+\.)*([\p{L}_][\p{L}\d_]*)/u;

/** What stands between two brackets. An item is the part of it since the last comma or clause. */
interface Frame {
  readonly call: string;
  /** The name before the bracket. */
  readonly after: string;
  /** The subject at the start of each item. */
  inherited: string | undefined;
  subject: string | undefined;
  /** The subject that a condition interrupts, as in `a = b == 'x' ? …`. */
  outer: string | undefined;
  isCompared: boolean;
  itemIndex: number;
  /** Where the item and the frame start in the list of literals. */
  itemStart: number;
  readonly start: number;
  /** The last name of each item. */
  readonly names: string[];
  /** The columns that the items are inserted into. */
  columns: readonly string[] | undefined;
  /** The names of the first select list, which hold for all of a union. */
  selected?: readonly string[];
  /** In `(values …) t (a, b)`: the literals of its rows, each with its place in the row. */
  cells?: [Literal, number][];
  /** What a CASE or a switch looks at, or for the body of a getter, its name. */
  topic?: string | undefined;
}

/** `subject` is what the code as a whole is given to. */
export function literalsIn(code: string, subject?: string): Literal[] {
  return /["']/.test(code) ? new LiteralReader(code, subject).read() : [];
}

/** What a literal stands for, less its quotes and their escapes. */
export function contentOf(literal: string): string {
  return literal.slice(1, -1).replace(literal.startsWith('"') ? /\\(["\\])/g : /'(')/g, '$1');
}

class LiteralReader {
  private readonly literals: Literal[] = [];
  private readonly enclosing: Frame[] = [];
  private frame: Frame;
  /** The name that an operator would apply to. */
  private name = '';
  private previous = '';
  private beforePrevious = '';
  private lastClosed: Frame | undefined;
  private clause = '';
  private isSql = false;
  private insertion: { columns?: readonly string[] } | undefined;

  constructor(
    private readonly code: string,
    subject: string | undefined,
  ) {
    this.frame = this.newFrame('', subject);
  }

  read(): Literal[] {
    for (const { 0: token, index, groups = {} } of this.code.matchAll(TOKENS)) {
      if (groups.comment || (token === '\n' && this.goesOnAt(index))) continue;
      if (groups.literal) this.takeLiteral(token, index);
      else this.take(token, !!groups.word, index);
      this.beforePrevious = this.previous;
      this.previous = token;
    }
    this.pairUp();
    return this.literals;
  }

  private take(token: string, isWord: boolean, index: number): void {
    const { frame } = this;
    const lower = token.toLowerCase();
    if ('([{'.includes(token)) this.open(token, index);
    else if (')]}'.includes(token)) this.close();
    else if (token === ',' || (token === ';' && TAKES_ALIKE.test(frame.call)))
      this.startItem(frame.itemIndex + 1);
    else if (token === '\n' || CLAUSES.has(lower)) this.startClause(lower);
    // Without a list, it is prose, as in `token = a + b in "Sign"`.
    else if (lower === 'in' && !/^in\s*\(/i.test(this.code.slice(index, index + 40)))
      frame.subject = '';
    else if (GIVINGS.has(lower) || COMPARISONS.has(lower)) this.relate(COMPARISONS.has(lower));
    else if (token === ':' && frame.call === '{') this.relate(false);
    else if (BRANCHES.has(lower) || token === ':') frame.subject = frame.outer;
    else if (lower === 'when') this.startCondition();
    else if (lower === 'case' || lower === 'return') this.takeUpTopic(lower);
    else if (CONDITION_ENDS.has(lower) || (token === '||' && frame.isCompared)) frame.subject = '';
    else if (lower === 'values' && this.previous === '(') frame.cells = [];
    else if (lower === 'insert') [this.insertion, this.isSql] = [{}, true];
    else if (isWord && !/^(?:as|not|values|n)$/.test(lower))
      this.takeName(
        this.code[index - 1] === '.' && this.previous === ')' ? `${this.name}.${token}` : token,
      );
  }

  private startCondition(): void {
    const { frame } = this;
    if (/^case$/i.test(this.beforePrevious)) frame.topic = this.name;
    frame.outer ??= frame.subject;
    frame.subject = frame.topic ?? '';
  }

  private takeUpTopic(word: string): void {
    const { frame } = this;
    if (frame.call !== '{') frame.topic = undefined;
    else if (frame.topic && /^get/.test(frame.topic) === (word === 'return'))
      frame.subject = frame.topic;
    else if (frame.topic) frame.subject = frame.inherited;
  }

  private takeName(name: string): void {
    const isAlias = /^as$/i.test(this.previous) || (this.isSql && this.previous.endsWith("'"));
    if (isAlias) this.giveItemTo(name);
    if (TYPE.test(name)) return;
    this.name = name;
    this.frame.names[this.frame.itemIndex] = name;
  }

  private takeLiteral(token: string, index: number): void {
    const { frame, code } = this;
    const end = index + token.length;
    const content = token.slice(1, -1);
    const after = code.slice(end, end + 80);
    const isKey =
      (frame.itemIndex === 0 && TAKES_PAIR.test(frame.call) && /^\s*,/.test(after)) ||
      (frame.call === '{' && this.previous !== 'case' && /^\s*:/.test(after));
    const isColumn =
      this.isSql &&
      token.startsWith('"') &&
      (after.startsWith('.') ||
        code[index - 1] === '.' ||
        (this.previous !== '=' && !frame.columns));
    if (isColumn) return this.takeName(content);
    const [, led = ''] = LEAD_IN.exec(code.slice(Math.max(0, index - 60), index)) ?? [];
    const told = isSecretName(led) ? led : COMPARED_WITH.exec(after)?.[1];
    const subject = isKey ? '' : (told ?? frame.subject);
    this.literals.push({
      start: index + 1,
      end: end - 1,
      content,
      subject,
      isCompared: frame.isCompared || CONDITIONS.has(this.clause),
    });
    this.enclosing.at(-1)?.cells?.push([this.literals.at(-1) as Literal, frame.itemIndex]);
    frame.names[frame.itemIndex] ??= content;
    if (isKey) this.name = content;
  }

  private relate(isCompared: boolean): void {
    const { frame } = this;
    frame.outer ??= frame.subject;
    frame.subject = this.name;
    frame.isCompared = isCompared;
  }

  private open(bracket: string, index: number): void {
    const { frame, previous, name, insertion } = this;
    const isCall = bracket === '(' && /[\p{L}\d_]/u.test(this.code[index - 1] ?? '');
    const call = isCall ? previous.replace(/^.*\./, '') : bracket;
    const isIndex = bracket === '[' && /[\w\])]/.test(this.code[index - 1] ?? '');
    const isRow = !!insertion && /^(?:values|,)$/i.test(previous) && this.enclosing.length === 0;
    const subject = /^equals/.test(call)
      ? name.replace(/\.?equals\w*$/, '') || frame.names[frame.itemIndex]
      : isIndex || LOOKS_UP.test(call)
        ? ''
        : frame.subject;
    this.enclosing.push(frame);
    this.frame = this.newFrame(call, subject);
    const head = this.lastClosed;
    if (isRow) this.frame.columns = insertion.columns ?? [];
    // As in `set (login, password) = ('a', '…')`.
    else if (previous === '=' && this.beforePrevious === ')' && head?.itemIndex)
      this.frame.columns = head.names;
    const owner = bracket === '{' && previous === ')' ? (head?.after ?? '') : '';
    if (/^(?:switch$|get)/.test(owner)) this.frame.topic = owner === 'switch' ? name : owner;
    this.startItem(0);
  }

  private close(): void {
    const closed = this.frame;
    const { call, names, itemIndex } = closed;
    // As in `setPassword("…")` and `new PasswordAuthentication(user, "…")`.
    if (isSecretName(call) && !LOOKS_UP.test(call)) this.giveItemTo(call);
    this.pairUp();
    this.frame = this.enclosing.pop() ?? closed;
    if (this.insertion && !closed.columns) this.insertion.columns ??= names;
    // Such as `upper(password)`, `map["password"]` and `row.get("password")`.
    const isAbout = itemIndex === 0 && !/^\d*$/.test(names[0] ?? '');
    this.name = isAbout ? (names[0] ?? '') : closed.after.replace(SAME_VALUE, '');
    if (isAbout && call !== '{') this.frame.names[this.frame.itemIndex] = this.name;
    for (const [literal, place] of this.lastClosed?.cells ?? [])
      if (isSecretName(names[place] ?? '')) literal.subject = names[place];
    this.lastClosed = closed;
  }

  private startClause(word: string): void {
    const { frame } = this;
    const isStatementEnd = word === ';' || word === '\n';
    if (isStatementEnd) this.pairUp();
    this.isSql = /^(?:select|where|set)$/.test(word) || (this.isSql && !isStatementEnd);
    if (this.clause === 'select') frame.selected ??= frame.names.slice(0, frame.itemIndex + 1);
    const inUnion = this.clause === 'union' ? frame.selected : undefined;
    frame.columns = word === 'select' ? (this.insertion?.columns ?? inUnion) : undefined;
    if (isStatementEnd) delete frame.selected;
    this.clause = word;
    this.insertion = undefined;
    this.startItem(0);
  }

  private startItem(itemIndex: number): void {
    const { frame } = this;
    const [key] = frame.names;
    const isPaired =
      itemIndex === 1 &&
      key !== undefined &&
      (TAKES_PAIR.test(frame.call) || (TAKES_ALIKE.test(frame.call) && isSecretKey(key)));
    // A row without a list of columns may still be a key and its value.
    const before = frame.columns?.length === 0 ? frame.names[itemIndex - 1] : undefined;
    frame.subject = isPaired ? key : (frame.columns?.[itemIndex] ?? before ?? frame.inherited);
    // A default goes where the result does, and a key is made of its first argument.
    const receiver = this.enclosing.at(-1)?.subject ?? '';
    if (isPaired && /^get/.test(frame.call) && isSecretName(receiver)) frame.subject = receiver;
    if (itemIndex === 0 && /KeySpec$/.test(frame.call)) frame.subject = ANY_PASSWORD;
    frame.outer = frame.inherited;
    frame.isCompared = false;
    frame.itemIndex = itemIndex;
    frame.itemStart = this.literals.length;
  }

  private giveItemTo(name: string): void {
    for (const literal of this.literals.slice(this.frame.itemStart)) literal.subject ??= name;
  }

  /** As in `set value = '…' where name = 'db_password'`. */
  private pairUp(): void {
    const own = this.literals.slice(Math.max(this.frame.start, this.literals.length - 10));
    const key = own.find(
      ({ subject = '', content }) => namesAnother(subject) && isSecretKey(content),
    );
    for (const literal of key ? own : [])
      if (isValueField(literal.subject ?? '')) literal.subject = key?.content;
  }

  /** A line ends a statement too, unless that is SQL or plainly goes on. */
  private goesOnAt(index: number): boolean {
    const around = this.code.slice(Math.max(0, index - 3), index + 40);
    const isInBrackets = this.enclosing.length > 0 && this.frame.call !== '{';
    return this.isSql || isInBrackets || /[=+,&|?:\\] ?\r?\n|\n\s*[+.,?:]/.test(around);
  }

  private newFrame(call: string, subject: string | undefined): Frame {
    const start = this.literals.length;
    return {
      call,
      after: this.name,
      inherited: subject,
      subject,
      outer: subject,
      isCompared: false,
      itemIndex: 0,
      itemStart: start,
      start,
      names: [],
      columns: undefined,
    };
  }
}

/** The name of a variable or column, without what it belongs to. */
export function ownNameOf(subject: string): string {
  return subject.slice(subject.lastIndexOf('.') + 1).replace(/^[@$]/, '');
}
