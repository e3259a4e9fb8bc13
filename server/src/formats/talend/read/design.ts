// The components and links of an item as they are saved, before any meaning is given to them.
import { groupBy } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { attribute, attributeSpan, childrenNamed, localName } from '../../../xml/attributes';
import { startTagSpan, type XmlElement } from '../../../xml/element';

export interface Design {
  readonly components: readonly Component[];
  readonly links: readonly Link[];
  readonly byName: ReadonlyMap<string, Component>;
  readonly isJoblet: boolean;
  /** A joblet is compiled into its caller, so each may rely on what only the other defines. */
  readonly isPartial: boolean;
  /** Newer versions of Studio mark the settings that are switched off; older ones do not. */
  readonly marksHidden: boolean;
}

/** Anything with `elementParameter` children. */
export interface Configured {
  readonly element: XmlElement;
  readonly settings: ReadonlyMap<string, Setting>;
}

export interface Component extends Configured {
  readonly name: string;
  readonly type: string;
  readonly isActive: boolean;
  readonly isJobletCall: boolean;
  readonly inputs: readonly Link[];
  readonly outputs: readonly Link[];
  readonly design: Design;
}

export interface Link extends Configured {
  readonly source: string;
  readonly target: string;
  readonly label: string;
  /** The port on the source. What kind of link it is, only `style` tells. */
  readonly connector: string;
  readonly style: number;
  readonly isActive: boolean;
}

/** A parameter, or a cell of a table parameter. */
export interface Setting {
  readonly element: XmlElement;
  readonly name: string;
  /** The kind of widget, which tells whether the value is Java. Empty for a cell. */
  readonly field: string;
  readonly value: string;
}

export type Row = ReadonlyMap<string, Setting>;

export function readDesign(process: XmlElement): Design {
  const links = childrenNamed(process, 'connection').map(readLink);
  const [inputs, outputs] = [
    groupBy(links, ({ target }) => target),
    groupBy(links, ({ source }) => source),
  ];
  const components: Component[] = [];
  const byName = new Map<string, Component>();
  const isJoblet = localName(process) === 'JobletProcess';
  const design = {
    components,
    links,
    byName,
    isJoblet,
    isPartial: isJoblet,
    marksHidden: false,
  };
  for (const element of process.children) {
    if (!/^(?:node|jobletNodes)$/.test(localName(element))) continue;
    const configured = readSettings(element);
    const name = raw(configured, 'UNIQUE_NAME');
    const component = {
      name,
      ...configured,
      type: attribute(element, 'componentName'),
      isActive: raw(configured, 'ACTIVATE') !== 'false',
      isJobletCall:
        raw(configured, 'FAMILY') === 'Joblets' || configured.settings.has('PROCESS_TYPE_VERSION'),
      inputs: inputs.get(name) ?? [],
      outputs: outputs.get(name) ?? [],
      design,
    };
    components.push(component);
    if (name && !byName.has(name)) byName.set(name, component);
    design.isPartial ||= component.isJobletCall;
    design.marksHidden ||= isMarkedHidden(configured.settings.get('UNIQUE_NAME'));
  }
  return design;
}

export function readSettings(element: XmlElement): Configured {
  const settings = new Map<string, Setting>();
  for (const child of childrenNamed(element, 'elementParameter')) {
    const name = attribute(child, 'name');
    settings.set(name, {
      element: child,
      name,
      field: attribute(child, 'field'),
      value: attribute(child, 'value'),
    });
  }
  return { element, settings };
}

/** Empty when it is absent, which Studio allows for a setting at its default. */
export function raw({ settings }: Pick<Configured, 'settings'>, name: string): string {
  return settings.get(name)?.value ?? '';
}

export function isOn(configured: Pick<Configured, 'settings'>, name: string): boolean {
  return raw(configured, name) === 'true';
}

export function isMarkedHidden(setting: Setting | undefined): boolean {
  return !!setting && attribute(setting.element, 'show') === 'false';
}

/** A table is a flat list of cells; a new row starts when a column comes up again. */
export function rowsOf(table: Setting | undefined): Row[] {
  const rows: Map<string, Setting>[] = [];
  for (const element of table?.element.children ?? []) {
    const name = attribute(element, 'elementRef');
    const written = attribute(element, 'value');
    const value =
      attribute(element, 'hexValue') === 'true' ? Buffer.from(written, 'hex').toString() : written;
    if (rows.at(-1)?.has(name) ?? true) rows.push(new Map());
    rows.at(-1)?.set(name, { element, name, field: '', value });
  }
  return rows;
}

/** An attribute's value, or the start tag if it has none to point at. */
export function spanAt(element: XmlElement, name = 'value'): Span {
  const span = attributeSpan(element, name);
  return span && span.end > span.start ? span : startTagSpan(element);
}

export function spanOfSetting({ element, settings }: Configured, name: string): Span {
  const setting = settings.get(name);
  return setting ? spanAt(setting.element) : startTagSpan(element);
}

function readLink(element: XmlElement): Link {
  const configured = readSettings(element);
  return {
    ...configured,
    source: attribute(element, 'source'),
    target: attribute(element, 'target'),
    label: attribute(element, 'label'),
    connector: attribute(element, 'connectorName'),
    style: Number(attribute(element, 'lineStyle')) || 0,
    isActive: raw(configured, 'ACTIVATE') !== 'false',
  };
}
