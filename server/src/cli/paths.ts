import { reachableFrom } from '../analysis/graph';
import { allPaths, countPaths } from '../analysis/paths';
import { withJobsIn } from '../node/gate';
import { chooseJob, findStep } from '../node/lookup';
import { quoted } from '../text/wording';
import { drained, print, printNotice } from './output';

export interface PathOptions {
  readonly count?: boolean;
  readonly disabled?: boolean;
  readonly job?: string;
}

/** Among loops, paths can only be counted by listing them. This allows about a second for it. */
const COUNTING_BUDGET = 20_000_000;
const LINES_PER_WRITE = 500;

export async function runPaths(
  file: string,
  from: string,
  to: string,
  options: PathOptions,
): Promise<void> {
  const shown = await withJobsIn(file, (views) => {
    const view = chooseJob(views, file, options.job);
    const [start = '', end = ''] = [from, to].map((name) => findStep([view], file, name).step.id);
    const all = view.job.hops.flatMap((hop) =>
      hop.from.target && hop.to.target
        ? { from: hop.from.target.id, to: hop.to.target.id, enabled: hop.enabled }
        : [],
    );
    return { start, end, all, steps: view.job.steps.map(({ id, name }) => ({ id, name })) };
  });
  const { start, end, all, steps } = shown;
  const edges = all.filter(({ enabled }) => enabled || options.disabled);
  if (options.count) {
    const { count, isExact } = countPaths(edges, start, end, COUNTING_BUDGET);
    return print(shown, () => [`${isExact ? '' : 'at least '}${count}`]);
  }

  const names = new Map(steps.map(({ id, name }) => [id, name]));
  const lines: string[] = [];
  let hasAny = false;
  for (const path of allPaths(edges, start, end)) {
    hasAny = true;
    if (lines.push(path.map((id) => names.get(id)).join(' -> ')) < LINES_PER_WRITE) continue;
    print(shown, () => lines.splice(0));
    // There can be more paths than memory, so the reader sets the pace, and may close the pipe.
    await drained();
  }
  print(shown, () => lines);
  if (hasAny) return;
  const hint = reachableFrom([start], all).has(end) ? '; with --disabled, one does' : '';
  const [first, last] = [start, end].map((id) => quoted(names.get(id) ?? ''));
  printNotice(`no path leads from ${first} to ${last}${hint}`);
}
