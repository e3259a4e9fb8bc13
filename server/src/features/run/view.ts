// One job of a run, drawn with what happened in it.
import { hopsInto, hopsOutOf } from '../../analysis/hops';
import type { Hop, Job, Step } from '../../model/job';
import type { GraphNode, GraphResult } from '../../protocol/views';
import { counted, listed, quoted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { documentOf } from '../../workspace/queries/rows';
import { graphOf } from '../graph/graph';
import { shownPath } from '../navigation/places';
import { failuresOf } from './failure';
import { chainOf, type Frame, type LoggedError } from './frames';
import { messageOf } from './report';
import type { RunTracker } from './tracker';

export interface RunPart {
  readonly frame: Frame;
  readonly document: JobDocument & { readonly job: Job };
  readonly failure: LoggedError | undefined;
}

/** Of the first run that failed, or else the last. `calls` are the ids of the steps that lead from its outermost job. */
export function partOfRun(
  tracker: RunTracker,
  calls: readonly string[],
  project: Project,
): RunPart | undefined {
  const [failure] = tracker.runs.flatMap((run) => failuresOf(run, tracker, project));
  const chain = failure?.places[0] ? chainOf(failure.places[0]).reverse() : [];
  let frame = chain[0]?.frame ?? (failure ? undefined : tracker.runs.at(-1)?.root);
  for (let depth = 0; frame?.jobs[0]; depth++) {
    const document = documentOf(frame.jobs[0], project);
    if (!document?.job) break;
    if (depth === calls.length)
      return { frame, document: { ...document, job: document.job }, failure };
    const step: string = document.job.steps.find(({ id }) => id === calls[depth])?.name ?? '';
    const isOnChain: boolean = chain[depth]?.frame === frame && chain[depth]?.step === step;
    frame = (isOnChain ? chain[depth + 1]?.frame : undefined) ?? frame.steps.get(step)?.callee;
  }
  return undefined;
}

export function runGraph({ frame, document, failure }: RunPart, project: Project): GraphResult {
  const { graph, notice } = graphOf(document, [], project);
  const { job } = document;
  if (!graph || notice) return { graph, notice };
  const [place, ...others] = failure?.places ?? [];
  const failing = place && chainOf(place).find((link) => link.frame.steps === frame.steps);
  const message = (): string => {
    const text = failure ? messageOf(failure, project) : '';
    const files = others.map((each) => shownPath(each.frame.jobs[0]?.path ?? '', project));
    const doubt = files.length > 0 ? `\nThe log fits ${listed(files)} as well.` : '';
    return (
      (failing === place
        ? text
        : `It failed further in, at ${quoted(failure?.subject ?? '')}: ${text}`) + doubt
    );
  };
  const marked = (node: GraphNode, step: Step | undefined): GraphNode => {
    const own = frame.steps.get(step?.name ?? '');
    const hasFailed = !!step && failing?.step === step.name;
    const hasRun =
      !!own ||
      (frame.isWhole && !step?.idle && (job.flow === 'rows' || step?.category === 'start'));
    const isSkipped = !hasRun && !hasFailed && frame.isWhole && job.flow === 'control';
    const time = own?.seconds === undefined ? '' : ` ${durationOf(own.seconds)}`;
    return {
      ...node,
      opens: !!own?.callee,
      state: isSkipped ? 'idle' : node.state,
      tag: hasFailed
        ? { text: `failed${time}`, tone: 'bad' }
        : own?.hasError
          ? { text: `had errors${time}`, tone: 'bad' }
          : hasRun
            ? { text: `ran${time}`, tone: 'good' }
            : isSkipped
              ? { text: 'not started' }
              : undefined,
      problems: hasFailed ? [{ severity: 'error', message: message() }] : [],
    };
  };
  const [steps, hops] = [
    new Map(job.steps.map((step) => [step.id, step])),
    new Map(job.hops.map((hop) => [hop.id, hop])),
  ];
  return {
    graph: {
      ...graph,
      canGrow: false,
      problems: failing && !failing.step ? [{ severity: 'error', message: message() }] : [],
      nodes: graph.nodes.map((node) => marked(node, steps.get(node.id))),
      edges: graph.edges.map((edge) => {
        const rows = rowsOn(hops.get(edge.id), job, frame);
        return rows === undefined
          ? edge
          : { ...edge, label: [edge.label, counted(rows, 'row')].filter(Boolean).join(' · ') };
      }),
    },
  };
}

/** The log counts by step, so a hop's rows are known only if one of its ends has no other. */
function rowsOn(hop: Hop | undefined, job: Job, { steps }: Frame): number | undefined {
  const [from, to] = [hop?.from.target, hop?.to.target];
  if (!from || !to || !hop?.enabled) return undefined;
  const isOnly = (hops: readonly Hop[]): boolean =>
    hops.filter(({ enabled }) => enabled).length === 1;
  const sent =
    isOnly(hopsOutOf(job, from)) && !to.copies ? steps.get(from.name)?.counts?.written : undefined;
  return sent ?? (isOnly(hopsInto(job, to)) ? steps.get(to.name)?.counts?.read : undefined);
}

function durationOf(seconds: number): string {
  if (seconds < 120) return seconds < 1 ? '<1 s' : `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
