// What an item tells about secrets. It goes by kinds of setting, so it covers custom components too.
import type { SecretClues } from '../../../model/summary';
import { ClueCollector, type Source, sourceInCode, variable } from '../../../secrets/clues';
import { isSecretKey } from '../../../secrets/names';
import { attribute, attributesOf, childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { type ContextVariable, isPasswordType } from './context';
import {
  type Component,
  type Design,
  raw,
  readSettings,
  type Row,
  rowsOf,
  type Setting,
} from './design';
import { constantOf, readable } from './java';
import { allEntriesOf, mapOf } from './maps';
import { isEncrypted } from './passwords';

const LEAST_TEXT_LENGTH = 8;

export function cluesInJob(
  process: XmlElement,
  { components }: Design,
  variables: readonly ContextVariable[],
): SecretClues {
  const collector = collectorFor(variables);
  const holders = [...childrenNamed(process, 'parameters').map(readSettings), ...components];
  for (const { settings } of holders)
    for (const setting of settings.values())
      if (setting.field === 'TABLE') readTable(setting, collector);
      else readSetting(setting, collector);
  for (const component of components) readInlineRows(component, collector);
  for (const note of childrenNamed(process, 'note')) collector.text(attribute(note, 'text'));
  for (const map of components.flatMap((component) => mapOf(component) ?? [])) {
    for (const entries of [map.variables, ...map.outputs.map(allEntriesOf)])
      collector.row(
        entries.map((entry) => [
          attribute(entry, 'name'),
          () => sourceInCode(attribute(entry, 'expression')),
        ]),
      );
  }
  return collector.clues();
}

/** For a context group or a repository connection. */
export function cluesInItem(
  connection: XmlElement | undefined,
  variables: readonly ContextVariable[],
): SecretClues {
  const collector = collectorFor(variables);
  for (const [name, value] of connection ? attributesOf(connection) : []) {
    collector.text(value);
    collector.setting(name, () =>
      value.startsWith('context.') ? sourceInCode(value) : { values: [value], from: [] },
    );
  }
  return collector.clues();
}

function collectorFor(variables: readonly ContextVariable[]): ClueCollector {
  const collector = new ClueCollector();
  for (const { element, name } of variables) {
    if (isPasswordType(element)) collector.secret({ values: [], from: [variable(name)] });
    else collector.text(attribute(element, 'value'));
  }
  return collector;
}

function readSetting(setting: Setting, collector: ClueCollector): void {
  const { name, field, value } = setting;
  if (!value || field === 'CHECK' || field === 'TECHNICAL') return;
  if (field === 'PASSWORD')
    return collector.secret(
      isEncrypted(setting) ? { values: [value], from: [] } : sourceInCode(value, true),
    );
  collector.setting(name, () => sourceInCode(value));
  if (value.length < LEAST_TEXT_LENGTH) return;
  if (field === 'MEMO_JAVA') collector.script(value);
  collector.text(field === 'MEMO_JAVA' || !value.includes('context.') ? value : readable(value));
}

/** Rows that are typed in as one text. */
function readInlineRows(component: Component, collector: ClueCollector): void {
  const [content, [schema]] = [
    raw(component, 'INLINECONTENT'),
    childrenNamed(component.element, 'metadata'),
  ];
  if (!content || !schema) return;
  const columns = childrenNamed(schema, 'column').map((column) => attribute(column, 'name'));
  for (const line of content.split(/\r?\n/)) {
    const cells = line.split(constantOf(raw(component, 'FIELDSEPARATOR')) || ';');
    collector.row(
      columns.map((name, index) => [name, () => ({ values: [cells[index] ?? ''], from: [] })]),
    );
  }
}

function readTable(table: Setting, collector: ClueCollector): void {
  // Only a literal or a variable can lead to a secret, and most tables list nothing but columns.
  const { source, contentStart, contentEnd } = table.element;
  if (!/&quot;|'"|context\./.test(source.slice(contentStart, contentEnd))) return;
  const rows = rowsOf(table);
  const codeIn = (row: Row, name: string) => (): Source => sourceInCode(row.get(name)?.value ?? '');
  if (table.name === 'VALUES')
    collector.row(rows.map((row) => [row.get('SCHEMA_COLUMN')?.value ?? '', codeIn(row, 'VALUE')]));
  for (const row of rows) {
    collector.row([...row.keys()].map((name) => [name, codeIn(row, name)]));
    // As in a header "Authorization".
    const key = [...row.values()].find(({ value }) => isSecretKey(constantOf(value) ?? ''));
    for (const cell of row.values()) {
      if (cell.value.length >= LEAST_TEXT_LENGTH) collector.text(readable(cell.value));
      if (key && cell !== key && /value/i.test(cell.name))
        collector.give(constantOf(key.value) ?? '', codeIn(row, cell.name));
    }
  }
}
