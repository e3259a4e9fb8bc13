import { posix } from 'node:path';
import {
  commands,
  type Event,
  FileSystemError,
  Range,
  RelativePattern,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { SentVersion } from '../../server/src/protocol/requests';
import type { Lines } from '../../server/src/protocol/diff';
import type { GraphResult } from '../../server/src/protocol/views';
import { GraphView } from './graph-view';
import type { LanguageServer } from './language-server';
import { fileNameOf } from './messages';

/** A file's URI, and the revision or other file that it is compared with, or the commit whose change is shown. */
export type Versions = { readonly now: string } & (
  { readonly ref: string } | { readonly commit: string } | { readonly old: string }
);

export interface Comparison {
  readonly versions: Versions;
  readonly title: string;
  readonly now: Uri;
  /** Asked anew each time, since a branch can move. Gives nothing if there is no such version. */
  readonly old: () => Promise<Uri | undefined>;
  readonly onDidChange?: Event<void>;
}

/** The graph of two versions of a file, which follows edits to either. */
export class ChangesPanel extends GraphView {
  /** Those of the two versions that exist. */
  private shown: { old?: Uri; now?: Uri } = {};

  constructor(
    private readonly comparison: Comparison,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
    const refreshIfOwn = (uri: Uri): void => {
      if ([this.shown.old, comparison.now].some((own) => own?.toString() === uri.toString()))
        this.refreshSoon();
    };
    const watcher = workspace.createFileSystemWatcher(
      new RelativePattern(Uri.joinPath(comparison.now, '..'), '*'),
    );
    this.subscriptions.push(
      watcher,
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((event) =>
        event(refreshIfOwn),
      ),
      workspace.onDidChangeTextDocument(({ document }) => refreshIfOwn(document.uri)),
      ...(comparison.onDidChange ? [comparison.onDidChange(() => this.refreshSoon())] : []),
    );
  }

  protected async graph(): Promise<GraphResult | null> {
    const uris = { old: await this.comparison.old(), now: this.comparison.now };
    const [old, now] = await Promise.all(
      [uris.old, uris.now].map((uri) => versionAt(uri, this.server)),
    );
    this.shown = { old: old && uris.old, now: now && uris.now };
    return this.server.askProject('etlLens/review', {
      path: uris.now.fsPath,
      old,
      now,
      part: this.part,
    });
  }

  protected reveal(): Promise<void> {
    return this.showLines({});
  }

  protected memory(): Versions {
    return this.comparison.versions;
  }

  protected exportUri(): Uri {
    const { now } = this.comparison;
    const file = now.scheme === 'git' ? now.with({ scheme: 'file', query: '' }) : now;
    return file.with({ path: now.path.replace(/(?:\.[^./]*)?$/, '-changes') });
  }

  protected override async showLines({ oldLine, line }: Lines): Promise<void> {
    const { old, now } = this.shown;
    const rangeAt = (number: number | undefined): Range | undefined =>
      number ? new Range(number - 1, 0, number - 1, 0) : undefined;
    const others = window.tabGroups.all.find(
      ({ viewColumn }) => viewColumn !== this.panel.viewColumn,
    );
    const viewColumn = others?.viewColumn ?? ViewColumn.Beside;
    if (!old || !now) {
      const only = now ?? old;
      if (only)
        await window.showTextDocument(only, { viewColumn, selection: rangeAt(line ?? oldLine) });
      return;
    }
    const options = { viewColumn, selection: rangeAt(line) };
    await commands.executeCommand(
      'vscode.diff',
      old,
      now,
      `${fileNameOf(now)} (XML changes)`,
      options,
    );
    // A selection can only be asked for in the new version.
    const removed = line ? undefined : rangeAt(oldLine);
    const editor = window.visibleTextEditors.find(
      ({ document }) => document.uri.toString() === old.toString(),
    );
    if (removed) editor?.revealRange(removed, TextEditorRevealType.InCenter);
  }
}

/** As bytes, unless it has unsaved edits: only the server knows how a job file declares its encoding. */
async function versionAt(
  uri: Uri | undefined,
  server: LanguageServer,
): Promise<SentVersion | undefined> {
  if (!uri) return undefined;
  const open = workspace.textDocuments.find(
    (document) => document.uri.toString() === uri.toString(),
  );
  const isOnlyText =
    open && (open.isDirty || workspace.fs.isWritableFileSystem(uri.scheme) === undefined);
  const beside = (await server.askProject('etlLens/companion', { path: uri.path }))?.path;
  const companion = beside ? await base64At(withExtension(uri, posix.extname(beside))) : undefined;
  if (isOnlyText) return { text: open.getText(), companion };
  const base64 = await base64At(uri);
  return base64 === undefined ? undefined : { base64, companion };
}

/** Git's URIs repeat the path in their query. */
function withExtension(uri: Uri, extension: string): Uri {
  const swap = (text: string): string => text.replace(/\.\w+(?="|$)/, extension);
  return uri.with({ path: swap(uri.path), query: swap(uri.query) });
}

async function base64At(uri: Uri): Promise<string | undefined> {
  try {
    return Buffer.from(await workspace.fs.readFile(uri)).toString('base64');
  } catch (error) {
    if (error instanceof FileSystemError && /FileNotFound|Unavailable/.test(error.code))
      return undefined;
    throw error;
  }
}
