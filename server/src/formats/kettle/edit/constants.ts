// Whether Kettle can convert a typed constant. Mostly it takes one that it cannot for null, or false, without a word.
import { Refusal } from '../../../text/refusal';
import { quoted } from '../../../text/wording';
import { TRUE } from '../types/condition';

const DATE_FORMAT = 'yyyy/MM/dd HH:mm:ss.SSS';
const FALSE = /^(?:n|no|false|0)$/i;
const NUMBER = /^-?\d*(?:[.,]\d{3})*(?:[.,]\d*)?(?:e[+-]?\d+)?$/i;
const MOMENT = /^(\d{4})([-/])(\d\d)\2(\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?(\.\d{1,3})?)?$/;

/** What the text should be to have the type. Nothing if it has it, or if that cannot be told. */
export function wantedFor(type: string, written: string, format = ''): string | undefined {
  const text = written.trim();
  const unless = (isRight: boolean, wanted: string): string | undefined =>
    isRight ? undefined : wanted;
  // A format can hold a unit or a currency, and set any symbol between the digits.
  if (/Integer|Number/.test(type) && /[^#0.;\- ]/.test(format))
    return unless(/\d/.test(text), 'a number');
  if (type === 'Integer')
    return unless(
      /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text),
      'a whole number',
    );
  if (/Number/.test(type)) return unless(/\d/.test(text) && NUMBER.test(text), 'a number');
  // Add constants takes "yes" and 1 for false.
  if (type === 'Boolean') return unless(/^(?:y|true)$/i.test(text) || FALSE.test(text), 'Y or N');
  if (type === 'Timestamp' && /^\d{4}-\d\d?-\d\d? \d+:\d+:\d+(?:\.\d+)?$/.test(text))
    return undefined;
  if (type !== 'Date' && type !== 'Timestamp') return undefined;
  const pattern = format || DATE_FORMAT;
  return unless(shapeOf(pattern).test(text), `a date in the format ${pattern}`);
}

/** Java reads a date from the start of the text, and passes over what follows it. */
function shapeOf(pattern: string): RegExp {
  const source = pattern.replace(
    /'([^']*)'|([a-zA-Z])\2*|[^]/g,
    (part, literal?: string, letter?: string) => {
      if (part === 'yyyy') return '\\s*\\d{4}';
      if (/^(?:[dHhms]+|MM?)$/.test(part)) return '\\s*\\d\\d?';
      if (letter) return /^[yS]+$/.test(part) ? '\\s*\\d+?' : '.+?';
      return (literal === '' ? "'" : (literal ?? part)).replace(/[$(-+.?[-^{|}]/g, '\\$&');
    },
  );
  return new RegExp(`^${source}`);
}

/** A condition keeps a constant in one form for each type, whatever its mask says. Throws a Refusal. */
export function storedInCondition(
  field: string,
  type: string,
  text: string,
): { type: string; text: string; mask: string } {
  const refuse = (wanted: string): never => {
    throw new Refusal(
      `${quoted(field)} is of the type ${type}, so it is compared with ${wanted}, not with '${text}'.`,
    );
  };
  if (!text || type === 'String') return { type, text, mask: '' };
  if (type === 'Boolean')
    return !TRUE.test(text.trim()) && !FALSE.test(text.trim())
      ? refuse('TRUE or FALSE')
      : { type, text: TRUE.test(text.trim()) ? 'Y' : 'N', mask: '' };
  if (type === 'Integer')
    return wantedFor(type, text) ? refuse('a whole number') : { type, text, mask: '####0;-####0' };
  if (/Number/.test(type))
    return /^-?\d+(?:\.\d+)?$/.test(text)
      ? { type, text, mask: '####0.0#########;-####0.0#########' }
      : refuse('a number such as 2.5');
  const [, year, , month, day, time = '00:00', seconds = ':00', fraction = '.'] =
    MOMENT.exec(text) ?? [];
  const clock = time + seconds + fraction.padEnd(4, '0');
  const iso = `${year}-${month}-${day}T${clock}Z`;
  if (new Date(iso).toJSON() !== iso)
    refuse("a date such as '2024-12-31' or '2024-12-31 23:59:00'");
  // Also for a timestamp: Kettle loads a constant of that type as null.
  return { type: 'Date', text: `${year}/${month}/${day} ${clock}`, mask: DATE_FORMAT };
}

/** IN LIST compares the field's own text with each item. Throws a Refusal. */
export function storedInList(field: string, type: string, text: string): string {
  if (type === 'Integer' || type === 'Date')
    return text
      .split(';')
      .map((item) => storedInCondition(field, type, item.trim()).text)
      .join(';');
  if (type === 'String') return text;
  throw new Refusal(
    `${quoted(field)} is of the type ${type}, whose text Kettle may write in another way than the list. Compare it with = and OR.`,
  );
}
