// Makes the pages of a report on all cores. Each thread takes the next page that none has taken.
import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { SurveyedJob } from '../features/report/inventory';
import { siteOf } from '../features/report/site';
import type { Summary } from '../model/summary';
import type { Renderer, SearchEntry, SiteFile, SitePage } from '../protocol/site';
import type { Root } from '../workspace/index/file-index';
import { LinkedProject } from '../workspace/queries/linked-project';
import type { Project } from '../workspace/queries/project';
import { addToIndex, workspaceWith } from './project';
import { writeSite } from './site-folder';
import { helperFor, threadsFor } from './threads';

export interface PageWork {
  readonly title: string;
  readonly jobs: readonly SurveyedJob[];
  readonly summaries: readonly Summary[];
  readonly roots: readonly Root[];
  readonly config: string | undefined;
  readonly nextIndex: Int32Array;
}

type Made = ReturnType<SitePage['make']> & { readonly index: number };

/** A bundle of its own, so that the other commands do not pay for loading it. */
export function renderer(): Renderer {
  return createRequire(__filename)('./render.js') as Renderer;
}

export async function writeReport(
  title: string,
  jobs: readonly SurveyedJob[],
  project: Project,
  folder: string,
): Promise<void> {
  const nextIndex = new Int32Array(new SharedArrayBuffer(4));
  const [summaries, roots, config] = [project.all(), project.roots, project.files.chosenConfig];
  const work: PageWork = { title, jobs, summaries, roots, config, nextIndex };
  const arrived: (Made | Error)[] = [];
  let wake = (): void => undefined;
  const receive = (made: Made | Error): void => (arrived.push(made), wake());
  const helpers = Array.from({ length: threadsFor(jobs.length) - 1 }, () =>
    helperFor(work).on('message', receive).on('error', receive),
  );
  try {
    const site = siteOf(title, jobs, project);
    const [pages, searchIndex] = [renderer().pagesOf(site), [] as SearchEntry[]];
    const rest = renderer().filesOf(site, searchIndex);
    const own = share(pages, nextIndex);
    const files = async function* (): AsyncGenerator<SiteFile> {
      for (let count = 0; count < pages.length; count++) {
        if (helpers.length > 0) await setImmediate();
        let made = arrived.shift() ?? own.next().value;
        if (!made) await new Promise<void>((resolve) => (wake = resolve));
        made ??= arrived.shift() as Made | Error;
        if (made instanceof Error) throw made;
        const { index, html, entry } = made;
        searchIndex[index] = entry;
        yield { path: (pages[index] as SitePage).path, content: () => html };
      }
      yield* rest;
    };
    await writeSite(
      [...pages, ...rest].map(({ path }) => path),
      files(),
      folder,
    );
  } finally {
    for (const helper of helpers) void helper.terminate();
  }
}

export function makePages({ title, jobs, summaries, roots, config, nextIndex }: PageWork): void {
  const project = new LinkedProject(workspaceWith(config));
  addToIndex(project, summaries);
  project.roots = roots;
  for (const made of share(renderer().pagesOf(siteOf(title, jobs, project)), nextIndex))
    parentPort?.postMessage(made);
}

function* share(pages: readonly SitePage[], nextIndex: Int32Array): Generator<Made, undefined> {
  for (let index; (index = Atomics.add(nextIndex, 0, 1)) < pages.length;)
    yield { ...(pages[index] as SitePage).make(), index };
}
