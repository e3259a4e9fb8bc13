// Finds each item of a list in the three versions, and tells where that would be a guess.
import { pairUp } from '../../analysis/diff/pairing';
import { bestBy, groupBy } from '../../text/collections';
import { type Node, REPEATED, type Triple } from './tree';

export interface Pairing {
  /** In our order, and then those that only theirs has. */
  readonly triples: readonly Triple[];
  /** Rows that stand or fall together, since nothing tells which of them are one row. */
  readonly contests: readonly (readonly Triple[])[];
}

/** For each node of one list, the one of another that it is a version of. */
type Counterparts = Map<Node, Node>;

/** What one side took out between two rows that it kept, and what it put there. */
interface Gap {
  readonly removed: readonly Node[];
  readonly added: readonly Node[];
}

export function pairingOf(
  base: readonly Node[],
  ours: readonly Node[],
  theirs: readonly Node[],
): Pairing {
  const isList = [base, ours, theirs].some((nodes) => nodes.length > 1 || nodes[0]?.role);
  if (!isList)
    return { triples: [{ base: base[0], ours: ours[0], theirs: theirs[0] }], contests: [] };
  const all = [...base, ...ours, ...theirs];
  for (const node of all) Object.assign(node, { role: node.role ?? REPEATED });
  const [ownBase, theirBase] = [counterparts(base, ours), counterparts(base, theirs)];
  const addedByBoth = paired(
    theirs.filter((node) => !theirBase.has(node)),
    ours.filter((node) => !ownBase.has(node)),
    [exactly, (node) => (node.role?.isNote ? undefined : keyOf(node))],
  );
  const theirsOf = new Map([...theirBase].map(([node, old]) => [old, node]));
  const inOurs = ours.map((node): Triple => {
    const old = ownBase.get(node);
    return { base: old, ours: node, theirs: old ? theirsOf.get(old) : addedByBoth.get(node) };
  });
  const seen = new Set(inOurs.map((triple) => triple.theirs));
  const kept = new Set([...ownBase.values(), ...theirBase.values()]);
  const triples = [
    ...inOurs,
    ...theirs.flatMap((node) =>
      seen.has(node) ? [] : { base: theirBase.get(node), theirs: node },
    ),
    ...base.flatMap((node) => (kept.has(node) ? [] : { base: node })),
  ];
  if (all.some(({ role }) => role?.identity !== undefined || role?.isUnordered))
    return { triples, contests: [] };
  const gaps = [gapsOf(base, ours, ownBase), gapsOf(base, theirs, theirBase)];
  return { triples, contests: contestsIn(triples, gaps) };
}

export function keyOf({ role, children, meaning }: Node): string {
  const known = role?.identity ?? role?.key;
  const [first] = known === undefined ? children() : [];
  if (!first) return known ?? meaning();
  // Cells of different tags come in any order, so none of them is the first.
  return children().every(({ tag }) => tag === first.tag) ? first.meaning() : '';
}

function exactly({ role, meaning }: Node): string {
  return `${role?.identity}\n${meaning()}`;
}

function paired(
  olds: readonly Node[],
  news: readonly Node[],
  keys: ((node: Node) => unknown)[],
): Counterparts {
  return new Map(
    pairUp(olds, news, keys).flatMap(([old, now]) => (old && now ? [[now, old] as const] : [])),
  );
}

function counterparts(olds: readonly Node[], news: readonly Node[]): Counterparts {
  const all = [...olds, ...news];
  // Bare values belong to those beside them by their places.
  const isValue = ({ role, children }: Node): boolean =>
    (role?.identity ?? role?.key) === undefined && children().length === 0;
  if (olds.length === news.length && all.every(isValue))
    return new Map(news.map((node, index) => [node, olds[index] as Node]));
  const byKey = [olds, news].map((nodes) => groupBy(nodes, keyOf));
  const isSole = (node: Node): boolean =>
    byKey.every((each) => each.get(keyOf(node))?.length === 1);
  // Of rows that are alike, those at either end pair in place.
  const isSame = (index: number): boolean =>
    exactly(olds.at(index) as Node) === exactly(news.at(index) as Node);
  const hasTwins = !all.every(isSole) && all.every(({ role }) => role?.identity === undefined);
  let tail = 0;
  while (hasTwins && tail < Math.min(olds.length, news.length) && isSame(-tail - 1)) tail++;
  const found = paired(olds.slice(0, olds.length - tail), news.slice(0, news.length - tail), [
    (node) => (isSole(node) && !node.role?.isNote ? keyOf(node) : undefined),
    exactly,
    (node) => node.role?.identity ?? (node.role?.isNote ? keyOf(node) : undefined),
  ]);
  for (; tail > 0; tail--) found.set(news.at(-tail) as Node, olds.at(-tail) as Node);
  return all[0]?.role?.isNote ? withMovedNotes(olds, news, found) : found;
}

/** A wrong guess loses nothing here: a note that both changed keeps both texts. */
function withMovedNotes(
  olds: readonly Node[],
  news: readonly Node[],
  found: Counterparts,
): Counterparts {
  const wordsOf = ({ meaning }: Node): Set<string> => new Set(meaning().match(/\p{L}+/gu));
  const taken = new Set(found.values());
  for (const note of news.filter((each) => !found.has(each))) {
    const words = wordsOf(note);
    const [old] = bestBy(
      olds.filter((each) => !taken.has(each)),
      (each) => [...wordsOf(each)].filter((word) => words.has(word)).length,
    );
    if (!old) break;
    found.set(note, old);
    taken.add(old);
  }
  return found;
}

/** By each row of the base that the side lacks. */
function gapsOf(olds: readonly Node[], news: readonly Node[], found: Counterparts): Map<Node, Gap> {
  const kept = new Set(found.values());
  const byAnchor = (
    nodes: readonly Node[],
    anchorOf: (node: Node) => Node | undefined,
  ): Map<Node | undefined, Node[]> => {
    let anchor: Node | undefined;
    const anchors = new Map(nodes.map((node) => [node, (anchor = anchorOf(node) ?? anchor)]));
    return groupBy(
      nodes.filter((node) => !anchorOf(node)),
      (node) => anchors.get(node),
    );
  };
  const additions = byAnchor(news, (node) => found.get(node));
  return new Map(
    [...byAnchor(olds, (node) => (kept.has(node) ? node : undefined))].flatMap(
      ([anchor, removed]) => {
        const gap = { removed, added: additions.get(anchor) ?? [] };
        return removed.map((node) => [node, gap] as const);
      },
    ),
  );
}

function contestsIn(triples: readonly Triple[], gaps: readonly Map<Node, Gap>[]): Triple[][] {
  const tripleOf = new Map(
    triples.flatMap((triple) =>
      [triple.base, triple.ours, triple.theirs].map((node) => [node, triple] as const),
    ),
  );
  const triplesOf = (nodes: readonly Node[]): Triple[] =>
    nodes.map((node) => tripleOf.get(node) as Triple);
  const isAgreed = ({ ours, theirs }: Triple): boolean => ours?.meaning() === theirs?.meaning();
  const touches = (side: 'ours' | 'theirs', triple: Triple): boolean =>
    triple[side]?.meaning() !== triple.base?.meaning();
  if (triples.every(isAgreed)) return [];

  const olds = triples.filter(({ base }) => base);
  const areTwinsTouched = [...groupBy(olds, ({ base }) => base?.meaning()).values()].some(
    (twins) =>
      twins.length > 1 &&
      twins.some((each) => touches('ours', each)) &&
      twins.some((each) => touches('theirs', each)) &&
      twins.some(({ ours, theirs }) => !ours || !theirs),
  );
  if (areTwinsTouched) return [triples.filter((triple) => !isAgreed(triple))];

  const contests = triples.flatMap((triple): Triple[][] => {
    const { base, ours, theirs } = triple;
    if (!base) return ours && theirs && !isAgreed(triple) ? [[triple]] : [];
    if ((ours && theirs) || !touches('ours', triple) || !touches('theirs', triple)) return [];
    // A row that took its place may be this one, changed.
    const rivals = gaps
      .flatMap((each) => each.get(base) ?? [])
      .flatMap(({ removed, added }) => {
        const own = triplesOf(added).filter((each) => !isAgreed(each));
        const isExplained = added.length - own.length >= removed.length;
        return own.length === 0 || isExplained ? [] : [...triplesOf(removed), ...own];
      });
    return (ours ?? theirs ?? rivals[0]) ? [[triple, ...rivals]] : [];
  });
  return united(contests);
}

function united(groups: readonly (readonly Triple[])[]): Triple[][] {
  const groupOf = new Map<Triple, Triple[]>();
  for (const group of groups) {
    const all = [...new Set(group.flatMap((member) => groupOf.get(member) ?? member))];
    for (const member of all) groupOf.set(member, all);
  }
  return [...new Set(groupOf.values())];
}
