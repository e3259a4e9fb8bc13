import type { Owner } from '../model/calls';
import type { JobEditor } from '../model/editor';
import type { Hop, Job, Step } from '../model/job';
import type { Operation } from '../model/operations';
import type { Severity } from '../model/results';
import type { JobRows } from '../model/rows';
import type { Summary } from '../model/summary';
import type { Span, TextEdit } from '../text/span';
import type { JobDocument } from '../workspace/files/document';
import type { Project } from '../workspace/queries/project';

export type { Severity };

export interface Rule {
  /** Stable: users' scripts rely on it. It also names the rule's page in docs/rules. */
  readonly id: string;
  /** For reports that do not set their own. */
  readonly severity: Severity;
  /** Whether the editor fades the range, as it does unused code. */
  readonly fades?: boolean;
  /** For reports that do not set their own. Without this, a finding holds whatever runs. */
  readonly needs?: Need;
  /** What it finds may be filled in by the job that uses this one as a template. */
  readonly sparesTemplates?: boolean;
  /** Runs on well-formed jobs only. */
  readonly check?: (context: RuleContext) => Iterable<Report>;
  /** Runs on what the index keeps of a well-formed job, once the other files are known. */
  readonly checkLinks?: (job: Summary, project: Project) => Iterable<Report>;
  /** Runs on every file. */
  readonly checkSyntax?: (document: JobDocument) => Iterable<Report>;
}

/** How far a run must get with a finding's step for it to matter: to its start, or to a first row. */
export type Need = 'start' | 'rows';

export interface RuleContext {
  readonly job: Job;
  readonly document: JobDocument;
  readonly project: Project;
  readonly rows: JobRows;
}

export interface Report {
  readonly span: Span;
  readonly message: string;
  readonly severity?: Severity;
  readonly needs?: Need;
  /** The message less its consequence, for a broken name. It is told where no run gets there. */
  readonly fact?: string;
  /** What gets the badge in the graph. */
  readonly subject?: Step | Hop | Owner;
  /** The other steps that take part, which the graph lights. */
  readonly involves?: readonly Step[];
  /** Findings with the same one have one cause. It is never shown. */
  readonly cause?: string;
  /** For a baseline, where the names in the message depend on the order of the file. */
  readonly about?: readonly string[];
  readonly related?: { readonly span: Span; readonly message: string };
  readonly fixes?: readonly Fix[];
}

export interface Fix {
  readonly title: string;
  /** Computed on demand. */
  readonly edits: ((editor: JobEditor) => TextEdit[]) | readonly Operation[];
  /** Whether it is very likely what the author meant. */
  readonly isPreferred?: boolean;
  /** Whether it leaves what the steps do alone, so that it may be applied unasked. */
  readonly isSafe?: boolean;
}

export interface Finding extends Report {
  readonly rule: Rule;
  readonly about: readonly string[];
  readonly severity: Severity;
}
