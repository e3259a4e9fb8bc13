// Components that filter, order, group or split rows.
import type { Behaviour } from '../../../model/behaviour';
import { isOn, raw, rowsOf } from '../read/design';
import { codeStart, javaCode } from './flow';
import {
  always,
  type Catalogue,
  choose,
  decoded,
  diesOnError,
  eachOf,
  firstOf,
  is,
  java,
  joined,
  kind,
  list,
  literal,
  off,
  on,
  phrased,
  type Scope,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  when,
} from './parts';
import { NUMBER_SEPARATORS, ticked, unticked } from './settings';
import { byCell, COPIES, extracting, reading, type Sources } from './sources';

const EXTRACTION = {
  FIELD: kind.field('Column to split', { widget: 'PREV_COLUMN_LIST' }),
  IGNORE_SOURCE_NULL: kind.flag('Skip null input'),
  DIE_ON_ERROR: unticked('Die on error'),
  TRIM: unticked('Trim values'),
  CHECK_FIELDS_NUM: unticked('Check the number of fields'),
};

/** A function is saved as a Java template, in which Studio fills in the three parts of the test. */
function test(row: Scope): string {
  const [column, operator, operand] = [
    raw(row, 'INPUT_COLUMN'),
    raw(row, 'OPERATOR'),
    raw(row, 'RVALUE'),
  ];
  const template = raw(row, 'FUNCTION') || '$source $operator $target';
  const parts: Record<string, string> = { $source: column, $operator: operator, $target: operand };
  return template
    .replace(/^\$source == null\? false : /, '')
    .replace(/\$(?:source|operator|target)/g, (part) => parts[part] ?? part);
}

const conditions = (scope: Scope): string =>
  eachOf(scope, 'CONDITIONS', test).join(`\n${raw(scope, 'LOGICAL_OP') || '&&'} `);
const uniqueKey = choose(on('KEY_ATTRIBUTE'), 'SCHEMA_COLUMN');
const sortKey = joined(' ', 'COLNAME', decoded('ORDER', { asc: '', desc: 'descending' }));
const splits = show('Splits', 'FIELD');

const aggregate: Sources = (work) => {
  const made = byCell(
    [...work.table('GROUPBYS'), ...work.table('OPERATIONS')],
    'OUTPUT_COLUMN',
    (row) => {
      const [kind, subject] = [row.get('FUNCTION')?.value, row.get('INPUT_COLUMN')];
      return { from: work.read(subject), expression: kind && `${kind}(${subject?.value})` };
    },
  );
  return (column) => made(column) ?? {};
};

function grouped(keys: string[]): Behaviour {
  return {
    order: 'kept',
    needsOrder: {
      kind: 'adjacent',
      inputs: [{ keys }],
      harm: 'a key can get several rows, each from a part of its group',
    },
  };
}

export const PROCESSING: Catalogue = {
  tFilterRow: {
    unsaid: () => 'Rows that do not meet the condition go to the reject output, or are dropped.',
    settings: {
      LOGICAL_OP: kind.choice(
        'Combine conditions with',
        { '||': 'or', '&&': 'and' },
        { absent: '&&' },
      ),
      CONDITIONS: kind.list('Condition', {
        INPUT_COLUMN: kind.field('Input column'),
        FUNCTION: kind.choice('Function', {
          '': 'none',
          'Math.abs($source) $operator $target': 'absolute value',
          '$source == null? false : $source.toLowerCase().compareTo($target) $operator 0':
            'lower case',
          '$source == null? false : $source.toUpperCase().compareTo($target) $operator 0':
            'upper case',
          '$source == null? false : $source.toLowerCase().charAt(0) $operator $target':
            'first letter, lower case',
          '$source == null? false : $source.toUpperCase().charAt(0) $operator $target':
            'first letter, upper case',
          '$source == null? false : $source.length() $operator $target': 'length',
          '$source == null? false : $source.matches($target) $operator true': 'matches',
        }),
        OPERATOR: kind.choice('Operator', ['==', '!=', '>', '<', '>=', '<=']),
        RVALUE: kind.text('Value'),
      }),
      USE_ADVANCED: kind.flag('Use an advanced condition'),
      ADVANCED_COND: kind.code('Advanced condition', 'java'),
    },
    category: 'filter',
    summary: firstOf(conditions, choose(on('USE_ADVANCED'), codeStart('ADVANCED_COND'))),
    shows: [
      showCode('Condition', 'java', conditions),
      when(on('USE_ADVANCED'), javaCode('Advanced condition', 'ADVANCED_COND')),
    ],
    sources: reading('INPUT_COLUMN', 'CONDITIONS'),
    switches: { CONDITIONS: always },
    mirror: 'strict',
  },
  tFilterColumns: {
    category: 'fields',
    shows: [show('Action', literal('keeps the columns of its schema'))],
  },
  tAggregateRow: {
    unsaid: () => 'Gives one row for each key, in no set order.',
    settings: {
      GROUPBYS: kind.list('Group key', {
        OUTPUT_COLUMN: kind.newField('Output column'),
        INPUT_COLUMN: kind.field('Input column'),
      }),
      OPERATIONS: kind.list('Operation', {
        OUTPUT_COLUMN: kind.newField('Output column'),
        FUNCTION: kind.choice('Function', {
          count: 'count',
          min: 'min',
          max: 'max',
          avg: 'average',
          sum: 'sum',
          first: 'first',
          last: 'last',
          list: 'list',
          list_object: 'list of objects',
          distinct: 'count distinct',
          std_dev: 'standard deviation',
          union: 'union',
        }),
        INPUT_COLUMN: kind.field('Input column'),
        IGNORE_NULL: kind.flag('Ignore nulls'),
      }),
      LIST_DELIMITER: kind.text('List separator', { absent: '","' }),
      USE_FINANCIAL_PRECISION: ticked('Use exact decimals'),
      CHECK_TYPE_OVERFLOW: unticked('Check for overflow'),
      CHECK_ULP: unticked('Check for lost precision'),
    },
    category: 'aggregate',
    summary: phrased('by $', shortList('GROUPBYS', 'INPUT_COLUMN')),
    shows: [
      show(
        'Groups by',
        firstOf(list('GROUPBYS', 'INPUT_COLUMN'), literal('nothing: all rows are one group')),
      ),
      showTable('Aggregates', 'OPERATIONS', {
        Column: 'OUTPUT_COLUMN',
        Function: 'FUNCTION',
        Of: 'INPUT_COLUMN',
      }),
    ],
    sources: aggregate,
  },
  tSortRow: {
    behaves: (scope) => ({
      order: rowsOf(scope.settings.get('CRITERIA')).map((row) => ({
        name: row.get('COLNAME')?.value ?? '',
        isDescending: row.get('ORDER')?.value === 'desc',
      })),
    }),
    category: 'sort',
    summary: phrased('by $', shortList('CRITERIA', sortKey)),
    shows: [show('Sorts by', list('CRITERIA', sortKey))],
    sources: reading('COLNAME', 'CRITERIA'),
    mirror: 'exact',
  },
  tUniqRow: {
    unsaid: () =>
      'Of rows with equal keys the first is kept, and the others go to the output for duplicates, if there is one.',
    settings: {
      UNIQUE_KEY: kind.list('Unique key', {
        SCHEMA_COLUMN: kind.field('Column'),
        KEY_ATTRIBUTE: kind.flag('Is a key'),
        CASE_SENSITIVE: kind.flag('Case-sensitive'),
      }),
      ONLY_ONCE_EACH_DUPLICATED_KEY: unticked('Give each duplicate key once'),
      IS_VIRTUAL_COMPONENT: unticked('Use the disk'),
      BUFFER_SIZE: kind.text('Buffer size', { widget: 'OPENED_LIST' }),
      TEMP_DIRECTORY: kind.file('Folder for temporary files', { widget: 'DIRECTORY' }),
      CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL: kind.flag('Ignore trailing zeros of BigDecimal'),
    },
    category: 'filter',
    summary: phrased('by $', shortList('UNIQUE_KEY', uniqueKey)),
    shows: [show('Compares', list('UNIQUE_KEY', uniqueKey))],
    sources(work) {
      for (const row of work.table('UNIQUE_KEY'))
        if (row.get('KEY_ATTRIBUTE')?.value === 'true') work.read(row.get('SCHEMA_COLUMN'));
      return COPIES;
    },
    mirror: 'exact',
  },
  tJoin: {
    unsaid: (scope) =>
      `A row without a match ${isOn(scope, 'USE_INNER_JOIN') ? 'goes to the reject output, or is dropped' : 'gets nulls'}. Of lookup rows with one key, the last wins.`,
    category: 'join',
    summary: phrased('on $', shortList('JOIN_KEY', 'INPUT_COLUMN')),
    shows: [
      show('Join', choose(on('USE_INNER_JOIN'), literal('inner'), literal('left outer'))),
      show('Keys', list('JOIN_KEY', joined(' = ', 'INPUT_COLUMN', 'LOOKUP_COLUMN'))),
      when(
        on('USE_LOOKUP_COLS'),
        showTable('Adds', 'LOOKUP_COLS', { Column: 'OUTPUT_COLUMN', From: 'LOOKUP_COLUMN' }),
      ),
    ],
    sources(work) {
      for (const row of work.table('JOIN_KEY')) {
        work.read(row.get('INPUT_COLUMN'));
        work.readLookup(row.get('LOOKUP_COLUMN'));
      }
      const rows = isOn(work.component, 'USE_LOOKUP_COLS') ? work.table('LOOKUP_COLS') : [];
      return byCell(rows, 'OUTPUT_COLUMN', (row) => ({
        from: work.readLookup(row.get('LOOKUP_COLUMN')),
        expression: 'looked up',
      }));
    },
    joinKeys: 'JOIN_KEY',
  },
  tConvertType: {
    category: 'fields',
    shows: [
      showOptions({
        'converts columns of the same name': 'AUTOCAST',
        'turns empty text into null': 'EMPTYTONULL',
      }),
      when(
        off('AUTOCAST'),
        showTable('Converts', 'MANUALTABLE', { From: 'INPUT_COLUMN', To: 'OUTPUT_COLUMN' }),
      ),
    ],
    sources: (work) =>
      byCell(
        isOn(work.component, 'AUTOCAST') ? [] : work.table('MANUALTABLE'),
        'OUTPUT_COLUMN',
        (row) => ({ from: work.read(row.get('INPUT_COLUMN')), expression: 'converted' }),
      ),
  },
  tReplace: {
    category: 'text',
    summary: shortList('SUBSTITUTIONS', 'INPUT_COLUMN'),
    shows: [
      when(
        (scope) => !is('SIMPLE_MODE', 'false')(scope),
        showTable('Replaces', 'SUBSTITUTIONS', {
          Column: 'INPUT_COLUMN',
          Search: java('SEARCH_PATTERN'),
          With: java('REPLACE_STRING'),
        }),
      ),
      when(
        on('ADVANCED_MODE'),
        showTable('Replaces by pattern', 'ADVANCED_SUBST', {
          Column: 'INPUT_COLUMN',
          Search: java('SEARCH_COLUMN'),
          With: java('REPLACE_COLUMN'),
        }),
      ),
    ],
    sources: (work) =>
      byCell(
        raw(work.component, 'SIMPLE_MODE') === 'false' ? [] : work.table('SUBSTITUTIONS'),
        'INPUT_COLUMN',
        (row) => ({
          from: work.read(row.get('INPUT_COLUMN')),
          expression: `replace ${row.get('SEARCH_PATTERN')?.value}`,
        }),
      ),
    mirror: 'exact',
  },
  tNormalize: {
    summary: 'NORMALIZE_COLUMN',
    shows: [show('Splits into rows', 'NORMALIZE_COLUMN'), show('Separator', java('ITEMSEPARATOR'))],
    sources(work) {
      const from = work.read(work.component.settings.get('NORMALIZE_COLUMN'));
      return (column) => (column === from[0]?.name ? { from, expression: 'a part' } : undefined);
    },
  },
  tExtractDelimitedFields: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...EXTRACTION,
      FIELDSEPARATOR: kind.text('Field separator'),
      CHECK_DATE: unticked('Check dates'),
    },
    category: 'text',
    summary: 'FIELD',
    shows: [splits, show('Separator', java('FIELDSEPARATOR'))],
    sources: extracting('FIELD'),
  },
  tExtractRegexFields: {
    category: 'text',
    summary: 'FIELD',
    shows: [splits, showCode('Pattern', 'text', 'REGEX')],
    sources: extracting('FIELD'),
  },
  tExtractPositionalFields: {
    settings: {
      ...NUMBER_SEPARATORS,
      ...EXTRACTION,
      ADVANCED_OPTION: unticked('Set the format per column'),
      PATTERN: kind.text('Widths'),
      FORMATS: kind.list('Column format', {
        COLUMN: kind.newField('Column'),
        SIZE: kind.text('Width'),
        PADDING_CHAR: kind.text('Padding'),
        ALIGN: kind.choice('Alignment', { '-1': 'left', 0: 'centre', 1: 'right' }),
      }),
    },
    category: 'text',
    summary: 'FIELD',
    shows: [
      splits,
      show('Widths', choose(on('ADVANCED_OPTION'), list('FORMATS', 'SIZE'), 'PATTERN')),
      showOptions(diesOnError),
    ],
    sources: extracting('FIELD'),
  },
  tSchemaComplianceCheck: {
    shows: [
      show(
        'Checks',
        choose(
          on('CUSTOMER'),
          literal('the rules below'),
          choose(
            on('CHECK_ANOTHER'),
            literal('against another schema'),
            literal('every column against its schema'),
          ),
        ),
      ),
      when(
        on('CUSTOMER'),
        showTable('Rules', 'CHECKCOLS', {
          Column: 'SCHEMA_COLUMN',
          Type: 'SELECTED_TYPE',
          Nullable: 'NULLABLE',
          'Checks length': 'MAX_LENGTH',
        }),
      ),
    ],
  },
  tAggregateSortedRow: {
    sources: aggregate,
    behaves: (scope) => grouped(eachOf(scope, 'GROUPBYS', 'INPUT_COLUMN')),
  },
  tExternalSortRow: { sources: reading('COLNAME', 'CRITERIA') },
  tSampleRow: { mirror: 'exact' },
};
