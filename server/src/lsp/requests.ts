// The requests that ETL Lens adds to the protocol, for the graph.
import type { Position, Range } from 'vscode-languageserver';
import type { Card, GraphResult } from '../features/views';

export interface CustomRequests {
  'etlLens/graph': { params: { uri: string }; result: GraphResult };
  /** Without an id, the card of the whole job. */
  'etlLens/card': { params: { uri: string; id?: string }; result: Card };
  /** Without an id, the range of the syntax problem. */
  'etlLens/rangeOfItem': { params: { uri: string; id?: string }; result: Range };
  'etlLens/itemAt': { params: { uri: string; position: Position }; result: string };
}

export type ParamsOf<Method extends keyof CustomRequests> = CustomRequests[Method]['params'];

/** Null when the document is not open, or holds no such thing. */
export type ResultOf<Method extends keyof CustomRequests> = CustomRequests[Method]['result'] | null;
