// Spreads the files over the machine's cores. Neighbours have much text in common, which a thread
// only works out once, so each starts at a place of its own and takes what none has taken.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { RecordingWorkspace } from '../workspace/files/recording';
import type { Workspace } from '../workspace/files/workspace';
import type { Root } from '../workspace/index/file-index';
import { LinkedProject } from '../workspace/queries/linked-project';
import type { Project } from '../workspace/queries/project';
import { ResultCache } from './cache';
import { cache as caching, type Entries, packFor } from './cache-folder';
import { nodeHost } from './host';
import type { JobFile } from './job-files';
import type { Notice } from './notices';
import { progress } from './progress';
import { isForIndex, type Outcome, type Results, runTask } from './tasks';

/** Fewer files are done before another thread has warmed up. */
const FILES_PER_THREAD = 150;
const MAX_THREADS = 8;

interface Work<Name> {
  readonly task: Name;
  readonly files: readonly JobFile[];
  readonly roots: readonly Root[];
  readonly config: string | undefined;
  readonly pack: string | undefined;
  /** 1 for each file that a thread has taken, and after those their number. */
  readonly taken: Int32Array;
  readonly first: number;
}

interface Share<Name extends keyof Results> {
  readonly outcomes: [index: number, outcome: Outcome<Results[Name]>][];
  readonly fresh: Entries;
}

/** The results are in the order of the files. */
export async function runOnJobFiles<Name extends keyof Results>(
  task: Name,
  files: readonly JobFile[],
  project: Project,
): Promise<{ results: Results[Name][]; notices: Notice[] }> {
  const [roots, config] = [project.roots.map(({ path }) => ({ path })), project.files.chosenConfig];
  const pack =
    caching.folder && files.length > 0 ? packFor(caching.folder, [task, roots, config]) : undefined;
  const work = {
    task,
    files,
    roots,
    config,
    pack,
    taken: new Int32Array(new SharedArrayBuffer(4 * (files.length + 1))),
    first: 0,
  };
  const helpers: Promise<Share<Name>>[] = [];
  const { outcomes: own, cache } = takeShare(work, project.files, (filesToRead) => {
    const threads = threadsFor(filesToRead);
    while (helpers.length < threads - 1) {
      const first = Math.floor((files.length * (helpers.length + 1)) / threads);
      helpers.push(shareOfHelper({ ...work, first }));
    }
  });
  const shares = await Promise.all(helpers);
  cache.save(shares.map(({ fresh }) => fresh));

  const outcomes = [own, ...shares.map((share) => share.outcomes)]
    .flat()
    .sort(([a], [b]) => a - b)
    .map(([, outcome]) => outcome);
  return {
    results: outcomes.flatMap(({ result }) => (result ? [result] : [])),
    notices: outcomes.flatMap(({ notice }) => notice ?? []),
  };
}

export function serveAsHelper(): void {
  const { outcomes, cache } = takeShare(workerData as Work<keyof Results>, undefined);
  parentPort?.postMessage({ outcomes, fresh: cache.fresh } satisfies Share<keyof Results>);
}

async function shareOfHelper<Name extends keyof Results>(work: Work<Name>): Promise<Share<Name>> {
  return ((await once(helperFor(work), 'message')) as [Share<Name>])[0];
}

export function threadsFor(files: number): number {
  return Math.max(
    1,
    Math.min(availableParallelism(), MAX_THREADS, Math.ceil(files / FILES_PER_THREAD)),
  );
}

export function helperFor(work: object): Worker {
  return new Worker(join(__dirname, 'cli.js'), {
    workerData: work,
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
}

/** `expect` is told how many of the remaining files the cache will probably lack. */
function takeShare<Name extends keyof Results>(
  { task, files, roots, config, pack, taken, first }: Work<Name>,
  known: Workspace | undefined,
  expect?: (filesToRead: number) => void,
): Pick<Share<Name>, 'outcomes'> & { cache: ResultCache } {
  const workspace =
    known instanceof RecordingWorkspace ? known : new RecordingWorkspace(nodeHost, config);
  const cache = new ResultCache(pack, workspace);
  const outcomes: Share<Name>['outcomes'] = [];
  const label = isForIndex(task) ? 'Indexing' : 'Reading';
  for (let passed = 0; passed < files.length; passed++) {
    const index = (first + passed) % files.length;
    if (Atomics.exchange(taken, index, 1)) continue;
    const done = Atomics.add(taken, files.length, 1);
    progress.show?.(label, done, files.length);
    expect?.((files.length - done) * cache.missRate);
    // A project remembers what it has read, which the next file's record would then lack.
    const project = new LinkedProject(workspace);
    project.roots = roots;
    outcomes.push([index, runTask(task, files[index] as JobFile, project, cache)]);
  }
  progress.show?.(label, files.length, files.length);
  return { outcomes, cache };
}
