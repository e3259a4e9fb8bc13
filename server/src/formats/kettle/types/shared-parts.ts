import { leadingText, type XmlElement } from '../../../xml/element';
import { withoutComments } from '../../sql-captions';
import { rows, section, value } from '../read/settings';
import {
  baseName,
  choose,
  connection,
  decoded,
  FIELDS,
  firstOf,
  fromField,
  is,
  joined,
  list,
  literal,
  on,
  shortList,
  show,
  showCode,
  showTable,
  typeOf,
  unlessZero,
} from './parts';
import { kind } from './settings';
import type { CallTags, CodeTag, Part, StepType, Text } from './step-type';

/** Every streaming consumer runs a transformation, whatever its type is called. */
export function streamingCall(step: XmlElement): CallTags | undefined {
  const file = ['TRANSFORMATION_PATH', 'transformationPath'].find((tag) => section(step, tag));
  const result = { tag: 'SUB_STEP', purpose: 'source of results', ifUnknown: 'it returns no rows' };
  return file
    ? { extension: '.ktr', file, inherits: () => 'all', calleeSteps: [result] }
    : undefined;
}

export const table = joined('.', 'schema', 'table');

export const lookupTable = joined('.', 'lookup/schema', 'lookup/table');

export const sql = showCode('SQL', 'sql', 'sql');

export const sqlWithSwitch = (tag: string): CodeTag[] => [
  { tag: 'sql', language: 'sql', expands: on(tag) },
];

const operands = choose(
  is('condition', 'BETWEEN'),
  joined(' AND ', 'name', 'name2'),
  choose(is('condition', 'IS NULL', 'IS NOT NULL'), literal(''), 'name'),
);

export const keyConditions = list(
  'lookup/key',
  joined(' ', 'field', 'condition', operands),
  ' AND ',
);

export function inTable(name: Text): Part {
  return (step) => [...connection(step), ...show('Table', name)(step)];
}

export const bareStatement = (step: XmlElement): string => withoutComments(value(step, 'sql'));

export function perField(label: string, nameTag: string, columns: Record<string, Text>): StepType {
  return { summary: shortList(FIELDS, nameTag), shows: [showTable(label, FIELDS, columns)] };
}

/** Inputs list their files as repeating `name` and `filemask` tags, with no element per file. */
function listedFiles(step: XmlElement): string[] {
  const masks = rows(step, 'file/filemask').map(leadingText);
  return rows(step, 'file/name')
    .map((name, index) => leadingText(name) + (masks[index] ? ` (${masks[index]})` : ''))
    .filter(Boolean);
}

const inputFiles = (step: XmlElement): string => listedFiles(step).join(', ');

const firstInput = firstOf('file/filemask', baseName('file/name'));

// Kettle has always misspelled this tag.
export const outputFile = joined('.', 'file/name', 'file/extention');

export const separator = show(
  'Separator',
  decoded('separator', { '\t': 'tab', '$[09]': 'tab', ' ': 'space' }),
);

export const encoding = show('Encoding', 'encoding');

export const rowLimit = show('Row limit', unlessZero('limit'));

/** An input that reads listed files, or else whatever a field holds when the switch is on. */
export function fileInput(fieldSwitch: string, field: string, ...parts: Part[]): StepType {
  return {
    category: 'file-input',
    summary: choose(on(fieldSwitch), fromField(field), firstInput),
    shows: [show('Reads', choose(on(fieldSwitch), fromField(field), inputFiles)), ...parts],
  };
}

export function singleFileInput(file: Text, ...parts: Part[]): StepType {
  return { category: 'file-input', summary: baseName(file), shows: [show('File', file), ...parts] };
}

export function fileOutput(file: Text, ...parts: Part[]): StepType {
  return { ...singleFileInput(file, ...parts), category: 'file-output' };
}

export function pathFields(heading: string, tag: string): Part {
  return showTable('Fields', FIELDS, { Name: 'name', [heading]: tag, Type: typeOf('type') });
}

export const writtenFields = show('Fields', firstOf(list(FIELDS), literal('all')));

export const TARGET_TABLE = {
  connection: kind.connection('Connection'),
  schema: kind.text('Schema'),
  table: kind.text('Table'),
};
