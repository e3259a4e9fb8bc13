import type { ELK, ElkExtendedEdge, ElkNode, ElkPort, LayoutOptions } from 'elkjs/lib/elk-api';
import { append, perObject } from '../../../server/src/text/collections';
import { type Box, boxAround, distance, nearestPointIn, type Point, towards } from './geometry';
import { type Boxes, type Placement, placementOf, type Route, type SizedEdge } from './scene';

export type Direction = 'RIGHT' | 'DOWN';

/** Up to here, the placement that keeps the main flow straightest costs no time that can be felt. */
const SMALL_GRAPH = 30;
const LARGE_GRAPH = 300;
/** Between a card and a label: room for an arrowhead or a sign. */
const LABEL_GAP = 16;

/** With ports spread evenly, a chain whose every step can also fail would climb like a stair. */
const LEVEL_PORTS: LayoutOptions = {
  'elk.portAlignment.default': 'BEGIN',
  'elk.spacing.individual':
    'elk.spacing.portPort:15;,;elk.spacing.portsSurrounding:[top=21,bottom=8]',
};

/** The results of each engine, by what it was asked. An undo, a way back or an untouched subjob costs no layout. */
const resultsOf = perObject<ELK, Map<string, ElkNode>>(() => new Map());
const MAX_RESULTS = 500;

export async function placeInLayers(
  elk: ELK,
  named: Boxes,
  direction: Direction,
  aspectRatio: number,
): Promise<Placement> {
  const scene = numbered(named);
  const graph = elkGraphOf(scene, direction, aspectRatio);
  const [results, shape] = [resultsOf(elk), JSON.stringify(graph)];
  const result = results.get(shape) ?? (await elk.layout(graph));
  if (results.size >= MAX_RESULTS) results.clear();
  results.set(shape, result);
  const { children = [], edges = [] } = result;
  const cards = new Map(
    children.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }]),
  );
  const laidOut = new Map(edges.map((edge) => [edge.id, edge]));
  const routes = scene.edges.map((edge) => routeOf(edge, laidOut.get(edge.id), cards));
  return placementOf([...cards.values()], routes, []);
}

function numbered({ nodes, edges }: Boxes): Boxes {
  const ids = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const idOf = (id: string): string => ids.get(id) ?? id;
  return {
    nodes: nodes.map((node) => ({ ...node, id: idOf(node.id) })),
    edges: edges.map((edge, index) => ({
      ...edge,
      id: `e${index}`,
      from: idOf(edge.from),
      to: idOf(edge.to),
    })),
  };
}

/**
 * A label is given to ELK as a port of its size. That keeps it next to the step that it is about,
 * and spares the whole extra layer that an edge label would take.
 */
function elkGraphOf({ nodes, edges }: Boxes, direction: Direction, aspectRatio: number): ElkNode {
  const ports = new Map<string, ElkPort[]>();
  const portIds = new Set<string>();
  const port = (node: string, id: string, width = 0, height = 0): string => {
    if (!portIds.has(id)) append(ports, node, { id, width, height });
    portIds.add(id);
    return id;
  };
  const endOf = (edge: SizedEdge, end: 'from' | 'to'): string => {
    const label = labelEnd(edge) === end ? edge.shownLabel : undefined;
    if (label) {
      const [extraWidth, extraHeight] = direction === 'RIGHT' ? [LABEL_GAP, 0] : [0, LABEL_GAP];
      return port(
        edge[end],
        `${edge.id}.label`,
        label.width + extraWidth,
        label.height + extraHeight,
      );
    }
    // All failures that end in one step share a line, which is what keeps most jobs tidy.
    const isBundled = end === 'to' && edge.kind === 'failure' && edge.enabled;
    return isBundled ? port(edge.to, `${edge.to}.failures`) : edge[end];
  };

  const isLevelled = direction === 'RIGHT' && edges.some(({ kind }) => kind === 'failure');
  const mainFlowFirst = edges.toSorted((a, b) => Number(isSideline(a)) - Number(isSideline(b)));
  const elkEdges = mainFlowFirst.map((edge): ElkExtendedEdge => {
    return {
      id: edge.id,
      sources: [endOf(edge, 'from')],
      targets: [endOf(edge, 'to')],
      // The main flow runs straight, and the rest branches off below it.
      layoutOptions: { 'elk.layered.priority.straightness': isSideline(edge) ? '0' : '5' },
    };
  });
  return {
    id: 'root',
    layoutOptions: optionsFor(direction, aspectRatio, nodes.length),
    edges: elkEdges,
    children: nodes.map(({ id, width, height }) => ({
      id,
      width,
      height,
      ports: ports.get(id),
      layoutOptions: {
        ...((ports.has(id) || isLevelled) && growsWithPorts(width, height)),
        ...(isLevelled && LEVEL_PORTS),
      },
    })),
  };
}

function growsWithPorts(width: number, height: number): LayoutOptions {
  return {
    'elk.nodeSize.constraints': 'PORTS MINIMUM_SIZE',
    'elk.nodeSize.minimum': `(${width},${height})`,
  };
}

function optionsFor(direction: Direction, aspectRatio: number, nodeCount: number): LayoutOptions {
  const isLarge = nodeCount > LARGE_GRAPH;
  return {
    'elk.algorithm': 'layered',
    'elk.direction': direction,
    'elk.aspectRatio': `${aspectRatio}`,
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.spacing.nodeNode': '24',
    'elk.spacing.edgeNode': '16',
    'elk.spacing.edgeEdge': '12',
    'elk.spacing.portPort': '5',
    'elk.spacing.componentComponent': '36',
    'elk.layered.spacing.nodeNodeBetweenLayers': '32',
    'elk.layered.spacing.edgeNodeBetweenLayers': '20',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
    // Depth-first search from the sources turns round the hop that leads back, as a reader would.
    'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
    'elk.layered.considerModelOrder.strategy': isLarge ? 'NONE' : 'PREFER_EDGES',
    'elk.layered.nodePlacement.strategy':
      nodeCount > SMALL_GRAPH ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
    'elk.layered.thoroughness': isLarge ? '1' : '7',
  };
}

function isSideline({ enabled, kind, trigger }: SizedEdge): boolean {
  return (
    !enabled ||
    !!trigger?.onFailure ||
    ['error', 'reject', 'failure', 'lookup', 'false'].includes(kind)
  );
}

/** A branch is labelled where it leaves, and an input where it arrives. */
function labelEnd({ kind }: SizedEdge): 'from' | 'to' {
  return kind === 'main' || kind === 'lookup' ? 'to' : 'from';
}

function routeOf(
  edge: SizedEdge,
  laidOut: ElkExtendedEdge | undefined,
  cards: ReadonlyMap<string, Box>,
): Route {
  const points = (laidOut?.sections ?? []).flatMap(
    ({ startPoint, bendPoints = [], endPoint }): Point[] => [startPoint, ...bendPoints, endPoint],
  );
  const end = labelEnd(edge);
  const index = end === 'from' ? 0 : points.length - 1;
  const [outer, card] = [points[index], cards.get(edge[end])];
  if (!edge.shownLabel || !outer || !card) return { points };
  // The edge stops at the far side of the port, and must go on through it to the card.
  const inner = nearestPointIn(card, outer);
  const middle = towards(inner, outer, (distance(inner, outer) + LABEL_GAP) / 2);
  return { points: points.with(index, inner), label: boxAround(middle, edge.shownLabel) };
}
