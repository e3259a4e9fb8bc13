// Each component saves its own schemas, so its rows are known. What their columns are made from is worked out on demand.
import { hopsOutOf } from '../../../analysis/hops';
import type { Column } from '../../../model/demands';
import type { Hop, Step } from '../../../model/job';
import {
  type ColumnWrite,
  type Field,
  type JobRows,
  openingAt,
  type Row,
  type StepRows,
} from '../../../model/rows';
import type { XmlReading } from '../../../model/xml-reading';
import { analyseSql } from '../../../sql/statements';
import { lazy, perObject } from '../../../text/collections';
import { columnsAt, writesIn } from '../../queries';
import { typeOf } from '../types';
import { read, scopeOf } from '../types/parts';
import { sqlOf } from './datasets';
import { type Component, isOn, raw, rowsOf, spanOfSetting } from './design';
import { constantOf } from './java';
import { mapRows } from './map-rows';
import { mapOf } from './maps';
import { columnsOf, ownSchema } from './schemas';
import { keySources, sourcesFor } from './sources';
import { changeOf, type Making, Work } from './work';

export function componentRows(component: Component, step: Step, job: JobRows): StepRows {
  const work = new Work(component, step, job);
  const data = mapOf(component);
  const map = data && mapRows(work, data);
  const maker = lazy(() => sourcesFor(work)(work));
  // Its columns only find the rows.
  const deletes = raw(component, 'DATA_ACTION') === 'DELETE';
  const unknown = lazy((): Row => ({
    fields: [],
    opening: openingAt(step, 'no schema is saved for the link'),
  }));

  const rowOf = perObject((columns: readonly Column[]): Row => ({
    fields: columns.map((column, position) =>
      fieldOf(
        work,
        column,
        lazy(() => maker()(column.name, position)),
      ),
    ),
    // Such a column stands for any number that are only known at run time.
    opening: columns.some(({ type }) => type === 'Dynamic')
      ? openingAt(step, 'its schema has a dynamic column')
      : undefined,
  }));
  const output = (hop?: Hop): Row => {
    const name = hop && (job.job.values?.find(({ owner }) => owner === hop)?.name ?? '');
    const mapped = map?.output(name);
    if (mapped) return mapped;
    const main =
      hop ?? hopsOutOf(job.job, step).find(({ columns, kind }) => columns && kind !== 'reject');
    const schema = main ? undefined : ownSchema(component);
    const columns = main ? main.columns?.() : schema && columnsOf(schema);
    return columns ? rowOf(columns) : main ? unknown() : (work.input ?? NO_ROW);
  };

  return {
    input: () => work.input,
    output: memoised(output),
    reads: lazy(() => {
      // Only settings of the types that have their own entry name columns; the rest need not parse their SQL.
      if (work.input) maker();
      return [...work.cellReads, ...work.scripts().flatMap(({ reads }) => reads)];
    }),
    writes: lazy(() => (deletes ? [] : writesOf(work))),
    consults: () =>
      deletes ? writesOf(work) : columnsAt(step, analyseSql(sqlOf(component)).mentions),
    keys: (key) => keySources(work, key),
    mapping: map?.mapping,
    mayLack: map?.mayLack,
  };
}

export function xmlReadingOf(component: Component): XmlReading {
  const limit = raw(component, 'LIMIT').trim();
  return {
    limit: /^\d+$/.test(limit) ? Number(limit) : undefined,
    ignoresNamespaces: isOn(component, 'IGNORE_NS'),
    caveats: [
      !/^-?\d*$/.test(limit) && 'Its limit is computed at run time, and is not applied here.',
      raw(component, 'GENERATION_MODE') === 'SAX' &&
        'A run reads with SAX, which knows only simple XPaths, and can give less.',
    ].filter((caveat) => caveat !== false),
    span: spanOfSetting(component, 'LOOP_QUERY'),
    file: read('FILENAME', scopeOf(component)),
    loop: constantOf(component.settings.get('LOOP_QUERY')?.value ?? ''),
    columns: rowsOf(component.settings.get('MAPPING')).map((row) => ({
      name: row.get('SCHEMA_COLUMN')?.value ?? '',
      xpath: constantOf(row.get('QUERY')?.value ?? ''),
      isMarkup: row.get('NODECHECK')?.value === 'true',
    })),
  };
}

const NO_ROW: Row = { fields: [] };

function memoised(output: (hop?: Hop) => Row): (hop?: Hop) => Row {
  const [onHop, main] = [perObject((hop: Hop) => output(hop)), lazy(() => output())];
  return (hop) => (hop ? onHop(hop) : main());
}

/** All but the name and type are getters, because a check needs neither. */
function fieldOf(
  work: Work,
  { name, type, span }: Column,
  making: () => Making | undefined,
): Field {
  const sources = lazy(() => making()?.from ?? (making() ? [] : work.inInput(name)));
  return {
    name,
    type,
    span,
    step: work.step,
    sources,
    get change(): Field['change'] {
      return making()?.origins?.length ? 'added' : changeOf(name, sources(), making()?.expression);
    },
    get expression(): string | undefined {
      return making()?.expression;
    },
    get origins(): Field['origins'] {
      return making()?.origins;
    },
  };
}

function writesOf(work: Work): ColumnWrite[] {
  const { component, step } = work;
  if (sqlOf(component)) return writesIn(step, analyseSql(sqlOf(component)), work.job.outside);
  const [into, file] = ['table', 'file'].map((wanted) =>
    step.datasets?.().find(({ kind }) => kind === wanted),
  );
  const schema = into && file && ownSchema(component);
  if (schema) {
    const columns = columnsOf(schema).map(({ name }) => work.nameInDatabase(name));
    return writesIn(step, { transfers: [{ path: file.name, into, columns }] }, work.job.outside);
  }
  const fields = typeOf(component).written?.(work) ?? work.input?.fields ?? [];
  return (step.datasets?.() ?? [])
    .filter(({ access }) => access === 'write')
    .flatMap((dataset) =>
      fields.map((field, position) => ({
        dataset,
        field,
        position,
        column: dataset.kind === 'table' ? work.nameInDatabase(field.name) : field.name,
      })),
    );
}
