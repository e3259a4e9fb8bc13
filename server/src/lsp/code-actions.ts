import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import type { QuickFix } from '../features/quick-fixes';
import { toDiagnostic } from './diagnostics';
import type { OpenDocument } from './open-documents';

/** A fix with a warning is applied only after the user agrees, or not at all if we cannot ask. */
export function toCodeAction(
  { title, edits, finding, isPreferred, warning }: QuickFix,
  open: OpenDocument,
  canAsk: boolean,
): CodeAction {
  const action = {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(finding, open)],
  };
  const textEdits = edits.map((edit) => open.toTextEdit(edit));
  if (!warning) return { ...action, isPreferred, edit: { changes: { [open.uri]: textEdits } } };
  if (!canAsk) {
    const reason = `${warning} This editor cannot ask you to confirm, so the fix is skipped.`;
    return { ...action, title: `${title} (skipped: ${warning})`, disabled: { reason } };
  }
  return {
    ...action,
    // VS Code's preview does not show the annotation's label by default.
    title: `${title}… ${warning}`,
    edit: {
      changeAnnotations: { warning: { label: warning, needsConfirmation: true } },
      documentChanges: [
        {
          textDocument: { uri: open.uri, version: open.version },
          edits: textEdits.map((edit) => ({ ...edit, annotationId: 'warning' })),
        },
      ],
    },
  };
}
