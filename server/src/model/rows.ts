// The rows that travel along hops, and what each of their fields is made from.
import { lazy } from '../text/collections';
import type { Span } from '../text/span';
import type { DatasetColumn, DatasetUse } from './datasets';
import type { Consequence, Hop, Job, Step } from './job';
import type { ColumnDefinition } from './sql';

/** A step that passes a field on untouched passes on this very object. */
export interface Field {
  readonly name: string;
  /** Empty when it is not known. */
  readonly type: string;
  /** The step that gave it this name and value. */
  readonly step: Step;
  readonly span?: Span;
  /** A `copied` field is its sources under the same name. An `assumed` one is read from an open row. */
  readonly change: 'added' | 'renamed' | 'changed' | 'copied' | 'assumed';
  readonly expression?: string;
  readonly sources: () => readonly Field[];
  /** Where outside the job its value comes from. */
  readonly origins?: readonly DatasetColumn[];
  /** The name that a run may give it instead. */
  readonly otherName?: () => string | undefined;
  /** A database chooses the letter case of its name, as Oracle does capitals. */
  readonly isOfAnyCase?: boolean;
  /** For a document: the values in it, named by their paths. */
  readonly parts?: () => readonly Field[];
}

export interface Row {
  readonly fields: readonly Field[];
  /** Set when there may be more fields than these. */
  readonly opening?: Opening;
}

export interface Opening {
  readonly step: Step;
  /** The same for all steps with this cause. Completes "… because". */
  readonly reason: string;
  /** The field of this name that the row must have, since a step reads it. */
  readonly assume: (name: string) => Field;
}

/** A place where a setting or an expression names a field. */
export interface FieldRead {
  readonly name: string;
  readonly span: Span;
  /** The row in which it is looked up. Absent when that itself does not exist. */
  readonly row: Row | undefined;
  readonly field: Field | undefined;
  /** What the row is called, unless it is the step's input. */
  readonly rowName?: string;
  /** Absent when an unknown name does no harm, or cannot be judged. */
  readonly ifUnknown?: Consequence;
}

export interface ColumnWrite extends DatasetColumn {
  readonly field: Field;
}

/** What one step does to rows. */
export interface StepRows {
  /** Absent when no rows come in. */
  readonly input: () => Row | undefined;
  /** Without a hop, its main output. */
  readonly output: (hop?: Hop) => Row;
  readonly reads: () => readonly FieldRead[];
  readonly writes: () => readonly ColumnWrite[];
  /** Columns that it reads from outside without making fields of them, as for a filter or a join. */
  readonly consults?: () => readonly DatasetColumn[];
  /** Fields whose names become a part of what it makes, and as what, such as "element". */
  readonly exposes?: () => readonly { readonly field: Field; readonly as: string }[];
  /** For an outer join: whether this field of an input is null in a row without a match. */
  readonly mayLack?: (field: Field) => boolean;
  /** The hops whose rows it takes as one stream, so that they must be laid out alike. */
  readonly merges?: readonly Hop[];
  /** It fails if they are not. */
  readonly insistsOnLayout?: boolean;
  /** For a step that runs a job: the row that it hands to this step of that job. */
  readonly hands?: (inner: Step) => Row | undefined;
  /** The fields from which it sets a key of the job's shared map. */
  readonly keys?: (key: string) => readonly Field[];
  readonly mapping?: () => Mapping;
}

/** The rows of one job. */
export interface JobRows {
  readonly job: Job;
  readonly of: (step: Step) => StepRows;
  readonly on: (hop: Hop) => Row | undefined;
  readonly outside: Outside;
}

/** Rows that cross files. Each gives nothing where the row cannot be known. */
export interface Outside {
  /** Without this, only callees are known. */
  readonly seesProject: boolean;
  /** The rows of the job that the step runs, when it is handed these. */
  callee(step: Step, hands: NonNullable<StepRows['hands']>): JobRows | undefined;
  /** The rows that callers hand to this step. */
  given(step: Step): readonly Row[] | undefined;
  /** The rows that the project writes into the dataset. */
  stored(dataset: DatasetUse): readonly Row[] | undefined;
  /** The columns that the project's SQL gives the table. */
  columns(dataset: DatasetUse): readonly ColumnDefinition[] | undefined;
}

/** What a mapping step joins and computes, table by table. */
export interface Mapping {
  readonly tables: readonly MappingTable[];
}

export interface MappingTable {
  readonly side: 'input' | 'variables' | 'output';
  readonly name: string;
  readonly span: Span;
  /** Such as "inner join". */
  readonly notes: readonly string[];
  readonly entries: readonly MappingEntry[];
}

export interface MappingEntry {
  readonly name: string;
  readonly type: string;
  /** How deep it lies in a tree. */
  readonly depth: number;
  readonly span: Span;
  readonly role: 'value' | 'key' | 'filter';
  readonly flags: readonly string[];
  readonly expression: string;
  /** What it stands for, and what its expression reads. */
  readonly field?: Field;
  readonly reads: readonly FieldRead[];
}

export const NO_SOURCES = (): readonly Field[] => [];

/** `make` says where a field that is assumed comes from. */
export function openingAt(
  step: Step,
  reason: string,
  make?: (name: string) => Partial<Pick<Field, 'origins' | 'sources'>>,
): Opening {
  const assumed = new Map<string, Field>();
  return {
    step,
    reason,
    assume(name) {
      const made = lazy(() => make?.(name));
      const field = assumed.get(name.toLowerCase()) ?? {
        name,
        type: '',
        step,
        change: 'assumed',
        sources: () => made()?.sources?.() ?? [],
        get origins() {
          return made()?.origins;
        },
      };
      assumed.set(name.toLowerCase(), field);
      return field;
    },
  };
}
