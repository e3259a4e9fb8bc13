import { hopsInto, hopsOutOf } from '../analysis/hops';
import { closest } from '../analysis/near-misses';
import { getsNoRows } from '../analysis/reach';
import { alongHops, inputsOf } from '../analysis/streams';
import type { Hop, Step } from '../model/job';
import type { Field, FieldRead, JobRows, Row } from '../model/rows';
import { cached, perObject, uniqueBy } from '../text/collections';
import { didYouMean, quoted } from '../text/wording';
import { respellFixes, severityOf } from './fixes';
import { flawReports } from './flaws';
import type { Report, Rule } from './rule';

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'warning',
  needs: 'rows',
  sparesTemplates: true,
  *check({ job, rows }) {
    if (job.flow === 'control') return;
    const unknownIn = perObject((step: Step) =>
      uniqueBy(
        step.idle || getsNoRows(job, step)
          ? []
          : rows
              .of(step)
              .reads()
              .filter(({ field, ifUnknown }) => !field && ifUnknown),
        ({ name, rowName }) => `${rowName} ${name}`,
      ),
    );
    // The steps after the first that misses a field add nothing.
    const missedUpTo = alongHops<Missed>(job, (step, of) =>
      unionOf([missedBefore(step, of), new Set(unknownIn(step).flatMap(marksOf))]),
    );
    const missedBefore = (step: Step, of: (step: Step) => Missed | undefined): Missed =>
      unionOf(inputsOf(job, step).flatMap(({ from }) => (from.target && of(from.target)) ?? []));
    for (const step of job.steps) {
      const reads = unknownIn(step).filter(
        (read) =>
          job.flow !== 'rows' ||
          !marksOf(read).every((mark) => missedBefore(step, missedUpTo).has(mark)),
      );
      const first = reads.find(({ ifUnknown }) => ifUnknown?.fatal) ?? reads[0];
      if (!first || reads.length <= MAX_PER_STEP) {
        for (const read of reads) yield report(step, read, rows);
      } else {
        const only = report(step, first, rows);
        yield {
          ...only,
          message: `${only.message} The step misses ${reads.length - 1} more fields.`,
        };
      }
    }
    yield* flawReports('unknown-field', rows);
  },
};

/** More than these have one cause, such as a query that was replaced. */
const MAX_PER_STEP = 8;

type Missed = ReadonlySet<string>;

/** A miss that does no harm does not excuse a later one that stops the run. */
function marksOf({ name, ifUnknown }: FieldRead): string[] {
  return ifUnknown?.fatal ? [name, `${name}\0fatal`] : [name];
}

/** Mostly one of them as it is, so that a long chain stays cheap. */
function unionOf([first = new Set(), ...others]: readonly Missed[]): Missed {
  const more = others.flatMap((each) => [...each].filter((mark) => !first.has(mark)));
  return more.length > 0 ? new Set([...first, ...more]) : first;
}

function report(step: Step, read: FieldRead, rows: JobRows): Report {
  const { name, span, row, rowName, ifUnknown = { fatal: false, effect: '' } } = read;
  const common = { span, subject: step, severity: severityOf(ifUnknown) };
  if (!row)
    return {
      ...common,
      message: `There is no ${rows.job.terms.hop} ${quoted(name)}, so ${ifUnknown.effect}.`,
    };
  const loss = lossOf(read, row, step, rows);
  const newName = loss && newNameOf(loss, row);
  const suggestion = newName
    ? { candidate: { name: newName }, isNear: true }
    : closest(name, row.fields);
  const cause = !loss
    ? didYouMean(suggestion)
    : ` ${quoted(loss.step.name)} ${newName ? `renames it to ${quoted(newName)}` : 'drops it'}.`;
  return {
    ...common,
    message: `${quoted(step.name)} uses the field ${quoted(name)}, which ${rowName ? quoted(rowName) : 'its input'} does not have, so ${ifUnknown.effect}.${cause}`,
    related: loss && { span: loss.step.nameSpan, message: 'The last step that has it' },
    fixes: respellFixes(span, loss && !newName ? undefined : suggestion),
  };
}

/** A step that gets a field, and gives out a row without it. */
interface Loss {
  readonly step: Step;
  readonly field: Field;
  readonly output: Row;
}

function named(name: string, row: Row | undefined): Field | undefined {
  return row?.fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
}

/** The nearest loss on the way to the row in which the name is looked up. */
function lossOf(
  { name, rowName }: FieldRead,
  row: Row,
  reader: Step,
  rows: JobRows,
): Loss | undefined {
  // Where letter case counts, the field is there and only misspelled.
  if (named(name, row)) return undefined;
  const inputs = hopsInto(rows.job, reader).filter(({ enabled }) => enabled);
  const carriers = inputs.filter((hop) => rows.on(hop) === row);
  if (carriers.length === 0 && rowName) return undefined;
  const field = carriers.length === 0 && named(name, rows.of(reader).input());
  if (field) return { step: reader, field, output: row };
  const losses = cached(lossesByName(rows), name.toLowerCase(), () => lossesOf(name, rows));
  return (carriers.length > 0 ? carriers : inputs.filter(({ kind }) => kind !== 'lookup'))
    .map((hop) => losses.get(hop))
    .find((loss) => loss !== undefined);
}

const lossesByName = perObject<JobRows, Map<string, Map<Hop, Loss>>>(() => new Map());

/** The nearest loss before each hop that lacks the field. One pass serves all the steps that miss it. */
function lossesOf(name: string, rows: JobRows): Map<Hop, Loss> {
  const lacking = (step: Step | undefined): { hop: Hop; output: Row }[] =>
    (step ? hopsOutOf(rows.job, step) : []).flatMap((hop) => {
      const output = hop.enabled && (rows.job.flow === 'rows' || hop.columns) && rows.on(hop);
      return output && !named(name, output) ? { hop, output } : [];
    });
  const losses = new Map<Hop, Loss>();
  for (const step of rows.job.steps) {
    const field = named(name, rows.of(step).input());
    if (field)
      for (const { hop, output } of lacking(step)) losses.set(hop, { step, field, output });
  }
  for (const [{ to }, loss] of losses)
    for (const { hop } of lacking(to.target)) if (!losses.has(hop)) losses.set(hop, loss);
  return losses;
}

function newNameOf({ field, output }: Loss, row: Row): string | undefined {
  const renamed = output.fields.find(
    (each) => each.change === 'renamed' && each.sources().includes(field),
  );
  return renamed && named(renamed.name, row)?.name;
}
