// A merge of three versions. Its result is a function of what is chosen at each clash.
import { reorderings } from '../../analysis/diff/parts';
import type { Format } from '../../formats/format';
import type { Choice, Choices, Side as Which } from '../../protocol/merge';
import { cached } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { Refusal } from '../../text/refusal';
import { applyEdits, type TextEdit, touches } from '../../text/span';
import { quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { rearranged } from '../../xml/edits';
import type { XmlElement } from '../../xml/element';
import type { Side } from '../diff/sides';
import { type Separation, separated } from './additions';
import { breachIn } from './audit';
import { findDoubts, twinPath } from './doubts';
import { findFaults, tieToDeletions, tieToErrorHops } from './faults';
import { harmFinder } from './harm';
import { type Dispute, type Judge, type Matter, REASONS } from './judge';
import { aligned, isContested, type Renaming, renamingsIn, type Versions } from './names';
import { identityOf, mergeTrees } from './three-way';
import { type Node, treeOf } from './tree';
import { transplanted } from './values';
import { type Part } from '../../model/content';

export interface Clash {
  /** Holds no text from the file. */
  readonly key: string;
  readonly path: string;
  readonly reason: string;
  /** Of the versions that have our names. */
  readonly matters: Matter[];
  readonly canTakeBoth?: boolean;
  /** The paths of what must be one side's if that side is taken. */
  parts?: Readonly<Record<Which, readonly string[]>>;
  readonly renaming?: Renaming;
  /** Where that is not among the matters. */
  readonly subject?: Part;
  /** It is about no one part. */
  readonly isFault?: boolean;
}

export type Choose = (key: string) => Choice;

type Aligned = ReturnType<typeof aligned> &
  Separation & {
    readonly trees: Readonly<{ base?: Node; ours: Node; theirs: Node }>;
    readonly harmIn: ReturnType<typeof harmFinder>;
  };

export const OURS: Choose = () => 'ours';
/** The path of a clash at which one side must give the whole file. */
export const WHOLE = 'whole';

/** With ours wherever nothing is chosen yet. */
export function asChosen(choices: Choices): Choose {
  return (key) => choices[key] ?? 'ours';
}

export class Merge {
  readonly clashes = new Map<string, Clash>();
  /** What could not be settled for certain. */
  readonly notes = new Set<string>();
  /** All in which the sides differ and that can be dictated, by its path. */
  readonly matters = new Map<string, Matter>();
  /** The parts within which single settings can be dictated. */
  readonly opened = new Set<string>();
  readonly renamings: readonly Renaming[];
  /** With our names wherever those are contested. */
  readonly first: Aligned;
  private readonly alignments = new Map<string, Aligned>();
  private last?: { readonly edits: string; readonly from: Side; readonly merged: Side };

  /** Throws a Refusal if the result would be damaged. */
  constructor(
    readonly versions: Versions,
    private readonly format: Format,
    private readonly project: Project,
  ) {
    this.renamings = renamingsIn(versions);
    for (const renaming of this.renamings.filter(isContested)) {
      const { path, sharedName } = renaming;
      const reason = sharedName
        ? 'each side gave this name to another one'
        : 'each side gave it another name';
      this.meet({ path, reason, matters: [], renaming });
    }
    this.first = this.alignedFor(OURS);
    const { base, ours, theirs } = this.first.trees;
    if (!base) {
      if (ours.meaning() !== theirs.meaning())
        this.meet({ path: WHOLE, reason: REASONS.added, matters: [] });
      return;
    }
    this.noteNewNames(this.first);
    this.result(OURS);
    findDoubts(this);
    tieToDeletions(this);
    tieToErrorHops(this);
    findFaults(this);
    if (this.clashes.size === 0) this.audit(base);
  }

  result(choose: Choose, more: ReadonlyMap<string, Which> = new Map()): Side {
    const { base, ours, theirs, trees, isRenamed } = this.alignedFor(choose);
    if (this.clashes.has(digestOf(WHOLE))) return this.whole(choose(digestOf(WHOLE)));
    const dictated = new Map<string, Which>();
    for (const { key, parts } of this.clashes.values()) {
      const side = choose(key);
      if (side === 'ours' || side === 'theirs')
        for (const path of parts?.[side] ?? []) dictated.set(path, side);
    }
    const isFirst = trees === this.first.trees;
    // Paths hold names, so a place under their name is the one that was met under ours.
    const known = (path: string): string => (isFirst ? path : this.withOurNames(path));
    const judge: Judge = {
      decide: (path, dispute) => choose(this.meetDispute(known(path), dispute, isFirst)),
      dictate: (path, matter) => {
        if (isFirst) this.matters.set(path, matter);
        return more.get(known(path)) ?? dictated.get(known(path));
      },
      opens: (path) => this.opened.has(known(path)),
      isRenamed: (node) => isRenamed(node.rules === trees.ours.rules ? 'ours' : 'theirs', node),
      remark: (about, { start }) => {
        const step = ours.job?.steps.find(({ span }) => touches(span, start));
        this.notes.add(
          about === 'note'
            ? 'Both sides changed a note, which now holds both texts.'
            : `Both sides encrypted a password${step ? ` of ${quoted(step.name)}` : ''} anew, as each save does, and that of ours is kept. If theirs changed it, enter it again.`,
        );
      },
    };
    const edits = mergeTrees(trees, judge);
    const stamp = JSON.stringify(edits);
    if (this.last?.edits === stamp && this.last.from === theirs) return this.last.merged;
    let merged = edits.length > 0 ? this.mended(reread(ours, edits)) : ours;
    if (base) merged = this.withTheirOrders(merged, { base, ours, theirs });
    this.last = { edits: stamp, from: theirs, merged };
    return merged;
  }

  /** What is wrong in the result although it is in neither side, each as a clause. */
  faultsOf(choose: Choose, more?: ReadonlyMap<string, Which>): Map<string, string> {
    return this.alignedFor(choose).harmIn(this.result(choose, more));
  }

  /** A clash that dictates a part settles all others within it. */
  meet(clash: Omit<Clash, 'key'>, key = digestOf(clash.path)): string {
    const { ours = [], theirs = [] } = clash.parts ?? {};
    const settled = ours.filter((path) => theirs.includes(path));
    for (const other of settled.length > 0 ? this.clashes.values() : [])
      if (settled.some((path) => `${other.path}/`.startsWith(`${path.replace(/\/$/, '')}/`)))
        this.clashes.delete(other.key);
    if (!this.clashes.has(key)) this.clashes.set(key, { ...clash, key });
    return key;
  }

  /** The paths of the parts in which the sides differ, with their identities. */
  parts(): [path: string, identity: string][] {
    return [...this.matters].flatMap(([path, { triples, value }]) => {
      const identity = value ? undefined : identityOf(triples[0] ?? {});
      return identity === undefined ? [] : [[path, identity]];
    });
  }

  private meetDispute(path: string, dispute: Dispute, isFirst: boolean): string {
    const { reason, cause, canTakeBoth } = dispute;
    const key = this.meet({ path, reason, canTakeBoth, matters: [] }, digestOf(cause ?? path));
    const { matters = [] } = this.clashes.get(key) ?? {};
    const startOf = ({ triples: [{ base, ours, theirs } = {}], value }: Matter): string =>
      String([base?.start, ours?.start, theirs?.start, value?.attribute]);
    if (isFirst && !matters.some((each) => startOf(each) === startOf(dispute)))
      matters.push(dispute);
    return key;
  }

  private audit(base: Node): void {
    const { ours, theirs } = this.first.trees;
    const breach = breachIn([base, ours, theirs, this.treeOf(this.result(OURS))]);
    if (!breach) return;
    const reason = 'the changes of both sides cannot be told apart for certain';
    const [path] = this.parts().find(([, identity]) => identity === breach[0]) ?? [];
    const matter = this.matters.get(path ?? '');
    this.meet(
      path && matter
        ? { path, reason, matters: [matter], parts: { ours: [path], theirs: [path] } }
        : { path: WHOLE, reason, matters: [] },
    );
  }

  private whole(choice: Choice): Side {
    const { ours, theirs } = this.versions;
    if (choice !== 'theirs') return ours;
    const [root, other] = [ours, theirs].map(({ document }) => document.xml.root) as [
      XmlElement,
      XmlElement,
    ];
    const text = transplanted(root, other.source.slice(other.start, other.end));
    return reread(ours, [{ span: root, text }]);
  }

  private noteNewNames({ renumbered }: Aligned): void {
    const job = this.versions.theirs.job;
    for (const { symbol, from, to } of renumbered) {
      const noun = symbol === 'step' ? job?.terms.step : job?.terms.hop;
      const doubts =
        job?.editor.tracesOf({
          symbol,
          name: from.name,
          key: symbol === 'link' ? from.name : from.key,
        }).doubts ?? [];
      this.notes.add(
        [
          `Both sides added a ${noun} ${quoted(from.name)}. That of theirs is now ${quoted(to.name)}.`.replace(
            / a (?=[aeiou])/,
            ' an ',
          ),
          ...doubts.map((doubt) => doubt.replace('…', 'this job')),
        ].join(' '),
      );
    }
  }

  private withTheirOrders(start: Side, { base, ours, theirs }: Versions & { base: Side }): Side {
    let merged = start;
    const wanted = reorderings(base.content, theirs.content);
    const own = wanted.length > 0 ? reorderings(base.content, ours.content) : [];
    for (const { sequence } of wanted) {
      if (own.some((each) => each.sequence.key === sequence.key)) continue;
      const rank = (key: string): number => sequence.items.findIndex((item) => item.key === key);
      const { items = [] } = merged.content.sequences.find(({ key }) => key === sequence.key) ?? {};
      const slots = items.filter(({ key }) => rank(key) >= 0);
      const order = slots.toSorted((a, b) => rank(a.key) - rank(b.key));
      const [from = [], to = []] = [slots, order].map((some) => some.map(({ span }) => span));
      merged = this.mended(reread(merged, rearranged(merged.document.text, from, to)));
    }
    return merged;
  }

  private withOurNames(path: string): string {
    return this.renamings
      .filter(isContested)
      .reduce(
        (text, { ours, theirs }) =>
          text
            .replaceAll(` ${theirs?.to.key}`, ` ${ours?.to.key}`)
            .replaceAll(`\n${theirs?.to.key}`, `\n${ours?.to.key}`),
        path,
      );
  }

  private mended(side: Side): Side {
    return reread(side, this.treeOf(side).rules.mend?.() ?? []);
  }

  private treeOf({ document, job }: Side): Node {
    const root = document.xml.root as XmlElement;
    return treeOf(root, this.format.mergeRules(root, job));
  }

  private alignedFor(choose: Choose): Aligned {
    const changesNames = ({ key, path, renaming }: Clash): boolean =>
      renaming ? choose(key) === 'theirs' : path.startsWith(twinPath('')) && choose(key) === 'both';
    const paths = [...this.clashes.values()].filter(changesNames).map(({ path }) => path);
    return cached(this.alignments, JSON.stringify(paths), () => {
      const named = aligned(this.versions, this.renamings, (path) =>
        paths.includes(path) ? 'theirs' : 'ours',
      );
      const all = { ...named, ...separated(named, ({ key }) => paths.includes(twinPath(key))) };
      const { base, ours, theirs } = all;
      return {
        ...all,
        trees: {
          base: base && this.treeOf(base),
          ours: this.treeOf(ours),
          theirs: this.treeOf(theirs),
        },
        harmIn: harmFinder(all, this.project),
      };
    });
  }
}

function reread(side: Side, edits: readonly TextEdit[]): Side {
  const result = edits.length > 0 ? side.reread(applyEdits(side.document.text, edits)) : side;
  if (!result) throw new Refusal('the changes of the two sides do not fit together as XML');
  return result;
}
