import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { Files, Format, Sharing } from '../formats/format';
import type { Connection } from '../model/job';
import type { XmlElement } from '../xml/element';
import { type JobDocument, readDocumentFromBytes } from './document';
import type { Host } from './host';

export interface SharedConnection {
  readonly connection: Connection;
  readonly file: JobDocument & { readonly path: string };
  /** A job can name any file, so one that it names outside the project is not to be shown. */
  readonly isPrivate: boolean;
}

export interface SharedConnections {
  readonly all: readonly SharedConnection[];
  /** False when the job names a shared file that cannot be read, which might define any name. */
  readonly isComplete: boolean;
}

/** The files around a job. It remembers what it has read until `forgetFiles` is called. */
export class Workspace implements Files {
  /** The project's root folders. Without any, a job's own folder is its project. */
  folders: readonly string[] = [];
  private readonly listings = new Map<string, readonly string[]>();
  private readonly files = new Map<string, SharedConnection['file'] | undefined>();

  constructor(private readonly host: Host) {}

  forgetFiles(): void {
    this.listings.clear();
    this.files.clear();
  }

  sharedConnections({ path, format, sharing }: JobDocument): SharedConnections {
    if (!path || !format || !sharing) return { all: [], isComplete: !sharing?.named };
    const folder = dirname(path);
    const namedPath = localPath(folder, sharing.named?.path);
    const namedFile = namedPath === undefined ? undefined : this.read(namedPath);
    const roots = [...this.folders, folder];
    const isPrivate = !roots.some((root) => isInside(root, namedPath ?? root));
    const usual = this.usualPaths(folder, sharing).filter(
      (each) => each !== namedPath || isPrivate,
    );
    return {
      all: [
        ...connectionsIn(namedFile, format, isPrivate),
        ...usual.flatMap((each) => connectionsIn(this.read(each), format, false)),
      ],
      isComplete: !sharing.named || (!!namedFile && !namedFile.xml.problem),
    };
  }

  private usualPaths(jobFolder: string, { nearby, personal }: Sharing): string[] {
    const paths = foldersUpFrom(jobFolder).flatMap((folder) =>
      nearby.flatMap((pattern) =>
        pattern.startsWith('*')
          ? this.list(folder)
              .filter((name) => name.toLowerCase().endsWith(pattern.slice(1)))
              .map((name) => join(folder, name))
          : [join(folder, pattern)],
      ),
    );
    if (personal) paths.push(join(this.host.homeFolder(personal.homeVariable), personal.path));
    return [...new Set(paths)];
  }

  rootOf(path: string): XmlElement | undefined {
    return this.read(path)?.xml.root;
  }

  list(folder: string): readonly string[] {
    const names = this.listings.get(folder) ?? this.host.listFolder(folder);
    this.listings.set(folder, names);
    return names;
  }

  private read(path: string): SharedConnection['file'] | undefined {
    if (!this.files.has(path)) {
      const bytes = this.host.readFile(path);
      this.files.set(path, bytes && { ...readDocumentFromBytes(bytes, { path }), path });
    }
    return this.files.get(path);
  }
}

function connectionsIn(
  file: SharedConnection['file'] | undefined,
  format: Format,
  isPrivate: boolean,
): SharedConnection[] {
  if (!file?.xml.root) return [];
  return (format.readSharedConnections?.(file.xml.root) ?? []).map((connection) => ({
    connection,
    file,
    isPrivate,
  }));
}

/** Refuses URLs and network shares: opening one would be a network call. */
function localPath(folder: string, written: string | undefined): string | undefined {
  const path = written?.replace(/^file:\/\/(?=\/)/i, '').replace(/^\/(?=[a-z]:\/)/i, '');
  if (!path || path.startsWith('//') || /^[a-z][\w+.-]+:/i.test(path)) return undefined;
  return resolve(folder, path);
}

function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !/^\.\.(?:[/\\]|$)/.test(route) && !isAbsolute(route);
}
