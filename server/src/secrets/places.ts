// Tells the path or URI of one of the project's own files from any other text.
import { unescape } from 'node:querystring';

/** A file that is about to be made, or that holds no job. */
const OTHER_FILE = /^[\w.-]+\.(?:ktr|kjb|item|properties|screenshot|xml|sql|json)$/;

export class Places {
  private readonly files = new Set<string>();
  private readonly folders = new Set(['', '.', '..', 'file:']);

  constructor(paths: Iterable<string>) {
    for (const path of paths) {
      const names = path.toLowerCase().split(/[/\\]/);
      this.files.add(names.pop() ?? '');
      for (const name of names) this.folders.add(name);
    }
  }

  /** How much of the text, from its start, spells known folders and files. */
  knownLengthOf(text: string): number {
    let length = 0;
    for (const { 1: written = '', 2: slash, index } of text.matchAll(/([^/\\]*)([/\\]|$)/g)) {
      const names = [written, unescape(written)].map((name) => name.toLowerCase());
      const isFolder = names.some((name) => this.folders.has(name));
      if (slash && !isFolder) break;
      if (slash) {
        length = index + written.length + 1;
        continue;
      }
      const isFile = names.some((name) => this.files.has(name.replace(/#\w+$/, '')));
      return isFile || (length > 0 && (isFolder || OTHER_FILE.test(written)))
        ? text.length
        : length;
    }
    return length;
  }
}
