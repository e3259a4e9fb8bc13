import type { Behaviour } from '../../../model/behaviour';
import type { Category } from '../../../model/job';
import type { Field } from '../../../model/rows';
import type { SettingType } from '../../../model/settings';
import type { UseOf } from '../../queries';
import { settingKinds } from '../../setting-kinds';
import type * as words from '../../vocabulary';
import { vocabulary } from '../../vocabulary';
import { type Component, isOn, raw, type Row, rowsOf } from '../read/design';
import { readable } from '../read/java';
import type { Work } from '../read/work';
import type { Sources } from './sources';

/** The settings of a component, or the cells of a row in one of its tables. */
export interface Scope {
  readonly component: Component;
  readonly settings: Row;
}

export type Text = words.Text<Scope>;
export type Part = words.Part<Scope>;

/** All that is particular to one type of component. */
export interface ComponentType {
  /** By the name of the parameter. Those that it leaves out are known by that name alone. */
  readonly settings?: TalendSettings;
  /** Overrides the one that its family gives. */
  readonly category?: Category;
  /** The second line of its card. */
  readonly summary?: Text;
  /** Without this, the settings are listed as they are saved. */
  readonly shows?: readonly Part[];
  /** What it does that its settings do not say, in a sentence or two. */
  readonly unsaid?: (scope: Scope) => string;
  /** For a type whose details already list its columns. */
  readonly hidesSchema?: boolean;
  /** Whether a setting is in use, where that differs from other types with a setting of its name. */
  readonly switches?: Readonly<Record<string, (scope: Scope) => boolean>>;
  /** Without this, its columns come from its query or its file, or else are copied by name. */
  readonly sources?: Sources;
  /** The file, queue or endpoint that it touches. One without a name does not count. */
  readonly dataset?: (scope: Scope) => UseOf;
  /** What it does to the order of rows, and what it needs of it. */
  readonly behaves?: (scope: Scope) => Behaviour;
  /** The fields that it writes there, if not those of its input. */
  readonly written?: (work: Work) => Field[];
  /** It adds no columns to those of its input. With `strict`, Studio takes a difference for an error. */
  readonly mirror?: 'exact' | 'strict';
  /** The table of the keys on which it matches its lookup. */
  readonly joinKeys?: string;
  /** The table in which it sets keys of `globalMap`, to expressions or to columns of its input. */
  readonly setsKeys?: { readonly table: string; readonly namesColumns?: boolean };
  /** The flag that makes its connection a transaction. */
  readonly transactionSwitch?: string;
  /** When a subjob that starts with it runs. */
  readonly phase?: 'Pre-job' | 'Post-job' | 'On event';
  readonly loadsContext?: boolean;
  /** By the XPaths in LOOP_QUERY and MAPPING. */
  readonly readsXml?: boolean;
  /** From the tables ROOT, GROUP and LOOP. */
  readonly writesTree?: boolean;
  readonly mapsTrees?: boolean;
}

export type Catalogue = Readonly<Record<string, ComponentType>>;

interface TalendDetails {
  /** The `field` attribute of the parameter, where its kind does not imply it. */
  readonly widget: string;
  /** Of the radio buttons of one group, one is on. */
  readonly group: string;
}

export type TalendSetting = SettingType & Partial<TalendDetails>;
export type TalendSettings = Readonly<Record<string, TalendSetting>>;

export const kind = settingKinds<TalendDetails>(['true', 'false']);

export function scopeOf(component: Component): Scope {
  return { component, settings: component.settings };
}

/** Settings are Java expressions; a path reads one as the text that it makes. */
export const {
  read,
  on,
  off,
  is,
  show,
  showCode,
  showTable,
  showOptions,
  when,
  choose,
  literal,
  firstOf,
  joined,
  phrased,
  decoded,
  eachOf,
  list,
  shortList,
  count,
  baseName: lastPathPart,
} = vocabulary<Scope>({
  value: (scope, name) =>
    scope.settings.get(name)?.field === 'PASSWORD' ? '' : readable(raw(scope, name)),
  isOn,
  rows: ({ component, settings }, name) =>
    rowsOf(settings.get(name)).map((row) => ({ component, settings: row })),
});

/** Folders from the context usually end in a slash, so they are left out too. */
export function baseName(text: Text): words.Reader<Scope> {
  return (scope) => lastPathPart(text)(scope).replace(/^(?:\$\{[^}]*\})+(?=[^$.])/, '…');
}

/** A setting as the Java that it is. */
export function java(name: string): words.Reader<Scope> {
  return (scope) => raw(scope, name).trim();
}

/** A code such as INSERT_OR_UPDATE, as words. */
export function spoken(name: string): words.Reader<Scope> {
  return (scope) =>
    raw(scope, name)
      .toLowerCase()
      .replaceAll('_', ' ')
      .replace(/^none$/, '');
}

/** The component whose settings count: the connection that this one uses, or else itself. */
export function connectionOf(scope: Scope): Scope {
  const { component } = scope;
  const hasSwitch =
    component.settings.has('USE_EXISTING_CONNECTION') || component.settings.has('USE_CONNECTION');
  const usesOther =
    !hasSwitch || isOn(component, 'USE_EXISTING_CONNECTION') || isOn(component, 'USE_CONNECTION');
  if (!usesOther || !component.settings.has('CONNECTION')) return scope;
  const other = component.design.byName.get(raw(component, 'CONNECTION'));
  // Its own settings are stale even when the connection is missing.
  return other ? scopeOf(other) : { component, settings: new Map() };
}

export function ofConnection(text: Text): words.Reader<Scope> {
  return (scope) => read(text, connectionOf(scope));
}

export const usedConnection = show('Connection', (scope) =>
  connectionOf(scope) === scope ? '' : raw(scope, 'CONNECTION'),
);

export const diesOnError = { 'stops the job on an error': 'DIE_ON_ERROR' };

export const always = (): boolean => true;

export function dataset(
  kind: UseOf['kind'],
  access: UseOf['access'],
  name: Text,
): (scope: Scope) => UseOf {
  return (scope) => ({ kind, access, name: read(name, scope) });
}
