// Shows a job's findings in the tabs of its code, also before they are saved.
import {
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  Range,
  type TextDocument,
  workspace,
} from 'vscode';
import { CODE_SCHEME, type CodeFiles } from './code-files';
import type { LanguageServer } from './language-server';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function showFindingsInCode(files: CodeFiles, server: LanguageServer): Disposable {
  const shown = languages.createDiagnosticCollection('etl-lens-code');
  const check = async (tab: TextDocument): Promise<void> => {
    const { version, uri } = tab;
    const { job, key, lastSeen } = files.addressOf(uri);
    const findings = await server.request(
      'etlLens/codeFindings',
      await workspace.openTextDocument(job),
      { key, lastSeen, text: tab.getText().replace(/\r/g, '') },
    );
    if (tab.version !== version || tab.isClosed) return;
    shown.set(
      uri,
      findings?.map(({ start, end, message, severity, rule }) =>
        Object.assign(
          new Diagnostic(
            new Range(tab.positionAt(start), tab.positionAt(end)),
            message,
            SEVERITIES[severity],
          ),
          { source: 'etl-lens', code: rule },
        ),
      ),
    );
  };
  // A text that cannot be written is refused when it is saved, with the reason.
  const checkIfCode = (tab: TextDocument): void =>
    void (
      tab.uri.scheme === CODE_SCHEME &&
      !tab.uri.fragment &&
      check(tab).catch(() => shown.delete(tab.uri))
    );
  return Disposable.from(
    shown,
    workspace.onDidOpenTextDocument(checkIfCode),
    workspace.onDidChangeTextDocument(({ document }) => checkIfCode(document)),
    workspace.onDidCloseTextDocument(({ uri }) => shown.delete(uri)),
    server.onDidCheck(() => workspace.textDocuments.forEach(checkIfCode)),
  );
}
