// A drag from the dot of a card makes a hop. In the saved layout, a drag of the card moves it.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { centerOf, distance, type Point } from '../layout/geometry';
import { isEditable, nodesById } from '../state/graph';
import { layoutMode, nodeBoxes, picture } from '../state/picture';
import { transform } from '../state/viewport';
import { addStep } from './actions';
import { edit } from './edits';
import { canGrow } from './state';

/** In pixels of the screen. Less than this is a slip of the hand. */
const SLIP = 14;
const GRID = 8;

/** In the picture's own coordinates. */
const drag = signal<
  { id: string; moves: boolean; start: Point; at: Point; over?: string } | undefined
>(undefined);

/** Returns whether the press is its business, so that the view must not be panned. */
export function startDrag(event: MouseEvent): boolean {
  const target = event.target as Element;
  const [id, svg] = [stepAt(target), target.closest('.canvas')];
  const isPort = !!target.closest('.port');
  const moves = layoutMode.value === 'SAVED' && !isPort;
  if (
    event.type !== 'mousedown' ||
    event.button !== 0 ||
    !id ||
    !svg ||
    !(moves ? isEditable.value : isPort)
  )
    return false;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const [{ left, top }, { x, y, k }] = [svg.getBoundingClientRect(), transform.value];
    return { x: (clientX - left - x) / k, y: (clientY - top - y) / k };
  };
  const [start, listening] = [pointOf(event), new AbortController()];
  const follow = (moved: MouseEvent): void => {
    const [at, over] = [pointOf(moved), stepAt(moved.target as Element)];
    if (drag.value ?? distance(start, at) * transform.value.k > SLIP)
      drag.value = { id, moves, start, at, over: over === id ? undefined : over };
  };
  const stop = (): void => {
    listening.abort();
    drag.value = undefined;
  };
  const finish = (): void => {
    const { at, over } = drag.value ?? {};
    stop();
    if (!at) return isPort ? void addStep(id) : undefined;
    if (distance(start, at) * transform.value.k <= SLIP) return;
    // The click that follows would take the selection away.
    addEventListener('click', (click) => click.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(0),
    });
    if (moves) move(id, { x: at.x - start.x, y: at.y - start.y });
    else if (over) void edit({ op: 'connect', from: id, to: over });
    else void addStep(id);
  };
  addEventListener('mousemove', follow, listening);
  addEventListener('mouseup', finish, listening);
  addEventListener('keydown', ({ key }) => key === 'Escape' && stop(), listening);
  return true;
}

function move(step: string, by: Point): void {
  const { x = 0, y = 0 } = nodesById.value.get(step)?.position ?? {};
  const stretch = picture.value?.placement.stretch ?? { x: 1, y: 1 };
  const snapped = (offset: number): number => Math.round(offset / GRID) * GRID;
  // What is left of the origin is out of reach in Spoon.
  const placed = (old: number, offset: number): number =>
    Math.max(Math.min(0, old), old + snapped(offset));
  void edit({
    op: 'moveStep',
    step,
    x: placed(x, by.x / stretch.x),
    y: placed(y, by.y / stretch.y),
  });
}

function stepAt(element: Element): string | undefined {
  return element.closest?.<SVGElement>('.node:not(.ghost)')?.dataset.id;
}

export function Port({ width, height }: { width: number; height: number }): VNode | null {
  const place = layoutMode.value === 'DOWN' ? `${width / 2} ${height}` : `${width} ${height / 2}`;
  return canGrow.value ? (
    <g class="port" transform={`translate(${place})`}>
      <title>Drag to connect, or click to add a step</title>
      <circle r="8" />
      <path d="M-4 0H4M0-4V4" />
    </g>
  ) : null;
}

export function DragShape(): VNode | null {
  const box = nodeBoxes.value.get(drag.value?.id ?? '');
  if (!drag.value || !box) return null;
  const { moves, start, at, over = '' } = drag.value;
  const outline = moves
    ? { ...box, x: box.x + at.x - start.x, y: box.y + at.y - start.y }
    : nodeBoxes.value.get(over);
  const from = centerOf(box);
  return (
    <g class="drag">
      {!moves && <path d={`M${from.x} ${from.y}L${at.x} ${at.y}`} />}
      {outline && (
        <rect x={outline.x} y={outline.y} width={outline.width} height={outline.height} rx="8" />
      )}
    </g>
  );
}
