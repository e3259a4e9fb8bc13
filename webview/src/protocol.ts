// The messages between the extension and the graph's webview.
import type { Card, GraphResult, Target } from '../../server/src/features/views';

export type ExportFormat = 'svg' | 'png';

export type ToWebview =
  | { readonly type: 'graph'; readonly result: GraphResult }
  | { readonly type: 'card'; readonly id: string | undefined; readonly card: Card | null }
  /** The names of the jobs through which the user came here, the outermost first. */
  | { readonly type: 'trail'; readonly names: readonly string[] }
  | { readonly type: 'cursorMoved'; readonly id: string };

export type FromWebview =
  /** Also sent to ask for another of the jobs in an export. */
  | { readonly type: 'ready'; readonly part: number | undefined }
  /** Opens the graph of the job that the node runs or stands for. */
  | { readonly type: 'drill'; readonly id: string }
  | { readonly type: 'goBack'; readonly index: number }
  | { readonly type: 'open'; readonly target: Target }
  /** Without an id, the card of the whole job. */
  | { readonly type: 'requestCard'; readonly id: string | undefined }
  /** Without an id, the place where the file is damaged. */
  | { readonly type: 'reveal'; readonly id: string | undefined; readonly takeFocus: boolean }
  | { readonly type: 'export'; readonly format: ExportFormat; readonly base64: string }
  | { readonly type: 'failure'; readonly message: string };
