// Sends edits one after another, and keeps what came of the last.
import { signal } from '@preact/signals';
import type { Operation } from '../../../server/src/protocol/form';
import { send } from '../host';
import type { ToWebview } from '../protocol';
import { graph, isEditable, nodesById } from '../state/graph';
import { followRename, idsOf, selected, selectOnceDrawn } from '../state/selection';

type Answer = Extract<ToWebview, { type: 'edited' | 'refused' }>;

interface Remark {
  readonly text: string;
  readonly notes?: readonly string[];
  readonly isRefusal?: boolean;
  readonly canUndo?: boolean;
}

/** What the last edit did, or why it was not made. */
export const remark = signal<Remark | undefined>(undefined);

let queue: Promise<unknown> = Promise.resolve();
let deliver: ((answer: Answer) => void) | undefined;
/** Boxes name a step by its old id until its new form is there. */
let lastRename: { from: string; to: string; graphBefore: unknown } | undefined;

/** Gives the reason if the edit is refused. */
export function edit(...operations: Operation[]): Promise<string | undefined> {
  if (!isEditable.value) return Promise.resolve('Switch Edit on first.');
  const selectedBefore = selected.value;
  return afterEdits(async () => {
    send({ type: 'edit', operations: operations.map(withLatestId) });
    const answer = await new Promise<Answer>((resolve) => (deliver = resolve));
    if (answer.type === 'refused') {
      remark.value = { text: answer.reason, isRefusal: true };
      return answer.reason;
    }
    const { summary, notes, made, renamed } = answer.outcome;
    remark.value = { text: summary, notes, canUndo: answer.isChanged };
    if (renamed) {
      lastRename = { ...renamed, graphBefore: graph.value };
      followRename(renamed.from, renamed.to);
    }
    // What the user has selected meanwhile stays selected.
    const hasMovedOn = selected.value && !idsOf(selected.value).includes(selectedBefore ?? '');
    if (made && !hasMovedOn) selectOnceDrawn(made);
    return undefined;
  });
}

export function afterEdits<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result;
  return result;
}

export function receiveAnswer(answer: Answer): void {
  deliver?.(answer);
}

export function forgetLastEdit(): void {
  if (!remark.value?.isRefusal) remark.value = undefined;
}

function withLatestId(operation: Operation): Operation {
  if (!lastRename || !('step' in operation) || operation.step !== lastRename.from) return operation;
  const isGone = graph.value === lastRename.graphBefore || !nodesById.value.has(lastRename.from);
  return isGone ? { ...operation, step: lastRename.to } : operation;
}
