import { createRequire } from 'node:module';
import Elk, { type ELK } from 'elkjs/lib/elk-api';
import { renderToString } from 'preact-render-to-string';
import type { Graph } from '../../server/src/protocol/views';
import { widthOf } from '../../server/src/text/wording';
import pictureStyles from '../../webview/src/drawing/picture.css';
import { Backdrop, EdgeShape, NodeShape } from '../../webview/src/drawing/shapes';
import type { Direction } from '../../webview/src/layout/automatic';
import { grown } from '../../webview/src/layout/geometry';
import { placeAutomatically } from '../../webview/src/layout/place';
import { placeAsSaved } from '../../webview/src/layout/saved';
import { sceneOf } from '../../webview/src/layout/scene';
import { FONTS, type Measure } from '../../webview/src/layout/text';
import lightTheme from './browser/light.css';

const PAGE = { width: 1400, height: 900 };
const FONT_FAMILY = 'Arial, Helvetica, "Liberation Sans", sans-serif';

export async function svgOf(graph: Graph, layout: Direction | 'SAVED'): Promise<string> {
  const scene = sceneOf(graph, estimate);
  const placement =
    layout === 'SAVED'
      ? placeAsSaved(scene)
      : (await placeAutomatically(engine(), scene, layout, PAGE)).placement;
  const { x, y, width, height } = grown(placement.bounds, 24);
  const nodes = new Map(scene.nodes.map((node) => [node.id, node]));
  const svg = renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox={`${x} ${y} ${width} ${height}`}
      width={width}
      height={height}
      font-family={FONT_FAMILY}
    >
      <title>{graph.name}</title>
      <style>{plainStyles()}</style>
      <rect x={x} y={y} width={width} height={height} fill="white" />
      <Backdrop scene={scene} placement={placement} />
      {scene.edges.map((edge, index) => (
        <EdgeShape edge={edge} route={placement.edges[index] ?? { points: [] }} nodes={nodes} />
      ))}
      {scene.nodes.map((node, index) => (
        <NodeShape node={node} box={placement.nodes[index] ?? placement.bounds} />
      ))}
    </svg>,
  );
  // XML has no way to write most control characters.
  return svg.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replaceAll('\n', '&#10;');
}

/** Outside a browser, elkjs's worker script exports a stand-in that runs on this thread. */
function engine(): ELK {
  const script = createRequire(__filename)('./layout-worker.js') as { Worker: new () => Worker };
  return new Elk({ algorithms: ['layered'], workerFactory: () => new script.Worker() });
}

/** Widths in em, rounded up from Helvetica's, as Node cannot measure text. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ ijltfI.,:;!|'/\\[\]·]/, 0.29],
  [/[r()"*{}-]/, 0.36],
  [/[mwMW@%…]/, 0.92],
  [/[\p{Lu}&]/u, 0.72],
];

const estimate: Measure = (text, style) => {
  const { size, weight } = FONTS[style];
  let width = 0;
  for (const character of text)
    width +=
      widthOf(character) > 1
        ? 1
        : (WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? 0.56) * (weight > 400 ? 1.08 : 1);
  return width * size;
};

/** The picture's rules with the light theme's colours put in, because few viewers know CSS variables. */
function plainStyles(): string {
  const declarations = [...(lightTheme + pictureStyles).matchAll(/(--[\w-]+): ([^;]+);/g)];
  const values = new Map(declarations.reverse().map(([, name, value]) => [name, value]));
  const resolved = (text: string): string =>
    text.replace(/var\((--[\w-]+)(?:, (\w+))?\)/g, (_, name: string, fallback = 'none') =>
      resolved(values.get(name) ?? (fallback as string)),
    );
  return resolved(pictureStyles.replace(/\/\*[^]*?\*\/|--[\w-]+: [^;]+;/g, ''))
    .replace(/calc\(([\d.]+) \* ([\d.]+)\)/g, (_, a: string, b: string) =>
      (Number(a) * Number(b)).toFixed(2),
    )
    .replace(/\s+/g, ' ')
    .replace(/[^{}]+\{ \}/g, '');
}
