import type { Revision } from '../../model/job';

export interface Versioned {
  readonly revision: Revision | undefined;
  /** The user named this very file. */
  readonly isRequested: boolean;
}

/** Leaves out deleted and superseded jobs, unless a job that stays calls exactly that version. */
export function withoutRetired<File extends Versioned>(files: readonly File[]): File[] {
  const kept = new Set(
    files.filter(
      ({ revision, isRequested }) =>
        isRequested || !(revision?.isDeleted || revision?.isSuperseded),
    ),
  );
  // A set also visits what is added to it meanwhile, so a pinned job's own pins count.
  for (const { revision } of kept) {
    for (const pin of revision?.pins ?? []) {
      for (const file of files) if (file.revision?.key === pin) kept.add(file);
    }
  }
  return files.filter((file) => kept.has(file));
}
