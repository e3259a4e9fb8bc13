/** What the workspace needs from the machine. Paths are absolute. */
export interface Host {
  /** Empty when the folder cannot be read. */
  listFolder(path: string): readonly string[];
  /** Gives nothing unless the path is a regular file that can be read. */
  readFile(path: string): Uint8Array | undefined;
  /** The user's home folder, unless the environment variable names another. */
  homeFolder(variable: string): string;
}
