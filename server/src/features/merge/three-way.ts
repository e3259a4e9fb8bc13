// The edits that bring their changes into our tree.
import type { Side } from '../../protocol/merge';
import { groupBy } from '../../text/collections';
import type { TextEdit } from '../../text/span';
import { attributesOf, attributeSpan } from '../../xml/attributes';
import { appendChild, markupOf, removeElement, spaceBefore } from '../../xml/edits';
import type { XmlElement } from '../../xml/element';
import { counterparts, meaningOfAll, type Node } from './tree';
import { mergedLines, transplanted, valueAt, writeValue } from './values';

export const REASONS = {
  changed: 'both sides changed it',
  added: 'both sides added it, differently',
  oursDeleted: 'ours deleted it, and theirs changed it',
  theirsDeleted: 'theirs deleted it, and ours changed it',
  reordered: 'both sides put its rows in another order',
};

/** Each place is known by its path, which is the same whatever is decided. */
export interface Judge {
  /** For a place where the sides clash. */
  decide(path: string, reason: string): Side;
  /** For a part in which the sides differ: the one whose version it must be as a whole, if any. */
  dictate(path: string, identity: string): Side | undefined;
  /** A rename is a change too, although all three trees have the new name. */
  isRenamed(node: Node): boolean;
  /** Both sides encrypted a password anew, and ours is kept. */
  keepVolatile(node: Node): void;
}

/** The same thing in each version that has it. */
interface Triple {
  readonly base?: Node;
  readonly ours?: Node;
  readonly theirs?: Node;
}

/** Edits within our node, or what happens to it as a whole. */
type Outcome = readonly TextEdit[] | 'remove' | 'insert';

const TAKE_THEIRS: Judge = {
  decide: () => 'theirs',
  dictate: () => undefined,
  isRenamed: () => false,
  keepVolatile: () => undefined,
};

export function mergeTrees(
  base: Node | undefined,
  ours: Node,
  theirs: Node,
  judge: Judge,
): TextEdit[] {
  return new TreeMerge(ours.element as XmlElement, judge)
    .within({ base, ours, theirs }, '')
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

class TreeMerge {
  constructor(
    private readonly root: XmlElement,
    private readonly judge: Judge,
  ) {}

  within({ base, ours, theirs }: Triple & { ours: Node; theirs: Node }, path: string): TextEdit[] {
    // A list of parts is gone through in any case, since a part can be dictated.
    const isList =
      !theirs.role && theirs.children().some(({ role }) => role?.identity !== undefined);
    if (base && !isList && markupOf(base) === markupOf(theirs)) return [];
    const [mine, other] = [ours.element, theirs.element];
    const names = new Set(
      [mine, other].flatMap((each) => (each ? attributesOf(each).map(([name]) => name) : [])),
    );
    const inAttributes = [...names].flatMap((name) =>
      this.value({ base, ours, theirs }, name, `${path}@${name}`),
    );
    const isLeaf = ours.children().length + theirs.children().length === 0;
    return [
      ...inAttributes,
      ...(isLeaf
        ? this.value({ base, ours, theirs }, undefined, path)
        : this.children({ base, ours, theirs }, path)),
    ];
  }

  private value(
    { base, ours, theirs }: Triple & { ours: Node; theirs: Node },
    name: string | undefined,
    path: string,
  ): TextEdit[] {
    const [mine, other] = [ours.element, theirs.element];
    if (!mine || !other) return [];
    const nodes = [base, ours, theirs];
    const [was = '', own = '', wanted = ''] = nodes.map((node) =>
      node?.element ? node.rules.meaningOf(node.element, name) : '',
    );
    const [oldText = '', ownText = '', newText = ''] = nodes.map((node) =>
      valueAt(node?.element, name),
    );
    const take = (text?: string): TextEdit[] => writeValue(this.root, mine, other, name, text);
    if (wanted === was || wanted === own) {
      const isMoved =
        !wanted &&
        !own &&
        ownText === oldText &&
        newText !== oldText &&
        ours.rules.isLayout(name ?? ours.tag, ours.parent);
      // What theirs adds may need a namespace that ours never declared.
      return isMoved || (name?.startsWith('xmlns') && !attributeSpan(mine, name)) ? take() : [];
    }
    if (own === was) return take();
    if ([oldText, ownText, newText].every((text) => ours.rules.isVolatile?.(text))) {
      // Only its length tells that an encrypted password is another.
      const [isOwn, isTheirs] = [ownText, newText].map(({ length }) => length !== oldText.length);
      if (!isTheirs) this.judge.keepVolatile(ours);
      if (!isOwn || !isTheirs) return isTheirs ? take() : [];
    }
    const takesTheirs = (place: string): boolean =>
      this.judge.decide(place, REASONS.changed) === 'theirs';
    if (!own || !wanted || ![oldText, ownText, newText].some((text) => text.includes('\n')))
      return takesTheirs(path) ? take() : [];
    return take(mergedLines(oldText, ownText, newText, (clash) => takesTheirs(`${path}#${clash}`)));
  }

  private children(parents: Triple & { ours: Node; theirs: Node }, path: string): TextEdit[] {
    const [base = [], ours = [], theirs = []] = [parents.base, parents.ours, parents.theirs].map(
      (node) => node?.children() ?? [],
    );
    const dictated = this.clashingBundles(parents, path);
    const [olds, mine, others] = [base, ours, theirs].map((nodes) =>
      groupBy(nodes, ({ tag }) => tag),
    );
    const edits: TextEdit[] = [];
    const insertions: Node[] = [];
    /** For a node of theirs, where ours has it in the end. */
    const places = new Map<Node, Node>();
    for (const tag of new Set([...ours, ...theirs].map((node) => node.tag))) {
      const [own, wanted] = [mine?.get(tag) ?? [], others?.get(tag) ?? []];
      const side = dictated.find(({ tags }) => tags.test(tag))?.side;
      const merge = side ? new TreeMerge(this.root, TAKE_THEIRS) : this;
      const triples = triplesOf(
        side === 'theirs' ? own : side ? wanted : (olds?.get(tag) ?? []),
        own,
        wanted,
      );
      const outcomes = new Map(
        triples.map((triple, index) => [
          triple,
          merge.outcome(triple, `${path}/${tag} ${keyOf(triple) ?? index}`),
        ]),
      );
      const kept = triples.filter((triple) => triple.ours && outcomes.get(triple) !== 'remove');
      const order = merge.orderOf(kept, `${path}/${tag}`);
      for (const [triple, outcome] of outcomes) {
        if (outcome === 'remove') edits.push(removeElement(triple.ours as Node));
        if (outcome === 'insert') insertions.push(triple.theirs as Node);
      }
      for (const [index, triple] of order.entries()) {
        const [slot, inner] = [kept[index]?.ours as Node, outcomes.get(triple) as TextEdit[]];
        if (triple.theirs) places.set(triple.theirs, slot);
        edits.push(
          ...(slot === triple.ours
            ? inner
            : [
                {
                  span: { start: slot.start, end: slot.end },
                  text: markupOf(triple.ours as Node, inner),
                },
              ]),
        );
      }
    }
    return [...edits, ...this.inserting(insertions, places, parents)];
  }

  /** Where both sides changed what hangs together by places, and one of them its shape, one side must give all of it. */
  private clashingBundles(
    { base, ours, theirs }: Triple,
    path: string,
  ): { tags: RegExp; side: Side }[] {
    const nodes = [base, ours, theirs];
    const bundles = nodes.map((node) => (node?.element ? node.rules.bundlesIn(node.element) : []));
    for (const { tags, shape } of bundles[1] ?? []) {
      const isReshaped = bundles.some((own) =>
        own.some((other) => other.tags.source === tags.source && other.shape !== shape),
      );
      const meaningIn = (node: Node | undefined): string =>
        meaningOfAll(node?.children().filter(({ tag }) => tags.test(tag)) ?? []);
      if (isReshaped && new Set(nodes.map(meaningIn)).size === 3)
        return [{ tags, side: this.judge.decide(`${path}/${tags.source}`, REASONS.changed) }];
    }
    return [];
  }

  private outcome({ base, ours, theirs }: Triple, path: string): Outcome {
    const [was, own, wanted] = [base, ours, theirs].map((node) => node?.meaning() ?? '');
    const isItem = [base, ours, theirs].some((node) => node?.role);
    const asTheirs = (): Outcome =>
      ours && theirs
        ? new TreeMerge(this.root, TAKE_THEIRS).within({ base: ours, ours, theirs }, '')
        : ours
          ? 'remove'
          : 'insert';
    const clash = (reason: string): Outcome =>
      this.judge.decide(path, reason) === 'theirs' ? asTheirs() : [];
    const isPart =
      own !== wanted && [ours, theirs].some((node) => node?.role?.identity !== undefined);
    const dictated = isPart ? this.judge.dictate(path, keyOf({ ours, theirs }) ?? '') : undefined;
    if (dictated) return dictated === 'theirs' ? asTheirs() : [];
    if (ours && theirs)
      return isItem && !base && own && wanted && own !== wanted
        ? clash(REASONS.added)
        : this.within({ base, ours, theirs }, path);
    const present = (ours ?? theirs) as Node;
    // An empty row still has its place, but an empty setting is as good as none.
    const isRow = !!present.role && !present.role.isUnordered;
    if (isRow ? !base : !was) return theirs && (wanted || isRow) ? 'insert' : [];
    if (!isRow && !present.meaning()) return [];
    if (present.meaning() === was && !this.judge.isRenamed(present)) return ours ? 'remove' : [];
    return clash(ours ? REASONS.theirsDeleted : REASONS.oursDeleted);
  }

  /** Those that all three have take their order from the side that changed it. */
  private orderOf(kept: readonly Triple[], path: string): readonly Triple[] {
    const shared = kept.filter(
      ({ base, ours, theirs }) => base && theirs && !ours?.role?.isUnordered,
    );
    const [old = [], wanted = []] = (['base', 'theirs'] as const).map((side) =>
      shared.toSorted((a, b) => (a[side]?.start ?? 0) - (b[side]?.start ?? 0)),
    );
    const isSame = (first: Triple[], second: Triple[]): boolean =>
      first.every((each, index) => each === second[index]);
    if (isSame(old, wanted) || isSame(shared, wanted)) return kept;
    if (!isSame(old, shared) && this.judge.decide(path, REASONS.reordered) === 'ours') return kept;
    const isShared = new Set(shared);
    return kept.map((each) => (isShared.has(each) ? (wanted.shift() as Triple) : each));
  }

  /** Each goes after what it follows in theirs, and after what ours added there. */
  private inserting(
    nodes: readonly Node[],
    places: ReadonlyMap<Node, Node>,
    { ours, theirs }: Triple & { ours: Node; theirs: Node },
  ): TextEdit[] {
    const [own, siblings] = [ours.children(), theirs.children()];
    const markup = (node: Node): string => transplanted(this.root, markupOf(node));
    const sorted = nodes.toSorted((a, b) => a.start - b.start);
    if (own.length === 0)
      return nodes.length > 0 && ours.element
        ? [appendChild(ours.element, sorted.map(markup))]
        : [];
    const shared = new Set(places.values());
    return sorted.map((node) => {
      const before = siblings.slice(0, siblings.indexOf(node)).filter((each) => places.has(each));
      const previous = before.findLast(({ tag }) => tag === node.tag);
      const first = previous
        ? undefined
        : own.find((each) => each.tag === node.tag && shared.has(each));
      const anchor = places.get(previous ?? (before.at(-1) as Node));
      let index = first
        ? own.indexOf(first) - 1
        : previous || !own.some(({ tag }) => tag === node.tag)
          ? own.indexOf(anchor as Node)
          : own.findLastIndex(({ tag }) => tag === node.tag);
      while (own[index + 1]?.tag === node.tag && !shared.has(own[index + 1] as Node)) index++;
      const neighbour = own[Math.max(0, index)] as Node;
      const space = spaceBefore(neighbour);
      const offset = index < 0 ? neighbour.start - space.length : neighbour.end;
      return { span: { start: offset, end: offset }, text: space + markup(node) };
    });
  }
}

function keyOf({ ours, theirs }: Triple): string | undefined {
  return (ours ?? theirs)?.role?.identity;
}

/** In our order, and then those that only theirs has. */
function triplesOf(
  base: readonly Node[],
  ours: readonly Node[],
  theirs: readonly Node[],
): Triple[] {
  const isList = [base, ours, theirs].some((nodes) => nodes.length > 1 || nodes[0]?.role);
  if (!isList) return [{ base: base[0], ours: ours[0], theirs: theirs[0] }];
  const asRows = (nodes: readonly Node[]): Node[] =>
    nodes.map((node) => Object.assign(node, { role: node.role ?? {} }));
  const [olds, mine, others] = [asRows(base), asRows(ours), asRows(theirs)];
  const [ownBase, theirBase] = [counterparts(olds, mine), counterparts(olds, others)];
  const addedByBoth = counterparts(
    others.filter((node) => !theirBase.has(node)),
    mine.filter((node) => !ownBase.has(node)),
    false,
  );
  const theirsOf = new Map([...theirBase].map(([node, old]) => [old, node]));
  const triples = mine.map((node): Triple => {
    const old = ownBase.get(node);
    return { base: old, ours: node, theirs: old ? theirsOf.get(old) : addedByBoth.get(node) };
  });
  const seen = new Set(triples.map((triple) => triple.theirs));
  return [
    ...triples,
    ...others
      .filter((node) => !seen.has(node))
      .map((node) => ({ base: theirBase.get(node), theirs: node })),
  ];
}
