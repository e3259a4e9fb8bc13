// The rows of a mapping's columns. All rows are equally high, so a line needs no measuring.
import { reachableFrom, reversed } from '../../../server/src/analysis/graph';
import type {
  MappingView,
  MappingViewEntry,
  MappingViewTable,
} from '../../../server/src/protocol/views';
import { oneLine, widthOf } from '../../../server/src/text/wording';

export const ROW_HEIGHT = 22;

export type MappingRow = { table: MappingViewTable; entry?: MappingViewEntry };

export interface MappingColumn {
  readonly side: MappingViewTable['side'];
  /** In percent of the width. */
  readonly left: number;
  readonly right: number;
  readonly rows: readonly MappingRow[];
}

/** In pixels. The margin has room for a join's line from one input to another. */
const MARGIN = 32;
const GAP = { least: 48, most: 160 };
const LETTER = 7.4;

export const entriesOf = ({ tables }: MappingView): MappingViewEntry[] =>
  tables.flatMap(({ entries }) => entries);

export function linksOf(view: MappingView): { from: string; to: string }[] {
  return entriesOf(view).flatMap(({ id, from }) =>
    from.map((source) => ({ from: `${source}`, to: `${id}` })),
  );
}

/** These entries, all that they are made from, and all that is made from them. */
export function relatedTo(view: MappingView, ids: readonly number[]): Set<number> {
  const [links, starts] = [linksOf(view), ids.map(String)];
  return new Set(
    [...starts, ...reachableFrom(starts, links), ...reachableFrom(starts, reversed(links))].map(
      Number,
    ),
  );
}

/** A filter keeps what it matches, and what is linked to that. */
export function columnsOf(view: MappingView, filter: string, width: number): MappingColumn[] {
  const wanted = filter.trim().toLowerCase();
  const matches = entriesOf(view).filter(({ name, expression }) =>
    `${name} ${expression}`.toLowerCase().includes(wanted),
  );
  const kept = relatedTo(
    view,
    matches.map(({ id }) => id),
  );
  const hasVariables = view.tables.some(
    ({ side, entries }) => side === 'variables' && entries.length > 0,
  );
  const sides = (['input', 'variables', 'output'] as const).filter(
    (side) => hasVariables || side !== 'variables',
  );
  const edges = edgesOf(
    sides.map((side) => widthWanted(view.tables.filter((table) => table.side === side))),
    width,
  );
  return sides.map((side, index) => ({
    side,
    ...(edges[index] as Edges),
    rows: view.tables
      .filter((table) => table.side === side)
      .flatMap((table) => [
        { table },
        ...table.entries.filter(({ id }) => kept.has(id)).map((entry) => ({ table, entry })),
      ]),
  }));
}

type Edges = Pick<MappingColumn, 'left' | 'right'>;

/** A column takes what its text needs. If that is too much, only the widest give way. */
function edgesOf(wanted: readonly number[], width: number): Edges[] {
  let room = width - MARGIN - GAP.least * (wanted.length - 1);
  let most = Infinity;
  for (const [index, each] of wanted.toSorted((a, b) => a - b).entries()) {
    most = Math.min(
      most,
      each > room / (wanted.length - index) ? room / (wanted.length - index) : Infinity,
    );
    room -= Math.min(each, most);
  }
  const gap = Math.min(GAP.most, GAP.least + room / (wanted.length - 1));
  let left = MARGIN;
  return wanted.map((each) => {
    const right = left + Math.min(each, most);
    const edges = { left: (100 * left) / width, right: (100 * right) / width };
    left = right + gap;
    return edges;
  });
}

function widthWanted(tables: readonly MappingViewTable[]): number {
  const lengths = tables.flatMap(({ name, notes, entries }) => [
    widthOf(`${name} ${notes.join(' · ')}`),
    ...entries.map(
      (entry) =>
        2 * entry.depth +
        widthOf(
          [
            entry.name,
            entry.role === 'key' && 'join key',
            ...entry.flags,
            oneLine(entry.expression) || entry.type,
          ]
            .filter(Boolean)
            .join('  '),
        ),
    ),
  ]);
  return lengths.reduce((longest, each) => Math.max(longest, each), 12) * LETTER + 40;
}

/** Unlike its id, this stays when another entry is added. */
export function keysOf({ tables }: MappingView): Map<number, string> {
  const seen = new Map<string, number>();
  return new Map(
    tables.flatMap(({ side, name: table, entries }) =>
      entries.map(({ id, name, depth }) => {
        const key = `${side} ${table} ${depth} ${name}`;
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return [id, `${key} ${seen.get(key)}`];
      }),
    ),
  );
}
