import { hopsInto } from '../analysis/hops';
import { closest } from '../analysis/near-misses';
import type { Step } from '../model/job';
import type { FieldRead, JobRows } from '../model/rows';
import { uniqueBy } from '../text/collections';
import { quoted } from '../text/wording';
import { didYouMean, respellFixes, severityOf } from './fixes';
import type { Report, Rule } from './rule';

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'warning',
  *check({ job, rows }) {
    if (job.flow === 'control') return;
    for (const step of job.steps.filter(({ idle }) => !idle)) {
      const unknown = rows
        .of(step)
        .reads()
        .filter(({ field, ifUnknown }) => !field && ifUnknown);
      for (const read of uniqueBy(unknown, ({ span }) => span.start))
        yield report(step, read, rows);
    }
  },
};

function report(step: Step, read: FieldRead, rows: JobRows): Report {
  const { name, span, row, rowName, ifUnknown = { fatal: false, effect: '' } } = read;
  const common = { span, subject: step, severity: severityOf(ifUnknown, step) };
  if (!row)
    return {
      ...common,
      message: `There is no ${rows.job.terms.hop} ${quoted(name)}, so ${ifUnknown.effect}.`,
    };
  const loss = lossOf(name, step, rows);
  const suggestion = loss?.newName
    ? { candidate: { name: loss.newName }, isNear: true }
    : closest(name, row.fields);
  const cause = !loss
    ? didYouMean(suggestion)
    : ` ${quoted(loss.step.name)} ${loss.newName ? `renames it to ${quoted(loss.newName)}` : 'drops it'}.`;
  return {
    ...common,
    message: `${quoted(step.name)} uses the field ${quoted(name)}, which ${rowName ? quoted(rowName) : 'its input'} does not have, so ${ifUnknown.effect}.${cause}`,
    related: loss && { span: loss.step.nameSpan, message: 'The last step that has it' },
    fixes: respellFixes(span, loss && !loss.newName ? undefined : suggestion),
  };
}

/** The nearest step that gets the field and does not pass it on. */
function lossOf(
  name: string,
  reader: Step,
  rows: JobRows,
): { step: Step; newName?: string } | undefined {
  const isIt = (field: { name: string }): boolean =>
    field.name.toLowerCase() === name.toLowerCase();
  const steps = new Set([reader]);
  for (const step of steps) {
    const own = rows.of(step);
    const lost = own.input()?.fields.find(isIt);
    if (lost && !own.output().fields.some(isIt)) {
      const renamed = own
        .output()
        .fields.find((field) => field.change === 'renamed' && field.sources().includes(lost));
      const isStillThere =
        step === reader ||
        rows
          .of(reader)
          .input()
          ?.fields.some((field) => field.name === renamed?.name);
      return { step, newName: isStillThere ? renamed?.name : undefined };
    }
    if (lost) continue;
    for (const hop of hopsInto(rows.job, step))
      if (hop.enabled && hop.from.target && hop.kind !== 'trigger') steps.add(hop.from.target);
  }
  return undefined;
}
