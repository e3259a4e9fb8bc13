// Both tools give default names, so one name on both sides need not be one step.
import type { Part } from '../../model/content';
import type { Job, Step } from '../../model/job';
import { append, perObject, uniqueBy } from '../../text/collections';
import { takeNextName } from '../../text/numbering';
import { Refusal } from '../../text/refusal';
import { type NewName, withRenames } from '../diff/followed';
import type { Side } from '../diff/sides';
import type { Versions } from './names';

export interface Separation {
  /** With the new names in it. */
  readonly theirs: Side;
  readonly renumbered: readonly NewName[];
  /** Those of ours that are left to share their name with a step of theirs. */
  readonly namesakes: readonly Namesake[];
}

export interface Namesake {
  readonly step: Step;
  readonly hasSameNeighbours: boolean;
  /** One of the two has all the neighbours of the other. */
  readonly mayBeOne: boolean;
  /** A further copy of a job entry cannot get a name of its own. */
  readonly canBeRenumbered: boolean;
}

/** The two ways out of a filter are two neighbours. */
export const neighboursIn = perObject(({ hops }: Job) => {
  const found = new Map<string, string[]>();
  for (const { from, to, kind, label } of hops) {
    const way = kind === 'case' ? `${kind} ${label}` : kind;
    append(found, from.key, `${way} to ${to.key}`);
    append(found, to.key, `${way} from ${from.key}`);
  }
  return (key: string): ReadonlySet<string> => new Set(found.get(key));
});

/** Gives other names to what theirs added under a name that ours gave to something else. */
export function separated(versions: Versions, areTwo: (step: Step) => boolean): Separation {
  const { base, ours } = versions;
  const [old, own] = [base?.job, ours.job];
  let { theirs } = versions;
  if (!base || !old || !own || !theirs.job) return { theirs, renumbered: [], namesakes: [] };
  const taken = new Set(
    [base, ours, theirs].flatMap(({ content }) => content.parts.map(({ name }) => name)),
  );
  const renumbered: NewName[] = [];
  const renumber = (symbol: 'step' | 'link', parts: readonly (Step | Part)[]): void => {
    if (parts.length === 0) return;
    const names = uniqueBy(parts, ({ name }) => name).map((from): NewName => {
      const needsIdentifier = symbol === 'link' || !own.terms.hasFreeVariables;
      return {
        symbol,
        from,
        to: { name: takeNextName(from.name, taken, needsIdentifier ? '_' : ' ') },
      };
    });
    const renamed = withRenames(theirs, names);
    if (!renamed)
      throw new Refusal('both sides added something of one name, which cannot be renamed');
    theirs = renamed;
    renumbered.push(...names);
  };

  const oldKeys = new Set(old.steps.map(({ key }) => key));
  const oldNames = new Set(old.steps.map(({ name }) => old.editor.keyOf('step', name)));
  const added = new Map(
    own.steps.flatMap((step) => (oldKeys.has(step.key) ? [] : [[step.key, step]])),
  );
  // A step that gets another name is another neighbour, so this goes on until nothing changes.
  for (;;) {
    const other = theirs.job ?? own;
    const pairs = other.steps.flatMap((twin) => {
      const step = added.get(twin.key);
      if (!step) return [];
      const [first, second] = [neighboursIn(own)(step.key), neighboursIn(other)(step.key)];
      const common = [...first].filter((each) => second.has(each)).length;
      const hasSameNeighbours = common === first.size && common === second.size;
      // As after a cherry-pick, one side may have gone on from a step that both have.
      const mayBeOne =
        hasSameNeighbours || (common > 0 && common === Math.min(first.size, second.size));
      const canBeRenumbered = !oldNames.has(old.editor.keyOf('step', step.name));
      const isAnother = canBeRenumbered && (!mayBeOne || areTwo(step));
      return { step, twin, hasSameNeighbours, mayBeOne, canBeRenumbered, isAnother };
    });
    const others = pairs.flatMap(({ twin, isAnother }) => (isAnother ? twin : []));
    renumber('step', others);
    if (others.length > 0) continue;
    renumber('link', rivalLinks({ base, ours, theirs }));
    return { theirs, renumbered, namesakes: pairs };
  }
}

function rivalLinks({ base, ours, theirs }: Versions): Part[] {
  const [old, own, other] = [base, ours, theirs].map(
    (side) =>
      new Map(
        side?.content.parts.flatMap((part) => (part.hop && part.name ? [[part.name, part]] : [])),
      ),
  );
  return [...(other?.values() ?? [])].filter(
    ({ name, key }) => !old?.has(name) && own?.has(name) && own.get(name)?.key !== key,
  );
}
