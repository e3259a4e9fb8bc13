import {
  MessageType,
  type RenameFile,
  ShowMessageNotification,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Change } from '../features/changes';
import { followMoves } from '../features/move';
import { prepareRename, rename } from '../features/rename';
import { masked } from '../model/secrets';
import { rangeIn } from '../text/lines';
import { Refusal } from '../text/refusal';
import { type OpenDocument, pathOnDisk } from './open-documents';
import { canConfirmEdits, inert, onceIndexed, refusing, type Session, withCursor } from './session';

export function serveRefactorings(session: Session): void {
  const { connection, project } = session;

  connection.onPrepareRename(
    withCursor(session, ({ open, view, offset }) =>
      refusing(() => {
        refuseOldVersion(open);
        const { span, name } = prepareRename(view, offset, project);
        return { range: open.rangeOf(span), placeholder: name.name };
      }),
    ),
  );

  connection.onRenameRequest(
    onceIndexed(
      session,
      withCursor(session, ({ open, view, offset }, { newName }) => {
        refuseOldVersion(open);
        return toWorkspaceEdit(rename(view, offset, newName, project), session, open);
      }),
    ),
  );

  connection.workspace.onWillRenameFiles(
    onceIndexed(session, ({ files }) => {
      const moves = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [pathOnDisk(oldUri), pathOnDisk(newUri)];
        return from && to ? { from, to } : [];
      });
      const change = followMoves(moves, project);
      if (change.remarks.length > 0) warn(session, change.remarks.join(' '));
      try {
        return change.files.length + change.moves.length > 0
          ? toWorkspaceEdit(change, session)
          : null;
      } catch (error) {
        // An editor does not show the failure of this request.
        if (!(error instanceof Refusal)) throw error;
        warn(session, `The calls were not updated. ${error.message}`);
        return null;
      }
    }),
  );
}

function refuseOldVersion({ uri, document }: OpenDocument): void {
  if (document.path && !pathOnDisk(uri))
    throw new Refusal('This is an old version of the file. Rename in the current one.');
}

/** A change with doubts is only made after the user agrees, or not at all if we cannot ask. */
function toWorkspaceEdit(
  { files, moves, doubts }: Change,
  session: Session,
  open?: OpenDocument,
): WorkspaceEdit {
  const support = session.capabilities.workspace?.workspaceEdit;
  const label = masked(doubts.join(' '));
  if (label && !canConfirmEdits(session))
    throw new Refusal(`${label} This editor cannot ask you to confirm, so nothing is changed.`);
  if (moves.length > 0 && !support?.resourceOperations?.includes('rename'))
    throw new Refusal('A file must be renamed as well, which this editor cannot do.');

  // VS Code's preview does not show the annotation's label by default.
  if (label) warn(session, `Before you confirm all changes in the preview: ${label}`);

  const annotation = label ? { annotationId: 'doubts' } : {};
  const edits = files.map(({ path, lines, edits: own }) => ({
    textDocument:
      path || !open ? session.documents.versionOf(path) : { uri: open.uri, version: open.version },
    edits: own
      .toSorted((a, b) => a.span.start - b.span.start)
      .map(({ span, text }) => ({ range: rangeIn(lines, span), newText: text, ...annotation })),
  })) satisfies TextDocumentEdit[];
  if (!label && moves.length === 0 && !support?.documentChanges)
    return {
      changes: Object.fromEntries(edits.map((file) => [file.textDocument.uri, file.edits])),
    };
  const renames = moves.map(({ from, to }): RenameFile => ({
    kind: 'rename',
    oldUri: URI.file(from).toString(),
    newUri: URI.file(to).toString(),
    ...annotation,
  }));
  return {
    documentChanges: [...edits, ...renames],
    changeAnnotations: label ? { doubts: { label, needsConfirmation: true } } : undefined,
  };
}

function warn({ connection }: Session, text: string): void {
  const message = inert(text);
  void connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message,
  });
}
