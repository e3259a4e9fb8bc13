// Breaks a left-to-right picture into rows, like lines of text, where few hops have to go round.
// ELK's own wrapping shares its columns between the rows, which leaves most of each row empty.
import { lastIndexUpTo } from '../../../server/src/text/lines';
import { boundsOf, type Box, centerOf, distance, moved, type Point, segments } from './geometry';
import { type Placement, placementOf, type Route } from './scene';

/** A vertical line that meets no card or label. */
export interface Cut {
  readonly x: number;
  /** Where the cards before it end. */
  readonly gapStart: number;
  /** The heights at which hops cross it, from the top. */
  readonly lanes: readonly number[];
}

const MAX_LANES = 3;
const LANE_GAP = 10;
const ROW_GAP = 20;
const CUT_MARGIN = 6;
/** A row may be this much shorter than it could be, if fewer hops go round for it. */
const SHORTEST_ROW = 0.6;

export function possibleCuts({ nodes, edges, bounds }: Placement): Cut[] {
  // A label is widened to reach its card, so that no cut parts them.
  const labels = edges.flatMap(({ label, points }) => {
    if (!label) return [];
    const ends = [...points.slice(0, 1), ...points.slice(-1)];
    const [atCard = label] = ends.sort(
      (a, b) => distance(a, centerOf(label)) - distance(b, centerOf(label)),
    );
    return [boundsOf([label, atCard])];
  });
  const lines = edges.flatMap(({ points }) => segments(points));
  const cuts: Cut[] = [];
  let coveredTo: number | undefined;
  for (const box of [...nodes, ...labels].sort((a, b) => a.x - b.x)) {
    const x = box.x - CUT_MARGIN;
    if (coveredTo !== undefined && x > coveredTo && x > bounds.x) {
      const heights = lines.filter(([a, b]) => a.x < x !== b.x < x).map(([a]) => Math.round(a.y));
      const lanes = [...new Set(heights)].sort((a, b) => a - b);
      if (lanes.length <= MAX_LANES) cuts.push({ x, gapStart: coveredTo, lanes });
    }
    coveredTo = Math.max(coveredTo ?? -Infinity, box.x + box.width);
  }
  return cuts;
}

/** A row is longer than `width` only where there is no cut to end it. */
export function chooseCuts(possible: readonly Cut[], bounds: Box, width: number): Cut[] {
  const chosen: Cut[] = [];
  const places = possible.map(({ x }) => x);
  for (let start = bounds.x; bounds.x + bounds.width - start > width;) {
    const first = lastIndexUpTo(places, start + width * 0.3) + 1;
    const fitting = possible.slice(first, lastIndexUpTo(places, start + width) + 1);
    const late = fitting.filter(({ x }) => x >= start + width * SHORTEST_ROW);
    const cut =
      late.reverse().sort((a, b) => a.lanes.length - b.lanes.length)[0] ??
      fitting.at(-1) ??
      possible[first];
    if (!cut) break;
    chosen.push(cut);
    start = cut.x;
  }
  return chosen;
}

export function fold(placement: Placement, cuts: readonly Cut[]): Placement {
  if (cuts.length === 0) return placement;
  const places = cuts.map(({ x }) => x);
  const rowOf = ({ x }: Point): number => lastIndexUpTo(places, x) + 1;
  const rows = stackRows(placement, cuts, rowOf);
  const shifted = <Item extends Point>(item: Item, row = rowOf(item)): Item =>
    moved(item, rows[row]?.shift ?? { x: 0, y: 0 });

  /** From the end of one row to the start of the next. Lanes nest, so they never cross. */
  const wayRound = (row: number, y: number): [Point, ...Point[]] => {
    const { x = 0, lanes = [] } = cuts[row] ?? {};
    const fromTop = lanes.indexOf(Math.round(y));
    const fromBottom = lanes.length - 1 - fromTop;
    const out = shifted({ x: x + fromBottom * LANE_GAP, y }, row);
    const back = shifted({ x: x - (fromTop + 2) * LANE_GAP, y }, row + 1);
    const between = (rows[row]?.bottom ?? 0) + ROW_GAP + fromBottom * LANE_GAP;
    return [out, { x: out.x, y: between }, { x: back.x, y: between }, back];
  };

  const foldRoute = ({ points, label }: Route): Route => {
    const folded = points.slice(0, 1).map((point) => shifted(point));
    for (const [from, to] of segments(points)) {
      for (let row = rowOf(from); row < rowOf(to); row++) {
        const [out, ...rest] = wayRound(row, from.y);
        // A jog just before the cut is pointless, since the hop turns down there anyway.
        const gapStart = shifted({ x: cuts[row]?.gapStart ?? 0, y: 0 }, row).x;
        while ((folded.at(-1)?.x ?? -Infinity) > gapStart + 1) folded.pop();
        folded.push({ x: out.x, y: folded.at(-1)?.y ?? out.y }, ...rest);
      }
      for (let row = rowOf(from) - 1; row >= rowOf(to); row--)
        folded.push(...wayRound(row, from.y).reverse());
      folded.push(shifted(to));
    }
    return { points: folded, label: label && shifted(label) };
  };

  return placementOf(
    placement.nodes.map((box) => shifted(box)),
    placement.edges.map(foldRoute),
    [],
  );
}

function stackRows(
  { nodes, edges, bounds }: Placement,
  cuts: readonly Cut[],
  rowOf: (point: Point) => number,
): { shift: Point; bottom: number }[] {
  const contents = [undefined, ...cuts].map((before, row): Point[] =>
    [...(before?.lanes ?? []), ...(cuts[row]?.lanes ?? [])].map((y) => ({ x: 0, y })),
  );
  for (const item of [
    ...nodes,
    ...edges.flatMap(({ points, label }) => (label ? [...points, label] : points)),
  ]) {
    contents[rowOf(item)]?.push(item);
  }
  let top = 0;
  return contents.map((items, row) => {
    const { y, height } = boundsOf(items);
    const shift = { x: -(cuts[row - 1]?.x ?? bounds.x - CUT_MARGIN), y: top - y };
    const bottom = top + height;
    top = bottom + 2 * ROW_GAP + Math.max(0, (cuts[row]?.lanes.length ?? 0) - 1) * LANE_GAP;
    return { shift, bottom };
  });
}
