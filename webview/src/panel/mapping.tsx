import { type Signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { MappingView } from '../../../server/src/protocol/views';
import { isInEditor, send } from '../host';
import type { Size } from '../layout/geometry';
import {
  columnsOf,
  entriesOf,
  keysOf,
  linksOf,
  type MappingColumn,
  type MappingRow,
  relatedTo,
  ROW_HEIGHT,
} from '../layout/mapping';
import { useSize } from './use-size';

const SIDE_NAMES = { input: 'Inputs', variables: 'Variables', output: 'Outputs' };

type Scrolls = Signal<Partial<Record<MappingColumn['side'], number>>>;

export function Mapping({ view }: { view: MappingView }): VNode {
  const [filter, picked] = [useSignal(''), useSignal<string | undefined>(undefined)];
  const scrolls: Scrolls = useSignal({});
  const width = useSignal(window.innerWidth);
  const noteSize = useCallback((size: Size) => (width.value = size.width || width.value), []);
  const area = useSize<HTMLDivElement>(noteSize);
  const columns = useMemo(
    () => columnsOf(view, filter.value, width.value),
    [view, filter.value, width.value],
  );
  const keys = useMemo(() => keysOf(view), [view]);
  const entry = entriesOf(view).find(({ id }) => keys.get(id) === picked.value);
  const lit = relatedTo(view, entry ? [entry.id] : []);

  const choose = ({ table, entry: chosen }: MappingRow, mayOpen: boolean): void => {
    picked.value = chosen && keys.get(chosen.id);
    send({ type: 'revealRange', range: (chosen ?? table).range, mayOpen });
    // The other columns scroll by themselves, so what is linked may be far out of sight.
    const related = relatedTo(view, chosen ? [chosen.id] : []);
    columns.forEach(({ side, rows }, index) => {
      const first = rows.findIndex((row) => row.entry && related.has(row.entry.id));
      const column = area.current?.querySelectorAll('.column').item(index);
      if (side !== table.side) column?.children[first]?.scrollIntoView({ block: 'nearest' });
    });
  };

  return (
    <>
      <input
        type="search"
        aria-label="Filter columns"
        placeholder="Filter by name or expression"
        onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
      />
      <div
        class={entry ? 'mapping has-pick' : 'mapping'}
        ref={area}
        style={{ '--row': `${ROW_HEIGHT}px` }}
      >
        <Lines view={view} columns={columns} lit={lit} scrolls={scrolls} />
        {columns.map(({ side, left, right, rows }) => (
          <div
            key={side}
            class="column"
            role="group"
            aria-label={SIDE_NAMES[side]}
            style={{ left: `${left}%`, width: `${right - left}%` }}
            onScroll={({ currentTarget }) =>
              (scrolls.value = { ...scrolls.value, [side]: currentTarget.scrollTop })
            }
          >
            {rows.map((row) =>
              rowButton(row, !!row.entry && lit.has(row.entry.id), ({ detail }) =>
                choose(row, detail === 2),
              ),
            )}
          </div>
        ))}
      </div>
      <p class="picked-entry">
        {entry ? (
          <>
            <b>{entry.name}</b> {entry.type} {entry.expression && <code>= {entry.expression}</code>}{' '}
            {entry.problem}
          </>
        ) : (
          `Click a column to see what it is linked to${isInEditor ? '. Double-click to open its XML' : ''}.`
        )}
      </p>
    </>
  );
}

function rowButton(
  { table, entry }: MappingRow,
  isLit: boolean,
  onClick: (event: MouseEvent) => void,
): VNode {
  if (!entry) {
    return (
      <button class="table-name" title={table.notes.join(', ')} onClick={onClick}>
        <b>{table.name}</b> <small>{table.notes.join(' · ')}</small>
      </button>
    );
  }
  const { name, type, depth, role, flags, expression, problem } = entry;
  return (
    <button
      class={`entry ${role}${isLit ? ' lit' : ''}${problem ? ' has-problem' : ''}`}
      style={{ paddingLeft: `${8 + 12 * depth}px` }}
      title={[`${name} ${type}`, expression, problem].filter(Boolean).join('\n')}
      onClick={onClick}
    >
      <span class="name">
        {problem && '⚠ '}
        {name}
      </span>
      {[...new Set([...(role === 'key' ? ['join key'] : []), ...flags])].map((flag) => (
        <small class="flag">{flag}</small>
      ))}
      <code>{expression || type}</code>
    </button>
  );
}

/** Apart from the rows, so that scrolling only draws the lines again. */
function Lines({
  view,
  columns,
  lit,
  scrolls,
}: {
  view: MappingView;
  columns: readonly MappingColumn[];
  lit: ReadonlySet<number>;
  scrolls: Scrolls;
}): VNode {
  const ends = new Map<string, { column: MappingColumn; y: number }>(
    columns.flatMap((column) =>
      column.rows.map(
        ({ entry }, index) =>
          [
            `${entry?.id}`,
            { column, y: (index + 0.5) * ROW_HEIGHT - (scrolls.value[column.side] ?? 0) },
          ] as const,
      ),
    ),
  );
  const height = window.innerHeight;
  const paths = { plain: '', lit: '' };
  for (const { from, to } of linksOf(view)) {
    const [start, end] = [ends.get(from), ends.get(to)];
    if (!start || !end) continue;
    const isLit = lit.has(Number(from)) && lit.has(Number(to));
    // Hundreds of lines to rows out of sight would only fill the gap.
    if (!isLit && [start, end].some(({ y }) => y < 0 || y > height)) continue;
    const x = end.column.left;
    const origin = start.column === end.column ? x : start.column.right;
    const bend =
      start.column === end.column ? x - (3.5 * 800) / window.innerWidth : (origin + x) / 2;
    paths[isLit ? 'lit' : 'plain'] +=
      `M${origin} ${start.y}C${bend} ${start.y} ${bend} ${end.y} ${x} ${end.y}`;
  }
  return (
    <svg aria-hidden="true" viewBox="0 0 100 1" preserveAspectRatio="none">
      <path d={paths.plain} />
      <path class="lit" d={paths.lit} />
    </svg>
  );
}
