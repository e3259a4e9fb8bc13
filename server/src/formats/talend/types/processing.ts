// Components that filter, order, group or split rows.
import { raw } from '../read/design';
import { codeStart, javaCode } from './flow';
import {
  type Catalogue,
  choose,
  decoded,
  diesOnError,
  eachOf,
  firstOf,
  is,
  java,
  joined,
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

export const PROCESSING: Catalogue = {
  tFilterRow: {
    category: 'filter',
    summary: firstOf(conditions, choose(on('USE_ADVANCED'), codeStart('ADVANCED_COND'))),
    shows: [
      showCode('Condition', 'java', conditions),
      when(on('USE_ADVANCED'), javaCode('Advanced condition', 'ADVANCED_COND')),
    ],
  },
  tFilterColumns: {
    category: 'fields',
    shows: [show('Action', literal('keeps the columns of its schema'))],
  },
  tAggregateRow: {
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
  },
  tSortRow: {
    category: 'sort',
    summary: phrased('by $', shortList('CRITERIA', sortKey)),
    shows: [show('Sorts by', list('CRITERIA', sortKey))],
  },
  tUniqRow: {
    category: 'filter',
    summary: phrased('by $', shortList('UNIQUE_KEY', uniqueKey)),
    shows: [show('Compares', list('UNIQUE_KEY', uniqueKey))],
  },
  tJoin: {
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
  },
  tNormalize: {
    summary: 'NORMALIZE_COLUMN',
    shows: [show('Splits into rows', 'NORMALIZE_COLUMN'), show('Separator', java('ITEMSEPARATOR'))],
  },
  tExtractDelimitedFields: {
    category: 'text',
    summary: 'FIELD',
    shows: [splits, show('Separator', java('FIELDSEPARATOR'))],
  },
  tExtractRegexFields: {
    category: 'text',
    summary: 'FIELD',
    shows: [splits, showCode('Pattern', 'text', 'REGEX')],
  },
  tExtractPositionalFields: {
    category: 'text',
    summary: 'FIELD',
    shows: [
      splits,
      show('Widths', choose(on('ADVANCED_OPTION'), list('FORMATS', 'SIZE'), 'PATTERN')),
      showOptions(diesOnError),
    ],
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
};
