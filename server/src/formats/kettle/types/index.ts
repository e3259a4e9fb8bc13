import type { Category } from '../../../model/job';
import { lazy } from '../../../text/collections';
import type { XmlElement } from '../../../xml/element';
import { DATABASE_ENTRIES } from './entries/database';
import { FILE_ENTRIES } from './entries/files';
import { FLOW_ENTRIES } from './entries/flow';
import { ENTRY_SETTINGS, STEP_SETTINGS } from './file-settings';
import knownTypes from './known-types.json';
import { say } from './parts';
import { type KettleSettings, tagsOf, withDefaults } from './settings';
import type { Catalogue, CodeTag, NameTag, StepType, VariableTag } from './step-type';
import { CALL_STEPS } from './steps/calls';
import { DIMENSION_STEPS } from './steps/dimensions';
import { DOCUMENT_STEPS } from './steps/documents';
import { FIELD_STEPS } from './steps/fields';
import { FILE_HANDLING_STEPS } from './steps/file-handling';
import { FILE_INPUT_STEPS } from './steps/file-inputs';
import { FILE_OUTPUT_STEPS } from './steps/file-outputs';
import { FLOW_STEPS } from './steps/flow';
import { GROUPING_STEPS } from './steps/grouping';
import { JOIN_STEPS } from './steps/joins';
import { MAIL_STEPS } from './steps/mail';
import { ROW_STEPS } from './steps/rows';
import { SCRIPT_STEPS } from './steps/scripts';
import { SERVICE_STEPS } from './steps/services';
import { STATEMENT_STEPS } from './steps/statements';
import { STRING_STEPS } from './steps/strings';
import { TABLE_READ_STEPS } from './steps/table-reads';
import { TABLE_WRITE_STEPS } from './steps/table-writes';
import { VALUE_STEPS } from './steps/values';
import { VARIABLE_STEPS } from './steps/variables';

/** What follows from a type's settings. */
interface Names extends Pick<StepType, 'steps'> {
  /** Without this, `<connection>` names one. */
  readonly connections?: readonly NameTag[];
  /** Without this, `<sql>` holds a query. */
  readonly code?: readonly CodeTag[];
  readonly variables?: readonly VariableTag[];
}

export interface ResolvedType extends Omit<StepType, 'name' | 'category'>, Names {
  readonly name: string;
  readonly category: Category;
  /** Whether it comes with Kettle or is in the catalogue. */
  readonly isKnown: boolean;
  readonly isStock: boolean;
  /** Those that it declares, and the others that Kettle writes for it. */
  readonly allSettings: () => KettleSettings;
  readonly handlesErrors: boolean;
  readonly needsInput?: boolean;
}

/** The plug-ins for big data come with Kettle, but are built apart from it. */
const BUNDLED =
  /^(?:Avro|Cassandra|CouchDb|EMRJob|HBase|Hadoop|HiveJob|Kafka(?:Consumer|Producer)(?:In|Out)put|MongoDb(?:In|Out)put|Oozie|Orc(?:In|Out)put|Parquet|S3File|SSTable|SparkSubmit|Sqoop)/;

interface KnownTypes {
  /** Display names by id, in the groups of Spoon's palette. */
  readonly names: Record<string, Record<string, string>>;
  readonly aliases: Record<string, string>;
  readonly withoutErrorHandling: readonly string[];
  /** They end at once without a row, although others of their category do not. */
  readonly needRows: readonly string[];
}

type IndexedType = StepType &
  Pick<ResolvedType, 'isKnown' | 'isStock' | 'handlesErrors' | 'needsInput' | 'allSettings'>;

const CATEGORY_OF_GROUP: Readonly<Record<string, Category>> = {
  'Bulk loading': 'database-output',
  Conditions: 'condition',
  'Data Warehouse': 'database-output',
  'File encryption': 'file',
  'File management': 'file',
  'File transfer': 'network',
  Flow: 'flow',
  Input: 'input',
  Job: 'variable',
  Joins: 'join',
  Lookup: 'lookup',
  Mail: 'mail',
  Mapping: 'call',
  Output: 'output',
  Scripting: 'script',
  Statistics: 'aggregate',
  Streaming: 'network',
  Transform: 'transform',
  Validation: 'validation',
  XML: 'file',
};

const COMMON = { step: STEP_SETTINGS, entry: ENTRY_SETTINGS };

const TYPES = {
  step: indexTypes('step', [
    CALL_STEPS,
    DIMENSION_STEPS,
    DOCUMENT_STEPS,
    FIELD_STEPS,
    FILE_HANDLING_STEPS,
    FILE_INPUT_STEPS,
    FILE_OUTPUT_STEPS,
    FLOW_STEPS,
    GROUPING_STEPS,
    JOIN_STEPS,
    MAIL_STEPS,
    ROW_STEPS,
    SCRIPT_STEPS,
    SERVICE_STEPS,
    STATEMENT_STEPS,
    STRING_STEPS,
    TABLE_READ_STEPS,
    TABLE_WRITE_STEPS,
    VALUE_STEPS,
    VARIABLE_STEPS,
  ]),
  entry: indexTypes('entry', [DATABASE_ENTRIES, FILE_ENTRIES, FLOW_ENTRIES]),
};

export function resolveType(kind: 'step' | 'entry', id: string, element: XmlElement): ResolvedType {
  const type = TYPES[kind].get(id.toLowerCase()) ?? {
    isKnown: false,
    isStock: BUNDLED.test(id),
    handlesErrors: true,
    allSettings: () => COMMON[kind],
  };
  const { name, category = 'unknown' } = type;
  const resolved = {
    name: say(name, element) ?? (id || 'No type'),
    category: typeof category === 'function' ? category(element) : category,
  };
  // Most types say the same of every step, and their steps can then share one object.
  return resolved.name === name && resolved.category === type.category
    ? (type as ResolvedType)
    : { ...type, ...resolved };
}

/** With the groups of Spoon's palette. */
export function paletteOf(kind: 'step' | 'entry'): { id: string; group: string }[] {
  const known: KnownTypes = knownTypes[kind];
  return Object.entries(known.names).flatMap(([group, names]) =>
    Object.keys(names).map((id) => ({ id, group })),
  );
}

export function typeIdsOf(kind: 'step' | 'entry'): string[] {
  return paletteOf(kind).map(({ id }) => id);
}

/** Type ids match in any case. */
function indexTypes(
  kind: 'step' | 'entry',
  catalogues: readonly Catalogue[],
): Map<string, IndexedType> {
  const known: KnownTypes = knownTypes[kind];
  const types = new Map<string, IndexedType>();
  const withoutErrorHandling = new Set(known.withoutErrorHandling);
  const stock = new Set(
    [...typeIdsOf(kind), ...Object.keys(known.aliases)].map((id) => id.toLowerCase()),
  );
  const add = (id: string, type: StepType): void => {
    const traits = {
      isKnown: true,
      isStock: stock.has(id.toLowerCase()) || BUNDLED.test(id),
      handlesErrors: !withoutErrorHandling.has(id),
      needsInput: known.needRows.includes(id),
      allSettings: lazy(() => ({ ...COMMON[kind], ...withDefaults(kind, id, type.settings) })),
      ...namesIn(type),
    };
    types.set(id.toLowerCase(), { ...types.get(id.toLowerCase()), ...type, ...traits });
  };
  for (const [group, names] of Object.entries(known.names)) {
    const category = CATEGORY_OF_GROUP[group] ?? 'utility';
    for (const [id, name] of Object.entries(names)) add(id, { name, category });
  }
  for (const [id, type] of catalogues.flatMap(Object.entries<StepType>)) add(id, type);
  for (const [alias, id] of Object.entries(known.aliases)) {
    const type = types.get(id.toLowerCase());
    if (type) types.set(alias.toLowerCase(), type);
  }
  return types;
}

/** The tags that name something or hold code. */
function namesIn({ settings, steps }: StepType): Names {
  const some = <Tag>(tags: Tag[]): Tag[] | undefined => (tags.length > 0 ? tags : undefined);
  const declaredSteps = tagsOf(settings, 'step').flatMap(({ setting: { link }, ...tag }) =>
    link ? { ...tag, ...link } : [],
  );
  return {
    steps: steps ?? (() => declaredSteps),
    connections: some(tagsOf(settings, 'connection')),
    code: some(
      tagsOf(settings, 'code').flatMap(({ setting: { runs, language }, ...tag }) =>
        runs && language ? { ...tag, ...runs, language } : [],
      ),
    ),
    variables: tagsOf(settings, 'variable').map(({ setting: { sets }, ...tag }) => ({
      ...tag,
      sets,
    })),
  };
}
