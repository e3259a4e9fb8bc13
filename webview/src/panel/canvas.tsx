import { computed, type ReadonlySignal, signal, useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Backdrop, edgeClasses, EdgeShape, nodeClasses, NodeShape } from '../drawing/shapes';
import { describeNode } from '../drawing/step-card';
import { addStep, showMenu } from '../editing/actions';
import { DragShape, Port, startDrag } from '../editing/dragging';
import { Remark } from '../editing/remark';
import { canGrow } from '../editing/state';
import { directRoute } from '../layout/direct';
import { boundsOf, type Box, type Size } from '../layout/geometry';
import type { Route, SizedEdge, SizedNode } from '../layout/scene';
import { graph, isEditable, nodesById, notice, showNeighbours } from '../state/graph';
import { marks, showsTies } from '../state/highlight';
import { failure, nodeBoxes, picture } from '../state/picture';
import { open, select, selected, selectSecond } from '../state/selection';
import { attachViewport, canvasSize, transform } from '../state/viewport';
import { focusGraph, followFocus, handleGraphKey, noteFocus, takeIdleFocus } from './keyboard';
import { Minimap } from './minimap';
import { RouteLabels } from './route-labels';
import { LARGE_PICTURE, Tiles } from './tiles';
import { useSize } from './use-size';

const UNREADABLE_ZOOM = 0.25;

// Bound straight to attributes, so panning and highlighting never render the picture again.
const transformAttribute = computed(() => {
  const { x, y, k } = transform.value;
  return `translate(${x} ${y}) scale(${k})`;
});
const pictureClasses = computed(() =>
  marks.value.size > 0 && !graph.value?.review ? 'picture has-marks' : 'picture',
);
const viewportClasses = computed(() =>
  transform.value.k < UNREADABLE_ZOOM && nodesById.value.size >= LARGE_PICTURE
    ? 'viewport is-far'
    : 'viewport',
);

/** The graph is one stop for Tab, and hands the focus on to a step. */
const hasFocus = signal(false);
const tabIndex = computed(() => (hasFocus.value ? -1 : 0));

function enter({ target, currentTarget }: FocusEvent): void {
  hasFocus.value = true;
  if (target === currentTarget && (target as Element).matches(':focus-visible')) focusGraph();
}

function setCanvasSize(size: Size): void {
  canvasSize.value = size;
}

export function Canvas(): VNode {
  const area = useSize<HTMLDivElement>(setCanvasSize);
  const svg = useRef<SVGSVGElement | null>(null);
  useLayoutEffect(() => {
    if (svg.current) attachViewport(svg.current, startDrag);
    document.addEventListener('click', handleAnyClick, { capture: true });
    document.addEventListener('focusin', noteFocus);
    // A click gives the focus to what it hits, just after the window gets it.
    window.addEventListener('focus', () => setTimeout(takeIdleFocus));
  }, []);
  return (
    <div class="canvas" ref={area}>
      <svg
        ref={svg}
        role="application"
        aria-label="Job graph. Arrow keys move, Enter selects, Shift+Enter selects the other end of a path, Control+Enter opens a called job, and typing searches. With Edit on, Shift+F10 lists what can be changed."
        tabindex={tabIndex}
        onFocusIn={enter}
        onFocusOut={() => (hasFocus.value = false)}
        onPointerDown={(event) => (pressed = { id: itemOf(event) })}
        onClick={handleClick}
        onContextMenu={handleMenu}
        onKeyDown={handleGraphKey}
      >
        <g class={viewportClasses} transform={transformAttribute}>
          <Picture />
          <DragShape />
        </g>
      </svg>
      <Placeholder />
      <Minimap />
      <Remark />
      <FocusKeeper />
    </div>
  );
}

/** Apart from the picture, which would otherwise be rendered again for each selection. */
function FocusKeeper(): null {
  useEffect(followFocus, [picture.value, selected.value]);
  return null;
}

function Picture(): VNode | null {
  if (!picture.value) return null;
  const { scene, placement } = picture.value;
  return (
    <g class={pictureClasses}>
      <Backdrop scene={scene} placement={placement} />
      <Tiles
        items={scene.edges.map((edge, index) => {
          const route = placement.edges[index] ?? { points: [] };
          const box = boundsOf(route.label ? [...route.points, route.label] : route.points);
          return { id: edge.id, box, shape: <Edge key={edge.id} edge={edge} route={route} /> };
        })}
      />
      <Ties />
      <Tiles
        items={scene.nodes.map((node, index) => {
          const box = placement.nodes[index] ?? placement.bounds;
          return { id: node.id, box, shape: <Node key={node.id} node={node} box={box} /> };
        })}
      />
      <RouteLabels />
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

function useLitClasses(id: string, classes: string): ReadonlySignal<string> {
  return useMemo(
    () => computed(() => (marks.value.has(id) ? `${classes} lit ${marks.value.get(id)}` : classes)),
    [id, classes],
  );
}

function Node({ node, box }: { node: SizedNode; box: Box }): VNode {
  const attributes = {
    class: useLitClasses(node.id, nodeClasses(node)),
    'data-id': node.id,
    role: 'button',
    tabindex: -1,
    'aria-label': describeNode(node, '. '),
    'aria-pressed': useComputed(() => `${marks.value.get(node.id) === 'selected'}`),
  };
  return (
    <NodeShape node={node} box={box} attributes={attributes}>
      {node.state !== 'ghost' && <Port {...box} />}
    </NodeShape>
  );
}

function Edge({ edge, route }: { edge: SizedEdge; route: Route }): VNode {
  const attributes = {
    class: useLitClasses(edge.id, edgeClasses(edge)),
    'data-id': edge.kind === 'tie' ? undefined : edge.id,
  };
  return <EdgeShape edge={edge} route={route} nodes={nodesById.peek()} attributes={attributes} />;
}

function Placeholder(): VNode | null {
  if (picture.value?.scene.nodes.length || (notice.value && !graph.value)) return null;
  const text = picture.value
    ? `This ${graph.value?.isProject ? 'project' : 'file'} has no ${graph.value?.stepNoun} yet.`
    : (failure.value ?? 'Laying out…');
  return (
    <p class="placeholder">
      {text}
      {picture.value && canGrow.value && (
        <button class="button" onClick={() => void addStep()}>
          Add one
        </button>
      )}
    </p>
  );
}

function itemOf(event: Event): string | undefined {
  return (event.target as Element).closest<SVGElement>('[data-id]')?.dataset.id;
}

/** The first click can open a pane, which moves the picture or covers it before the second one lands. */
let firstClicked: string | undefined;

/** A press ends the typing in a form, and that edit can move the card before the button is let go. */
let pressed: { id: string | undefined } | undefined;

function handleClick(event: MouseEvent): void {
  const id = (firstClicked = event.detail > 0 && pressed ? pressed.id : itemOf(event));
  pressed = undefined;
  if (id && (event.target as Element).closest('.more')) return showNeighbours(id);
  const addsEnd = event.shiftKey || event.ctrlKey || event.metaKey;
  if (id && addsEnd && nodesById.value.has(id)) selectSecond(id);
  else if (id ?? !addsEnd) select(id);
}

function handleMenu(event: MouseEvent): void {
  if (!isEditable.value) return;
  event.preventDefault();
  // The key for the menu has its own handler, which knows the step that is meant.
  if (event.button === 2 || event.ctrlKey)
    void showMenu(itemOf(event), { x: event.clientX, y: event.clientY });
}

function handleAnyClick(event: MouseEvent): void {
  if (event.detail < 2) firstClicked = undefined;
  if (!firstClicked) return;
  event.stopPropagation();
  getSelection()?.removeAllRanges();
  if (event.detail === 2) open(firstClicked);
}
