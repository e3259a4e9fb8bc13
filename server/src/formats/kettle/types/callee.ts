import type { CallTarget, Written } from '../../../model/calls';
import type { XmlElement } from '../../../xml/element';
import { nameAt } from '../read/names';
import { section, value } from '../read/settings';
import type { CallTags } from './step-type';

/** Spoon keeps the settings of every way to name the callee, whichever is chosen. */
export function targetOf(step: XmlElement, { extension, file, repository }: CallTags): CallTarget {
  const path = writtenAt(step, file);
  const method = value(step, 'specification_method');
  if (repository && value(step, repository.name) && (method === 'rep_name' || !path.text)) {
    const [folder, name] = [writtenAt(step, repository.folder), writtenAt(step, repository.name)];
    return { by: 'repository', folder, name, extension, path: path.text ? path : undefined };
  }
  if (!path.text && repository && value(step, repository.id))
    return { by: 'database-id', extension };
  return section(step, file) && (path.text || method !== 'rep_name')
    ? { by: 'path', path, extension }
    : { by: 'nothing', reason: 'unset' };
}

/** The called file, or its place in the repository. */
export function callee(tags: CallTags): (step: XmlElement) => string {
  return (step) => {
    const target = targetOf(step, tags);
    if (target.by === 'path') return target.path.text;
    if (target.by === 'repository')
      return `${target.folder.text.replace(/\/$/, '')}/${target.name.text}`;
    const id = tags.repository && value(step, tags.repository.id);
    return id ? `repository object ${id}` : '';
  };
}

export function writtenAt(step: XmlElement, path: string): Written {
  const { name: text, span } = nameAt(step, path);
  return { text, span };
}
