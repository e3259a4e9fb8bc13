import type { XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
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
      for (const each of rows(step, FIELDS)) {
        const subject = row.read(row.at('in_stream_name', each));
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

export const STRING_STEPS: Catalogue = {
  ReplaceString: {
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
    ...stringStep({ From: 'cut_from', To: 'cut_to' }),
    ...stringStepRows((each) => `cut from ${value(each, 'cut_from')} to ${value(each, 'cut_to')}`),
  },
  FieldSplitter: {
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
