import { basename, extname } from 'node:path';
import { nameableSteps } from '../../analysis/near-misses';
import { formatNamed } from '../../formats';
import type { Call } from '../../model/calls';
import type { Job, Name, Reference } from '../../model/job';
import { declarationsOf, type Summary } from '../../model/summary';
import { uniqueBy } from '../../text/collections';
import { type Span, type TextEdit, touches } from '../../text/span';
import { type JobDocument, readDocument, viewAt } from '../../workspace/files/document';
import { carryLines, summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { sharedFilesOf } from '../../workspace/queries/sharing';
import { supplyOf } from '../../workspace/queries/variables';
import { fieldAt } from '../lineage/fields';
import { calleesOf } from './calls';
import { shownPath } from './places';
import { linkAt, nameAt } from './symbols';

export interface Completion {
  readonly label: string;
  readonly kind: Name['symbol'] | 'job' | 'field';
  readonly detail: string;
  /** Escaped. The first is the one at the cursor. */
  readonly edits: readonly TextEdit[];
}

type Candidate = Pick<Completion, 'label' | 'detail'>;

const STAND_IN = 'x';
const CAN_START_NAME = /(?:[>"'.{[]|&quot;|&#x7b;)$/i;

export function completionsAt(
  document: JobDocument,
  offset: number,
  project: Project,
): Completion[] {
  const { job, text, path } = document;
  if (!job) return [];
  const closer = job.editor.closerAt?.(offset) ?? '';
  const isOnName =
    !closer && (nameAt(job, offset) ?? linkAt(job, offset) ?? fieldAt(document, offset, project));
  const isEmpty =
    CAN_START_NAME.test(text.slice(Math.max(0, offset - 6), offset)) &&
    !/[\p{L}\p{N}_]/u.test(text.charAt(offset));
  if (!closer && !isEmpty) return isOnName ? complete(document, offset, '', project) : [];

  // A name that is empty or unclosed is none yet, so a copy in which it is one is read instead.
  const typed = STAND_IN + closer;
  const copy = readDocument(
    text.slice(0, offset) + typed + text.slice(offset),
    { path, files: project.files },
    document,
  );
  carryLines(document, copy);
  const back = (position: number): number =>
    position > offset ? Math.max(offset, position - typed.length) : position;
  return complete(viewAt(copy, offset), offset, closer, project).map((completion) => ({
    ...completion,
    edits: completion.edits.map((edit) => ({
      ...edit,
      span: { start: back(edit.span.start), end: back(edit.span.end) },
    })),
  }));
}

function complete(
  document: JobDocument,
  offset: number,
  closer: string,
  project: Project,
): Completion[] {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return [];
  const names = (
    kind: Completion['kind'],
    span: Span,
    candidates: readonly Candidate[],
  ): Completion[] =>
    uniqueBy(candidates, ({ label }) => label)
      .filter(({ label }) => label)
      .map(({ label, detail }) => ({
        label,
        kind,
        detail: detail,
        edits: job.editor.write([{ span, text: label + closer }]),
      }));

  const name = nameAt(job, offset);
  if (name) {
    const { reference } = name;
    const isDeclaration = !reference || ('sets' in reference && reference.sets?.isDeclaration);
    return isDeclaration
      ? []
      : names(name.symbol, name.span, candidatesFor(reference, job, summary, project));
  }
  const link = linkAt(job, offset);
  if (!link?.call) {
    const read = fieldAt(document, offset, project)?.read;
    const fields = read?.row?.fields.map(({ name: label, type }) => ({ label, detail: type }));
    return read ? names('field', read.span, fields ?? []) : [];
  }
  const { call, pass, calleeStep, span } = link;
  if (!pass && !calleeStep) return jobsFor(call, offset, job, summary, project);
  const callees = calleesOf(call, summary, project).flatMap((callee) => callee.job ?? []);
  return pass
    ? names(
        'parameter',
        span,
        callees
          .flatMap(declarationsOf)
          .map((each) => ({ label: each.name, detail: each.sets?.description ?? '' })),
      )
    : names(
        'step',
        span,
        callees
          .flatMap(({ steps }) => steps)
          .map((step) => ({ label: step.name, detail: step.typeName })),
      );
}

function candidatesFor(
  reference: Reference,
  job: Job,
  summary: Summary,
  project: Project,
): Candidate[] {
  if (reference.symbol === 'step') {
    return nameableSteps(job)
      .filter((step) => step !== reference.owner && (reference.accepts?.(step) ?? true))
      .map(({ name, typeName }) => ({ label: name, detail: typeName }));
  }
  if (reference.symbol === 'connection') {
    const shared = sharedFilesOf(summary, project).all.filter(({ isPrivate }) => !isPrivate);
    return [...job.connections, ...shared.flatMap(({ file }) => file.connections)].map(
      (connection) => ({
        label: connection.name,
        detail: connection.describe().summary,
      }),
    );
  }
  if (reference.symbol !== 'parameter') {
    return (job.values ?? [])
      .filter(
        ({ symbol, owner }) =>
          symbol === reference.symbol && (symbol !== 'local' || owner === reference.owner),
      )
      .map(({ name, noun }) => ({ label: name, detail: noun }));
  }
  return variablesFor(job, summary, project, reference.span);
}

/** `typed` is the place of the name that is being completed. */
export function variablesFor(
  job: Job,
  summary: Summary,
  project: Project,
  typed?: Span,
): Candidate[] {
  const own = job.parameters.map(({ name, description }) => ({
    label: name,
    detail: description || job.terms.parameter,
  }));
  if (!job.terms.hasFreeVariables) return own;
  const from = (detail: string) => (label: string) => ({ label, detail });
  return [
    ...own,
    ...supplyOf(summary, undefined, project)
      .setters.filter(({ holder, span }) => holder !== summary || span !== typed)
      .map(({ name, holder }) => ({ label: name, detail: `set in ${basename(holder.path)}` })),
    ...Object.keys(project.givenVariables(summary.path)).map(from('set in your settings')),
    ...summary.variables
      .filter(({ span, isBuiltIn }) => span !== typed && !isBuiltIn)
      .map(({ name }) => from('used in this file')(name)),
    ...formatNamed(job.format).builtInVariables.map(from('built in')),
  ];
}

function jobsFor(
  call: Call,
  offset: number,
  job: Job,
  caller: Summary,
  project: Project,
): Completion[] {
  const { target } = call;
  const fits = ({ path, address, kind }: Summary): boolean =>
    'extension' in target
      ? extname(path).toLowerCase() === target.extension &&
        project.rootOf(path) === project.rootOf(caller.path)
      : address.project?.path === caller.address.project?.path &&
        (kind === 'joblet') === (target.by === 'label');
  const isHere = ({ span }: TextEdit): boolean => touches(span, offset);
  return project
    .jobs()
    .filter((callee) => callee.id !== caller.id && callee.format === caller.format && fits(callee))
    .flatMap((callee) => {
      const edits = formatNamed(caller.format).pointCall(call, { caller, callee }) ?? [];
      // The name of a file can hold a control character, which XML cannot.
      if (!edits.some(isHere) || edits.some(({ text }) => /\p{Cc}/u.test(text))) return [];
      return {
        label: target.by === 'path' ? basename(callee.path) : callee.name,
        kind: 'job',
        detail: shownPath(callee.path, project),
        edits: job.editor.write([
          ...edits.filter(isHere),
          ...edits.filter((edit) => !isHere(edit)),
        ]),
      };
    });
}
