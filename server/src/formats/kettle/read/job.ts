import { reachableFrom } from '../../../analysis/graph';
import { idMaker } from '../../../model/ids';
import type { Hop, Job, Step, StepReference } from '../../../model/job';
import { quoted } from '../../../text/wording';
import { startTagSpan, type XmlElement } from '../../../xml/element';
import type { Place } from '../../format';
import { readHopSwitch, readSharedParts, termsFor } from './document';
import { entryKey, nameAt, START_KEY } from './names';
import { integer, isOn, rows, section } from './settings';
import { readSteps, type StepTable } from './steps';

const HOP_MEANINGS = {
  always: 'Always followed.',
  success: 'Followed when the entry succeeds.',
  failure: 'Followed when the entry fails.',
};

export function readJob(root: XmlElement, place: Place): Job {
  const entries = readSteps(root, 'entry');
  const hops = readHops(rows(root, 'hops/hop'), entries);
  // Kettle looks the start up by name among the drawn entries, whatever its type (Job.execute).
  const start = entries.all.find(
    ({ step, element }) => step === entries.kept.get(START_KEY) && isOn(element, 'draw'),
  )?.step;
  markIdleEntries(entries, hops, start);
  const ends = hops.flatMap((hop) => [hop.from, hop.to]).filter(({ name }) => name);
  return {
    ...readSharedParts(root, 'job', place, entries, hops, ends),
    kind: 'job',
    flow: 'control',
    terms: termsFor('entry', {
      from: 'it is never followed',
      to: 'the job fails when it gets there',
    }),
    hops,
    errorHandlers: [],
    missingStart: start ? undefined : explainMissingStart(root, entries),
  };
}

function readHops(elements: readonly XmlElement[], entries: StepTable): Hop[] {
  const makeId = idMaker('hop');
  const parallel = new Set<Step | undefined>(
    entries.all.filter(({ element }) => isOn(element, 'parallel')).map(({ step }) => step),
  );
  const endOf = (hop: XmlElement, tag: string, purpose: string): StepReference => {
    const { name, span } = nameAt(hop, tag);
    const key = entryKey(name, integer(hop, `${tag}_nr`));
    return { symbol: 'step', name, key, span, target: entries.kept.get(key), purpose };
  };
  return elements.map((element) => {
    const from = endOf(element, 'from', 'start of a hop');
    const to = endOf(element, 'to', 'end of a hop');
    const onSuccess = isOn(element, 'evaluation', true);
    const kind = isOn(element, 'unconditional') ? 'always' : onSuccess ? 'success' : 'failure';
    const isParallel = parallel.has(from.target);
    return {
      id: makeId(`${from.key}\0${to.key}`),
      from,
      to,
      kind,
      variant: kind,
      label: isParallel ? 'parallel' : undefined,
      meaning: isNeverFollowed(from.target, kind)
        ? 'Never followed: the entry gives no result to test.'
        : HOP_MEANINGS[kind] + (isParallel ? ' The next entries run in parallel.' : ''),
      ...readHopSwitch(element),
    };
  });
}

/** The start and dummy entries neither succeed nor fail (JobEntrySpecial.evaluates). */
function isNeverFollowed(source: Step | undefined, kind: Hop['kind']): boolean {
  return kind !== 'always' && source?.type.toUpperCase() === 'SPECIAL';
}

function markIdleEntries(entries: StepTable, hops: readonly Hop[], start: Step | undefined): void {
  const reachedOver = (some: readonly Hop[]): Set<Step | undefined> =>
    reachableFrom(
      start ? [start] : [],
      some.map((hop) => ({ from: hop.from.target, to: hop.to.target })),
    );
  const connected = hops.filter((hop) => hop.from.target && hop.to.target);
  const followable = connected.filter((hop) => !isNeverFollowed(hop.from.target, hop.kind));
  const running = reachedOver(followable.filter((hop) => hop.enabled));
  const runningIfEnabled = reachedOver(followable);
  const linked = reachedOver(connected);
  for (const { step, element } of entries.all) {
    if (step.idle || running.has(step)) continue;
    if (!start) {
      step.idle = { cause: 'no-start', reason: 'the job has no START entry' };
    } else if (runningIfEnabled.has(step)) {
      step.idle = { cause: 'disabled', reason: 'every path to it from START has a disabled hop' };
    } else if (!linked.has(step) && !isOn(element, 'draw')) {
      // Old versions of Spoon left such an entry, named ERROR, in every job.
      step.idle = {
        cause: 'disabled',
        reason: 'it is hidden from the canvas, and no path leads to it',
      };
    } else {
      const reason = linked.has(step)
        ? 'the path to it leaves START or a dummy entry by a conditional hop, which is never followed'
        : 'no path leads to it from START';
      step.idle = { cause: 'unreachable', reason };
    }
  }
}

function explainMissingStart(root: XmlElement, entries: StepTable): Job['missingStart'] {
  const hidden = entries.kept.get(START_KEY);
  if (hidden) return { reason: 'The START entry is hidden from the canvas', span: hidden.nameSpan };
  const misnamed = entries.all.find(({ step }) => step.category === 'start')?.step;
  if (misnamed) {
    const reason = `Kettle finds the start by the name START and copy number 0, which ${quoted(misnamed.name)} does not match`;
    return { reason, span: misnamed.nameSpan };
  }
  return {
    reason: 'The job has no START entry',
    span: startTagSpan(section(root, 'entries') ?? root),
  };
}
