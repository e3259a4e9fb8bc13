// The rows of a mapping's columns. All rows are equally high, so a line needs no measuring.
import { reachableFrom, reversed } from '../../../server/src/analysis/graph';
import type {
  MappingView,
  MappingViewEntry,
  MappingViewTable,
} from '../../../server/src/features/views';

export const ROW_HEIGHT = 22;

export type MappingRow = { table: MappingViewTable; entry?: MappingViewEntry };

export interface MappingColumn {
  readonly side: MappingViewTable['side'];
  /** In percent of the width. */
  readonly left: number;
  readonly right: number;
  readonly rows: readonly MappingRow[];
}

const TWO_COLUMNS = [
  ['input', 4, 38],
  ['output', 52, 100],
] as const;
const THREE_COLUMNS = [
  ['input', 3, 27],
  ['variables', 35, 57],
  ['output', 65, 100],
] as const;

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
export function columnsOf(view: MappingView, filter: string): MappingColumn[] {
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
  return (hasVariables ? THREE_COLUMNS : TWO_COLUMNS).map(([side, left, right]) => ({
    side,
    left,
    right,
    rows: view.tables
      .filter((table) => table.side === side)
      .flatMap((table) => [
        { table },
        ...table.entries.filter(({ id }) => kept.has(id)).map((entry) => ({ table, entry })),
      ]),
  }));
}
