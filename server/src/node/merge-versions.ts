// Makes a merge of the three versions of a file, wherever they come from.
import { type ReadVersion, readVersion, type Side } from '../features/diff/sides';
import { readingsOf } from '../features/merge/markers';
import { Merge, OURS, WHOLE } from '../features/merge/merge';
import { formatByExtension, FORMATS, jobOfCompanion } from '../formats';
import { Refusal } from '../text/refusal';
import type { Project } from '../workspace/queries/project';
import { earlierVersionOf } from './merge-history';
import { basename } from 'node:path';

export type Three<Item> = readonly [base: Item, ours: Item, theirs: Item];

const NAMES = ['the common version', 'our version', 'their version'];

export function isPicture(path: string): boolean {
  return FORMATS.some(
    ({ layout: { pictureExtension } }) => pictureExtension && path.endsWith(pictureExtension),
  );
}

export function readVersions(
  [base, ...sides]: Three<Uint8Array>,
  path: string,
  project: Project,
): { versions: Three<ReadVersion>; notes: string[] } {
  // Git gives an empty base for a file that both sides added.
  const earlier = base.length === 0 ? earlierVersionOf(path) : undefined;
  const versions = [earlier?.content ?? base, ...sides].map((content) =>
    readVersion({ content }, path, project.files),
  );
  return {
    versions: versions as unknown as Three<ReadVersion>,
    notes: earlier
      ? [`Both sides saved this version, so they are compared with ${earlier.name}.`]
      : [],
  };
}

/** Throws a Refusal, whose message completes "…, because …". */
export function mergeOf(
  [base, ...sides]: Three<ReadVersion>,
  path: string,
  project: Project,
): Merge {
  const [ours, theirs] = sides.map((version, index) => sideOf(version, index + 1)) as [Side, Side];
  const format =
    ours.document.format ??
    formatByExtension(jobOfCompanion(path) ?? path) ??
    FORMATS.find(({ layout }) => layout.sharedFile?.test(basename(path)));
  if (!format) throw new Refusal('it is not a job');
  const mergeWith = (old: Side | undefined): Merge => {
    const rootOf = ({ document }: Side): string | undefined =>
      document.xml.root?.name.replace(/^.*:/, '');
    if ([old, theirs].some((side) => side && rootOf(side) !== rootOf(ours)))
      throw new Refusal('its versions are different kinds of file');
    return new Merge({ base: old, ours, theirs }, format, project);
  };
  const { text, xml } = base.document;
  if (!text && !xml.root && /empty/.test(xml.problem?.message ?? 'empty'))
    return mergeWith(undefined);

  // Where the common ancestors clash with each other, the merge is only clean if it makes no difference which is right.
  const merges = readingsOf(text)
    .map((content) => readVersion({ content }, path, project.files))
    .flatMap((version) => (version.document.xml.problem ? [] : mergeWith(version.whole())));
  const [first] = merges;
  if (!first) return mergeWith(sideOf(base, 0));
  const clashing = merges.find(({ clashes }) => clashes.size > 0);
  if (!clashing && new Set(merges.map((each) => each.result(OURS).document.text)).size > 1)
    first.meet({
      path: WHOLE,
      reason: 'each side settled an earlier conflict in another way',
      matters: [],
    });
  return clashing ?? first;
}

function sideOf(version: ReadVersion, index: number): Side {
  const { problem, root } = version.document.xml;
  if (problem) throw new Refusal(`${NAMES[index]} is damaged: ${problem.message}`);
  if (!root) throw new Refusal(`${NAMES[index]} is not XML`);
  return version.whole();
}
