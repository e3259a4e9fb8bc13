import { columnFinder, plainHeadingOf } from '../../../../sql/names';
import { analyseSql, type Result, type Table } from '../../../../sql/query';
import type { XmlElement } from '../../../../xml/element';
import { decodedText } from '../../../../xml/values';
import { columnsAt } from '../../../queries';
import { queriedTable } from '../../../sql-captions';
import { isOn, rows, setting, value } from '../../read/settings';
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
import { inTable, keyConditions, lookupTable, sql, sqlWithSwitch } from '../shared-parts';
import type { Catalogue } from '../step-type';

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
  for (const [index, name] of names.entries()) {
    const later = (): Making => {
      const { expression, sources = [] } = parsed()?.columns[index] ?? {};
      return { expression, origins: columnsAt(row.step, sources) };
    };
    const found = name && find(name);
    if (name)
      row.add({ text: name, span: found ? sql.sourceSpan(found) : row.at('sql').span }, '', {
        later,
      });
    else row.open('its query has a column without a name');
  }
  if (plain ? !plain.hasStar : !parsed()?.star) return;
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

export const TABLE_READ_STEPS: Catalogue = {
  TableInput: {
    category: 'database-input',
    summary: firstOf(queried, 'connection'),
    code: sqlWithSwitch('variables_active'),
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
    steps: [
      {
        tag: 'lookup',
        role: 'source',
        purpose: 'source of query parameters',
        hopKind: 'lookup',
        label: 'parameters',
        ifUnknown: 'the query gets no parameters',
      },
    ],
    data: inSql,
    rows(row, step) {
      row.reset();
      addResult(row, step);
    },
  },
  DBLookup: {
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
    summary: queried,
    code: sqlWithSwitch('replace_vars'),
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
    summary: fromField('sql_fieldname'),
    code: sqlWithSwitch('replace_vars'),
    shows: [
      connection,
      show('SQL', fromField('sql_fieldname')),
      showCode('Template', 'sql', 'sql'),
    ],
  },
  TableCompare: { connections: [{ tag: 'reference_connection' }, { tag: 'compare_connection' }] },
  Sequence: {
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
    connections: [{ tag: 'connection', when: on('use_database') }],
    ...adding({ valuename: 'Integer' }),
  },
  TableExists: adding({ resultfieldname: 'Boolean' }, 'tablenamefield'),
  ColumnExists: {
    rows(row, step) {
      const from = [
        ...readIf(row, isOn(step, 'istablenameInfield'), 'tablenamefield'),
        ...row.read(row.at('columnnamefield')),
      ];
      row.add(row.at('resultfieldname'), 'Boolean', { from });
    },
  },
};
