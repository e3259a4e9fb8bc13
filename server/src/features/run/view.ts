// One job of a run, drawn with what happened in it.
import { hopsInto, hopsOutOf } from '../../analysis/hops';
import type { Hop, Job, Step } from '../../model/job';
import type { GraphNode, GraphResult, Problem } from '../../protocol/views';
import { counted, listed, quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { graphOf } from '../graph/graph';
import { shownPath } from '../navigation/places';
import type { Frame } from './frames';
import { OUTCOMES } from './outcomes';
import type { RunPart } from './part';
import { messageOf } from './report';

export function runGraph(part: RunPart, project: Project): GraphResult {
  const { frame, document, failure, calls, ways, outcomeOf } = part;
  const { graph, notice } = graphOf(document, [], project);
  const { job } = document;
  if (!graph || notice) return { graph, notice };
  const marked = (node: GraphNode, step: Step | undefined): GraphNode => {
    const [own, outcome] = [frame.steps.get(step?.name ?? ''), step && outcomeOf(step)];
    const time = own?.seconds === undefined ? '' : ` ${durationOf(own.seconds)}`;
    return {
      ...node,
      opens: !!own?.callee || ways.some(([first, next]) => next && first?.step === step?.name),
      state: outcome === 'not started' ? 'idle' : node.state,
      tag: outcome && { text: outcome + time, tone: OUTCOMES[outcome].tone },
      problems: step ? problemsAt(step.name, part, project) : [],
    };
  };
  const [steps, hops] = [
    new Map(job.steps.map((step) => [step.id, step])),
    new Map(job.hops.map((hop) => [hop.id, hop])),
  ];
  const nodes = graph.nodes.map((node) => marked(node, steps.get(node.id)));
  return {
    graph: {
      ...graph,
      canGrow: false,
      run: {
        calls,
        verdict: verdictOn(part),
        hasFailed: !!failure,
        suspects: nodes.filter(({ problems }) => problems.length > 0).map(({ id }) => id),
      },
      remark: nodes.some(({ tag }) => !tag)
        ? 'The log says nothing of a card without a tag.'
        : undefined,
      problems: problemsAt('', part, project),
      nodes,
      edges: graph.edges.map((edge) => {
        const rows = rowsOn(hops.get(edge.id), job, frame);
        return rows === undefined
          ? edge
          : { ...edge, label: [edge.label, counted(rows, 'row')].filter(Boolean).join(' · ') };
      }),
    },
  };
}

function verdictOn({ run, failure }: RunPart): string {
  if (!failure) return run.succeeded ? 'The run succeeded' : 'No failure in the log';
  const [first, ...others] = failure.places;
  const step = first?.step || failure.subject;
  const doubt = others.length > 0 ? `, in one of ${others.length + 1} places` : '';
  return `${step ? quoted(step) : 'The run'} failed${doubt}`;
}

/** Without a step's name, those of the job itself. It also gets a failure that no job has. */
function problemsAt(step: string, { failure, ways }: RunPart, project: Project): Problem[] {
  const own = ways.filter(([first]) => first?.step === step);
  if (!failure || (own.length === 0 && (step || failure.places.length > 0))) return [];
  const ends = own.map((way) => way.at(-1));
  const others = failure.places
    .filter((place) => !ends.includes(place))
    .map(
      ({ frame, step: name }) =>
        `${quoted(name)} in ${shownPath(frame.jobs[0]?.path ?? '', project)}`,
    );
  const [[, further] = []] = own;
  const verb = others.length > 0 ? 'may have failed' : 'failed';
  const lines = [
    further && `It ${verb} further in, at ${quoted(ends[0]?.step || failure.subject)}:`,
    messageOf(failure, project),
    others.length > 0 && `The log fits ${listed(others)} as well.`,
  ];
  return [
    {
      severity: others.length > 0 ? 'warning' : 'error',
      message: lines.filter(Boolean).join('\n'),
    },
  ];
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
