// Most values are Java, which Studio copies into the job's code as they are.
import type { SettingAddress, SettingType } from '../../../model/settings';
import { faultInJava } from '../../../scripts/java';
import { Refusal } from '../../../text/refusal';
import { quoted } from '../../../text/wording';
import { typeOf } from '../types';
import { type Component, rowsOf } from '../read/design';
import { constantOf, readable, tokenize } from '../read/java';

const JAVA_WIDGET = /^(?:FILE|DIRECTORY|DBTABLE|MEMO_SQL|ENCODING_TYPE|PASSWORD)$/;
const JAVA_CELL = /^(?:RVALUE|PARAM_VALUE_COLUMN|PARAMETER_VALUE|KEY|NAME|VALUE|QUERY)$/;
/** Prose, code of another form than an expression, and lists of arguments. */
const NO_EXPRESSION =
  /^(?:LABEL|HINT|COMMENT|INLINECONTENT|ARRAY|EXPRESSION|DECLARATION|ITERATION|\w*PLAIN_TEXT)$/;
const FILE_NAME_END = /^[^"]*\.(?:csv|tsv|txt|dat|xlsx?|xml|json|zip|gz|log|sql|properties)\s*$/i;
/** What the code of every job has. */
const KNOWN_WORD =
  /^(?:true|false|null|new|this|context|globalMap|Var|input_row|output_row|java|javax|org|com|routines|jobName|jobVersion|projectName|contextStr|pid|rootPid|fatherPid|startTime|currentComponent)$/;

/** The text to store for what was typed. Throws a Refusal if that is to be Java and is not. */
export function asJava(
  component: Component,
  [path, index, cell]: SettingAddress,
  { kind, label, initial, absent }: SettingType,
  old: string,
  typed: string,
): string {
  const name = String(cell ?? path);
  const setting = component.settings.get(String(path));
  if (!typed.trim() || typed === old || !/^(?:text|file|number|secret|code)$/.test(kind))
    return typed;
  const column =
    index === undefined ? [old] : rowsOf(setting).map((row) => row.get(name)?.value ?? '');
  const own = column.filter(Boolean);
  const samples = own.length > 0 ? own : [initial ?? absent ?? ''].filter(Boolean);
  const isInMap = (!setting && name === 'expression') || name.endsWith('/filter');
  const isJava =
    isInMap ||
    JAVA_WIDGET.test(setting?.field ?? '') ||
    (kind !== 'code' &&
      !NO_EXPRESSION.test(name) &&
      (samples.length > 0
        ? samples.some((each) => /^\s*(?:"|\(|-?\d+\s*$|context\.|globalMap\.)/.test(each))
        : kind !== 'text' || (!!label && JAVA_CELL.test(name) && !typeOf(component).writesTree)));
  // For a CSV file, Studio wraps a quote in quotes without an escape.
  if (!isJava || typed === '"""') return typed;
  if (index === undefined && !isInMap && typed === readable(old)) return old;
  const wasText = index === undefined && !isInMap && constantOf(old) !== undefined;
  if (wasText && /^\d+$/.test(typed)) return `"${typed}"`;
  const slip = slipIn(typed, kind === 'file', setting?.field.startsWith('MEMO') ?? false);
  if (slip) throw new Refusal(`${quoted(label || name)} takes a Java expression. ${slip}`);
  if (isExpression(typed, component) && !(wasText && /^[\d\s./:-]+$/.test(typed))) return typed;
  const advice =
    setting?.field === 'MEMO_SQL'
      ? 'Give plain SQL to setCode, or open it in its own tab.'
      : 'Text stands in double quotes, as in "text" or context.folder + "/a.csv".';
  throw new Refusal(
    `${quoted(label || name)} takes a Java expression, and this is none that would compile. ${advice}`,
  );
}

/** What the parser passes over. */
function slipIn(code: string, isPath: boolean, mayHoldLines: boolean): string | undefined {
  const STRING = /"(?:[^"\\]|\\[^])*"/g;
  const strings = code.match(STRING) ?? [];
  const escapes = strings.flatMap((text) => text.match(/\\(?:u+[\da-f]{4}|[^])/gi) ?? []);
  // In a path, \t and \n are the starts of names.
  const allowed = isPath ? /^\\(?:[\\"']|u\w{4})/ : /^\\(?:[\\"'btnfrs0-7]|u\w{4})/;
  if (escapes.some((each) => !allowed.test(each))) return 'In Java, a backslash is written twice.';
  if (!mayHoldLines && strings.some((text) => /[\r\n]/.test(text)))
    return 'In Java, a line break is written as \\n.';
  return /[“”„‘’]/.test(code.replace(STRING, ''))
    ? 'Text stands in straight double quotes.'
    : undefined;
}

/** Text without quotes often parses, as `in/a.csv` does, so its first word must name something. */
function isExpression(code: string, { design }: Component): boolean {
  const tokens = tokenize(code);
  const [first, second] = tokens;
  if (
    faultInJava(code, 'expression') ||
    tokens.some(({ text }, index) => text === '$' && tokens[index + 1]?.text === '{')
  )
    return false;
  const isRow = design.links.some(({ label }) => label === first?.text);
  if (FILE_NAME_END.test(code)) return isRow || KNOWN_WORD.test(first?.text ?? '');
  if (first?.kind !== 'word' || KNOWN_WORD.test(first.text) || second?.text === '(') return true;
  if (/^\d/.test(first.text)) return /^\d+(?:e\d*)?[lfd]?$|^0x/i.test(first.text);
  const isClass = /^[A-Z]/.test(first.text) && second?.text === '.' && /\(|"|\.\w*[A-Z]/.test(code);
  const isDeclared = (java: string): boolean =>
    tokenize(java).some(
      ({ text }, index, all) => text === first.text && /^[\w>\]]/.test(all[index - 1]?.text ?? ''),
    );
  return (
    isClass ||
    design.isPartial ||
    isRow ||
    design.components.some(
      ({ name, settings }) =>
        first.text.endsWith(`_${name}`) ||
        [...settings.values()].some(
          (each) =>
            (/^MEMO_(?:JAVA|IMPORT)$/.test(each.field) || each.name === 'DECLARATION') &&
            isDeclared(each.value),
        ),
    )
  );
}
