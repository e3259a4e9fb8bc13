import { diffPaths } from '../node/diff';
import { diffRevision } from '../node/git';
import type { Diff } from '../protocol/diff';
import type { Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import { diffAsMarkdown } from './diff-markdown';
import { diffAsText } from './diff-text';
import { EXIT, print, printJson, printNotice } from './output';

export interface DiffOptions {
  readonly git?: string;
  readonly all?: boolean;
  readonly format: 'text' | 'markdown' | 'json';
}

export async function runDiff(
  paths: readonly string[],
  { git, format, all }: DiffOptions,
): Promise<number> {
  const diff = await compare(paths, git);
  if (format === 'json') printJson(diff);
  else if (format === 'markdown') print(diff, diffAsMarkdown);
  else print(diff, (shown) => diffAsText(shown, all));

  const unreadable = diff.changes.filter(({ kind }) => kind === 'file-unreadable');
  for (const { file, oldFile = file, line, message } of unreadable)
    printNotice(`${line ? file : oldFile}: ${message}`);
  return unreadable.length > 0 ? EXIT.trouble : diff.changes.length > 0 ? EXIT.errors : EXIT.clean;
}

function compare(paths: readonly string[], revision: string | undefined): Promise<Shown<Diff>> {
  if (revision !== undefined) return diffRevision(revision, paths);
  const [old, now, ...more] = paths;
  if (!old || !now || more.length > 0)
    throw new Refusal('diff takes OLD and NEW, or --git REV and any number of paths.');
  return diffPaths(old, now);
}
