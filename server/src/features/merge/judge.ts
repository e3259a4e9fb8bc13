// What the merge of the trees asks when it cannot tell by itself.
import type { Choice, Side } from '../../protocol/merge';
import type { Node, Triple } from './tree';
import type { Hunk } from './values';

export const REASONS = {
  changed: 'both sides changed it',
  added: 'both sides added it, differently',
  oursDeleted: 'ours deleted it, and theirs changed it',
  theirsDeleted: 'theirs deleted it, and ours changed it',
  oursReplaced: 'ours replaced it, and theirs changed or deleted it',
  theirsReplaced: 'theirs replaced it, and ours changed or deleted it',
  reordered: 'both sides put its rows in another order',
};

/** Something in which the sides differ. */
export interface Matter {
  readonly triples: readonly Triple[];
  /** For a single value: the name of its attribute, or nothing for the text. */
  readonly value?: { readonly attribute: string | undefined; readonly hunk?: Hunk };
}

export interface Dispute extends Matter {
  readonly reason: string;
  readonly canTakeBoth?: boolean;
  /** Equal for disputes about one fact that is stored in several places. */
  readonly cause?: string;
}

/** Each place is known by its path, which is the same whatever is decided. */
export interface Judge {
  decide(path: string, dispute: Dispute): Choice;
  /** The side whose version it must be, if any. It is asked of each part, and within those that it opens. */
  dictate(path: string, matter: Matter): Side | undefined;
  opens(path: string): boolean;
  /** A rename is a change too, although all three trees have the new name. */
  isRenamed(node: Node): boolean;
  /** Of something in our tree that was settled, but not for certain. */
  remark(about: 'password' | 'note', node: Node): void;
}

export const TAKE_THEIRS: Judge = {
  decide: () => 'theirs',
  dictate: () => undefined,
  opens: () => false,
  isRenamed: () => false,
  remark: () => undefined,
};

export function otherThan(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours';
}
