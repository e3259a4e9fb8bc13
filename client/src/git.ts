// The part of the API of VS Code's Git extension that is needed to read old versions.
import { type Event, extensions, type Uri } from 'vscode';

export interface GitApi {
  readonly state: 'uninitialized' | 'initialized';
  readonly onDidChangeState: Event<unknown>;
  getRepository(uri: Uri): Repository | null;
  toGitUri(uri: Uri, ref: string): Uri;
}

export interface Repository {
  readonly state: {
    readonly indexChanges: readonly { readonly uri: Uri; readonly originalUri: Uri }[];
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
}

/** Gives nothing outside a repository, or where Git is off, as it is in an untrusted workspace. */
export async function gitAround(uri: Uri): Promise<GitAccess | undefined> {
  const extension = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!extension?.enabled) return undefined;
  const api = extension.getAPI(1);
  if (api.state !== 'initialized') await new Promise((resolve) => api.onDidChangeState(resolve));
  const repository = api.getRepository(uri);
  return repository ? { api, repository } : undefined;
}

/** Gives nothing if the commit lacks the file. Throws if there is no such commit. */
export async function uriInCommit(
  { api, repository }: GitAccess,
  uri: Uri,
  ref: string,
): Promise<Uri | undefined> {
  const commit = await repository.getCommit(ref).catch(() => undefined);
  // A repository without a commit has no HEAD, and all its files are new.
  if (!commit && ref === 'HEAD') return undefined;
  if (!commit) throw new Error(`Git knows no commit, branch or tag named "${ref}".`);
  const moved = repository.state.indexChanges.find((change) => change.uri.fsPath === uri.fsPath);
  for (const candidate of [uri, ...(moved ? [moved.originalUri] : [])]) {
    try {
      await repository.getObjectDetails(commit.hash, candidate.fsPath);
      return api.toGitUri(candidate, commit.hash);
    } catch (error) {
      if ((error as { gitErrorCode?: string }).gitErrorCode !== 'UnknownPath') throw error;
    }
  }
  return undefined;
}
