import { formatByExtension } from '../../formats';
import type { Files } from '../../formats/format';
import { gapsInCode } from '../../formats/queries';
import type { DatasetUse } from '../../model/datasets';
import { type Job, ownerOf } from '../../model/job';
import {
  type ConnectionMention,
  EMPTY_OUTLINE,
  type Mention,
  type Outline,
  type Summary,
} from '../../model/summary';
import { cached, perObject } from '../../text/collections';
import { type Lines, linesAfterEdit, linesOf } from '../../text/lines';
import type { XmlDocument } from '../../xml/parse';
import { type JobDocument, viewsOf } from '../files/document';

const summaries = perObject<Job, { summary?: Summary }>(() => ({}));
const linesOfFile = perObject<XmlDocument, { lines?: Lines }>(() => ({}));

export function linesIn({ xml, text }: JobDocument): Lines {
  return (linesOfFile(xml).lines ??= linesOf(text));
}

/** Spares a new version of a large file the search for its lines. */
export function carryLines(previous: JobDocument, document: JobDocument): void {
  linesOfFile(document.xml).lines = linesAfterEdit(linesIn(previous), previous.text, document.text);
}

/** One for each job in the file. A job file that is past reading still has one, so calls find it. */
export function summariesOf(document: JobDocument, files: Files): Summary[] {
  const { path, xml, job, parts } = document;
  if (job || parts) return viewsOf(document).flatMap((view) => summaryOf(view) ?? []);
  const format = path && xml.problem && formatByExtension(path);
  if (!format) return [];
  const outline = { ...EMPTY_OUTLINE, ...format.identify({ path, files }) };
  return [
    {
      ...outline,
      id: path,
      path,
      format: format.name,
      lines: linesIn(document),
      isJob: true,
      isDamaged: true,
    },
  ];
}

/** The summaries, with the datasets that a check can do without. */
export function fullSummariesOf(document: JobDocument, files: Files): Summary[] {
  for (const view of viewsOf(document)) {
    const summary = summaryOf(view);
    if (summary && view.job) summary.datasets ??= datasetsIn(view.job);
  }
  return summariesOf(document, files);
}

function datasetsIn(job: Job): DatasetUse[] {
  return [
    ...job.steps.flatMap((step) => step.datasets?.() ?? []),
    ...job.code().flatMap((code) =>
      gapsInCode(code).map((use) => ({
        ...use,
        owner: ownerOf(code.step),
        span: code.step.nameSpan,
      })),
    ),
  ];
}

export function summaryOf(document: JobDocument): Summary | undefined {
  const { job, parts, path = '', xml } = document;
  if (!job) return undefined;
  return (summaries(job).summary ??= {
    ...outlineOf(job),
    id: parts ? `${path}#${parts.indexOf(job)}` : path,
    path,
    format: job.format,
    lines: linesIn(document),
    isJob: true,
    isDamaged: !!xml.problem,
  });
}

function outlineOf(job: Job): Outline {
  const owners = new Map<string, Mention['owner']>();
  const variables = job.parameters.map(
    ({
      name,
      nameSpan: span,
      defaultValue: value,
      description,
      groupId,
      environment,
    }): Mention => ({
      name,
      span,
      sets: { isDeclaration: true, value, description, groupId, note: environment },
    }),
  );
  // Design tools copy every connection into every job.
  const used = new Set(
    job.references.flatMap(({ symbol, key }) => (symbol === 'connection' ? key : [])),
  );
  const connections = job.connections.map(
    ({ name, key, nameSpan: span, server }): ConnectionMention => ({
      server: used.has(key) ? server() : undefined,
      name,
      key,
      span,
      isDefinition: true,
    }),
  );
  for (const reference of job.references) {
    const { name, key, span, owner: step } = reference;
    if (reference.symbol === 'connection')
      connections.push({ name, key, span, isDefinition: false });
    if (reference.symbol !== 'parameter') continue;
    const { sets, isBuiltIn, isDoubtful } = reference;
    const owner = step && cached(owners, step.id, () => ownerOf(step));
    variables.push({
      name,
      span,
      owner,
      ...(sets && { sets }),
      ...(isBuiltIn && { isBuiltIn }),
      ...(isDoubtful && { isDoubtful }),
    });
  }
  const { step, parameter, hasFreeVariables, ifRecursive } = job.terms;
  return {
    ...EMPTY_OUTLINE,
    ...job.outside,
    kind: job.kind,
    flow: job.flow,
    terms: { step, parameter, hasFreeVariables, ifRecursive },
    name: job.name,
    nameSpan: job.nameSpan,
    description: job.description,
    steps: job.steps.map(({ name, key, typeName, nameSpan: span }) => ({
      name,
      key,
      typeName,
      span,
    })),
    calls: job.calls,
    clues: job.clues(),
    variables,
    connections,
  };
}
