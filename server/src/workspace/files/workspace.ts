import { isUtf8 } from 'node:buffer';
import { dirname, join, relative } from 'node:path';
import { isResourceFork } from '../../formats';
import type { Files } from '../../formats/format';
import type { Sharing } from '../../model/summary';
import { cached } from '../../text/collections';
import { foldersUpFrom, isInside, segmentsOf } from '../../text/paths';
import type { XmlElement } from '../../xml/element';
import { decodeXml } from '../../xml/encoding';
import { parseXml } from '../../xml/parse';
import { repositoryAround } from './boundary';
import { type Config, CONFIG_NAME, readConfig } from './config';
import { type JobDocument, readDocument, readDocumentFromBytes } from './document';
import type { Host } from './host';
import { type ReadSharedFile, readSharedFile } from './shared-file';

/** The files as they are now. It remembers what it has read until `forgetFiles` is called. */
export class Workspace implements Files {
  /** What an editor has in place of the saved text. */
  readonly openTexts = new Map<string, string>();
  private readonly listings = new Map<string, readonly string[]>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly roots = new Map<string, XmlElement | undefined>();
  private readonly sharedFiles = new Map<string, ReadSharedFile | undefined>();
  private readonly sharedPaths = new Map<string, readonly string[]>();
  private readonly found = new Map<string, string | undefined>();
  private readonly realPaths = new Map<string, string>();
  private readonly repositories = new Map<string, string | undefined>();
  private readonly markedFolders = new Map<string, string | undefined>();
  private readonly configs = new Map<string, Config | undefined>();

  /** `chosenConfig` is the path of a file that holds in place of the nearest one. */
  constructor(
    readonly host: Host,
    readonly chosenConfig?: string,
  ) {}

  forgetFiles(): void {
    const { listings, texts, roots, sharedFiles, sharedPaths, configs } = this;
    for (const cache of [listings, texts, roots, sharedFiles, sharedPaths, configs]) cache.clear();
    for (const cache of [this.found, this.realPaths, this.repositories, this.markedFolders])
      cache.clear();
  }

  list(folder: string): readonly string[] {
    return cached(this.listings, folder, () => {
      try {
        return this.host.entriesOf(folder).map(({ name }) => name);
      } catch {
        return [];
      }
    });
  }

  folderWith(name: RegExp, from: string): string | undefined {
    return cached(this.markedFolders, `${name.source}\n${from}`, () => {
      if (this.list(from).some((each) => name.test(each))) return from;
      return dirname(from) === from ? undefined : this.folderWith(name, dirname(from));
    });
  }

  /** The nearest config file in the folder or above it. */
  configIn(folder: string): Config | undefined {
    const path = this.chosenConfig ?? join(folder, CONFIG_NAME);
    return cached(this.configs, this.chosenConfig ?? folder, () => {
      if (this.chosenConfig ?? this.host.stampOf(path))
        return readConfig(this.readText(path) ?? '', path);
      return dirname(folder) === folder ? undefined : this.configIn(dirname(folder));
    });
  }

  configOf(path: string | undefined): Config | undefined {
    return path ? this.configIn(dirname(path)) : undefined;
  }

  isExcluded(path: string): boolean {
    return !!this.configOf(path)?.excludes(path);
  }

  /** The path as it is spelt on disk. Comparing names gives the same answer on every system. */
  find(path: string, from: string): string | undefined {
    const folded = (name: string): string => name.normalize().toLowerCase();
    // Two folders can differ only in case, and the file may be in either.
    const search = (folder: string, [wanted, ...rest]: readonly string[]): string | undefined => {
      if (wanted === undefined) return folder;
      const names = wanted === '..' ? [wanted] : this.list(folder);
      const exact = names.includes(wanted) ? search(join(folder, wanted), rest) : undefined;
      if (exact) return exact;
      return names
        .filter((name) => name !== wanted && folded(name) === folded(wanted))
        .map((name) => search(join(folder, name), rest))
        .find(Boolean);
    };
    return cached(this.found, `${from}\0${path}`, () =>
      search(from, segmentsOf(relative(from, path))),
    );
  }

  realPath(path: string): string {
    return cached(this.realPaths, path, () => {
      try {
        return this.host.realPath(path);
      } catch {
        return path;
      }
    });
  }

  repositoryOf(folder: string): string | undefined {
    return cached(this.repositories, folder, () => repositoryAround(folder, this.host));
  }

  isReallyIn(folder: string, path: string): boolean {
    return isInside(this.realPath(folder), this.realPath(path));
  }

  textOf(path: string): string | undefined {
    return this.openTexts.get(path) ?? cached(this.texts, path, () => this.readText(path));
  }

  rootOf(path: string): XmlElement | undefined {
    return cached(this.roots, path, () => parseXml(this.textOf(path) ?? '').root);
  }

  /** Read anew each time. */
  document(path: string): JobDocument | undefined {
    const [place, open] = [{ path, files: this }, this.openTexts.get(path)];
    if (open !== undefined) return readDocument(open, place);
    const bytes = this.host.readFile(path);
    return bytes && readDocumentFromBytes(bytes, place);
  }

  sharedFile(path: string): ReadSharedFile | undefined {
    return cached(this.sharedFiles, path, () => this.readShared(path));
  }

  /** Read anew each time. */
  readShared(path: string): ReadSharedFile | undefined {
    const text = this.openTexts.get(path) ?? this.readText(path);
    return text === undefined ? undefined : readSharedFile(text, path, this);
  }

  /** Where the shared files of a job in this folder may be, the nearest first. */
  usualPaths(jobFolder: string, { nearby, personal }: Sharing): readonly string[] {
    return cached(this.sharedPaths, jobFolder, () => {
      const paths = foldersUpFrom(jobFolder).flatMap((folder) =>
        nearby.flatMap((pattern) =>
          pattern.startsWith('*')
            ? this.list(folder)
                .filter(
                  (name) => name.toLowerCase().endsWith(pattern.slice(1)) && !isResourceFork(name),
                )
                .map((name) => join(folder, name))
            : [join(folder, pattern)],
        ),
      );
      const home = personal?.paths.map((path) =>
        join(this.host.homeFolder(personal.homeVariable), path),
      );
      return [...new Set([...paths, ...(home ?? [])])].filter((path) => this.sharedFile(path));
    });
  }

  /** An editor opens a file as UTF-8 unless it has a byte order mark, and would save the damage. */
  isSafeToEdit(path: string): boolean {
    const bytes = this.host.readFile(path) ?? new Uint8Array();
    const isUtf16 = bytes[0] === 0xff || bytes[0] === 0xfe;
    if (isUtf16 || (isUtf8(bytes) && new TextDecoder().decode(bytes) === decodeXml(bytes, true)))
      return true;
    // It may have been opened in its own encoding.
    return this.openTexts.get(path)?.includes('\ufffd') === false;
  }

  private readText(path: string): string | undefined {
    const bytes = this.host.readFile(path);
    return bytes && decodeXml(bytes, true);
  }
}
