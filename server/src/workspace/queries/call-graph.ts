import type { Summary } from '../../model/summary';
import { groupBy } from '../../text/collections';
import type { CallEdge, Caller, Calls, Project } from './project';

/** Each round follows variables one call further down. Real projects need two or three. */
const MAX_ROUNDS = 8;

/** A callee can depend on variables, and those on the callers, so it takes rounds. */
export class CallGraph implements Calls {
  edges: readonly CallEdge[] = [];
  jobIds: readonly string[] = [];
  private isStarted = false;
  private incoming = new Map<string, CallEdge[]>();
  private outgoing = new Map<string, CallEdge[]>();

  constructor(private readonly project: Project) {}

  build(): void {
    if (this.isStarted) return;
    this.isStarted = true;
    const current = this.project
      .all()
      .filter((file) => file.isJob && !this.project.isRetired(file));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const before = this.edges;
      const usesVariables = this.collect(current);
      const isSettled =
        before.length === this.edges.length &&
        before.every(
          ({ from, to }, index) => from === this.edges[index]?.from && to === this.edges[index].to,
        );
      if (!usesVariables || isSettled) break;
    }
  }

  callersOf(id: string): Caller[] {
    return (this.incoming.get(id) ?? []).flatMap((edge) => {
      const caller = this.project.byId(edge.from);
      const call = caller?.calls[edge.index];
      return call ? { caller, call, edge } : [];
    });
  }

  edgesFrom(id: string): readonly CallEdge[] {
    return this.outgoing.get(id) ?? [];
  }

  /** Returns whether any call used a variable. */
  private collect(starts: readonly Summary[]): boolean {
    const jobs = new Set(starts);
    const edges: CallEdge[] = [];
    let anyUsesVariables = false;
    // A set also visits what is added meanwhile: old versions, and callees outside the index.
    for (const job of jobs) {
      for (const [index, call] of job.calls.entries()) {
        if (call.runs !== 'job') continue;
        const { callees, usesVariables = false } = this.project.resolve(call, job);
        anyUsesVariables ||= usesVariables;
        for (const callee of callees) {
          const isCertain = call.owner.isActive && !usesVariables && callee.match !== 'guess';
          edges.push({ from: job.id, to: callee.id, index, callee, isCertain });
          const called = this.project.byId(callee.id);
          if (called?.isJob) jobs.add(called);
        }
      }
    }
    this.edges = edges;
    this.jobIds = [...jobs].map(({ id }) => id);
    this.incoming = groupBy(edges, ({ to }) => to);
    this.outgoing = groupBy(edges, ({ from }) => from);
    return anyUsesVariables;
  }
}
