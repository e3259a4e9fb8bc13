import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { withSafeFixes } from '../features/refactor/safe-fixes';
import { checkFile } from '../rules';
import { Refusal } from '../text/refusal';
import { readDocument } from '../workspace/files/document';
import type { Project } from '../workspace/queries/project';
import { decodeXml } from '../xml/encoding';
import { type Notice, trouble } from './notices';
import { writeWhole } from './write';

/** Returns how many fixes it wrote. */
export function fixFile(file: string, project: Project): number | Notice {
  try {
    const bytes = readFileSync(file);
    const document = readDocument(decodeXml(bytes), { path: resolve(file), files: project.files });
    const { text, count } = withSafeFixes(document, checkFile(document, project));
    if (count === 0) return 0;
    // All but a byte order mark must come back as it was read.
    const body = Buffer.from(document.text);
    const mark = bytes.subarray(0, Math.max(0, bytes.length - body.length));
    if (!Buffer.concat([mark, body]).equals(bytes))
      return { kind: 'skipped', message: `${file}: not fixed, because it is not UTF-8` };
    writeWhole(file, Buffer.concat([mark, Buffer.from(text)]), { replacing: bytes });
    return count;
  } catch (error) {
    return error instanceof Refusal
      ? { kind: 'trouble', message: error.message }
      : trouble(file, error);
  }
}
