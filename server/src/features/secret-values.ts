// Secrets that neither their own name nor their shape gives away, but only what a job does with them.
import type { Evidence } from '../analysis/diff/secrecy';
import {
  constantsOf,
  fieldsMadeBy,
  isSecretField,
  secretFieldsIn,
} from '../analysis/secret-fields';
import type { Step } from '../model/job';
import type { JobRows } from '../model/rows';
import { holdsValue, literalsIn } from '../model/secrets';
import type { Summary } from '../model/summary';
import { lazy } from '../text/collections';
import type { JobDocument } from '../workspace/document';
import type { Project } from '../workspace/project';
import { provenRowsOf } from '../workspace/rows';
import { isSecretVariable } from '../workspace/secret-variables';
import { summaryOf } from '../workspace/summary';

interface GivenValue {
  readonly variable: string;
  readonly texts: readonly string[];
  readonly stepId: string;
}

/** What the step gives to secret variables. */
export function secretsGivenBy(step: Step, job: Summary, project: Project): string[] {
  return valuesGivenIn(job)
    .filter(
      ({ stepId, variable }) => stepId === step.id && isSecretVariable(variable, job, project),
    )
    .flatMap(({ texts }) => texts);
}

export function secretConstantsOf(step: Step, rows: JobRows): string[] {
  return fieldsMadeBy(step, rows)
    .filter((field) => isSecretField(field, rows))
    .flatMap(constantsOf);
}

/** For versions of one file. `onVariable` is told when the rest of the project could show more. */
export function evidenceIn(
  versions: readonly JobDocument[],
  project: Project,
  onVariable?: () => void,
): Evidence {
  const summaries = versions.flatMap(
    (version) => summaryOf(version) ?? (version.path ? project.at(version.path) : []),
  );
  const isVariable = (name: string): boolean => {
    onVariable?.();
    return summaries.some((summary) => isSecretVariable(name, summary, project));
  };
  const given = summaries.flatMap(valuesGivenIn);
  const constants = lazy(() =>
    versions.flatMap((version) => {
      const rows = provenRowsOf(version, project);
      return rows ? [...secretFieldsIn(rows)].flatMap(constantsOf) : [];
    }),
  );
  return {
    isVariable,
    isValueIn: (text) =>
      holdsValue(text, constants()) ||
      given.some(({ texts, variable }) => holdsValue(text, texts) && isVariable(variable)),
  };
}

function valuesGivenIn({ variables, calls }: Summary): GivenValue[] {
  return [
    ...variables.flatMap(({ name, owner, sets }) =>
      sets?.value && owner ? { variable: name, texts: [sets.value], stepId: owner.id } : [],
    ),
    ...calls.flatMap(({ owner, passes }) =>
      passes.map(({ name, value = '', shown = '' }) => ({
        variable: name,
        texts: [value, ...literalsIn(shown)],
        stepId: owner.id,
      })),
    ),
  ];
}
