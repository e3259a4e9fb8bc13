// What a merge gives, with secrets masked.

export type Side = 'ours' | 'theirs';
export type Version = 'base' | Side;

/** With a text, that takes the place of what clashes. */
export type Choice = Side | 'both' | { readonly text: string };

/** By the key of the conflict. */
export type Choices = Readonly<Record<string, Choice>>;

/** What the user knows a side as: its branch, and the last commit there that changed the file. */
export interface SideName {
  readonly title: string;
  readonly commit?: string;
  readonly author?: string;
  readonly subject?: string;
}

export type SideNames = Readonly<Record<Side, SideName>>;

export interface Conflict {
  readonly key: string;
  /** The node or edge that it is about. */
  readonly id?: string;
  readonly message: string;
  readonly values: readonly ({ readonly label: string } & Readonly<Record<Version, string>>)[];
  readonly canTakeBoth?: boolean;
  /** For a clash in code: a text to start from. */
  readonly draft?: string;
}

export interface MergeReport {
  readonly file: string;
  readonly sides?: SideNames;
  readonly conflicts: readonly Conflict[];
  /** What could not be settled for certain, or why the file was merged by its lines. */
  readonly notes: readonly string[];
  readonly isClean: boolean;
}

/** A merge as it stands, with ours wherever nothing is chosen yet. */
export interface MergeState {
  /** Differs for each merge of a file. */
  readonly id: string;
  readonly sides: SideNames;
  readonly conflicts: readonly Conflict[];
  readonly choices: Choices;
  readonly notes: readonly string[];
  /** What is wrong with these choices although it is in neither side. */
  readonly faults: readonly string[];
}

/** Choices only count for the merge in which they were made. */
export interface MergeParams {
  readonly path: string;
  readonly id?: string;
  readonly choices: Choices;
}

export interface MergedFiles {
  /** In Base64, with what each holds now. */
  readonly files: readonly {
    readonly path: string;
    readonly content: string;
    readonly replacing: string | null;
  }[];
  readonly faults: readonly string[];
  /** Those that were changed since Git left them, or may have been. */
  readonly edited: readonly string[];
  /** The job's other files that still have conflicts. */
  readonly left: readonly string[];
}

export function describeSide({ title, commit, author }: SideName): string {
  return commit ? `${title}, ${commit} by ${author}` : title;
}
