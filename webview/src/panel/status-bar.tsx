import type { Signal } from '@preact/signals';
import { ChevronLeft, ChevronRight, CircleX, TriangleAlert } from 'lucide';
import type { VNode } from 'preact';
import { isErrorHop } from '../../../server/src/protocol/hop-role';
import { counted, listed } from '../../../server/src/text/wording';
import { Icon } from '../drawing/icon';
import { detailsMode } from '../state/details';
import { fieldRoute, pickedField } from '../state/field-route';
import { graph, nodesById } from '../state/graph';
import {
  followsDisabledHops,
  followsErrorHops,
  paths,
  shownPath,
  showsTies,
  surroundings,
} from '../state/highlight';
import { showFailure } from '../state/run';
import { pathIndex, select } from '../state/selection';
import { IconButton } from './icon-button';
import { Legend } from './legend';

/** The second row has a fixed height, so that a selection never resizes the canvas. */
export function StatusBar(): VNode {
  const edges = graph.value?.edges ?? [];
  const hops = `${graph.value?.hopNoun}s`;
  return (
    <footer class="status-bar">
      <Legend />
      <div class="tracing">
        <Verdict />
        <div class="trace" role="status">
          {fieldRoute.value ? (
            <Route />
          ) : paths.value ? (
            <Paths />
          ) : surroundings.value ? (
            <Surroundings />
          ) : (
            <Overview />
          )}
        </div>
        {!!graph.value?.ties.length && (
          <Toggle
            label="Hidden links"
            title="Show the links that have no wire, such as from a connection to its users"
            state={showsTies}
          />
        )}
        {edges.some(isErrorHop) && <Toggle label={`Error ${hops}`} state={followsErrorHops} />}
        {edges.some(({ enabled }) => !enabled) && (
          <Toggle label={`Disabled ${hops}`} state={followsDisabledHops} />
        )}
      </div>
    </footer>
  );
}

function Verdict(): VNode | null {
  const run = graph.value?.run;
  if (!run) return null;
  return run.hasFailed ? (
    <button class="link verdict" title="Show the failure" onClick={showFailure}>
      <Icon icon={CircleX} size={13} /> <span>{run.verdict}</span>
    </button>
  ) : (
    <span>{run.verdict}</span>
  );
}

function Overview(): VNode | null {
  if (!graph.value) return null;
  const { problems, stepNoun, remark, review, run } = graph.value;
  const nodes = graph.value.nodes.filter(
    ({ state, change }) => state !== 'ghost' && change !== 'removed',
  );
  const edges = graph.value.edges.filter(({ change }) => change !== 'removed');
  const showJob = (): void => {
    select(undefined);
    detailsMode.value = 'open';
  };
  return (
    <>
      <span>
        {counted(nodes.length, stepNoun)}, {counted(edges.length, graph.value.hopNoun)}
      </span>
      {remark && <span class="hint">{remark}</span>}
      {problems.length > 0 && !review && !run && (
        <button class="link" onClick={showJob}>
          <Icon icon={TriangleAlert} size={13} /> {counted(problems.length, 'problem')} elsewhere in
          the file
        </button>
      )}
    </>
  );
}

function Route(): VNode {
  const count = fieldRoute.value?.names.size ?? 0;
  const sources = fieldRoute.value?.sources ?? [];
  return (
    <span title={sources.join('\n')}>
      The route of {pickedField.value?.name}, through {counted(count, graph.value?.stepNoun ?? '')}
      {sources.length > 0 && `, from ${listed(sources, 2)}`}
    </span>
  );
}

function Surroundings(): VNode {
  const count = (side: 'upstream' | 'downstream'): VNode => (
    <span class={`swatch ${side}`}>
      {(surroundings.value?.[side].size ?? 1) - 1} {side}
    </span>
  );
  return (
    <>
      {count('upstream')}
      {count('downstream')}
      <span class="hint">Shift+click another for the paths between</span>
    </>
  );
}

function Paths(): VNode | null {
  if (!paths.value) return null;
  const { start, end, count, isExact, pathAt } = paths.value;
  const ends = [start, end].map((id) => nodesById.value.get(id)?.name);
  if (count === 0n) return <span class="hint">No path between {ends.join(' and ')}</span>;
  const total = `${isExact ? '' : 'at least '}${count.toLocaleString('en-US')}`;
  const path = shownPath.value;
  const index = path ? (pathIndex.value ?? 0) : -1;
  return (
    <>
      <IconButton
        icon={ChevronLeft}
        label="Previous path"
        isDisabled={index < 0}
        onClick={() => (pathIndex.value = index > 0 ? index - 1 : undefined)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next path"
        isDisabled={!pathAt(index + 1)}
        onClick={() => (pathIndex.value = index + 1)}
      />
      <strong>
        {path
          ? `Path ${index + 1} of ${total}, ${counted(path.length - 1, graph.value?.hopNoun ?? '')}`
          : `${total} ${count === 1n ? 'path' : 'paths'}`}
      </strong>
      <span class="hint">{ends.join(' → ')}</span>
    </>
  );
}

function Toggle({
  label,
  title,
  state,
}: {
  label: string;
  title?: string;
  state: Signal<boolean>;
}): VNode {
  const toggle = (): void => {
    state.value = !state.value;
    pathIndex.value = undefined;
  };
  return (
    <label title={title ?? `Follow ${label.toLowerCase()} when highlighting`}>
      <input type="checkbox" checked={state.value} onChange={toggle} />
      {label}
    </label>
  );
}
