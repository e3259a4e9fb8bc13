// Lays out each group by itself, and then the groups. A trigger joins the frames and not the cards,
// because it starts a whole group.
import type { ELK } from 'elkjs/lib/elk-api';
import { groupBy } from '../../../server/src/text/collections';
import { type Direction, placeInLayers } from './automatic';
import { type Box, moved, type Size, zoomToFit } from './geometry';
import { pack, type Packing } from './pack';
import {
  FRAME,
  movedRoute,
  type Placement,
  placementOf,
  type Route,
  type Scene,
  type SizedGroup,
  ZOOM,
} from './scene';

/** From this size on, a group is given the panel's shape, and not only its width. */
const LARGE_GROUP = 25;
/** Groups go down the page, as in Studio, unless rows of them are this much larger. */
const MIN_GAIN_OF_ROWS = 1.3;

export async function placeInGroups(
  elk: ELK,
  scene: Scene,
  direction: Direction,
  room: Size,
  given?: Packing,
): Promise<{ placement: Placement; packing: Packing }> {
  const groupOf = new Map(
    scene.groups.flatMap((group) => group.members.map((id) => [id, group] as const)),
  );
  const nodesByGroup = groupBy(scene.nodes, ({ id }) => groupOf.get(id));
  const edgesByGroup = groupBy(scene.edges, ({ from, to }) =>
    groupOf.get(from) === groupOf.get(to) ? groupOf.get(from) : undefined,
  );
  const insides = await Promise.all(
    scene.groups.map(async (group) => {
      const inside = {
        ...scene,
        groups: [],
        nodes: nodesByGroup.get(group) ?? [],
        edges: edgesByGroup.get(group) ?? [],
      };
      return { group, inside, placement: await placeInside(elk, inside, direction, room) };
    }),
  );

  const idOf = (node: string): string => groupOf.get(node)?.id ?? node;
  const outside = {
    nodes: insides.map(({ group, placement }) => ({
      id: group.id,
      ...frameSize(group, placement.bounds),
    })),
    edges: (edgesByGroup.get(undefined) ?? []).map((edge) => ({
      ...edge,
      from: idOf(edge.from),
      to: idOf(edge.to),
    })),
  };
  const arrange = async (stacks: boolean): Promise<{ placement: Placement; packing: Packing }> => {
    const layered = await placeInLayers(elk, outside, stacks ? 'DOWN' : 'RIGHT', 1);
    return pack(outside, layered, room, { given, stacks, keepsOrder: true });
  };
  let outer = await arrange(given?.stacks ?? true);
  const zoomOf = ({ placement }: typeof outer): number =>
    Math.min(ZOOM.comfortable, zoomToFit(placement.bounds, room));
  if (!given && direction === 'RIGHT' && zoomOf(outer) < ZOOM.legible) {
    const inRows = await arrange(false);
    if (zoomOf(inRows) >= Math.max(ZOOM.legible, zoomOf(outer) * MIN_GAIN_OF_ROWS)) outer = inRows;
  }

  const boxes = new Map<string, Box>();
  const routes = new Map<string, Route | undefined>(
    outside.edges.map(({ id }, index) => [id, outer.placement.edges[index]]),
  );
  for (const [index, { inside, placement }] of insides.entries()) {
    const { bounds } = placement;
    const frame = outer.placement.nodes[index] ?? bounds;
    const by = {
      x: frame.x + (frame.width - bounds.width) / 2 - bounds.x,
      y: frame.y + FRAME.top - bounds.y,
    };
    inside.nodes.forEach(({ id }, at) => boxes.set(id, moved(placement.nodes[at] ?? bounds, by)));
    inside.edges.forEach(({ id }, at) =>
      routes.set(id, movedRoute(placement.edges[at] ?? { points: [] }, by)),
    );
  }
  const nodes = scene.nodes.flatMap(({ id }) => boxes.get(id) ?? []);
  const edges = scene.edges.map(({ id }) => routes.get(id) ?? { points: [] });
  return {
    placement: placementOf(nodes, edges, [], outer.placement.nodes),
    packing: outer.packing,
  };
}

async function placeInside(
  elk: ELK,
  inside: Scene,
  direction: Direction,
  room: Size,
): Promise<Placement> {
  if (inside.edges.length === 0 && inside.nodes.length === 1) {
    return placementOf(
      inside.nodes.map(({ width, height }) => ({ x: 0, y: 0, width, height })),
      [],
      [],
    );
  }
  const layered = await placeInLayers(elk, inside, direction, 1);
  if (direction === 'DOWN') return layered;
  const height = inside.nodes.length < LARGE_GROUP ? Infinity : room.height;
  return pack(inside, layered, { width: room.width - 2 * FRAME.side, height }).placement;
}

function frameSize({ titleWidth }: SizedGroup, content: Size): Size {
  return {
    width: Math.max(titleWidth, content.width) + 2 * FRAME.side,
    height: content.height + FRAME.top + FRAME.side,
  };
}
