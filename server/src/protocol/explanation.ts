// What `explain` gives, with secrets masked. The keys are a contract with users' scripts.
import type { Detail } from '../model/details';

export interface Explanation {
  readonly name: string;
  readonly kind: string;
  readonly file: string;
  readonly description: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly callers: readonly string[];
  /** Its parameters, connections and notes. */
  readonly details: readonly Detail[];
  /** In the order of the flow. */
  readonly steps: readonly ExplainedStep[];
  readonly unknown: readonly string[];
}

export interface ExplainedStep {
  readonly name: string;
  readonly type: string;
  readonly line: number;
  /** Its subjob, in Talend. */
  readonly group?: string;
  readonly runs: boolean;
  readonly description: string;
  /** Where its rows come from and go, and the settings that are in effect. */
  readonly details: readonly Detail[];
  /** What it writes. */
  readonly columns: readonly TargetColumn[];
}

export interface TargetColumn {
  readonly dataset: string;
  readonly column: string;
  readonly type: string;
  /** How the value is made, from the last step back to the first. Empty for a plain copy. */
  readonly making: readonly {
    readonly step: string;
    readonly field: string;
    readonly expression?: string;
    readonly from: readonly string[];
  }[];
  /** The outer joins that leave it, or a field that it is made from, null. */
  readonly unmatched: readonly { readonly step: string; readonly field: string }[];
  /** The columns of tables and files that it starts from. */
  readonly sources: readonly string[];
}
