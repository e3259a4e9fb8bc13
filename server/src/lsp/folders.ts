// Tells the indexer the editor's folders and settings.
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  WatchKind,
} from 'vscode-languageserver';
import { hasJobExtension, WATCHED_NAMES } from '../formats';
import type { Folder } from './indexer';
import { pathOnDisk } from './open-documents';
import type { Session } from './session';

const SECTION = 'etlLens';

export function followFolders(
  session: Session,
  { workspaceFolders, rootUri }: InitializeParams,
): void {
  const {
    connection,
    documents,
    indexer,
    capabilities: { workspace },
  } = session;
  let uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  /** From a client that cannot be asked for its settings. */
  let pushed: unknown;

  const settingsFor = async (scopeUri: string): Promise<Omit<Folder, 'path'>> =>
    readSettings(
      workspace?.configuration
        ? await connection.workspace.getConfiguration({ scopeUri, section: SECTION })
        : pushed,
    );
  const include = async (uri: string): Promise<void> => {
    const path = pathOnDisk(uri);
    if (path && hasJobExtension(path)) await indexer.include(path, () => settingsFor(uri));
  };
  const update = async (): Promise<void> => {
    const folders = await Promise.all(
      uris.map(async (uri) => ({ path: pathOnDisk(uri) ?? '', ...(await settingsFor(uri)) })),
    );
    indexer.setFolders(folders.filter(({ path }) => path));
    await Promise.all(documents.texts.keys().map(include));
  };

  documents.texts.onDidOpen(({ document }) => void include(document.uri));
  connection.onDidChangeConfiguration(({ settings }) => {
    pushed = (settings as Record<string, unknown> | null)?.[SECTION];
    void update();
  });
  if (workspace?.didChangeConfiguration?.dynamicRegistration)
    void connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION });
  if (workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      uris = [
        ...uris.filter((uri) => !removed.some((gone) => gone.uri === uri)),
        ...added.map(({ uri }) => uri),
      ];
      void update();
    });
  }
  if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    void connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [
        // A folder that is moved or deleted is reported as one path, of any name.
        { globPattern: '**/*', kind: WatchKind.Create | WatchKind.Delete },
        {
          globPattern: `**/{${WATCHED_NAMES},.gitignore,etl-lens.json}`,
          kind: WatchKind.Change,
        },
      ],
    });
  }
  void update();
}

/** Settings are the user's own JSON, and may have any shape. */
function readSettings(settings: unknown): Omit<Folder, 'path'> {
  const { exclude, variables } = (settings ?? {}) as Record<string, unknown>;
  const entries = typeof variables === 'object' ? Object.entries(variables ?? {}) : [];
  return {
    exclude: Array.isArray(exclude) ? exclude.map(String) : [],
    variables: Object.fromEntries(entries.map(([name, value]) => [name, String(value)])),
  };
}
