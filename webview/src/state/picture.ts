// Decides when the layout is stale. Nothing else starts one.
import { computed, effect, signal, untracked } from '@preact/signals';
import { Refusal } from '../../../server/src/text/refusal';
import { send } from '../host';
import type { Direction } from '../layout/automatic';
import type { Box, Size } from '../layout/geometry';
import { isTooLarge } from '../layout/limits';
import { canvasMeasure } from '../layout/measure';
import type { Packing } from '../layout/pack';
import { placeAutomatically } from '../layout/place';
import { placeAsSaved } from '../layout/saved';
import { type Placement, type Scene, sceneOf } from '../layout/scene';
import { layoutEngine } from '../layout/worker';
import { graph, openedIds, shownPart } from './graph';
import { remembered } from './remembered';

export type LayoutMode = Direction | 'SAVED';

export interface Picture {
  readonly scene: Scene;
  readonly placement: Placement;
  /** Changes when the user asks for another arrangement, but not when the file is edited. */
  readonly arrangement: string;
}

export const layoutMode = remembered<LayoutMode>('layoutMode', 'RIGHT');

/** The room that the layout is made for. It is remembered, so a reload gives the same picture. */
export const frame = remembered<Size | undefined>('frame', undefined);

/** Decided once per arrangement, so that an edit cannot flip it. */
const chosenPacking = remembered<{ arrangement: string; packing?: Packing } | undefined>(
  'packing',
  undefined,
);

export const picture = signal<Picture | undefined>(undefined);
export const isLayingOut = signal(false);
/** Why the last layout gave no picture. */
export const failure = signal<string | undefined>(undefined);

export const nodeBoxes = computed(() => {
  const { scene, placement } = picture.value ?? {};
  return new Map(
    placement?.nodes.map((box, index): [string, Box] => [scene?.nodes[index]?.id ?? '', box]),
  );
});

interface Request {
  readonly scene: Scene;
  readonly mode: LayoutMode;
  readonly room: Size;
  readonly arrangement: string;
  readonly shape: string;
}

const measure = canvasMeasure();
let latest: Request | undefined;
let placed: { shape: string; placement: Placement } | undefined;

effect(() => {
  const [current, mode, room] = [graph.value, layoutMode.value, frame.value];
  if (!current || !room) {
    picture.value = latest = undefined;
    return;
  }
  const scene = sceneOf(current, measure);
  const arrangement =
    `${mode} ${room.width} ${room.height} ${shownPart.value ?? openedIds.value?.[0] ?? ''}`.trimEnd();
  latest = { scene, mode, room, arrangement, shape: arrangement + shapeOf(scene, mode) };
  untracked(() => void catchUp());
});

/** Lays out one request at a time, and skips those that a newer one has overtaken. */
async function catchUp(): Promise<void> {
  if (isLayingOut.value) return;
  try {
    while (latest && latest.shape !== placed?.shape) {
      isLayingOut.value = true;
      failure.value = undefined;
      const request = latest;
      placed = { shape: request.shape, placement: await place(request) };
    }
    if (latest && placed) {
      picture.value = {
        scene: latest.scene,
        placement: placed.placement,
        arrangement: latest.arrangement,
      };
    }
  } catch (error) {
    const cause =
      error instanceof Refusal ? error.message : `The automatic layout failed (${String(error)}).`;
    const hasPositions =
      !!latest && !graph.value?.isProject && latest.mode !== 'SAVED' && !isTooLarge(latest.scene);
    if (hasPositions)
      send({
        type: 'failure',
        message: `${cause} The saved positions are shown.`,
      });
    failure.value = cause;
    picture.value = undefined;
    if (hasPositions) queueMicrotask(() => (layoutMode.value = 'SAVED'));
  } finally {
    isLayingOut.value = false;
  }
}

async function place({ scene, mode, room, arrangement }: Request): Promise<Placement> {
  const last = picture.value?.arrangement === arrangement ? picture.value : undefined;
  const isSameSize = last?.scene.nodes.length === scene.nodes.length;
  if (mode === 'SAVED') return placeAsSaved(scene, isSameSize ? last.placement.stretch : undefined);
  const chosen = chosenPacking.value?.arrangement === arrangement ? chosenPacking.value : undefined;
  const { placement, packing } = await placeAutomatically(
    await layoutEngine(),
    scene,
    mode,
    room,
    chosen?.packing,
  );
  chosenPacking.value = { arrangement, packing };
  return placement;
}

/** All that a layout depends on. Names are left out, so that a rename moves nothing. */
function shapeOf({ nodes, edges, notes, groups }: Scene, mode: LayoutMode): string {
  const indexOf = new Map(nodes.map(({ id }, index) => [id, index]));
  const isSaved = mode === 'SAVED';
  return JSON.stringify([
    nodes.map(({ width, height, position }) => [width, height, isSaved && position]),
    edges.map(({ from, to, kind, enabled, shownLabel }) => [
      indexOf.get(from),
      indexOf.get(to),
      kind,
      kind === 'failure' && enabled,
      shownLabel?.width,
    ]),
    groups.map(({ members, titleWidth }) => [titleWidth, members.map((id) => indexOf.get(id))]),
    isSaved && notes.map(({ width, height, position }) => [width, height, position]),
  ]);
}
