// The part of the API of VS Code's Git extension that is needed to read old versions.
import { type Event, extensions, Uri } from 'vscode';
import type { LanguageServer } from './language-server';

export interface GitApi {
  readonly state: 'uninitialized' | 'initialized';
  readonly onDidChangeState: Event<unknown>;
  getRepository(uri: Uri): Repository | null;
  toGitUri(uri: Uri, ref: string): Uri;
}

export interface Repository {
  readonly state: {
    readonly onDidChange: Event<void>;
  };
  getCommit(ref: string): Promise<Commit>;
  getRefs(query: { sort: 'committerdate' }): Promise<{ name?: string; commit?: string }[]>;
  log(options: { path: string; maxEntries: number }): Promise<Commit[]>;
  getObjectDetails(commit: string, path: string): Promise<unknown>;
}

export interface Commit {
  readonly hash: string;
  readonly message: string;
  readonly parents: readonly string[];
  readonly authorName?: string;
  readonly authorDate?: Date;
}

interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): GitApi;
}

export interface GitAccess {
  readonly api: GitApi;
  readonly repository: Repository;
  readonly server: LanguageServer;
}

/** Gives nothing outside a repository, or where Git is off, as it is in an untrusted workspace. */
export async function gitAround(uri: Uri, server: LanguageServer): Promise<GitAccess | undefined> {
  const extension = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!extension?.enabled) return undefined;
  const api = extension.getAPI(1);
  if (api.state !== 'initialized') await new Promise((resolve) => api.onDidChangeState(resolve));
  const repository = api.getRepository(uri);
  return repository ? { api, repository, server } : undefined;
}

/**
 * The file in that commit, or else what it was before `later` (without it, the working tree) renamed it
 * or made it a new version. Gives nothing for a file that is new. Throws if there is no such commit.
 */
export async function uriInCommit(
  { api, repository, server }: GitAccess,
  uri: Uri,
  ref: string,
  later?: string,
): Promise<Uri | undefined> {
  const commit = await repository.getCommit(ref).catch(() => undefined);
  // A repository without a commit has no HEAD, and all its files are new.
  if (!commit && ref === 'HEAD') return undefined;
  if (!commit) throw new Error(`Git knows no commit, branch or tag named "${ref}".`);
  try {
    await repository.getObjectDetails(commit.hash, uri.fsPath);
    return api.toGitUri(uri, commit.hash);
  } catch (error) {
    if ((error as { gitErrorCode?: string }).gitErrorCode !== 'UnknownPath') throw error;
  }
  const revision = later ? `${commit.hash}..${later}` : commit.hash;
  const earlier = await server.askProject('etlLens/predecessor', { path: uri.fsPath, revision });
  return earlier?.path ? api.toGitUri(Uri.file(earlier.path), commit.hash) : undefined;
}
