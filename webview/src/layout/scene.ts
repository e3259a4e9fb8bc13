// A scene is a graph whose texts have been wrapped, so that everything has a size.
import type { Graph, GraphEdge, GraphNode, GraphNote } from '../../../server/src/features/views';
import { boundsOf, type Box, type Point, type Size } from './geometry';
import { FONTS, type Measure, type TextStyle, wrapText } from './text';

export interface Scene {
  readonly nodes: readonly SizedNode[];
  readonly edges: readonly SizedEdge[];
  readonly notes: readonly SizedNote[];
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
  readonly bounds: Box;
}

export interface Route {
  readonly points: readonly Point[];
  readonly label?: Box;
}

export const CARD = { textLeft: 44, paddingRight: 12, paddingY: 8, minHeight: 46, maxText: 150 };
export const NOTE_PADDING = 8;
/** `legible` is the least zoom at which names can be read; `margin` is kept around the picture. */
export const ZOOM = { legible: 0.62, comfortable: 0.85, margin: 20 };

/** Widths go up in steps, so that most keystrokes in a name leave the layout alone. */
const WIDTH_STEP = 12;
const MAX_LABEL_WIDTH = 110;
const MAX_NOTE_WIDTH = 380;
const MAX_NOTE_LINES = 40;

export function placementOf(
  nodes: readonly Box[],
  edges: readonly Route[],
  notes: readonly Box[],
): Placement {
  const alongEdges = edges.flatMap(({ points, label }) => (label ? [...points, label] : points));
  return { nodes, edges, notes, bounds: boundsOf([...nodes, ...notes, ...alongEdges]) };
}

export function sceneOf(graph: Graph, measure: Measure): Scene {
  const wrap = (text: string, style: TextStyle, maxWidth: number, maxLines: number): string[] =>
    wrapText(text, (part) => measure(part, style), maxWidth, maxLines);
  const widest = (lines: readonly string[], style: TextStyle): number =>
    Math.ceil(Math.max(0, ...lines.map((line) => measure(line, style))));

  const sizeNode = (node: GraphNode): SizedNode => {
    const nameLines = wrap(node.name, 'name', CARD.maxText, 2);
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

  const sizeEdge = (edge: GraphEdge): SizedEdge => {
    const [text] = wrap(edge.label ?? '', 'label', MAX_LABEL_WIDTH, 1);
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
  };
}

/** Many steps keep their type as their name, as in "Sort rows 2"; saying it twice wastes the line. */
function captionParts({ name, typeName, summary }: GraphNode): string[] {
  const repeatsName = name.toLowerCase().startsWith(typeName.toLowerCase());
  return [repeatsName ? '' : typeName, summary].filter(Boolean);
}
