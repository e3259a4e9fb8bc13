// The operations on settings. They take values as a user gives them, and check them by their kind.
import { rowsInto } from '../../analysis/lineage';
import { unknown } from '../../analysis/near-misses';
import {
  isList,
  type RowChange,
  type SettingList,
  type SettingValue,
  valuesIn,
} from '../../model/editor';
import type { Step } from '../../model/job';
import type { OperationOf, SettingInput, SettingName } from '../../model/operations';
import type { SettingType } from '../../model/settings';
import { isMasked } from '../../secrets/values';
import { Refusal } from '../../text/refusal';
import { hasVariable } from '../../text/variables';
import { counted, listed, quoted } from '../../text/wording';
import type { Draft } from './draft';

export function set(
  draft: Draft,
  { step: name, setting, value }: Omit<OperationOf<'set'>, 'op'>,
): void {
  const step = stepOf(draft, name);
  const { address, type } = valueNamed(draft, step, setting);
  if (type.isReadOnly)
    throw new Refusal(`${quoted(type.label)} cannot be set here. Rename the field.`);
  const typeOfField = (field: string): string =>
    (step ? rowsInto(step, draft.rows) : [])
      .flatMap(({ fields }) => fields)
      .find((each) => each.name.toLowerCase() === field.toLowerCase())?.type ?? '';
  const stored = value === null ? undefined : storedForm(value, type, String(address.at(-1)));
  draft.apply(draft.job.editor.set(step, address, stored, typeOfField));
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
  draft.apply(code.write(unmasked(text)));
}

export function changeRows(
  draft: Draft,
  operation: OperationOf<'addRow' | 'removeRow' | 'moveRow'>,
): void {
  const step = stepOf(draft, operation.step);
  const { path, rows, columns, isFixed } = listNamed(draft, step, operation.list);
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
              return [key, storedForm(value ?? '', type, key)];
            }),
          ),
        }
      : {
          from: within(operation.index),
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

function listNamed(draft: Draft, step: Step | undefined, name: string): SettingList {
  const lists = draft.job.editor.settingsOf(step).filter(isList);
  const namesOf = ({ path, label }: SettingList): string[] => [
    path,
    label,
    path.replace(/\/[^/]*$/, ''),
  ];
  return pick(lists, namesOf, name, `${quoted((step ?? draft.job).name)} has no list`);
}

function columnNamed(
  { path, columns }: Pick<SettingList, 'path' | 'columns'>,
  name: string,
): SettingList['columns'][0] {
  return pick(columns, ([key, { label }]) => [key, label], name, `A row of ${path} has no cell`);
}

function valueNamed(draft: Draft, step: Step | undefined, setting: SettingName): SettingValue {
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
  const exact = valuesIn(entries).find((each) => String(each.address) === String(address));
  if (exact) return exact;
  const list = listNamed(draft, step, String(path));
  const cells =
    typeof row === 'number'
      ? list.rows[row]
      : pick(list.rows, ([first]) => [first?.stored ?? ''], row, `${list.path} has no row`);
  const found =
    cells?.[cell === undefined ? 0 : list.columns.indexOf(columnNamed(list, String(cell)))];
  if (!found)
    throw new Refusal(
      `${list.path} has ${counted(list.rows.length, 'row')}, counted from 0, so there is no row ${row}.`,
    );
  return found;
}

function storedForm(value: NonNullable<SettingInput>, type: SettingType, path: string): string {
  const { kind, spelling, choices, label } = type;
  const text = unmasked(String(value));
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

/** What was shown with a mask in it must not find its way back in place of the secret. */
function unmasked(text: string): string {
  if (isMasked(text))
    throw new Refusal(
      'The text holds the mask of a secret. Put the secret, or better a variable, in its place.',
    );
  return text;
}
