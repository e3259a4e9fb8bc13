import { FORMATS } from '../../formats';
import type { Files, SharedFile } from '../../formats/format';
import type { Summary } from '../../model/summary';
import { linesOf } from '../../text/lines';

export interface ReadSharedFile {
  readonly file: SharedFile;
  readonly summary: Summary;
}

export function readSharedFile(
  text: string,
  path: string,
  files: Files,
): ReadSharedFile | undefined {
  for (const { name: format, readShared } of FORMATS) {
    const file = readShared(text, { path, files });
    if (!file) continue;
    const isDamaged = !!file.isDamaged;
    const summary = {
      ...file.outline,
      id: path,
      path,
      format,
      lines: linesOf(text),
      isJob: false,
      isDamaged,
    };
    return { file, summary };
  }
  return undefined;
}
