// What each type of component makes its columns from. A column that is not named here is copied by name.
import type { Field, Row } from '../../../model/rows';
import { analyseSql } from '../../../sql/query';
import { perObject } from '../../../text/collections';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { columnsAt } from '../../queries';
import { sqlOf } from './datasets';
import { isOn, raw, rowsOf, type Setting } from './design';
import { assignmentsIn } from './expression-reads';
import { constantOf, readable } from './java';
import { mapOf } from './maps';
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

/** The table of paths that is in use. Studio also saves those of the other ways of reading. */
function pathsOf(work: Work, ...tables: string[]): (column: string) => string | undefined {
  const rows = tables.map((name) => work.table(name)).find(({ length }) => length > 0) ?? [];
  const made = byCell(rows, 'SCHEMA_COLUMN', (row) => ({
    expression: readable((row.get('QUERY') ?? row.get('VALUE'))?.value ?? ''),
  }));
  return (column) => made(column)?.expression || undefined;
}

/** It splits one input column into all those that the input lacks. */
function extracting(setting: string, ...tables: string[]): Sources {
  return (work) => {
    const from = work.read(work.component.settings.get(setting));
    const paths = pathsOf(work, ...tables);
    return (column) => {
      const expression = paths(column);
      return expression || work.inInput(column).length === 0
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
    // In an inline table, each cell is named after its column.
    const inline = work.table('INTABLE');
    return (column) =>
      made(column) ?? { from: inline.flatMap((row) => work.computed(row.get(column)).from ?? []) };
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

const assignmentsOf = perObject((work: Work) =>
  work.scripts().flatMap(({ code, reads }) => assignmentsIn(code, reads)),
);

const java: Sources = (work) => {
  const copies = work.component.type === 'tJavaFlex' && isOn(work.component, 'DATA_AUTO_PROPAGATE');
  const made = new Map<string, Making>();
  for (const { target, expression, from } of assignmentsOf(work)) {
    // A change to the input only reaches the output if the row is copied.
    if (typeof target === 'string' || (target.field?.step !== work.step && !copies)) continue;
    const earlier = made.get(target.name);
    made.set(target.name, {
      from: [...new Set([...(earlier?.from ?? []), ...from])],
      expression: earlier ? `${earlier.expression}; ${expression}` : expression,
    });
  }
  return (column) => made.get(column) ?? (copies ? undefined : {});
};

/** The fields from which the component sets a key of `globalMap`. */
export function keySources(work: Work, key: string): Field[] {
  const reloads = mapOf(work.component)?.inputs.flatMap((input) =>
    childrenNamed(input, 'globalMapKeysValues'),
  );
  return [
    ...[...work.table('VARIABLES'), ...work.table('MAP')]
      .filter((row) => constantOf(row.get('KEY')?.value ?? '') === key)
      .flatMap((row) =>
        work.component.type === 'tFlowToIterate'
          ? work.inInput(row.get('VALUE')?.value ?? '')
          : (work.computed(row.get('VALUE')).from ?? []),
      ),
    ...(reloads ?? [])
      .filter((entry) => constantOf(attribute(entry, 'name')) === key)
      .flatMap((entry) => work.readsAt(entry).flatMap(({ field }) => field ?? [])),
    ...assignmentsOf(work).flatMap(({ target, from }) => (target === key ? from : [])),
  ];
}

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
    // After a "*" the places are not known, so only the name can tell a listed column.
    const isAfterStar = star && position >= star.position;
    const inDatabase = work.nameInDatabase(column);
    const listed = isAfterStar
      ? columns
          .slice(star.position)
          .find(({ name }) => name?.toLowerCase() === inDatabase.toLowerCase())
      : columns[position];
    const sources = listed?.sources ?? star?.tables.map((table) => ({ table, column: inDatabase }));
    return { expression: listed?.expression, origins: columnsAt(work.step, sources ?? []) };
  };
};

const fromDataset: Sources = (work) => {
  const paths = pathsOf(work, 'MAPPING_JSONPATH', 'MAPPINGXPATH', 'MAPPING');
  const datasets = work.step.datasets?.() ?? [];
  return (column, position) => {
    const expression = paths(column);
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
    byCell(
      raw(work.component, 'SIMPLE_MODE') === 'false' ? [] : work.table('SUBSTITUTIONS'),
      'INPUT_COLUMN',
      (row) => ({
        from: work.read(row.get('INPUT_COLUMN')),
        expression: `replace ${row.get('SEARCH_PATTERN')?.value}`,
      }),
    ),
  tNormalize(work) {
    const from = work.read(work.component.settings.get('NORMALIZE_COLUMN'));
    return (column) => (column === from[0]?.name ? { from, expression: 'a part' } : undefined);
  },
  tExtractDelimitedFields: extracting('FIELD'),
  tExtractPositionalFields: extracting('FIELD'),
  tExtractRegexFields: extracting('FIELD'),
  tExtractJSONFields: extracting('JSONFIELD', 'MAPPING_4_JSONPATH', 'MAPPING'),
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
    const { byName } = work.component.design;
    // Outputs that are linked with each other fill one store, which is that of the first.
    const storeOf = (name: string): string | undefined => {
      const trail = new Set([name]);
      for (const each of trail) {
        const output = byName.get(each);
        if (output && isOn(output, 'LINK_WITH')) trail.add(raw(output, 'LIST'));
      }
      return [...trail].at(-1);
    };
    const store = storeOf(raw(work.component, 'LIST'));
    return work.inputsOf(({ type, name }) => type === 'tHashOutput' && storeOf(name) === store);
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
