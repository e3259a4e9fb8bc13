// The messages between the extension and the graph's webview.
import type { Card, GraphResult } from '../../server/src/features/views';

export type ExportFormat = 'svg' | 'png';

export type ToWebview =
  | { readonly type: 'graph'; readonly result: GraphResult }
  | { readonly type: 'card'; readonly id: string | undefined; readonly card: Card | null }
  | { readonly type: 'cursorMoved'; readonly id: string };

export type FromWebview =
  | { readonly type: 'ready' }
  /** Without an id, the card of the whole job. */
  | { readonly type: 'requestCard'; readonly id: string | undefined }
  /** Without an id, the place where the file is damaged. */
  | { readonly type: 'reveal'; readonly id: string | undefined; readonly takeFocus: boolean }
  | { readonly type: 'export'; readonly format: ExportFormat; readonly base64: string }
  | { readonly type: 'failure'; readonly message: string };
