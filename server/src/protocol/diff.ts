// What a diff gives, as plain data with secrets masked. The keys are a contract with users' scripts.
import type { Subject } from '../model/results';

/** Both count from 1. A version that lacks the thing has no line. */
export interface Lines {
  readonly oldLine?: number;
  readonly line?: number;
}

export type ChangeKind =
  | `${Subject}-${'added' | 'removed' | 'changed'}`
  | `${'step' | 'hop' | 'connection' | 'parameter'}-renamed`
  | `hop-${'enabled' | 'disabled'}`
  | 'order-changed'
  | 'version-added'
  /** All the differences that a save by the tool may explain. */
  | 'resaved'
  | `file-${'added' | 'removed' | 'changed' | 'moved' | 'unreadable'}`;

export interface Change extends Lines {
  readonly kind: ChangeKind;
  /** The job that it is in. */
  readonly job?: string;
  readonly name?: string;
  readonly oldName?: string;
  /** The ends of a hop. */
  readonly from?: string;
  readonly to?: string;
  readonly message: string;
  readonly settings: readonly SettingChange[];
  /** Of a removed step, those besides its code. They are only printed on request. */
  readonly lostSettings?: readonly SettingChange[];
}

export interface SettingChange extends Lines {
  readonly kind: 'changed' | 'added' | 'removed' | 'reordered';
  /** The way to it from its step, such as `field "total" › type`. */
  readonly setting: string;
  readonly old?: string;
  readonly new?: string;
  /** The same three in the words of the design tool, such as `Field "total" › Type`. */
  readonly words?: Words;
  /** In place of `old` and `new` for a text of several lines. Each starts with "+", "-", " " or "…". */
  readonly lines?: readonly string[];
  /** Set when what differs is masked. */
  readonly secret?: 'changed' | 'may have changed';
}

export interface Words {
  readonly setting: string;
  readonly old?: string;
  readonly new?: string;
  /** In place of the values, such as "switched off". */
  readonly remark?: string;
}

export interface Consequence {
  readonly kind: 'problem' | 'fields' | 'dataset';
  readonly job?: string;
  readonly message: string;
  readonly rule?: string;
  readonly severity?: 'error' | 'warning';
  readonly line?: number;
}

/** With the node or edge that it is about. */
export type Drawn<Item> = Item & { readonly id?: string };

export interface FileDiff {
  readonly changes: readonly Drawn<Change>[];
  readonly consequences: readonly Drawn<Consequence>[];
}

export interface Diff {
  readonly changes: (Change & { readonly file: string; readonly oldFile?: string })[];
  readonly consequences: (Consequence & { readonly file: string })[];
}

export interface EditResult extends Diff {
  /** What else the operations change, or leave undone. */
  readonly notes: string[];
  readonly written: boolean;
}
