// A variable can hold a secret whatever its name is. Where it is used tells.
import { MASK, masked, maskValue } from '../model/secrets';
import type { Summary } from '../model/summary';
import type { Project } from './project';
import { sharedFilesOf } from './sharing';

/** Any file of the project counts: a mask too many does no harm. */
export function isSecretVariable(name: string, job: Summary, project: Project): boolean {
  const shared = sharedFilesOf(job, project).all.map(({ summary }) => summary);
  const files = [job, ...shared, ...project.all()].filter(({ format }) => format === job.format);
  // A secret can be handed on under another name, so the set grows while it is walked.
  const names = new Set([name]);
  for (const current of names) {
    const holdsIt = (value = ''): boolean =>
      value.includes(`\${${current}}`) || value.includes(`%%${current}%%`);
    for (const { variables, calls } of files) {
      for (const mention of variables) {
        if (mention.name === current && mention.isSecret) return true;
        if (holdsIt(mention.sets?.value)) names.add(mention.name);
      }
      for (const { passes } of calls)
        for (const pass of passes) if (holdsIt(pass.value)) names.add(pass.name);
    }
  }
  return [...names].some((each) => masked({ name: each, value: 'x' }).value === MASK);
}

export function shownValueOf(name: string, value: string, job: Summary, project: Project): string {
  return value && isSecretVariable(name, job, project) ? maskValue(value) : value;
}
