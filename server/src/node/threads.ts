// Spreads the files over the machine's cores. Each thread takes the next file that none has taken.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { Workspace } from '../workspace/files/workspace';
import { Project, type Root } from '../workspace/queries/project';
import { nodeHost } from './host';
import type { JobFile } from './job-files';
import type { Notice } from './notices';
import { progress } from './progress';
import { type Outcome, type Results, runTask } from './tasks';

/** Fewer files are done before another thread has warmed up. */
const FILES_PER_THREAD = 150;
const MAX_THREADS = 8;

interface Work<Name> {
  readonly task: Name;
  readonly files: readonly JobFile[];
  readonly roots: readonly Root[];
  readonly config: string | undefined;
  readonly nextIndex: Int32Array;
}

type Share<Name extends keyof Results> = [index: number, outcome: Outcome<Results[Name]>][];

/** The results are in the order of the files. */
export async function runOnJobFiles<Name extends keyof Results>(
  task: Name,
  files: readonly JobFile[],
  project: Project,
): Promise<{ results: Results[Name][]; notices: Notice[] }> {
  const [{ roots }, config] = [project, project.files.chosenConfig];
  const work = { task, files, roots, config, nextIndex: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = Math.min(
    availableParallelism(),
    MAX_THREADS,
    Math.ceil(files.length / FILES_PER_THREAD),
  );
  const helpers = Array.from({ length: threads - 1 }, async () => {
    const [share] = (await once(
      new Worker(join(__dirname, 'cli.js'), { workerData: work }),
      'message',
    )) as [Share<Name>];
    return share;
  });
  const shares = [takeShare(work), ...(await Promise.all(helpers))];

  const outcomes = shares
    .flat()
    .sort(([a], [b]) => a - b)
    .map(([, outcome]) => outcome);
  return {
    results: outcomes.flatMap(({ result }) => (result ? [result] : [])),
    notices: outcomes.flatMap(({ notice }) => notice ?? []),
  };
}

export function serveAsHelper(): void {
  parentPort?.postMessage(takeShare(workerData as Work<keyof Results>));
}

function takeShare<Name extends keyof Results>({
  task,
  files,
  roots,
  config,
  nextIndex,
}: Work<Name>): Share<Name> {
  const project = new Project(new Workspace(nodeHost, config));
  project.roots = roots;
  const share: Share<Name> = [];
  for (;;) {
    const index = Atomics.add(nextIndex, 0, 1);
    const file = files[index];
    progress.show?.(
      task === 'index' || task === 'data' ? 'Indexing' : 'Reading',
      index,
      files.length,
    );
    if (!file) return share;
    share.push([index, runTask(task, file, project)]);
  }
}
