import { adjacencyOf, finishOrder, reachableFrom, reversed } from '../../../analysis/graph';
import { isTrigger } from '../../../analysis/hops';
import type { Group, Hop, Step } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import { oneLine } from '../../../text/wording';
import { childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { phaseOf } from '../types';
import { isOn, raw, readSettings } from './design';

interface Subjob {
  readonly steps: readonly Step[];
  /** Absent when no part of it runs. */
  readonly start: Step | undefined;
}

interface StartOrder {
  readonly subjobs: readonly Subjob[];
  readonly next: ReadonlyMap<Subjob, readonly Subjob[]>;
  readonly triggered: ReadonlySet<Subjob>;
  /** Those that no trigger starts. */
  readonly byPhase: ReadonlyMap<string, readonly Subjob[]>;
}

/** The file does not list the members of a subjob: they are whatever rows and iterations join. */
export function readSubjobs(
  process: XmlElement,
  steps: readonly Step[],
  hops: readonly Hop[],
): Group[] {
  const { subjobs, next, triggered, byPhase } = readStartOrder(steps, hops);
  const captions = new Map<Subjob, string>();
  const inParallel = runsRootsInParallel(process) && (byPhase.get('Subjob')?.length ?? 0) > 1;
  for (const phase of ['Pre-job', 'Subjob', 'Post-job', 'On event']) {
    const stack = byPhase.get(phase)?.toReversed() ?? [];
    let number = 0;
    for (let subjob = stack.pop(); subjob; subjob = stack.pop()) {
      if (captions.has(subjob)) continue;
      const isRoot = !triggered.has(subjob);
      const caption = isRoot && phase !== 'Subjob' ? phase : `${phase} ${++number}`;
      captions.set(
        subjob,
        caption + (isRoot && phase === 'Subjob' && inParallel ? ' (in parallel)' : ''),
      );
      stack.push(...(next.get(subjob) ?? []).toReversed());
    }
  }
  for (const subjob of subjobs)
    if (!captions.has(subjob)) captions.set(subjob, subjob.start ? 'Subjob' : 'Does not run');

  const titles = authorsTitles(process);
  return [...captions].map(([subjob, caption]) => ({
    steps: subjob.steps,
    title: [caption, subjob.steps.map(({ name }) => titles.get(name)).find(Boolean)]
      .filter(Boolean)
      .join(' · '),
  }));
}

/** The components that start a subjob without a trigger, in the order in which they do, by phase. */
export function rootSubjobs(
  process: XmlElement,
  steps: readonly Step[],
  hops: readonly Hop[],
): [phase: string, starts: Step[]][] {
  return [...readStartOrder(steps, hops).byPhase]
    .filter(([phase]) => phase !== 'Subjob' || !runsRootsInParallel(process))
    .map(([phase, roots]) => [phase, roots.flatMap(({ start }) => start ?? [])]);
}

function readStartOrder(steps: readonly Step[], hops: readonly Hop[]): StartOrder {
  const subjobs = findSubjobs(steps, hops);
  const subjobOf = new Map<Step | undefined, Subjob>(
    subjobs.flatMap((subjob) => subjob.steps.map((step) => [step, subjob] as const)),
  );
  // A component's triggers fire before those of its subjob.
  const triggers = hops
    .filter((hop) => hop.enabled && isTrigger(hop))
    .sort((a, b) => Number(a.trigger?.scope === 'group') - Number(b.trigger?.scope === 'group'))
    .flatMap((hop) => {
      const [from, to] = [subjobOf.get(hop.from.target), subjobOf.get(hop.to.target)];
      return from?.start && to?.start && from !== to ? [{ from, to }] : [];
    });
  const next = adjacencyOf(triggers);
  const triggered = new Set(triggers.map(({ to }) => to));
  const position = new Map(steps.map((step, index) => [step as Step | undefined, index]));
  const roots = subjobs
    .filter((subjob) => subjob.start && !triggered.has(subjob))
    .sort((a, b) => (position.get(a.start) ?? 0) - (position.get(b.start) ?? 0));
  const byPhase = groupBy(roots, ({ start }): string => phaseOf(start?.type ?? '') ?? 'Subjob');

  return { subjobs, next, triggered, byPhase };
}

/** Studio generates no code for a flow unless a component that can start leads into it. */
export function markUnstarted(steps: readonly Step[], hops: readonly Hop[]): void {
  const flows = flowEdges(hops.filter((hop) => hop.enabled && hop.kind !== 'lookup'));
  const starts = steps.filter((step) => !step.idle && !step.demands?.leastInputs);
  const started = reachableFrom(starts, flows);
  for (const step of steps) {
    if (!step.idle && !started.has(step))
      step.idle = { cause: 'no-input', reason: 'no active component sends it rows' };
  }
}

function findSubjobs(steps: readonly Step[], hops: readonly Hop[]): Subjob[] {
  const edges = flowEdges(hops);
  const neighbours = adjacencyOf([...edges, ...reversed(edges)]);
  const active = hops.filter((hop) => hop.enabled && !isTrigger(hop));
  const fed = new Set(active.map((hop) => hop.to.target));
  const sideInputs = active.filter((hop) => hop.kind === 'lookup' || (hop.mergeOrder ?? 1) > 1);
  const feedsSideInput = reachableFrom(
    flowEdges(sideInputs).map(({ from }) => from),
    reversed(flowEdges(active)),
  );
  const visited = new Set<Step>();
  return steps.flatMap((step) => {
    const members = finishOrder([step], neighbours, visited).sort(
      (a, b) => a.span.start - b.span.start,
    );
    const heads = members.filter((member) => !member.idle && !fed.has(member));
    const start = heads.find((head) => !feedsSideInput.has(head)) ?? heads[0];
    return members.length > 0 ? [{ steps: members, start }] : [];
  });
}

function flowEdges(hops: readonly Hop[]): { from: Step; to: Step }[] {
  return hops.flatMap((hop) => {
    const [from, to] = [hop.from.target, hop.to.target];
    return from && to && !isTrigger(hop) ? [{ from, to }] : [];
  });
}

function runsRootsInParallel(process: XmlElement): boolean {
  // Studio's own spelling.
  return childrenNamed(process, 'parameters').some((element) =>
    isOn(readSettings(element), 'MULTI_THREAD_EXECATION'),
  );
}

function authorsTitles(process: XmlElement): Map<string, string> {
  return new Map(
    childrenNamed(process, 'subjob')
      .map(readSettings)
      .map((subjob) => [raw(subjob, 'UNIQUE_NAME'), withoutMarkup(raw(subjob, 'SUBJOB_TITLE'))]),
  );
}

/** Captions may use the few HTML tags that Studio's canvas understands. */
export function withoutMarkup(caption: string): string {
  return oneLine(caption.replace(/<br\s*\/?>/gi, ' ').replace(/<\/?(?:b|i|u|font)\b[^<>]*>/gi, ''));
}
