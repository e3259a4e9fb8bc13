// What each type of component makes its columns from. A column that is not named here is copied by name.
import type { Field, Row } from '../../../model/rows';
import { analyseSql } from '../../../sql/query';
import { columnsAt } from '../../queries';
import { isOn, raw, rowsOf, type Setting } from '../design';
import { readable } from '../java';
import { sqlOf } from './datasets';
import { assignmentsIn } from './expression-reads';
import type { Making, Work } from './work';

/** Records the component's reads, and returns what it makes for a column of its output. */
export type Sources = (work: Work) => (column: string, position: number) => Making | undefined;

const COPIES = (): undefined => undefined;

function reading(table: string, cell: string): Sources {
  return (work) => {
    for (const row of work.table(table)) work.read(row.get(cell));
    return COPIES;
  };
}

/** The rows of a table each make the column in one of their cells. */
function byCell(
  rows: readonly ReadonlyMap<string, Setting>[],
  cell: string,
  make: (row: ReadonlyMap<string, Setting>) => Making,
): (column: string) => Making | undefined {
  const made = new Map(rows.map((row) => [row.get(cell)?.value, make(row)]));
  return (column) => made.get(column);
}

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

/** It splits one input column into all those that the input lacks. */
function extracting(setting: string, ...tables: string[]): Sources {
  return (work) => {
    const from = work.read(work.component.settings.get(setting));
    const paths = byCell(
      tables.flatMap((name) => work.table(name)),
      'SCHEMA_COLUMN',
      (row) => ({
        expression: readable((row.get('QUERY') ?? row.get('VALUE'))?.value ?? ''),
      }),
    );
    return (column) => {
      const expression = paths(column)?.expression;
      return expression || !work.inInput(column)
        ? { from, expression: expression || 'a part' }
        : undefined;
    };
  };
}

function generating(cell: string): Sources {
  return (work) => {
    const made = byCell(work.table('VALUES'), 'SCHEMA_COLUMN', (row) =>
      work.computed(row.get(cell)),
    );
    return (column) => made(column) ?? {};
  };
}

/** It builds one document from the columns that its tree names. */
function building(setting: string): Sources {
  return (work) => {
    const from = treeFields(work);
    return (column) =>
      column === raw(work.component, setting) ? { from, expression: 'a document' } : undefined;
  };
}

export function treeFields(work: Work): Field[] {
  return ['ROOT', 'GROUP', 'LOOP']
    .flatMap((name) => work.table(name))
    .flatMap((row) => work.read(row.get('COLUMN')));
}

const java: Sources = (work) => {
  const made = new Map<string, Making>();
  for (const { code, reads } of work.scripts()) {
    for (const { target, expression, from } of assignmentsIn(code, reads)) {
      const earlier = made.get(target.name);
      made.set(target.name, {
        from: [...(earlier?.from ?? []), ...from],
        expression: earlier ? `${earlier.expression}; ${expression}` : expression,
      });
    }
  }
  const copies = work.component.type === 'tJavaFlex' && isOn(work.component, 'DATA_AUTO_PROPAGATE');
  return (column) => made.get(column) ?? (copies ? undefined : {});
};

/** Rows that come from elsewhere fill the schema in order. */
function byPosition(rows: (work: Work) => readonly (Row | undefined)[]): Sources {
  return (work) => {
    const all = rows(work);
    return (_, position) => ({ from: all.flatMap((row) => row?.fields[position] ?? []) });
  };
}

const fromQuery: Sources = (work) => {
  const { columns = [], star } = analyseSql(sqlOf(work.component)).result ?? {};
  return (column, position) => {
    if (star && position >= star.position)
      return {
        origins: columnsAt(
          work.step,
          star.tables.map((table) => ({ table, column: work.nameInDatabase(column) })),
        ),
      };
    return {
      expression: columns[position]?.expression,
      origins: columnsAt(work.step, columns[position]?.sources ?? []),
    };
  };
};

const fromDataset: Sources = (work) => {
  const paths = byCell(
    ['MAPPING', 'MAPPING_JSONPATH', 'MAPPINGXPATH'].flatMap((name) => work.table(name)),
    'SCHEMA_COLUMN',
    (row) => ({
      expression: readable(row.get('QUERY')?.value ?? ''),
    }),
  );
  const datasets = work.step.datasets?.() ?? [];
  return (column, position) => {
    const expression = paths(column)?.expression || undefined;
    return {
      expression,
      from: work.input?.fields,
      origins: datasets.map((dataset) => ({ dataset, column: expression ?? column, position })),
    };
  };
};

const SOURCES: Readonly<Record<string, Sources>> = {
  tAggregateRow: aggregate,
  tAggregateSortedRow: aggregate,
  tFilterRow: reading('CONDITIONS', 'INPUT_COLUMN'),
  tSortRow: reading('CRITERIA', 'COLNAME'),
  tExternalSortRow: reading('CRITERIA', 'COLNAME'),
  tUniqRow(work) {
    for (const row of work.table('UNIQUE_KEY'))
      if (row.get('KEY_ATTRIBUTE')?.value === 'true') work.read(row.get('SCHEMA_COLUMN'));
    return COPIES;
  },
  tJoin(work) {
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
  tConvertType: (work) =>
    byCell(
      isOn(work.component, 'AUTOCAST') ? [] : work.table('MANUALTABLE'),
      'OUTPUT_COLUMN',
      (row) => ({ from: work.read(row.get('INPUT_COLUMN')), expression: 'converted' }),
    ),
  tReplace: (work) =>
    byCell(work.table('SUBSTITUTIONS'), 'INPUT_COLUMN', (row) => ({
      from: work.read(row.get('INPUT_COLUMN')),
      expression: `replace ${row.get('SEARCH_PATTERN')?.value}`,
    })),
  tNormalize(work) {
    const from = work.read(work.component.settings.get('NORMALIZE_COLUMN'));
    return (column) => (column === from[0]?.name ? { from, expression: 'a part' } : undefined);
  },
  tExtractDelimitedFields: extracting('FIELD'),
  tExtractPositionalFields: extracting('FIELD'),
  tExtractRegexFields: extracting('FIELD'),
  tExtractJSONFields: extracting('JSONFIELD', 'MAPPING', 'MAPPING_4_JSONPATH'),
  tExtractXMLField: extracting('XMLFIELD', 'MAPPING'),
  tParseRecordSet: extracting('RECORDSET_FIELD', 'ATTRIBUTE_TABLE'),
  tFixedFlowInput: generating('VALUE'),
  tRowGenerator: generating('ARRAY'),
  tIterateToFlow: (work) =>
    byCell(work.table('MAPPING'), 'SCHEMA_COLUMN', (row) => work.computed(row.get('VALUE'))),
  tWriteXMLField: building('XMLFIELD'),
  tWriteJSONField: building('JSONFIELD'),
  tJavaRow: java,
  tJavaFlex: java,
  tHashInput: byPosition((work) => {
    const name = raw(work.component, 'LIST');
    return work.inputsOf(
      ({ type, name: own, settings }) =>
        type === 'tHashOutput' &&
        (own === name || (isOn({ settings }, 'LINK_WITH') && raw({ settings }, 'LIST') === name)),
    );
  }),
  tBufferInput: byPosition((work) => work.inputsOf(({ type }) => type === 'tBufferOutput')),
  tRunJob(work) {
    const callee = work.job.outside.callee(work.step, () => undefined);
    const buffers =
      callee?.job.steps.filter(({ type, idle }) => type === 'tBufferOutput' && !idle) ?? [];
    const returned = byPosition(() => buffers.map((buffer) => callee?.of(buffer).input()))(work);
    return buffers.length > 0 ? returned : COPIES;
  },
  tJSONDocSave(work) {
    const from = documentFields(work);
    return (column) =>
      column === raw(work.component, 'JSON_OUTPUT_COLUMN')
        ? { from, expression: 'a document' }
        : undefined;
  },
};

export function sourcesFor({ component, step }: Work): Sources {
  if (Object.hasOwn(SOURCES, component.type)) return SOURCES[component.type] as Sources;
  if (component.type.endsWith('Input') && sqlOf(component)) return fromQuery;
  const isSource = step
    .datasets?.()
    .some(({ kind, access }) => kind === 'endpoint' || (kind !== 'table' && access === 'read'));
  return isSource ? fromDataset : () => COPIES;
}

/** The columns that the tJSONDocOutput components put into the document that this one saves. */
export function documentFields(work: Work): Field[] {
  const members = new Set([raw(work.component, 'JSON_DOCUMENT')]);
  const fields: Field[] = [];
  for (const name of members) {
    for (const part of work.component.design.components) {
      if (part.type !== 'tJSONDocOutput' || !part.isActive || raw(part, 'JSON_DOCUMENT') !== name)
        continue;
      members.add(part.name);
      const unused = rowsOf(part.settings.get('COLUMN_CONFIG')).filter(
        (row) => row.get('USE')?.value === 'false',
      );
      const [input] = work.inputsOf((other) => other === part);
      fields.push(
        ...(input?.fields ?? []).filter(
          (field) => !unused.some((row) => row.get('SCHEMA_COLUMN')?.value === field.name),
        ),
      );
    }
  }
  return fields;
}
