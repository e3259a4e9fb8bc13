import { readVersion, redactorFor } from '../../server/src/features/diff/sides';
import { conflictOf } from '../../server/src/features/merge/conflicts';
import { withMarkers } from '../../server/src/features/merge/markers';
import { Merge } from '../../server/src/features/merge/merge';
import { indexed, memoryHost } from './core';
import { documentOf } from './editing';

const project = indexed(memoryHost({}));

/** `text` has Git's markers if there are conflicts. */
export function merged(...texts) {
  const { path, format } = documentOf(texts[1]);
  const versions = texts.map((content) => readVersion({ content }, path, project.files));
  const [base, ours, theirs] = versions.map((version) => version.whole());
  const merge = new Merge({ base, ours, theirs }, format, project);
  const redactor = redactorFor(versions, project);
  return {
    text: withMarkers(merge),
    conflicts: redactor.show(
      [...merge.clashes.values()].map((clash) => conflictOf(clash, merge, redactor)),
    ),
    notes: [...merge.notes],
    /** The text with one choice at every clash. */
    taking: (choice) => merge.result(() => choice).document.text,
  };
}

/** As one does in a text editor. `choose` gets the number of each pair of markers. */
export function resolved(text, choose) {
  let count = 0;
  return text.replace(/^<{7} .*\r?\n([^]*?)^={7}\r?\n([^]*?)^>{7} .*\r?\n/gm, (_, ours, theirs) =>
    (typeof choose === 'string' ? choose : choose(count++)) === 'ours' ? ours : theirs,
  );
}
