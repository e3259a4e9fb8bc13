// Keeps the author's arrangement. Cards are larger than the icons that the positions were chosen
// for, so the picture is stretched, and what still collides is moved as little as possible.
import { directRoute } from './direct';
import {
  boundsOf,
  type Box,
  boxAround,
  distance,
  grown,
  intersects,
  type Point,
  segments,
  type Size,
  towards,
} from './geometry';
import { refuseTooLarge } from './limits';
import {
  FRAME,
  type Placement,
  placementOf,
  type Route,
  type Scene,
  type SizedEdge,
} from './scene';

/** The room that a hop needs between two cards, with and without a label. */
const GAP = { width: 44, height: 32 };
const LABELLED_GAP = { width: 88, height: 48 };
const FRAMED_GAP = { width: 140, height: 90 };
const MARGIN = 12;
const MAX_STRETCH = 3;
const ICON_SIZE = 32;
const LABEL_SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];

/** With the stretch of an earlier placement, a step that is moved moves no other. */
export function placeAsSaved(scene: Scene, earlier?: Point): Placement {
  refuseTooLarge(scene);
  const positions = savedPositions(scene);
  const placed = scene.nodes.map((node) => ({ ...node, ...(positions.get(node.id) ?? ORIGIN) }));
  const gap =
    scene.groups.length > 0
      ? FRAMED_GAP
      : scene.edges.some(({ shownLabel }) => shownLabel)
        ? LABELLED_GAP
        : GAP;
  const stretch = earlier ?? {
    x: stretchAlong('x', placed, gap),
    y: stretchAlong('y', placed, gap),
  };
  const stretched = ({ x, y }: Point): Point => ({ x: x * stretch.x, y: y * stretch.y });

  const taken: Box[] = [];
  const claim = (wanted: Box, margin: number, mayRise = true): Box => {
    const box = nearestFreeBox(wanted, taken, margin, mayRise);
    taken.push(box);
    return box;
  };
  // From the top down, and only ever downwards, so that what was above stays above.
  const boxes = new Map(
    placed
      .toSorted((a, b) => a.y - b.y)
      .map((node) => [node.id, claim(boxAround(stretched(node), node), GAP.height, false)]),
  );
  const nodes = scene.nodes.flatMap(({ id }) => boxes.get(id) ?? []);
  const notes = scene.notes.map(({ position, width, height }) =>
    claim(
      {
        ...stretched({ x: position.x - ICON_SIZE / 2, y: position.y - ICON_SIZE / 2 }),
        width,
        height,
      },
      MARGIN,
    ),
  );

  const frames = scene.groups.map(({ members, titleWidth }) => {
    const { x, y, width, height } = grown(
      boundsOf(members.flatMap((id) => boxes.get(id) ?? [])),
      FRAME.side / 2,
    );
    const top = FRAME.top - FRAME.side / 2;
    return {
      x,
      y: y - top,
      width: Math.max(width, titleWidth + 2 * FRAME.side),
      height: height + top,
    };
  });
  // Labels must keep clear of the titles too.
  taken.push(
    ...frames.map((frame, index) => ({
      ...frame,
      width: (scene.groups[index]?.titleWidth ?? 0) + FRAME.side,
      height: FRAME.top - FRAME.side / 2,
    })),
  );

  const pairs = new Set<string>();
  const edges = scene.edges.map((edge): Route => {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    if (!from || !to) return { points: [] };
    // A second hop between the same two steps would hide the first.
    const pair = [edge.from, edge.to].sort().join(' ');
    const points = directRoute(from, to, nodes, pairs.has(pair));
    pairs.add(pair);
    return { points, label: edge.shownLabel && claim(labelBox(edge.shownLabel, points, taken), 0) };
  });
  return { ...placementOf(nodes, edges, notes, frames), stretch };
}

const ORIGIN: Point = { x: 0, y: 0 };

/** A step without a position, such as a ghost, goes next to a step that it has a hop with. */
function savedPositions({ nodes, edges }: Scene): Map<string, Point | undefined> {
  const positions = new Map(nodes.map(({ id, position }) => [id, position]));
  const beside = ({ from, to }: SizedEdge, id: string): Point | undefined => {
    const other = from === id ? positions.get(to) : to === id ? positions.get(from) : undefined;
    return other && { x: other.x + (to === id ? 140 : -140), y: other.y + 70 };
  };
  for (const { id } of nodes.filter(({ position }) => !position)) {
    positions.set(id, edges.map((edge) => beside(edge, id)).find(Boolean));
  }
  return positions;
}

/** Enough for nine in ten of the steps that have a neighbour in that direction. */
function stretchAlong(axis: 'x' | 'y', cards: readonly Box[], gap: Size): number {
  const [across, size] = axis === 'x' ? (['y', 'width'] as const) : (['x', 'height'] as const);
  const inOrder = cards.toSorted((a, b) => a[axis] - b[axis]);
  const needs = inOrder.flatMap((card) => {
    const next = inOrder.find(
      (other) =>
        other[axis] - card[axis] > ICON_SIZE &&
        Math.abs(other[across] - card[across]) < 1.5 * ICON_SIZE,
    );
    return next ? [((card[size] + next[size]) / 2 + gap[size]) / (next[axis] - card[axis])] : [];
  });
  const need = needs.sort((a, b) => a - b)[Math.floor(needs.length * 0.9)] ?? 1;
  return Math.min(MAX_STRETCH, Math.max(1.2, need));
}

function nearestFreeBox(wanted: Box, taken: readonly Box[], margin: number, mayRise: boolean): Box {
  const inColumn = taken
    .map((box) => grown(box, margin))
    .filter((box) => intersects(box, { ...wanted, y: box.y }));
  const heights = [
    wanted.y,
    ...inColumn.flatMap((box) => [box.y + box.height + 1, box.y - wanted.height - 1]),
  ];
  const y = heights
    .filter((height) => mayRise || height >= wanted.y)
    .sort((a, b) => Math.abs(a - wanted.y) - Math.abs(b - wanted.y))
    .find((height) => !inColumn.some((box) => intersects(box, { ...wanted, y: height })));
  return { ...wanted, y: y ?? wanted.y };
}

function labelBox(size: Size, points: readonly Point[], taken: readonly Box[]): Box {
  const all = segments(points);
  const [a, b] = all[Math.floor((all.length - 1) / 2)] ?? [ORIGIN, ORIGIN];
  const at = (share: number): Box => boxAround(towards(a, b, distance(a, b) * share), size);
  return (
    LABEL_SHARES.map(at).find((box) => !taken.some((other) => intersects(box, grown(other, 2)))) ??
    at(0.5)
  );
}
