import { idOf } from '../model/ids';
import type { Hop, Job, Step, StepReference } from '../model/job';
import { masked } from '../model/secrets';
import type { Finding } from '../rules/rule';
import { groupBy } from '../text/collections';
import type { Span } from '../text/span';
import { shortened } from '../text/wording';
import type { JobDocument } from '../workspace/document';
import { hopCard, jobCard, stepCard } from './cards';
import type { Card, Graph, GraphNode, GraphResult, Problem } from './views';

const MAX_SUMMARY_LENGTH = 200;

export function graphOf(document: JobDocument, findings: readonly Finding[]): GraphResult {
  const { job, xml } = document;
  if (xml.problem) return { graph: job && jobGraph(job, []), notice: masked(xml.problem.message) };
  if (!job) return { notice: 'This file is not a job, so it has no graph.' };
  return { graph: jobGraph(job, findings) };
}

/** The card of a node or edge, or without an id that of the job. */
export function cardOf(job: Job, id: string | undefined): Card | undefined {
  if (id === undefined) return jobCard(job);
  const item = findItem(job, id);
  return item && ('symbol' in item ? stepCard(job, item) : hopCard(job, item));
}

/** Where a node or edge is written. */
export function spanOfItem(job: Job, id: string): Span | undefined {
  const item = findItem(job, id);
  if (!item) return undefined;
  if ('symbol' in item) return item.nameSpan;
  return [item.from, item.to].find((end) => nodeIdOf(end) === id)?.span ?? item.span;
}

/** A ghost node stands for the first hop that names it. */
function findItem(job: Job, id: string): Step | Hop | undefined {
  return (
    job.steps.find((step) => step.id === id) ??
    job.hops.find((hop) => [hop.id, nodeIdOf(hop.from), nodeIdOf(hop.to)].includes(id))
  );
}

function jobGraph(job: Job, findings: readonly Finding[]): Graph {
  const bySubject = groupBy(findings, (finding) => finding.subject);
  const problemsOf = (subject: Step | Hop | undefined): Problem[] =>
    (bySubject.get(subject) ?? []).flatMap(({ severity, message }) =>
      severity === 'error' || severity === 'warning' ? [{ severity, message }] : [],
    );

  const groups = (job.groups ?? []).map(({ title, steps }) => ({
    title,
    members: steps.map(({ id }) => id),
  }));
  const ghosts = new Map<string, GraphNode>();
  for (const hop of job.hops) {
    for (const end of [hop.from, hop.to].filter(({ target }) => !target)) {
      const id = nodeIdOf(end);
      if (job.groups && !ghosts.has(id)) {
        const neighbour = nodeIdOf(end === hop.from ? hop.to : hop.from);
        const group = groups.find(({ members }) => members.includes(neighbour));
        if (group) group.members.push(id);
        else groups.push({ title: '', members: [id] });
      }
      const typeName = `No such ${job.terms.step}`;
      const problems = [...(ghosts.get(id)?.problems ?? []), ...problemsOf(hop)];
      ghosts.set(id, {
        id,
        name: end.name || '?',
        typeName,
        summary: '',
        category: 'unknown',
        state: 'ghost',
        problems,
      });
    }
  }

  return masked<Graph>({
    name: job.name,
    stepNoun: job.terms.step,
    hopNoun: job.terms.hop,
    groups,
    ties: (job.ties ?? []).map(({ from, to, label }, index) => ({
      id: `tie-${index}`,
      from: from.id,
      to: to.id,
      kind: 'tie',
      label,
      enabled: !from.idle && !to.idle,
      problems: [],
    })),
    nodes: [...job.steps.map((step) => stepNode(step, problemsOf(step))), ...ghosts.values()],
    edges: job.hops.map((hop) => ({
      id: hop.id,
      from: nodeIdOf(hop.from),
      to: nodeIdOf(hop.to),
      kind: hop.kind,
      label: hop.label,
      enabled: hop.enabled,
      trigger: hop.trigger,
      problems: problemsOf(hop),
    })),
    notes: job.notes
      .filter(({ text }) => text.trim())
      .map(({ text, position }) => ({ text, position })),
    problems: problemsOf(undefined),
  });
}

function stepNode(step: Step, problems: readonly Problem[]): GraphNode {
  // Masked before it is cut, which could leave a secret without the shape that gives it away.
  const summary = shortened(masked(step.describe().summary), MAX_SUMMARY_LENGTH);
  return {
    id: step.id,
    name: shortened(masked(step.label ?? ''), MAX_SUMMARY_LENGTH) || step.name || '(unnamed)',
    identifier: step.label && step.name,
    typeName: step.typeName,
    summary,
    category: step.category,
    // Fading a whole job for want of a start would hide it; the job's own problem says it.
    state: step.idle && step.idle.cause !== 'no-start' ? 'idle' : 'active',
    copies: step.copies,
    position: step.position,
    problems,
  };
}

function nodeIdOf(end: StepReference): string {
  return end.target?.id ?? idOf('ghost', end.key);
}
