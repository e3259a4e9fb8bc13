import {
  boundsOf,
  type Box,
  centerOf,
  crossing,
  distance,
  grown,
  intersects,
  type Point,
  segments,
  towards,
} from './geometry';

const DETOURS = [0, 1, -1, 1.6, -1.6, 2.4, -2.4].map((share) => share * 52);

/** A straight line if that is clear, or else one that swings out around the cards in its way. */
export function directRoute(from: Box, to: Box, cards: readonly Box[], mustSwing = false): Point[] {
  if (from === to) return loopOn(from);
  const [start, end] = [centerOf(from), centerOf(to)];
  const length = distance(start, end);
  const reach = grown(boundsOf([from, to]), 150);
  const obstacles = cards.filter((card) => card !== from && card !== to && intersects(card, reach));
  const candidates = DETOURS.slice(mustSwing ? 1 : 0).map((offset): Point[] => {
    if (offset === 0) return [start, end];
    const aside = (share: number): Point => {
      const { x, y } = towards(start, end, length * share);
      return {
        x: x - ((end.y - start.y) / length) * offset,
        y: y + ((end.x - start.x) / length) * offset,
      };
    };
    return length > 400 ? [start, aside(0.2), aside(0.8), end] : [start, aside(0.5), end];
  });
  const isClear = (points: readonly Point[]): boolean =>
    segments(points).every(([a, b]) => !obstacles.some((card) => crossing(a, b, grown(card, 4))));
  const points = candidates.find(isClear) ?? candidates[0] ?? [];
  return outside(to, outside(from, points).reverse()).reverse();
}

/** Cuts off the start of a line that begins inside the box. */
function outside(box: Box, points: readonly Point[]): Point[] {
  for (const [index, [a, b]] of segments(points).entries()) {
    const leaves = crossing(a, b, box)?.[1] ?? 0;
    if (leaves < 1) return [towards(a, b, distance(a, b) * leaves), ...points.slice(index + 1)];
  }
  return [...points];
}

function loopOn({ x, y, width }: Box): Point[] {
  const [left, right] = [x + width / 2 - 20, x + width / 2 + 20];
  return [
    { x: right, y },
    { x: right, y: y - 24 },
    { x: left, y: y - 24 },
    { x: left, y },
  ];
}
