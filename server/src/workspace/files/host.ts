/** What the workspace needs from the machine. Paths are absolute. */
export interface Host {
  /** Throws when the folder cannot be read. */
  entriesOf(folder: string): readonly Entry[];
  /** Gives nothing unless the path is a regular file that can be read. */
  readFile(path: string): Uint8Array | undefined;
  /** Changes whenever the file does. Empty when there is none. */
  stampOf(path: string): string;
  /** Without symbolic links. */
  realPath(path: string): string;
  /** The user's home folder, unless the environment variable names another. */
  homeFolder(variable?: string): string;
  /** If this one may only read some folders: one that reads all, only to learn what must be masked. */
  unfenced?(): Host | undefined;
}

/** A link counts as what it leads to. */
export interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly isLink?: boolean;
}
