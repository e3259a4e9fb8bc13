import { describeOrder, orderOn } from '../../analysis/order';
import { fact } from '../../model/details';
import { idOf } from '../../model/ids';
import type { Hop, Job, Step, StepReference } from '../../model/job';
import type { Card, Graph, GraphNode, GraphResult, Problem } from '../../protocol/views';
import type { Finding } from '../../rules/rule';
import type { Redactor } from '../../secrets/gate';
import { groupBy, perObject } from '../../text/collections';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { withCallees, withCallers } from '../cards/call-cards';
import { hopCard, jobCard, stepCard } from '../cards/cards';
import { dataLinks } from '../cards/data-cards';
import { fieldListOf } from '../cards/field-list';
import { jobsRunBy } from '../navigation/calls';
import { viewsOfStep } from './step-views';

const MAX_SUMMARY_LENGTH = 200;

export function graphOf(
  document: JobDocument,
  findings: readonly Finding[],
  project: Project,
  redactor = redactorOf(project),
): GraphResult {
  const { job, xml } = document;
  if (xml.problem)
    return {
      graph: job && jobGraph(job, [], new Set(), redactor),
      notice: xml.problem.message,
      isConflicted: xml.problem.kind === 'conflict' || undefined,
    };
  if (!job) return { notice: 'This file is not a job, so it has no graph.' };
  const opening = new Set(
    job.calls
      .filter(({ owner }) => jobsRunBy(document, owner.id, project).length > 0)
      .map(({ owner }) => owner.id),
  );
  const own = findings.filter(({ span }) => !document.parts || touches(job.span, span.start));
  const parts = document.parts && {
    names: document.parts.map(({ name, kind }) => `${name} (${kind})`),
    shown: document.parts.indexOf(job),
  };
  return { graph: jobGraph(job, own, opening, redactor), parts };
}

/** The card of a node or edge, or without an id that of the job. */
export function cardOf(
  document: JobDocument,
  id: string | undefined,
  project: Project,
): Card | undefined {
  const { job } = document;
  if (!job) return undefined;
  if (id === undefined) return withCallers(jobCard(job), document, project);
  const item = findItem(job, id);
  const rows = rowsOf(document, project);
  if (!item || !rows) return undefined;
  const fields = fieldListOf(item, rows, redactorOf(project));
  if (!('symbol' in item)) {
    const card = hopCard(job, item);
    const order = fields ? fact('Sorted by', describeOrder(orderOn(item, rows))) : [];
    return { ...card, details: [...order, ...card.details], fields, views: [] };
  }
  const card = withCallees(stepCard(job, item), item, document, project);
  const summary = summaryOf(document);
  const data = summary ? dataLinks(summary, item.datasets?.() ?? [], project) : [];
  return { ...card, links: [...card.links, ...data], fields, views: viewsOfStep(item) };
}

/** Where a node or edge is written. */
export function spanOfItem(job: Job, id: string): Span | undefined {
  const item = findItem(job, id);
  if (!item) return undefined;
  if ('symbol' in item) return item.nameSpan;
  return [item.from, item.to].find((end) => nodeIdOf(end) === id)?.span ?? item.span;
}

export function problemsIn(findings: readonly Finding[]): Problem[] {
  return findings.flatMap(({ severity, message, involves }) =>
    severity === 'error' || severity === 'warning'
      ? [{ severity, message, involves: involves?.map(({ id }) => id) }]
      : [],
  );
}

/** A ghost node stands for the first hop that names it. */
export function findItem(job: Job, id: string): Step | Hop | undefined {
  return itemsById(job).get(id);
}

const itemsById = perObject(({ steps, hops }: Job) => {
  const ofHops = hops
    .toReversed()
    .flatMap((hop) =>
      [hop.id, nodeIdOf(hop.from), nodeIdOf(hop.to)].map((id) => [id, hop] as const),
    );
  return new Map<string, Step | Hop>([...ofHops, ...steps.map((step) => [step.id, step] as const)]);
});

function jobGraph(
  job: Job,
  findings: readonly Finding[],
  opening: ReadonlySet<string>,
  redactor: Redactor,
): Graph {
  const bySubject = groupBy(findings, (finding) => finding.subject?.id);
  const problemsOf = (subject: Step | Hop | undefined): Problem[] =>
    problemsIn(bySubject.get(subject?.id) ?? []);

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

  return {
    name: job.name,
    stepNoun: job.terms.step,
    hopNoun: job.terms.hop,
    canGrow: !!job.editor.builder,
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
    nodes: [
      ...job.steps.map((step) => ({
        ...stepNode(step, problemsOf(step), redactor),
        opens: opening.has(step.id),
      })),
      ...ghosts.values(),
    ],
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
  };
}

function stepNode(step: Step, problems: readonly Problem[], redactor: Redactor): GraphNode {
  const summary = redactor.short(step.describe().summary, MAX_SUMMARY_LENGTH);
  return {
    id: step.id,
    name: redactor.short(step.label ?? '', MAX_SUMMARY_LENGTH) || step.name || '(unnamed)',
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
