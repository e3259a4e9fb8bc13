import { reachableFrom } from '../analysis/graph';
import { allPaths, countPaths } from '../analysis/paths';
import { masked } from '../model/secrets';
import { chooseJob, findStep, jobsInFile } from '../node/lookup';
import { workspaceWith } from '../node/project';
import { quoted } from '../text/wording';
import { print, printNotice } from './output';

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
  const view = chooseJob(jobsInFile(file, workspaceWith()), file, options.job);
  const [start, end] = [findStep([view], file, from).step, findStep([view], file, to).step];
  const all = view.job.hops.flatMap((hop) =>
    hop.from.target && hop.to.target
      ? { from: hop.from.target.id, to: hop.to.target.id, enabled: hop.enabled }
      : [],
  );
  const edges = all.filter(({ enabled }) => enabled || options.disabled);
  if (options.count) {
    const { count, isExact } = countPaths(edges, start.id, end.id, COUNTING_BUDGET);
    return print([`${isExact ? '' : 'at least '}${count}`]);
  }

  const names = new Map(view.job.steps.map(({ id, name }) => [id, masked(name)]));
  const lines: string[] = [];
  let hasAny = false;
  for (const path of allPaths(edges, start.id, end.id)) {
    hasAny = true;
    if (lines.push(path.map((id) => names.get(id)).join(' -> ')) < LINES_PER_WRITE) continue;
    print(lines.splice(0));
    // There can be more paths than memory, so the reader sets the pace, and may close the pipe.
    await new Promise((resolve) => process.stdout.write('', resolve));
  }
  print(lines);
  if (hasAny) return;
  const hint = reachableFrom([start.id], all).has(end.id) ? '; with --disabled, one does' : '';
  printNotice(masked(`no path leads from ${quoted(start.name)} to ${quoted(end.name)}${hint}`));
}
