// What every query gets: the index, and the links between its files.
import type { Surroundings } from '../../formats/format';
import type { Call, Callee, Resolution } from '../../model/calls';
import type { Summary } from '../../model/summary';
import type { FileIndex } from '../index/file-index';

export interface Project extends FileIndex, Pick<Surroundings, 'valuesOf' | 'isSecret'> {
  readonly graph: Calls;
  /** Deleted jobs and old versions only count while another job calls them. */
  jobs(): Summary[];
  callersOf(job: Summary): readonly Caller[];
  resolve(call: Call, caller: Summary): Resolution;
}

/** Which job calls which. */
export interface Calls {
  readonly edges: readonly CallEdge[];
  readonly jobIds: readonly string[];
  callersOf(id: string): Caller[];
  edgesFrom(id: string): readonly CallEdge[];
}

export interface CallEdge {
  readonly from: string;
  readonly to: string;
  /** Its place among the caller's calls. */
  readonly index: number;
  readonly callee: Callee;
  /** It runs, and no guess or variable went into it. */
  readonly isCertain: boolean;
}

export interface Caller {
  readonly caller: Summary;
  readonly call: Call;
  readonly edge: CallEdge;
}
