import { jobsRunBy } from '../features/calls';
import { reviewOf } from '../features/diff/review';
import { type FileVersion, type ReadVersion, readVersion } from '../features/diff/sides';
import { codeBlocksOf } from '../features/embedded-code';
import { dataCard, dataGraph } from '../features/data-graph';
import { routeOf } from '../features/field-route';
import { mappingViewOf } from '../features/step-views';
import { previewOf } from '../features/xml-preview';
import { cardOf, graphOf, spanOfItem } from '../features/graph';
import { targetOfJob } from '../features/places';
import {
  jobInProjectGraph,
  jobsAround,
  projectCard,
  projectGraph,
} from '../features/project-graph';
import { childrenInTree } from '../features/project-tree';
import { itemAt } from '../features/symbols';
import { type JobDocument, viewAt, viewsOf } from '../workspace/document';
import type { OpenDocument } from './open-documents';
import type {
  DocumentRequests,
  ParamsOf,
  ProjectRequests,
  ResultOf,
  SentVersion,
} from './requests';
import { onceIndexed, refusing, type Session } from './session';

export function serveCustomRequests(session: Session): void {
  const { connection, documents, project } = session;
  const serve = <Method extends keyof DocumentRequests>(
    method: Method,
    handle: (
      view: JobDocument,
      params: ParamsOf<Method>,
      open: OpenDocument,
    ) => ResultOf<Method> | undefined,
  ): void => {
    connection.onRequest(method, (params: ParamsOf<Method>): unknown => {
      const open = documents.get(params.uri);
      const views = open ? viewsOf(open.document) : [];
      const view = views[params.part ?? 0] ?? views[0];
      return refusing(() => (open && view && handle(view, params, open)) ?? null);
    });
  };
  const serveProject = <Method extends keyof ProjectRequests>(
    method: Method,
    handle: (params: ParamsOf<Method>) => ResultOf<Method> | undefined,
  ): void => {
    connection.onRequest(method, (params: ParamsOf<Method>): unknown => {
      documents.catchUp();
      return handle(params) ?? null;
    });
  };

  serve('etlLens/graph', (view, _, open) => graphOf(view, open.findings, project));

  serve('etlLens/card', (view, { id }) => cardOf(view, id, project));

  serve('etlLens/rangeOfItem', ({ job, xml }, { id }, open) => {
    const span = id === undefined ? xml.problem?.span : job && spanOfItem(job, id);
    return span && open.rangeOf(span);
  });

  serve('etlLens/itemAt', (_, { position }, open) => {
    const offset = open.offsetAt(position);
    const { job, parts } = viewAt(open.document, offset);
    const id = job && itemAt(job, offset)?.id;
    return id ? { id, part: parts?.indexOf(job) } : undefined;
  });

  serve('etlLens/callees', (view, { id }) => jobsRunBy(view, id, project).map(targetOfJob));

  serve('etlLens/fieldRoute', (view, { id, name }) => routeOf(view, id, name, project));

  serve('etlLens/mapping', (view, { id }) => mappingViewOf(view, id, project));

  serve('etlLens/preview', (view, { id, sample }) => previewOf(view, id, sample, project));

  serve('etlLens/code', (_, { key, text }, open) => {
    const block = codeBlocksOf(open.document).find((each) => each.key === key);
    if (!block) return undefined;
    const edits = text === undefined ? [] : block.code.write(text);
    return {
      text: block.code.read(),
      edits: edits.map((edit) => open.toTextEdit(edit)),
      warning: block.job.editWarning,
    };
  });

  serveProject('etlLens/projectGraph', ({ of, focus }) =>
    of === 'data'
      ? dataGraph(project)
      : projectGraph(project, focus ? jobsAround(focus, project) : undefined),
  );

  serveProject(
    'etlLens/projectCard',
    ({ id }) => dataCard(id, project) ?? projectCard(id, project),
  );

  serveProject('etlLens/projectJob', ({ id }) => {
    const job = jobInProjectGraph(id, project);
    return job && targetOfJob(job);
  });

  serveProject('etlLens/projectTree', ({ keys }) => childrenInTree(keys, project));

  // Only the whole project tells which variables hold secrets.
  connection.onRequest(
    'etlLens/review',
    onceIndexed(session, ({ path, old, now, part }: ParamsOf<'etlLens/review'>) => {
      const read = (sent: SentVersion | undefined): ReadVersion | undefined =>
        sent && readVersion(versionOf(sent), path, project.files);
      return reviewOf(read(old), read(now), part, project);
    }),
  );
}

function versionOf(sent: SentVersion): FileVersion {
  return {
    content: 'text' in sent ? sent.text : Buffer.from(sent.base64, 'base64'),
    companion: sent.companion ? Buffer.from(sent.companion, 'base64') : undefined,
  };
}
