import type { VNode } from 'preact';
import type { HopKind } from '../../../server/src/model/job';
import { hopClasses, HopLine } from '../drawing/hop-line';
import { graph } from '../state/graph';

const KIND_NAMES: Readonly<Record<HopKind, string>> = {
  main: 'Rows',
  always: 'Always',
  success: 'On success',
  failure: 'On failure',
  true: 'True',
  false: 'False',
  case: 'Case',
  lookup: 'Lookup',
  error: 'Error rows',
};

const SAMPLE_ROUTE = {
  points: [
    { x: 0, y: 7 },
    { x: 28, y: 7 },
  ],
};

/** Lists only what this graph has. */
export function Legend(): VNode {
  const { edges = [], nodes = [] } = graph.value ?? {};
  const kinds = (Object.keys(KIND_NAMES) as HopKind[]).filter((kind) =>
    edges.some((edge) => edge.kind === kind),
  );
  const hop = (kind: HopKind, enabled: boolean, name: string): VNode =>
    entry(
      name,
      hopClasses({ kind, enabled }),
      <HopLine edge={{ kind, problems: [] }} route={SAMPLE_ROUTE} />,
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
