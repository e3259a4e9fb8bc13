// The messages between the extension and the graph's webview.
import type { Lines } from '../../server/src/protocol/diff';
import type {
  Cell,
  EditOutcome,
  Form,
  Operation,
  StepTypeOffer,
} from '../../server/src/protocol/form';
import type { Choice } from '../../server/src/protocol/merge';
import type {
  Card,
  FieldRoute,
  GraphResult,
  MappingView,
  Preview,
  StepView,
  Target,
} from '../../server/src/protocol/views';
import type { Range } from '../../server/src/text/lines';

export type ExportFormat = 'svg' | 'png';

export interface FieldPick {
  /** The step or hop in whose row the field was picked. */
  readonly id: string;
  readonly name: string;
}

export type SheetContent =
  | { readonly view: 'mapping'; readonly data: MappingView | null }
  | { readonly view: 'preview'; readonly data: Preview | null };

export type ToWebview =
  | { readonly type: 'route'; readonly pick: FieldPick; readonly route: FieldRoute | null }
  | { readonly type: 'openSheet'; readonly id: string; readonly view: StepView }
  | { readonly type: 'sheet'; readonly id: string; readonly content: SheetContent }
  | { readonly type: 'graph'; readonly result: GraphResult; readonly isWritable?: boolean }
  | { readonly type: 'form'; readonly id: string | undefined; readonly form: Form | null }
  | { readonly type: 'stepTypes'; readonly types: readonly StepTypeOffer[] }
  /** The answers to an edit. They come before the graph that shows it. */
  | { readonly type: 'edited'; readonly outcome: EditOutcome; readonly isChanged: boolean }
  | { readonly type: 'refused'; readonly reason: string }
  /** The text has changed again since the last edit, so Undo would mean something else. */
  | { readonly type: 'editOutdated' }
  | { readonly type: 'startEditing' }
  | { readonly type: 'card'; readonly id: string | undefined; readonly card: Card | null }
  /** The names of the jobs through which the user came here, the outermost first. */
  | { readonly type: 'trail'; readonly names: readonly string[] }
  /** The page keeps this through a reload, without looking into it. */
  | { readonly type: 'remember'; readonly memory: unknown }
  | { readonly type: 'cursorMoved'; readonly id: string };

/** Only the graph of a job has rows. */
export type RowRequest =
  | { readonly type: 'requestRoute'; readonly pick: FieldPick }
  | { readonly type: 'requestSheet'; readonly id: string; readonly view: StepView }
  | { readonly type: 'closeSheet' }
  | { readonly type: 'chooseSample'; readonly id: string }
  | { readonly type: 'revealRange'; readonly range: Range; readonly mayOpen: boolean };

export type EditRequest =
  /** Without an id, the form of the whole job. */
  | { readonly type: 'requestForm'; readonly id: string | undefined }
  | { readonly type: 'requestStepTypes' }
  | { readonly type: 'openCode'; readonly code: NonNullable<Cell['opens']> }
  | { readonly type: 'edit'; readonly operations: readonly Operation[] }
  | { readonly type: 'undo' }
  | { readonly type: 'save' };

export type FromWebview =
  | RowRequest
  | EditRequest
  /** Also sent to ask for another of the jobs in an export. */
  | { readonly type: 'ready'; readonly part: number | undefined; readonly memory?: unknown }
  /** Opens the graph of the job that the node runs or stands for. */
  | { readonly type: 'drill'; readonly id: string }
  | { readonly type: 'goBack'; readonly index: number }
  | { readonly type: 'open'; readonly target: Target }
  /** Without an id, the card of the whole job. */
  | { readonly type: 'requestCard'; readonly id: string | undefined }
  /** Without an id, the place where the file is damaged. */
  | { readonly type: 'reveal'; readonly id: string | undefined; readonly mayOpen: boolean }
  | { readonly type: 'take'; readonly key: string; readonly choice: Choice }
  | { readonly type: 'resolveConflicts' }
  | { readonly type: 'finishMerge' }
  /** Goes to the job of a run in which it failed. */
  | { readonly type: 'showFailure' }
  /** Opens the two versions of a review as text. */
  | { readonly type: 'showLines'; readonly lines: Lines }
  | { readonly type: 'export'; readonly format: ExportFormat; readonly base64: string }
  | { readonly type: 'failure'; readonly message: string };
