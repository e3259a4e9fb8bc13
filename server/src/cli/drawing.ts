// The commands graph and docs.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { graphOf } from '../features/graph/graph';
import { asDot, asMermaid } from '../features/graph/graph-text';
import { hasJobExtension } from '../formats';
import type { CheckOptions } from '../node/check';
import { gateOf, withJobsIn } from '../node/gate';
import { chooseJob } from '../node/lookup';
import { renderer, writeReport } from '../node/site';
import { surveyPaths } from '../node/survey';
import { writeWhole } from '../node/write';
import type { Graph } from '../protocol/views';
import { checkFile } from '../rules';
import { commonFolder, routeFrom } from '../text/paths';
import { Refusal } from '../text/refusal';
import { counted } from '../text/wording';
import { BY_SHAPE, print, reportNotices } from './output';

export interface GraphOptions {
  readonly output?: string;
  readonly format?: 'svg' | 'mermaid' | 'dot';
  readonly layout: keyof typeof LAYOUTS;
  readonly job?: string;
}

const LAYOUTS = { right: 'RIGHT', down: 'DOWN', saved: 'SAVED' } as const;
const FORMATS: Readonly<Record<string, GraphOptions['format']>> = {
  '.svg': 'svg',
  '.mmd': 'mermaid',
  '.mermaid': 'mermaid',
  '.dot': 'dot',
  '.gv': 'dot',
};

export async function runGraph(
  file: string,
  { output, layout, job, ...options }: GraphOptions,
): Promise<void> {
  const format = options.format ?? (output ? FORMATS[extname(output).toLowerCase()] : 'svg');
  if (output && isJobFile(output, file))
    throw new Refusal(`${output} is a job file, so it was not overwritten.`);
  if (!format)
    throw new Refusal(`${output}: end the name in .svg, .mmd or .dot, or give --format.`);
  const shown = await withJobsIn(file, async (views, project): Promise<Graph> => {
    const view = chooseJob(views, file, job);
    const { graph, notice } = graphOf(
      view,
      checkFile(view, project),
      project,
      await gateOf(project),
    );
    if (!graph) throw new Refusal(`${file}: ${notice}`);
    // Nothing opens from a picture.
    return { ...graph, nodes: graph.nodes.map((node) => ({ ...node, opens: false })) };
  });
  const lines =
    format === 'svg'
      ? [await renderer().svgOf(shown, LAYOUTS[layout]).catch(refuseLayout)]
      : (format === 'dot' ? asDot : asMermaid)(shown, layout === 'down');
  if (output) writeWhole(output, `${lines.join('\n')}\n`);
  else print(shown, () => lines);
}

export async function runDocs(
  paths: readonly string[],
  { output, config }: CheckOptions & { output: string },
): Promise<number> {
  const { jobs, project, notices } = await surveyPaths(paths, { config });
  if (jobs.length === 0) return reportNotices(notices);
  const base = commonFolder(
    paths.map((path) =>
      jobs.some(({ file }) => file === path) ? resolve(path, '..') : resolve(path),
    ),
  );
  const shown = jobs.map((job) => ({ ...job, file: routeFrom(base, resolve(job.file)) }));
  await writeReport(basename(base), shown, project, output);
  print(BY_SHAPE.show({ path: join(output, 'index.html') }), ({ path }) => [
    `Wrote the report on ${counted(jobs.length, 'job')}. Open ${path}`,
  ]);
  return reportNotices(notices);
}

/** The renderer has its own copy of the class, so its refusals are told by name. */
function refuseLayout(error: Error): never {
  throw error.name === new Refusal().name
    ? new Refusal(`${error.message} Try --format dot.`)
    : error;
}

function isJobFile(output: string, input: string): boolean {
  const areFiles = [output, input].every((path) => existsSync(path) && statSync(path).isFile());
  return hasJobExtension(output) || (areFiles && readFileSync(output).equals(readFileSync(input)));
}
