import type { Code, Detail, Table } from './details';

export const MASK = '••••';

const KEY = String.raw`(?:api|access|private|account|secret|encryption|signing|subscription|auth|sas)[_.-]?key`;
/** Not the start of a longer word, as in "secretary", nor a fact about one, as in "token_type". */
const SECRET_WORD = String.raw`(?:pass(?:word|wd|phrase)|pwd|${KEY}|(?:(?<!by|com|sur)pass|(?<![a-z])pw|secret|token|cookie|credentials?|authorization)(?:value|string|text)?(?![a-z])|密码)(?![_.-]?(?:type|id|field|length|count|expir|policy))`;
const SECRET_NAME = new RegExp(SECRET_WORD, 'i');
/** Narrower than what outputs mask: a finding must be true, while a mask only has to be safe. */
const PASSWORD_NAME =
  /^(?!(?:use|is|has|ask|prompt|encrypt|hide|save)[_.]?pass)(?:.*(?:password|passwd|passphrase|pwd|keyfilepass|[_.]pass|[_.]pw|secret_?key)(?:_\d+)?|pass)$/i;
const VALUE_COLUMN = /value|default|nullif|attribute|with/i;
const CODE_COLUMN = /formula|expression/i;
/** Names a secret without being one: a variable, a placeholder or a switch. */
const HARMLESS =
  /^\s*(?:\$\{[^}]*\}|%%[^%]*%%|context\.\w+|\?|Y|N|true|false|null|Encrypted)?\s*$/i;
/** What stands between two literals of a script, such as `" + password + "`. */
const CONCATENATION = /^\s*(?:[&+]\s*[[\w(].*[&+]|\+\s*(?:context\.|\().*)\s*$/i;

/** Spares most texts the slower search for secrets. */
const MAY_HOLD_SECRET =
  /pass|pw|secret|token|key|cookie|credential|authoriz|bearer|identified|密码|@|\s-[pu]/i;
const LITERAL = /"(?:[^"\\]|\\.)*"|(?:'[^']*')+/g;
/** A shorter value stands in too many other places to be searched for. */
const LEAST_VALUE_LENGTH = 3;

const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
const SAME_COMMAND = String.raw`(?:[^\n]|(?<=[\\^])\n){0,300}?`;
const NAME_END = String.raw`\w{0,30}(?:[}"'\]]|%%)?`;

/** Group 1 is the lead-in, which stays; group 2 is the secret, with its quotes if it has any. */
const SECRET_SHAPES = [
  String.raw`(enc:[\w.]+:|ENC:\[)([\w+/=]+)`,
  String.raw`(Encrypted )([\da-f]{6,})`,
  String.raw`(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^]*?)(?=-----END|$)`,
  // In URLs and headers.
  String.raw`([?&](?:key|sig|(?:x-amz-|x-goog-)?signature)=)([^\s&;"']+)`,
  String.raw`(://[^\s:/@]*:)([^\s/]+)(?=@)`,
  String.raw`(\b(?:jdbc:oracle:\w+:|(?:sqlplus|sqlldr|expdp|impdp)\s+(?:-\w+\s+)*|userid=|conn(?:ect)? +)[^\s/@]+/)([^\s@]+)`,
  String.raw`(\b(?:Bearer |Authorization["']?: *["']?\w+ |Basic (?=[a-z]*[\d+=])))([\w+/=.~-]{6,})`,
  String.raw`(\b[a-z]{1,20}-(?:[a-z]{1,20}-){0,3}${SECRET_WORD}: ?)([^\s"']+)`,
  // In XML, in JSON within a Java string, and in rows of key and value.
  String.raw`(<[\w:]{0,30}${SECRET_WORD}\w{0,30}(?:\s[^<>]{0,300})?>)([^<]+)(?=</)`,
  String.raw`(${SECRET_WORD}\w{0,30}\\"\s*:\s*\\")([^"\\]+)`,
  String.raw`((?:^|\n)[\w.]{0,30}(?:pass(?:word|wd)|pwd|secret)[;|\t])([^\s;|]+)(?=\r?\n|$)`,
  // In prose and properties.
  String.raw`((?:pass(?:word|wd|phrase)|pwd|secret|api.?key|密码)[:：][ \t]*)(?!["'])(\S+)`,
  String.raw`((?:pass(?:word|wd)|pwd) += +)([^\s"'.,;()]+)(?=[ \t]*(?:\r?\n|$))`,
  // In SQL and scripts. After a bare "=", a short name and a dot are a table's column.
  String.raw`(\bidentified\s+(?:with\s+\S+\s+)?by\s+(?:password\s+)?)(${QUOTED}|[^\s;]+)`,
  String.raw`(${SECRET_WORD}\w{0,30}(?:\s+(?:(?:like|contains|starts with|ends with|in list|regexp)\s+)?|\(\s*)N?)('[^'\n]*')`,
  String.raw`(\b(?:set|put)\w{0,20}\(\s*["'][^"'\n]{0,60}${SECRET_WORD}${NAME_END}\s*,\s*)(${QUOTED})`,
  String.raw`(${SECRET_WORD}${NAME_END}\s*(?:(?:[:=]=?|<>|!=|←)\s*N?|\.equals\())(${QUOTED})`,
  String.raw`(${SECRET_WORD}\w{0,30}=)(?!N?["'=]|[a-z]\w?\.[a-z_]+(?:[\s,)]|$))([^\s&;"']+)`,
  String.raw`([\s,(]N?)('[^'\n]{0,200}')(?=\s+(?:as\s+)?["[]?\w{0,30}${SECRET_WORD}\w{0,30}["\]]?\s*(?:,|from\b|$))`,
  String.raw`(\bgetConnection\([^()]{0,300},[^(),]{0,100},\s*)(${QUOTED})`,
  // On command lines.
  String.raw`((?:^|\s)(?:--?password|-pw|[-/]pass)[ :]|\bsshpass -p ?)(${QUOTED}|\S+)`,
  String.raw`(\b(?:mysql\w{0,6}|mariadb)\b${SAME_COMMAND}\s-p)(${QUOTED}|\S+)`,
  String.raw`(\b(?:sqlcmd|bcp|isql|osql)\b${SAME_COMMAND}\s-P ?)(${QUOTED}|\S+)`,
  String.raw`(\bcurl\b${SAME_COMMAND}\s(?:-u|--user)[ =]?["']?[^\s:]+:)([^\s"']+)`,
].map((shape) => new RegExp(shape, 'gi'));

/** Nearly all texts hold no secret, and one search tells so. */
const ANY_SHAPE = new RegExp(SECRET_SHAPES.map(({ source }) => source).join('|'), 'i');

/**
 * The one gate for text from a file: every output passes through it. Returns a copy of plain data
 * in which secrets are masked, found by their shape or by the name that stands beside them.
 */
export function masked<Data>(data: Data): Data {
  if (typeof data === 'string') return maskShapes(data) as Data;
  if (Array.isArray(data)) return data.map(masked) as Data;
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(maskByName(data));
  return Object.fromEntries(entries.map(([key, value]) => [key, masked(value)])) as Data;
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Whether a value, such as the name of a header, says that the value beside it is a secret. */
export function isSecretKey(text: string): boolean {
  return /^\S{1,100}$/.test(text) && isSecretName(text);
}

export function mayHoldSecret(text: string): boolean {
  return MAY_HOLD_SECRET.test(text);
}

/** The variables that stand where the text would have a secret, as in a URL or a command. */
export function secretVariablesIn(text: string): string[] {
  if (!mayHoldSecret(text)) return [];
  // The mask spares variables, so each gives way to a word that could be a secret.
  const names: string[] = [];
  const shown = masked(
    text.replace(/\$\{[^${}\n]+\}|%%[^%\n]+%%/g, (written) => {
      const count = names.push(written.slice(2, written.endsWith('}') ? -1 : -2));
      return `zq${count}standin`;
    }),
  );
  return names.filter((_, index) => !shown.includes(`zq${index + 1}standin`));
}

/** Masks values that are known to be secrets, where one is a whole text or a whole literal. */
export function withoutValues<Data>(data: Data, values: readonly string[]): Data {
  if (values.length === 0) return data;
  const maskText = (text: string): string =>
    isAmong(text, values)
      ? maskValue(text)
      : text.replace(LITERAL, (literal) =>
          holdsValue(literal, values) ? maskQuoted(literal) : literal,
        );
  return JSON.parse(JSON.stringify(data), (key, value: unknown) =>
    typeof value === 'string' && key !== 'kind' && key !== 'language' ? maskText(value) : value,
  ) as Data;
}

export function holdsValue(text: string, values: readonly string[]): boolean {
  return values.length > 0 && [text, ...literalsIn(text)].some((each) => isAmong(each, values));
}

/** What stands between quotes, less its escapes. */
export function literalsIn(code: string): string[] {
  return (code.match(LITERAL) ?? []).map((literal) =>
    literal.slice(1, -1).replace(literal.startsWith('"') ? /\\(["\\])/g : /'(')/g, '$1'),
  );
}

function isAmong(text: string, values: readonly string[]): boolean {
  const wanted = text.trim();
  return (
    wanted.length >= LEAST_VALUE_LENGTH &&
    !HARMLESS.test(wanted) &&
    values.some((value) => value.trim() === wanted)
  );
}

export function isPasswordName(name: string): boolean {
  return /pass|pw|secret/i.test(name) && PASSWORD_NAME.test(name);
}

function maskShapes(text: string): string {
  if (!ANY_SHAPE.test(text)) return text;
  return SECRET_SHAPES.reduce(
    (result, shape) =>
      result.replace(shape, (_, leadIn: string, secret: string) => leadIn + maskQuoted(secret)),
    text,
  );
}

function maskByName(data: object): object {
  const detail = data as Partial<Detail>;
  if (detail.kind === 'table' && 'rows' in data) return maskTable(data as Table);
  if (detail.kind === 'code') return maskCode(data as Code);
  const { label, name, value, defaultValue } = data as Record<string, unknown>;
  const caption = label ?? name;
  if (typeof caption !== 'string' || !SECRET_NAME.test(caption)) return data;
  return {
    ...data,
    ...(typeof value === 'string' && { value: maskValue(value) }),
    ...(typeof defaultValue === 'string' && { defaultValue: maskValue(defaultValue) }),
  };
}

function maskTable(table: Table): Table {
  const isValue = table.columns.map((column) => VALUE_COLUMN.test(column));
  const isSecret = table.columns.map((column) => SECRET_NAME.test(column));
  const rows = table.rows.map((row) => {
    const nameAt = row.findIndex((cell, column) => !isValue[column] && SECRET_NAME.test(cell));
    const mayBeValue = (column: number): boolean =>
      isValue[column] || (!!table.isData && column > nameAt);
    return row.map((cell, column) => {
      if (nameAt >= 0 && CODE_COLUMN.test(table.columns[column] ?? '')) return maskLiterals(cell);
      return isSecret[column] || (nameAt >= 0 && mayBeValue(column)) ? maskValue(cell) : cell;
    });
  });
  return { ...table, rows };
}

/** A formula for a field such as "password" gives it away in its literals. */
function maskCode(code: Code): Code {
  if (!SECRET_NAME.test(code.label)) return code;
  return { ...code, text: code.language === 'text' ? MASK : maskLiterals(code.text) };
}

export function maskLiterals(text: string): string {
  return text.replace(LITERAL, maskQuoted);
}

function maskQuoted(secret: string): string {
  const quote = /^["']/.exec(secret)?.[0] ?? '';
  const text = quote ? secret.slice(1, -1) : secret;
  return CONCATENATION.test(text) ? secret : quote + maskValue(text) + quote;
}

export function maskValue(value: string): string {
  return HARMLESS.test(value) ? value : MASK;
}
