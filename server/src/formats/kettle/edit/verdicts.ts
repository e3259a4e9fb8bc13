// Finds the values in a step, or in the job's own settings, with which Kettle would not load or convert.
import type { EditContext, Verdict } from '../../../model/editor';
import { meaningOf } from '../../../model/settings';
import { hasVariable } from '../../../text/variables';
import { quoted } from '../../../text/wording';
import { leadingText, type XmlElement } from '../../../xml/element';
import { foldCase } from '../read/names';
import { rows, value } from '../read/settings';
import { valueType } from '../types/row-builder';
import type { Conversion, KettleSetting, KettleSettings } from '../types/settings';
import { wantedFor } from './constants';

const LOADABLE = {
  'a whole number': /^[+-]?\d{1,9}$/,
  'a number': /^\s*[+-]?\d+(?:\.\d+)?(?:E[+-]?\d+)?\s*$/i,
};

export function verdictsOn(
  step: XmlElement,
  types: KettleSettings,
  context: EditContext,
): Verdict[] {
  const onConstant = (text: string, { type, field = '', format }: Conversion): Verdict[] => {
    if (!text || hasVariable(text)) return [];
    const wanted = valueType(type ?? context.typeOfField(field) ?? '');
    const shape = wantedFor(wanted, text, format);
    // The format is no part of it, so that a value and its format can be changed one after the other.
    return [
      {
        about: `${wanted} ${text}`,
        fault: shape && `A value of the type ${wanted} must be ${shape}, not ${quoted(text)}.`,
      },
    ];
  };
  const onGrid = (path: string, { list, tag }: NonNullable<KettleSetting['columns']>): Verdict[] =>
    rows(step, list).flatMap((field, column) =>
      rows(step, path).flatMap((row) => {
        const cell = rows(row, tag)[column];
        return cell
          ? onConstant(leadingText(cell), {
              type: value(field, 'type'),
              format: value(field, 'format'),
            })
          : [];
      }),
    );
  const within = (holder: XmlElement, settings: KettleSettings): Verdict[] =>
    Object.entries(settings).flatMap(([path, setting]): Verdict[] => {
      const { cells, columns, convertedTo } = setting;
      if (columns) return onGrid(path, columns);
      if (cells)
        return [
          ...rows(holder, path).flatMap((row) => within(row, cells)),
          ...repeatsIn(rows(holder, path), cells),
        ];
      const [conversion, fault] = [convertedTo?.(holder, step), faultAt(holder, path, settings)];
      return [
        ...(conversion ? onConstant(value(holder, path), conversion) : []),
        ...(fault ? [{ about: fault, fault }] : []),
      ];
    });
  return within(step, types);
}

function faultAt(holder: XmlElement, path: string, settings: KettleSettings): string | undefined {
  const setting = settings[path] as KettleSetting;
  const { label, isNeeded, loadsAs, follows, choices = {} } = setting;
  if (!isNeeded && !follows && !loadsAs) return undefined;
  const text = value(holder, path);
  if (follows)
    return text && !value(holder, follows)
      ? `Kettle stops at the empty ${quoted(settings[follows]?.label ?? follows)}, and would never read ${quoted(label)}.`
      : undefined;
  if (!text)
    return isNeeded
      ? `${quoted(label)} must be filled in, or Kettle may not load the file.`
      : undefined;
  const loads =
    loadsAs === 'one of its choices'
      ? Object.hasOwn(choices, meaningOf(text, setting))
      : !loadsAs || LOADABLE[loadsAs].test(text);
  return loads
    ? undefined
    : `${quoted(label)} must be ${loadsAs}, or Kettle cannot load the file. ${quoted(text)} is not.`;
}

function repeatsIn(all: readonly XmlElement[], cells: KettleSettings): Verdict[] {
  return Object.entries(cells).flatMap(([tag, { unique }]) => {
    const names = unique ? all.map((row) => value(row, tag)) : [];
    const keys = unique === 'exactly' ? names : names.map((name) => foldCase(name.trim()));
    return names
      .filter((name, index) => name && keys.indexOf(keys[index] ?? '') < index)
      .map((name) => ({ about: `twice ${name}`, fault: `The name ${quoted(name)} is taken.` }));
  });
}
