// The rows of tMap and tXMLMap, and the tables of their mapping view.
import {
  type Field,
  type MappingEntry,
  type MappingTable,
  NO_SOURCES,
  type Row,
  type StepRows,
} from '../../../model/rows';
import { append, lazy, perObject } from '../../../text/collections';
import { attribute } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { spanAt } from './design';
import { fieldIn, partAt } from './expression-reads';
import { rejectsOf } from './links';
import { allEntriesOf, entriesOf, filterOf, isSet, type MapData } from './maps';
import { typeName } from './schemas';
import { changeOf, type Work } from './work';

const MATCHES: Readonly<Record<string, string>> = {
  FIRST_MATCH: 'first match',
  ALL_MATCHES: 'all matches',
  ALL_ROWS: 'all rows',
  UNIQUE_MATCH: 'last match',
};

const nameOf = (element: XmlElement): string => attribute(element, 'name');
const expressionOf = (entry: XmlElement): string => attribute(entry, 'expression').trim();

export function mapRows(
  work: Work,
  map: MapData,
): { output: (name: string | undefined) => Row | undefined } & Pick<
  StepRows,
  'mapping' | 'mayLack'
> {
  const { step } = work;
  /** A join table is a second mapping into the link of another output. */
  const twins = lazy(() => {
    const found = new Map<XmlElement, XmlElement[]>();
    for (const table of map.outputs) {
      const main = map.outputs.find((each) => nameOf(each) === attribute(table, 'isJoinTableOf'));
      const byName = new Map((main ? entriesOf(main) : []).map((entry) => [nameOf(entry), entry]));
      for (const entry of entriesOf(table)) {
        const first = byName.get(nameOf(entry));
        if (first) append(found, first, entry);
      }
    }
    return found;
  });
  const fieldOf = perObject((entry: XmlElement): Field => {
    const expression = expressionOf(entry);
    const isNode = attribute(entry, 'xpath').includes(':');
    const name = isNode ? attribute(entry, 'xpath').replace(/^\w+\./, '') : nameOf(entry);
    const parts = lazy(() => allEntriesOf(entry).filter(expressionOf).map(fieldOf));
    const isDocument = !isNode && entriesOf(entry).length > 0;
    const sources = lazy(() => [
      ...[entry, ...(twins().get(entry) ?? [])].flatMap(sourcesAt),
      ...(isDocument ? parts() : []),
    ]);
    return {
      name,
      type: typeName(attribute(entry, 'type')),
      step,
      span: spanAt(entry, 'name'),
      get change(): Field['change'] {
        return expression ? changeOf(name, sources(), expression) : 'added';
      },
      expression: expression || undefined,
      sources,
      parts: isDocument ? parts : undefined,
    };
  });
  const rowOf = perObject((table: XmlElement): Row => ({ fields: entriesOf(table).map(fieldOf) }));
  work.localRows.set(
    'Var',
    lazy(() => ({ fields: map.variables.map(fieldOf) })),
  );

  /** A document that comes from outside has no parts of its own, so the input's tree stands in. */
  const pathField = perObject((node: XmlElement): Field => {
    const [, link = '', column = '', path = ''] =
      /^(\w+)\.(\w+):(.*)$/.exec(attribute(node, 'xpath')) ?? [];
    const whole = fieldIn(work.rowNamed(link), column);
    const name = `${column}:${path}`;
    return {
      name,
      type: typeName(attribute(node, 'type')),
      step,
      span: spanAt(node, 'name'),
      change: 'added',
      expression: path,
      sources: whole ? lazy(() => [partAt(whole, path) ?? whole]) : NO_SOURCES,
    };
  });
  const nodesByPath = lazy(
    () => new Map(map.inputs.flatMap(allEntriesOf).map((node) => [attribute(node, 'xpath'), node])),
  );
  const readsAt = (element: XmlElement, attributeName = 'expression'): MappingEntry['reads'] =>
    work.readsAt(element).map((read) => {
      const path = /^\w+\.\w+:\/[^\]]*/.exec(
        attribute(element, attributeName).slice(read.offset),
      )?.[0];
      const node = path && nodesByPath().get(path);
      return node ? { ...read, field: pathField(node) } : read;
    });
  const sourcesAt = (entry: XmlElement): Field[] =>
    readsAt(entry).flatMap(({ field }) => field ?? []);

  const treeEntries = (parent: XmlElement, depth: number, isInput: boolean): MappingEntry[] =>
    entriesOf(parent).flatMap((node) => {
      const kind = attribute(node, 'nodeType');
      const entry: MappingEntry = {
        name:
          kind === 'ATTRIBUT'
            ? `@${nameOf(node)}`
            : kind === 'NAME_SPACE'
              ? `xmlns:${nameOf(node)}`
              : nameOf(node),
        type: entriesOf(node).length > 0 && depth > 0 ? '' : typeName(attribute(node, 'type')),
        depth,
        span: spanAt(node, 'name'),
        role: isInput && expressionOf(node) ? 'key' : 'value',
        flags: ['loop', 'group', 'aggregate'].filter((flag) => isSet(node, flag)),
        expression: expressionOf(node),
        field: isInput ? pathField(node) : fieldOf(node),
        reads: readsAt(node),
      };
      return [entry, ...treeEntries(node, depth + 1, isInput)];
    });

  /** The map's own list of an input's columns is only a cache, so the link decides. */
  const inputEntries = (table: XmlElement): MappingEntry[] => {
    const listed = new Map(entriesOf(table).map((entry) => [nameOf(entry), entry]));
    const fields = work.rowNamed(nameOf(table))?.fields ?? [];
    return fields.flatMap((field): MappingEntry[] => {
      const entry = listed.get(field.name);
      const expression = entry ? expressionOf(entry) : '';
      const span = entry ? spanAt(entry, 'name') : (field.span ?? spanAt(table, 'name'));
      const own = {
        name: field.name,
        type: field.type,
        depth: 0,
        span,
        flags: [],
        expression,
        field,
        reads: entry ? readsAt(entry) : [],
      };
      return [
        { ...own, role: expression ? 'key' : 'value' },
        ...(entry ? treeEntries(entry, 1, true) : []),
      ];
    });
  };

  const tableOf = (
    side: MappingTable['side'],
    table: XmlElement,
    notes: readonly (string | false | undefined)[],
    entries: MappingEntry[],
  ): MappingTable => {
    const expression = filterOf(table);
    const filter: MappingEntry = {
      name: 'Filter',
      type: '',
      depth: 0,
      span: spanAt(table, 'expressionFilter'),
      role: 'filter',
      flags: [],
      expression,
      reads: readsAt(table, 'expressionFilter'),
    };
    return {
      side,
      name: nameOf(table),
      span: spanAt(table, 'name'),
      notes: notes.flatMap((note) => note || []),
      entries: expression ? [filter, ...entries] : entries,
    };
  };

  return {
    output(name) {
      const table =
        name === undefined
          ? (map.outputs.find((each) => !rejectsOf(each)) ?? map.outputs[0])
          : map.outputs.find((each) => nameOf(each) === name);
      return table && rowOf(table);
    },
    mayLack: (field) =>
      map.inputs
        .slice(1)
        .some(
          (table) =>
            !isSet(table, 'innerJoin') && work.rowNamed(nameOf(table))?.fields.includes(field),
        ),
    mapping: () => ({
      tables: [
        ...map.inputs.map((table, index) => {
          const join = [
            isSet(table, 'innerJoin') ? 'inner join' : 'left outer join',
            MATCHES[attribute(table, 'matchingMode')],
          ];
          return tableOf('input', table, index === 0 ? ['main'] : join, inputEntries(table));
        }),
        ...(map.variables.length > 0
          ? [
              {
                side: 'variables' as const,
                name: 'Var',
                span: step.nameSpan,
                notes: [],
                entries: treeEntries(
                  { ...work.component.element, children: map.variables },
                  0,
                  false,
                ),
              },
            ]
          : []),
        ...map.outputs.map((table) =>
          tableOf(
            'output',
            table,
            [
              rejectsOf(table)?.replace(/^the rows/, 'rejects: rows'),
              !work.component.outputs.some(({ label }) => label === nameOf(table)) && 'not linked',
            ],
            treeEntries(table, 0, false),
          ),
        ),
      ],
    }),
  };
}
