// An .item holds neither its name nor its id. Those are in the .properties file beside it.
import { basename, dirname, join } from 'node:path';
import { attribute, childrenNamed, localName } from '../../xml/attributes';
import type { XmlElement } from '../../xml/element';
import type { Place } from '../format';

export interface Item {
  readonly id: string;
  readonly label: string;
  readonly version: string;
  readonly description: string;
  readonly isRoute: boolean;
  readonly isDeleted: boolean;
  readonly isSuperseded: boolean;
}

const VERSIONED_NAME = /^(.*?)(?:_(\d+\.\d+))?\.\w+$/;

export function readItem(place: Place): Item {
  const [, nameOfFile = '', versionOfFile = ''] =
    VERSIONED_NAME.exec(basename(place.path ?? '')) ?? [];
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

/** Tells a job that has lost its content from a file that never was one. */
export function isJobItem(place: Place): boolean {
  return (
    propertiesOf(place)?.children.some((child) =>
      /^(?:Camel|Joblet)?ProcessItem$/.test(localName(child)),
    ) ?? false
  );
}

function propertiesOf({ path, files }: Place): XmlElement | undefined {
  return path?.toLowerCase().endsWith('.item')
    ? files?.rootOf(`${path.slice(0, -'item'.length)}properties`)
    : undefined;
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

/** Versions are two numbers, so 0.10 is later than 0.9. */
function isLater(version: string, other: string): boolean {
  const [[major = 0, minor = 0], [otherMajor = 0, otherMinor = 0]] = [
    version.split('.').map(Number),
    other.split('.').map(Number),
  ];
  return (major - otherMajor || minor - otherMinor) > 0;
}

function readProperty(properties: XmlElement | undefined, tag: string, name: string): string {
  const [element] = childrenNamed(properties, tag);
  return element ? attribute(element, name) : '';
}
