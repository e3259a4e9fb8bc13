// A variable can hold a secret whatever its name is. Where it is used tells.
import { isSecretName, MASK, maskValue } from '../model/secrets';
import type { Summary } from '../model/summary';
import { append, perObject } from '../text/collections';
import type { Project } from './project';
import { sharedFilesOf } from './sharing';

interface Evidence {
  readonly secrets: ReadonlySet<string>;
  /** For each variable, those that are given its value. */
  readonly heirs: ReadonlyMap<string, readonly string[]>;
}

const VARIABLE = /\$\{([^}]*)\}|%%([^%]*)%%|\bcontext\.([\p{L}\p{N}_$]+)/gu;

/** Any file of the project counts: a mask too many does no harm. */
export function isSecretVariable(name: string, job: Summary, project: Project): boolean {
  const inProject = project.whileUnchanged(`secrets of ${job.format}`, () =>
    evidenceIn(project.all().filter(({ format }) => format === job.format)),
  );
  const shared = sharedFilesOf(job, project).all.map(({ summary }) => summary);
  const evidence = [inProject, ...[job, ...shared].map(evidenceInFile)];
  // A secret can be handed on under another name, so the set grows while it is walked.
  const names = new Set([name]);
  for (const current of names) {
    if (isSecretName(current) || evidence.some(({ secrets }) => secrets.has(current))) return true;
    for (const heir of evidence.flatMap(({ heirs }) => heirs.get(current) ?? [])) names.add(heir);
  }
  return false;
}

export function shownValueOf(name: string, value: string, job: Summary, project: Project): string {
  return value && isSecretVariable(name, job, project) ? maskValue(value) : value;
}

const evidenceInFile = perObject((file: Summary) => evidenceIn([file]));

function evidenceIn(files: readonly Summary[]): Evidence {
  const [secrets, heirs] = [new Set<string>(), new Map<string, string[]>()];
  const noteValue = (name: string, value = ''): void => {
    for (const [, braced, percented, inJava] of value.matchAll(VARIABLE))
      append(heirs, braced ?? percented ?? inJava ?? '', name);
  };
  for (const { variables, calls } of files) {
    for (const { name, isSecret, sets } of variables) {
      if (isSecret || sets?.value === MASK) secrets.add(name);
      if (sets) noteValue(name, sets.value);
    }
    for (const { passes } of calls)
      for (const { name, value, shown } of passes) noteValue(name, value ?? shown);
  }
  return { secrets, heirs };
}
