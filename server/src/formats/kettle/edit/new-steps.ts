// Adds steps and entries with the tags that Kettle writes for them, and starts new files.
import type { StepTypeOffer } from '../../../model/editor';
import type { Point, Step } from '../../../model/job';
import { uniqueBy } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { emptied, insertAfter, markupOf, removeElement } from '../../../xml/edits';
import type { XmlElement } from '../../../xml/element';
import { escaperOf } from '../../../xml/escaping';
import { parseXml } from '../../../xml/parse';
import { escapedValue } from '../../../xml/values';
import { type Kind, START_KEY } from '../read/names';
import { holders, rows, section, setting } from '../read/settings';
import { paletteOf, resolveType } from '../types';
import { hasDefaults, writtenPaths } from '../types/settings';
import type { KettleFile } from './file';
import { addTags, linesOf, rowLines, type Tag } from './markup';
import { writeSetting } from './setting';

/** Both are of the type SPECIAL. */
const SPECIAL_ENTRIES: readonly StepTypeOffer[] = [
  { id: 'START', name: 'START', category: 'start', keywords: '' },
  { id: 'DUMMY', name: 'Dummy', category: 'flow', keywords: 'do nothing' },
];

/** The commonest in real jobs come first. */
const FAVOURITES =
  `TableInput CsvInput SelectValues FilterRows SortRows TableOutput TextFileOutput Calculator
  StreamLookup DBLookup MergeJoin GroupBy Constant ScriptValueMod TRANS JOB SQL SUCCESS`.split(
    /\s+/,
  );

export function typesFor(kind: Kind): StepTypeOffer[] {
  const owner = kind === 'job' ? 'entry' : 'step';
  const blank = parseXml('<step/>').root as XmlElement;
  const rank = ({ id }: StepTypeOffer): number => FAVOURITES.indexOf(id) + 1 || Infinity;
  // Without Kettle's own defaults, a new step might not load.
  const offers = paletteOf(owner)
    .filter(
      ({ id }) =>
        id !== 'SPECIAL' && (hasDefaults(owner, id) || resolveType(owner, id, blank).settings),
    )
    .map(({ id, group }) => {
      const { name, category } = resolveType(owner, id, blank);
      return { id, name, category, keywords: `${id} ${group}` };
    });
  // An older form of a type has the same name, and a longer id.
  const sorted = [...offers, ...(kind === 'job' ? SPECIAL_ENTRIES : [])].sort(
    (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en') || a.id.length - b.id.length,
  );
  return uniqueBy(sorted, ({ name }) => name);
}

export function addStep(
  file: KettleFile,
  offer: StepTypeOffer,
  name: string,
  position: Point,
): TextEdit[] {
  const { root, kind } = file;
  if (offer.category === 'start' && name.toLowerCase() !== START_KEY)
    throw new Refusal('A job has one start, and Kettle finds it by the name START.');
  const lines = stepLines(
    kind,
    offer,
    name,
    position,
    (text) => escapedValue(root, text, '<'),
    root,
  );
  if (kind === 'job') return [addTags(root, 'entries/entry', lines)];
  const last = rows(root, 'step').at(-1) ?? section(root, 'order');
  return [last ? insertAfter(last, ...linesOf([['step', lines]])) : addTags(root, 'step', lines)];
}

function stepLines(
  kind: Kind,
  offer: StepTypeOffer,
  name: string,
  { x, y }: Point,
  escaped: (text: string) => string,
  root: XmlElement,
): string[] {
  const owner = kind === 'job' ? 'entry' : 'step';
  const special = SPECIAL_ENTRIES.includes(offer) ? offer.id.toLowerCase() : undefined;
  const id = special ? 'SPECIAL' : offer.id;
  const type = resolveType(owner, id, root);
  const all = type.allSettings();
  const lists = Object.entries(all).filter(([, { cells, repeats }]) => cells ?? repeats);
  const paths = hasDefaults(owner, id) ? writtenPaths(owner, id) : Object.keys(type.settings ?? {});
  const own = paths.flatMap((path): Tag[] => {
    const { initial, absent = '', cells, repeats, kind: sort } = all[path] ?? {};
    if (cells || (repeats && !initial) || (sort === 'dropped' && initial === undefined)) return [];
    const holdsList = lists.some(([list]) => list.startsWith(`${path}/`));
    return [[path, holdsList ? [] : escaped(path === special ? 'Y' : (initial ?? absent))]];
  });
  const firstRows = lists.flatMap(([path, { cells = {}, initialRows = [] }]) =>
    initialRows.map((values): Tag => [path, rowLines(root, cells, values)]),
  );
  const tags = (pairs: Record<string, Tag[1]>): string[] => linesOf(Object.entries(pairs));
  const place = { xloc: String(x), yloc: String(y) };
  return kind === 'job'
    ? [
        ...tags({ name: escaped(name), description: '', type: id }),
        ...linesOf([...own, ...firstRows]),
        ...tags({ parallel: 'N', draw: 'Y', nr: '0', ...place }),
      ]
    : [
        ...tags({ name: escaped(name), type: id, description: '', distribute: 'Y', copies: '1' }),
        ...tags({ 'partitioning/method': 'none', 'partitioning/schema_name': '' }),
        ...linesOf([...own, ...firstRows]),
        ...tags({ cluster_schema: '', GUI: tags({ ...place, draw: 'Y' }) }),
      ];
}

export function copyStep(file: KettleFile, step: Step, name: string, position: Point): TextEdit[] {
  if (step.category === 'start') throw new Refusal('A job has only one start.');
  const { root } = file;
  const { element, type } = file.read(step);
  const neighbours = (type.steps?.(element) ?? [])
    .filter(({ role }) => role !== 'name')
    .flatMap(({ each, tag }) => holders(element, each).flatMap((row) => setting(row, tag) ?? []));
  const copyNumber = file.kind === 'job' && setting(element, 'nr');
  const edits = [
    ...writeSetting(root, element, ['name'], name),
    ...(copyNumber ? writeSetting(root, element, ['nr'], '0') : []),
    ...moveStep(file, step, position),
    ...neighbours.map(emptied),
  ];
  return [insertAfter(element, markupOf(element, edits))];
}

export function moveStep(file: KettleFile, step: Step, { x, y }: Point): TextEdit[] {
  const { element } = file.read(step);
  const place: Tag[] = [
    ['xloc', String(x)],
    ['yloc', String(y)],
  ];
  const holder = file.kind === 'job' ? element : section(element, 'GUI');
  if (!holder?.children.length)
    return [
      ...(holder ? [removeElement(holder)] : []),
      addTags(element, 'GUI', linesOf([...place, ['draw', 'Y']])),
    ];
  return place.flatMap(([tag, text]) => writeSetting(file.root, holder, [tag], String(text)));
}

export function newFile(kind: Kind, name: string): string {
  const escaped = (text: string): string => escaperOf('')(text, '<');
  const header: Tag[] = [
    ['name', escaped(name)],
    ['description', ''],
    ['directory', '/'],
    ['parameters', []],
  ];
  const blank = parseXml('<job/>').root as XmlElement;
  const start = SPECIAL_ENTRIES[0] as StepTypeOffer;
  const body: Tag[] =
    kind === 'job'
      ? [
          ...header,
          ['entries/entry', stepLines(kind, start, start.name, { x: 96, y: 96 }, escaped, blank)],
          ['hops', []],
          ['notepads', []],
        ]
      : [
          ['info', linesOf([...header, ['trans_type', 'Normal'], ['size_rowset', '10000']])],
          ['notepads', []],
          ['order', []],
          ['step_error_handling', []],
        ];
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...linesOf([[kind, linesOf(body)]]), '']
    .join('\n')
    .replaceAll('\t', '  ');
}
