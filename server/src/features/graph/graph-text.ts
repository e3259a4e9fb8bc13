// A graph in the languages of other drawing tools. Ids are made up, and all text is escaped.
import { hopRole, isErrorHop } from '../../protocol/hop-role';
import type { Graph, GraphEdge, GraphNode } from '../../protocol/views';
import type { Shown } from '../../secrets/gate';
import { oneLine } from '../../text/wording';

const FAILURE_COLOUR = '#d13438';

export function asMermaid(graph: Shown<Graph>, isTopDown: boolean): string[] {
  // Mermaid reads a label as Markdown and HTML, "fa:fa-car" as an icon, and "#35;" as a character's code.
  const text = (...lines: string[]): string =>
    `"${
      lines
        .map((line) =>
          oneLine(line)
            .replaceAll(':fa-', ':\u200bfa-')
            .replace(/[^\p{L}\p{N}\p{M} ,]/gu, (sign) => `#${sign.codePointAt(0)};`),
        )
        .join('<br>') || ' '
    }"`;
  const { idOf, loose, groups } = partsOf(graph);
  const node = (each: GraphNode): string =>
    `${idOf(each.id)}[${text(...captionOf(each))}]${each.state === 'active' ? '' : ':::idle'}`;
  return [
    `flowchart ${isTopDown ? 'TD' : 'LR'}`,
    ...loose.map((each) => `  ${node(each)}`),
    ...groups.flatMap(({ title, nodes }, index) => [
      `  subgraph g${index}[${text(title)}]`,
      ...nodes.map((each) => `    ${node(each)}`),
      '  end',
    ]),
    ...graph.edges.map(
      (edge) =>
        `  ${idOf(edge.from)} ${edge.enabled ? '-->' : '-.->'}${labelOf(edge) && `|${text(labelOf(edge))}|`} ${idOf(edge.to)}`,
    ),
    ...graph.edges.flatMap((edge, index) =>
      isErrorHop(edge) ? `  linkStyle ${index} stroke:${FAILURE_COLOUR}` : [],
    ),
    ...(graph.nodes.some(({ state }) => state !== 'active')
      ? ['  classDef idle stroke-dasharray:5 4,opacity:0.6']
      : []),
  ];
}

export function asDot(graph: Shown<Graph>, isTopDown: boolean): string[] {
  // Graphviz expands entities and backslash sequences even within quotes.
  const text = (...lines: string[]): string =>
    `"${lines.map((line) => oneLine(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;
  const { idOf, loose, groups } = partsOf(graph);
  const node = (each: GraphNode): string =>
    `${idOf(each.id)} [label=${text(...captionOf(each))}${each.state === 'active' ? '' : ', style="rounded,dashed", fontcolor=gray50'}];`;
  const edge = (each: GraphEdge): string => {
    const attributes = [
      labelOf(each) && `label=${text(labelOf(each))}`,
      !each.enabled && 'style=dashed',
      isErrorHop(each) && `color="${FAILURE_COLOUR}"`,
    ].filter(Boolean);
    return `${idOf(each.from)} -> ${idOf(each.to)}${attributes.length > 0 ? ` [${attributes.join(', ')}]` : ''};`;
  };
  return [
    `digraph ${text(graph.name)} {`,
    `  rankdir=${isTopDown ? 'TB' : 'LR'};`,
    '  graph [fontname=Helvetica, style=rounded, color=gray70];',
    '  node [fontname=Helvetica, shape=box, style=rounded];',
    '  edge [fontname=Helvetica, fontsize=11];',
    ...loose.map((each) => `  ${node(each)}`),
    ...groups.flatMap(({ title, nodes }, index) => [
      `  subgraph cluster_${index} {`,
      `    label=${text(title)};`,
      ...nodes.map((each) => `    ${node(each)}`),
      '  }',
    ]),
    ...graph.edges.map((each) => `  ${edge(each)}`),
    '}',
  ];
}

function partsOf({ nodes, groups }: Graph): {
  idOf: (id: string) => string;
  loose: readonly GraphNode[];
  groups: { title: string; nodes: GraphNode[] }[];
} {
  const places = new Map(nodes.map(({ id }, index) => [id, index]));
  return {
    idOf: (id) => `n${places.get(id)}`,
    loose: groups.length > 0 ? [] : nodes,
    groups: groups.map(({ title, members }) => ({
      title,
      nodes: members.flatMap((id) => nodes[places.get(id) ?? -1] ?? []),
    })),
  };
}

function captionOf({ name, typeName }: GraphNode): string[] {
  return name.toLowerCase().startsWith(typeName.toLowerCase()) ? [name] : [name, typeName];
}

function labelOf(edge: GraphEdge): string {
  return [hopRole(edge), !edge.enabled && 'disabled'].filter(Boolean).join(', ');
}
