// Finds for each file the one that it was before.
import { basename, dirname } from 'node:path';
import { type Pair, pairUp } from '../analysis/diff/pairing';
import { type FileVersion, placeOf, readVersion } from '../features/diff/sides';
import { formatByExtension } from '../formats';
import { isLater } from '../model/summary';
import { lazy, perObject } from '../text/collections';
import { workspaceWith } from './project';

/** One version of a file. */
export interface VersionedFile extends FileVersion {
  /** What the user knows it as. */
  readonly file: string;
  /** Where it lies, or would lie, on disk. */
  readonly path: string;
  /** It is an earlier version that the new file has not replaced. */
  readonly stays?: boolean;
}

/**
 * Only those that differ. Files that only one side has are looked for under another path in the other.
 * `unchanged` may hold earlier versions of the jobs that are new.
 */
export function pairFiles(
  olds: readonly VersionedFile[],
  news: readonly VersionedFile[],
  unchanged: readonly VersionedFile[] = [],
): Pair<VersionedFile>[] {
  const files = workspaceWith();
  const jobs = new Map(
    [...olds, ...news].map((each) => [
      each,
      lazy(() => readVersion(each, each.path, files).document.job),
    ]),
  );
  const pairs = pairUp(olds, news, [
    ({ file }) => file,
    (each) => jobs.get(each)?.()?.outside.address.id || undefined,
    ({ file }) => basename(file),
    (each) => {
      const steps = jobs.get(each)?.()?.steps ?? [];
      return steps.length > 0
        ? steps
            .map(({ key, type }) => `${key} ${type}`)
            .sort()
            .join()
        : undefined;
    },
  ]);
  const nameOf = ([old, now]: Pair<VersionedFile>): string => (now ?? old)?.file ?? '';
  const earlierVersionOf = versionFinder([...olds, ...unchanged]);
  const gone = new Set(pairs.flatMap(([old, now]) => (now ? [] : old?.file)));
  return pairs
    .filter(differs)
    .map(([old, now]): Pair<VersionedFile> => {
      const [earlier] = old ? [] : earlierVersionOf(now as VersionedFile);
      return [old ?? (earlier && { ...earlier, stays: !gone.delete(earlier.file) }), now];
    })
    .filter(([old, now]) => now ?? gone.has(old?.file))
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

/** Studio saves a new version of a job as another file, beside the old one. */
export function versionFinder(
  candidates: readonly VersionedFile[],
): (added: VersionedFile) => Pair<VersionedFile> {
  const files = workspaceWith();
  const addressOf = perObject(
    ({ path, companion }: VersionedFile) =>
      formatByExtension(path)?.identify(placeOf(path, companion, files)).address,
  );
  return (added) => {
    const { keys = [], id, version } = addressOf(added) ?? {};
    const isEarlier = (other: VersionedFile): boolean => {
      const address = version && dirname(other.file) === dirname(added.file) && addressOf(other);
      if (!address || !isLater(version, address.version)) return false;
      return id && address.id ? id === address.id : keys.some((key) => address.keys.includes(key));
    };
    const [latest] = candidates
      .filter(isEarlier)
      .sort((a, b) => (isLater(addressOf(a)?.version, addressOf(b)?.version) ? -1 : 1));
    return [latest && { ...latest, stays: true }, added];
  };
}

function differs([old, now]: Pair<VersionedFile>): boolean {
  const isSame = (
    first: FileVersion['content'] = '',
    second: FileVersion['content'] = '',
  ): boolean => Buffer.from(first).equals(Buffer.from(second));
  return (
    old?.file !== now?.file ||
    !isSame(old?.content, now?.content) ||
    !isSame(old?.companion, now?.companion)
  );
}
