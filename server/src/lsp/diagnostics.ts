import { join } from 'node:path';
import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Finding } from '../rules/rule';
import type { OpenDocument, OpenDocuments } from './open-documents';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The rule reference ships with the product, so the links need no network. */
const RULE_PAGES = join(__dirname, '..', 'docs', 'rules');

export function publishDiagnostics(connection: Connection, documents: OpenDocuments): void {
  const waiting = new Set<string>();
  const schedule = (uri: string): void => {
    // An old version in a diff view would fill the Problems panel with what cannot be fixed.
    if (!/^(?:file|untitled):/.test(uri) || waiting.has(uri)) return;
    waiting.add(uri);
    // No debounce: a check is quicker than a keystroke. Edits that have queued up share one check.
    setImmediate(() => {
      waiting.delete(uri);
      const open = documents.get(uri);
      const diagnostics = open?.findings.map((finding) => toDiagnostic(finding, open)) ?? [];
      void connection.sendDiagnostics({ uri, version: open?.version, diagnostics });
    });
  };
  const recheckAll = (): void => {
    documents.forgetFiles();
    documents.texts.keys().forEach(schedule);
  };

  documents.texts.onDidChangeContent(({ document }) => schedule(document.uri));
  documents.texts.onDidClose(({ document }) => schedule(document.uri));
  // Shared files can lie outside what the editor watches, so a save looks at them again.
  documents.texts.onDidSave(recheckAll);
  documents.texts.onDidOpen(() => documents.forgetFiles());
  connection.onDidChangeWatchedFiles(recheckAll);
}

export function toDiagnostic(finding: Finding, open: OpenDocument): Diagnostic {
  const { rule, related } = finding;
  return {
    range: open.rangeOf(finding.span),
    message: finding.message,
    severity: SEVERITIES[finding.severity],
    source: 'etl-lens',
    code: rule.id,
    codeDescription: { href: URI.file(join(RULE_PAGES, `${rule.id}.md`)).toString() },
    tags: rule.fades ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related && [
      { location: { uri: open.uri, range: open.rangeOf(related.span) }, message: related.message },
    ],
  };
}
