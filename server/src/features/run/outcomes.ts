// What became of each step of a job in a run, as far as its log shows.
import { hopsInto, isTrigger } from '../../analysis/hops';
import type { Group, Hop, Job, Step } from '../../model/job';
import type { Frame } from './frames';

export const OUTCOMES = {
  failed: { tone: 'bad', meaning: '' },
  'may have failed': { tone: 'doubt', meaning: '' },
  'had errors': { tone: 'bad', meaning: 'It logged an error, which is not the cause shown here.' },
  stopped: { tone: 'doubt', meaning: 'The failure stopped it, perhaps before its last row.' },
  ran: { tone: 'good', meaning: 'It ran to its end.' },
  started: { tone: undefined, meaning: 'It started, and the log does not show that it ended.' },
  'no rows': { tone: undefined, meaning: 'It started, and neither got nor gave a row.' },
  'not started': { tone: undefined, meaning: 'The run never got here.' },
} as const;

export type Outcome = keyof typeof OUTCOMES;

type Outcomes = (step: Step) => Outcome | undefined;

/** The failure lies in one of the `suspects`. Unless `isSure`, it may also lie in another job. */
export function outcomesIn(
  job: Job,
  frame: Frame,
  suspects: readonly Step[],
  isSure: boolean,
): Outcomes {
  const [failed] = isSure && suspects.length === 1 ? suspects : [];
  const ofOthers = { rows: ofSteps, control: ofEntries, subjobs: ofComponents }[job.flow](
    frame,
    failed,
    job,
  );
  return (step) => {
    if (suspects.includes(step)) return failed ? 'failed' : 'may have failed';
    return frame.steps.get(step.name)?.errorLine ? 'had errors' : ofOthers(step);
  };
}

/** All steps start together, and each that handled a row logs its counts as it ends. */
function ofSteps(
  { steps, isWhole, hasEnded, wasRefused }: Frame,
  failed: Step | undefined,
): Outcomes {
  const stoppedAt = Math.min(
    ...[...steps].map(([name, { counts, errorLine = Infinity }]) =>
      name === failed?.name || counts?.errors ? errorLine : Infinity,
    ),
  );
  const showsAllCounts = isWhole && hasEnded && [...steps.values()].some(({ counts }) => counts);
  return ({ name, idle }) => {
    const own = steps.get(name);
    if (wasRefused || (idle && isWhole && !own?.counts)) return 'not started';
    if (own?.endLine) return own.endLine > stoppedAt ? 'stopped' : 'ran';
    return showsAllCounts && !own ? 'no rows' : undefined;
  };
}

function ofEntries({ steps, isWhole, succeeded }: Frame): Outcomes {
  return ({ name, category }) => {
    const own = steps.get(name);
    if (own) return own.endLine ? 'ran' : own.startedAt ? 'started' : undefined;
    if (isWhole && category === 'start') return 'ran';
    return isWhole && succeeded !== undefined ? 'not started' : undefined;
  };
}

/** Few components log anything. But the triggers tell what came before a failure, and what could not come after. */
function ofComponents({ steps }: Frame, failed: Step | undefined, job: Job): Outcomes {
  const groupOf = new Map(job.groups?.flatMap((group) => group.steps.map((step) => [step, group])));
  const triggerOf = (group: Group | undefined): Hop | undefined => {
    const [only, other] = (group?.steps ?? [])
      .flatMap((step) => hopsInto(job, step))
      .filter((hop) => hop.enabled && isTrigger(hop));
    return other ? undefined : only;
  };
  const sourceOf = (hop: Hop | undefined): Group | undefined =>
    hop?.from.target && groupOf.get(hop.from.target);
  const waitsForWhole = (hop: Hop | undefined): boolean =>
    hop?.trigger?.scope === 'group' && !hop.trigger.onFailure;

  const known = new Map<Group | undefined, Outcome>();
  const broken = failed && groupOf.get(failed);
  if (broken) known.set(broken, 'stopped');
  for (
    let hop = triggerOf(broken);
    hop && !known.has(sourceOf(hop));
    hop = triggerOf(sourceOf(hop))
  )
    known.set(sourceOf(hop), waitsForWhole(hop) ? 'ran' : 'started');
  // What a component triggers can repeat, and then all that follows may have run in an earlier round.
  const isOnce = ![...known.values()].includes('started');
  const unreached = new Set(isOnce && broken ? [broken] : []);
  for (const source of unreached) {
    for (const group of job.groups ?? []) {
      const hop = triggerOf(group);
      if (sourceOf(hop) !== source || known.has(group)) continue;
      if (source === broken && !waitsForWhole(hop)) continue;
      known.set(group, 'not started');
      unreached.add(group);
    }
  }
  return (step) => {
    if (step.idle) return 'not started';
    const [byTriggers, isLogged] = [known.get(groupOf.get(step)), !!steps.get(step.name)?.endLine];
    if (isLogged && byTriggers !== 'stopped') return 'ran';
    // A loop over nothing ends well without a start of what it drives.
    const isDriven = groupOf
      .get(step)
      ?.steps.some((each) => hopsInto(job, each).some(({ kind }) => kind === 'iterate'));
    const isFirst = hopsInto(job, step).every(isTrigger);
    return byTriggers === 'ran' && isDriven && !isFirst ? undefined : byTriggers;
  };
}
