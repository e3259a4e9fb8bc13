// A constant can be a secret whatever its field is called. What stands beside it, and where it goes, tell.
import type { Step } from '../model/job';
import type { Field, JobRows } from '../model/rows';
import { isSecretKey, isSecretName, literalsIn } from '../model/secrets';
import { perObject } from '../text/collections';
import { ancestorsOf, outputsOf } from './lineage';

const KEY_FIELD = /name|key|param|prop|code|header|setting|attr|var/i;
const VALUE_FIELD = /val|content/i;

export const secretFieldsIn = perObject((rows: JobRows): Set<Field> => {
  const secrets = rows.job.steps.flatMap((step) => {
    const made = fieldsMadeBy(step, rows);
    return [
      ...made.filter(({ name }) => isSecretName(name)),
      ...valuesOfSecretKeys(made),
      ...(rows.of(step).credentials?.() ?? []),
    ];
  });
  // A token that is computed, as by a request, does not make a secret of all that goes into it.
  return ancestorsOf(secrets, ({ change }) => change === 'copied' || change === 'renamed');
});

export function isSecretField(field: Field, rows: JobRows): boolean {
  // Only a constant needs the rows of the whole job.
  return (
    isSecretName(field.name) || (constantsOf(field).length > 0 && secretFieldsIn(rows).has(field))
  );
}

export function fieldsMadeBy(step: Step, rows: JobRows): Field[] {
  return outputsOf(step, rows)
    .flatMap(({ fields }) => fields)
    .filter((field) => field.step === step);
}

/** The texts of an expression that is nothing but a constant. */
export function constantsOf({ expression = '' }: Field): string[] {
  return /^\s*(["'])[^]*\1\s*$/.test(expression) ? literalsIn(expression) : [];
}

/** As in a row with name = "password" and value = "…". */
function valuesOfSecretKeys(fields: readonly Field[]): Field[] {
  const values = fields.filter(({ name }) => VALUE_FIELD.test(name));
  const isKey = (field: Field): boolean =>
    KEY_FIELD.test(field.name) && !values.includes(field) && constantsOf(field).some(isSecretKey);
  return values.length > 0 && fields.some(isKey) ? values : [];
}
