// A scene is a graph whose texts have been wrapped, so that everything has a size.
import type {
  Graph,
  GraphEdge,
  GraphGroup,
  GraphNode,
  GraphNote,
} from '../../../server/src/protocol/views';
import { boundsOf, type Box, moved, type Point, type Size } from './geometry';
import { FONTS, type Measure, type TextStyle, wrapText } from './text';

export interface Scene {
  readonly nodes: readonly SizedNode[];
  readonly edges: readonly SizedEdge[];
  readonly notes: readonly SizedNote[];
  /** If there are any, every node is in one. */
  readonly groups: readonly SizedGroup[];
  /** Drawn over the finished layout, so that showing them moves nothing. */
  readonly ties: readonly GraphEdge[];
}

/** All that a layered layout needs of a scene. */
export interface Boxes {
  readonly nodes: readonly (Size & { readonly id: string })[];
  readonly edges: readonly SizedEdge[];
}

export interface SizedGroup extends GraphGroup {
  readonly id: string;
  /** The room that the title asks for. In a wider frame, more of it is shown. */
  readonly titleWidth: number;
  readonly titleWithin: (width: number) => string;
}

export interface SizedNode extends GraphNode, Size {
  readonly nameLines: readonly string[];
  readonly captionLines: readonly string[];
}

export interface SizedEdge extends GraphEdge {
  readonly shownLabel?: Size & { readonly text: string };
}

export interface SizedNote extends GraphNote, Size {
  readonly lines: readonly string[];
}

/** Where things go. The lists are in the scene's order. */
export interface Placement {
  /** A card may be larger than its text needs, to make room for the labels of its hops. */
  readonly nodes: readonly Box[];
  readonly edges: readonly Route[];
  /** Empty when the notes are not shown. */
  readonly notes: readonly Box[];
  readonly groups: readonly Box[];
  readonly bounds: Box;
  /** How much larger than the saved positions it is. */
  readonly stretch?: Point;
}

export interface Route {
  readonly points: readonly Point[];
  readonly label?: Box;
}

export const CARD = {
  textLeft: 44,
  paddingRight: 12,
  paddingY: 8,
  minHeight: 46,
  maxText: 150,
  maxIdentifier: 192,
};
export const FRAME = { top: 30, side: 14 };
export const NOTE_PADDING = 8;
/** `legible` is the least zoom at which names can be read; `margin` is kept around the picture. */
export const ZOOM = { legible: 0.62, comfortable: 0.85, margin: 20 };

/** Widths go up in steps, so that most keystrokes in a name leave the layout alone. */
const WIDTH_STEP = 12;
const MAX_LABEL_WIDTH = 110;
const MAX_TRIGGER_LABEL_WIDTH = 260;
const MAX_TITLE_WIDTH = 320;
const MAX_NOTE_WIDTH = 380;
const MAX_NOTE_LINES = 40;

export function placementOf(
  nodes: readonly Box[],
  edges: readonly Route[],
  notes: readonly Box[],
  groups: readonly Box[] = [],
): Placement {
  const alongEdges = edges.flatMap(({ points, label }) => (label ? [...points, label] : points));
  return {
    nodes,
    edges,
    notes,
    groups,
    bounds: boundsOf([...groups, ...nodes, ...notes, ...alongEdges]),
  };
}

export function movedRoute({ points, label }: Route, by: Point): Route {
  return { points: points.map((point) => moved(point, by)), label: label && moved(label, by) };
}

export function sceneOf(graph: Graph, measure: Measure): Scene {
  const wrap = (text: string, style: TextStyle, maxWidth: number, maxLines: number): string[] =>
    wrapText(text, (part) => measure(part, style), maxWidth, maxLines);
  const widest = (lines: readonly string[], style: TextStyle): number =>
    Math.ceil(Math.max(0, ...lines.map((line) => measure(line, style))));

  const sizeNode = (node: GraphNode): SizedNode => {
    // An identifier reads badly on two lines, so it may have a little more room.
    const isWhole = /^\w+$/.test(node.name) && measure(node.name, 'name') <= CARD.maxIdentifier;
    const nameLines = isWhole ? [node.name] : wrap(node.name, 'name', CARD.maxText, 2);
    const parts = captionParts(node);
    const onOneLine = parts.join(' · ');
    const captionLines = (
      measure(onOneLine, 'caption') <= CARD.maxText ? [onOneLine] : parts
    ).flatMap((part) => wrap(part, 'caption', CARD.maxText, 1));
    const textWidth = Math.max(widest(nameLines, 'name'), widest(captionLines, 'caption'));
    const textHeight =
      nameLines.length * FONTS.name.lineHeight + captionLines.length * FONTS.caption.lineHeight;
    return {
      ...node,
      nameLines,
      captionLines,
      width: CARD.textLeft + Math.ceil(textWidth / WIDTH_STEP) * WIDTH_STEP + CARD.paddingRight,
      height: Math.max(CARD.minHeight, textHeight + 2 * CARD.paddingY),
    };
  };

  const names = new Map(graph.nodes.map(({ id, name }) => [id, name]));
  const inLargerGroup = new Map(
    graph.groups.flatMap(({ members }) =>
      members.length > 1 ? members.map((id) => [id, names.get(id)] as const) : [],
    ),
  );
  const sizeGroup = (group: GraphGroup, index: number): SizedGroup => {
    const title = wrap(group.title, 'title', MAX_TITLE_WIDTH, 1);
    return {
      ...group,
      id: `group-${index}`,
      titleWithin: (width) => wrap(group.title, 'title', width, 1).join(''),
      titleWidth: widest(title, 'title'),
    };
  };

  const sizeEdge = (edge: GraphEdge): SizedEdge => {
    // A trigger is drawn from its group's frame, so one that waits for a single step names it.
    const source = edge.trigger?.scope === 'step' ? inLargerGroup.get(edge.from) : undefined;
    const label = [source, edge.label].filter(Boolean).join(': ');
    const [text] = wrap(
      label,
      'label',
      edge.trigger ? MAX_TRIGGER_LABEL_WIDTH : MAX_LABEL_WIDTH,
      1,
    );
    return text
      ? { ...edge, shownLabel: { text, width: widest([text], 'label') + 14, height: 18 } }
      : edge;
  };

  const sizeNote = (note: GraphNote): SizedNote => {
    const allLines = note.text
      .trim()
      .split(/\r\n?|\n/, MAX_NOTE_LINES + 1)
      .flatMap((line) => (line.trim() ? wrap(line, 'note', MAX_NOTE_WIDTH, MAX_NOTE_LINES) : ['']));
    const lines =
      allLines.length > MAX_NOTE_LINES ? [...allLines.slice(0, MAX_NOTE_LINES - 1), '…'] : allLines;
    const height = lines.length * FONTS.note.lineHeight + 2 * NOTE_PADDING;
    return { ...note, lines, width: widest(lines, 'note') + 2 * NOTE_PADDING, height };
  };

  return {
    nodes: graph.nodes.map(sizeNode),
    edges: graph.edges.map(sizeEdge),
    notes: graph.notes.map(sizeNote),
    groups: graph.groups.map(sizeGroup),
    ties: graph.ties,
  };
}

/** Many steps keep their type as their name, as in "Sort rows 2"; saying it twice wastes the line. */
function captionParts({ name, typeName, summary }: GraphNode): string[] {
  const repeatsName = name.toLowerCase().startsWith(typeName.toLowerCase());
  return [repeatsName ? '' : typeName, summary === name ? '' : summary].filter(Boolean);
}
