import type { Category } from '../../../model/job';
import { perObject } from '../../../text/collections';
import type { Component } from '../read/design';
import { DATABASE_ROLES, DATABASES } from './databases';
import descriptorFacts from './descriptor-facts.json';
import { FILES } from './files';
import { FLOW } from './flow';
import { JSON_DOCUMENTS } from './json-documents';
import knownTypes from './known-types.json';
import { MAPS } from './maps';
import type { ComponentType, TalendSettings } from './parts';
import { PROCESSING } from './processing';
import { ROUTES } from './routes';
import { SERVICES } from './services';
import { COMMON } from './settings';
import { XML } from './xml';

/** What Studio's descriptor says about a type. */
export interface Traits {
  readonly family: string;
  readonly leastInputs: number;
  readonly mirrorsInput: boolean;
  /** It takes no rows and only exists to give some. */
  readonly isPureSource: boolean;
}

const CATEGORY_OF_FAMILY: Readonly<Record<string, Category>> = {
  Cloud: 'network',
  Connectivity: 'network',
  Custom_Code: 'script',
  Data_Quality: 'validation',
  Databases: 'sql',
  ELT: 'sql',
  ESB: 'network',
  File: 'file',
  Internet: 'network',
  Logs_Errors: 'log',
  Orchestration: 'flow',
  Processing: 'transform',
  Routing: 'condition',
  Transformation: 'transform',
  XML: 'transform',
};

// known-types.json gives each type letters: (s)tartable, takes (i)nput, needs (2) inputs,
// (m)irrors its input's schema, has a row (o)utput.
const TRAITS = new Map<string, Traits>(
  Object.entries(knownTypes).flatMap(([family, types]) =>
    Object.entries<string>(types).map(([type, letters]): [string, Traits] => [
      type,
      {
        family,
        leastInputs: letters.includes('2')
          ? 2
          : letters.startsWith('i') && type.startsWith('t')
            ? 1
            : 0,
        mirrorsInput: letters.includes('m'),
        isPureSource: letters === 'so',
      },
    ]),
  ),
);

const RELATIONAL_SETTINGS = [
  'DBNAME',
  'DRIVER_CLASS',
  'DATA_ACTION',
  'AUTO_COMMIT',
  'USE_EXISTING_CONNECTION',
];

const CATALOGUE = new Map(
  Object.entries({
    ...DATABASES,
    ...FILES,
    ...FLOW,
    ...JSON_DOCUMENTS,
    ...MAPS,
    ...PROCESSING,
    ...ROUTES,
    ...SERVICES,
    ...XML,
  }),
);

const withCommon = perObject((own: TalendSettings): TalendSettings => ({ ...own, ...COMMON }));

export function traitsOf(type: string): Traits | undefined {
  return TRAITS.get(type);
}

/** Studio also has the ports of joblets, and components that have no descriptor. */
export function isStock(type: string): boolean {
  return (
    TRAITS.has(type) ||
    /^(?:(?:TRIGGER_)?(?:IN|OUT)PUT$|cMap$|tHMap$|t(?:AzureStorage|GoogleDrive|JDBC|JIRA|Marketo|NetSuite|Salesforce|Snowflake|Splunk))/.test(
      type,
    )
  );
}

/** The settings that Studio fills from the repository. Nothing if that is not known of the type. */
export function repositorySettingsOf(type: string): string[] | undefined {
  return namesFor(type, descriptorFacts.repositoryOwns);
}

/** The columns that its code knows by their names. */
export function fixedColumnsOf(type: string): string[] {
  return namesFor(type, descriptorFacts.fixedColumns) ?? [];
}

function namesFor(type: string, table: Readonly<Record<string, string>>): string[] | undefined {
  return Object.hasOwn(table, type) ? table[type]?.split(' ') : undefined;
}

export function phaseOf(type: string): ComponentType['phase'] {
  return CATALOGUE.get(type)?.phase;
}

export const typeOf = perObject(findType);

function findType(component: Component): ComponentType & { readonly category: Category } {
  const { type, settings, isJobletCall } = component;
  const family = traitsOf(type)?.family;
  // Every database has the same set of components, also those that came after our descriptors.
  const isRelational =
    (family === 'Databases' || (!family && !settings.get('PROPERTIES')?.value.startsWith('{'))) &&
    (RELATIONAL_SETTINGS.some((name) => settings.has(name)) ||
      /(?:Close|Commit|Rollback)$/.test(type));
  const role = isRelational
    ? /(?:Input|Output|Row|Connection|Close|Commit|Rollback|SP)$/.exec(type)?.[0]
    : undefined;
  const entry = { ...DATABASE_ROLES[role ?? ''], ...CATALOGUE.get(type) };
  return {
    ...entry,
    settings: withCommon(entry.settings ?? COMMON),
    category: entry.category ?? (isJobletCall ? 'call' : guessCategory(type, family)),
  };
}

function guessCategory(type: string, family: string | undefined): Category {
  if (/^(?:TRIGGER_)?INPUT$|Input/.test(type)) return family === 'File' ? 'file-input' : 'input';
  if (/^(?:TRIGGER_)?OUTPUT$|Output/.test(type))
    return family === 'File' ? 'file-output' : 'output';
  if (type.endsWith('Connection')) return 'connection';
  return family ? (CATEGORY_OF_FAMILY[family] ?? 'utility') : 'unknown';
}
