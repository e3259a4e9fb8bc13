// In a large picture, the browser is spared what lies out of sight. Nothing is rendered again for it.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { groupBy } from '../../../server/src/text/collections';
import { boundsOf, type Box, centerOf, grown, intersects } from '../layout/geometry';
import { focused } from '../state/selection';
import { visibleBox } from '../state/viewport';

export const LARGE_PICTURE = 300;
const TILE_SIZE = 700;
/** Room for badges, halos and arrowheads. */
const OVERHANG = 40;

export interface Tiled {
  readonly id: string;
  readonly box: Box;
  readonly shape: VNode;
}

export function Tiles({ items }: { items: readonly Tiled[] }): VNode {
  if (items.length < LARGE_PICTURE) return <>{items.map(({ shape }) => shape)}</>;
  const tiles = groupBy(items, ({ box }) => {
    const { x, y } = centerOf(box);
    return `${Math.floor(x / TILE_SIZE)} ${Math.floor(y / TILE_SIZE)}`;
  });
  return (
    <>
      {[...tiles].map(([key, own]) => {
        const [area, ids] = [
          grown(boundsOf(own.map(({ box }) => box)), OVERHANG),
          new Set(own.map(({ id }) => id)),
        ];
        const classes = computed(() =>
          intersects(area, visibleBox.value) || ids.has(focused.value ?? '')
            ? 'tile'
            : 'tile is-away',
        );
        // Chromium goes on laying out a hidden <g>, but not a hidden <svg>.
        return (
          <svg key={key} class={classes} overflow="visible">
            {own.map(({ shape }) => shape)}
          </svg>
        );
      })}
    </>
  );
}
