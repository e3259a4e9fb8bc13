// Gives all three versions the same names, so that what one side says of a part finds it on the other.
import { definitionsOf, isNamed } from '../../analysis/definitions';
import { findRenames, type Rename } from '../../analysis/diff/renames';
import type { Name } from '../../model/job';
import type { Side as Which } from '../../protocol/merge';
import { groupBy, uniqueBy } from '../../text/collections';
import { type NewName, withRenames } from '../diff/followed';
import type { Side } from '../diff/sides';
import { Refusal } from '../../text/refusal';
import { takeNextName } from '../../text/numbering';
import { type Node } from './tree';

export interface Versions {
  /** Absent for a file that both sides added. */
  readonly base: Side | undefined;
  readonly ours: Side;
  readonly theirs: Side;
}

/** What either side, or each, has renamed one part to. */
export interface Renaming {
  readonly path: string;
  readonly ours?: Rename;
  readonly theirs?: Rename;
  /** For two parts that each side gave the same name. */
  readonly sharedName?: string;
  /** For a part that this side added, and the others lack. */
  readonly onlyIn?: Which;
}

export function renamingsIn({ base, ours, theirs }: Versions): Renaming[] {
  const renamesTo = ({ job, content }: Side): Rename[] =>
    base?.job && job && !job.isExported
      ? findRenames({ job: base.job, content: base.content }, { job, content })
      : [];
  const [own, other] = [renamesTo(ours), renamesTo(theirs)];
  const all: Renaming[] = [
    ...groupBy([...own, ...other], ({ symbol, from }) => `name of ${symbol} ${from.name}`),
  ].map(([path, both]) => ({
    path,
    ours: both.find((each) => own.includes(each)),
    theirs: both.find((each) => other.includes(each)),
  }));
  const rivalries = all.flatMap((each) =>
    each.ours && each.theirs ? [] : rivalryOf(each, all, each.ours ? theirs : ours),
  );
  // Two renames to one name are met from either end.
  return uniqueBy(
    [...rivalries, ...all],
    ({ ours, theirs, onlyIn }) =>
      `${onlyIn} ${(ours ?? theirs)?.symbol} ${(ours ?? theirs)?.from.name}`,
  );
}

/** If the other side has given the new name to something else, both parts stay, and one yields the name. */
function rivalryOf(renaming: Renaming, all: readonly Renaming[], { job }: Side): Renaming[] {
  const [side, other] = renaming.ours
    ? (['ours', 'theirs'] as const)
    : (['theirs', 'ours'] as const);
  const rename = renaming[side] as Rename;
  const { symbol, from, to } = rename;
  const isTaken = (name: string): Name | undefined =>
    job &&
    definitionsOf(job).find(
      isNamed(job, { ...to, name, key: job.editor.keyOf(symbol, name), symbol }),
    );
  const rival = isTaken(to.name);
  const its = all.find(
    (each) => each[other]?.symbol === symbol && each[other].to.name === rival?.name,
  );
  const isFreed = all.some(
    (each) => each[side]?.symbol === symbol && each[side].from.name === rival?.name,
  );
  if (!rival || (isFreed && !its)) return [];
  const common = { path: `name ${symbol} ${to.name.toLowerCase()}`, sharedName: to.name };
  const own = { ...common, [side]: rename, [other]: { symbol, from, to: from } };
  if (its) return [own];
  const added = { ...to, name: rival.name, key: rival.key };
  const name = takeNextName(
    rival.name,
    new Set(job && definitionsOf(job).map((each) => each.name)),
  );
  return [
    own,
    {
      ...common,
      onlyIn: other,
      [side]: { symbol, from: added, to: { ...added, name } },
      [other]: { symbol, from: added, to: added },
    },
  ];
}

export function isContested({ ours, theirs }: Renaming): boolean {
  return !!ours && !!theirs && ours.to.name !== theirs.to.name;
}

/** With the parts that each side renamed itself. */
export function aligned(
  versions: Versions,
  renamings: readonly Renaming[],
  choose: (path: string) => Which,
): Versions & { readonly isRenamed: (side: Which, node: Node) => boolean } {
  const finalOf = (each: Renaming): Rename =>
    (isContested(each) ? each[choose(each.path)] : (each.ours ?? each.theirs)) as Rename;
  const follow = (side: Side, which?: Which): Side => {
    const renames = renamings.flatMap((each): NewName | [] => {
      const [{ symbol, from, to }, own] = [finalOf(each), which && each[which]];
      const isBeside = !!each.onlyIn && each.onlyIn !== which;
      return isBeside || (own?.to ?? from).name === to.name
        ? []
        : { symbol, from: own?.to ?? from, to };
    });
    const renamed = renames.length > 0 ? withRenames(side, renames) : side;
    if (!renamed) throw new Refusal('a rename of one side cannot be followed in the other');
    return renamed;
  };
  const result = {
    base: versions.base && follow(versions.base),
    ours: follow(versions.ours, 'ours'),
    theirs: follow(versions.theirs, 'theirs'),
  };
  const isRenamed = (side: Which, { role }: Node): boolean =>
    renamings.some((each) => {
      const { symbol, to } = finalOf(each);
      const key = symbol === 'step' ? to.key : result[side].job?.editor.keyOf(symbol, to.name);
      return each[side]?.symbol === symbol && [to.name, to.key, key].includes(role?.identity ?? '');
    });
  return { ...result, isRenamed };
}
