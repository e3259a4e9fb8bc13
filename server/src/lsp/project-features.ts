// What leads from one file to another.
import {
  CallHierarchyIncomingCallsRequest,
  type CallHierarchyItem,
  CallHierarchyOutgoingCallsRequest,
  CallHierarchyPrepareRequest,
  type CodeLens,
  CodeLensRequest,
  DefinitionRequest,
  type DocumentLink,
  DocumentLinkRequest,
  type Location,
  type LocationLink,
  ReferencesRequest,
  WorkspaceSymbolRequest,
} from 'vscode-languageserver';
import { viewsOfStep } from '../features/graph/step-views';
import {
  calleesOf,
  callSitesOf,
  incomingCalls,
  outgoingCalls,
  type Related,
} from '../features/navigation/calls';
import { findDefinitions, findReferences } from '../features/navigation/navigation';
import { placeOfFile, shownPath } from '../features/navigation/places';
import { linkAt } from '../features/navigation/symbols';
import { findSymbols } from '../features/navigation/workspace-symbols';
import { codeBlocksOf, LANGUAGE_NAMES } from '../features/refactor/embedded-code';
import type { Summary } from '../model/summary';
import { VIEW_TITLES } from '../protocol/views';
import { verbatim } from '../secrets/verbatim';
import { rangeIn } from '../text/lines';
import { counted } from '../text/wording';
import { viewsOf } from '../workspace/files/document';
import { summariesOf, summaryOf } from '../workspace/index/summary';
import { SYMBOL_KINDS } from './language-features';
import { urlOf } from './markdown';
import type { OpenDocument } from './open-documents';
import { type Callers, type CodeAddress, COMMANDS, type StepAddress } from '../protocol/requests';
import {
  type Cursor,
  locationOf,
  onceIndexed,
  type Session,
  withCursor,
  withDocument,
} from './session';

export function serveProjectFeatures(session: Session): void {
  const { outlet, project } = session;

  outlet.serve(
    ReferencesRequest.type,
    onceIndexed(
      session,
      withCursor(session, ({ open, view, offset }, { context }) =>
        findReferences(view, offset, project)
          .filter(({ isDefinition }) => context.includeDeclaration || !isDefinition)
          .map((place) => locationOf(place, open)),
      ),
    ),
  );

  outlet.serve(
    WorkspaceSymbolRequest.type,
    onceIndexed(session, ({ query }) =>
      findSymbols(query, project).map((symbol) => ({
        name: symbol.name,
        kind: SYMBOL_KINDS[symbol.kind],
        containerName: symbol.container,
        location: locationOf(symbol),
      })),
    ),
  );

  const definitions = withCursor(session, (cursor) => definitionsAt(cursor, session));
  // Most definitions need no index, and those must not wait for it.
  outlet.serve(DefinitionRequest.type, (params, token) => {
    const found = definitions(params);
    return found?.length === 0 ? onceIndexed(session, definitions)(params, token) : found;
  });

  // An editor asks for links only once per version of the text.
  outlet.serve(
    DocumentLinkRequest.type,
    onceIndexed(
      session,
      withDocument(session, (open) => linksOf(open, session)),
    ),
  );

  const lenses = withDocument(session, (open) => [
    ...conflictLenses(open),
    ...callerLenses(open, session),
    ...codeLenses(open),
    ...viewLenses(open),
  ]);
  outlet.serve(CodeLensRequest.type, (params, token) =>
    (session.capabilities.workspace?.codeLens?.refreshSupport
      ? lenses
      : onceIndexed(session, lenses))(params, token),
  );

  serveCallHierarchy(session);
}

function definitionsAt(
  { open, view, offset }: Cursor,
  session: Session,
): Location[] | LocationLink[] | undefined {
  const found = findDefinitions(view, offset, session.project);
  const locations = found?.places.map((place) => locationOf(place, open));
  if (!found || !session.capabilities.textDocument?.definition?.linkSupport) return locations;
  return locations?.map(({ uri, range }) =>
    verbatim({
      originSelectionRange: open.rangeOf(found.origin),
      targetUri: uri,
      targetRange: range,
      targetSelectionRange: range,
    }),
  );
}

function serveCallHierarchy(session: Session): void {
  const { outlet, project } = session;
  const itemOf = (job: Summary): CallHierarchyItem => {
    const { uri, range } = locationOf(placeOfFile(job));
    const [name, detail] = [job.name || '(unnamed)', shownPath(job.path, project)];
    return {
      name,
      detail,
      kind: SYMBOL_KINDS.job,
      uri,
      range,
      selectionRange: range,
      data: verbatim({ key: job.id }),
    };
  };
  const calls = <Result>(
    find: typeof incomingCalls,
    convert: (other: Related, job: Summary) => Result,
  ): ((params: { item: CallHierarchyItem }) => Promise<Result[]>) =>
    onceIndexed(session, ({ item }: { item: CallHierarchyItem }) => {
      const job = project.byId((item.data as { key?: string } | undefined)?.key ?? '');
      return job ? find(job, project).map((other) => convert(other, job)) : [];
    });

  outlet.serve(
    CallHierarchyPrepareRequest.type,
    onceIndexed(
      session,
      withCursor(session, ({ view, offset }) => {
        const job = summaryOf(view);
        const call = view.job && linkAt(view.job, offset)?.call;
        if (!job?.path) return undefined;
        const callees = call
          ? calleesOf(call, job, project).flatMap((callee) => callee.job ?? [])
          : [];
        return (callees.length > 0 ? callees : [job]).map(itemOf);
      }),
    ),
  );
  outlet.serve(
    CallHierarchyIncomingCallsRequest.type,
    calls(incomingCalls, ({ job, spans }) => ({
      from: itemOf(job),
      fromRanges: spans.map((span) => rangeIn(job.lines, span)),
    })),
  );
  outlet.serve(
    CallHierarchyOutgoingCallsRequest.type,
    calls(outgoingCalls, ({ job, spans }, caller) => ({
      to: itemOf(job),
      fromRanges: spans.map((span) => rangeIn(caller.lines, span)),
    })),
  );
}

function linksOf(open: OpenDocument, { project }: Session): DocumentLink[] {
  return summariesOf(open.document, project.files).flatMap((job) =>
    job.calls.flatMap((call) => {
      const [callee, second] = calleesOf(call, job, project);
      if (!callee || second) return [];
      const { uri, range } = locationOf(callee.place, open);
      const link = {
        range: open.rangeOf(call.spans[0]),
        target: callee.id === callee.path ? uri : urlOf(uri, range),
        tooltip: `Open ${shownPath(callee.path, project)}`,
      };
      return verbatim(link, 'target');
    }),
  );
}

function callerLenses(open: OpenDocument, { project }: Session): CodeLens[] {
  return summariesOf(open.document, project.files)
    .filter(({ path }) => project.isIndexed(path))
    .map((job) => {
      const range = open.rangeOf(job.nameSpan);
      const { length } = incomingCalls(job, project);
      const sites = callSitesOf(job, project).map((place) => locationOf(place));
      const command =
        length > 0
          ? {
              title: `Called by ${counted(length, 'job')}`,
              command: COMMANDS.showCallers,
              arguments: [
                verbatim<Callers>({ uri: open.uri, position: range.start, sites }, 'uri'),
              ],
            }
          : { title: 'Called by no job in the project', command: '' };
      return { range, command };
    });
}

function conflictLenses(open: OpenDocument): CodeLens[] {
  const { kind, span } = open.document.xml.problem ?? {};
  const command = {
    title: 'Resolve Job Conflicts in the Graph',
    command: COMMANDS.resolveConflicts,
  };
  return kind === 'conflict' && span
    ? [{ start: 0, end: 0 }, span].map((each) => ({ range: open.rangeOf(each), command }))
    : [];
}

function codeLenses(open: OpenDocument): CodeLens[] {
  return codeBlocksOf(open.document).map(({ key, title, language, span }) => ({
    range: open.rangeOf({ start: span.start, end: span.start }),
    command: {
      title: `Edit ${LANGUAGE_NAMES[language]}`,
      command: COMMANDS.editCode,
      arguments: [verbatim<CodeAddress>({ uri: open.uri, key, title, language }, 'uri', 'key')],
    },
  }));
}

function viewLenses(open: OpenDocument): CodeLens[] {
  return viewsOf(open.document).flatMap(({ job }, part) =>
    (job?.steps ?? []).flatMap((step) =>
      viewsOfStep(step).map((view) => ({
        range: open.rangeOf(step.nameSpan),
        command: {
          title: VIEW_TITLES[view],
          command: COMMANDS.showStepView,
          arguments: [verbatim<StepAddress>({ uri: open.uri, part, id: step.id, view })],
        },
      })),
    ),
  );
}
