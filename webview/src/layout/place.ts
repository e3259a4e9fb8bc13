import type { ELK } from 'elkjs/lib/elk-api';
import { adjacencyOf, finishOrder } from '../../../server/src/analysis/graph';
import { MAX_LAYOUT } from '../../../server/src/text/limits';
import { Refusal } from '../../../server/src/text/refusal';
import { type Direction, placeInLayers } from './automatic';
import type { Size } from './geometry';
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
  if (scene.groups.length > 0) return placeInGroups(elk, scene, direction, room, given);
  const layered = await placeInLayers(elk, scene, direction, room.width / room.height);
  return direction === 'DOWN' ? { placement: layered } : pack(scene, layered, room, { given });
}

function refuseTooLarge({ nodes, edges }: Scene): void {
  const successors = adjacencyOf(edges);
  const columns = new Map<string, number>();
  const placed = new Set<string>();
  for (const id of finishOrder(successors.keys(), successors).reverse()) {
    placed.add(id);
    for (const next of successors.get(id) ?? [])
      if (!placed.has(next))
        columns.set(next, Math.max(columns.get(next) ?? 0, (columns.get(id) ?? 0) + 1));
  }
  // A step without input is drawn next to where it leads.
  const stretches = edges.reduce(
    (sum, { from, to }) =>
      sum + (columns.has(from) ? Math.abs((columns.get(to) ?? 0) - (columns.get(from) ?? 0)) : 1),
    0,
  );
  if (nodes.length > MAX_LAYOUT.nodes || stretches > MAX_LAYOUT.stretches)
    throw new Refusal(
      `The graph is too large to lay out: it has ${nodes.length} nodes and ${edges.length} lines.`,
    );
}
