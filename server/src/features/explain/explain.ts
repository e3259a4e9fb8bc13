// A specification of a job, from the same cards that the hover and the report show.
import { inFlowOrder } from '../../analysis/graph';
import { hopsInto, hopsOutOf } from '../../analysis/hops';
import { fact } from '../../model/details';
import type { Hop, Job, Step } from '../../model/job';
import type { JobRows } from '../../model/rows';
import type { Summary } from '../../model/summary';
import type { ExplainedStep, Explanation } from '../../protocol/explanation';
import type { Card, LinkGroup } from '../../protocol/views';
import { rangeIn } from '../../text/lines';
import { quoted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { jobCard } from '../cards/cards';
import { dataLinks } from '../cards/data-cards';
import { whyOpen } from '../cards/field-list';
import { cardOf } from '../graph/graph';
import { incomingCalls } from '../navigation/calls';
import { shownPath } from '../navigation/places';
import { otherSettings } from './other-settings';
import { targetsOf } from './targets';

/** With `only`, the other steps are left out. */
export function explain(
  document: JobDocument & { job: Job },
  file: string,
  project: Project,
  only?: Step,
): Explanation {
  const { job } = document;
  const [summary, rows] = [summaryOf(document) as Summary, rowsOf(document, project) as JobRows];
  const steps = only ? [only] : stepsInOrder(job);
  const running = steps.filter(({ idle }) => !idle);
  const data = dataLinks(
    summary,
    job.steps.flatMap((step) => (step.idle ? [] : (step.datasets?.() ?? []))),
    project,
  );
  const named = (label: string): string[] => textsIn(data.filter((group) => group.label === label));
  return {
    name: job.name,
    kind: job.kind,
    file,
    description: job.description,
    inputs: named('Reads'),
    outputs: named('Writes'),
    callers: incomingCalls(summary, project).map((caller) => shownPath(caller.job.path, project)),
    details: only
      ? []
      : [
          ...fact('Also uses', [...named('Uses'), ...named('Procedures')].join(', ')),
          ...jobCard(job).details.filter(({ label }) => label !== 'Order of execution'),
        ],
    steps: steps.map((step) => explainStep(document, step, rows, project)),
    unknown: [...new Set(running.flatMap((step) => unknownsAt(step, rows, summary, project)))],
  };
}

export function explainStep(
  document: JobDocument,
  step: Step,
  rows: JobRows,
  project: Project,
): ExplainedStep {
  const { job } = rows;
  const card = cardOf(document, step.id, project) as Card;
  const inputs = hopsInto(job, step).filter(({ enabled }) => enabled);
  const outputs = hopsOutOf(job, step).filter(({ enabled }) => enabled);
  const hasInputsSchema =
    rows.of(step).input()?.fields.map(typed).join() ===
    rows.of(step).output().fields.map(typed).join();
  const settings = card.details.filter(({ label }) => label !== 'Schema' || !hasInputsSchema);
  const isPlainlyRunning = /^Runs(?: when the job reaches it| in (?!\d+ copies).*)?\.$/.test(
    card.status ?? '',
  );
  const details = [
    ...fact('State', isPlainlyRunning ? '' : (card.status ?? '')),
    ...(step.idle
      ? []
      : [
          ...fact(
            'Follows',
            job.flow === 'control'
              ? ''
              : inputs.map((hop) => endOf(hop, 'from')).join(', ') ||
                  (step.demands?.leastInputs ? 'nothing, so it gets no rows' : ''),
          ),
          ...fact(
            'Calls',
            textsIn(card.links.filter(({ label }) => /^(?:Calls|Loads)$/.test(label))).join(', '),
          ),
          ...settings,
          ...otherSettings(document, step, project),
          ...fact('Next', outputs.map((hop) => endOf(hop, 'to')).join('; ')),
          ...outputs.flatMap((hop) => (hop.kind === 'run-if' ? (hop.describe?.() ?? []) : [])),
          ...fact('On an error', errorFate(step, outputs, job)),
        ]),
  ];
  return {
    name: step.name,
    type: step.label ? `${step.typeName}, ${quoted(step.label)}` : step.typeName,
    line: rangeIn((summaryOf(document) as Summary).lines, step.nameSpan).start.line + 1,
    group: job.groups?.find(({ steps }) => steps.includes(step))?.title,
    runs: !step.idle,
    description: step.description,
    details,
    columns: step.idle ? [] : targetsOf(step, rows, redactorOf(project)),
  };
}

function stepsInOrder({ steps, hops, groups }: Job): Step[] {
  const edges = hops.flatMap(({ enabled, from: { target: from }, to: { target: to } }) =>
    enabled && from && to ? { from, to } : [],
  );
  const rank = (step: Step): number =>
    step.idle ? Infinity : (groups?.findIndex((group) => group.steps.includes(step)) ?? 0);
  return inFlowOrder(steps, edges).sort((a, b) => rank(a) - rank(b) || 0);
}

function endOf(hop: Hop, end: 'from' | 'to'): string {
  const name = quoted(hop[end].name);
  if (end === 'from') return hop.label ? `${name} (${hop.label})` : name;
  const isPlainRows = hop.kind === 'main' && /^Carries rows\./.test(hop.meaning);
  const link = hop.describe && hop.columns ? ` as ${hop.label ?? ''}`.replace(/ as $/, '') : '';
  return isPlainRows
    ? name + link
    : `${name}${link}: ${hop.meaning.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '')}`;
}

/** Only for a step that touches the world outside, where errors are a daily matter. */
function errorFate({ category }: Step, outputs: readonly Hop[], { flow }: Job): string {
  return flow === 'rows' &&
    category === 'database-output' &&
    !outputs.some(({ kind }) => kind === 'error')
    ? 'the run stops'
    : '';
}

function unknownsAt(step: Step, rows: JobRows, job: Summary, project: Project): string[] {
  const output = rows.of(step).output();
  const call = job.calls.find(({ owner }) => owner.id === step.id);
  return [
    !step.isStock &&
      !call &&
      `${quoted(step.name)} is of the type ${step.type}, which is not known to be stock.`,
    output.opening?.step === step && whyOpen(output),
    call &&
      project.resolve(call, job).failure &&
      `What ${quoted(step.name)} calls is not known for certain.`,
    ...(step.datasets?.() ?? []).map(
      ({ kind, name }) => kind === 'unknown' && `${quoted(step.name)} ${name}.`,
    ),
  ].filter((text) => typeof text === 'string');
}

function textsIn(groups: readonly LinkGroup[]): string[] {
  return groups.flatMap(({ links }) =>
    links.map(({ text, note }) => (note ? `${text} (${note})` : text)),
  );
}

function typed({ name, type }: { name: string; type: string }): string {
  return `${name} ${type}`;
}
