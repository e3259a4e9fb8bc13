import { counted } from '../../../../text/wording';
import type { XmlElement } from '../../../../xml/element';
import { gap, tableNamed } from '../../../queries';
import { isOn, rows, value } from '../../read/settings';
import { marksIn, placeholderFlaw } from '../checks';
import { TAKES_TRUE } from '../field-settings';
import {
  choose,
  connection,
  fromField,
  list,
  literal,
  on,
  show,
  showOptions,
  showTable,
  typeOf,
  when,
} from '../parts';
import { inSql } from '../row-parts';
import { kind } from '../settings';
import { bareStatement, CONNECTION, DATA_TYPE, sql, sqlWithSwitch } from '../shared-parts';
import type { Catalogue } from '../step-type';

export const STATEMENT_STEPS: Catalogue = {
  DBProc: {
    settings: {
      connection: CONNECTION,
      procedure: kind.text('Procedure'),
      auto_commit: kind.flag('Commit each call', TAKES_TRUE),
      'result/name': kind.newField('Result'),
      'result/type': DATA_TYPE,
      'lookup/arg': kind.list('Argument', {
        name: kind.text('Field'),
        direction: kind.choice('Direction', ['IN', 'OUT', 'INOUT']),
        type: DATA_TYPE,
      }),
    },
    category: 'sql',
    summary: 'procedure',
    usefulAlone: true,
    shows: [
      connection,
      show('Procedure', 'procedure'),
      show('Result field', 'result/name'),
      showTable('Arguments', 'lookup/arg', {
        Field: 'name',
        Direction: 'direction',
        Type: typeOf('type'),
      }),
    ],
    data: (step) => tableNamed(value(step, 'procedure'), '', 'call'),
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
  ExecSQL: {
    behaves: (step) =>
      isOn(step, 'execute_each_row')
        ? { order: 'kept' }
        : {
            count: 1,
            runsFirst: true,
            ifCopied: 'its SQL runs once in each',
            ignoresInput: {
              reason: 'it runs its SQL once, before any row flows',
              remedy: { title: 'Run it for each row', address: ['execute_each_row'], stored: 'Y' },
            },
          },
    flaws(step) {
      const [sql, given] = [value(step, 'sql'), rows(step, 'arguments/argument').length];
      const [isPerRow, binds] = [isOn(step, 'execute_each_row'), isOn(step, 'set_params')];
      // Without binding, every mark is replaced as text, also one in quotes.
      const marks =
        isPerRow && !binds ? Array.from(sql.matchAll(/\?/g), ({ index }) => index) : marksIn(step);
      if (!isPerRow)
        return marks.length > 0
          ? placeholderFlaw(step, marks, 'it binds nothing unless it runs for each row')
          : [];
      const isWrong = binds ? marks.length !== given && !/;\s*\S/.test(sql) : marks.length > given;
      return isWrong ? placeholderFlaw(step, marks, `it lists ${counted(given, 'parameter')}`) : [];
    },
    insistsOnFields: true,
    settings: {
      ...sqlWithSwitch('replace_variables'),
      execute_each_row: kind.flag('Run for each row'),
      single_statement: kind.flag('Send as one statement'),
      set_params: kind.flag('Bind the parameters'),
      quoteString: kind.flag('Quote text parameters'),
      'arguments/argument': kind.list('Parameter', { name: kind.field('Field') }),
      insert_field: kind.newField('Rows inserted'),
      update_field: kind.newField('Rows updated'),
      delete_field: kind.newField('Rows deleted'),
      read_field: kind.newField('Rows read'),
    },
    category: 'sql',
    summary: bareStatement,
    usefulAlone: true,
    shows: [
      connection,
      show(
        'Executes',
        choose(
          on('execute_each_row'),
          literal('for each row'),
          literal('once, before any row flows'),
        ),
      ),
      when(on('execute_each_row'), show('Parameters', list('arguments/argument'))),
      showOptions({ 'replaces variables': 'replace_variables' }),
      sql,
    ],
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
  ExecSQLRow: {
    settings: {
      connection: CONNECTION,
      sql_field: kind.field('Field with the SQL'),
      sqlFromfile: kind.flag('The field names a file of SQL'),
      sendOneStatement: kind.flag('Send as one statement'),
      commit: kind.number('Commit size'),
      insert_field: kind.newField('Rows inserted'),
      update_field: kind.newField('Rows updated'),
      delete_field: kind.newField('Rows deleted'),
      read_field: kind.newField('Rows read'),
    },
    category: 'sql',
    summary: fromField('sql_field'),
    shows: [
      connection,
      show('SQL', fromField('sql_field')),
      showOptions({ 'the field names a file of SQL': 'sqlFromfile' }),
    ],
    data: (step) => [gap(`runs the SQL in field ${value(step, 'sql_field')}`)],
    rows(row) {
      row.read(row.at('sql_field'));
      for (const count of ['update', 'insert', 'delete', 'read'])
        row.add(row.at(`${count}_field`), 'Integer');
    },
  },
};
