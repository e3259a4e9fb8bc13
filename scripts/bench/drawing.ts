import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Elk from 'elkjs/lib/elk.bundled';
import type { ELK, ElkNode } from 'elkjs/lib/elk-api';
import { graphOf } from '../../server/src/features/graph/graph';
import { projectAround } from '../../server/src/node/project';
import { type Point, segments } from '../../webview/src/layout/geometry';
import { placeAutomatically } from '../../webview/src/layout/place';
import { type Scene, sceneOf } from '../../webview/src/layout/scene';
import { launchBrowser } from '../editor/browser';
import { transformation } from './generated';
import { cli, jobsIn, percentile, percentileOf, report, scratchFolder } from './measuring';

const PANEL = { width: 1400, height: 900 };

export async function benchLayout(folder: string): Promise<void> {
  const elk = new Elk();
  const scenes = jobsIn(folder)
    .slice(0, 20)
    .flatMap((document) => {
      const { graph } = graphOf(document, [], projectAround([]));
      return graph ? sceneOf(graph, (text) => text.length * 7) : [];
    });
  // Results are remembered per engine, so each round gets one that seems new.
  const ours = async (
    scene: Scene,
    engine = Object.create(elk) as ELK,
  ): Promise<(readonly Point[])[]> =>
    (await placeAutomatically(engine, scene, 'RIGHT', PANEL)).placement.edges.map(
      ({ points }) => points,
    );
  const plain = async ({ nodes, edges }: Scene): Promise<Point[][]> => {
    const graph: ElkNode = {
      id: 'root',
      layoutOptions: { 'elk.algorithm': 'layered' },
      children: nodes.map(({ id, width, height }) => ({ id, width, height })),
      edges: edges.map(({ id, from, to }) => ({ id, sources: [from], targets: [to] })),
    };
    return ((await elk.layout(graph)).edges ?? []).map(({ sections = [] }) =>
      sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]),
    );
  };
  const crossings = async (place: typeof ours): Promise<number> =>
    (await Promise.all(scenes.map((scene) => place(scene)))).reduce(
      (sum, routes) => sum + crossingsIn(routes),
      0,
    );
  console.log('Layout of the 20 largest graphs, against the defaults of elkjs');
  report('crossings', await crossings(ours), await crossings(plain), '  ');
  const time = (place: typeof ours): Promise<number> =>
    percentile(50, 5, () => Promise.all(scenes.map((scene) => place(scene))));
  const baseline = await time(plain);
  report('time', await time(ours), baseline);
  report('time for shapes seen before', await time((scene) => ours(scene, elk)), baseline);
}

/** Lines that share a stretch cross others at one place, which counts once. */
function crossingsIn(routes: readonly (readonly Point[])[]): number {
  const lines = routes.flatMap((points, route) =>
    segments(points).map(([a, b]) => ({ a, b, route })),
  );
  const isBetween = (value: number, a: number, b: number): boolean =>
    value > Math.min(a, b) + 1 && value < Math.max(a, b) - 1;
  const places = lines
    .filter(({ a, b }) => Math.abs(a.y - b.y) < 0.5)
    .flatMap((level) =>
      lines
        .filter(
          ({ a, b, route }) =>
            route !== level.route &&
            Math.abs(a.x - b.x) < 0.5 &&
            isBetween(a.x, level.a.x, level.b.x) &&
            isBetween(level.a.y, a.y, b.y),
        )
        .map(({ a }) => `${Math.round(a.x)} ${Math.round(level.a.y)}`),
    );
  return new Set(places).size;
}

/** On a page of the report, which runs the same components as the editor's panel. */
export async function benchFrames(): Promise<void> {
  const [folder, site, { name, text }] = [
    scratchFolder(),
    scratchFolder(),
    transformation(2000, 3),
  ];
  writeFileSync(join(folder, name), text);
  cli('docs', folder, '-o', site);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: PANEL });
  const address = pathToFileURL(join(site, 'jobs', readdirSync(join(site, 'jobs')).join())).href;
  const opening = await percentile(50, 1, async () => {
    await page.goto(address);
    await page.waitForSelector('.node:visible', { timeout: 120_000 });
  });
  console.log(
    `A graph of 2,000 steps in Chromium, drawn after ${Math.round(opening)} ms; frames against 60 a second`,
  );
  // The time from an event to the frame after it, and how many elements came or went meanwhile.
  const frames = (action: string): Promise<{ times: number[]; redrawn: number }> =>
    page.evaluate(`(async () => {
      const [canvas, times] = [document.querySelector('.canvas > svg'), []];
      const fire = (target, Kind, type, more) => target.dispatchEvent(new Kind(type, { bubbles: true, view: window, clientX: 400, clientY: 400, ...more }));
      let redrawn = 0;
      new MutationObserver((all) => (redrawn += all.length)).observe(canvas, { childList: true, subtree: true });
      for (let round = 0; round < 40; round++) {
        const start = performance.now();
        ${action};
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - start);
      }
      return { times, redrawn };
    })()`);
  const actions = {
    pan: `fire(canvas, MouseEvent, 'mousedown'); for (const type of ['mousemove', 'mouseup']) fire(window, MouseEvent, type, { clientY: round % 10 < 5 ? 380 : 420 })`,
    zoom: `fire(canvas, WheelEvent, 'wheel', { ctrlKey: true, deltaY: round < 20 ? 5 : -5 })`,
    highlight: `fire(canvas.querySelectorAll('.node')[(round * 777) % 2000], MouseEvent, 'click', { detail: 1 })`,
  };
  for (const [what, action] of [
    ...Object.entries(actions),
    ['pan, all in view', actions.pan],
  ] as const) {
    if (what.includes('all')) await page.getByLabel('Fit').click();
    const { times, redrawn } = await frames(action);
    for (const share of [50, 95])
      report(
        `${what}, p${share}, ${redrawn} elements redrawn`,
        percentileOf(share, times),
        1000 / 60,
      );
  }
  await browser.close();
}
