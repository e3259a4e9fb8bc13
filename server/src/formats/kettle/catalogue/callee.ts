import type { XmlElement } from '../../../xml/element';
import { value } from '../settings';

/** The called file, or its place in the repository. Spoon keeps both forms, whichever is chosen. */
export function callee(
  directoryTag: string,
  nameTag: string,
  idTag: string,
): (step: XmlElement) => string {
  return (step) => {
    const name = value(step, nameTag);
    const id = value(step, idTag);
    const byFile = value(step, 'filename');
    const byName = name && `${value(step, directoryTag).replace(/\/$/, '')}/${name}`;
    const byId = id && `repository object ${id}`;
    const method = value(step, 'specification_method');
    const chosen = method === 'rep_name' ? byName : method === 'rep_ref' ? byId : byFile;
    return chosen || byFile || byName || byId;
  };
}
