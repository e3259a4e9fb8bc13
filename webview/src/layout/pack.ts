// Gives a left-to-right picture the panel's shape: long parts are folded, and all are set on shelves.
import { adjacencyOf, finishOrder, reversed } from '../../../server/src/analysis/graph';
import { cached, groupBy } from '../../../server/src/text/collections';
import { chooseCuts, type Cut, fold, possibleCuts } from './fold';
import { boundsOf, type Box, grown, moved, type Size, zoomToFit } from './geometry';
import { type Boxes, movedRoute, type Placement, placementOf, type Route, ZOOM } from './scene';

export interface Packing {
  readonly width: number;
  readonly folds: boolean;
  /** The picture runs from top to bottom, and so cannot be folded. */
  readonly stacks?: boolean;
}

interface Options {
  readonly given?: Packing;
  readonly stacks?: boolean;
  /** Otherwise the largest part comes first. */
  readonly keepsOrder?: boolean;
}

/** A set of connected steps, with their places in the scene's lists. */
interface Part {
  readonly nodeIndexes: readonly number[];
  readonly edgeIndexes: readonly number[];
  readonly placement: Placement;
  readonly cuts: readonly Cut[];
  /** By the places of the cuts. Many widths lead to the same ones. */
  readonly foldedSizes: Map<string, Size>;
}

const PART_GAP = 36;
const NARROWEST = 480;
const WIDTH_FACTOR = 1.07;
/** A longer strip would be a hairline when it is fitted to the panel. */
const MAX_SCREENS = 15;

/** Without a packing, finds the one that reads best in the frame. */
export function pack(
  scene: Boxes,
  placement: Placement,
  frame: Size,
  { given, stacks, keepsOrder }: Options = {},
): { placement: Placement; packing: Packing } {
  const parts = partsOf(scene, placement);
  if (!keepsOrder) parts.sort((a, b) => b.nodeIndexes.length - a.nodeIndexes.length);
  let packing = given ?? { width: placement.bounds.width, folds: false };
  let bestScore = -1;
  const longest = Math.max(NARROWEST, placement.bounds.width, frame.width) * WIDTH_FACTOR;
  // Rows that are far wider than a picture of the frame's shape are never the best.
  const area = parts.reduce(
    (sum, { placement: { bounds } }) => sum + bounds.width * (bounds.height + PART_GAP),
    0,
  );
  const widestFold =
    3 *
    Math.max(frame.width, Math.sqrt((area * frame.width) / Math.min(frame.height, frame.width)));
  for (let width = longest; !given && width >= NARROWEST; width /= WIDTH_FACTOR) {
    for (const folds of stacks || width > widestFold ? [false] : [false, true]) {
      const score = scoreOf(parts, { width, folds }, frame);
      if (score > bestScore) [packing, bestScore] = [{ width, folds, stacks }, score];
    }
  }
  return { placement: shelve(parts, packing), packing };
}

function scoreOf(parts: readonly Part[], packing: Packing, frame: Size): number {
  const cuts: Cut[] = [];
  const sizes = parts.map((part) => {
    const own = cutsFor(part, packing);
    cuts.push(...own);
    return cached(
      part.foldedSizes,
      own.map(({ x }) => x).join(),
      () => fold(part.placement, own).bounds,
    );
  });
  const size = grown(boundsOf(onShelves(sizes, packing)), ZOOM.margin);
  const lanes = cuts.reduce((sum, cut) => sum + cut.lanes.length, 0);
  const stepCount = parts.reduce((sum, part) => sum + part.nodeIndexes.length, 0);
  // Hops that go round must earn their keep in zoom, the more so when they are many or side by side.
  const clutter = lanes && 0.1 * (lanes / cuts.length) + 0.5 * (lanes / stepCount);
  const whole = Math.min(ZOOM.comfortable, zoomToFit(size, frame));
  // What is too large to read whole is best read from top to bottom, without panning sideways.
  const scrollsDown =
    whole < ZOOM.legible &&
    frame.width / size.width >= ZOOM.legible &&
    size.height * ZOOM.legible <= MAX_SCREENS * frame.height;
  const legibility = scrollsDown ? ZOOM.legible * (0.9 + whole / 10) : whole;
  return legibility / (1 + clutter);
}

function cutsFor({ cuts, placement }: Part, { width, folds }: Packing): Cut[] {
  return folds ? chooseCuts(cuts, placement.bounds, width) : [];
}

function onShelves(sizes: readonly Size[], packing: Packing): Box[] {
  let [x, y, bottom] = [0, 0, -PART_GAP];
  return sizes.map(({ width, height }) => {
    if (x > 0 && x + width > packing.width) [x, y] = [0, bottom + PART_GAP];
    const box = { x, y, width, height };
    x += width + PART_GAP;
    bottom = Math.max(bottom, y + height);
    return box;
  });
}

function shelve(parts: readonly Part[], packing: Packing): Placement {
  const nodes: Box[] = [];
  const edges: Route[] = [];
  const all = parts.map((part) => ({ part, folded: fold(part.placement, cutsFor(part, packing)) }));
  const places = onShelves(
    all.map(({ folded }) => folded.bounds),
    packing,
  );
  for (const [at, { part, folded }] of all.entries()) {
    const { x, y } = places[at] ?? folded.bounds;
    const by = { x: x - folded.bounds.x, y: y - folded.bounds.y };
    folded.nodes.forEach((box, index) => (nodes[part.nodeIndexes[index] ?? 0] = moved(box, by)));
    folded.edges.forEach(
      (route, index) => (edges[part.edgeIndexes[index] ?? 0] = movedRoute(route, by)),
    );
  }
  return placementOf(nodes, edges, []);
}

function partsOf(scene: Boxes, { nodes, edges }: Placement): Part[] {
  const neighbours = adjacencyOf([...scene.edges, ...reversed(scene.edges)]);
  const visited = new Set<string>();
  const leaders = new Map<string | undefined, string>();
  for (const { id } of scene.nodes) {
    for (const member of finishOrder([id], neighbours, visited)) leaders.set(member, id);
  }
  const edgeGroups = groupBy(scene.edges.keys(), (index) => leaders.get(scene.edges[index]?.from));
  return [...groupBy(scene.nodes.keys(), (index) => leaders.get(scene.nodes[index]?.id))].map(
    ([leader, nodeIndexes]): Part => {
      const edgeIndexes = edgeGroups.get(leader) ?? [];
      const placement = placementOf(
        nodeIndexes.flatMap((index) => nodes[index] ?? []),
        edgeIndexes.flatMap((index) => edges[index] ?? []),
        [],
      );
      return {
        nodeIndexes,
        edgeIndexes,
        placement,
        cuts: possibleCuts(placement),
        foldedSizes: new Map(),
      };
    },
  );
}
