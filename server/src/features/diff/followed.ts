// With the renames made in the old text, the references that followed them are no differences.
import { definitionsOf } from '../../analysis/definitions';
import { findRenames, type Rename } from '../../analysis/diff/renames';
import type { Content, Part, Setting } from '../../model/content';
import type { Job, Name } from '../../model/job';
import { groupBy, lazy, uniqueBy } from '../../text/collections';
import { Refusal } from '../../text/refusal';
import { applyEdits, type TextEdit } from '../../text/span';
import type { Side } from './sides';

export interface Following {
  readonly renames: readonly Rename[];
  /** The old version, with the new names in it. */
  readonly followed: Side;
  /** Gives a setting of `followed` as the old version has it. */
  readonly asSaved: (setting: Setting) => Setting;
}

export function followRenames(old: Side, now: Side): Following {
  const renames =
    old.job && now.job ? findRenames({ ...old, job: old.job }, { ...now, job: now.job }) : [];
  const followed = withRenames(old, renames);
  if (!followed) return { renames: [], followed: old, asSaved: (setting) => setting };
  const saved = lazy(() => savedSettings(followed.content, old.content));
  return { renames, followed, asSaved: (setting) => saved().get(setting) ?? setting };
}

/** All that is needed to make a rename. */
export interface NewName {
  readonly symbol: Rename['symbol'];
  readonly from: Pick<Part, 'name' | 'key'>;
  readonly to: Pick<Part, 'name'>;
}

export function withRenames(
  { job, document, reread }: Side,
  renames: readonly NewName[],
): Side | undefined {
  if (!job || renames.length === 0) return undefined;
  try {
    return reread(applyEdits(document.text, job.editor.write(editsFor(renames, job))));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function editsFor(renames: readonly NewName[], job: Job): TextEdit[] {
  const keyOf = ({ symbol, name }: Name): string => `${symbol} ${job.editor.keyOf(symbol, name)}`;
  // Grouped once, since every name of a job may have changed.
  const definitions = groupBy(definitionsOf(job), keyOf);
  const references = groupBy(
    job.references.filter((reference) => !('isAlias' in reference && reference.isAlias)),
    keyOf,
  );
  const edits = renames.flatMap(({ symbol, from, to }) => {
    const name = { symbol, name: from.name, key: symbol === 'link' ? from.name : from.key };
    const spans = [
      ...(definitions.get(keyOf(name)) ?? []).map(({ nameSpan }) => nameSpan),
      ...(references.get(keyOf(name)) ?? []).map(({ span }) => span),
      ...job.editor.tracesOf(name).spans,
    ];
    return spans.map((span) => ({ span, text: to.name }));
  });
  return uniqueBy(edits, ({ span }) => span.start);
}

/** A rename changes values and leaves the trees' shape alone, so they can be walked side by side. */
function savedSettings(followed: Content, saved: Content): Map<Setting, Setting> {
  const originals = new Map<Setting, Setting>();
  const visit = (setting: Setting, original: Setting | undefined): void => {
    if (!original) return;
    originals.set(setting, original);
    if (setting.children.length === original.children.length)
      setting.children.forEach((child, index) => visit(child, original.children[index]));
  };
  followed.parts.forEach((part, index) => visit(part.body, saved.parts[index]?.body));
  return originals;
}
