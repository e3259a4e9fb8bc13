import { fingerprintOf } from '../../../analysis/diff/settings';
import { settingsByStart } from '../../../model/content';
import type { Job } from '../../../model/job';
import { attribute, childrenNamed, localName } from '../../../xml/attributes';
import { markupOf, setAttribute } from '../../../xml/edits';
import { leadingText, type XmlElement } from '../../../xml/element';
import type { Bundle, MergeRole, MergeRules } from '../../format';
import { settingsReader } from '../read/content-settings';
import { raw, readSettings, rowsOf } from '../read/design';
import { repointing } from './pointers';
import { groupBy, lazy } from '../../../text/collections';
import { takeNextName } from '../../../text/numbering';
import { type TextEdit } from '../../../text/span';
import { odditiesIn } from './oddities';

/** In the file of properties beside a job: who saved it when, and with what. */
const STAMP =
  /^(?:(?:modification|creation)Date|item_key|(?:modified|created|import)_\w+|author|href|property|state|item|locked|locker|lockDate|commitDate)$/;
const ORDERED = /^(?:column|mapperTableEntries|(?:in|out)putTables)$/;

export function mergeRules(root: XmlElement, job: Job | undefined): MergeRules {
  const settings = lazy(() => settingsByStart(settingsReader(root, job)(root)));
  const isStamp = (element: XmlElement, name: string): boolean =>
    !job && [name, localName(element), attribute(element, 'key')].some((each) => STAMP.test(each));
  const processes = [root, ...childrenNamed(root, 'JobletProcess')];
  const triggerNames = new Set(processes.flatMap(triggerNamesIn));
  return {
    meaningOf(element, name) {
      if (triggerNames.has(element) || name === 'mergeOrder') return '';
      const all = settings().get(element.start) ?? [];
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
    isLayout: (name, element, parent) =>
      /^(?:pos[XY]|size(?:X|Y|Width|Height)|offsetLabel[XY]|show|mergeOrder|outputId)$/.test(
        name,
      ) ||
      /^(?:note|subjob)$/.test(localName(parent)) ||
      triggerNames.has(element),
    // Studio copies a column into each schema and map that it passes.
    factAt: (element) =>
      /^(?:column|mapperTableEntries)$/.test(localName(element))
        ? `column ${attribute(element, 'name')}`
        : undefined,
    isVolatile: (value) => /^(?:enc:[\w.]+:|ENC:\[)/.test(value),
    roleOf,
    rowsIn: (element) =>
      attribute(element, 'field') === 'TABLE'
        ? rowsOf({ element, name: '', field: '', value: '' }).map((row) =>
            [...row.values()].map((cell) => cell.element),
          )
        : undefined,
    bundlesIn,
    oddities: () => processes.flatMap(odditiesIn),
    mend: () => processes.flatMap((process) => [...repointing(process), ...renumbering(process)]),
  };
}

function bundlesIn(element: XmlElement): Bundle[] {
  const whole = (shape: string): Bundle => ({ name: 'all', has: () => true, shape });
  if (attribute(element, 'field') === 'TABLE') {
    const [first] = rowsOf({ element, name: '', field: '', value: '' });
    return first ? [whole(String([...first.keys()].sort()))] : [];
  }
  const type = localName(element) === 'node' && attribute(element, 'componentName');
  if (!type) return [];
  const [data] = type === 'tXMLMap' ? childrenNamed(element, 'nodeData') : [];
  return [
    whole(type),
    {
      name: 'callee',
      has: (_, child) => !!child && /^PROCESS(?::|$)/.test(attribute(child, 'name')),
      shape: raw(readSettings(element), 'PROCESS'),
    },
    ...(data
      ? [{ name: 'map', has: (tag: string) => tag === 'nodedata', shape: markupOf(data) }]
      : []),
  ];
}

/** Such as OnSubjobOk3. Nothing refers to it, but Studio needs it to be unique. */
function triggerNamesIn(process: XmlElement): XmlElement[] {
  return childrenNamed(process, 'connection')
    .flatMap(({ children }) => children)
    .filter(
      (each) =>
        attribute(each, 'name') === 'UNIQUE_NAME' &&
        /^(?:On[A-Z]\w*?|If|[iI]terate|Parallelize|Synchronize)\d+$/.test(attribute(each, 'value')),
    );
}

/** Each side took the next free number, for a trigger or for an input of a merge. */
function renumbering(process: XmlElement): TextEdit[] {
  const [links, triggers] = [childrenNamed(process, 'connection'), triggerNamesIn(process)];
  const taken = new Set(triggers.map((each) => attribute(each, 'value')));
  const names = [...groupBy(triggers, (each) => attribute(each, 'value'))].flatMap(
    ([name, [, ...later]]) =>
      later.flatMap((each) => setAttribute(each, 'value', takeNextName(name, taken))),
  );
  const placeOf = (link: XmlElement): number => Number(attribute(link, 'mergeOrder'));
  const merges = groupBy(
    links.filter((link) => placeOf(link) > 0),
    (link) => attribute(link, 'target'),
  );
  const places = [...merges.values()].flatMap((inputs) =>
    inputs
      .toSorted((a, b) => placeOf(a) - placeOf(b))
      .flatMap((link, index) =>
        placeOf(link) === index + 1 ? [] : setAttribute(link, 'mergeOrder', String(index + 1)),
      ),
  );
  return [...names, ...places];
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
  if (tag === 'note')
    return { key: known('posX', 'posY').identity, isUnordered: true, isNote: true };
  return ORDERED.test(tag) ? { key: attribute(element, 'name') } : undefined;
}
