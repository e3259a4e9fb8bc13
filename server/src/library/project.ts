// What the command line does with whole projects, as data. Each call rejects with an EtlLensError
// where the command would exit with 2.
import type { Operation } from '../model/operations';
import type { CheckResult, ImpactResult, Lineage } from '../model/results';
import { checkPaths } from '../node/check';
import { diffPaths } from '../node/diff';
import { editFile } from '../node/edit';
import { explainFile } from '../node/explain';
import { gateOf } from '../node/gate';
import { diffRevision } from '../node/git';
import { fieldsOfStep, impactOfTable, lineageOfField } from '../node/lineage';
import type { Diff, EditResult } from '../protocol/diff';
import type { Explanation } from '../protocol/explanation';
import { Refusal } from '../text/refusal';
import type { ParseOptions } from './job';

export async function check(
  paths: string | readonly string[],
  options: { readonly config?: string } = {},
): Promise<CheckResult[]> {
  // A pattern that matched nothing must not pass for a clean project.
  if ([paths].flat().length === 0) throw new Refusal('There is no path to check.');
  const { findings, notices, project } = await checkPaths('check', [paths].flat(), options);
  const failures = notices.filter(({ kind }) => kind === 'trouble');
  if (failures.length > 0) throw new Refusal(failures.map(({ message }) => message).join('\n'));
  return findings.length > 0
    ? (await gateOf(project)).show(findings.map(({ result }) => result))
    : [];
}

/** `open` is true if the row may have more fields. */
export async function fields(
  file: string,
  step: string,
  { job }: ParseOptions = {},
): Promise<{ open: boolean; fields: { name: string; type: string }[] }> {
  const { fields: all, opening } = await fieldsOfStep(file, step, job);
  return { open: !!opening, fields: all };
}

/** The field first, and then all that it is made from. */
export function lineage(
  file: string,
  step: string,
  field: string,
  { job }: ParseOptions = {},
): Promise<Lineage> {
  return lineageOfField(file, step, field, job);
}

export function impact(table: string, paths: string | readonly string[]): Promise<ImpactResult> {
  return impactOfTable(table, [paths].flat());
}

/** Takes two files or two folders. */
export function diff(oldPath: string, newPath: string): Promise<Diff> {
  return diffPaths(oldPath, newPath);
}

/** Compares a commit with the working tree, or the ends of a range. */
export function diffGit(revision: string, paths: string | readonly string[] = []): Promise<Diff> {
  return diffRevision(revision, [paths].flat());
}

/** Gives the changes that the operations make. Only with `write` does the file change. */
export function edit(
  file: string,
  operations: readonly Operation[],
  options: ParseOptions & { readonly write?: boolean; readonly create?: boolean } = {},
): Promise<EditResult> {
  return editFile(file, operations, options);
}

export function explain(
  file: string,
  options: ParseOptions & { readonly step?: string } = {},
): Promise<Explanation> {
  return explainFile(file, options);
}
