// The figures for planning a migration. The keys are a contract; see docs/report.md.
import type { Severity } from '../model/results';

export interface SurveyFinding {
  readonly line: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export interface JobName {
  readonly name: string;
  readonly file: string;
}

export interface JobRow extends JobName {
  readonly format: string;
  readonly kind: string;
  readonly steps: number;
  readonly disabledSteps: number;
  readonly hops: number;
  readonly complexity: number;
  readonly codeLines: number;
  readonly calls: number;
  readonly callers: number;
  readonly errors: number;
  readonly warnings: number;
  readonly entryPoint: boolean;
  readonly damaged: boolean;
}

export interface Inventory {
  readonly jobs: readonly JobRow[];
  readonly entryPoints: readonly JobName[];
  readonly uncalled: readonly JobName[];
  readonly stepTypes: readonly {
    format: string;
    type: string;
    name: string;
    stock: boolean;
    count: number;
    jobs: number;
  }[];
  readonly connections: readonly { name: string; database: string; usedBy: readonly JobName[] }[];
  readonly datasets: readonly {
    kind: string;
    name: string;
    place: string;
    readBy: readonly JobName[];
    writtenBy: readonly JobName[];
  }[];
}
