import { join } from 'node:path';
import {
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
  MessageType,
  PublishDiagnosticsNotification,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { faultsOf } from '../rules';
import type { Finding } from '../rules/rule';
import { verbatim } from '../secrets/verbatim';
import type { Config } from '../workspace/files/config';
import { isSharedFile, type OpenDocument, pathOnDisk } from './open-documents';
import type { Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The rule reference ships with the product, so the links need no network. */
const RULE_PAGES = join(__dirname, '..', 'docs', 'rules');

/** An edit can change the findings of other files, which need not follow each keystroke. */
const OTHERS_DELAY_MS = 250;

export function publishDiagnostics(
  { connection, outlet, documents, indexer, project }: Session,
  onDidChange: () => void,
): void {
  const waiting = new Map<string, boolean>();
  const published = new Map<string, string>();
  const reported = new Map<string, string>();
  const reportFaults = (config: Config | undefined): void => {
    const message = config && faultsOf(config).join(' ');
    if (message && message !== reported.get(config.path)) outlet.tell(MessageType.Error, message);
    if (config) reported.set(config.path, message ?? '');
  };
  const publish = (uri: string): void => {
    const isWanted = waiting.get(uri);
    waiting.delete(uri);
    const open = documents.get(uri);
    const diagnostics = open?.findings.map((finding) => toDiagnostic(finding, open)) ?? [];
    reportFaults(project.files.configOf(open?.document.path));
    // A name can turn out to be a secret later.
    const content = JSON.stringify([
      diagnostics,
      open?.findings.map(({ message }) => outlet.inert(message)),
    ]);
    if (isWanted || content !== published.get(uri))
      outlet.notify(
        PublishDiagnosticsNotification.type,
        verbatim({ uri, version: open?.version, diagnostics }, 'uri'),
      );
    if (open) published.set(uri, content);
    else published.delete(uri);
  };
  const schedule = (uri: string, evenIfSame: boolean): void => {
    // An old version in a diff view would fill the Problems panel with what cannot be fixed.
    if (!/^(?:file|untitled):/.test(uri) || isSharedFile(uri)) return;
    // No debounce: a check is quicker than a keystroke. Edits that have queued up share one check.
    if (!waiting.has(uri)) setImmediate(() => publish(uri));
    waiting.set(uri, evenIfSame || !!waiting.get(uri));
  };
  const recheckAll = (): void => {
    documents.catchUp();
    for (const uri of documents.texts.keys()) schedule(uri, false);
    onDidChange();
  };
  const rereadAll = (): void => {
    documents.forgetFiles();
    recheckAll();
  };
  let timer: NodeJS.Timeout | undefined;
  let mustReread = false;
  const recheckSoon = (filesChanged: boolean): void => {
    mustReread ||= filesChanged;
    clearTimeout(timer);
    timer = setTimeout(() => {
      (mustReread ? rereadAll : recheckAll)();
      mustReread = false;
    }, OTHERS_DELAY_MS);
  };

  documents.texts.onDidChangeContent(({ document: { uri } }) => {
    if (isSharedFile(uri)) documents.forgetFiles();
    schedule(uri, true);
    recheckSoon(false);
  });
  documents.texts.onDidClose(({ document: { uri } }) => {
    schedule(uri, true);
    recheckSoon(isSharedFile(uri));
  });
  // Shared files can lie outside what the editor watches, so a save looks at them again.
  documents.texts.onDidSave(({ document: { uri } }) => {
    indexer.noteChange(pathOnDisk(uri) ?? '');
    indexer.refreshInferred();
    recheckSoon(true);
  });
  documents.texts.onDidOpen(() => project.forgetFiles());
  indexer.onDidIndex(rereadAll);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    project.files.forgetFiles();
    const paths = changes.flatMap(({ uri }) => pathOnDisk(uri) ?? []);
    if (paths.filter((path) => indexer.noteChange(path) || /\.xml$/i.test(path)).length > 0)
      recheckSoon(true);
  });
}

export function toDiagnostic(finding: Finding, open: OpenDocument): Diagnostic {
  const { rule, related } = finding;
  return {
    range: open.rangeOf(finding.span),
    message: finding.message,
    severity: SEVERITIES[finding.severity],
    source: 'etl-lens',
    code: rule.id,
    codeDescription: verbatim({ href: URI.file(join(RULE_PAGES, `${rule.id}.md`)).toString() }),
    tags: rule.fades ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related && [
      {
        location: verbatim({ uri: open.uri, range: open.rangeOf(related.span) }),
        message: related.message,
      },
    ],
  };
}
