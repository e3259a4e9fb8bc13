// Plain data for whatever draws a job. Secrets in it are already masked.
import type { Detail } from '../model/details';
import type { Category, Hop, HopKind, Point } from '../model/job';
import type { Span } from '../text/span';

export interface Card {
  readonly title: string;
  readonly subtitle: string;
  /** A sentence on whether it runs. */
  readonly status?: string;
  readonly isIdle?: boolean;
  readonly description?: string;
  readonly links: readonly LinkGroup[];
  readonly details: readonly Detail[];
}

export interface LinkGroup {
  readonly label: string;
  readonly links: readonly Link[];
}

/** Leads to a step of the same file. Without `id` and `span`, the step does not exist. */
export interface Link {
  readonly text: string;
  readonly note?: string;
  readonly id?: string;
  readonly span?: Span;
}

export interface GraphResult {
  /** With a notice, this is what is left of a damaged file. */
  readonly graph?: Graph;
  readonly notice?: string;
}

export interface Graph {
  readonly name: string;
  readonly stepNoun: string;
  readonly hopNoun: string;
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
  readonly position?: Point;
  readonly problems: readonly Problem[];
}

export interface GraphEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly kind: HopKind | 'tie';
  readonly trigger?: Hop['trigger'];
  readonly label?: string;
  readonly enabled: boolean;
  readonly problems: readonly Problem[];
}

export interface GraphNote {
  readonly text: string;
  readonly position: Point;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}
