import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { type Box, grown, zoomToFit } from '../layout/geometry';
import { marks } from '../state/highlight';
import { nodeBoxes, picture } from '../state/picture';
import { canvasSize, panTo, visibleBox } from '../state/viewport';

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
  return (
    <svg
      class="minimap"
      aria-hidden="true"
      width={Math.max(MIN_SIDE, area.width * scale)}
      height={Math.max(MIN_SIDE, area.height * scale)}
      viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}
      onPointerDown={panToPointer}
      onPointerMove={panToPointer}
    >
      <path class="minimap-hops" d={frames} />
      <path class="minimap-hops" d={hops} />
      <path class="minimap-cards" d={cards} />
      <path class="minimap-lit" d={litCards} />
      <path class="minimap-view" d={view} />
    </svg>
  );
}

function panToPointer(event: PointerEvent): void {
  if (event.buttons !== 1) return;
  const minimap = event.currentTarget as SVGSVGElement;
  if (event.type === 'pointerdown') minimap.setPointerCapture(event.pointerId);
  else if (!minimap.hasPointerCapture(event.pointerId)) return;
  panTo(
    new DOMPoint(event.clientX, event.clientY).matrixTransform(minimap.getScreenCTM()?.inverse()),
  );
}
