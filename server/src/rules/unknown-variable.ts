import { closest, isSlip } from '../analysis/near-misses';
import { formatNamed } from '../formats';
import type { Definition } from '../model/job';
import { type Summary, undeclaredReads } from '../model/summary';
import { groupBy } from '../text/collections';
import { didYouMean, quoted } from '../text/wording';
import type { Project } from '../workspace/queries/project';
import { sharedFilesOf } from '../workspace/queries/sharing';
import { settingOf, supplyOf } from '../workspace/queries/variables';
import { respellFixes, retargetFixes, severityOf } from './fixes';
import type { Rule } from './rule';

export const unknownVariable: Rule = {
  id: 'unknown-variable',
  severity: 'error',
  needs: 'start',
  *check({ job }) {
    for (const reference of job.references) {
      const isVariable = reference.symbol === 'parameter' || reference.symbol === 'local';
      if (!isVariable || reference.target || !reference.ifUnknown) continue;
      const { symbol, name, owner, purpose, ifUnknown } = reference;
      const suggestion = closest<Definition>(
        name,
        symbol === 'parameter'
          ? job.parameters
          : (job.values ?? []).filter((value) => value.symbol === symbol && value.owner === owner),
      );
      yield {
        span: reference.span,
        message: `There is no ${purpose} ${quoted(name)}, so ${ifUnknown.effect}.${didYouMean(suggestion)}`,
        severity: severityOf(ifUnknown),
        subject: owner,
        fixes: retargetFixes(job, reference, suggestion?.isNear ? suggestion : undefined),
      };
    }
  },

  // Where a variable can come from outside the files, only a near miss of a known name is worth a word.
  *checkLinks(job, project) {
    const reads = undeclaredReads(job);
    if (reads.length === 0 || !project.isIndexed(job.path)) return;
    const { builtInVariables } = formatNamed(job.format);
    const isSet = (name: string): boolean =>
      builtInVariables.includes(name) ||
      settingOf(job, name, project) !== undefined ||
      project.derive(
        `is set ${job.id} ${name}`,
        () => supplyOf(job, name, project).setters.length > 0,
      );
    const known = knownNames(project);
    const nearby = [
      ...builtInVariables,
      ...Object.keys(project.givenVariables(job.path)),
      ...[job, ...sharedFilesOf(job, project).all.map(({ summary }) => summary)].flatMap(
        namesSetIn,
      ),
    ];
    for (const [name, mentions] of groupBy(reads, (mention) => mention.name)) {
      if (known.has(name)) continue;
      const inProject = project.derive(`slips ${name}`, () =>
        [...known].filter((other) => isSlip(name, other)),
      );
      const meant = [...nearby.filter((other) => isSlip(name, other)), ...inProject].find(isSet);
      if (!meant || isSet(name)) continue;
      const suggestion = { candidate: { name: meant }, isNear: true };
      for (const { span, owner } of mentions) {
        yield {
          span,
          message: `Nothing in the project sets the variable ${quoted(name)}.${didYouMean(suggestion)}`,
          severity: 'hint',
          subject: owner,
          fixes: respellFixes(span, suggestion),
        };
      }
    }
  },
};

function namesSetIn({ variables, calls }: Summary): string[] {
  return [...variables.filter(({ sets }) => sets), ...calls.flatMap(({ passes }) => passes)].map(
    ({ name }) => name,
  );
}

function knownNames(project: Project): Set<string> {
  return project.derive(
    knownNames,
    () =>
      new Set(
        project
          .all()
          .filter(({ isJob }) => isJob)
          .flatMap(namesSetIn),
      ),
  );
}
