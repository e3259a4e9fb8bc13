import { computed, useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { shortened } from '../../../server/src/text/wording';
import { Backdrop, EdgeShape, NodeShape } from '../drawing/shapes';
import { describeNode } from '../drawing/step-card';
import { directRoute } from '../layout/direct';
import type { Box, Size } from '../layout/geometry';
import type { Route, SizedEdge, SizedNode } from '../layout/scene';
import { fieldRoute } from '../state/field-route';
import { graph, nodesById, notice } from '../state/graph';
import { marks, showsTies } from '../state/highlight';
import { failure, nodeBoxes, picture } from '../state/picture';
import { focused, open, select, selectSecond } from '../state/selection';
import { attachViewport, canvasSize, transform } from '../state/viewport';
import { handleGraphKey } from './keyboard';
import { Minimap } from './minimap';
import { useSize } from './use-size';

// Bound straight to attributes, so panning and highlighting never render the picture again.
const transformAttribute = computed(() => {
  const { x, y, k } = transform.value;
  return `translate(${x} ${y}) scale(${k})`;
});
const pictureClasses = computed(() =>
  marks.value.size > 0 && !graph.value?.review ? 'picture has-marks' : 'picture',
);
const tabStop = computed(() =>
  nodesById.value.has(focused.value ?? '') ? focused.value : graph.value?.nodes[0]?.id,
);

function setCanvasSize(size: Size): void {
  canvasSize.value = size;
}

export function Canvas(): VNode {
  const area = useSize<HTMLDivElement>(setCanvasSize);
  const svg = useRef<SVGSVGElement | null>(null);
  useLayoutEffect(() => {
    if (svg.current) attachViewport(svg.current);
    document.addEventListener('click', handleAnyClick, { capture: true });
  }, []);
  return (
    <div class="canvas" ref={area}>
      <svg
        ref={svg}
        role="application"
        aria-label="Job graph. Arrow keys move, Enter selects, Shift+Enter selects the other end of a path, O opens a called job."
        onClick={handleClick}
        onKeyDown={handleGraphKey}
      >
        <g class="viewport" transform={transformAttribute}>
          <Picture />
        </g>
      </svg>
      <Placeholder />
      <Minimap />
    </div>
  );
}

function Picture(): VNode | null {
  if (!picture.value) return null;
  const { scene, placement } = picture.value;
  return (
    <g class={pictureClasses}>
      <Backdrop scene={scene} placement={placement} />
      {scene.edges.map((edge, index) => (
        <Edge key={edge.id} edge={edge} route={placement.edges[index] ?? { points: [] }} />
      ))}
      <Ties />
      {scene.nodes.map((node, index) => (
        <Node key={node.id} node={node} box={placement.nodes[index] ?? placement.bounds} />
      ))}
    </g>
  );
}

function Ties(): VNode | null {
  if (!showsTies.value) return null;
  const cards = [...nodeBoxes.value.values()];
  return (
    <>
      {picture.value?.scene.ties.map((tie) => {
        const [from, to] = [nodeBoxes.value.get(tie.from), nodeBoxes.value.get(tie.to)];
        return (
          from &&
          to && <Edge key={tie.id} edge={tie} route={{ points: directRoute(from, to, cards) }} />
        );
      })}
    </>
  );
}

function Node({ node, box }: { node: SizedNode; box: Box }): VNode {
  const mark = useComputed(() => marks.value.get(node.id)).value;
  const fieldName = useComputed(() => fieldRoute.value?.names.get(node.id)).value;
  const hasTabStop = useComputed(() => tabStop.value === node.id).value;
  const attributes = {
    'data-id': node.id,
    role: 'button',
    tabindex: hasTabStop ? 0 : -1,
    'aria-label': describeNode(node, '. '),
    'aria-pressed': mark === 'selected',
  };
  return (
    <NodeShape node={node} box={box} mark={mark} attributes={attributes}>
      {fieldName && (
        <text class="field-name" x={box.width / 2} y={-5} text-anchor="middle">
          {shortened(fieldName, 32)}
        </text>
      )}
    </NodeShape>
  );
}

function Edge({ edge, route }: { edge: SizedEdge; route: Route }): VNode {
  const mark = useComputed(() => marks.value.get(edge.id)).value;
  const attributes = { 'data-id': edge.kind === 'tie' ? undefined : edge.id };
  return (
    <EdgeShape
      edge={edge}
      route={route}
      nodes={nodesById.peek()}
      mark={mark}
      attributes={attributes}
    />
  );
}

function Placeholder(): VNode | null {
  if (picture.value?.scene.nodes.length || (notice.value && !graph.value)) return null;
  const text = picture.value
    ? `This ${graph.value?.isProject ? 'project' : 'file'} has no ${graph.value?.stepNoun} yet.`
    : (failure.value ?? 'Laying out…');
  return <p class="placeholder">{text}</p>;
}

function itemOf(event: Event): string | undefined {
  return (event.target as Element).closest<SVGElement>('[data-id]')?.dataset.id;
}

/** The first click can open a pane, which moves the picture or covers it before the second one lands. */
let firstClicked: string | undefined;

function handleClick(event: MouseEvent): void {
  const id = (firstClicked = itemOf(event));
  const addsEnd = event.shiftKey || event.ctrlKey || event.metaKey;
  if (id && addsEnd && nodesById.value.has(id)) selectSecond(id);
  else if (id ?? !addsEnd) select(id);
}

function handleAnyClick(event: MouseEvent): void {
  if (event.detail < 2) firstClicked = undefined;
  if (!firstClicked) return;
  event.stopPropagation();
  getSelection()?.removeAllRanges();
  if (event.detail === 2) open(firstClicked);
}
