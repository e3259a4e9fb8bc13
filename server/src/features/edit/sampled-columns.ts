// The names and types of the columns in delimited text, judged by its first rows.
import { dsvFormat } from 'd3-dsv';

const SAMPLE_BYTES = 100_000;

export interface SampledColumn {
  readonly name: string;
  readonly type: string;
  readonly format?: string;
  readonly decimal?: string;
}

interface Dialect {
  readonly separator: string;
  readonly headerLines: number;
  readonly encoding: string;
}

const DAYS = [
  'yyyy-MM-dd',
  'yyyy/MM/dd',
  'dd.MM.yyyy',
  'dd/MM/yyyy',
  'MM/dd/yyyy',
  'dd-MM-yyyy',
  'MM-dd-yyyy',
];
const TIMES = ['', ' HH:mm', ' HH:mm:ss', ' HH:mm:ss.SSS', "'T'HH:mm:ss"];
const DATE_PARTS: Readonly<Record<string, string>> = {
  yyyy: '\\d{4}',
  MM: '(?:0?[1-9]|1[0-2])',
  dd: '(?:0?[1-9]|[12]\\d|3[01])',
  HH: '(?:[01]?\\d|2[0-3])',
  mm: '[0-5]\\d',
  ss: '[0-5]\\d',
  SSS: '\\d{3}',
  '.': '\\.',
  "'": '',
};

/** None in an encoding that is not known, such as one that a variable names. */
export function columnsOfText(
  bytes: Uint8Array,
  { separator, headerLines, encoding }: Dialect,
): SampledColumn[] {
  let text: string;
  try {
    text = new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLE_BYTES));
  } catch {
    return [];
  }
  const lines = dsvFormat(separator).parseRows(text);
  const whole = bytes.length > SAMPLE_BYTES ? lines.slice(0, -1) : lines;
  const taken = new Set<string>();
  return (whole[0] ?? []).map((heading, index) => {
    const wanted = (headerLines > 0 && heading.trim()) || `field_${index + 1}`;
    let name = wanted;
    for (let number = 1; taken.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
    taken.add(name.toLowerCase());
    return { name, ...typeOf(whole.slice(headerLines).flatMap((row) => row[index] || [])) };
  });
}

/** What could be read in two ways stays text, and so does a leading zero, as in a postal code. */
function typeOf(cells: readonly string[]): Omit<SampledColumn, 'name'> {
  const areAll = (pattern: string): boolean => {
    const whole = new RegExp(`^(?:${pattern})$`);
    return cells.length > 0 && cells.every((cell) => whole.test(cell));
  };
  if (areAll('0|-?[1-9]\\d{0,17}')) return { type: 'Integer', format: '#' };
  const decimal = ['.', ','].find((symbol) => areAll(`-?(?:0|[1-9]\\d{0,17})(?:[${symbol}]\\d+)?`));
  if (decimal && !areAll('-?[1-9]\\d{0,2}(?:,\\d{3})?')) {
    const places = Math.max(...cells.map((cell) => cell.split(decimal)[1]?.length ?? 0));
    const isLong = cells.some((cell) => cell.replace(/\D/g, '').length > 15);
    // The format also writes the number, so it must not round one with more places.
    return {
      type: isLong ? 'BigNumber' : 'Number',
      format: `0.${'#'.repeat(Math.max(places, 15))}`,
      decimal,
    };
  }
  const [format, other] = DAYS.flatMap((day) => TIMES.map((time) => day + time)).filter((each) =>
    areAll(each.replace(/yyyy|MM|dd|HH|mm|ss|SSS|[.']/g, (part) => DATE_PARTS[part] ?? part)),
  );
  return format && !other ? { type: 'Date', format } : { type: 'String' };
}
