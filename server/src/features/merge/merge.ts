// A merge of three versions. Its result is a function of what is chosen at each clash.
import { reorderings } from '../../analysis/diff/parts';
import type { Format } from '../../formats/format';
import type { Job, Step } from '../../model/job';
import type { Side as Which } from '../../protocol/merge';
import { cached } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { Refusal } from '../../text/refusal';
import { applyEdits } from '../../text/span';
import { quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { rearranged } from '../../xml/edits';
import type { XmlElement } from '../../xml/element';
import type { Side } from '../diff/sides';
import { entailedBy, regionAround } from './entailed';
import { harmFinder, ROUTE } from './harm';
import { aligned, isContested, type Renaming, renamingsIn, type Versions } from './names';
import { type Judge, mergeTrees, REASONS } from './three-way';
import { type Node, treeOf } from './tree';

export interface Clash {
  /** Holds no text from the file. */
  readonly key: string;
  readonly reason: string;
  /** For a fault that only the two together have: the parts that must be one side's for it to go. */
  readonly parts?: Readonly<Record<Which, readonly string[]>>;
  /** For a step that one side deleted: its name. `parts` is then what comes back with it. */
  readonly step?: string;
}

export type Choose = (key: string) => Which;

type Aligned = ReturnType<typeof aligned> & {
  readonly trees: readonly [Node | undefined, Node, Node];
  readonly harmIn: ReturnType<typeof harmFinder>;
};

/** Each is searched for with several trial merges, so beyond this many the rest are told as one. */
const MAX_FAULTS = 10;

export class Merge {
  clashes: Clash[] = [];
  /** What could not be settled for certain. */
  readonly notes = new Set<string>();
  private readonly renamings: Renaming[];
  private readonly alignments = new Map<string, Aligned>();
  /** The identities of the parts in which the sides differ, by their paths. */
  private readonly parts = new Map<string, string>();
  private readonly pathsOfClashes = new Map<string, string>();

  /** Throws a Refusal if the result would be damaged. */
  constructor(
    readonly versions: Versions,
    private readonly format: Format,
    private readonly project: Project,
  ) {
    this.renamings = renamingsIn(versions);
    for (const { path, sharedName } of this.renamings.filter(isContested))
      this.meet(
        path,
        sharedName ? 'each side gave this name to another one' : 'each side gave it another name',
      );
    this.tieToDeletions();
    this.findFaults('ours');
    if (this.clashes.length > 0) this.findFaults('theirs');
  }

  result(choose: Choose, more: ReadonlyMap<string, Which> = new Map()): Side {
    const { base, ours, theirs, trees, isRenamed } = this.alignedFor(choose);
    const dictated = new Map([
      ...this.clashes.flatMap(
        ({ key, parts }) => parts?.[choose(key)].map((path) => [path, choose(key)] as const) ?? [],
      ),
      ...more,
    ]);
    const isContestedName = this.renamings.some(
      (each) => isContested(each) && choose(digestOf(each.path)) === 'theirs',
    );
    const judge: Judge = {
      // Paths hold names, so a clash under their name is the one that was met under ours.
      decide: (path, reason) =>
        choose(this.meet(isContestedName ? this.withOurNames(path) : path, reason)),
      dictate: (path, identity) => (this.parts.set(path, identity), dictated.get(path)),
      isRenamed: ({ source, start }) =>
        isRenamed(source === ours.document.text ? 'ours' : 'theirs', start),
      keepVolatile: ({ start }) => {
        const step = ours.job?.steps.find(({ span }) => span.start <= start && start < span.end);
        this.notes.add(
          `Both sides encrypted a password${step ? ` of ${quoted(step.name)}` : ''} anew, as each save does, and ours is kept. If theirs changed it, enter it again.`,
        );
      },
    };
    let merged = reread(ours, mergeTrees(...trees, judge));
    merged = reread(merged, this.rulesOf(merged).mend?.() ?? []);
    const ownOrders = new Set(
      base ? reorderings(base.content, ours.content).map(({ sequence }) => sequence.key) : [],
    );
    for (const { sequence } of base ? reorderings(base.content, theirs.content) : []) {
      if (ownOrders.has(sequence.key)) continue;
      const rank = (key: string): number => sequence.items.findIndex((item) => item.key === key);
      const items =
        merged.content.sequences
          .find(({ key }) => key === sequence.key)
          ?.items.filter(({ key }) => rank(key) >= 0) ?? [];
      const spansOf = (some: typeof items): Parameters<typeof rearranged>[1] =>
        some.map(({ span }) => span);
      merged = reread(
        merged,
        rearranged(
          merged.document.text,
          spansOf(items),
          spansOf(items.toSorted((a, b) => rank(a.key) - rank(b.key))),
        ),
      );
      merged = reread(merged, this.rulesOf(merged).mend?.() ?? []);
    }
    return merged;
  }

  private meet(path: string, reason: string, parts?: Clash['parts']): string {
    const key = digestOf(path);
    if (!this.clashes.some((clash) => clash.key === key)) this.clashes.push({ key, reason, parts });
    this.pathsOfClashes.set(key, path);
    return key;
  }

  /** Whoever keeps a step that the other side deleted gets it back in working order. */
  private tieToDeletions(): void {
    this.result(() => 'ours');
    for (const [index, clash] of this.clashes.entries()) {
      if (clash.reason !== REASONS.oursDeleted && clash.reason !== REASONS.theirsDeleted) continue;
      const keeper = clash.reason === REASONS.oursDeleted ? 'theirs' : 'ours';
      const identity = this.parts.get(this.pathsOfClashes.get(clash.key) ?? '');
      const step = this.jobOf(keeper)?.steps.find(({ key }) => key === identity);
      const paths = step ? this.pathsAround([step], keeper) : [];
      const own = paths.filter((path) => !this.pathsOfClashes.has(digestOf(path)));
      if (own.length > 0)
        this.clashes[index] = {
          ...clash,
          step: step?.name,
          parts: { ours: [], theirs: [], [keeper]: own },
        };
    }
  }

  private jobOf(side: Which): Job | undefined {
    return this.alignedFor(() => 'ours')[side].job;
  }

  /** Of the parts that go with those of these steps that only this side has. */
  private pathsAround(steps: readonly Step[], side: Which): string[] {
    const [having, lacking] = [this.jobOf(side), this.jobOf(otherThan(side))];
    if (!having || !lacking) return [];
    const isEntailed = entailedBy(regionAround(steps, having, lacking), having);
    return [...this.parts].flatMap(([path, identity]) => (isEntailed(identity) ? path : []));
  }

  private withOurNames(path: string): string {
    return this.renamings
      .filter(isContested)
      .reduce(
        (text, { ours, theirs }) => text.replaceAll(` ${theirs?.to.key}`, ` ${ours?.to.key}`),
        path,
      );
  }

  private rulesOf({ document, job }: Side): ReturnType<Format['mergeRules']> {
    return this.format.mergeRules(document.xml.root as XmlElement, job);
  }

  private alignedFor(choose: Choose): Aligned {
    const chooseName = (path: string): Which => choose(digestOf(path));
    const key = this.renamings
      .filter(isContested)
      .map(({ path }) => chooseName(path))
      .join();
    return cached(this.alignments, key, () => {
      const all = aligned(this.versions, this.renamings, chooseName);
      const tree = (side: Side): Node =>
        treeOf(side.document.xml.root as XmlElement, this.rulesOf(side));
      return {
        ...all,
        trees: [all.base && tree(all.base), tree(all.ours), tree(all.theirs)],
        harmIn: harmFinder(all, this.project),
      };
    });
  }

  private findFaults(side: Which): void {
    const choose = (): Which => side;
    const { harmIn } = this.alignedFor(choose);
    for (let round = 0; round <= MAX_FAULTS; round++) {
      const merged = this.result(choose);
      const faults =
        merged === this.alignedFor(choose).ours ? new Map<string, string>() : harmIn(merged);
      const [[fault, reason] = []] = faults;
      if (!fault || !reason || this.clashes.some(({ key }) => key === digestOf(fault))) return;
      const isMended = (paths: readonly string[], as: Which): boolean =>
        [...harmIn(this.result(choose, new Map(paths.map((path) => [path, as])))).keys()].every(
          (key) => key !== fault && faults.has(key) && round < MAX_FAULTS,
        );
      const partsFor = (as: Which): string[] => {
        // One route is taken whole, and nothing of the other is left lying about.
        const rival = (this.jobOf(otherThan(as))?.hops ?? []).flatMap(({ from, to }) =>
          ROUTE + from.key === fault ? (to.target ?? []) : [],
        );
        const given = this.pathsAround(rival, otherThan(as));
        const needed = fewest([...this.parts.keys()], (paths) =>
          isMended([...given, ...paths], as),
        );
        const keys = needed.map((path) => this.parts.get(path));
        const restored = this.jobOf(as)?.steps.filter(({ key }) => keys.includes(key)) ?? [];
        return [...given, ...needed, ...this.pathsAround(restored, as)];
      };
      const parts = { ours: partsFor('ours'), theirs: partsFor('theirs') };
      const settled = parts.ours.filter((path) => parts.theirs.includes(path));
      this.clashes = this.clashes.filter(
        ({ key }) => !settled.some((path) => this.pathsOfClashes.get(key)?.startsWith(`${path}/`)),
      );
      this.meet(fault, reason, parts);
    }
  }
}

function otherThan(side: Which): Which {
  return side === 'ours' ? 'theirs' : 'ours';
}

function reread(side: Side, edits: Parameters<typeof applyEdits>[1]): Side {
  const result = edits.length > 0 ? side.reread(applyEdits(side.document.text, edits)) : side;
  if (!result) throw new Refusal('the changes of the two sides do not fit together as XML');
  return result;
}

/** A few of the items that are enough, found by halving. All of them are taken to be. */
function fewest<Item>(
  items: readonly Item[],
  isEnough: (some: readonly Item[]) => boolean,
): Item[] {
  const needed: Item[] = [];
  for (let end = items.length; end > 0 && !isEnough(needed);) {
    let low = 0;
    while (end - low > 1) {
      const middle = (low + end) >> 1;
      if (isEnough([...needed, ...items.slice(0, middle)])) end = middle;
      else low = middle;
    }
    needed.push(items[--end] as Item);
  }
  return needed;
}
