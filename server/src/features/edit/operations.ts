// Applies operations to a job: all of them, or none.
import type { Operation } from '../../model/operations';
import { Refusal } from '../../text/refusal';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { Draft } from './draft';
import { addColumn, carryField, renameField } from './fields';
import { changeRows, set, setCode } from './settings';
import {
  addStep,
  connect,
  deleteStep,
  disconnect,
  duplicateStep,
  insertStep,
  renameStep,
  setHopKind,
} from './steps';

/** Throws a Refusal with the reason. With `isNumbered`, that says which operation it is about. */
export function edited(
  document: JobDocument,
  operations: readonly Operation[],
  project: Project,
  isNumbered = false,
): Draft {
  const draft = new Draft(document, project);
  for (const [index, operation] of operations.entries()) {
    try {
      perform(draft, operation);
    } catch (error) {
      if (!isNumbered || !(error instanceof Refusal)) throw error;
      throw new Refusal(`Operation ${index + 1} (${operation.op}): ${error.message}`);
    }
  }
  return draft;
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
    case 'switchStep':
      return draft.apply(editor.switchStep(draft.step(operation.step), operation.enabled));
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
