// Gives all three versions the same names, so that what one side says of a part finds it on the other.
import { definitionsOf, isNamed } from '../../analysis/definitions';
import { findRenames, type Rename } from '../../analysis/diff/renames';
import type { Side as Which } from '../../protocol/merge';
import { groupBy } from '../../text/collections';
import { type NewName, withRenames } from '../diff/followed';
import type { Side } from '../diff/sides';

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
}

export function renamingsIn({ base, ours, theirs }: Versions): Renaming[] {
  const renamesTo = ({ job, content }: Side): Rename[] =>
    base?.job && job && !job.isExported
      ? findRenames({ job: base.job, content: base.content }, { job, content })
      : [];
  const [own, other] = [renamesTo(ours), renamesTo(theirs)];
  const all = [
    ...groupBy([...own, ...other], ({ symbol, from }) => `name of ${symbol} ${from.name}`),
  ].map(([path, both]) => ({
    path,
    ours: both.find((each) => own.includes(each)),
    theirs: both.find((each) => other.includes(each)),
  }));
  // If the other side has given the new name to something else, the two clash as additions.
  const isTaken = (rename: Rename | undefined, { job }: Side, same: Rename | undefined): boolean =>
    !!rename &&
    !!job &&
    rename.to.name.toLowerCase() !== rename.from.name.toLowerCase() &&
    same?.to.name !== rename.to.name &&
    definitionsOf(job).some(isNamed(job, { ...rename.to, symbol: rename.symbol }));
  return all.filter(
    (each) => !isTaken(each.ours, theirs, each.theirs) && !isTaken(each.theirs, ours, each.ours),
  );
}

export function isContested({ ours, theirs }: Renaming): boolean {
  return !!ours && !!theirs && ours.to.name !== theirs.to.name;
}

/** With where the parts start that each side renamed itself. */
export function aligned(
  versions: Versions,
  renamings: readonly Renaming[],
  choose: (path: string) => Which,
): Versions & { readonly isRenamed: (side: Which, start: number) => boolean } {
  const finalOf = (each: Renaming): Rename =>
    (isContested(each) ? each[choose(each.path)] : (each.ours ?? each.theirs)) as Rename;
  const follow = (side: Side, which?: Which): Side => {
    const renames = renamings.flatMap((each): NewName | [] => {
      const [{ symbol, from, to }, own] = [finalOf(each), which && each[which]];
      return own?.to.name === to.name ? [] : { symbol, from: own?.to ?? from, to };
    });
    return withRenames(side, renames) ?? side;
  };
  const result = {
    base: versions.base && follow(versions.base),
    ours: follow(versions.ours, 'ours'),
    theirs: follow(versions.theirs, 'theirs'),
  };
  const isRenamed = (side: Which, start: number): boolean => {
    const { job } = result[side];
    const part = job && definitionsOf(job).find(({ span }) => span.start === start);
    return (
      !!part &&
      renamings.some(
        (each) => each[side]?.symbol === part.symbol && finalOf(each).to.name === part.name,
      )
    );
  };
  return { ...result, isRenamed };
}
