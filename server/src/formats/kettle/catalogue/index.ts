import type { Category } from '../../../model/job';
import type { XmlElement } from '../../../xml/element';
import { ENTRY_DATA, STEP_ROWS } from '../rows';
import { CALL_STEPS } from './call-steps';
import { DATABASE_STEPS } from './database-steps';
import { ENTRIES } from './entries';
import { FIELD_STEPS } from './field-steps';
import { FILE_ENTRIES } from './file-entries';
import { FILE_STEPS } from './file-steps';
import { FLOW_STEPS } from './flow-steps';
import { JOIN_STEPS } from './join-steps';
import knownTypes from './known-types.json';
import { say } from './parts';
import { ROW_STEPS } from './row-steps';
import { SCRIPT_STEPS } from './script-steps';
import { SERVICE_STEPS } from './service-steps';
import type { Catalogue, StepType } from './step-type';

export interface ResolvedType extends Omit<StepType, 'name' | 'category'> {
  readonly name: string;
  readonly category: Category;
  /** Whether it comes with Kettle or is in the catalogue. */
  readonly isKnown: boolean;
  readonly handlesErrors: boolean;
}

interface KnownTypes {
  /** Display names by id, in the groups of Spoon's palette. */
  readonly names: Record<string, Record<string, string>>;
  readonly aliases: Record<string, string>;
  readonly withoutErrorHandling: readonly string[];
}

type IndexedType = StepType & Pick<ResolvedType, 'isKnown' | 'handlesErrors'>;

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

const TYPES = {
  step: indexTypes(knownTypes.step, STEP_ROWS, {
    ...CALL_STEPS,
    ...DATABASE_STEPS,
    ...FIELD_STEPS,
    ...FILE_STEPS,
    ...FLOW_STEPS,
    ...JOIN_STEPS,
    ...ROW_STEPS,
    ...SCRIPT_STEPS,
    ...SERVICE_STEPS,
  }),
  entry: indexTypes(knownTypes.entry, ENTRY_DATA, { ...ENTRIES, ...FILE_ENTRIES }),
};

export function resolveType(kind: 'step' | 'entry', id: string, element: XmlElement): ResolvedType {
  const type = TYPES[kind].get(id.toLowerCase()) ?? { isKnown: false, handlesErrors: true };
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

/** Type ids match in any case. */
function indexTypes(known: KnownTypes, ...catalogues: Catalogue[]): Map<string, IndexedType> {
  const types = new Map<string, IndexedType>();
  const withoutErrorHandling = new Set(known.withoutErrorHandling);
  const add = (id: string, type: StepType): void => {
    const traits = { isKnown: true, handlesErrors: !withoutErrorHandling.has(id) };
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
