// A job can name any file, and a link can lead anywhere. What lies outside the project is not to be shown.
import { join } from 'node:path';
import { foldersUpFrom } from '../../text/paths';
import type { Project } from '../queries/project';
import type { Host } from './host';

export function repositoryAround(folder: string, host: Host): string | undefined {
  return foldersUpFrom(folder).find((each) => host.stampOf(join(each, '.git')));
}

export function isInProject(path: string, project: Project): boolean {
  const [root, { files }] = [project.rootOf(path), project];
  return !!root && files.isReallyIn(files.repositoryOf(root) ?? root, path);
}
