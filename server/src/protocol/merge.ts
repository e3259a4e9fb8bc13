// What a merge gives, with secrets masked.

export type Side = 'ours' | 'theirs';

/** By the key of the conflict. */
export type Choices = Readonly<Record<string, Side>>;

export interface Conflict {
  readonly key: string;
  /** The node or edge that it is about. */
  readonly id?: string;
  readonly message: string;
  readonly values: readonly ({ readonly label: string } & Readonly<Record<Side, string>>)[];
}

export interface MergeReport {
  readonly file: string;
  readonly conflicts: readonly Conflict[];
  /** What could not be settled for certain, or why the file was merged by its lines. */
  readonly notes: readonly string[];
  readonly isClean: boolean;
}
