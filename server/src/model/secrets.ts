import type { Code, Detail, Table } from './details';

export const MASK = '••••';

const SECRET_WORD = String.raw`(?:pass(?:word|wd|phrase)|pwd|pass(?![a-z])|secret|token|(?:api|access|private|account)[_.-]?key|credentials?|authorization|密码)`;
const SECRET_NAME = new RegExp(SECRET_WORD, 'i');
const VALUE_COLUMN = /value|default|nullif|attribute|formula|expression|with/i;
/** Names a secret without being one: a variable, a placeholder or a switch. */
const HARMLESS = /^\s*(?:\$\{[^}]*\}|%%[^%]*%%|\?|Y|N|true|false|null|Encrypted)?\s*$/i;

const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
const NAME_END = String.raw`\w{0,30}[}"'\]]?`;

/** Group 1 is the lead-in, which stays; group 2 is the secret, with its quotes if it has any. */
const SECRET_SHAPES = [
  String.raw`(Encrypted )([\da-f]{6,})`,
  String.raw`(://[^\s:/@]*:)([^\s/]+)(?=@)`,
  String.raw`(\b(?:jdbc:oracle:\w+:|(?:sqlplus|sqlldr|expdp|impdp)\s+(?:-\w+\s+)*|userid=)[^\s/@]+/)([^\s@]+)`,
  String.raw`(\b(?:Bearer |Basic (?=[a-z]*[\d+=])))([\w+/=.~-]{8,})`,
  String.raw`((?:pass(?:word|wd|phrase)|pwd|secret|api.?key|密码)[:：][ \t]*)(?!["'])(\S+)`,
  String.raw`((?:pass(?:word|wd)|pwd) += +)([^\s"'.,;()]+)(?=[ \t]*(?:\r?\n|$))`,
  String.raw`(\b(?:identified\s+by\s+))(${QUOTED}|[^\s;]+)`,
  String.raw`(\bpassword\s+)('[^'\n]*')`,
  String.raw`(\b(?:set|put)\w{0,20}\(\s*["'][^"'\n]{0,60}${SECRET_WORD}${NAME_END}\s*,\s*)(${QUOTED})`,
  String.raw`(${SECRET_WORD}${NAME_END}\s*(?:[:=]=?|<>|!=)\s*)(${QUOTED})`,
  String.raw`(${SECRET_WORD}\w{0,30}=)(?!["'=])([^\s&;"']+)`,
  String.raw`((?:^|\s)(?:--?password|-pw|-pass)[ :]|\bsshpass -p ?)(${QUOTED}|\S+)`,
  String.raw`(\b(?:mysql\w{0,6}|mariadb)\b[^\n]{0,300}?\s-p)(${QUOTED}|\S+)`,
  String.raw`(\b(?:sqlcmd|bcp|isql|osql)\b[^\n]{0,300}?\s-P ?)(${QUOTED}|\S+)`,
  String.raw`(\bcurl\b[^\n]{0,300}?\s(?:-u|--user)[ =]?["']?[^\s:]+:)([^\s"']+)`,
].map((shape) => new RegExp(shape, 'gi'));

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

function maskShapes(text: string): string {
  return SECRET_SHAPES.reduce(
    (result, shape) =>
      result.replace(shape, (_, leadIn: string, secret: string) => leadIn + maskQuoted(secret)),
    text,
  );
}

function maskByName(data: object): object {
  const detail = data as Partial<Detail>;
  if (detail.kind === 'table') return maskTable(data as Table);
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
    return row.map((cell, column) =>
      isSecret[column] || (nameAt >= 0 && mayBeValue(column)) ? maskValue(cell) : cell,
    );
  });
  return { ...table, rows };
}

/** A formula for a field such as "password" gives it away in its literals. */
function maskCode(code: Code): Code {
  if (!SECRET_NAME.test(code.label)) return code;
  return { ...code, text: code.text.replace(/"[^"]*"|'[^']*'/g, maskQuoted) };
}

function maskQuoted(secret: string): string {
  const quote = /^["']/.exec(secret)?.[0] ?? '';
  return quote + maskValue(quote ? secret.slice(1, -1) : secret) + quote;
}

function maskValue(value: string): string {
  return HARMLESS.test(value) ? value : MASK;
}
