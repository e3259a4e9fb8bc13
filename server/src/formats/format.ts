import type { Connection, Job } from '../model/job';
import type { XmlElement } from '../xml/element';

/** All that the rest of the product knows about a file format. */
export interface Format {
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Long elements that are the same in many files, and so are worth reading only once. */
  readonly repeatedTags: readonly string[];
  /** For an extension that other kinds of file have too: whether this one is meant to be a job. */
  readonly claims?: (text: string, place: Place) => boolean;
  /** Gives nothing when the root is not one of this format's jobs. */
  readonly readJob: (root: XmlElement, place: Place) => ReadJob | undefined;
  /** The connections in a file that only defines connections. */
  readonly readSharedConnections?: (root: XmlElement) => Connection[];
}

export interface ReadJob {
  readonly job: Job;
  readonly sharing?: Sharing;
}

/** Where a file is, and a way to see the files around it. */
export interface Place {
  readonly path: string | undefined;
  readonly files?: Files;
}

export interface Files {
  list(folder: string): readonly string[];
  rootOf(path: string): XmlElement | undefined;
}

/** Where, besides the job's own file, its connections may be defined. */
export interface Sharing {
  /** Paths tried in the job's folder and each folder above it; `*` may start a file name. */
  readonly nearby: readonly string[];
  /** The user's own file, and the environment variable that stands in for the home folder. */
  readonly personal?: { readonly path: string; readonly homeVariable: string };
  /** The file that the job itself names. Without a `path`, only a run can tell which file it is. */
  readonly named?: { readonly path?: string };
}
