// The form of a step, a hop or a job. Each control carries the operation that its value completes.
import type { CodeLanguage } from '../model/details';
import type { Operation, RowInput } from '../model/operations';
import type { SettingKind } from '../model/settings';
import type { Problem } from './views';

export type { StepTypeOffer } from '../model/editor';
export type { Operation, RowInput };

export interface Form {
  readonly items: readonly (FormValue | FormList)[];
  /** Fields that come in, for a condition. */
  readonly inputs: readonly Option[];
  /** Fields that earlier steps have and this one does not get. */
  readonly carriable: readonly Option[];
  /** The schemas that can get a column. */
  readonly outputs: readonly string[];
}

export interface Control {
  readonly label: string;
  readonly kind: SettingKind;
  readonly options?: readonly Option[];
  /** A new row cannot be without it. */
  readonly neededAs?: string;
  /** It is only shown on request. */
  readonly isRare?: boolean;
}

export interface Cell {
  /** The value goes under the key `into`. */
  readonly edit: { readonly operation: Partial<Operation>; readonly into: string };
  /** For a flag, "on" or "off". */
  readonly text: string;
  /** It is a secret as a whole, so it can only be replaced. */
  readonly isHidden?: boolean;
  readonly isReadOnly?: boolean;
  /** Why it is read-only as things are. */
  readonly lock?: string;
  readonly opens?: {
    readonly key: string;
    readonly title: string;
    readonly language: CodeLanguage;
  };
  readonly problems?: readonly Problem[];
}

export interface FormValue extends Control, Cell {
  readonly key: string;
}

export interface FormList {
  /** Its path. */
  readonly key: string;
  readonly label: string;
  readonly isRare?: boolean;
  readonly isFixed?: boolean;
  readonly columns: readonly Control[];
  readonly rows: readonly (readonly Cell[])[];
  /** More than `rows` has, in a very long list. */
  readonly rowCount: number;
  /** What "Get fields" adds. Absent for a list that is not about fields. */
  readonly offered?: readonly RowInput[];
}

export interface Option {
  readonly text: string;
  readonly label?: string;
}

export interface EditOutcome {
  /** What was done, in one line. */
  readonly summary: string;
  /** The ids of a step before and after it got another name. */
  readonly renamed?: { readonly from: string; readonly to: string };
  /** The id of the step or hop that was made. */
  readonly made?: string;
  readonly notes: readonly string[];
}
