import { fingerprintOf } from '../../../analysis/diff/settings';
import { settingsByStart } from '../../../model/content';
import { attribute } from '../../../xml/attributes';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { MergeRole, MergeRules } from '../../format';
import { settingsOfFile } from '../read/content-settings';
import { entryKey, foldCase } from '../read/names';
import { integer, isOn, isTag, rows, section, value } from '../read/settings';
import { resolveType } from '../types';
import { conditionOf } from '../types/condition';

const NAMED =
  /^(?:(?:transformation|sharedobjects|job)\/(?:step|connection)|entries\/entry|(?:slaveserver|partitionschema|clusterschema)s\/\w+|attributes\/group)$/;
const NAMING_CELLS = [
  'name',
  'column_name',
  'field_name',
  'variable_name',
  'jsScript_name',
  'aggregate',
  'value',
  'source_filefolder',
];

export function mergeRules(root: XmlElement): MergeRules {
  const settings = settingsByStart([settingsOfFile(root)]);
  const hopCells = new Map(
    [...rows(root, 'order/hop'), ...rows(root, 'hops/hop')].flatMap((hop) =>
      hop.children.map((cell) => [cell, hop] as const),
    ),
  );
  return {
    meaningOf(element, name) {
      if (name) return attribute(element, name);
      const hop = hopCells.get(element);
      if (hop) return meaningInHop(element, hop);
      const setting = settings.get(element.start)?.at(0);
      return setting?.children.length && element.children.length === 0
        ? fingerprintOf(setting)
        : (setting?.value ?? '');
    },
    isLayout: (name, parent) => /^[xy]loc$/.test(name) || isTag(parent, 'notepad'),
    roleOf(element, parent) {
      const role = identityOf(element, parent);
      if (role) return role;
      const isRow =
        !!settings.get(element.start)?.at(0)?.type?.cells ||
        parent.name.toLowerCase() === `${element.name.toLowerCase()}s`;
      return isRow
        ? { hint: NAMING_CELLS.map((tag) => value(element, tag)).find(Boolean) }
        : undefined;
    },
    bundlesIn,
  };
}

function meaningInHop(cell: XmlElement, hop: XmlElement): string {
  const [tag, text] = [cell.name.toLowerCase(), foldCase(leadingText(cell))];
  if (tag === 'evaluation' && isOn(hop, 'unconditional')) return '';
  return /^(?:(?:enabled|evaluation)=y|unconditional=n|\w+_nr=0)$/.test(`${tag}=${text}`)
    ? ''
    : text;
}

function identityOf(element: XmlElement, parent: XmlElement): MergeRole | undefined {
  const path = `${parent.name}/${element.name}`.toLowerCase();
  const keyAt = (tag: string, numberTag: string): string =>
    entryKey(value(element, tag), integer(element, numberTag));
  const known = (identity: string): MergeRole => ({ identity, isUnordered: true });
  if (NAMED.test(path)) return known(keyAt('name', 'nr'));
  if (isTag(element, 'hop')) return known(`${keyAt('from', 'from_nr')}\n${keyAt('to', 'to_nr')}`);
  if (path === 'parameters/parameter' && section(element, 'default_value'))
    return known(value(element, 'name'));
  if (path === 'step_error_handling/error') return known(foldCase(value(element, 'source_step')));
  if (/^(?:attributes|group)\/attribute$/.test(path))
    return known(value(element, 'code') || value(element, 'key'));
  if (path.endsWith('-log-table/field')) return known(value(element, 'id'));
  if (/^(transformation|job)s\/\1$/.test(path)) {
    const header = section(element, 'info') ?? element;
    return known(`${value(header, 'directory')}/${value(header, 'name')}`);
  }
  if (path === 'notepads/notepad')
    return { hint: `${value(element, 'xloc')} ${value(element, 'yloc')}`, isUnordered: true };
  return undefined;
}

function bundlesIn(element: XmlElement): ReturnType<MergeRules['bundlesIn']> {
  const countOf = (path: string): string => String(rows(element, path).length);
  if (isTag(element, 'hop'))
    return [
      {
        tags: /^(?:evaluation|unconditional)$/,
        shape: value(element, 'evaluation') + value(element, 'unconditional'),
      },
    ];
  if (isTag(element, 'file'))
    return [
      {
        tags: /^(?:name|(?:exclude_)?filemask|file_required|include_subfolders)$/,
        shape: countOf('name'),
      },
    ];
  if (!isTag(element, 'step') && !isTag(element, 'entry')) return [];
  const type = value(element, 'type');
  const isGrid = Object.values(resolveType('step', type, element).allSettings()).some(
    ({ columns }) => columns,
  );
  return [
    { tags: /./, shape: type.toLowerCase() },
    { tags: /^compare$/, shape: conditionOf(element) },
    { tags: /^keys_[12]$/, shape: countOf('keys_1/key') },
    ...(isGrid
      ? [
          {
            tags: /^(?:fields|data)$/,
            shape: String(rows(element, 'fields/field').map((field) => value(field, 'name'))),
          },
        ]
      : []),
  ];
}
