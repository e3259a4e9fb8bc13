// Ties the queries together: a call can depend on variables, and those on the calls.
import { formatNamed } from '../../formats';
import type { Values } from '../../formats/format';
import type { Call, Callee, Resolution } from '../../model/calls';
import type { Summary } from '../../model/summary';
import { FileIndex } from '../index/file-index';
import { CallGraph } from './call-graph';
import type { Caller, Project } from './project';
import { redactorOf } from './secrets';
import { valuesOf } from './variables';

interface Remembered {
  readonly resolution: Resolution;
  readonly edges?: CallGraph['edges'];
}

const NOT_YET: Resolution = { callees: [], failure: 'variable', usesVariables: true };

export class LinkedProject extends FileIndex implements Project {
  /** The name of a list of values can hold variables, for which no such list is searched in turn. */
  private isFindingValues = false;

  jobs(): Summary[] {
    return this.graph.jobIds.flatMap((id) => this.byId(id) ?? []);
  }

  get graph(): CallGraph {
    const graph = this.derive('graph', () => new CallGraph(this));
    // Building it asks for the callers found so far, so it must be in place first.
    graph.build();
    return graph;
  }

  callersOf(job: Summary): readonly Caller[] {
    return this.graph.callersOf(job.id);
  }

  valuesOf(job: Summary, name: string): Values {
    return valuesOf(job, name, this);
  }

  isSecret(variable: string): boolean {
    return redactorOf(this).isSecret(variable);
  }

  resolve(call: Call, caller: Summary): Resolution {
    if (!caller.path) return { callees: [], failure: 'elsewhere' };
    if (this.isFindingValues) return NOT_YET;
    const known = this.derive('resolutions', () => new WeakMap<Call, Remembered>());
    const { resolution: earlier, edges } = known.get(call) ?? {};
    // What rests on variables only holds for the callers that were known then.
    if (earlier && (!edges || edges === this.graph.edges)) return earlier;
    if (call.runs === 'variables') this.graph.build();
    this.isFindingValues = call.runs === 'variables';
    try {
      const found = formatNamed(caller.format).resolveCall(call, caller, this);
      const resolution = { ...found, callees: found.callees.map((each) => this.asIndexed(each)) };
      known.set(call, {
        resolution,
        edges: resolution.usesVariables ? this.graph.edges : undefined,
      });
      return resolution;
    } finally {
      this.isFindingValues = false;
    }
  }

  private asIndexed(callee: Callee): Callee {
    return callee.id === callee.path ? { ...callee, id: this.indexedPathOf(callee.path) } : callee;
  }
}
