import {
  LogMessageNotification,
  MessageType,
  NotificationType,
  PrepareRenameRequest,
  type RenameFile,
  type RenameFilesParams,
  RenameRequest,
  RequestType,
  ShowMessageNotification,
  type TextDocumentEdit,
  WillRenameFilesRequest,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Remark } from '../features/navigation/places';
import type { Change } from '../features/refactor/changes';
import { followMoves, movedBy } from '../features/refactor/move';
import { copiesOfConnection, prepareRename, rename } from '../features/refactor/rename';
import { fieldToRename, renameOfField } from '../features/refactor/rename-field';
import { verbatim } from '../secrets/verbatim';
import { rangeIn } from '../text/lines';
import { Refusal } from '../text/refusal';
import { counted, quoted } from '../text/wording';
import { leftBehindOf } from './left-behind';
import { type OpenDocument, pathOnDisk } from './open-documents';
import { LEFT_BEHIND, type LeftBehind, type MovePlan, PLAN_MOVE } from '../protocol/requests';
import { type Cursor, onceIndexed, type Session, withCursor } from './session';

export function serveRefactorings(session: Session): void {
  const { outlet, project } = session;

  outlet.serve(
    PrepareRenameRequest.type,
    withCursor(session, ({ open, view, offset }) => {
      refuseOldVersion(open);
      const field = fieldToRename(view, offset, project);
      if (field) return verbatim({ range: open.rangeOf(field.span), placeholder: field.name });
      const { span, name } = prepareRename(view, offset, project);
      return verbatim({ range: open.rangeOf(span), placeholder: name.name });
    }),
  );

  outlet.serve(
    RenameRequest.type,
    onceIndexed(
      session,
      withCursor(session, (cursor, { newName }) => renameIfAgreed(cursor, newName, session)),
    ),
  );

  const planMove = onceIndexed(session, (params: RenameFilesParams) => planOf(params, session));
  outlet.serve(new RequestType<RenameFilesParams, MovePlan, void>(PLAN_MOVE), planMove);

  // The protocol cannot stop a move, and an editor does not show the failure of this request.
  outlet.serve(WillRenameFilesRequest.type, async (params, token) => {
    try {
      const { edit, question, leftBehind } = await planMove(params, token);
      if (question && !(await outlet.ask(question, ['Update the Calls'])))
        throw new Refusal('Move the files back to undo this.');
      tell(leftBehind, session);
      return edit;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outlet.tell(MessageType.Warning, `The calls were not updated. ${error.message}`);
      return null;
    }
  });
}

/** One question: yes does all, and no does nothing. */
async function renameIfAgreed(
  { open, view, offset }: Cursor,
  newName: string,
  session: Session,
): Promise<WorkspaceEdit> {
  refuseOldVersion(open);
  const { project, outlet } = session;
  const field = fieldToRename(view, offset, project);
  if (field) {
    const change = renameOfField(view, field, newName, project);
    const edit = toWorkspaceEdit(change, session, open);
    const reasons = change.doubts.map(({ message }) => message);
    const question = questionOf(`Rename ${quoted(field.name)} to ${quoted(newName)}?`, reasons);
    return reasons.length === 0 || (await outlet.ask(question, ['Rename']))
      ? edit
      : { changes: {} };
  }
  const subject = prepareRename(view, offset, project);
  const copies = copiesOfConnection(subject, project);
  const own = rename(view, offset, newName, project);
  const all = copies.length > 0 ? rename(view, offset, newName, project, copies) : own;
  // Made before the question, so that an edit in the meantime fails them by their version.
  const [ownEdit, wholeEdit] = [own, all].map((each) => toWorkspaceEdit(each, session, open));

  const names = `${quoted(subject.name.name)} to ${quoted(newName)}`;
  const hasCopies = all.files.length > own.files.length;
  const [yes, onlyOwn] = [
    hasCopies ? `Rename in All ${all.files.length} Files` : 'Rename',
    own.files.length > 1 ? 'Leave the Copies' : 'Only in This File',
  ];
  const reasons = [
    ...(hasCopies ? ['Each has its own copy of the connection, to the same database.'] : []),
    ...all.doubts.map(({ message }) => message),
  ];
  const answer =
    reasons.length === 0
      ? yes
      : await outlet.ask(
          questionOf(`Rename ${names} in ${counted(all.files.length, 'file')}?`, reasons),
          hasCopies ? [yes, onlyOwn] : [yes],
        );
  if (!answer) return { changes: {} };
  const { doubts, moves } = answer === yes ? all : own;
  tell(leftBehindOf(`Renamed ${names}.`, doubts, movedBy(moves), outlet), session);
  return (answer === yes ? wholeEdit : ownEdit) as WorkspaceEdit;
}

function planOf({ files }: RenameFilesParams, session: Session): MovePlan {
  const moves = files.flatMap(({ oldUri, newUri }) => {
    const [from, to] = [pathOnDisk(oldUri), pathOnDisk(newUri)];
    return from && to ? { from, to } : [];
  });
  const change = followMoves(moves, session.project);
  const { length } = change.files;
  const messages = (remarks: readonly Remark[]): string[] => remarks.map(({ message }) => message);
  const question = questionOf(
    length > 0 ? `Move, and update ${counted(length, 'file')} to match?` : 'Move anyway?',
    messages([...change.doubts, ...change.remarks]),
  );
  return {
    edit: length + change.moves.length > 0 ? toWorkspaceEdit(change, session) : null,
    question: change.doubts.length > 0 ? session.outlet.inert(question) : undefined,
    leftBehind: leftBehindOf(
      length > 0 ? `Moved, and updated ${counted(length, 'file')}.` : 'Moved.',
      [...change.remarks, ...change.doubts],
      movedBy(moves),
      session.outlet,
    ),
  };
}

/** A dialog has room for a few reasons. All are listed afterwards. */
function questionOf(question: string, reasons: readonly string[]): string {
  const shown =
    reasons.length > 6 ? [...reasons.slice(0, 5), `And ${reasons.length - 5} more.`] : reasons;
  return [question, ...shown].join('\n\n');
}

function tell(leftBehind: LeftBehind | undefined, { outlet, isOwnClient }: Session): void {
  if (!leftBehind) return;
  if (isOwnClient) return outlet.notify(new NotificationType<LeftBehind>(LEFT_BEHIND), leftBehind);
  outlet.notify(LogMessageNotification.type, { type: MessageType.Log, message: leftBehind.list });
  outlet.notify(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message: leftBehind.message,
  });
}

function refuseOldVersion({ uri, document }: OpenDocument): void {
  if (document.path && !pathOnDisk(uri))
    throw new Refusal('This is an old version of the file. Rename in the current one.');
}

function toWorkspaceEdit(
  { files, moves }: Change,
  session: Session,
  open?: OpenDocument,
): WorkspaceEdit {
  const support = session.capabilities.workspace?.workspaceEdit;
  if (moves.length > 0 && !support?.resourceOperations?.includes('rename'))
    throw new Refusal('A file must be renamed as well, which this editor cannot do.');

  const edits = files.map(({ path, lines, edits: own }) => ({
    textDocument:
      path || !open ? session.documents.versionOf(path) : { uri: open.uri, version: open.version },
    edits: own
      .toSorted((a, b) => a.span.start - b.span.start)
      .map(({ span, text }) => ({ range: rangeIn(lines, span), newText: text })),
  })) satisfies TextDocumentEdit[];
  if (moves.length === 0 && !support?.documentChanges)
    return verbatim({
      changes: Object.fromEntries(edits.map((file) => [file.textDocument.uri, file.edits])),
    });
  const renames = moves.map(({ from, to }): RenameFile => ({
    kind: 'rename',
    oldUri: URI.file(from).toString(),
    newUri: URI.file(to).toString(),
  }));
  return verbatim({ documentChanges: [...edits, ...renames] });
}
