import { fingerprintOf } from '../../../analysis/diff/settings';
import { settingsByStart } from '../../../model/content';
import type { Job } from '../../../model/job';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import { markupOf } from '../../../xml/edits';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { MergeRole, MergeRules } from '../../format';
import { settingsReader } from '../read/content-settings';
import { raw, readSettings, rowsOf } from '../read/design';
import { repointing } from './pointers';

/** In the file of properties beside a job: who saved it when, and with what. */
const STAMP =
  /^(?:(?:modification|creation)Date|item_key|(?:modified|created|import)_\w+|author|href|property|state|item|locked|locker|lockDate|commitDate)$/;
const ORDERED = /^(?:column|mapperTableEntries|(?:in|out)putTables)$/;

export function mergeRules(root: XmlElement, job: Job | undefined): MergeRules {
  const settings = settingsByStart(settingsReader(root, job)(root));
  const isStamp = (element: XmlElement, name: string): boolean =>
    !job && [name, localName(element), attribute(element, 'key')].some((each) => STAMP.test(each));
  return {
    meaningOf(element, name) {
      const all = settings.get(element.start) ?? [];
      if (!name) return all.length > 0 ? leadingText(element).trim() : '';
      if (isStamp(element, name)) return '';
      const isValue = name === 'value' && /^element(?:Parameter|Value)$/.test(localName(element));
      const wanted = isValue
        ? attribute(element, 'name') || attribute(element, 'elementRef')
        : name;
      // An element's own setting comes first, and can have the name of one of its attributes.
      const setting = (isValue ? all : all.toReversed()).find((each) => each.name === wanted);
      if (!setting || setting.isBlank || element.children.length > 0) return setting?.value ?? '';
      // An empty value is not the same as none, which stands for the default.
      return (
        setting.value ||
        (!isValue ? '' : setting.children.length > 0 ? fingerprintOf(setting) : '(empty)')
      );
    },
    isLayout: (name, parent) =>
      /^(?:pos[XY]|size(?:X|Y|Width|Height)|offsetLabel[XY])$/.test(name) ||
      /^(?:note|subjob)$/.test(localName(parent)),
    isVolatile: (value) => /^(?:enc:[\w.]+:|ENC:\[)/.test(value),
    roleOf,
    rowsIn: (element) =>
      attribute(element, 'field') === 'TABLE'
        ? rowsOf({ element, name: '', field: '', value: '' }).map((row) =>
            [...row.values()].map((cell) => cell.element),
          )
        : undefined,
    bundlesIn(element) {
      const type = localName(element) === 'node' && attribute(element, 'componentName');
      const [data] = childrenNamed(element, 'nodeData');
      return type
        ? [
            { tags: /./, shape: type },
            ...(type === 'tXMLMap' && data ? [{ tags: /^nodeData$/, shape: markupOf(data) }] : []),
          ]
        : [];
    },
    mend: () =>
      [root, ...childrenNamed(root, 'JobletProcess')].flatMap((process) => repointing(process)),
  };
}

function roleOf(element: XmlElement): MergeRole | undefined {
  const tag = localName(element);
  const known = (...names: string[]): MergeRole => ({
    identity: names.map((name) => attribute(element, name)).join('\n'),
    isUnordered: true,
  });
  if (/^(?:node|jobletNodes|subjob)$/.test(tag))
    return { identity: raw(readSettings(element), 'UNIQUE_NAME'), isUnordered: true };
  if (tag === 'connection') return known('source', 'target', 'connectorName');
  if (tag === 'metadata') return known('connector', 'name');
  if (tag === 'elementValue') return known('elementRef');
  if (tag === 'additionalProperties' || tag === 'additionalField') return known('key');
  if (/^(?:elementParameter|context|contextParameter|routinesParameter)$/.test(tag))
    return known('name');
  if (tag === 'note') return { hint: known('posX', 'posY').identity, isUnordered: true };
  return ORDERED.test(tag) ? { hint: attribute(element, 'name') } : undefined;
}
