// Collects what one file tells about secrets: their values, and how they travel from name to name.
import type { Gift, SecretClues } from '../model/summary';
import { append, perText } from '../text/collections';
import { hasVariable } from '../text/variables';
import { contentOf, LITERAL, literalsIn, ownNameOf } from './literals';
import {
  isEvidentSecret,
  isSecretKey,
  isSecretName,
  isValueField,
  mayBeSecret,
  mayNameSecret,
  namesAnother,
} from './names';
import { hasSecretWord, secretsIn, secretVariablesIn } from './shapes';
import { isHarmless, looksLikePassword } from './values';

/** Variables are shared between files. Any other name, as of a field, is its file's own. */
export function variable(name: string): string {
  return `$${name}`;
}

export function variableOf(holder: string): string | undefined {
  return holder.startsWith('$') ? holder.slice(1) : undefined;
}

export type Source = Omit<Gift, 'to'>;

const REFERENCE = /\$\{(?:context\.)?([^}]*)\}|%%([^%]*)%%/g;
const ASSIGNMENT = new RegExp(
  String.raw`(?:(?<![\p{L}\d_$.])([\p{L}_$][\p{L}\d_$.]*)\s*=(?!=)|\b(?:set|put)\w*\(\s*["']([^"'\n]+)["']\s*,)\s*(?=((?:${LITERAL}|\([^()]*\)|\+\s*|[^;,\n"')]){0,300}))`,
  'gu',
);
const TERM = new RegExp(
  String.raw`\b(?:\w+\.)?(?:getVariable|globalMap\.get|getProperty)\(\s*["']([^"']+)["']|(${LITERAL})|([\p{L}_$][\p{L}\d_$.]*)(\s*\()?`,
  'gu',
);
const LOGIN_CALL =
  /(?:\bgetConnection\([^,\n]{1,200},|\blog[io]n\()[^,\n]{1,100},\s*([\w.$]+)\s*\)/g;
const SET_FIELD = /Fields\.Out,\s*"([^"\n]+)"\)\.setValue\(\w+,([^;\n]*)\)/g;
/** A password that equals one of these cannot be hidden, and a mask there would give it away. */
const PUBLIC_NAME = /user|usuario|database|db_?name|schema|sid$|host|server/i;

export const isPublicName = perText((name) => PUBLIC_NAME.test(name) && !mayNameSecret(name));

/** A setting's text, which may name variables. */
export function sourceInText(text: string): Source {
  const from = Array.from(text.matchAll(REFERENCE), ([, name, other]) =>
    variable(name ?? other ?? ''),
  );
  return { values: from.length > 0 ? [] : [text], from };
}

/** Java or JavaScript. What goes into a call, as into a request for a token, is not the result. */
export function sourceInCode(expression: string, isPassword = false): Source {
  const [values, from]: [string[], string[]] = [[], []];
  let isComputed = false;
  for (const [, key, literal, name, call] of expression.matchAll(TERM)) {
    if (key) from.push(variable(key));
    else if (literal) values.push(contentOf(literal));
    else if (name && !call) from.push(holderOf(name));
    else if (name && /\.(?:trim|toString)$/.test(name))
      from.push(holderOf(name.replace(/\.\w+$/, '')));
    else isComputed = true;
  }
  // A password that is computed is decoded from what it reads.
  return isComputed
    ? { values: values.filter(looksLikePassword), from: isPassword ? from : [] }
    : { values, from };
}

export class ClueCollector {
  private readonly stored = new Set<string>();
  private readonly used = new Set<string>();
  private readonly publicNames = new Set<string>();
  /** Few names lead to a secret, so a source is only read once its name does. */
  private readonly sources = new Map<string, (() => Source)[]>();

  /** It stands where only a secret does. */
  secret({ values, from }: Source): void {
    for (const value of values) if (!isHarmless(value)) this.stored.add(value);
    for (const holder of from) this.used.add(holder);
  }

  /** One of the tool's own settings. */
  setting(name: string, source: () => Source): void {
    if (isPublicName(name)) for (const value of source().values) this.publicNames.add(value);
    if (!isSecretName(name) || !mayNameSecret(name)) return;
    const { values, from } = source();
    this.secret({ values: values.filter((value) => isEvidentSecret(name, value)), from });
    this.give(name, source);
  }

  give(holder: string, source: () => Source): void {
    if (holder) append(this.sources, variableOf(holder) ? holder : holder.toLowerCase(), source);
  }

  /** Constants that make one row. One may name another, as in key = "password" and value = "…". */
  row(cells: readonly (readonly [field: string, source: () => Source])[]): void {
    for (const [field, source] of cells) this.give(field, source);
    const values = cells.filter(([field]) => isValueField(field));
    for (const [field, key] of values.length > 0 ? cells : [])
      if (namesAnother(field))
        for (const name of key().values)
          for (const [, source] of values) this.give(variable(name), source);
  }

  /** Any text, in which secrets may show by their shape. */
  text(text: string): void {
    const secrets = secretsIn(text);
    for (const { start, end, isCertain } of secrets) {
      const secret = text.slice(start, end);
      const shellVariable = /^(?:\$(\w+)|%(\w+)%)$/.exec(secret)?.slice(1).join('');
      if (shellVariable) this.used.add(shellVariable.toLowerCase());
      // After "password:" may come a mere word, and after "password=" a column.
      else if (isCertain || /\d|[^\p{L}_.,()$%{}\s]/u.test(secret))
        this.secret(sourceInText(secret));
    }
    for (const { content, subject = '', isCompared } of hasSecretWord(text)
      ? literalsIn(text)
      : []) {
      const isWord = (isCompared ? /^(?=.*\p{L})\S*\d\S*$/u : /^\p{Ll}+$|^\S*\d\S*$/u).test(
        content,
      );
      const name = ownNameOf(subject);
      if (isWord && isEvidentSecret(name, content) && mayBeSecret(name, content))
        this.secret(sourceInText(content));
    }
    if (hasVariable(text))
      for (const name of secretVariablesIn(text))
        this.used.add(variable(name.replace(/^context\./, '')));
  }

  script(code: string): void {
    for (const { 1: name = '', 2: key, 3: expression = '', index } of code.matchAll(ASSIGNMENT)) {
      const isShellWord =
        !key &&
        /^[\w@#!+-]+$/.test(expression) &&
        code.startsWith(`${name}=${expression}\n`, index);
      this.give(key ? variable(key) : holderOf(name), () =>
        isShellWord ? sourceInText(expression) : sourceInCode(expression),
      );
    }
    // As in `client.setPassword(word)`.
    for (const [, method = '', argument = ''] of code.matchAll(/\b(\w+)\(\s*([\w.$]+)\s*\)/g))
      if (isSecretKey(method)) this.used.add(holderOf(argument));
    for (const [, argument = ''] of code.matchAll(LOGIN_CALL)) this.used.add(holderOf(argument));
    for (const [, field = '', given = ''] of code.matchAll(SET_FIELD))
      this.give(field, () => sourceInCode(given));
  }

  /** As in `select 'x' as word`. */
  query(sql: string): void {
    for (const [, value = '', column = ''] of sql.matchAll(
      /'([^'\n]{1,200})'\s+(?:as\s+)?"?(\w+)/gi,
    ))
      this.give(column, () => sourceInText(value));
  }

  /** What was collected from another part of the same file. */
  include({ stored, used, publicNames, sources }: ClueCollector): void {
    for (const value of stored) this.stored.add(value);
    for (const holder of used) this.used.add(holder);
    for (const name of publicNames) this.publicNames.add(name);
    for (const [holder, all] of sources) for (const each of all) append(this.sources, holder, each);
  }

  clues(): SecretClues {
    const holders = new Set([
      ...this.used,
      ...[...this.sources.keys()].filter((name) => variableOf(name) ?? mayNameSecret(name)),
    ]);
    const gifts: Gift[] = [];
    for (const to of holders) {
      for (const source of this.sources.get(to) ?? []) {
        const { values, from } = source();
        gifts.push({ to, values: values.filter((value) => !isHarmless(value)), from });
        for (const holder of from) holders.add(holder);
      }
    }
    return {
      stored: [...this.stored],
      used: [...this.used],
      gifts: gifts.filter(({ values, from }) => values.length + from.length > 0),
      publicNames: [...this.publicNames],
    };
  }
}

/** A column is known by its own name, whatever row it is read from. */
function holderOf(name: string): string {
  const last = name.slice(name.lastIndexOf('.') + 1);
  return name.startsWith('context.') ? variable(last) : last.replace(/^\$/, '').toLowerCase();
}
