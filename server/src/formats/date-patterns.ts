// Letters in a pattern of Java's SimpleDateFormat that hardly mean what their author thinks.
import type { Flaw } from '../model/behaviour';
import type { Decoded } from '../text/decoded';
import type { Span } from '../text/span';

const PATTERN = /^(?:[CyYMdDHhmsSaEzZXT]|[^a-zA-Z#0]|'[^']*')+$/;

/** Each with what the letters mean, and what was meant. */
const SLIPS: readonly (readonly [
  applies: (letters: string) => boolean,
  slip: RegExp,
  meaning: string,
  meant: string,
])[] = [
  [
    (all) => !all.includes('M'),
    /(?<=[yYdD]\W?)mm(?=\W?[dDyY]|$)|^mm(?=\W?[dDyY])/,
    'the minute, not the month',
    'MM',
  ],
  [() => true, /(?<=[Hh]:)MM/, 'the month, not the minute', 'mm'],
  [
    (all) => /[Mm]/.test(all),
    /Y{2,}/,
    'the year of the week, which is another around New Year',
    'y',
  ],
  [(all) => /[Mm]/.test(all), /(?<!D)DD(?!D)/, 'the day of the year, not of the month', 'dd'],
  [
    (all) => !all.includes('a'),
    /hh/,
    'the hour from 1 to 12, and nothing tells morning from afternoon',
    'HH',
  ],
  [(all) => !all.includes('s'), /(?<=mm:)SS(?!S)/, 'the millisecond, not the second', 'ss'],
];

export function flawsInPattern(pattern: string, span: Span, known = SLIPS): Flaw[] {
  if (!/yy|hh/i.test(pattern) || !PATTERN.test(pattern)) return [];
  const letters = pattern.replace(/'[^']*'/g, (text) => ' '.repeat(text.length));
  const slips = known.filter(([applies, slip]) => applies(letters) && slip.test(letters));
  const correction = slips.reduce(
    (text, [, slip, , meant]) => text.replace(slip, ({ length }) => meant.padEnd(length, meant)),
    pattern,
  );
  return slips.slice(0, 1).map(([, slip, meaning]) => ({
    rule: 'date-pattern',
    span,
    text: `has the date pattern "${pattern}", in which ${slip.exec(letters)?.[0]} is ${meaning}.`,
    correction,
  }));
}

const IN_CALL =
  /\/\/.*|\/\*[^]*?\*\/|\b(?:(?:SimpleDateFormat|formatDate|parseDate|TalendDate\.getDate)\(|(?:date2str|str2date)\([^"'\n]{1,100},)\s*(["'])([^"'\n]+)\1/dg;

/** TalendDate.getDate turns CC, YY, DD and hh into Java's letters by itself. */
const SLIPS_IN_GET_DATE = SLIPS.filter(([, , , meant]) => !/^(?:y|dd|HH)$/.test(meant));

export function patternFlawsInCode(code: string, decode: () => Decoded): Flaw[] {
  return [...(/yy|hh/i.test(code) ? code.matchAll(IN_CALL) : [])].flatMap(
    ({ 0: call, 2: pattern, indices }) => {
      const [start = 0, end = 0] = indices?.[2] ?? [];
      const known = call.startsWith('TalendDate.getDate') ? SLIPS_IN_GET_DATE : SLIPS;
      return flawsInPattern(pattern ?? '', { start, end }, known).map((flaw) => ({
        ...flaw,
        span: decode().sourceSpan(flaw.span),
      }));
    },
  );
}
