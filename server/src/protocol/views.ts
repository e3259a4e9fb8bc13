// Plain data for whatever draws a job. Secrets in it are already masked.
import type { DatasetKind } from '../model/datasets';
import type { Detail, Table } from '../model/details';
import type { Category, Hop, HopKind, Point } from '../model/job';
import type { MappingEntry, MappingTable } from '../model/rows';
import type { Range } from '../text/lines';
import type { Span } from '../text/span';
import type { FileDiff } from './diff';
import type { Mark } from './diff-wording';
import type { MergeState } from './merge';

export interface Card {
  readonly title: string;
  readonly subtitle: string;
  /** A sentence on whether it runs. */
  readonly status?: string;
  readonly isIdle?: boolean;
  readonly description?: string;
  readonly links: readonly LinkGroup[];
  readonly details: readonly Detail[];
  readonly fields?: FieldList;
  /** The views of its own that the step has. */
  readonly views?: readonly StepView[];
}

export const VIEW_TITLES = { mapping: 'Show mapping', preview: 'Preview rows' };
export type StepView = keyof typeof VIEW_TITLES;

export interface FieldList {
  /** The names of those that come in. Absent for a hop, and for a step without input. */
  readonly input?: readonly string[];
  /** Those that go out, and then those that are dropped. */
  readonly items: readonly FieldItem[];
  /** Why there may be more, as a sentence. */
  readonly opening?: string;
}

export interface FieldItem {
  readonly name: string;
  readonly type: string;
  /** What this step does to it. */
  readonly change?: 'added' | 'renamed' | 'changed' | 'dropped';
  /** Its old name, or its expression. */
  readonly note?: string;
}

/** Where a field travels: the ids of the steps, each with what it is called there, and of the hops. */
export interface FieldRoute {
  readonly steps: readonly (readonly [id: string, names: readonly string[]])[];
  /** The columns of tables and files that it starts at. */
  readonly sources: readonly string[];
  readonly hops: readonly string[];
}

export interface MappingView {
  readonly title: string;
  readonly tables: readonly MappingViewTable[];
}

export interface MappingViewTable {
  readonly side: MappingTable['side'];
  readonly name: string;
  readonly notes: readonly string[];
  readonly range: Range;
  readonly entries: readonly MappingViewEntry[];
}

export interface MappingViewEntry extends Omit<MappingEntry, 'span' | 'field' | 'reads'> {
  readonly id: number;
  readonly range: Range;
  /** The entries that its expression reads. */
  readonly from: readonly number[];
  readonly problem?: string;
}

/** With neither `table` nor `notice`, the user must choose a sample. */
export interface Preview {
  readonly title: string;
  readonly sample?: string;
  readonly table?: Table;
  readonly rowCount?: number;
  readonly notice?: string;
}

export interface LinkGroup {
  readonly label: string;
  readonly links: readonly Link[];
}

/** Leads to a step of the same file, or to a `target`. With neither, what it names does not exist. */
export interface Link {
  readonly text: string;
  readonly note?: string;
  readonly id?: string;
  /** The id of the dataset that it names. */
  readonly dataset?: string;
  readonly span?: Span;
  readonly target?: Target;
}

/** A place in any file. */
export interface Target {
  readonly path: string;
  readonly range: Range;
  /** Set when the place stands for a whole job. */
  readonly job?: { readonly name: string; readonly part?: number };
}

export interface TreeItem {
  /** Unique among its siblings. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly kind:
    | 'section'
    | 'job'
    | 'subjob'
    | 'recursion'
    | 'unresolved'
    | 'connection'
    | 'variable'
    | 'file'
    | DatasetKind;
  readonly hasChildren: boolean;
  readonly target?: Target;
}

export interface GraphResult {
  /** With a notice, this is what is left of a damaged file. */
  readonly graph?: Graph;
  readonly notice?: string;
  /** The file has Git's markers. */
  readonly isConflicted?: boolean;
  /** For an export: the jobs to choose from, and the one that is shown. */
  readonly parts?: { readonly names: readonly string[]; readonly shown: number };
}

export interface Graph {
  readonly name: string;
  readonly stepNoun: string;
  readonly hopNoun: string;
  /** Steps and hops can be added to it. */
  readonly canGrow?: boolean;
  /** Its nodes are jobs, so there is no one file behind it. */
  readonly isProject?: boolean;
  /** It can be too large to take in, so it opens on one node and grows from there. */
  readonly explores?: { readonly start?: string };
  /** It shows two versions at once, and these are their differences. */
  readonly review?: FileDiff;
  readonly merge?: MergeState;
  readonly run?: RunState;
  /** What the picture leaves out. */
  readonly remark?: string;
  /** In the order in which they start. */
  readonly groups: readonly GraphGroup[];
  /** Dependencies that have no hop. */
  readonly ties: readonly GraphEdge[];
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly notes: readonly GraphNote[];
  /** Those that belong to no node or edge. */
  readonly problems: readonly Problem[];
}

export interface GraphGroup {
  readonly title: string;
  readonly members: readonly string[];
}

export interface RunState {
  /** Those that lead from the run's outermost job to this one. */
  readonly calls: readonly RunCall[];
  /** How the whole run ended. */
  readonly verdict: string;
  readonly hasFailed: boolean;
  /** The nodes in or behind which the failure may lie. */
  readonly suspects: readonly string[];
}

export interface RunCall {
  /** Of the step that calls. */
  readonly id: string;
  readonly caller: string;
}

export interface GraphNode {
  readonly id: string;
  readonly name: string;
  /** The step's real name, when `name` is its label. */
  readonly identifier?: string;
  readonly typeName: string;
  readonly summary: string;
  readonly category: Category;
  /** A ghost stands for a step that a hop names but that does not exist. */
  readonly state: 'active' | 'idle' | 'ghost';
  readonly copies?: string;
  /** It stands for a job, or runs one, whose graph can be opened. */
  readonly opens?: boolean;
  /** How many of its neighbours are not shown. */
  readonly hidden?: number;
  readonly position?: Point;
  /** A word at its edge: in a merge whose change it has, and in a run what became of it. */
  readonly tag?: { readonly text: string; readonly tone?: 'good' | 'bad' | 'doubt' };
  readonly change?: Mark;
  readonly problems: readonly Problem[];
}

export interface GraphEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly kind: HopKind | 'tie' | 'call' | 'likely-call' | 'reads' | 'writes' | 'updates' | 'uses';
  readonly trigger?: Hop['trigger'];
  readonly label?: string;
  readonly enabled: boolean;
  readonly change?: Mark;
  readonly problems: readonly Problem[];
}

export interface GraphNote {
  readonly text: string;
  readonly position: Point;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The ids of the other steps that take part. */
  readonly involves?: readonly string[];
}

export type { Code, Detail, Table } from '../model/details';
export type { Category, Point } from '../model/job';
