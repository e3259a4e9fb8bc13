import type { DatasetUse } from '../../../model/datasets';
import { ownerOf, type Step } from '../../../model/job';
import type { Summary } from '../../../model/summary';
import type { Surroundings } from '../../format';
import { tableNamed, tablesIn, type UseOf } from '../../queries';
import { typeOf } from '../types';
import { connectionOf, firstOf, read, scopeOf } from '../types/parts';
import { type Component, isOn } from './design';
import { useOf } from './switches';

export function datasetsOf(component: Component, step: Step): DatasetUse[] {
  return usesOf(component)
    .filter(({ name }) => name.trim())
    .map((use) => ({ ...use, owner: ownerOf(step), span: step.nameSpan }));
}

/** The text of its query, if it has one in use. */
export function sqlOf(component: Component): string {
  const query = component.settings.get('QUERY');
  return query?.field === 'MEMO_SQL' && useOf(component, query) !== 'unused'
    ? read('QUERY', scopeOf(component))
    : '';
}

function usesOf(component: Component): UseOf[] {
  const { type } = component;
  const { dataset } = typeOf(component);
  if (dataset) return [dataset(scopeOf(component))];
  const text = (...names: string[]): string => read(firstOf(...names), scopeOf(component));
  const ofConnection = (...names: string[]): string =>
    read(firstOf(...names), connectionOf(scopeOf(component)));

  if (/^t(?:Advanced)?File(?:In|Out)put/.test(type)) {
    const access = type.includes('Output') ? 'write' : 'read';
    const isPositional = /Delimited|Positional|Excel/.test(type);
    return isOn(component, 'USESTREAM')
      ? []
      : [{ kind: 'file', access, name: text('OUTPUT_FILE_PATH', 'FILENAME'), isPositional }];
  }

  const [database, schema] = [
    ofConnection('DBNAME', 'URL'),
    ofConnection('SCHEMA_DB', 'TABLESCHEMA', 'DB_SCHEMA'),
  ];
  const hasTable =
    /(?:Output|SCD|SCDELT|BulkExec|^tCreateTable)$/.test(type) && !component.settings.has('QUERY');
  const tables = hasTable ? tableNamed(text('TABLE'), schema, 'write') : tablesIn(sqlOf(component));
  return tables.map((use) => ({ ...use, database, schema: use.schema ?? (schema || undefined) }));
}

/** Code that only computes, such as today's date, is the same in every job. A row or `globalMap` is not. */
export function expandName(name: string, job: Summary, project: Surroundings): string | undefined {
  const computed = name.match(/\$\{.*?\}(?=[^{}]*(?:\$\{|$))/g) ?? [];
  const isLocal = (code: string): boolean =>
    /globalMap|^\$\{[^(]*\}$/.test(code.replace(/^\$\{context\.\w+\}$/, '')) ||
    /(?<![\w.])(?!context\b|java\b|routines\b)[a-z_]\w*\.\w/.test(code.replace(/"[^"]*"/g, ''));
  if (
    computed.some(isLocal) ||
    (computed.length === 0 &&
      /^[\w$]+\.[\w$]+\(|globalMap/.test(name) &&
      /globalMap|^[a-z]/.test(name))
  )
    return undefined;
  return name.replace(/\$\{context\.(\w+)\}/g, (written, variable: string) => {
    const mentions = job.variables.filter((each) => each.name === variable);
    // The name of a dataset is shown, and in it nothing would tell a secret any more.
    if (project.isSecret(variable)) return written;
    const own = mentions.filter(({ sets }) => sets);
    const value = own.every(({ sets }) => sets?.isDeclaration) && own[0]?.sets?.value;
    return value ? value.replace(/^"(.*)"$/, '$1') : written;
  });
}
