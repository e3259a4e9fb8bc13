// The changes that can be asked for. The keys are a contract with users' scripts; see docs/editing.md.

/** `null` takes the setting out of the file. */
export type SettingInput = string | number | boolean | null;

/** A path or label; or a list, a row by its place from 0 or its first cell, and a cell. */
export type SettingName = string | readonly (string | number)[];

export type RowInput = Readonly<Record<string, SettingInput>>;

export const HOP_ROLES = [
  'main',
  'true',
  'false',
  'case',
  'error',
  'lookup',
  'success',
  'failure',
  'always',
] as const;

export type HopRole = (typeof HOP_ROLES)[number];

interface NewStep {
  readonly type: string;
  readonly name?: string;
  /** A list takes an array of rows. */
  readonly settings?: Readonly<Record<string, SettingInput | readonly RowInput[]>>;
}

interface Ends {
  readonly from: string;
  readonly to: string;
}

interface Role {
  readonly kind?: HopRole;
  /** For a case. Without it, the hop is the default. */
  readonly value?: string;
}

/** Without a step, the list is the job's own. */
interface InList {
  readonly step?: string;
  readonly list: string;
}

type Op<Name extends string, Arguments> = { readonly op: Name } & Readonly<Arguments>;

export type Operation =
  | Op<'addStep', NewStep & Role & { after?: string }>
  | Op<'insertStep', NewStep & Ends>
  | Op<'duplicateStep', { step: string; name?: string }>
  | Op<'deleteStep', { step: string; bridge?: boolean }>
  | Op<'renameStep', { step: string; name: string }>
  | Op<'moveStep', { step: string; x: number; y: number }>
  | Op<'switchStep', { step: string; enabled: boolean }>
  | Op<'connect', Ends & Role>
  | Op<'disconnect', Ends>
  | Op<'switchHop', Ends & { enabled: boolean }>
  | Op<'setHopKind', Ends & Role & { kind: HopRole }>
  | Op<'set', { step?: string; setting: SettingName; value: SettingInput }>
  | Op<'setCode', { step: string; code?: string; text: string }>
  | Op<'addRow', InList & { index?: number; values?: RowInput }>
  | Op<'removeRow', InList & { index: number | string }>
  | Op<'moveRow', InList & { index: number | string; to: number }>
  | Op<'renameField', { step: string; field: string; name: string }>
  | Op<'carryField', { field: string; to: string }>
  | Op<'addColumn', { step: string; name: string; type?: string; output?: string }>;

export type OperationOf<Name extends Operation['op']> = Extract<Operation, { op: Name }>;
