import type { Written } from '../../../../model/calls';
import type { Field } from '../../../../model/rows';
import type { XmlElement } from '../../../../xml/element';
import { foldCase } from '../../read/names';
import { isOn, rows, section, value } from '../../read/settings';
import { constantFlaws, repeated } from '../checks';
import {
  CONSTANT_FIELDS,
  dataType,
  fieldNames,
  FORMAT,
  offIfAbsent,
  size,
  symbols,
} from '../field-settings';
import {
  choose,
  count,
  FIELDS,
  joined,
  list,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showOptions,
  showTable,
  typeOf,
} from '../parts';
import { fieldIn, type RowBuilder, valueType } from '../row-builder';
import { sqlLiteral, unspecified } from '../row-parts';
import { type KettleSetting, kind, REQUIRED } from '../settings';
import { perField } from '../shared-parts';
import type { Catalogue, Text } from '../step-type';

/** Spoon often saves a field's own name as its new name. */
const newName: Text = (row) =>
  value(row, 'rename') === value(row, 'name') ? '' : value(row, 'rename');

function selectValues(row: RowBuilder, step: XmlElement): void {
  const selections = rows(step, FIELDS);
  if (selections.length > 0) {
    const { row: input } = row;
    const picks = selections.map((each) => ({
      each,
      found: row.read(row.at('name', each), { in: input }),
    }));
    row.reset();
    for (const { each, found } of picks) {
      // An unknown field is reported here, and not again by every step that follows.
      const [field = row.field(row.at('name', each), '', 'assumed')] = found;
      row.take(field, row.at('rename', each));
    }
    if (isOn(step, 'fields/select_unspecified')) {
      row.join(
        unspecified(
          input,
          picks.flatMap(({ found }) => found),
        ),
      );
      row.merges = true;
    }
  }
  row.drop(row.readAll('fields/remove'));
  const { row: before } = row;
  for (const each of rows(step, 'fields/meta')) {
    const [name, type] = [row.at('rename', each), valueType(value(each, 'type'))];
    const fields = row.read(row.at('name', each), { in: before });
    // Each change finds its field by the name that the changes before it have left.
    const found = fields.length > 0 && fieldIn(row.row, value(each, 'name'));
    const current = found ? [found] : [];
    const mask = value(each, 'conversion_mask');
    const isConverted = current.some((field) => type && type !== field.type);
    if (isConverted || current.some((field) => name.text && name.text !== field.name))
      row.change(current, {
        name: freeName(name, current, row),
        type,
        expression: isConverted
          ? `${value(each, 'name')} as ${type}${mask && `, format ${mask}`}`
          : undefined,
      });
  }
}

/** A name that another field has gets a number. */
function freeName(
  wanted: Written,
  own: readonly Field[],
  { row: { fields } }: RowBuilder,
): Written {
  const isTaken = (name: string): boolean =>
    fields.some((field) => !own.includes(field) && foldCase(field.name) === foldCase(name));
  let { text } = wanted;
  for (let number = 1; isTaken(text); number++) text = `${wanted.text}_${number}`;
  return { ...wanted, text };
}

function calculator(row: RowBuilder, step: XmlElement): void {
  const temporary = rows(step, 'calculation').flatMap((each) => {
    const operation = value(each, 'calc_type');
    const tags = ['field_a', 'field_b', 'field_c'].filter((tag) => value(each, tag));
    const from =
      operation === 'CONSTANT'
        ? []
        : tags.flatMap((tag) =>
            row.read(row.at(tag, each), {
              isMadeLater: (name) =>
                rows(step, 'calculation').some((other) => value(other, 'field_name') === name),
            }),
          );
    const operands = tags.map((tag) => value(each, tag)).join(', ');
    const expression =
      operation === 'CONSTANT' ? sqlLiteral(operands) : `${operation}(${operands})`;
    const added = row.add(row.at('field_name', each), value(each, 'value_type'), {
      from,
      expression,
    });
    return isOn(each, 'remove') ? added : [];
  });
  row.drop(temporary);
}

const CALCULATIONS = {
  '-': 'none',
  CONSTANT: 'constant A',
  COPY_FIELD: 'copy of A',
  ADD: 'A + B',
  ADD3: 'A + B + C',
  SUBTRACT: 'A - B',
  MULTIPLY: 'A * B',
  DIVIDE: 'A / B',
  REMAINDER: 'remainder of A / B',
  SQUARE: 'A * A',
  SQUARE_ROOT: 'square root of A',
  PERCENT_1: 'A as a percentage of B',
  PERCENT_2: 'A less B percent',
  PERCENT_3: 'A plus B percent',
  COMBINATION_1: 'A + B * C',
  COMBINATION_2: 'square root of A * A + B * B',
  ROUND_1: 'A rounded',
  ROUND_2: 'A rounded to B decimals',
  ROUND_STD_1: 'A rounded, halves away from zero',
  ROUND_STD_2: 'A rounded to B decimals, halves away from zero',
  ROUND_CUSTOM_1: 'A rounded in mode B',
  ROUND_CUSTOM_2: 'A rounded to B decimals in mode C',
  CEIL: 'A rounded up',
  FLOOR: 'A rounded down',
  ABS: 'absolute value of A',
  NVL: 'A, or B if A is null',
  ADD_MONTHS: 'date A + B months',
  ADD_DAYS: 'date A + B days',
  ADD_HOURS: 'date A + B hours',
  ADD_MINUTES: 'date A + B minutes',
  ADD_SECONDS: 'date A + B seconds',
  ADD_TIME_TO_DATE: 'date A + time B',
  REMOVE_TIME_FROM_DATE: 'date A without its time',
  YEAR_OF_DATE: 'year of A',
  YEAR_OF_DATE_ISO8601: 'ISO year of A',
  QUARTER_OF_DATE: 'quarter of A',
  MONTH_OF_DATE: 'month of A',
  WEEK_OF_YEAR: 'week of A',
  WEEK_OF_YEAR_ISO8601: 'ISO week of A',
  DAY_OF_YEAR: 'day in the year of A',
  DAY_OF_MONTH: 'day in the month of A',
  DAY_OF_WEEK: 'weekday of A',
  HOUR_OF_DAY: 'hour of A',
  MINUTE_OF_HOUR: 'minute of A',
  SECOND_OF_MINUTE: 'second of A',
  DATE_DIFF: 'A - B in days',
  DATE_WORKING_DIFF: 'A - B in working days',
  DATE_DIFF_HR: 'A - B in hours',
  DATE_DIFF_MN: 'A - B in minutes',
  DATE_DIFF_SEC: 'A - B in seconds',
  DATE_DIFF_MSEC: 'A - B in milliseconds',
  INIT_CAP: 'A with each word capitalized',
  UPPER_CASE: 'A in upper case',
  LOWER_CASE: 'A in lower case',
  STRING_LEN: 'length of A',
  GET_ONLY_DIGITS: 'digits of A',
  REMOVE_DIGITS: 'A without digits',
  REMOVE_CR: 'A without CR',
  REMOVE_LF: 'A without LF',
  REMOVE_CRLF: 'A without CR and LF',
  REMOVE_TAB: 'A without tabs',
  SUBSTITUTE_VARIABLE: 'A with its variables replaced',
  MASK_XML: 'A escaped for XML',
  UNESCAPE_XML: 'A unescaped from XML',
  USE_CDATA: 'A as CDATA',
  ESCAPE_HTML: 'A escaped for HTML',
  UNESCAPE_HTML: 'A unescaped from HTML',
  ESCAPE_SQL: 'A escaped for SQL',
  BYTE_TO_HEX_ENCODE: 'bytes of A to hex',
  HEX_TO_BYTE_DECODE: 'hex A to bytes',
  CHAR_TO_HEX_ENCODE: 'characters of A to hex',
  HEX_TO_CHAR_DECODE: 'hex A to characters',
  CHECK_XML_WELL_FORMED: 'whether A is well-formed XML',
  CHECK_XML_FILE_WELL_FORMED: 'whether file A is well-formed XML',
  LOAD_FILE_CONTENT_BINARY: 'bytes of file A',
  GET_FILE_ENCODING: 'encoding of file A',
  CRC32: 'CRC-32 of file A',
  ADLER32: 'Adler-32 of file A',
  MD5: 'MD5 of file A',
  SHA1: 'SHA-1 of file A',
  LEVENSHTEIN_DISTANCE: 'Levenshtein distance of A and B',
  DAMERAU_LEVENSHTEIN: 'Damerau-Levenshtein distance of A and B',
  NEEDLEMAN_WUNSH: 'Needleman-Wunsch distance of A and B',
  JARO: 'Jaro similarity of A and B',
  JARO_WINKLER: 'Jaro-Winkler similarity of A and B',
  METAPHONE: 'Metaphone of A',
  DOUBLE_METAPHONE: 'Double Metaphone of A',
  SOUNDEX: 'Soundex of A',
  REFINED_SOUNDEX: 'refined Soundex of A',
};

/** A calculation from before there were formats gets a fixed one when it is loaded. */
function oldNumberFormat(label: string, ofInteger: string, ofNumber = ofInteger): KettleSetting {
  return kind.text(label, {
    absentIn(row) {
      if (section(row, 'conversion_mask')) return '';
      const type = valueType(value(row, 'value_type'));
      return type === 'Integer' ? ofInteger : type === 'Number' ? ofNumber : '';
    },
  });
}

const lenient = (label: string): KettleSetting =>
  kind.flag(label, { spelling: ['true', 'false'], absent: 'false' });

/** Here -2 leaves the length or precision as it is, and -1 clears it. */
const KEPT_SIZE = size('', '-2');

const TAKING_TWO =
  `ADD SUBTRACT MULTIPLY DIVIDE REMAINDER PERCENT_1 PERCENT_2 PERCENT_3 COMBINATION_2 NVL ROUND_2
  ROUND_STD_2 ROUND_CUSTOM_1 ADD_MONTHS ADD_DAYS ADD_HOURS ADD_MINUTES ADD_SECONDS DATE_DIFF
  DATE_WORKING_DIFF DATE_DIFF_HR DATE_DIFF_MN DATE_DIFF_SEC DATE_DIFF_MSEC LEVENSHTEIN_DISTANCE
  DAMERAU_LEVENSHTEIN NEEDLEMAN_WUNSH JARO JARO_WINKLER ADD_TIME_TO_DATE`.split(/\s+/);
const TAKING_THREE = ['COMBINATION_1', 'ROUND_CUSTOM_2', 'ADD3'];

/** Kettle looks a field up even for a function that has no use for it. */
function furtherInput(label: string, functions: readonly string[], ifEmpty: string): KettleSetting {
  const when = (row: XmlElement): boolean =>
    functions.includes(value(row, 'calc_type').toUpperCase()) ||
    !!value(row, label.replace(' ', '_'));
  return kind.field(label, { ...REQUIRED, ifEmpty, when });
}

export const FIELD_STEPS: Catalogue = {
  SelectValues: {
    passesListed: FIELDS,
    flaws: (step) =>
      repeated(
        step,
        FIELDS,
        ['rename', 'name'],
        (name) => `selects two fields as ${name}, so it fails on its first row.`,
      ),
    insistsOnFields: true,
    settings: {
      [FIELDS]: kind.list('Selected field', {
        name: kind.field('Field'),
        rename: kind.newField('Rename to'),
        ...KEPT_SIZE,
      }),
      'fields/select_unspecified': kind.flag('Keep the other fields too'),
      'fields/remove': fieldNames('Removed field'),
      'fields/meta': kind.list('Changed field', {
        name: kind.field('Field'),
        rename: kind.newField('Rename to'),
        type: dataType(),
        ...KEPT_SIZE,
        conversion_mask: FORMAT,
        date_format_lenient: lenient('Lenient dates'),
        date_format_locale: kind.text('Date locale'),
        date_format_timezone: kind.text('Time zone'),
        lenient_string_to_number: lenient('Lenient numbers'),
        encoding: kind.text('Encoding'),
        ...symbols(),
        storage_type: kind.choice('Storage', ['normal', 'binary-string', 'indexed']),
      }),
    },
    category: 'fields',
    summary: joined(
      ', ',
      phrased('selects $', count(FIELDS, 'field')),
      phrased('removes $', count('fields/remove', 'field')),
      phrased('changes $', count('fields/meta', 'field')),
    ),
    shows: [
      showTable('Selects', FIELDS, { Field: 'name', 'Renamed to': newName }),
      showOptions({ 'keeps the other fields too, sorted by name': 'fields/select_unspecified' }),
      show('Removes', list('fields/remove')),
      showTable('Changes', 'fields/meta', {
        Field: 'name',
        'Renamed to': newName,
        Type: typeOf('type'),
        Format: 'conversion_mask',
      }),
    ],
    rows: selectValues,
  },
  // The value of a constant is saved in <nullif>.
  Constant: {
    flaws: constantFlaws,
    settings: CONSTANT_FIELDS,
    ...perField('Adds', 'name', {
      Name: 'name',
      Type: typeOf('type'),
      Value: 'nullif',
      Format: 'format',
    }),
    category: 'fields',
    isLiteral: true,
    rows(row, step) {
      for (const each of rows(step, FIELDS))
        row.add(row.at('name', each), value(each, 'type'), {
          expression:
            value(each, 'nullif') || isOn(each, 'set_empty_string')
              ? sqlLiteral(value(each, 'nullif'))
              : 'NULL',
        });
    },
  },
  Calculator: {
    unsaid: (step) =>
      rows(step, 'calculation').some((each) =>
        /^(?:ADD|SUBTRACT|MULTIPLY|DIVIDE)$/.test(value(each, 'calc_type')),
      )
        ? 'Arithmetic is done in the type of the first input, so dividing an Integer drops the remainder. A Number that is stored as an Integer is rounded, and a BigNumber is cut.'
        : '',
    insistsOnFields: true,
    settings: {
      failIfNoFile: kind.flag('Fail on a missing file'),
      calculation: kind.list('Calculation', {
        field_name: kind.newField('New field', REQUIRED),
        calc_type: kind.choice('Function', CALCULATIONS, { absent: '-', ignoresCase: true }),
        field_a: kind.field('Field A', {
          ...REQUIRED,
          convertedTo: (row) =>
            value(row, 'calc_type').toUpperCase() === 'CONSTANT'
              ? { type: value(row, 'value_type'), format: value(row, 'conversion_mask') }
              : undefined,
        }),
        field_b: furtherInput(
          'Field B',
          [...TAKING_TWO, ...TAKING_THREE],
          'Kettle takes the first field of the row in its place',
        ),
        field_c: furtherInput('Field C', TAKING_THREE, 'the result is null, or the step fails'),
        value_type: dataType(),
        ...size('value_'),
        remove: offIfAbsent('Remove afterwards'),
        conversion_mask: oldNumberFormat('Format', '0', '0.0'),
        decimal_symbol: oldNumberFormat('Decimal symbol', '.'),
        grouping_symbol: oldNumberFormat('Grouping symbol', ','),
        currency_symbol: kind.text('Currency symbol'),
      }),
    },
    category: 'calculate',
    summary: shortList('calculation', choose(off('remove'), 'field_name')),
    shows: [
      showTable('Calculates', 'calculation', {
        Name: 'field_name',
        Function: 'calc_type',
        'Input values': joined(', ', 'field_a', 'field_b', 'field_c'),
        Type: typeOf('value_type'),
        Note: choose(on('remove'), literal('temporary')),
      }),
    ],
    rows: calculator,
  },
  FieldsChangeSequence: {
    settings: {
      resultfieldName: kind.newField('Result field'),
      start: kind.number('Start at'),
      increment: kind.number('Increment'),
      [FIELDS]: fieldNames('Group field'),
    },
    name: 'Sequence per group',
    category: 'calculate',
    summary: 'resultfieldName',
    shows: [
      show('Adds', 'resultfieldName'),
      show('Restarts on a change in', list(FIELDS)),
      show('Starts at', 'start'),
      show('Increment', 'increment'),
    ],
    rows: (row) =>
      void row.add(row.at('resultfieldName'), 'Integer', { from: row.readAll(FIELDS) }),
  },
};
