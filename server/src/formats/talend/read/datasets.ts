import type { Access, DatasetUse } from '../../../model/datasets';
import { ownerOf, type Step } from '../../../model/job';
import type { Definition } from '../../../model/sql';
import type { Summary } from '../../../model/summary';
import { wordsIn } from '../../../sql/references';
import type { Surroundings } from '../../format';
import { definitionsInStep, gap, placedAt, tableNamed, tablesIn, type UseOf } from '../../queries';
import { serverOf } from '../../servers';
import { typeOf } from '../types';
import { connectionOf, firstOf, read, type Scope, scopeOf } from '../types/parts';
import { type Component, isOn, raw, rowsOf } from './design';
import { readable } from './java';
import { useOf } from './switches';

export function datasetsOf(component: Component, step: Step): DatasetUse[] {
  return usesOf(component)
    .filter(({ name }) => name.trim())
    .map((use) => ({
      ...use,
      owner: ownerOf(step),
      span: step.nameSpan,
      definition: use.definition && placedAt(step.nameSpan, use.definition),
    }));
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
  const scope = scopeOf(component);
  const { dataset } = typeOf(component);
  if (dataset) return [dataset(scope)];
  const file = (access: Access): UseOf => ({
    kind: 'file',
    access,
    name: read(firstOf('OUTPUT_FILE_PATH', 'FILENAME'), scope),
    isPositional: /Delimited|Positional|Excel|Bulk/.test(type),
  });
  if (/^t(?:Advanced)?File(?:In|Out)put|OutputBulk$/.test(type))
    return isOn(component, 'USESTREAM') ? [] : [file(type.includes('Output') ? 'write' : 'read')];

  const connection = connectionOf(
    scopeOf(/^tELT\w*(?:In|Out)put$/.test(type) ? mapAround(component) : component),
  );
  const text = (...names: string[]): string =>
    names.map((name) => valueOf(connection, name)).find(Boolean) ?? '';
  const kind =
    raw(component, 'DBTYPE') ||
    type.replace(/^t(?:ELT)?|(?:Input|Output|Row|SP|SCD|Bulk|Map).*/g, '');
  const server = serverOf(
    kind,
    text('HOST'),
    text('PORT'),
    text('DBNAME', 'URL', 'JDBC_URL') || valueOf(scope, 'DATABASE_NAME'),
  );
  const schema = valueOf(scope, 'ELT_SCHEMA_NAME') || text('SCHEMA_DB', 'TABLESCHEMA', 'DB_SCHEMA');
  const uses = databaseUsesOf(component).map((use) => ({
    ...use,
    server,
    schema: use.schema ?? (schema || undefined),
  }));
  return /(?<!Output)BulkExec$/.test(type) ? [...uses, file('read')] : uses;
}

function databaseUsesOf(component: Component): UseOf[] {
  const { type, settings } = component;
  const named = (setting: string, access: Access, more?: Partial<UseOf>): UseOf[] =>
    tableNamed(valueOf(scopeOf(component), setting), '', access, more);
  if (settings.has('SP_NAME')) return named('SP_NAME', 'call');
  if (sqlOf(component)) return queryUses(component);
  if (/^tELT\w*Output$/.test(type))
    return named(
      isOn(component, 'USE_DIFFERENT_TABLE') ? 'DIFFERENT_TABLE_NAME' : 'ELT_TABLE_NAME',
      'write',
    );
  // The link that leaves it is named after the table, too.
  if (/^tELT\w*Input$/.test(type)) {
    const own = named('ELT_TABLE_NAME', 'read');
    return own.length > 0
      ? own
      : component.outputs.flatMap(({ label }) => tableNamed(label, '', 'read'));
  }
  if (type.startsWith('tSQLTemplate'))
    return [
      ...named('TABLE_NAME', 'read'),
      ...named('SOURCE_TABLE', 'read'),
      ...named('TABLE_NAME_TARGET', 'write'),
      ...named('TARGET_TABLE', 'write'),
    ];
  if (type.endsWith('SCDELT'))
    return [...named('SOURCE_TABLE', 'read'), ...named('TABLE', 'write')];
  if (/(?:Output|SCD|BulkExec|^tCreateTable)$/.test(type) && settings.has('TABLE')) {
    const leavesColumnsOut =
      isOn(component, 'USE_FIELD_OPTIONS') ||
      rowsOf(settings.get('ADD_COLS')).length > 0 ||
      raw(component, 'DATA_ACTION') === 'DELETE';
    return named('TABLE', 'write', {
      isStrict: type.endsWith('Output') && !leavesColumnsOut && !createsTable(component),
    });
  }
  if (/(?:Input|Row)$/.test(type) && settings.has('QUERY')) return [];
  return [...named('TABLE', 'use', { plugin: type }), ...genericUses(component)];
}

function queryUses(component: Component): UseOf[] {
  const code = raw(component, 'QUERY').trim();
  return readable(code) === code || /^\s*\$\{[^}]*\}\s*$/.test(sqlOf(component))
    ? [
        gap(
          'runs a query that Java puts together',
          code.includes('"') && /\s(?:from|into)\s/i.test(code) ? { words: wordsIn(code) } : {},
        ),
      ]
    : tablesIn(sqlOf(component));
}

/** Newer components keep all their settings in one piece of JSON. */
function genericUses({ type, settings }: Component): UseOf[] {
  const json = settings.get('PROPERTIES')?.value ?? '';
  if (!json.startsWith('{') || !/(?:Input|Output|Row|SP|BulkExec)$/.test(type)) return [];
  const stored = (name: string): string => {
    const found = new RegExp(
      String.raw`"${name}":\{[^{}]*?(?:\{[^{}]*\}[^{}]*?)*?"storedValue":("(?:[^"\\]|\\.)*")`,
      'i',
    ).exec(json)?.[1];
    return found ? asName(JSON.parse(found) as string) : '';
  };
  const query = type.endsWith('Output') ? '' : stored('(?:sql|query)');
  const uses = /\s/.test(query)
    ? tablesIn(query)
    : tableNamed(stored('tablename'), '', type.endsWith('Input') ? 'read' : 'write');
  return uses.length > 0 || !/JDBC|Snowflake/.test(type)
    ? uses
    : [gap('has settings that ETL Lens cannot read', { words: wordsIn(json) })];
}

function createsTable(component: Component): boolean {
  return /CREATE/.test(raw(component, 'TABLE_ACTION') + raw(component, 'TABLEACTION'));
}

/** Enough to know that the project's SQL is not all there is to these tables. */
export function definitionsOf(component: Component, step: Step): Definition[] {
  if (!createsTable(component))
    return component.settings.has('QUERY') && /create|alter/i.test(raw(component, 'QUERY'))
      ? definitionsInStep(step, sqlOf(component))
      : [];
  const [table] = tableNamed(valueOf(scopeOf(component), 'TABLE'), '', 'define');
  return table
    ? [
        {
          kind: 'table',
          table: { name: table.name },
          span: step.nameSpan,
          columns: [],
          isOpen: true,
        },
      ]
    : [];
}

function valueOf(scope: Scope, name: string): string {
  return asName(raw(scope, name));
}

/** All that is no literal is computed, and must not be cut at its dots. */
function asName(java: string): string {
  const text = readable(java);
  return text && text === java.trim() && !/^\d+$/.test(text) ? `\${${text}}` : text;
}

/** The inputs and outputs of an ELT map have no connection of their own. */
function mapAround(component: Component): Component {
  const { outputs, inputs, design } = component;
  return design.byName.get(outputs[0]?.target ?? inputs[0]?.source ?? '') ?? component;
}

/** Code that only computes, such as today's date, is the same in every job. A row or `globalMap` is not. */
export function expandName(
  written: string,
  job: Summary,
  project: Surroundings,
): string | undefined {
  const name = written.replace(
    /\$\{jobName(?:\.to(Lower|Upper)Case\(\))?\}/g,
    (_, to?: 'Lower' | 'Upper') => (to ? job.name[`to${to}Case`]() : job.name),
  );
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
  return name.replace(/\$\{context\.(\w+)\}/g, (whole, variable: string) => {
    const mentions = job.variables.filter((each) => each.name === variable);
    // The name of a dataset is shown, and in it nothing would tell a secret any more.
    if (project.isSecret(variable)) return whole;
    const own = mentions.filter(({ sets }) => sets);
    const value = own.every(({ sets }) => sets?.isDeclaration) && own[0]?.sets?.value;
    return value ? value.replace(/^"(.*)"$/, '$1') : whole;
  });
}
