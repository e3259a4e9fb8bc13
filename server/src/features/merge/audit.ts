// The rule of a clean merge: against the base, the result holds each side's changes and no others.
// It counts values, and so does not rest on how the merge has paired anything.
import { append } from '../../text/collections';
import { markupOf } from '../../xml/edits';
import { keyOf } from './rows';
import { COMMENT, isLayout, type Node, sourceOf, valuesOf, REPEATED } from './tree';
import { linesOf } from './values';

type Four<Item> = readonly [base: Item, ours: Item, theirs: Item, merged: Item];

/** The identities that lead to the first place where the rule is broken, the outermost first. */
export function breachIn(trees: Four<Node>): string[] | undefined {
  const comments = trees.map(({ source }) =>
    Array.from(source.matchAll(/<!\[CDATA\[[^]*?\]\]>|(<!--[^]*?-->)/g), ([, text]) =>
      text ? [text.replace(/\s+/g, ' ')] : [],
    ).flat(),
  );
  return breachAmong(trees.map((tree) => [tree])) ?? (addsUp(comments) ? undefined : []);
}

/** Each version has any number of nodes at this place. */
function breachAmong(versions: readonly (readonly Node[])[]): string[] | undefined {
  const texts = versions.map((nodes) => nodes.map((node) => markupOf(node)).join());
  const [old, own, other, merged] = texts;
  if ((other === old && merged === own) || (own === old && merged === other)) return undefined;
  if (!addsUp(versions.map((nodes) => nodes.flatMap(factsOf)))) return [];
  const places = new Map<string, Node[][]>();
  for (const [index, nodes] of versions.entries()) {
    const children = new Map<string, Node[]>();
    for (const child of nodes.flatMap((node) => node.children()))
      if (!sourceOf(child)) append(children, placeOf(child), child);
    for (const [place, same] of children) {
      if (!places.has(place)) places.set(place, [[], [], [], []]);
      places.get(place)?.splice(index, 1, same);
    }
  }
  for (const inner of places.values()) {
    const breach = breachAmong(inner);
    const identity = breach && inner.flat()[0]?.role?.identity;
    if (breach) return identity === undefined ? breach : [identity, ...breach];
  }
  return undefined;
}

function placeOf(node: Node): string {
  const { tag, role } = node;
  const isKeyed =
    !!role &&
    role !== REPEATED &&
    !role.isNote &&
    (role.identity !== undefined || node.children().length > 0);
  return isKeyed ? `${tag} ${keyOf(node)}` : tag;
}

/** Each line counts by itself, since code is merged by lines. */
function factsOf(node: Node): string[] {
  if (node.tag === COMMENT) return [node.meaning()];
  return valuesOf(node).flatMap(([name, meaning]) =>
    !meaning || isLayout(node, name) || node.rules.isVolatile?.(meaning)
      ? []
      : linesOf(meaning).map((line) => `${name} ${line}`),
  );
}

function addsUp(versions: readonly (readonly string[])[]): boolean {
  const counts = new Map<string, number[]>();
  for (const [index, facts] of versions.entries())
    for (const fact of facts) {
      const count = counts.get(fact) ?? [0, 0, 0, 0];
      count[index] = (count[index] ?? 0) + 1;
      counts.set(fact, count);
    }
  return [...counts.values()].every(([base = 0, ours = 0, theirs = 0, merged = 0]) => {
    // Where both sides added or removed some, those may be the same ones.
    const [sum, overlap] = [
      ours + theirs - base,
      Math.min(Math.abs(ours - base), Math.abs(theirs - base)),
    ];
    return merged >= sum - overlap && merged <= sum + overlap;
  });
}
