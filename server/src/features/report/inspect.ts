import { type HopKind, isDisabled, type Job } from '../../model/job';

/** The keys are a contract with users' scripts; see docs/command-line.md. */
export interface Inspection {
  readonly format: string;
  readonly kind: string;
  readonly name: string;
  readonly deleted?: boolean;
  readonly superseded?: boolean;
  readonly steps: readonly { name: string; type: string; disabled: boolean }[];
  readonly hops: readonly { from: string; to: string; enabled: boolean; kind: HopKind }[];
  readonly connections: readonly { name: string }[];
  readonly parameters: readonly { name: string; defaultValue: string }[];
}

export function inspect(job: Job): Inspection {
  return {
    format: job.format,
    kind: job.kind,
    name: job.name,
    deleted: job.revision?.isDeleted,
    superseded: job.revision?.isSuperseded,
    steps: job.steps.map((step) => ({
      name: step.name,
      type: step.type,
      disabled: isDisabled(step),
    })),
    hops: job.hops.map(({ from, to, enabled, kind }) => ({
      from: from.name,
      to: to.name,
      enabled,
      kind,
    })),
    connections: job.connections.map(({ name }) => ({ name })),
    parameters: job.parameters.map(({ name, defaultValue }) => ({ name, defaultValue })),
  };
}
