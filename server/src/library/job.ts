// One job as scripts see it. All that is declared here is a promise to them.
import type { HopKind } from '../model/results';

export interface Attributes {
  /** The first setting at a path such as `file/name`, as stored. Undefined if it is empty or absent. */
  getAttribute(path: string): string | undefined;
  /** Every setting at a path such as `fields/field/name`, empty ones included. */
  getAttributes(path: string): string[];
}

export interface Job extends Attributes {
  readonly format: 'kettle' | 'talend';
  readonly kind: 'transformation' | 'job' | 'joblet' | 'route';
  readonly name: string;
  readonly steps: readonly Step[];
  readonly hops: readonly Hop[];
  readonly connections: readonly Connection[];
  readonly parameters: readonly Parameter[];
  /** Those that the engine would run. */
  enabledSteps(): Step[];
  disabledSteps(): Step[];
  enabledHops(): Hop[];
  disabledHops(): Hop[];
  /** Those for rejected rows, and Talend's triggers on an error. */
  errorHops(): Hop[];
}

export interface Step extends Attributes {
  readonly name: string;
  readonly type: string;
  readonly enabled: boolean;
}

export interface Hop extends Attributes {
  /** Spelt as the step spells its name. */
  readonly from: string;
  readonly to: string;
  readonly enabled: boolean;
  readonly kind: HopKind;
}

export interface Connection extends Attributes {
  readonly name: string;
}

export interface Parameter extends Attributes {
  readonly name: string;
}

export interface ParseOptions {
  /** Which job of a repository export to read. */
  readonly job?: string;
}
