import { dirname } from 'node:path';
import { hasJobExtension, isRootMarker } from '../../formats';
import { foldersUpFrom } from '../../text/paths';
import { CONFIG_NAME } from './config';
import type { Workspace } from './workspace';

/** A project that was only inferred may turn out to be a whole disk, so its scan is cut short. */
export const INFERRED_ROOT_LIMIT = 50_000;

/**
 * The project around a folder: its Git repository, or else the nearest folder that a design tool or a
 * config file has marked, or else as far up as folders hold jobs. It is never the home folder or above it.
 */
export function projectRootOf(folder: string, files: Workspace): string {
  const barred = foldersUpFrom(files.host.homeFolder());
  const above = foldersUpFrom(folder).filter(
    (each) => !barred.includes(each) && dirname(each) !== each,
  );
  const holding = (test: (name: string) => boolean) => (each: string) =>
    files.list(each).some(test);
  const marked =
    above.find(holding((name) => name === '.git')) ??
    above.find(holding((name) => name === CONFIG_NAME || isRootMarker(name)));
  const gap = above.findIndex((each, index) => index > 0 && !holding(hasJobExtension)(each));
  return marked ?? above.at(gap > 0 ? gap - 1 : -1) ?? folder;
}
