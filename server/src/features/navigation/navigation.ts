import { definitionsOf } from '../../analysis/definitions';
import type { Job, Name } from '../../model/job';
import { declarationsOf, type Summary } from '../../model/summary';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { sharedConnectionsOf } from '../../workspace/queries/sharing';
import { itemWithId } from '../../workspace/queries/variables';
import { settersOf } from '../cards/variable-card';
import { definitionsOfField, fieldAt, usesOfField } from '../lineage/fields';
import { calleesOf, callSitesOf } from './calls';
import { type Place, placeOfFile } from './places';
import { type LinkAt, linkAt, type NameAt, nameAt } from './symbols';
import { storedAt } from './tables';
import { subjectAt, usesOf } from './uses';

export interface Occurrence {
  readonly span: Span;
  readonly isDefinition: boolean;
}

/** `origin` is the whole name under the cursor, which may have blanks in it. */
export function findDefinitions(
  document: JobDocument,
  offset: number,
  project: Project,
): { origin: Span; places: Place[] } | undefined {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return undefined;
  const [name, link] = [nameAt(job, offset), linkAt(job, offset)];
  const field = name ? undefined : fieldAt(document, offset, project);
  const stored = name || link ? undefined : storedAt(document, offset, project);
  // Where a column makes a field, the way leads on to the column.
  if (stored && (!field || (!field.read && stored.places.length > 0)))
    return { origin: stored.span, places: stored.places };
  if (field) return { origin: field.span, places: definitionsOfField(field) };
  const places = name ? definitionsOfName(name, summary, project) : [];
  if (name && (places.length > 0 || !link)) return { origin: name.span, places };
  return link && { origin: link.span, places: definitionsOfLink(link, summary, project) };
}

/** In the whole project. For a job's name or a call, the calls to that job. */
export function findReferences(
  document: JobDocument,
  offset: number,
  project: Project,
): (Place & Occurrence)[] {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return [];
  const subject = subjectAt(document, offset, project);
  if (subject) {
    return usesOf(subject, project).holders.flatMap(({ file, isOwner, namesIn }) => {
      const own = file === summary && isOwner ? occurrencesOf(job, subject.name) : [];
      const found =
        own.length > 0
          ? [
              ...own,
              ...namesIn(file).filter(
                (each) => !own.some(({ span }) => span.start === each.span.start),
              ),
            ]
          : namesIn(file);
      return found.map((occurrence) => ({ file, ...occurrence }));
    });
  }
  const field = fieldAt(document, offset, project);
  if (field) return usesOfField(field);
  const link = linkAt(job, offset);
  if (link && !link.call) {
    const { id } = link.item;
    return project
      .jobs()
      .flatMap((file) =>
        file.itemLinks
          .filter((each) => each.id === id)
          .map(({ span }) => ({ file, span, isDefinition: false })),
      );
  }
  const jobs = link
    ? calleesOf(link.call, summary, project).flatMap((callee) => callee.job ?? [])
    : [summary].filter(() => touches(job.nameSpan, offset));
  return jobs.flatMap((each) => [
    { ...placeOfFile(each), isDefinition: true },
    ...callSitesOf(each, project).map((place) => ({ ...place, isDefinition: false })),
  ]);
}

export function findOccurrences({ job }: JobDocument, offset: number): Occurrence[] {
  const name = job && nameAt(job, offset);
  return name ? occurrencesOf(job, name) : [];
}

function occurrencesOf(job: Job, name: Name): Occurrence[] {
  const isSame = ({ symbol, key }: Name): boolean => symbol === name.symbol && key === name.key;
  return [
    ...definitionsOf(job)
      .filter(isSame)
      .map(({ nameSpan }) => ({ span: nameSpan, isDefinition: true })),
    ...job.references.filter(isSame).map((reference) => ({
      span: reference.span,
      isDefinition: 'isDefinition' in reference && !!reference.isDefinition,
    })),
  ].sort((a, b) => a.span.start - b.span.start);
}

function definitionsOfName(
  { symbol, name, key, definition }: NameAt,
  job: Summary,
  project: Project,
): Place[] {
  if (symbol === 'parameter' && (definition ?? job.terms?.hasFreeVariables))
    return settersOf(job, name, project).map(({ holder, span }) => ({ file: holder, span }));
  const shared = symbol === 'connection' ? sharedConnectionsOf(job, key, project) : [];
  return [
    ...(definition ? [{ file: job, span: definition.nameSpan }] : []),
    ...shared
      .filter(({ isPrivate }) => !isPrivate)
      .map(({ summary, connection }) => ({ file: summary, span: connection.nameSpan })),
  ];
}

function definitionsOfLink(link: LinkAt, job: Summary, project: Project): Place[] {
  if (!link.call) {
    const item = itemWithId(link.item.id, job, project);
    return item ? [placeOfFile(item)] : [];
  }
  const { call, pass, calleeStep } = link;
  return calleesOf(call, job, project).map(({ job: callee, place }) => {
    const named = pass
      ? callee &&
        declarationsOf(callee)
          .concat(callee.variables)
          .find(({ name }) => name === pass.name)
      : callee?.steps.find(({ key }) => key === calleeStep?.key);
    return named ? { file: place.file, span: named.span } : place;
  });
}
