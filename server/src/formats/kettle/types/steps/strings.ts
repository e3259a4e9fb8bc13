import type { XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
import { withoutListedFields } from '../checks';
import {
  EMPTY_STRING,
  fieldNames,
  offIfAbsent,
  TAKES_TRUE,
  TRIM,
  TYPED_FIELD,
} from '../field-settings';
import {
  choose,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  on,
  phrased,
  show,
  showCode,
  showOptions,
  typedFields,
  when,
} from '../parts';
import { fieldIn, type RowBuilder } from '../row-builder';
import { listedOrAll, sqlLiteral } from '../row-parts';
import { kind, type KettleSetting, type KettleSettings } from '../settings';
import { perField } from '../shared-parts';
import type { Catalogue, StepType, Text } from '../step-type';

const unlessNone = (path: string): Text => decoded(path, { none: '', no: '' });

function stringStep(columns: Record<string, Text>): StepType {
  return {
    ...perField('Changes', 'in_stream_name', {
      Field: 'in_stream_name',
      ...columns,
      'New field': 'out_stream_name',
    }),
    category: 'text',
  };
}

function stringStepRows(describe: (each: XmlElement) => string): StepType {
  return {
    rows(row, step) {
      const { row: input } = row;
      for (const each of rows(step, FIELDS)) {
        const name = row.at('in_stream_name', each);
        // It looks in its input, and does not see the fields that it has added itself.
        const subject = row.read(name, { in: fieldIn(input, name.text) ? undefined : input });
        const from = [...subject, ...row.read(row.at('replace_field_by_string', each))];
        const making = { from, expression: describe(each) };
        if (row.add(row.at('out_stream_name', each), 'String', making).length === 0)
          row.change(subject, making);
      }
    },
  };
}

function checksumType(step: XmlElement): string {
  if (/^(?:CRC|ADLER)32$/.test(value(step, 'checksumtype'))) return 'Integer';
  return /^binary$/i.test(value(step, 'resultType')) ? 'Binary' : 'String';
}

const changedFields = (cells: KettleSettings): KettleSettings => ({
  [FIELDS]: kind.list('Field', {
    in_stream_name: kind.field('Field'),
    out_stream_name: kind.newField('New field'),
    ...cells,
  }),
});

const YES_NO = { spelling: ['yes', 'no'], absent: 'no' } as const;

const searchOption = (label: string): KettleSetting =>
  kind.flag(label, { ...YES_NO, synonyms: { Y: 'yes', true: 'yes', N: 'no', false: 'no' } });

/** Spoon saves these in the words of its dialog. */
const operation = (
  label: string,
  choices: Record<string, string>,
  synonyms?: Record<string, string>,
): KettleSetting =>
  kind.choice(label, { none: 'none', ...choices }, { absent: 'none', synonyms, takesOthers: true });

const REPLACEMENT = {
  replace_string: kind.text('Search'),
  use_regex: searchOption('Regular expression'),
  whole_word: searchOption('Whole word'),
  case_sensitive: searchOption('Case sensitive'),
  is_unicode: searchOption('Unicode'),
  replace_by_string: kind.text('Replace with'),
  replace_field_by_string: kind.field('Replace with field'),
  set_empty_string: EMPTY_STRING,
};

const PARSED_FIELD = {
  ...TYPED_FIELD,
  nullif: kind.text('Null if'),
  ifnull: kind.text('Default'),
  trimtype: TRIM,
};

export const STRING_STEPS: Catalogue = {
  ReplaceString: {
    insistsOnFields: true,
    settings: changedFields(REPLACEMENT),
    ...stringStep({
      Search: joined(
        ' ',
        'replace_string',
        choose(is('use_regex', 'yes', 'Y'), literal('(regex)')),
      ),
      'Replace with': firstOf(
        fromField('replace_field_by_string'),
        'replace_by_string',
        literal('(nothing)'),
      ),
    }),
    ...stringStepRows((each) => `replace ${sqlLiteral(value(each, 'replace_string'))}`),
  },
  StringOperations: {
    insistsOnFields: true,
    settings: changedFields({
      trim_type: { ...TRIM, takesOthers: true },
      lower_upper: operation('Case', { lower: 'lower', upper: 'upper' }),
      padding_type: operation('Padding', { left: 'left', right: 'right' }),
      pad_char: kind.text('Pad with'),
      pad_len: kind.number('Pad to length'),
      init_cap: kind.flag('Capitalize words', YES_NO),
      mask_xml: operation('Escape', {
        escapexml: 'escape XML',
        unescapexml: 'unescape XML',
        cdata: 'wrap in CDATA',
        escapesql: 'escape SQL',
        escapehtml: 'escape HTML',
        unescapehtml: 'unescape HTML',
      }),
      digits: operation(
        'Digits',
        {
          digits_only: 'keep only digits',
          remove_digits: 'remove digits',
        },
        { only: 'digits_only', remove: 'remove_digits' },
      ),
      remove_special_characters: operation('Remove', {
        cr: 'CR',
        lf: 'LF',
        crlf: 'CR and LF',
        tab: 'tabs',
        espace: 'spaces',
      }),
      // Some files carry the cells of Replace in string here, which this step does not read.
      ...Object.fromEntries(Object.keys(REPLACEMENT).map((tag) => [tag, kind.dropped])),
    }),
    ...stringStep({
      Operations: joined(
        ', ',
        phrased('trim $', unlessNone('trim_type')),
        phrased('$ case', unlessNone('lower_upper')),
        phrased('pad $', unlessNone('padding_type')),
        choose(is('init_cap', 'yes'), literal('capitalize')),
        unlessNone('mask_xml'),
        phrased('digits: $', unlessNone('digits')),
        phrased('remove $', unlessNone('remove_special_characters')),
      ),
    }),
    ...stringStepRows(() => 'string operations'),
  },
  StringCut: {
    insistsOnFields: true,
    settings: changedFields({ cut_from: kind.number('From'), cut_to: kind.number('To') }),
    ...stringStep({ From: 'cut_from', To: 'cut_to' }),
    ...stringStepRows((each) => `cut from ${value(each, 'cut_from')} to ${value(each, 'cut_to')}`),
  },
  FieldSplitter: {
    insistsOnFields: true,
    settings: {
      splitfield: kind.field('Field to split'),
      delimiter: kind.text('Delimiter'),
      enclosure: kind.text('Enclosure'),
      [FIELDS]: kind.list('Field', {
        ...PARSED_FIELD,
        id: kind.text('ID'),
        idrem: offIfAbsent('Remove the ID'),
      }),
    },
    category: 'text',
    summary: 'splitfield',
    shows: [show('Splits', 'splitfield'), show('Delimiter', 'delimiter'), typedFields],
    rows(row, step) {
      const from = row.read(row.at('splitfield'));
      const position = row.row.fields.findIndex((field) => from.includes(field));
      row.drop(from);
      const { fields: kept } = row.row;
      const parts = rows(step, FIELDS).flatMap((each) =>
        row.add(row.at('name', each), value(each, 'type'), { from, expression: 'a part' }),
      );
      if (position >= 0) row.reset({ ...row.row, fields: kept.toSpliced(position, 0, ...parts) });
    },
  },
  ConcatFields: {
    settings: {
      'ConcatFields/targetFieldName': kind.newField('Target field'),
      'ConcatFields/targetFieldLength': kind.number('Length of the target field'),
      'ConcatFields/removeSelectedFields': kind.flag('Remove the source fields'),
      separator: kind.text('Separator'),
      enclosure: kind.text('Enclosure'),
      enclosure_forced: kind.flag('Always enclose'),
      [FIELDS]: kind.list('Field', {
        ...TYPED_FIELD,
        name: kind.field('Field'),
        nullif: kind.text('Text for null'),
        trim_type: TRIM,
      }),
      // It shares its tags with Text file output, but writes no file.
      'file/name': kind.dropped,
      'file/is_command': kind.dropped,
      fileNameInField: kind.dropped,
    },
    category: 'text',
    summary: 'ConcatFields/targetFieldName',
    shows: [
      show('Adds', 'ConcatFields/targetFieldName'),
      show('From', firstOf(list(FIELDS), literal('all fields'))),
      show('Separator', 'separator'),
      showOptions({ 'removes the source fields': 'ConcatFields/removeSelectedFields' }),
    ],
    rows(row, step) {
      const from = listedOrAll(row, step);
      if (isOn(step, 'ConcatFields/removeSelectedFields')) row.drop(from);
      row.add(row.at('ConcatFields/targetFieldName'), 'String', {
        from,
        expression: 'concatenated',
      });
    },
  },
  RegexEval: {
    settings: {
      matcher: kind.field('Field to test'),
      script: kind.code('Pattern', 'text'),
      usevar: kind.flag('Replace variables'),
      resultfieldname: kind.newField('Result field'),
      allowcapturegroups: kind.flag('Fields from the capture groups'),
      replacefields: kind.flag('Replace existing fields'),
      [FIELDS]: kind.list('Capture group', PARSED_FIELD),
      canoneq: kind.flag('Canonical equivalence'),
      caseinsensitive: kind.flag('Ignore case'),
      comment: kind.flag('Allow blanks and comments'),
      dotall: kind.flag('Dot matches line ends'),
      multiline: kind.flag('Multiline'),
      unicode: kind.flag('Unicode case folding'),
      unix: kind.flag('Unix line ends'),
    },
    category: 'text',
    summary: 'matcher',
    shows: [
      show('Tests', 'matcher'),
      show('Result field', 'resultfieldname'),
      showCode('Pattern', 'text', 'script'),
      when(on('allowcapturegroups'), typedFields),
    ],
    rows(row, step) {
      const from = row.read(row.at('matcher'));
      const put = (name: ReturnType<RowBuilder['at']>, type: string): void => {
        const existing =
          isOn(step, 'replacefields') &&
          row.row.fields.find((field) => field === fieldIn(row.row, name.text));
        const making = { from, expression: value(step, 'script') };
        if (existing) row.change([existing], { ...making, type });
        else row.add(name, type, making);
      };
      put(row.at('resultfieldname'), 'Boolean');
      if (isOn(step, 'allowcapturegroups'))
        for (const each of rows(step, FIELDS)) put(row.at('name', each), value(each, 'type'));
    },
  },
  CheckSum: {
    behaves: (step) => withoutListedFields(step, 'every checksum changes'),
    settings: {
      checksumtype: kind.choice('Algorithm', ['CRC32', 'ADLER32', 'MD5', 'SHA-1', 'SHA-256']),
      resultfieldName: kind.newField('Result field'),
      resultType: kind.choice('Result type', ['string', 'hexadecimal', 'binary']),
      evaluationMethod: kind.choice('Computed over', {
        BYTES: 'bytes',
        PENTAHO_STRINGS: 'formatted strings',
        NATIVE_STRINGS: 'native strings',
      }),
      fieldSeparatorString: kind.text('Field separator'),
      compatibilityMode: kind.flag('Compatibility mode', TAKES_TRUE),
      oldChecksumBehaviour: kind.flag('Old checksum behaviour', TAKES_TRUE),
      [FIELDS]: fieldNames(),
    },
    category: 'calculate',
    summary: joined(' → ', 'checksumtype', 'resultfieldName'),
    shows: [
      show('Algorithm', 'checksumtype'),
      show('Adds', 'resultfieldName'),
      show('Over', firstOf(list(FIELDS), literal('all fields'))),
    ],
    rows(row, step) {
      row.add(row.at('resultfieldName'), checksumType(step), {
        from: listedOrAll(row, step),
        expression: value(step, 'checksumtype'),
      });
    },
  },
};
