import { dirname } from 'node:path';
import type { Connection } from '../../model/job';
import type { Summary } from '../../model/summary';
import { cached } from '../../text/collections';
import { localPath } from '../../text/paths';
import type { ReadSharedFile } from '../files/shared-file';
import type { Project } from './project';

export interface NearbyFile extends ReadSharedFile {
  /** A job can name any file, so one that it names, or a link leads to, outside the project is not to be shown. */
  readonly isPrivate: boolean;
}

export interface SharedConnection extends NearbyFile {
  readonly connection: Connection;
}

interface SharedFiles {
  readonly all: readonly NearbyFile[];
  readonly isComplete: boolean;
}

/** The files of connections and variables that are loaded with the job. */
export function sharedFilesOf(job: Summary, project: Project): SharedFiles {
  const known = project.whileUnchanged(sharedFilesOf, () => new Map<string, SharedFiles>());
  const { path, sharing } = job;
  const place = [path && dirname(path), !!sharing, !!sharing?.named, sharing?.named?.path].join();
  return cached(known, place, () => findSharedFiles(job, project));
}

function findSharedFiles({ path, sharing }: Summary, project: Project): SharedFiles {
  if (!path || !sharing) return { all: [], isComplete: !sharing?.named };
  const { files } = project;
  const folder = dirname(path);
  const namedPath = localPath(folder, sharing.named?.path);
  const named = namedPath === undefined ? undefined : files.sharedFile(namedPath);
  const isPrivate =
    !!namedPath && !files.isReallyIn(folder, namedPath) && !isInProject(namedPath, project);
  const usual = files.usualPaths(folder, sharing).filter((each) => each !== namedPath || isPrivate);
  return {
    all: [
      ...(named ? [{ ...named, isPrivate }] : []),
      ...usual.flatMap((each) => {
        const read = files.sharedFile(each);
        const isLinkedOut = !!project.rootOf(each) && !isInProject(each, project);
        return read ? { ...read, isPrivate: isLinkedOut } : [];
      }),
    ],
    // A named file that cannot be read might define any name.
    isComplete:
      !sharing.named || (!!namedPath && !!files.rootOf(namedPath) && !named?.summary.isDamaged),
  };
}

export function sharedConnectionsOf(
  job: Summary,
  key: string,
  project: Project,
): SharedConnection[] {
  return sharedFilesOf(job, project).all.flatMap((nearby) =>
    nearby.file.connections
      .filter((connection) => connection.key === key)
      .map((connection) => ({ ...nearby, connection })),
  );
}

/** A job can name any file, and a link can lead anywhere. What lies outside the project is not to be shown. */
export function isInProject(path: string, project: Project): boolean {
  const [root, { files }] = [project.rootOf(path), project];
  return !!root && files.isReallyIn(files.repositoryOf(root) ?? root, path);
}
