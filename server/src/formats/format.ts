import type { Call, Callee, Resolution } from '../model/calls';
import type { Content } from '../model/content';
import type { Connection, Job, StoredPassword } from '../model/job';
import type { LogReader } from '../model/log';
import type { Outline, Summary } from '../model/summary';
import type { Span, TextEdit } from '../text/span';
import type { XmlElement } from '../xml/element';

/** All that the rest of the product knows about a file format. */
export interface Format {
  /** In lower case. Capitalized, it is the tool's name. */
  readonly name: string;
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** For an extension that other kinds of file have too: whether this one is meant to be a job. */
  readonly claims?: (text: string, place: Place) => boolean;
  /** For a file that it does not claim although it holds steps. Completes "…, because …". */
  readonly whyUnread?: (text: string) => string | undefined;
  /** Gives nothing when the root is not this format's. An export can hold any number of jobs. */
  readonly readJobs: (root: XmlElement, place: Place) => readonly Job[] | undefined;
  /** All that one job says, or without a job all that the file says. */
  readonly contentOf: (root: XmlElement, job: Job | undefined, place: Place) => Content;
  readonly mergeRules: (root: XmlElement, job: Job | undefined) => MergeRules;
  /** The settings at a path that a script names, as they are stored. */
  readonly valuesAt: (element: XmlElement, path: string) => string[];
  /** What is known of a job file whose content cannot be read. */
  readonly identify: (place: Place) => Pick<Outline, 'kind' | 'name' | 'address'>;
  /** The text of an empty job at the path. Absent where a job cannot be made from nothing. */
  readonly newFile?: (path: string) => string;
  /** Gives nothing unless the file defines things that jobs share. */
  readonly readShared: (text: string, place: Place) => SharedFile | undefined;
  readonly logReader: () => LogReader;
  readonly layout: Layout;
  readonly builtInVariables: readonly string[];
  readonly resolveCall: (call: Call, caller: Summary, project: Surroundings) => Resolution;
  /** Plain-text edits that make the call name the callee, or nothing if it cannot be done. */
  readonly pointCall: (call: Call, change: CallChange) => TextEdit[] | undefined;
  /** Why the call may break in a move although it is followed. "…" stands for the caller. */
  readonly doubtAboutCall?: (call: Call, change: CallChange) => string | undefined;
  /** A dataset's name with the values put in that are known beyond doubt. Nothing if a row decides it. */
  readonly expandName: (name: string, job: Summary, project: Surroundings) => string | undefined;
  /** For a call through a variable whose text stays: whether it still leads to its callee. */
  readonly survivesMove?: (call: Call, change: CallChange) => boolean;
  /** Whether a job has a path, other than in a call, that the move breaks. */
  readonly isTouchedByMove?: (job: Summary, moved: (path: string) => string) => boolean;
  /** What else must change when a job's file, or something that it names, gets another path. */
  readonly followMove: (
    job: Summary,
    moved: (path: string) => string,
    project: Surroundings,
  ) => MoveEffects;
}

/** What a merge must know of the elements of one version. */
export interface MergeRules {
  /** Of the element's text, or of an attribute. Empty for a default, a stamp or a position. */
  meaningOf(element: XmlElement, attribute?: string): string;
  /** Whether the value follows the side that changed it, and never clashes, as a position does. */
  isLayout(name: string, element: XmlElement, parent: XmlElement): boolean;
  /** Whether the value differs after each save, so that a change of it cannot be seen. */
  isVolatile?(value: string): boolean;
  /** Nothing for an element of which its parent has at most one. */
  roleOf(element: XmlElement, parent: XmlElement): MergeRole | undefined;
  /** For what the tool works out and stores: the tag beside it that it comes from. */
  sourceOf?(tag: string): string | undefined;
  /** Equal for the places that store one fact. */
  factAt(element: XmlElement, parent: XmlElement): string | undefined;
  /** For a list whose rows have no element of their own: the cells of each. */
  rowsIn?(element: XmlElement): XmlElement[][] | undefined;
  bundlesIn(element: XmlElement): readonly Bundle[];
  /** What a file may have, but a merge must not bring about. Each is a clause. */
  oddities(): string[];
  /** What the merged file needs to be whole again. */
  mend?(): TextEdit[];
}

export interface MergeRole {
  /** The same in every version. */
  readonly identity?: string;
  /** What a row is about, which need not be unique. Without this, its first cell tells. */
  readonly key?: string;
  readonly isUnordered?: boolean;
  /** Text for people, in which both versions of a line can stand. */
  readonly isNote?: boolean;
}

/** Children that depend on each other, and so can only be merged while their shape stays. */
export interface Bundle {
  readonly name: string;
  readonly has: (tag: string, element?: XmlElement) => boolean;
  readonly shape: string;
}

/** How the format's projects lie on disk. */
export interface Layout {
  /** The names of files and folders that lie in a project's root. */
  readonly rootMarker: RegExp;
  /** The names of shared files, other than those with a job's extension. */
  readonly sharedFile?: RegExp;
  /** The names of other files that a job's meaning can depend on. */
  readonly supportFile: RegExp;
  /** Folders beside a root marker that hold generated copies. */
  readonly generatedFolders?: readonly string[];
  /** The file that holds a job's name and version. */
  readonly companionOf?: (path: string) => string;
  /** Of the picture beside a job, which the tool draws anew at each save. */
  readonly pictureExtension?: string;
}

/** Where a file is, and a way to see the files around it. */
export interface Place {
  readonly path: string | undefined;
  readonly files?: Files;
}

export interface Files {
  list(folder: string): readonly string[];
  /** The folder, or the nearest above it, that holds a file or folder of such a name. */
  folderWith(name: RegExp, from: string): string | undefined;
  textOf(path: string): string | undefined;
  rootOf(path: string): XmlElement | undefined;
}

/** A file of connections or variables. */
export interface SharedFile {
  readonly outline: Outline;
  readonly connections: readonly Connection[];
  readonly passwords?: () => readonly StoredPassword[];
  readonly isDamaged?: boolean;
  /** Escapes the plain text of edits to its names. */
  readonly write: (edits: readonly TextEdit[]) => TextEdit[];
  readonly editWarning?: string;
  /** The file must be named after the one connection that it defines. */
  readonly isNamedAfterContent?: boolean;
}

/** The project, as a format sees it when it looks for a callee. */
export interface Surroundings {
  readonly files: Files & {
    /** The Git repository around the folder. */
    repositoryOf(folder: string): string | undefined;
    /** Whether the path is in the folder once links are followed. */
    isReallyIn(folder: string, path: string): boolean;
  };
  /** The root of the project that the path is in. */
  rootOf(path: string): string | undefined;
  /** Whether every file of the path's project is in the index. */
  isIndexed(path: string): boolean;
  withKey(key: string): readonly Summary[];
  /** The path as it is spelt on disk, if it exists in any case. `from` is a folder that does. */
  find(path: string, from: string): string | undefined;
  callersOf(job: Summary): readonly { readonly caller: Summary; readonly call: Call }[];
  valuesOf(job: Summary, name: string): Values;
  isSecret(variable: string): boolean;
  /** The jobs whose steps write job files. */
  generators(): readonly Summary[];
}

export interface Values {
  /** Each with the file whose own variables it may use. */
  readonly known: readonly { readonly text: string; readonly holder: Summary }[];
  /** Whether it can have other values as well. */
  readonly isOpen: boolean;
  /** Nothing gives the job a value, so these are the defaults that its neighbours have. */
  readonly isGuess?: boolean;
}

export interface CallChange {
  readonly caller: Summary;
  readonly callee: Pick<Summary, 'path'> & Partial<Summary>;
  /** How the call leads to the callee so far. With this, the call keeps its form. */
  readonly before?: Callee;
  /** Where a path will be, when files move. */
  readonly moved?: (path: string) => string;
  /** For a path that starts at the folder of a caller's caller. */
  readonly project?: Surroundings;
}

export interface MoveEffects {
  /** Plain-text edits to the job itself. */
  readonly edits?: readonly TextEdit[];
  /** Files that move along, each with plain-text edits. */
  readonly companions?: readonly { from: string; to: string; edits: readonly TextEdit[] }[];
  readonly remarks?: readonly MoveRemark[];
}

/** What cannot be put right. Without a file, it is in the job that moves. */
export interface MoveRemark {
  readonly message: string;
  readonly file?: Summary;
  readonly span?: Span;
}
