// Steps and entries that read or write a database.
import type { Field } from '../../../model/rows';
import { columnFinder, plainHeadingOf } from '../../../sql/names';
import { analyseSql, type Result, type Table } from '../../../sql/query';
import type { XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { columnsAt, tableNamed, tablesIn, type UseOf } from '../../queries';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { isOn, rows, setting, value } from '../settings';
import type { Making, RowBuilder } from './builder';
import { F, table } from './common';

const inSql = (step: XmlElement): UseOf[] => tablesIn(value(step, 'sql'));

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

/** The conditions by which a step finds rows in its table. */
function readKeys(row: RowBuilder, step: XmlElement): void {
  for (const key of rows(step, 'lookup/key')) {
    const condition = value(key, 'condition');
    row.consults.push(
      ...row.column(value(key, 'field')),
      ...row.column(value(key, 'field'), undefined, 'write'),
    );
    if (!condition.startsWith('IS ')) row.read(row.at('name', key));
    if (condition === 'BETWEEN') row.read(row.at('name2', key));
  }
}

/** Writes each listed field into its column. */
function writeMapped(
  row: RowBuilder,
  step: XmlElement,
  list: string,
  fieldTag: string,
  columnTag: string,
): Field[] {
  return rows(step, list).flatMap((each) => {
    const fields = row.read(row.at(fieldTag, each));
    row.write(fields, value(each, columnTag));
    return fields;
  });
}

/** The same, for steps in which a column without a field takes the field of its own name. */
function writeMappedOrSame(
  row: RowBuilder,
  step: XmlElement,
  list: string,
  fieldTag: string,
  columnTag: string,
): void {
  for (const each of rows(step, list)) {
    const [field, column] = [row.at(fieldTag, each), row.at(columnTag, each)];
    row.write(row.read(field.text ? field : column), column.text);
  }
}

/** Here "stream_name" is the column. */
export const BULK_LOADER: StepType = {
  data: table('write'),
  rows: (row, step) => writeMappedOrSame(row, step, 'mapping', 'field_name', 'stream_name'),
};

export const UPDATE: StepType = {
  data: table('write', 'lookup/table', 'lookup/schema'),
  rows(row, step) {
    readKeys(row, step);
    writeMappedOrSame(row, step, 'lookup/value', 'rename', 'name');
    row.add(row.at('ignore_flag_field'), 'Boolean');
  },
};

export const COMBINATION: StepType = {
  data: table('write'),
  rows(row, step) {
    const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
    const name = row.at('fields/return/name');
    row.add(name, 'Integer', { from, origins: row.column(name.text, undefined, 'write') });
    if (isOn(step, 'replace')) row.drop(from);
  },
};

export const DATABASES: Catalogue = {
  TableInput: {
    data: inSql,
    rows(row, step) {
      row.reset();
      addResult(row, step);
    },
  },
  DBJoin: {
    data: inSql,
    rows(row, step) {
      row.readAll('parameter/field');
      addResult(row, step);
    },
  },
  ExecSQL: {
    data: inSql,
    rows(row, step) {
      if (isOn(step, 'execute_each_row')) row.readAll('arguments/argument');
      row.addTags({
        update_field: 'Integer',
        insert_field: 'Integer',
        delete_field: 'Integer',
        read_field: 'Integer',
      });
    },
  },
  TableOutput: {
    data: (step) =>
      isOn(step, 'tablename_in_field')
        ? [
            {
              kind: 'table',
              access: 'write',
              name: `the table in field ${value(step, 'tablename_field')}`,
              isLocal: true,
            },
          ]
        : table('write')(step),
    rows(row, step) {
      if (isOn(step, 'specify_fields')) writeMapped(row, step, F, 'stream_name', 'column_name');
      else row.write(row.row.fields);
      if (isOn(step, 'partitioning_enabled')) row.read(row.at('partitioning_field'));
      if (isOn(step, 'tablename_in_field')) row.read(row.at('tablename_field'));
      if (isOn(step, 'return_keys')) row.add(row.at('return_field'), 'Integer');
    },
  },
  DBLookup: {
    data: table('read', 'lookup/table', 'lookup/schema'),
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
  InsertUpdate: UPDATE,
  Update: UPDATE,
  Delete: { data: UPDATE.data, rows: readKeys },
  OraBulkLoader: BULK_LOADER,
  ConcurrentSafeCombinationLookup: COMBINATION,
  DimensionLookup: {
    data: (step) => table(isOn(step, 'update') ? 'write' : 'read')(step),
    rows(row, step) {
      const updates = isOn(step, 'update');
      const from = writeMapped(row, step, 'fields/key', 'name', 'lookup');
      row.read(row.at('fields/date/name'));
      const [key, rename] = [row.at('fields/return/name'), row.at('fields/return/rename')];
      // Some kinds of attribute, such as the date of the last update, take no field.
      for (const each of updates
        ? rows(step, F).filter((field) => !/^(?:Date|LastVersion)/.test(value(field, 'update')))
        : [])
        row.write(row.read(row.at('name', each)), value(each, 'lookup'));
      row.add(rename.text ? rename : key, 'Integer', {
        from,
        origins: row.column(key.text, undefined, updates ? 'write' : 'read'),
      });
      for (const each of updates ? [] : rows(step, F)) {
        const [name, column] = [row.at('name', each), row.at('lookup', each)];
        row.add(name.text ? name : column, '', { origins: row.column(column.text) });
      }
    },
  },
  DBProc: {
    rows(row, step) {
      const all = rows(step, 'lookup/arg');
      const isOut = (argument: XmlElement): boolean =>
        value(argument, 'direction').toUpperCase() === 'OUT';
      const making = {
        from: all.filter((each) => !isOut(each)).flatMap((each) => row.read(row.at('name', each))),
        expression: `${value(step, 'procedure')}(…)`,
      };
      row.add(row.at('result/name'), value(step, 'result/type'), making);
      for (const each of all.filter(isOut))
        row.add(row.at('name', each), value(each, 'type'), making);
    },
  },
};

const tested = (step: XmlElement): UseOf[] =>
  isOn(step, 'is_custom_sql')
    ? tablesIn(value(step, 'custom_sql'))
    : table('read', 'tablename', 'schemaname')(step);

export const DATABASE_ENTRIES: Catalogue = {
  SQL: { data: (entry) => (/^t$/i.test(value(entry, 'sqlfromfile')) ? [] : inSql(entry)) },
  EVAL_TABLE_CONTENT: { data: tested },
  WAIT_FOR_SQL: { data: tested },
  TRUNCATE_TABLES: {
    data: (entry) =>
      rows(entry, F).flatMap((each) =>
        tableNamed(value(each, 'name'), value(each, 'schemaname'), 'write'),
      ),
  },
};
