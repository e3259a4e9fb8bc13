import { fingerprintOf } from '../../../analysis/diff/settings';
import { settingsByStart } from '../../../model/content';
import { attribute } from '../../../xml/attributes';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { Bundle, MergeRole, MergeRules } from '../../format';
import { settingsOfFile } from '../read/content-settings';
import { entryKey, foldCase } from '../read/names';
import { integer, isOn, isTag, rows, section, value } from '../read/settings';
import { resolveType } from '../types';
import { conditionOf } from '../types/condition';
import { groupBy, lazy } from '../../../text/collections';
import { type Job } from '../../../model/job';
import { quoted } from '../../../text/wording';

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

export function mergeRules(root: XmlElement, job: Job | undefined): MergeRules {
  const settings = lazy(() => settingsByStart([settingsOfFile(root)]));
  const hopCells = new Map(
    [...rows(root, 'order/hop'), ...rows(root, 'hops/hop')].flatMap((hop) =>
      hop.children.map((cell) => [cell, hop] as const),
    ),
  );
  const ports = portsIn(root);
  const logColumns = new Set(
    [...root.children, ...(section(root, 'info/log')?.children ?? [])]
      .filter(({ name }) => name.endsWith('-log-table'))
      .flatMap((table) => rows(table, 'field')),
  );
  return {
    meaningOf(element, name) {
      if (name) return attribute(element, name);
      const hop = hopCells.get(element);
      if (hop) return meaningInHop(element, hop);
      const setting = settings().get(element.start)?.at(0);
      return setting?.children.length && element.children.length === 0
        ? fingerprintOf(setting)
        : (setting?.value ?? '');
    },
    // The columns of a log table mean nothing until one side names the table.
    isLayout: (name, _, parent) =>
      /^[xy]loc$/.test(name) ||
      (isTag(parent, 'notepad') && name !== 'note') ||
      logColumns.has(parent),
    roleOf(element, parent) {
      const role = identityOf(element, parent);
      if (role) return role;
      const { cells, identifiedBy } = settings().get(element.start)?.at(0)?.type ?? {};
      if (!cells && parent.name.toLowerCase() !== `${element.name.toLowerCase()}s`)
        return undefined;
      const paths =
        identifiedBy ??
        (cells ? Object.keys(cells) : NAMING_CELLS.filter((tag) => section(element, tag))).slice(
          0,
          1,
        );
      const isKnown = paths.length > 0 && paths.every(Boolean);
      return isKnown ? { key: paths.map((path) => value(element, path).trim()).join('\n') } : {};
    },
    sourceOf: (tag) => (tag === 'row-meta' ? 'sql' : undefined),
    factAt: (element, parent) => ports.get(element) ?? ports.get(parent),
    bundlesIn,
    oddities: () => dealersIn(root, job),
  };
}

/** With one hop a step gives it all rows, and with two it deals them out. */
function dealersIn(root: XmlElement, job: Job | undefined): string[] {
  const hops = (job?.hops ?? []).filter(({ kind, enabled }) => enabled && kind === 'main');
  const bySource = groupBy(hops, ({ from }) => from.key);
  return rows(root, 'step')
    .filter((step) => isOn(step, 'distribute', true))
    .map((step) => value(step, 'name'))
    .filter((name) => (bySource.get(foldCase(name))?.length ?? 0) > 1)
    .map((name) => `${quoted(name)} would deal its rows out in turn, where each side got them all`);
}

/** A connection has its port in a tag and in an attribute. */
function portsIn(root: XmlElement): Map<XmlElement, string> {
  return new Map(
    [root, ...rows(root, 'connection')].flatMap((connection) =>
      [
        ...rows(connection, 'port'),
        ...rows(connection, 'attributes/attribute').filter(
          (each) => value(each, 'code') === 'PORT_NUMBER',
        ),
      ].map((element) => [element, `port of ${value(connection, 'name')}`] as const),
    ),
  );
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
    return {
      key: `${value(element, 'xloc')} ${value(element, 'yloc')}`,
      isUnordered: true,
      isNote: true,
    };
  return undefined;
}

function bundle(tags: RegExp, shape: string): Bundle {
  return { name: tags.source, has: (tag) => tags.test(tag), shape };
}

function bundlesIn(element: XmlElement): Bundle[] {
  const textsAt = (path: string): string => rows(element, path).map(leadingText).join('\n');
  if (isTag(element, 'hop'))
    return [
      bundle(/^(?:evaluation|unconditional)$/, textsAt('evaluation') + textsAt('unconditional')),
    ];
  if (isTag(element, 'file'))
    return [
      bundle(/^(?:name|(?:exclude_)?filemask|file_required|include_subfolders)$/, textsAt('name')),
    ];
  if (!isTag(element, 'step') && !isTag(element, 'entry')) return parallelLists(element);
  const type = value(element, 'type');
  const isGrid = Object.values(resolveType('step', type, element).allSettings()).some(
    ({ columns }) => columns,
  );
  const columns = rows(element, 'fields/field').map((field) => value(field, 'name'));
  return [
    bundle(/./, type.toLowerCase()),
    bundle(/^compare$/, conditionOf(element)),
    bundle(/^keys_[12]$/, `${textsAt('keys_1/key')}\t${textsAt('keys_2/key')}`),
    bundle(
      /^(?:specification_method|filename|(?:trans|job)_?name|directory(?:_path)?|\w+_object_id)$/,
      textsAt('specification_method'),
    ),
    ...(isGrid ? [bundle(/^(?:fields|data)$/, String(columns))] : []),
    ...parallelLists(element),
  ];
}

/** Several tags that repeat side by side may be the cells of rows, which only their places tie together. */
function parallelLists({ children }: XmlElement): Bundle[] {
  const values = children.filter((child) => child.children.length === 0);
  const lists = [...groupBy(values, ({ name }) => name.toLowerCase())].filter(
    ([, { length }]) => length > 1,
  );
  const tags = lists.map(([tag]) => tag);
  const shape = String(lists.map(([, { length }]) => length));
  return tags.length > 1 ? [{ name: 'lists', has: (tag) => tags.includes(tag), shape }] : [];
}
