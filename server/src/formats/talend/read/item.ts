// An .item holds neither its name nor its id. Those are in the .properties file beside it.
import { basename, dirname, join } from 'node:path';
import { type Address, isLater } from '../../../model/summary';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import type { Place } from '../../format';

export interface Item {
  readonly id: string;
  readonly label: string;
  readonly version: string;
  readonly description: string;
  readonly isRoute: boolean;
  readonly isDeleted: boolean;
  readonly isSuperseded: boolean;
}

export const PROJECT_FILE = 'talend.project';

const VERSIONED_NAME = /^(.*?)(?:_(\d+\.\d+))?\.\w+$/;

export function readItem(place: Place): Item {
  const { label: nameOfFile, version: versionOfFile } = partsOfName(place.path ?? '');
  const properties = propertiesOf(place);
  const read = (tag: string, name: string): string => readProperty(properties, tag, name);
  const [id, version] = [read('Property', 'id'), read('Property', 'version') || versionOfFile];
  return {
    id,
    version,
    label: read('Property', 'label') || nameOfFile,
    description: [...new Set([read('Property', 'purpose'), read('Property', 'description')])]
      .filter(Boolean)
      .join('\n'),
    isRoute: childrenNamed(properties, 'CamelProcessItem').length > 0,
    isDeleted: read('ItemState', 'deleted') === 'true',
    isSuperseded: !!id && hasLaterVersion(place, id, version),
  };
}

export function partsOfName(path: string): { label: string; version: string } {
  const [, label = '', version = ''] = VERSIONED_NAME.exec(basename(path)) ?? [];
  return { label, version };
}

export function companionOf(path: string): string {
  return `${path.slice(0, -'item'.length)}properties`;
}

export function labelKey(label: string): string {
  return `label ${label}`;
}

export function jobletKey(label: string): string {
  return `joblet ${label}`;
}

export function addressOf(item: Item, place: Place, isJoblet: boolean): Address {
  const { id, label, version, isDeleted } = item;
  const keys = [id, isJoblet ? jobletKey(label) : labelKey(label)].filter(Boolean);
  return { keys, id, version, isDeleted, project: projectOf(place) };
}

export function signatureWarning(elements: readonly XmlElement[]): string | undefined {
  const isSigned = elements.some((element) => childrenNamed(element, 'Signature').length > 0);
  return isSigned ? 'An edit breaks this item’s signature.' : undefined;
}

function projectOf({ path, files }: Place): Address['project'] {
  const folder = files?.folderWith(/^talend\.project$/, dirname(path ?? ''));
  if (!folder || !files) return undefined;
  // The file holds all of the project's settings, so it is not worth parsing for one attribute.
  const name = /\btechnicalLabel=["']([^"']*)/.exec(
    files.textOf(join(folder, PROJECT_FILE)) ?? '',
  )?.[1];
  return { name: name ?? '', path: folder };
}

/** Tells a job that has lost its content from a file that never was one. Nothing if none tells. */
export function isJobItem(place: Place): boolean | undefined {
  return propertiesOf(place)?.children.some((child) =>
    /^(?:Camel|Joblet)?ProcessItem$/.test(localName(child)),
  );
}

function propertiesOf({ path, files }: Place): XmlElement | undefined {
  return path?.toLowerCase().endsWith('.item') ? files?.rootOf(companionOf(path)) : undefined;
}

/** Studio keeps all versions of an item in one folder. The label may differ between them. */
function hasLaterVersion({ path = '', files }: Place, id: string, version: string): boolean {
  const folder = dirname(path);
  return (files?.list(folder) ?? []).some(
    (name) =>
      name.endsWith('.properties') &&
      isLater(VERSIONED_NAME.exec(name)?.[2] ?? '', version) &&
      readProperty(files?.rootOf(join(folder, name)), 'Property', 'id') === id,
  );
}

function readProperty(properties: XmlElement | undefined, tag: string, name: string): string {
  const [element] = childrenNamed(properties, tag);
  return element ? attribute(element, name) : '';
}
