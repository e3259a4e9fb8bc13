import { applyEdits } from '../../server/src/text/span';

/** The texts after a change, by path. A file that has moved is only under its new path. */
export function textsAfter({ files, moves }, textOf) {
  const texts = new Map(files.map(({ path, edits }) => [path, applyEdits(textOf(path), edits)]));
  for (const { from, to } of moves) {
    texts.set(to, texts.get(from) ?? textOf(from));
    texts.set(from, undefined);
  }
  return texts;
}
