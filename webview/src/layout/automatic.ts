import type { ELK, ElkExtendedEdge, ElkNode, LayoutOptions } from 'elkjs/lib/elk-api';
import { boundsOf, type Box, type Size, zoomToFit } from './geometry';
import type { Placement, Route, Scene } from './scene';

export type Direction = 'RIGHT' | 'DOWN';

export interface Arrangement {
  readonly direction: Direction;
  /** The room that the picture should suit. */
  readonly frame: Size;
  /** Whether long chains continue on a new row. Left out, the better picture decides. */
  readonly wraps?: boolean;
}

/** Below this zoom the captions are hard to read. */
const COMFORTABLE_ZOOM = 0.8;
/** Wrapping adds long hops, which only pay off if the picture gets much larger. */
const MIN_WRAPPING_GAIN = 1.35;
const MAX_NODES_TO_WRAP = 60;
const LARGE_GRAPH = 300;

export async function placeAutomatically(
  elk: ELK,
  scene: Scene,
  arrangement: Arrangement,
): Promise<{ placement: Placement; wraps: boolean }> {
  const place = async (wraps: boolean): Promise<{ placement: Placement; wraps: boolean }> => ({
    placement: placementOf(await elk.layout(elkGraphOf(scene, { ...arrangement, wraps }))),
    wraps,
  });
  if (arrangement.wraps !== undefined) return place(arrangement.wraps);

  const straight = await place(false);
  const zoom = zoomToFit(straight.placement.bounds, arrangement.frame);
  const mayWrap = arrangement.direction === 'RIGHT' && scene.nodes.length <= MAX_NODES_TO_WRAP;
  if (zoom >= COMFORTABLE_ZOOM || !mayWrap) return straight;
  const wrapped = await place(true).catch(() => straight);
  const gain = zoomToFit(wrapped.placement.bounds, arrangement.frame) / zoom;
  return gain >= MIN_WRAPPING_GAIN ? wrapped : straight;
}

export function elkGraphOf({ nodes, edges }: Scene, arrangement: Arrangement): ElkNode {
  return {
    id: 'root',
    layoutOptions: optionsFor(arrangement, nodes.length),
    children: nodes.map(({ id, width, height }) => ({ id, width, height })),
    edges: edges.map(({ id, from, to, kind, enabled, shownLabel }) => {
      const isSideline = !enabled || ['error', 'failure', 'lookup', 'false'].includes(kind);
      return {
        id,
        sources: [from],
        targets: [to],
        // The main flow runs straight, and the rest branches off it.
        layoutOptions: { 'elk.layered.priority.straightness': isSideline ? '0' : '5' },
        labels: shownLabel && [
          { ...shownLabel, layoutOptions: { 'elk.edgeLabels.inline': 'true' } },
        ],
      };
    }),
  };
}

function optionsFor({ direction, frame, wraps }: Arrangement, nodeCount: number): LayoutOptions {
  const isLarge = nodeCount > LARGE_GRAPH;
  return {
    'elk.algorithm': 'layered',
    'elk.direction': direction,
    'elk.aspectRatio': `${frame.width / frame.height}`,
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.spacing.nodeNode': '26',
    'elk.spacing.edgeNode': '16',
    'elk.spacing.edgeEdge': '12',
    'elk.spacing.componentComponent': '36',
    'elk.layered.spacing.nodeNodeBetweenLayers': '34',
    'elk.layered.spacing.edgeNodeBetweenLayers': '18',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
    // Depth-first search from the sources turns round the hop that leads back, as a reader would.
    'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
    'elk.layered.nodePlacement.strategy': isLarge ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
    'elk.layered.thoroughness': isLarge ? '1' : '7',
    'elk.layered.wrapping.strategy': wraps ? 'MULTI_EDGE' : 'OFF',
    'elk.layered.wrapping.additionalEdgeSpacing': '8',
  };
}

function placementOf({ children = [], edges = [] }: ElkNode): Placement {
  const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }): Box => ({ x, y, width, height });
  const nodes = children.map(boxOf);
  const routes = edges.map(routeOf);
  const labels = edges.flatMap((edge) => edge.labels ?? []).map(boxOf);
  const bounds = boundsOf([...nodes, ...labels, ...routes.flatMap(({ points }) => points)]);
  return { nodes, edges: routes, notes: [], bounds };
}

function routeOf({ sections = [], labels: [label] = [] }: ElkExtendedEdge): Route {
  return {
    points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]),
    label: label && { x: label.x ?? 0, y: label.y ?? 0 },
  };
}
