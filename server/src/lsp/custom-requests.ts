import { type CancellationToken, RequestType } from 'vscode-languageserver';
import { reviewOf } from '../features/diff/review';
import { type FileVersion, readVersion, redactorFor } from '../features/diff/sides';
import { formOf } from '../features/edit/form';
import { edited } from '../features/edit/operations';
import { summaryOfEdit } from '../features/edit/summary';
import { explain } from '../features/explain/explain';
import { explanationLines } from '../features/explain/markdown';
import { cardOf, graphOf, spanOfItem } from '../features/graph/graph';
import { mappingViewOf } from '../features/graph/step-views';
import { previewOf } from '../features/graph/xml-preview';
import { dataCard, dataGraph } from '../features/lineage/data-graph';
import { routeOf } from '../features/lineage/field-route';
import { jobsRunBy } from '../features/navigation/calls';
import { shownPath, targetOf, targetOfJob } from '../features/navigation/places';
import { itemAt } from '../features/navigation/symbols';
import {
  jobInProjectGraph,
  jobsAround,
  projectCard,
  projectGraph,
} from '../features/project/project-graph';
import { childrenInTree } from '../features/project/project-tree';
import { completionsInCode } from '../features/refactor/code-completions';
import { findingsInCode } from '../features/refactor/code-findings';
import { codeBlocksOf, findCode, warningOnSaving } from '../features/refactor/embedded-code';
import { OUTCOMES } from '../features/run/outcomes';
import { partOfRun, type RunPart } from '../features/run/part';
import type { RunTracker } from '../features/run/tracker';
import { runGraph } from '../features/run/view';
import { formatByExtension } from '../formats';
import { companionPathOf } from '../node/diff';
import { predecessorOf } from '../node/git';
import { trackLog } from '../node/log';
import { UnmergedFiles } from '../node/unmerged';
import { verbatim } from '../secrets/verbatim';
import { digestOf } from '../text/digest';
import { lineEdits } from '../text/line-edits';
import { Refusal } from '../text/refusal';
import { type JobDocument, viewAt, viewsOf } from '../workspace/files/document';
import { summaryOf } from '../workspace/index/summary';
import type { OpenDocument } from './open-documents';
import { selectRowsApart } from './preview-thread';
import type {
  CustomRequests,
  DocumentRequests,
  ParamsOf,
  ResultOf,
  RunParams,
  SentVersion,
} from '../protocol/requests';
import { onceIndexed, redactorIn, type Session } from './session';

type Answer<Method extends keyof CustomRequests> =
  ResultOf<Method> | undefined | Promise<ResultOf<Method> | undefined>;

export function serveCustomRequests(session: Session): void {
  const { outlet, documents, indexer, project } = session;
  const serveProject = <Method extends keyof CustomRequests>(
    method: Method,
    handle: (params: ParamsOf<Method>, token: CancellationToken) => Answer<Method>,
  ): void =>
    outlet.serve(
      new RequestType<ParamsOf<Method>, unknown, void>(method),
      async (params, token) => {
        await indexer.settledIfQuick();
        documents.catchUp();
        return (await handle(params, token)) ?? null;
      },
    );
  const serve = <Method extends keyof DocumentRequests>(
    method: Method,
    handle: (
      view: JobDocument,
      params: ParamsOf<Method>,
      open: OpenDocument,
      token: CancellationToken,
    ) => Answer<Method>,
  ): void =>
    serveProject(method, (params, token) => {
      const open = documents.get(params.uri);
      const views = open ? viewsOf(open.document) : [];
      const view = views[params.part ?? 0] ?? views[0];
      return open && view && handle(view, params, open, token);
    });

  serve('etlLens/graph', (view, _, open) =>
    graphOf(view, open.findings, project, redactorIn(session)),
  );

  serve('etlLens/form', (view, { id }, open) => formOf(view, id, open.findings, project));

  serve('etlLens/explain', async (view) => {
    const { job, path = '', xml } = view;
    if (!job || xml.problem) throw new Refusal(xml.problem?.message ?? 'This file is not a job.');
    await indexer.settled();
    const shown = redactorIn(session).show(
      explain({ ...view, job }, shownPath(path, project), project),
    );
    return verbatim({ text: explanationLines(shown).join('\n') });
  });

  let lastLog: { stamp: string; tracker: Promise<RunTracker> } | undefined;
  const partOf = async ({ log, calls }: RunParams): Promise<RunPart | undefined> => {
    await indexer.settled();
    const stamp = `${log} ${project.files.host.stampOf(log)}`;
    if (lastLog?.stamp !== stamp)
      lastLog = { stamp, tracker: trackLog(log, project.jobs(), project) };
    return partOfRun(await lastLog.tracker, calls, project);
  };

  serveProject('etlLens/runGraph', async (params) => {
    const part = await partOf(params);
    return part
      ? runGraph(part, project)
      : { notice: 'The log names no job or step of this workspace.' };
  });

  serveProject('etlLens/runCard', async ({ id, ...params }) => {
    const { document, outcomeOf } = (await partOf(params)) ?? {};
    const file = document && summaryOf(document);
    if (!document || !file) return undefined;
    const card = cardOf(document, id, project);
    const span = spanOfItem(document.job, id ?? '') ?? file.nameSpan;
    const step = document.job.steps.find((each) => each.id === id);
    const outcome = step && outcomeOf?.(step);
    const status = outcome && OUTCOMES[outcome].meaning;
    return {
      card: card && { ...card, status, views: [], fields: undefined },
      target: targetOf({ file, span }),
    };
  });

  serve('etlLens/stepTypes', ({ job }) => job?.editor.builder?.types());

  serve('etlLens/edit', (view, { operations }, open) => {
    const { document, made, renamed, notes } = edited(view, operations, project);
    open.next = document;
    const edits = lineEdits(view.text, document.text).map((edit) => open.toTextEdit(edit));
    const summary =
      edits.length > 0 ? summaryOfEdit(view, document, operations, project) : 'Nothing is changed.';
    const warning = view.job?.editWarning;
    return { edits, summary, made, renamed, notes, version: open.version, warning };
  });

  serveProject('etlLens/newJob', ({ path }) => {
    const text = formatByExtension(path)?.newFile?.(path);
    return text ? verbatim({ text }) : undefined;
  });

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

  serve('etlLens/preview', (view, { id, sample }, _, token) =>
    previewOf(view, id, sample, project, (...work) => selectRowsApart(token, ...work)),
  );

  serve('etlLens/code', (_, { key, lastSeen, text }, open) => {
    const blocks = codeBlocksOf(open.document);
    const block = findCode(blocks, key, lastSeen);
    if (!block) return undefined;
    const edits = text === undefined ? [] : block.code.write(text);
    if (block.code.lock && edits.length > 0) throw new Refusal(block.code.lock);
    const code = block.code.read();
    const trace = {
      digest: digestOf(code),
      others: blocks.filter((each) => each !== block).map((each) => each.key),
    };
    return {
      block: verbatim({ key: block.key, trace, text: code }),
      edits: edits.map((edit) => open.toTextEdit(edit)),
      warning: warningOnSaving(block, text),
    };
  });

  serve('etlLens/codeFindings', (_, { key, lastSeen, text }, { document }) => {
    const block = findCode(codeBlocksOf(document), key, lastSeen);
    return block && findingsInCode(document, block.key, text, project);
  });

  serve('etlLens/codeCompletions', (_, { key, lastSeen, ...line }, { document }) => {
    const block = findCode(codeBlocksOf(document), key, lastSeen);
    return block && completionsInCode(document, block, line, project);
  });

  serveProject('etlLens/projectGraph', ({ of, focus }) =>
    of === 'data'
      ? dataGraph(project, focus)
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

  serveProject('etlLens/projectTree', ({ keys }) =>
    childrenInTree(keys, project).map((item) => verbatim(item, 'key')),
  );

  serveProject('etlLens/predecessor', ({ path, revision }) =>
    verbatim({ path: predecessorOf(path, revision) }),
  );
  serveProject('etlLens/companion', ({ path }) => verbatim({ path: companionPathOf(path) }));

  const unmerged = new UnmergedFiles(project);
  serveProject(
    'etlLens/merge',
    onceIndexed(session, (params) => unmerged.view(params)),
  );
  serveProject('etlLens/mergedFiles', (params) => unmerged.settled(params));

  // Only the whole project tells which variables hold secrets.
  serveProject(
    'etlLens/review',
    onceIndexed(session, ({ path, old, now, part }) => {
      const [before, after] = [old, now].map(
        (sent) => sent && readVersion(versionOf(sent), path, project.files),
      );
      const redactor = redactorFor([before, after], project);
      return redactor.show(reviewOf(before, after, part, project, redactor));
    }),
  );
}

function versionOf(sent: SentVersion): FileVersion {
  return {
    content: 'text' in sent ? sent.text : Buffer.from(sent.base64, 'base64'),
    companion: sent.companion ? Buffer.from(sent.companion, 'base64') : undefined,
  };
}
