import { basename, dirname, extname, join } from 'node:path';
import { definitionsOf, isNamed, nounOf, ownSpans } from '../../analysis/definitions';
import { reachableFrom } from '../../analysis/graph';
import type { Job, Name } from '../../model/job';
import type { Summary } from '../../model/summary';
import { Refusal } from '../../text/refusal';
import { asVariable } from '../../text/variables';
import { quoted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { documentOf } from '../../workspace/queries/rows';
import { sharedFilesOf } from '../../workspace/queries/sharing';
import { remark } from '../navigation/places';
import { nameAt } from '../navigation/symbols';
import { type Subject, subjectAt, usesOf } from '../navigation/uses';
import { knowsName, variableFamily } from '../navigation/variable-family';
import { type Change, ChangeBuilder, type Editable } from './changes';
import { refuseUnlessOneLine } from '../../text/names';

const RENAMEABLE: readonly Name['symbol'][] = ['step', 'connection', 'parameter', 'link'];

/** Throws a Refusal where there is nothing that can be renamed. */
export function prepareRename(document: JobDocument, offset: number, project: Project): Subject {
  if (document.xml.problem)
    throw new Refusal('The file is damaged, so some uses may be out of sight. Repair it first.');
  const subject = subjectAt(document, offset, project);
  const reference = document.job && nameAt(document.job, offset)?.reference;
  if (
    !subject ||
    !RENAMEABLE.includes(subject.name.symbol) ||
    (reference && 'isAlias' in reference && reference.isAlias)
  )
    throw new Refusal('Only steps, fields, connections, variables and row links can be renamed.');
  const { job } = new ChangeBuilder(project, document).open(subject.job);
  const { name } = subject;
  const mayBeElsewhere =
    name.symbol === 'connection' || (name.symbol === 'parameter' && job?.terms.hasFreeVariables);
  if (job && !mayBeElsewhere && !definitionsOf(job).some(isNamed(job, name)))
    throw new Refusal(
      `${quoted(name.name)} is not defined in ${subject.job.name}, so there is nothing to rename.`,
    );
  refuseIf(job?.editor.refuseRename(name));
  return subject;
}

/** Spoon saves a copy of a connection in each job. These are the others that lead to the same database. */
export function copiesOfConnection({ name, job }: Subject, project: Project): Summary[] {
  if (name.symbol !== 'connection') return [];
  const addressIn = (file: Summary): string | undefined =>
    documentOf(file, project)
      ?.job?.connections.findLast(({ key }) => key === name.key)
      ?.address();
  const wanted = addressIn(job);
  return project
    .jobs()
    .filter(
      (other) =>
        wanted !== undefined &&
        other.id !== job.id &&
        project.rootOf(other.path) === project.rootOf(job.path) &&
        other.connections.some(({ key, isDefinition }) => isDefinition && key === name.key) &&
        addressIn(other) === wanted,
    );
}

/** Throws a Refusal where the result could not be right. */
export function rename(
  document: JobDocument,
  offset: number,
  newName: string,
  project: Project,
  copies: readonly Summary[] = [],
): Change {
  const subject = prepareRename(document, offset, project);
  const { name } = subject;
  refuseUnlessOneLine(newName);
  const change = new ChangeBuilder(project, document);
  const { editor } = change.open(subject.job).job as Job;
  const newKey = editor.keyOf(name.symbol, newName);
  const isNew = newKey !== editor.keyOf(name.symbol, name.name);
  // A copy that cannot follow works on as it is, so it is no reason to refuse the rest.
  const stuck = copies.filter(
    (copy) =>
      (isNew && !!fileWithConnection(copy, newKey, project)) ||
      !project.files.isSafeToEdit(copy.path),
  );
  for (const copy of stuck)
    change.doubt(
      copy,
      'The copy in … keeps its name: the new one is taken there, or the file is not UTF-8.',
    );
  const { holders, doubts } = usesOf(
    subject,
    project,
    copies.filter((copy) => !stuck.includes(copy)),
  );
  if (isNew && name.symbol === 'parameter')
    refuseVariableClash(
      holders.filter(({ isOwner }) => isOwner).map(({ file }) => file),
      newName,
      project,
    );

  for (const { file, isOwner, namesIn } of holders) {
    if (file.isDamaged) {
      change.doubt(file, 'The old name stays in …, which is damaged.');
      continue;
    }
    const editable = change.open(file);
    const { summary, job } = editable;
    const spans = namesIn(summary).map(({ span }) => span);
    if (isOwner && job) {
      refuseIf(job.editor.refuseRename(name, newName));
      if (isNew) refuseClash(job, { ...name, name: newName });
      const traces = job.editor.tracesOf(name);
      spans.push(...ownSpans(job, name), ...traces.spans);
      for (const doubt of traces.doubts) change.doubt(file, doubt);
    }
    if (isNew && name.symbol === 'connection')
      refuseConnectionClash(summary, newKey, newName, project);
    if (name.symbol === 'connection') change.moves.push(...fileRenames(editable, newName, project));
    editable.edit(spans.map((span) => ({ span, text: newName })));
  }
  if (name.symbol === 'parameter' && subject.job.terms?.hasFreeVariables) {
    const owners = holders.filter(({ isOwner }) => isOwner).map(({ file }) => file);
    doubtScripts(owners, name, change, project);
  }
  change.doubts.push(...doubts());
  if (subject.job.path && name.symbol !== 'link' && !project.isIndexed(subject.job.path))
    change.doubts.push(
      remark('The project is not indexed whole, so other files may use this name.'),
    );
  return change.build();
}

/** Scripts can read an inherited variable in ways that the index does not see. */
function doubtScripts(
  owners: readonly Summary[],
  name: Name,
  change: ChangeBuilder,
  project: Project,
): void {
  const known = new Map(owners.map((file) => [file.id, file]));
  const inheriting = project.graph.edges.filter(
    ({ from, index }) => project.byId(from)?.calls[index]?.inherits !== 'none',
  );
  for (const id of reachableFrom([...known.keys()], inheriting)) {
    const file = known.get(id) ?? project.byId(id);
    if (!file?.isJob || file.isDamaged) continue;
    for (const call of file.calls.filter(({ runs }) => runs === 'script'))
      for (const { path } of project.resolve(call, file).callees)
        if (project.rootOf(path) && readsVariable(project.files.textOf(path) ?? '', name.name))
          change.doubt({ path }, `The old name stays in …, which a job runs as a script.`);
    if (known.has(id) || !project.files.textOf(file.path)?.includes(name.name)) continue;
    for (const doubt of change.open(file).job?.editor.tracesOf(name).doubts ?? [])
      change.doubt(file, `…: ${doubt}`);
  }
}

function readsVariable(script: string, name: string): boolean {
  return (
    script.includes(asVariable(name)) ||
    script.includes(`%${name}%`) ||
    [...script.matchAll(/\$\{?(\w+)/g)].some(([, found]) => found === name)
  );
}

function refuseClash(job: Job, wanted: Name): void {
  const other = definitionsOf(job).find(isNamed(job, wanted));
  refuseIf(
    other && `${quoted(job.name)} already has the ${nounOf(job, other)} ${quoted(other.name)}.`,
  );
}

function refuseConnectionClash(file: Summary, key: string, name: string, project: Project): void {
  const other = fileWithConnection(file, key, project);
  refuseIf(other && `${basename(other.path)} already has a connection named ${quoted(name)}.`);
}

function fileWithConnection(file: Summary, key: string, project: Project): Summary | undefined {
  return [file, ...sharedFilesOf(file, project).all.map(({ summary }) => summary)].find(
    ({ connections }) => connections.some((each) => each.key === key && each.isDefinition),
  );
}

function refuseVariableClash(family: readonly Summary[], name: string, project: Project): void {
  // A rename leaves a damaged file behind, which must not block the way back.
  const other = variableFamily(family, name, project).find(
    (file) => !file.isDamaged && knowsName(file, name, project),
  );
  refuseIf(
    other &&
      `${basename(other.path)} already has a variable named ${quoted(name)}, and the two would become one.`,
  );
}

/** A file repository finds a connection by the name of its file. */
function fileRenames(
  { summary: { path }, shared }: Editable,
  name: string,
  project: Project,
): Change['moves'] {
  const to = join(dirname(path), name + extname(path));
  if (!shared?.isNamedAfterContent || to === path) return [];
  refuseIf(
    /[/\\]/.test(name) &&
      `${basename(path)} must be named after its connection, and a file’s name cannot hold a slash.`,
  );
  // A project is shared between systems, so the strictest one's rules hold everywhere.
  refuseIf(
    (/[<>:"|?*\p{Cc}]/u.test(name) || /^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/i.test(name)) &&
      `${basename(path)} must be named after its connection, and Windows does not allow a file named ${quoted(basename(to))}.`,
  );
  const existing = project.find(to, dirname(path));
  refuseIf(!!existing && existing !== path && `${basename(to)} exists already.`);
  return [{ from: path, to }];
}

function refuseIf(reason: string | false | undefined): void {
  if (reason) throw new Refusal(reason);
}
