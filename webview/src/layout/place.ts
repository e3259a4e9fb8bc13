import type { ELK } from 'elkjs/lib/elk-api';
import { type Direction, placeInLayers } from './automatic';
import type { Size } from './geometry';
import { refuseTangle, refuseTooLarge } from './limits';
import { placeInGroups } from './nested';
import { pack, type Packing } from './pack';
import type { Placement, Scene } from './scene';

/** Pass the packing of an earlier result to keep the picture's shape across an edit. */
export async function placeAutomatically(
  elk: ELK,
  scene: Scene,
  direction: Direction,
  room: Size,
  given?: Packing,
): Promise<{ placement: Placement; packing?: Packing }> {
  refuseTooLarge(scene);
  refuseTangle(scene);
  if (scene.groups.length > 0) return placeInGroups(elk, scene, direction, room, given);
  const layered = await placeInLayers(elk, scene, direction, room.width / room.height);
  return direction === 'DOWN' ? { placement: layered } : pack(scene, layered, room, { given });
}
