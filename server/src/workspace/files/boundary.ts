import { join } from 'node:path';
import { foldersUpFrom } from '../../text/paths';
import type { Host } from './host';

export function repositoryAround(folder: string, host: Host): string | undefined {
  return foldersUpFrom(folder).find((each) => host.stampOf(join(each, '.git')));
}
