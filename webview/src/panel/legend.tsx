import type { VNode } from 'preact';
import { capitalized } from '../../../server/src/text/wording';
import { ChangeBadge } from '../drawing/change-badge';
import { hopClasses, HopLine, type Look, lookOf } from '../drawing/hop-line';
import { graph } from '../state/graph';
import { shownEdges } from '../state/highlight';

const KIND_NAMES: Readonly<Record<Look, string>> = {
  main: 'Rows',
  always: 'Always',
  success: 'On success',
  failure: 'On failure',
  true: 'True',
  false: 'False',
  case: 'Case',
  lookup: 'Lookup',
  error: 'Error rows',
  reject: 'Reject',
  iterate: 'Iterate',
  trigger: 'Trigger',
  'failure-trigger': 'On error',
  'run-if': 'Run if',
  tie: 'Hidden link',
  call: 'Calls',
  'likely-call': 'Probably calls',
  reads: 'Is read by',
  writes: 'Writes',
  updates: 'Reads and writes',
  uses: 'Uses',
};

const SAMPLE_ROUTE = {
  points: [
    { x: 0, y: 7 },
    { x: 28, y: 7 },
  ],
};

/** Lists only what this graph has. */
export function Legend(): VNode {
  const [edges, nodes] = [shownEdges.value, graph.value?.nodes ?? []];
  const kinds = (Object.keys(KIND_NAMES) as Look[]).filter((kind) =>
    edges.some((edge) => lookOf(edge) === kind),
  );
  const hop = (kind: Look, enabled: boolean, name: string): VNode =>
    entry(
      name,
      hopClasses(kind, enabled),
      <HopLine edge={{ problems: [] }} look={kind} route={SAMPLE_ROUTE} />,
    );
  const card = (state: string, name: string): VNode | false =>
    nodes.some((node) => node.state === state) &&
    entry(name, `node ${state}`, <rect class="card" x="2" y="1" width="24" height="12" rx="3" />);
  return (
    <ul class="legend" aria-label="Legend">
      {kinds.map((kind) => hop(kind, true, KIND_NAMES[kind]))}
      {edges.some(({ enabled }) => !enabled) && hop('main', false, 'Disabled')}
      {card('idle', 'Does not run')}
      {card('ghost', 'Missing')}
      {(['added', 'removed', 'changed'] as const)
        .filter((mark) => [...nodes, ...edges].some(({ change }) => change === mark))
        .map((mark) =>
          entry(capitalized(mark), `is-${mark}`, <ChangeBadge change={mark} x={18} y={7} />),
        )}
    </ul>
  );
}

function entry(name: string, classes: string, sample: VNode): VNode {
  return (
    <li>
      <svg width="28" height="14" aria-hidden="true">
        <g class={classes}>{sample}</g>
      </svg>
      {name}
    </li>
  );
}
