// Says in one line what an edit did. A typed value is left out, since it may be a secret.
import { valueWithAddress } from '../../model/editor';
import type { Hop, Step } from '../../model/job';
import type { Operation, OperationOf } from '../../model/operations';
import { meaningOf, valueInWords } from '../../model/settings';
import { counted, quoted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { Draft } from './draft';
import { listNamed, valueNamed } from './settings';

/** The graph only sends several operations at once to fill a list. */
export function summaryOfEdit(
  old: JobDocument,
  result: JobDocument,
  operations: readonly Operation[],
  project: Project,
): string {
  const [operation] = operations;
  const [before, after] = [new Draft(old, project), new Draft(result, project)];
  if (!operation || (operations.length > 1 && operations.some(({ op }) => op !== 'addRow')))
    return `Made ${counted(operations.length, 'change')}.`;
  return `${sentenceOf(operation, operations.length, before, after)}.`;
}

function sentenceOf(operation: Operation, count: number, before: Draft, after: Draft): string {
  const { terms, hops, steps } = before.job;
  const step = (name: string): string => nameOf(before.step(name));
  const hop = (ends: { from: string; to: string }): string => hopName(before.hop(ends), terms.hop);
  const added = (): string =>
    nameOf(after.job.steps.find(({ id }) => steps.every((old) => old.id !== id)));
  const list = ({ step: name, list: path }: { step?: string; list: string }): string => {
    const owner = name === undefined ? undefined : before.step(name);
    return `the list ${quoted(listNamed(before, owner, path).label || path)} of ${nameOf(owner)}`;
  };
  switch (operation.op) {
    case 'addStep':
      return `Added ${added()}${operation.after ? ` after ${step(operation.after)}` : ''}`;
    case 'insertStep':
      return `Inserted ${added()} into ${hop(operation)}`;
    case 'duplicateStep':
      return `Duplicated ${step(operation.step)} as ${added()}`;
    case 'deleteStep': {
      const lost = hops.length - after.job.hops.length;
      if (operation.bridge) return `Deleted ${step(operation.step)}, and bridged the gap`;
      return `Deleted ${step(operation.step)}${lost > 0 ? ` and ${counted(lost, terms.hop)}` : ''}`;
    }
    case 'renameStep':
      return `Renamed ${step(operation.step)} to ${quoted(operation.name)}`;
    case 'moveStep':
      return `Moved ${step(operation.step)}`;
    case 'switchStep':
      return `Switched ${step(operation.step)} ${operation.enabled ? 'on' : 'off'}`;
    case 'connect':
      return `Connected ${step(operation.from)} to ${step(operation.to)}`;
    case 'disconnect':
      return `Deleted ${hop(operation)}`;
    case 'switchHop':
      return `${operation.enabled ? 'Enabled' : 'Disabled'} ${hop(operation)}`;
    case 'setHopKind':
      return `Changed ${hop(operation)} to ${quoted(operation.kind)}`;
    case 'set':
      return changeOfSetting(operation, before, after);
    case 'setCode':
      return `Changed the code of ${step(operation.step)}`;
    case 'addRow':
      return `Added ${counted(count, 'row')} to ${list(operation)}`;
    case 'removeRow':
      return `Removed row ${rowName(operation.index)} from ${list(operation)}`;
    case 'moveRow':
      return `Moved row ${rowName(operation.index)} to place ${operation.to + 1} in ${list(operation)}`;
    case 'renameField':
      return `Renamed the field ${quoted(operation.field)} to ${quoted(operation.name)}`;
    case 'carryField':
      return `Brought the field ${quoted(operation.field)} to ${step(operation.to)}`;
    case 'addColumn':
      return `Added the column ${quoted(operation.name)} to ${step(operation.step)}`;
  }
}

function changeOfSetting(
  { step, setting }: OperationOf<'set'>,
  before: Draft,
  after: Draft,
): string {
  const owner = step === undefined ? undefined : before.step(step);
  const { address, type } = valueNamed(before, owner, setting);
  const row = typeof address[1] === 'number' ? ` in row ${address[1] + 1}` : '';
  const subject = `${quoted(type.label || String(address.at(-1)))}${row} of ${nameOf(owner)}`;
  if (type.kind !== 'flag' && type.kind !== 'choice') return `Changed ${subject}`;
  const now = valueWithAddress(after.job.editor.settingsOf(owner && after.step(owner.id)), address);
  const words = valueInWords(meaningOf(now?.stored ?? '', type), type);
  return words ? `Set ${subject} to ${quoted(words)}` : `Changed ${subject}`;
}

function nameOf(step: Step | undefined): string {
  return step ? quoted(step.label ?? step.name) : 'the job';
}

function hopName({ from, to }: Hop, noun: string): string {
  return `the ${noun} from ${quoted(from.name)} to ${quoted(to.name)}`;
}

function rowName(row: number | string): string {
  return typeof row === 'number' ? String(row + 1) : quoted(row);
}
