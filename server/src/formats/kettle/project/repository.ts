// A file repository keeps a job at root + folder + name. No file says where the root is.
import { dirname } from 'node:path';
import type { Summary } from '../../../model/summary';
import { commonLength, foldersUpFrom, segmentsOf } from '../../../text/paths';
import type { Files } from '../../format';

const ROOT_MARKER = /\.kdb$|^repository\.log$/i;

/** The root that the job's own repository folder implies, if it lies where that folder says. */
export function impliedRoot({ path, address }: Summary): string | undefined {
  const own = segmentsOf(address.folder?.text.toLowerCase() ?? '').reverse();
  const onDisk = segmentsOf(dirname(path).toLowerCase()).reverse();
  // Spoon writes "/" into every file that it saves outside a repository, so that implies nothing.
  return own.length > 0 && commonLength(own, onDisk) === own.length
    ? foldersUpFrom(dirname(path))[own.length]
    : undefined;
}

export function markedRoot({ path }: Summary, files: Files): string | undefined {
  return files.folderWith(ROOT_MARKER, dirname(path));
}
