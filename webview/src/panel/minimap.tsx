import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { centerOf, grown, intersects, zoomToFit, type Box, type Size } from '../layout/geometry';
import { marks, matches } from '../state/highlight';
import { nodeBoxes, picture } from '../state/picture';
import { suspects } from '../state/run';
import { second, selected, wantedInView } from '../state/selection';
import { canvasSize, panTo, transform, visibleBox } from '../state/viewport';

const MAX_SIZE = { width: 200, height: 120 };
const MAX_SHARE = 0.22;
const MIN_SIDE = 36;

const isNeeded = computed(() => {
  const [all, view] = [picture.value?.placement.bounds, grown(visibleBox.value, 2)];
  if (!all || all.width === 0) return false;
  return (
    all.x < view.x ||
    all.y < view.y ||
    all.x + all.width > view.x + view.width ||
    all.y + all.height > view.y + view.height
  );
});

function outline({ x, y, width, height }: Box): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

// One path per layer, however many steps there are.
const cards = computed(() => [...nodeBoxes.value.values()].map(outline).join(''));
const litCards = computed(() =>
  [...nodeBoxes.value].map(([id, box]) => (marks.value.has(id) ? outline(box) : '')).join(''),
);
/** As dots, which stay visible however small the cards get. */
const failures = computed(() =>
  suspects.value
    .flatMap((id) => nodeBoxes.value.get(id) ?? [])
    .map(centerOf)
    .map(({ x, y }) => `M${x} ${y}h0`)
    .join(''),
);
const hops = computed(() =>
  picture.value?.placement.edges
    .map(({ points }) => points.map(({ x, y }, index) => `${index ? 'L' : 'M'}${x} ${y}`).join(''))
    .join(''),
);
const frames = computed(() => picture.value?.placement.groups.map(outline).join(''));
const view = computed(() => outline(visibleBox.value));

/** Appears when part of the picture is out of sight. */
export function Minimap(): VNode | null {
  if (!picture.value || !isNeeded.value) return null;
  const area = grown(picture.value.placement.bounds, 40);
  const scale = Math.min(zoomToFit(area, MAX_SIZE), zoomToFit(area, canvasSize.value) * MAX_SHARE);
  const [width, height] = [area.width, area.height].map((side) =>
    Math.max(MIN_SIDE, side * scale),
  ) as [number, number];
  return (
    <svg
      class="minimap"
      style={cornerFor({ width, height })}
      aria-hidden="true"
      width={width}
      height={height}
      viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}
      onPointerDown={panToPointer}
      onPointerMove={panToPointer}
      onLostPointerCapture={() => (isDragged = false)}
    >
      <path class="minimap-hops" d={frames} />
      <path class="minimap-hops" d={hops} />
      <path class="minimap-cards" d={cards} />
      <path class="minimap-lit" d={litCards} />
      <path class="minimap-failures" d={failures} />
      <path class="minimap-view" d={view} />
    </svg>
  );
}

const INSET = 10;
let corner = 0;
let isDragged = false;

/** It stays where it is until it would cover a card that is selected, found or lit. */
function cornerFor(size: Size): Record<string, string> {
  const [{ x, y, k }, canvas] = [transform.value, canvasSize.value];
  const corners = [1, 0].flatMap((lower) =>
    [1, 0].map((right) => ({
      ...size,
      x: right ? canvas.width - size.width - INSET : INSET,
      y: lower ? canvas.height - size.height - INSET : INSET,
    })),
  );
  const covered = (place: Box, ids: readonly (string | undefined)[]): number =>
    ids.filter((id) => {
      const box = nodeBoxes.value.get(id ?? '');
      return (
        box &&
        intersects(grown(place, 6), {
          x: box.x * k + x,
          y: box.y * k + y,
          width: box.width * k,
          height: box.height * k,
        })
      );
    }).length;
  const chosen = [selected.value, second.value, wantedInView.value?.id];
  const lit = [...matches.value, ...marks.value.keys()];
  const costs = corners.map((place) => 1000 * covered(place, chosen) + covered(place, lit));
  const least = Math.min(...costs);
  if (!isDragged && (costs[corner] !== least || lit.length === 0)) corner = costs.indexOf(least);
  return {
    [corner % 2 ? 'left' : 'right']: `${INSET}px`,
    [corner < 2 ? 'bottom' : 'top']: `${INSET}px`,
  };
}

function panToPointer(event: PointerEvent): void {
  if (event.buttons !== 1) return;
  const minimap = event.currentTarget as SVGSVGElement;
  if (event.type === 'pointerdown') minimap.setPointerCapture(event.pointerId);
  else if (!minimap.hasPointerCapture(event.pointerId)) return;
  isDragged = true;
  panTo(
    new DOMPoint(event.clientX, event.clientY).matrixTransform(minimap.getScreenCTM()?.inverse()),
  );
}
