// The edits that bring their changes into our tree.
import type { Bundle } from '../../formats/format';
import type { Choice } from '../../protocol/merge';
import { groupBy } from '../../text/collections';
import type { TextEdit } from '../../text/span';
import { attributesOf, attributeSpan } from '../../xml/attributes';
import { markupOf, removeElement } from '../../xml/edits';
import { spanOf, type XmlElement } from '../../xml/element';
import { inserting } from './inserting';
import { type Dispute, type Judge, REASONS, TAKE_THEIRS } from './judge';
import { pairingOf } from './rows';
import { isLayout, meaningOfAll, type Node, sourceOf, type Triple } from './tree';
import { mergedLines, transplanted, valueAt, writeValue } from './values';

/** What both sides still have. */
type Shared = Triple & { readonly ours: Node; readonly theirs: Node };

/** Edits within our node, or that it goes, or that theirs comes in beside it. */
type Outcome = readonly TextEdit[] | 'remove' | 'insert';

type DecidedBundle = Omit<Bundle, 'shape'> & { readonly choice: Choice };

export function mergeTrees(trees: Shared, judge: Judge): TextEdit[] {
  return new TreeMerge(trees.ours.parent, judge)
    .within(trees, '')
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

class TreeMerge {
  constructor(
    private readonly root: XmlElement,
    private readonly judge: Judge,
    /** Within a part that the judge has opened, or within a note. */
    private readonly mode?: 'opened' | 'note',
  ) {}

  within(nodes: Shared, path: string): TextEdit[] {
    const { base, ours, theirs } = nodes;
    // What leads to parts is gone through in any case, since a part can be dictated.
    const leadsToParts = (): boolean =>
      !theirs.element ||
      theirs.tag === 'root' ||
      (!theirs.role && theirs.children().some(({ role }) => role?.identity !== undefined));
    if (base && this.mode !== 'opened' && isAlike(base, theirs) && !leadsToParts()) return [];
    const names = new Set(
      [ours.element, theirs.element].flatMap((each) =>
        each ? attributesOf(each).map(([name]) => name) : [],
      ),
    );
    const isLeaf = ours.children().length + theirs.children().length === 0;
    return [
      ...[...names].flatMap((name) => this.value(nodes, name, `${path}/@${name}`)),
      ...(isLeaf ? this.value(nodes, undefined, `${path}/`) : this.children(nodes, path)),
    ];
  }

  private value(nodes: Shared, name: string | undefined, path: string): TextEdit[] {
    const { base, ours, theirs } = nodes;
    const [mine, other] = [ours.element, theirs.element];
    if (!mine || !other) return [];
    const all = [base, ours, theirs];
    const [was = '', own = '', wanted = ''] = all.map((node) =>
      node?.element ? node.rules.meaningOf(node.element, name) : '',
    );
    const [oldText = '', ownText = '', newText = ''] = all.map((node) =>
      valueAt(node?.element, name),
    );
    const take = (text?: string): TextEdit[] => writeValue(this.root, mine, other, name, text);
    const matter = { triples: [nodes], value: { attribute: name } };
    const dictated = this.mode === 'opened' && own !== wanted && this.judge.dictate(path, matter);
    if (dictated) return dictated === 'theirs' ? take() : [];
    if (wanted === was || wanted === own) {
      const isMoved = ownText === oldText && newText !== oldText && isLayout(ours, name);
      // What theirs adds may need a namespace that ours never declared.
      return isMoved || (name?.startsWith('xmlns') && !attributeSpan(mine, name)) ? take() : [];
    }
    // A value can get its meaning from another, which is merged by itself.
    if (newText === oldText && ownText !== oldText) return [];
    if (own === was) return take();
    if ([oldText, ownText, newText].every((text) => ours.rules.isVolatile?.(text))) {
      // Only its length tells that an encrypted password is another.
      const [isOwn, isTheirs] = [ownText, newText].map(({ length }) => length !== oldText.length);
      if (!isTheirs) this.judge.remark('password', ours);
      if (!isOwn || !isTheirs) return isTheirs ? take() : [];
    }
    if (this.mode === 'note') {
      if (isLayout(ours, name)) return [];
      return take(
        mergedLines(oldText, ownText, newText, () => (this.judge.remark('note', ours), 'both')),
      );
    }
    const dispute = { ...matter, reason: REASONS.changed };
    if (own && wanted && [oldText, ownText, newText].some((text) => text.includes('\n')))
      return take(
        mergedLines(oldText, ownText, newText, (hunk) =>
          this.judge.decide(`${path}#${hunk.base.start}`, {
            ...dispute,
            value: { attribute: name, hunk },
            canTakeBoth: hunk.ours.lines.length > 0 && hunk.theirs.lines.length > 0,
          }),
        ),
      );
    const choice = this.judge.decide(path, {
      ...dispute,
      cause: causeOf(ours, [was, own, wanted]),
    });
    return typeof choice === 'object' ? take(choice.text) : choice === 'theirs' ? take() : [];
  }

  private children(parents: Shared, path: string): TextEdit[] {
    const decided = this.clashingBundles(parents, path);
    const bundleOf = ({ tag, element }: Node): DecidedBundle | undefined =>
      decided.find(({ has }) => has(tag, element));
    const [olds, mine, others] = [parents.base, parents.ours, parents.theirs].map((node) =>
      groupBy(node?.children() ?? [], (child) => `${child.tag}${bundleOf(child)?.name ?? ''}`),
    );
    const edits: TextEdit[] = [];
    const insertions: Node[] = [];
    const places = new Map<Node, Node>();
    const changedTags = new Set<string>();
    const lists = [...new Set([...(mine?.keys() ?? []), ...(others?.keys() ?? [])])].map((tag) => {
      const [old = [], own = [], wanted = []] = [olds, mine, others].map((each) => each?.get(tag));
      return { tag, old, own, wanted, first: (own[0] ?? wanted[0]) as Node };
    });
    // What is derived comes last, since it follows its source.
    lists.sort((a, b) => Number(!!sourceOf(a.first)) - Number(!!sourceOf(b.first)));
    for (const { tag, old, own, wanted, first } of lists) {
      const [choice, source] = [bundleOf(first)?.choice, sourceOf(first)];
      const merge = choice ? new TreeMerge(this.root, TAKE_THEIRS) : this;
      const { triples, contests } = pairingOf(
        choice === 'theirs' ? own : choice ? wanted : old,
        own,
        wanted,
      );
      const settled = new Map(
        contests.flatMap((rows, index) => merge.contest(rows, `${path}/${tag} rows ${index}`)),
      );
      const outcomes = new Map(
        triples.map((triple, index) => [
          triple,
          settled.get(triple) ??
            (source
              ? this.derived(triple, changedTags.has(source))
              : merge.outcome(triple, `${path}/${tag} ${identityOf(triple) ?? index}`)),
        ]),
      );
      const kept = triples.filter((triple) => triple.ours && outcomes.get(triple) !== 'remove');
      for (const [triple, outcome] of outcomes) {
        if (outcome === 'remove') edits.push(removeElement(triple.ours as Node));
        if (outcome === 'insert') insertions.push(triple.theirs as Node);
        if (outcome.length > 0) changedTags.add(tag);
      }
      for (const [index, triple] of merge.orderOf(kept, `${path}/${tag}`).entries()) {
        const [slot, outcome = []] = [kept[index]?.ours as Node, outcomes.get(triple)];
        const inner = typeof outcome === 'string' ? [] : outcome;
        if (triple.theirs && outcome !== 'insert') places.set(triple.theirs, slot);
        if (slot === triple.ours) edits.push(...inner);
        else edits.push({ span: spanOf(slot), text: markupOf(triple.ours as Node, inner) });
      }
    }
    return [...edits, ...inserting(this.root, insertions, places, parents)];
  }

  /** Where both sides changed what hangs together, and one of them its shape, one side must give all of it. */
  private clashingBundles({ base, ours, theirs }: Shared, path: string): DecidedBundle[] {
    const nodes = [base, ours, theirs];
    if (base && (isAlike(base, ours) || isAlike(base, theirs))) return [];
    const all = nodes.flatMap((node) => (node?.element ? node.rules.bundlesIn(node.element) : []));
    const clashing: DecidedBundle[] = [];
    for (const [name, versions] of groupBy(all, (bundle) => bundle.name)) {
      if (new Set(versions.map(({ shape }) => shape)).size < 2) continue;
      const has: Bundle['has'] = (...child) =>
        versions.some((bundle) => bundle.has(...child)) &&
        !clashing.some((other) => other.has(...child));
      const [old = [], own = [], wanted = []] = nodes.map((node) =>
        node?.children().filter(({ tag, element }) => has(tag, element)),
      );
      if (new Set([old, own, wanted].map(meaningOfAll)).size < 3) continue;
      const members = [...old, ...own, ...wanted];
      const triples = [
        ...old.map((node) => ({ base: node })),
        ...own.map((node) => ({ ours: node })),
        ...wanted.map((node) => ({ theirs: node })),
      ];
      const choice = this.judge.decide(`${path}/${name}`, { triples, reason: REASONS.changed });
      const inBundle: Bundle['has'] = (tag, element) =>
        members.some((node) => node.tag === tag && node.element === element);
      clashing.push({ name, has: inBundle, choice });
    }
    return clashing;
  }

  private contest(triples: readonly Triple[], path: string): [Triple, Outcome][] {
    const isWorkOf = (side: 'ours' | 'theirs', triple: Triple): boolean =>
      !!triple[side] && triple[side].meaning() !== triple.base?.meaning();
    const [hasOurs, hasTheirs] = (['ours', 'theirs'] as const).map((side) =>
      triples.some((triple) => isWorkOf(side, triple)),
    );
    const [{ base, ours, theirs } = {}] = triples;
    const reason = reasonOfContest(triples);
    const choice = this.judge.decide(path, {
      triples,
      reason,
      canTakeBoth: hasOurs && hasTheirs,
      cause: causeOf(base ?? ours ?? theirs, [
        reason,
        ...triples.map((each) => each.base?.role?.key ?? ''),
      ]),
    });
    return triples.map((triple) => {
      if (choice !== 'both') return [triple, choice === 'theirs' ? this.asTheirs(triple) : []];
      if (!isWorkOf('ours', triple))
        return [triple, triple.ours || isWorkOf('theirs', triple) ? this.asTheirs(triple) : []];
      return [triple, isWorkOf('theirs', triple) ? 'insert' : []];
    });
  }

  private derived({ base, ours, theirs }: Triple, isSourceTheirs: boolean): Outcome {
    if (isAlike(base, theirs) || !(isSourceTheirs || isAlike(base, ours))) return [];
    if (!ours || !theirs) return ours ? 'remove' : theirs ? 'insert' : [];
    return [{ span: spanOf(ours), text: transplanted(this.root, markupOf(theirs)) }];
  }

  private asTheirs({ ours, theirs }: Triple): Outcome {
    if (!ours || !theirs) return ours ? 'remove' : theirs ? 'insert' : [];
    return new TreeMerge(this.root, TAKE_THEIRS).within({ base: ours, ours, theirs }, '');
  }

  private outcome(triple: Triple, path: string): Outcome {
    const { base, ours, theirs } = triple;
    const present = ours ?? theirs;
    if (!present || (isAlike(base, ours) && isAlike(base, theirs))) return [];
    const meaningIn = (node: Node | undefined): string => node?.meaning() ?? '';
    const clash = (reason: string): Outcome =>
      this.judge.decide(path, { triples: [triple], reason }) === 'theirs'
        ? this.asTheirs(triple)
        : [];
    const isPart = identityOf(triple) !== undefined;
    const isAsked = isPart || (this.mode === 'opened' && !(ours && theirs));
    const dictated =
      isAsked &&
      meaningIn(ours) !== meaningIn(theirs) &&
      this.judge.dictate(path, { triples: [triple] });
    if (dictated) return dictated === 'theirs' ? this.asTheirs(triple) : [];
    if (ours && theirs) {
      if (
        present.role &&
        !base &&
        ours.meaning() &&
        theirs.meaning() &&
        ours.meaning() !== theirs.meaning()
      )
        return clash(REASONS.added);
      const mode = present.role?.isNote
        ? 'note'
        : isPart && this.judge.opens(path)
          ? 'opened'
          : this.mode;
      return new TreeMerge(this.root, this.judge, mode).within({ base, ours, theirs }, path);
    }
    // An empty row still has its place, but an empty setting is as good as none.
    const isRow = !!present.role && !present.role.isUnordered;
    if (isRow ? !base : !meaningIn(base))
      return theirs && (theirs.meaning() || isRow) ? 'insert' : [];
    if (!isRow && !present.meaning()) return [];
    if (present.meaning() === meaningIn(base) && !this.judge.isRenamed(present))
      return ours ? 'remove' : [];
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
    const dispute = { triples: shared, reason: REASONS.reordered };
    if (!isSame(old, shared) && this.judge.decide(path, dispute) === 'ours') return kept;
    const isShared = new Set(shared);
    return kept.map((each) => (isShared.has(each) ? (wanted.shift() as Triple) : each));
  }
}

export function identityOf({ ours, theirs }: Triple): string | undefined {
  return (ours ?? theirs)?.role?.identity;
}

function isAlike(first: Node | undefined, second: Node | undefined): boolean {
  return (first && markupOf(first)) === (second && markupOf(second));
}

function causeOf(node: Node | undefined, outcomes: readonly string[]): Dispute['cause'] {
  const fact = node?.element && node.rules.factAt(node.element, node.parent);
  return fact && JSON.stringify([fact, outcomes]);
}

function reasonOfContest(triples: readonly Triple[]): string {
  if (triples.every(({ base }) => !base)) return REASONS.added;
  const [isOurs, isTheirs] = (['ours', 'theirs'] as const).map((side) =>
    triples.some((triple) => !triple.base && triple[side]),
  );
  if (isOurs !== isTheirs) return isOurs ? REASONS.oursReplaced : REASONS.theirsReplaced;
  if (isOurs || triples.length > 1) return REASONS.changed;
  return triples[0]?.ours ? REASONS.theirsDeleted : REASONS.oursDeleted;
}
