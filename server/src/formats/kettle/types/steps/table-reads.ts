import { hopsInto } from '../../../../analysis/hops';
import type { DatasetColumn } from '../../../../model/datasets';
import { columnFinder, plainHeadingOf } from '../../../../sql/names';
import type { Result, Table } from '../../../../model/sql';
import { analyseSql } from '../../../../sql/statements';
import { counted } from '../../../../text/wording';
import type { XmlElement } from '../../../../xml/element';
import { decodedText } from '../../../../xml/values';
import { columnsAt, gap, narrowed, orderOfQuery, tableNamed } from '../../../queries';
import { queriedTable } from '../../../sql-captions';
import { isOn, rows, setting, value } from '../../read/settings';
import { keyOf, marksIn, placeholderFlaw, rowLimitOf } from '../checks';
import {
  connection,
  firstOf,
  fromField,
  joined,
  list,
  off,
  on,
  show,
  showCode,
  showOptions,
  showTable,
  typeOf,
  unlessZero,
  when,
} from '../parts';
import type { Making, RowBuilder } from '../row-builder';
import { adding, inSql, readIf, readKeys, tableUse } from '../row-parts';
import { kind } from '../settings';
import {
  CONNECTION,
  DATA_TYPE,
  inTable,
  keyConditions,
  keyedTable,
  lookupTable,
  SAME_AS_NAME,
  sql,
  sqlWithSwitch,
} from '../shared-parts';
import type { Catalogue } from '../step-type';
import { constant } from '../field-settings';

const queried = (step: XmlElement): string => queriedTable(value(step, 'sql'));

/** Only the database knows the types, and the names of columns that the query does not name. */
function addResult(row: RowBuilder, step: XmlElement): void {
  const element = setting(step, 'sql');
  const sql = element && decodedText(element);
  if (!sql) return row.open('it has no query');
  const parsed = (): Result | undefined => analyseSql(sql.text).result;
  const plain = plainHeadingOf(sql.text);
  const names = plain?.names ?? parsed()?.columns.map(({ name }) => name);
  if (!names) return row.open('its query cannot be read');
  const find = columnFinder(sql.text);
  const hasStar = plain ? plain.hasStar : !!parsed()?.star;
  const starred = hasStar ? starredColumns(row, parsed) : undefined;
  const addStarred = (index: number): void => {
    if (starred?.position === index)
      for (const origin of starred.columns)
        row.add(origin.column, valueTypeOf(origin.type), { origins: [origin], isOfAnyCase: true });
  };
  for (const [index, name] of names.entries()) {
    addStarred(index);
    const later = (): Making => {
      const { expression, sources = [] } = parsed()?.columns[index] ?? {};
      return { expression, origins: narrowed(columnsAt(row.step, sources), row.job.outside) };
    };
    const found = name && find(name);
    if (name)
      row.add({ text: name, span: found ? sql.sourceSpan(found) : row.at('sql').span }, '', {
        later,
        isOfAnyCase: true,
        otherName() {
          const { expression, sources = [] } = parsed()?.columns[index] ?? {};
          return !expression && mayIgnoreAliases(row, step) ? sources[0]?.column : undefined;
        },
      });
    else row.open('its query has a column without a name');
  }
  addStarred(names.length);
  if (!hasStar || starred) return;
  const tables = (): readonly Table[] => parsed()?.star?.tables ?? [];
  row.open(
    plain || tables().length > 0
      ? 'its query selects *'
      : 'a variable or function makes the columns of its query',
    (column) => ({
      origins: columnsAt(
        row.step,
        tables().map((each) => ({ table: each, column })),
      ),
    }),
  );
}

/** Kettle asks for a column's name and not its label, and many drivers tell the two apart. */
function mayIgnoreAliases(row: RowBuilder, step: XmlElement): boolean {
  const used = row.job.job.connections.find(({ key }) => key === keyOf(step, 'connection'));
  return !/^(?:postgresql|oracle|sqlserver|sqlite)$/.test(used?.server().kind ?? '');
}

/** What a `*` stands for, if the project defines all the tables that it is about. */
function starredColumns(
  row: RowBuilder,
  parsed: () => Result | undefined,
): { position: number; columns: (DatasetColumn & { type: string })[] } | undefined {
  const { outside } = row.job;
  const { tables = [], position = 0 } = (outside.seesProject && parsed()?.star) || {};
  const found = columnsAt(
    row.step,
    tables.map((table) => ({ table, column: '' })),
  ).map(({ dataset }) =>
    outside.columns(dataset)?.map(({ name, type }) => ({ dataset, column: name, type })),
  );
  const isKnown =
    found.length > 0 && found.length === tables.length && found.every((columns) => !!columns);
  return isKnown ? { position, columns: found.flat() } : undefined;
}

/** Only where every driver agrees. */
function valueTypeOf(sqlType: string): string {
  return /char|text/i.test(sqlType)
    ? 'String'
    : /^(?:big|small)?int/i.test(sqlType)
      ? 'Integer'
      : '';
}

export const TABLE_READ_STEPS: Catalogue = {
  TableInput: {
    behaves: (step) => ({
      order:
        isOn(step, 'execute_each_row') && value(step, 'lookup')
          ? 'unknown'
          : orderOfQuery(value(step, 'sql')),
      ...(!value(step, 'lookup') && {
        atMost: rowLimitOf(step),
        ifCopied: 'each runs the whole query, and the rows are repeated',
        ignoresInput:
          marksIn(step).length > 0
            ? undefined
            : { reason: 'it names no step to take parameters from' },
      }),
    }),
    flaws(element, _, { job, step }) {
      const marks = marksIn(element);
      if (!value(element, 'lookup'))
        return marks.length > 0
          ? placeholderFlaw(element, marks, 'it names no step to take parameters from')
          : [];
      const hop = hopsInto(job.job, step).find(
        ({ enabled, from }) => enabled && from.key === keyOf(element, 'lookup'),
      );
      const row = hop && job.on(hop);
      if (!row || row.opening) return [];
      // Unless it runs for each row, the fields of all rows are strung together.
      const { length } = row.fields;
      const fits =
        isOn(element, 'execute_each_row') || length === 0 || marks.length === 0
          ? marks.length === length
          : marks.length % length === 0;
      return fits
        ? []
        : placeholderFlaw(
            element,
            marks,
            `"${hop.from.name}" gives it ${counted(length, 'field')}`,
          );
    },
    settings: {
      ...sqlWithSwitch('variables_active', true),
      lookup: kind.step('Parameters from', {
        link: {
          role: 'source',
          purpose: 'source of query parameters',
          hopKind: 'lookup',
          label: 'parameters',
          ifUnknown: 'the query gets no parameters',
        },
      }),
      execute_each_row: kind.flag('Run for each row'),
      limit: kind.number('Row limit'),
      lazy_conversion_active: kind.flag('Lazy conversion'),
      cached_row_meta_active: kind.flag('Use the stored columns'),
      'row-meta/value-meta': {
        ...kind.list('Stored column', {
          name: kind.text('Name'),
          type: DATA_TYPE,
        }),
        isReadOnly: true,
      },
    },
    category: 'database-input',
    summary: firstOf(queried, 'connection'),
    shows: [
      connection,
      show('Parameters from', 'lookup'),
      show('Row limit', unlessZero('limit')),
      showOptions({
        'runs once for each row': 'execute_each_row',
        'replaces variables': 'variables_active',
      }),
      sql,
    ],
    data: inSql,
    rows(row, step) {
      row.reset();
      addResult(row, step);
    },
  },
  GetRepositoryNames: {
    settings: {
      object_type: kind.choice('Objects', ['Transformations', 'Jobs', 'All'], {
        loadsAs: 'one of its choices',
      }),
    },
  },
  DBLookup: {
    unsaid: (step) =>
      [
        isOn(step, 'lookup/eat_row_on_failure')
          ? 'Inner join: a row without a match is dropped.'
          : 'Left join: a row without a match gets the defaults, or else nulls.',
        isOn(step, 'lookup/fail_on_multiple')
          ? 'Several matches are an error.'
          : `Of several matches the first wins${value(step, 'lookup/orderby') ? '' : ', in no set order'}.`,
      ].join(' '),
    insistsOnFields: true,
    settings: {
      ...keyedTable(),
      'lookup/value': kind.list('Returned column', {
        name: kind.text('Column'),
        rename: kind.newField('New name', SAME_AS_NAME),
        default: constant('Default'),
        type: DATA_TYPE,
      }),
      'lookup/orderby': kind.text('Order by'),
      'lookup/eat_row_on_failure': kind.flag('Drop rows without a match'),
      'lookup/fail_on_multiple': kind.flag('Fail on several matches'),
      cache: kind.flag('Cache'),
      cache_size: kind.number('Rows in the cache'),
      cache_load_all: kind.flag('Load the whole table'),
    },
    summary: lookupTable,
    shows: [
      inTable(lookupTable),
      show('Where', keyConditions),
      show('Order by', 'lookup/orderby'),
      showOptions({
        'drops rows without a match': 'lookup/eat_row_on_failure',
        'fails on several matches': 'lookup/fail_on_multiple',
        cached: 'cache',
      }),
      showTable('Adds', 'lookup/value', {
        Name: firstOf('rename', 'name'),
        Column: 'name',
        Type: typeOf('type'),
        Default: 'default',
      }),
    ],
    data: tableUse('read', 'lookup/table', 'lookup/schema'),
    rows(row, step) {
      readKeys(row, step);
      for (const each of rows(step, 'lookup/value')) {
        const [name, rename] = [row.at('name', each), row.at('rename', each)];
        row.add(rename.text ? rename : name, value(each, 'type'), {
          origins: row.column(name.text),
        });
      }
    },
  },
  DBJoin: {
    unsaid: (step) =>
      `Runs the query for each row, and gives a row for each result. Without a result, the row ${isOn(step, 'outer_join') ? 'gets nulls' : 'is dropped'}.`,
    flaws(step) {
      const [marks, given] = [marksIn(step), rows(step, 'parameter/field').length];
      return marks.length === given
        ? []
        : placeholderFlaw(step, marks, `it lists ${counted(given, 'parameter')}`);
    },
    behaves: () => ({ order: 'kept', multiplies: true }),
    insistsOnFields: true,
    settings: {
      ...sqlWithSwitch('replace_vars', true),
      rowlimit: kind.number('Row limit'),
      outer_join: kind.flag('Keep rows without a match'),
      'parameter/field': kind.list('Parameter', { name: kind.field('Field'), type: DATA_TYPE }),
    },
    summary: queried,
    shows: [
      connection,
      show('Parameters', list('parameter/field')),
      show('Row limit', unlessZero('rowlimit')),
      showOptions({
        'keeps rows without a match': 'outer_join',
        'replaces variables': 'replace_vars',
      }),
      sql,
    ],
    data: inSql,
    rows(row, step) {
      row.readAll('parameter/field');
      addResult(row, step);
    },
  },
  DynamicSQLRow: {
    settings: sqlWithSwitch('replace_vars'),
    summary: fromField('sql_fieldname'),
    shows: [
      connection,
      show('SQL', fromField('sql_fieldname')),
      showCode('Template', 'sql', 'sql'),
    ],
    data: (step) => [
      ...inSql(step).map((use) => ({ ...use, isUnsure: true })),
      gap(`runs the SQL in field ${value(step, 'sql_fieldname')}`),
    ],
  },
  TableCompare: {
    settings: {
      reference_connection: kind.connection('Reference connection'),
      compare_connection: kind.connection('Connection to compare'),
    },
    data: () => [gap('compares the tables that its rows name')],
  },
  Sequence: {
    settings: {
      valuename: kind.newField('New field'),
      use_database: kind.flag('Use a database sequence'),
      connection: { ...CONNECTION, when: on('use_database') },
      schema: kind.text('Schema'),
      seqname: kind.text('Sequence'),
      use_counter: kind.flag('Use a counter'),
      counter_name: kind.text('Counter'),
      start_at: kind.number('Start at'),
      increment_by: kind.number('Increment'),
      max_value: kind.number('Maximum'),
    },
    category: 'calculate',
    summary: 'valuename',
    shows: [
      show('Adds', 'valuename'),
      when(on('use_database'), connection, show('Sequence', joined('.', 'schema', 'seqname'))),
      when(
        off('use_database'),
        show('Starts at', 'start_at'),
        show('Increment', 'increment_by'),
        show('Maximum', 'max_value'),
      ),
    ],
    ...adding({ valuename: 'Integer' }),
  },
  TableExists: adding({ resultfieldname: 'Boolean' }, 'tablenamefield'),
  ColumnExists: {
    data: (step) =>
      isOn(step, 'istablenameInfield')
        ? []
        : tableNamed(value(step, 'tablename'), value(step, 'schemaname'), 'use'),
    rows(row, step) {
      const from = [
        ...readIf(row, isOn(step, 'istablenameInfield'), 'tablenamefield'),
        ...row.read(row.at('columnnamefield')),
      ];
      row.add(row.at('resultfieldname'), 'Boolean', { from });
    },
  },
};
