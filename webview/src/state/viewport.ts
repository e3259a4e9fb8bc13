import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { select as d3Select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import {
  boundsOf,
  type Box,
  centerOf,
  distance,
  grown,
  intersects,
  moved,
  type Point,
  type Size,
  zoomToFit,
} from '../layout/geometry';
import { ZOOM } from '../layout/scene';
import { showsDetails } from './details';
import { edgesById, graph, isWritable } from './graph';
import { matches } from './highlight';
import { frame, layoutMode, nodeBoxes, type Picture, picture } from './picture';
import { remembered } from './remembered';
import { idsOf, selected, wantedInView } from './selection';

const MARGIN = ZOOM.margin;
const MAX_FITTED_ZOOM = 1.15;
/** A change of the panel's shape that is worth a new layout. */
const RESHAPE_FACTOR = 1.3;

export const transform = remembered('transform', { x: 0, y: 0, k: 1 });
/** The arrangement that `transform` belongs to. A new one gets a new view; an edit does not. */
const viewedArrangement = remembered('viewedArrangement', '');
const wasMovedByUser = remembered('wasMovedByUser', false);

export const canvasSize = signal<Size>({ width: 0, height: 0 });
let panelSize: Size | undefined;
let fitsNextPicture = false;
let canvas: SVGSVGElement | undefined;

export const visibleBox = computed((): Box => {
  const { x, y, k } = transform.value;
  return {
    x: -x / k,
    y: -y / k,
    width: canvasSize.value.width / k,
    height: canvasSize.value.height / k,
  };
});

const behaviour = zoom<SVGSVGElement, unknown>()
  .scaleExtent([0.01, 3])
  .clickDistance(4)
  .on('zoom', ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
    transform.value = { x, y, k };
    if (sourceEvent) wasMovedByUser.value = true;
  });

/** `isTaken` gives another gesture the first say. */
export function attachViewport(
  element: SVGSVGElement,
  isTaken: (event: MouseEvent) => boolean,
): void {
  canvas = element;
  behaviour.filter(
    (event: MouseEvent) =>
      !isTaken(event) && (!event.ctrlKey || event.type === 'wheel') && !event.button,
  );
  d3Select(element).call(behaviour).on('dblclick.zoom', null);
  const { x, y, k } = transform.peek();
  moveTo(x, y, k);
}

/** Whether a part of the card, or of the hop's line, is on the screen. */
export function isInSight(id: string): boolean {
  const index = picture.value?.scene.edges.findIndex((edge) => edge.id === id) ?? -1;
  const points = picture.value?.placement.edges[index]?.points ?? [];
  const stretches = points
    .slice(1)
    .map((point, at) => grown(boundsOf([points[at] ?? point, point]), 1));
  return [nodeBoxes.value.get(id) ?? [], stretches]
    .flat()
    .some((box) => intersects(box, visibleBox.value));
}

export function zoomBy(factor: number): void {
  wasMovedByUser.value = true;
  centerOn(centerOf(visibleBox.value), Math.min(3, Math.max(0.01, transform.value.k * factor)));
}

export function panTo(point: Point): void {
  wasMovedByUser.value = true;
  centerOn(point, transform.value.k);
}

export function fit(): void {
  wasMovedByUser.value = false;
  fitsNextPicture = reshape();
  if (!fitsNextPicture && picture.value) showWhole(picture.value.placement.bounds);
}

/** The panel includes the details pane, so that opening that never rearranges the picture. */
export function setPanelSize(size: Size): void {
  if (size.width === 0 || size.height === 0) return;
  panelSize = size;
  if (!frame.value || !wasMovedByUser.value) reshape();
}

// The list of changes never closes, so a review is laid out for the canvas alone.
effect(() => {
  const size = canvasSize.value;
  if (graph.peek()?.review) untracked(() => setPanelSize(size));
});

function reshape(): boolean {
  const [was, now] = [frame.value, graph.value?.review ? canvasSize.value : panelSize];
  const differs = (a: number, b: number): boolean => Math.max(a / b, b / a) > RESHAPE_FACTOR;
  if (!now || (was && !differs(was.width, now.width) && !differs(was.height, now.height)))
    return false;
  frame.value = now;
  return true;
}

effect(() => {
  const current = picture.value;
  if (!current || canvasSize.value.width === 0 || current.arrangement === viewedArrangement.peek())
    return;
  untracked(() =>
    batch(() => {
      open(current);
      // A search can come before the first layout.
      const wanted = selected.value ?? matches.value[0];
      if (wanted) bringIntoView(wanted);
    }),
  );
});

/** It outlasts the selection, which an edit of a hop's end takes away. */
let workedOn: string | undefined;
effect(() => {
  workedOn = edgesById.value.get(selected.value ?? '')?.from ?? selected.value ?? workedOn;
});

// An edit can move every card, so the one that the user works on keeps its place on the screen.
let shown: { arrangement: string; boxes: ReadonlyMap<string, Box> } | undefined;
effect(() => {
  const [before, boxes, arrangement] = [shown, nodeBoxes.value, picture.value?.arrangement ?? ''];
  shown = { arrangement, boxes };
  if (before?.arrangement !== arrangement || !isWritable.peek()) return;
  untracked(() => {
    const middle = centerOf(visibleBox.value);
    const kept = [...before.boxes].flatMap(([old, box]): [string, Box][] => {
      const id = idsOf(old).find((each) => boxes.has(each));
      return id ? [[id, box]] : [];
    });
    const [id, was] =
      kept.find(([each, box]) => each === workedOn && intersects(box, visibleBox.value)) ??
      kept.sort(([, a], [, b]) => distance(a, middle) - distance(b, middle))[0] ??
      [];
    const now = boxes.get(id ?? '');
    if (!was || !now) return picture.value && showWhole(picture.value.placement.bounds);
    if (layoutMode.value !== 'SAVED' && distance(was, now) > 0)
      centerOn(moved(middle, { x: now.x - was.x, y: now.y - was.y }), transform.value.k);
    if (selected.value && !idsOf(selected.value).some((each) => before.boxes.has(each)))
      bringIntoView(selected.value);
  });
});

/** A picture that is too small to read whole opens at its start or its first change, with the minimap. */
function open({ arrangement, placement: { bounds }, scene }: Picture): void {
  viewedArrangement.value = arrangement;
  wasMovedByUser.value = false;
  const isLegibleWhole = zoomToFit(grown(bounds, MARGIN), canvasSize.value) >= ZOOM.legible * 0.9;
  if (isLegibleWhole || fitsNextPicture) {
    fitsNextPicture = false;
    return showWhole(bounds);
  }
  const changed =
    scene.nodes.find(({ change }) => change)?.id ?? scene.edges.find(({ change }) => change)?.from;
  const room = grown(bounds, MARGIN);
  const { width, height } = canvasSize.value;
  const zoomForWidth = width / room.width;
  const k = zoomForWidth >= ZOOM.legible ? Math.min(1, zoomForWidth) : ZOOM.comfortable;
  const targets = new Set(scene.edges.map(({ to }) => to));
  const [start = centerOf(bounds)] = [...nodeBoxes.value]
    .filter(([id]) => (changed ? id === changed : !targets.has(id)))
    .map(([, box]) => centerOf(box))
    .sort((a, b) => a.x + a.y - (b.x + b.y));
  const y = zoomForWidth >= ZOOM.legible && !changed ? room.y : start.y;
  centerOn(
    {
      x: within(start.x, room.x, room.width, width / k),
      y: within(y, room.y, room.height, height / k),
    },
    k,
  );
}

/** As near to `wanted` as the middle of a view can be without showing empty space beyond the picture. */
function within(wanted: number, low: number, size: number, viewSize: number): number {
  const half = Math.min(size, viewSize) / 2;
  return Math.min(Math.max(wanted, low + half), low + size - half);
}

// The details pane opens just after a selection, and takes its room from the canvas.
effect(() => {
  if (canvasSize.value.width === 0) return;
  untracked(() => {
    if (wasMovedByUser.value && !showsDetails.value) return;
    if (!wasMovedByUser.value) takeUpSlack();
    if (wantedInView.value && selected.value) bringIntoView(wantedInView.value.id);
  });
});

effect(() => {
  const wanted = wantedInView.value;
  if (wanted) untracked(() => bringIntoView(wanted.id));
});

/** Leaves no empty margin on one side while the picture runs out of sight on the other. */
function takeUpSlack(): void {
  if (!picture.value) return;
  const [all, view] = [grown(picture.value.placement.bounds, MARGIN), visibleBox.value];
  const shift = (axis: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.max(0, Math.min(all[axis] - view[axis], all[axis] + all[size] - view[axis] - view[size]));
  const by = { x: shift('x', 'width'), y: shift('y', 'height') };
  if (by.x + by.y > 1) centerOn(moved(centerOf(view), by), transform.value.k);
}

/** Pans as little as possible, or centres on something that was wholly out of sight. */
function bringIntoView(id: string): void {
  const edge = edgesById.value.get(id);
  const boxes = (edge ? [edge.from, edge.to] : [id]).flatMap(
    (each) => nodeBoxes.value.get(each) ?? [],
  );
  if (boxes.length === 0) return;
  const [target, view] = [grown(boundsOf(boxes), MARGIN / 2), visibleBox.value];
  const all = grown(picture.value?.placement.bounds ?? target, MARGIN);
  const middle = (axis: 'x' | 'y', size: 'width' | 'height'): number => {
    const [before, after] = [
      target[axis] - view[axis],
      target[axis] + target[size] - view[axis] - view[size],
    ];
    if (before + target[size] < 0 || before > view[size])
      return within(centerOf(target)[axis], all[axis], all[size], view[size]);
    const shift = target[size] > view[size] ? 0 : Math.min(0, before) + Math.max(0, after);
    return centerOf(view)[axis] + shift;
  };
  const center = { x: middle('x', 'width'), y: middle('y', 'height') };
  if (distance(center, centerOf(view)) > 0) centerOn(center, transform.value.k);
}

function showWhole(bounds: Box): void {
  centerOn(
    centerOf(bounds),
    Math.min(MAX_FITTED_ZOOM, zoomToFit(grown(bounds, MARGIN), canvasSize.value)),
  );
}

function centerOn({ x, y }: Point, k: number): void {
  moveTo(canvasSize.value.width / 2 - x * k, canvasSize.value.height / 2 - y * k, k);
}

function moveTo(x: number, y: number, k: number): void {
  if (canvas) behaviour.transform(d3Select(canvas), zoomIdentity.translate(x, y).scale(k));
}
