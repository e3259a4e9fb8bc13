// The operations on settings. They take values as a user gives them, and check them by their kind.
import { unknown } from '../../analysis/near-misses';
import {
  isList,
  type RowChange,
  type SettingList,
  type SettingValue,
  valueWithAddress,
} from '../../model/editor';
import type { Connection, Step } from '../../model/job';
import type { OperationOf, SettingInput, SettingName } from '../../model/operations';
import type { SettingType } from '../../model/settings';
import { withSecretsOf } from '../../secrets/restoring';
import { isMasked } from '../../secrets/values';
import { Refusal } from '../../text/refusal';
import { type Span, touches } from '../../text/span';
import { hasVariable } from '../../text/variables';
import { counted, listed, quoted } from '../../text/wording';
import { summaryOf } from '../../workspace/index/summary';
import { redactorOf } from '../../workspace/queries/secrets';
import { sharedConnectionsOf } from '../../workspace/queries/sharing';
import type { Draft } from './draft';
import { rename } from './renames';
import { valueShower } from './shown-values';

export function set(
  draft: Draft,
  { step: name, setting, value }: Omit<OperationOf<'set'>, 'op'>,
): void {
  const step = stepOf(draft, name);
  const entry = valueNamed(draft, step, setting);
  const { address, type, span } = entry;
  const stored = value === null ? undefined : toStore(value, entry, draft, step);
  const isChange = (stored ?? '') !== entry.stored;
  if (entry.lock ?? type.isReadOnly) {
    if (!isChange) return;
    throw new Refusal(entry.lock ?? `${quoted(type.label)} cannot be set here. Rename the field.`);
  }
  const { connections, parameters, editor } = draft.job;
  const isAt = ({ start }: Span): boolean => !!span && touches(span, start);
  const named = step
    ? undefined
    : [...connections, ...parameters].find(
        ({ name: old, nameSpan }) => old && isAt(nameSpan) && old === entry.stored,
      );
  if (named) return rename(draft, named, stored ?? '');
  const connection = connections.find(
    (each) => isChange && address[0] === 'connection' && each === connections[Number(address[1])],
  );
  if (connection) noteSharedTwins(draft, connection);
  draft.apply(editor.set(step, address, stored, draft.contextOf(step)));
  if (isChange) draft.assigned.push({ stepId: step?.id, address });
}

/** What a form or an explanation shows of the value stands for the value. */
function toStore(
  value: NonNullable<SettingInput>,
  entry: SettingValue,
  draft: Draft,
  step: Step | undefined,
): string {
  const { address, type, stored } = entry;
  const text = String(value);
  if (text === stored) return stored;
  if (step && printedFor(step, entry).includes(text)) {
    // What is printed then comes from elsewhere, such as an existing connection.
    if (entry.isIdle)
      draft.notes.push(
        `${quoted(step.name)} already works with that value. Its own ${quoted(type.label || String(address[0]))} is not in use, and stays as it is.`,
      );
    return stored;
  }
  const typed = isMasked(text)
    ? withSecretsOf(stored, text, (each) =>
        valueShower(draft.document, step, draft.project)({ ...entry, stored: each }, stored),
      )
    : text;
  return typed === stored ? stored : storedForm(typed, type, String(address.at(-1)));
}

function printedFor(step: Step, { address, type }: SettingValue): string[] {
  const { details } = step.describe();
  return details.flatMap((detail) => {
    if (address.length > 1 || detail.label !== (type.label || address[0])) return [];
    return detail.kind === 'fact' ? detail.value : detail.kind === 'code' ? detail.text : [];
  });
}

function noteSharedTwins(draft: Draft, { key, name }: Connection): void {
  const job = summaryOf(draft.document);
  const files = (job ? sharedConnectionsOf(job, key, draft.project) : []).map(
    ({ summary }) => summary.name,
  );
  const note = `${quoted(name)} is also defined in ${listed(files)}, which is unchanged, and wins in a run that loads it.`;
  if (files.length > 0 && !draft.notes.includes(note)) draft.notes.push(note);
}

export function setAll(
  draft: Draft,
  step: string,
  settings: OperationOf<'addStep'>['settings'] = {},
): void {
  for (const [setting, value] of Object.entries(settings)) {
    if (typeof value !== 'object' || value === null) {
      set(draft, { step, setting, value });
      continue;
    }
    const { path, rows } = listNamed(draft, draft.step(step), setting);
    for (let index = rows.length - 1; index >= 0; index--)
      changeRows(draft, { op: 'removeRow', step, list: path, index });
    for (const values of value) changeRows(draft, { op: 'addRow', step, list: path, values });
  }
}

export function setCode(
  draft: Draft,
  { step: name, code: label, text }: OperationOf<'setCode'>,
): void {
  const step = draft.step(name);
  const all = draft.job.code().filter((code) => code.step === step);
  const [code, other] = all.filter(
    (each) => label === undefined || [each.label, each.key, each.key.trim()].includes(label),
  );
  if (all.length === 0) throw new Refusal(`${quoted(step.name)} has no code that is in use.`);
  if (!code || other)
    throw new Refusal(
      `Say which code of ${quoted(step.name)} you mean: ${all.map((each) => quoted(each.label || each.key.trim())).join(', ')}.`,
    );
  const redactor = redactorOf(draft.project);
  const show = (each: string): string =>
    redactor.isSecret(code.label) ? redactor.expression(each, code.label) : redactor.text(each);
  const edits = code.write(withSecretsOf(code.read(), text.replace(/\r\n?/g, '\n'), show));
  if (code.lock && edits.length > 0) throw new Refusal(code.lock);
  draft.apply(edits);
}

export function changeRows(
  draft: Draft,
  operation: OperationOf<'addRow' | 'removeRow' | 'moveRow'>,
): void {
  const step = stepOf(draft, operation.step);
  const { path, rows, columns, isFixed, lock } = listNamed(draft, step, operation.list);
  if (lock) throw new Refusal(lock);
  if (isFixed)
    throw new Refusal(
      `The rows of ${path} follow a schema, so they cannot be changed by themselves.`,
    );
  const within = (index: number, count = rows.length): number => {
    if (index < count) return index;
    throw new Refusal(
      `${path} has ${counted(rows.length, 'row')}, counted from 0, so there is no place ${index}.`,
    );
  };
  const change: RowChange =
    operation.op === 'addRow'
      ? {
          to: within(operation.index ?? rows.length, rows.length + 1),
          values: Object.fromEntries(
            Object.entries(operation.values ?? {}).map(([cell, value]) => {
              const [key, type] = columnNamed({ path, columns }, cell);
              return [key, storedForm(withSecretsOf('', String(value ?? ''), String), type, key)];
            }),
          ),
        }
      : {
          from: within(placeOfRow({ path, rows }, operation.index)),
          to: operation.op === 'moveRow' ? within(operation.to) : undefined,
        };
  draft.apply(draft.job.editor.changeRows(step, path, change));
}

function stepOf(draft: Draft, name: string | undefined): Step | undefined {
  return name === undefined ? undefined : draft.step(name);
}

/** By its path, or else by its label. */
function pick<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => string[],
  name: string,
  leadIn: string,
): Item {
  const isIt = (each = ''): boolean => each.toLowerCase() === name.toLowerCase();
  const found =
    items.find((item) => isIt(namesOf(item)[0])) ??
    items.find((item) => name && namesOf(item).some(isIt));
  if (found) return found;
  const { message } = unknown(
    leadIn,
    name,
    items.flatMap(namesOf).map((each) => ({ name: each })),
  );
  const known = listed(
    items.map((item) => namesOf(item)[0] ?? ''),
    12,
  );
  throw new Refusal(message.endsWith('?') || !known ? message : `${message} It has ${known}.`);
}

export function listNamed(draft: Draft, step: Step | undefined, name: string): SettingList {
  const lists = draft.job.editor.settingsOf(step).filter(isList);
  const namesOf = ({ path, label }: SettingList): string[] => [
    path,
    label,
    path.replace(/\/[^/]*$/, ''),
  ];
  return pick(lists, namesOf, name, `${quoted((step ?? draft.job).name)} has no list`);
}

/** A row's name is its first cell. */
function placeOfRow(
  { path, rows }: Pick<SettingList, 'path' | 'rows'>,
  row: number | string,
): number {
  if (typeof row === 'number') return row;
  const nameOf = ([first]: readonly SettingValue[]): string => first?.stored ?? '';
  const found =
    rows.find((each) => nameOf(each) === row) ??
    pick(rows, (each) => [nameOf(each)], row, `${path} has no row`);
  const places = [...rows.keys()].filter((index) => nameOf(rows[index] ?? []) === nameOf(found));
  if (places.length > 1)
    throw new Refusal(
      `${path} has ${places.length} rows named ${quoted(row)}. Give the place of one: ${places.join(', ')}.`,
    );
  return rows.indexOf(found);
}

function columnNamed(
  { path, columns }: Pick<SettingList, 'path' | 'columns'>,
  name: string,
): SettingList['columns'][0] {
  return pick(columns, ([key, { label }]) => [key, label], name, `A row of ${path} has no cell`);
}

export function valueNamed(
  draft: Draft,
  step: Step | undefined,
  setting: SettingName,
): SettingValue {
  const address = [setting].flat();
  const [path = '', row, cell] = address;
  const entries = draft.job.editor.settingsOf(step);
  if (row === undefined) {
    const values = entries.filter((entry): entry is SettingValue => !isList(entry));
    // What a plug-in can be told is not known.
    if (step?.category === 'unknown' && !values.some((each) => each.address[0] === path))
      return { address, type: { label: '', kind: 'text' }, stored: '' };
    const namesOf = (each: SettingValue): string[] => [String(each.address[0]), each.type.label];
    return pick(
      values,
      namesOf,
      String(path),
      `${quoted((step ?? draft.job).name)} has no setting`,
    );
  }
  const exact = valueWithAddress(entries, address);
  if (exact) return exact;
  const list = listNamed(draft, step, String(path));
  const cells = list.rows[placeOfRow(list, row)];
  const found =
    cells?.[cell === undefined ? 0 : list.columns.indexOf(columnNamed(list, String(cell)))];
  if (!found)
    throw new Refusal(
      `${list.path} has ${counted(list.rows.length, 'row')}, counted from 0, so there is no row ${row}.`,
    );
  return found;
}

function storedForm(text: string, type: SettingType, path: string): string {
  const { kind, spelling, choices, label } = type;
  const refuse = (wanted: string): never => {
    throw new Refusal(`${quoted(label || path)} takes ${wanted}, not ${quoted(text)}.`);
  };
  if (spelling) {
    const isOn = /^(?:y|yes|true|on)$/i.test(text);
    return !text || (!label && !/^(?:y|n|true|false)$/i.test(text))
      ? text
      : isOn || /^(?:n|no|false|off)$/i.test(text)
        ? spelling[isOn ? 0 : 1]
        : refuse('true or false');
  }
  const [spoken] =
    Object.entries((kind === 'text' && choices) || {}).find(([, words]) => words === text) ?? [];
  if (spoken) return spoken;
  if (!text || hasVariable(text) || /\bcontext\.|globalMap/.test(text)) return text;
  if (kind === 'number' && !/^\s*"?[+-]?\d+(?:\.\d+)?"?\s*$/.test(text)) refuse('a number');
  if (
    kind !== 'choice' ||
    !choices ||
    Object.hasOwn(type.synonyms ?? {}, text) ||
    Object.hasOwn(choices, text)
  )
    return text;
  const choice = Object.entries(choices).find((pair) =>
    pair.some((each) => each.toLowerCase() === text.toLowerCase()),
  );
  return choice?.[0] ?? refuse(`one of ${listed(Object.keys(choices), 30)}`);
}
