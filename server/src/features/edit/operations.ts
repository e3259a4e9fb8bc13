// Applies operations to a job: all of them, or none.
import type { Operation } from '../../model/operations';
import { Refusal } from '../../text/refusal';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { Draft } from './draft';
import { addColumn, carryField, renameField } from './fields';
import { idleSettings, newFaults } from './outcome';
import { renameStep } from './renames';
import { changeRows, set, setCode } from './settings';
import {
  addStep,
  connect,
  deleteStep,
  disconnect,
  duplicateStep,
  insertStep,
  setHopKind,
} from './steps';

/** Throws a Refusal with the reason. With `isNumbered`, that says which operation it is about. */
export function edited(
  document: JobDocument,
  operations: readonly Operation[],
  project: Project,
  isNumbered = false,
): Draft {
  const refusalAt = (index: number, reason: string): Refusal =>
    new Refusal(
      isNumbered ? `Operation ${index + 1} (${operations[index]?.op}): ${reason}` : reason,
    );
  const [original, draft] = [new Draft(document, project), new Draft(document, project)];
  for (const [index, operation] of operations.entries()) {
    try {
      perform(draft, operation);
    } catch (error) {
      throw error instanceof Refusal ? refusalAt(index, error.message) : error;
    }
  }
  // Only the result counts, so a row can be filled in by several operations.
  const [fault] = newFaults(original, draft);
  if (fault) throw refusalAt(bringerOf(fault, original, operations), fault);
  draft.notes.push(...new Set(idleSettings(draft)));
  return draft;
}

function bringerOf(fault: string, original: Draft, operations: readonly Operation[]): number {
  const draft = new Draft(original.document, original.project);
  return operations.findIndex((operation) => {
    perform(draft, operation);
    return newFaults(original, draft).includes(fault);
  });
}

function perform(draft: Draft, operation: Operation): void {
  const { editor } = draft.job;
  switch (operation.op) {
    case 'addStep':
      return addStep(draft, operation);
    case 'insertStep':
      return insertStep(draft, operation);
    case 'duplicateStep':
      return duplicateStep(draft, operation);
    case 'deleteStep':
      return deleteStep(draft, operation);
    case 'renameStep':
      return renameStep(draft, operation);
    case 'moveStep':
      return draft.apply(editor.moveStep(draft.step(operation.step), operation));
    case 'switchStep': {
      const step = draft.step(operation.step);
      return draft.apply(
        editor.switchStep(step, operation.enabled, (note) => draft.notes.push(note)),
      );
    }
    case 'connect':
      return connect(draft, operation);
    case 'disconnect':
      return disconnect(draft, operation);
    case 'switchHop':
      return draft.apply(editor.switchHop(draft.hop(operation), operation.enabled));
    case 'setHopKind':
      return setHopKind(draft, operation);
    case 'set':
      return set(draft, operation);
    case 'setCode':
      return setCode(draft, operation);
    case 'addRow':
    case 'removeRow':
    case 'moveRow':
      return changeRows(draft, operation);
    case 'renameField':
      return renameField(draft, operation);
    case 'carryField':
      return carryField(draft, operation);
    case 'addColumn':
      return addColumn(draft, operation);
  }
}
