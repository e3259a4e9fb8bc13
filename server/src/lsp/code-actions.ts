import {
  ApplyWorkspaceEditRequest,
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  ExecuteCommandRequest,
  type TextDocumentEdit,
} from 'vscode-languageserver';
import { type QuickFix, quickFixesAt } from '../features/refactor/quick-fixes';
import { verbatim } from '../secrets/verbatim';
import { viewAt } from '../workspace/files/document';
import { toDiagnostic } from './diagnostics';
import type { OpenDocument } from './open-documents';
import { type Session, withDocument } from './session';

export const CONFIRM_FIX = 'etlLens.confirmFix';

interface FixToConfirm {
  readonly question: string;
  readonly edit: TextDocumentEdit;
}

export function serveCodeActions(session: Session): void {
  const { outlet, project } = session;
  outlet.serve(
    CodeActionRequest.type,
    withDocument(session, (open, { range }) => {
      const span = { start: open.offsetAt(range.start), end: open.offsetAt(range.end) };
      const view = viewAt(open.document, span.start);
      return quickFixesAt(view, open.findings, span, project).map((fix) => toCodeAction(fix, open));
    }),
  );

  outlet.serve(ExecuteCommandRequest.type, async ({ arguments: given = [] }) => {
    const [{ question, edit }] = given as [FixToConfirm];
    if (await outlet.ask(question, ['Apply']))
      await outlet.request(ApplyWorkspaceEditRequest.type, {
        edit: verbatim({ documentChanges: [edit] }),
      });
    return null;
  });
}

/** A fix with a warning is applied only after the user agrees. */
function toCodeAction(
  { title, edits, finding, isPreferred, warning }: QuickFix,
  open: OpenDocument,
): CodeAction {
  const action = {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(finding, open)],
  };
  const textEdits = edits.map((edit) => open.toTextEdit(edit));
  if (!warning) return { ...action, isPreferred, edit: { changes: { [open.uri]: textEdits } } };
  const fix: FixToConfirm = {
    question: `${title}?\n\n${warning}`,
    edit: verbatim({ textDocument: { uri: open.uri, version: open.version }, edits: textEdits }),
  };
  return {
    ...action,
    title: `${title}…`,
    command: { title, command: CONFIRM_FIX, arguments: [fix] },
  };
}
