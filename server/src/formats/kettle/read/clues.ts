// What a file tells about secrets. It goes by tags alone, so it covers plug-ins too.
import type { SecretClues } from '../../../model/summary';
import {
  ClueCollector,
  type Source,
  sourceInCode,
  sourceInText,
  variable,
} from '../../../secrets/clues';
import { isSecretName } from '../../../secrets/names';
import { perText } from '../../../text/collections';
import { replaceVariables } from '../../../text/variables';
import { hasContent, leadingText, type XmlElement } from '../../../xml/element';
import { perSection } from '../../../xml/sections';
import { foldCase } from './names';
import { rows, value } from './settings';

/** In a row of a list, these hold a value, or name the field that gives one. */
const VALUE_TAGS = new Set(
  'nullif value default_value header_value attribute variable replace_by_string'.split(' '),
);
const FIELD_TAGS = new Set(['field', 'replaceby', 'in_stream_name']);
/** Each names a column, header or field that gets the field in another tag of its row. */
const RECEIVING_TAGS = new Map(
  Object.entries({ rename: 'name', parameter: 'name', column_name: 'stream_name' }),
);
const NAME_TAGS = ['out_stream_name', 'field_name', 'name', 'key', 'header_name', 'code'];
const SCRIPT_TAG = /script$|^class_source$/i;
/** Long, the same in most files, and without secrets. */
const SILENT_TAG = /^(?:GUI|log|order|hops|partitioning|\w+-log-table)$/;
const LEAST_TEXT_LENGTH = 8;

export function cluesIn(root: XmlElement): SecretClues {
  const collector = new ClueCollector();
  for (const element of root.children)
    if (element.name === 'step') collector.include(cluesInStep(element));
    else collect(element, root, collector);
  return collector.clues();
}

const cluesInStep = perSection((step) => {
  const collector = new ClueCollector();
  readConstants(step, collector);
  for (const element of step.children) collect(element, step, collector);
  return collector;
});

function collect(element: XmlElement, parent: XmlElement, collector: ClueCollector): void {
  if (element.children.length === 0) {
    if (hasContent(element)) readSetting(element, parent, collector);
  } else if (!SILENT_TAG.test(element.name)) {
    if (element.name === 'entry') collector.text(commandLineOf(element).join(' '));
    for (const child of element.children) collect(child, element, collector);
  }
}

/** Each argument of a command has a tag of its own, so an option and its value are apart. */
export function commandLineOf(entry: XmlElement): string[] {
  const given = entry.children.filter(({ name }) => /^argument\d+$/.test(name));
  return given.length > 0 ? [value(entry, 'filename'), ...given.map(leadingText)] : [];
}

function readSetting(element: XmlElement, row: XmlElement, collector: ClueCollector): void {
  const { name: tag, contentStart, contentEnd } = element;
  const asText = (): Source => sourceInText(leadingText(element));
  collector.setting(tag, asText);
  if (contentEnd - contentStart >= LEAST_TEXT_LENGTH) {
    const text = leadingText(element);
    collector.text(text);
    if (SCRIPT_TAG.test(tag)) collector.script(text);
    if (tag === 'sql') collector.query(text);
  }
  if (VALUE_TAGS.has(tag)) collector.give(holderIn(row), asText);
  else if (FIELD_TAGS.has(tag) || (tag === 'field_name' && value(row, 'variable_name')))
    collector.give(holderIn(row), () => fieldNamed(leadingText(element)));
  else if (tag === 'formula_string')
    collector.give(holderIn(row), () => sourceInCode(leadingText(element)));
  else if (tag === 'comparevalue')
    collector.give(variable(replaceVariables(value(row, 'variablename'), (name) => name)), asText);
  else if (RECEIVING_TAGS.has(tag))
    collector.give(leadingText(element), () =>
      fieldNamed(value(row, RECEIVING_TAGS.get(tag) ?? '')),
    );
  else if (tag === 'field_a')
    collector.give(holderIn(row), () =>
      /^constant$/i.test(value(row, 'calc_type')) ? asText() : { values: [], from: [] },
    );
  else if (namesSecretField(tag)) collector.secret(fieldNamed(leadingText(element)));
}

const namesSecretField = perText(
  (tag) => /.field(?:_?name)?$/i.test(tag) && isSecretName(tag.replace(/_?field(?:_?name)?$/i, '')),
);

function readConstants(step: XmlElement, collector: ClueCollector): void {
  const type = value(step, 'type');
  // These list values of one field.
  const field =
    value(step, 'target_field') || value(step, 'field_to_use') || value(step, 'fieldname');
  for (const row of field ? [...rows(step, 'fields/field'), ...rows(step, 'cases/case')] : [])
    collector.give(field, () => sourceInText(value(row, 'target_value') || value(row, 'value')));
  if (!/^(?:Constant|RowGenerator|DataGrid)$/.test(type)) return;
  const fields = rows(step, 'fields/field');
  const lines =
    type === 'DataGrid'
      ? rows(step, 'data/line').map((line) => rows(line, 'item').map(leadingText))
      : [fields.map((field) => value(field, 'nullif'))];
  const names = fields.map((field) => value(field, 'name'));
  for (const line of lines)
    collector.row(names.map((name, index) => [name, () => sourceInText(line[index] ?? '')]));
}

function holderIn(row: XmlElement): string {
  const name = value(row, 'variable_name') || (row.name === 'parameter' && value(row, 'name'));
  if (name) return variable(name);
  for (const tag of NAME_TAGS) if (value(row, tag)) return value(row, tag);
  return '';
}

function fieldNamed(name: string): Source {
  return { values: [], from: [foldCase(name)] };
}
