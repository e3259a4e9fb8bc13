import { isSlip } from '../../../analysis/near-misses';
import type { Flaw } from '../../../model/behaviour';
import type { Server } from '../../../model/datasets';
import { type Description, fact } from '../../../model/details';
import type { Connection, ConnectionReference, Consequence } from '../../../model/job';
import { hasVariable, isOneVariable } from '../../../text/variables';
import { quoted } from '../../../text/wording';
import { leadingText, spanOf, type XmlElement } from '../../../xml/element';
import { serverOf } from '../../servers';
import { connectionAttribute, DATABASE_TYPES } from '../types/file-settings';
import { byKey, foldCase, nameAt } from './names';
import { passwordForm } from './passwords';
import { holders, rows, section, value } from './settings';
import type { StepTable } from './steps';

const STEP_FAILS: Consequence = { fatal: false, effect: 'it fails unless a repository defines it' };

export function readConnections(elements: readonly XmlElement[]): Connection[] {
  return elements.map((element) => {
    const { name, span: nameSpan } = nameAt(element, 'name');
    return {
      symbol: 'connection',
      name,
      key: foldCase(name.trim()),
      span: spanOf(element),
      nameSpan,
      server: () => serverIn(element),
      address: () => addressOf(element),
      describe: () => describeConnection(element),
    };
  });
}

/** What people call a database, where Kettle has another word for it. */
const USUAL_NAMES: Readonly<Record<string, string>> = {
  postgres: 'POSTGRESQL',
  pgsql: 'POSTGRESQL',
  pg: 'POSTGRESQL',
  sqlserver: 'MSSQL',
  maria: 'MARIADB',
  sqlite3: 'SQLITE',
};

/** Any other unknown type may come from a plug-in. */
export function mistypedDatabases(elements: readonly XmlElement[]): Flaw[] {
  return elements.flatMap((element) => {
    const { name: type, span } = nameAt(element, 'type');
    const key = type.toLowerCase();
    if (key.includes(' ') || DATABASE_TYPES.some((known) => known.toLowerCase() === key)) return [];
    const meant = Object.hasOwn(USUAL_NAMES, key)
      ? USUAL_NAMES[key]
      : DATABASE_TYPES.find((known) => /SQL|ORACLE/.test(known) && isSlip(type, known));
    if (!meant) return [];
    const text = `Connection ${quoted(value(element, 'name'))} has the type ${quoted(type)}, which Kettle does not have, so the file fails to load. Did you mean ${quoted(meant)}?`;
    return { rule: 'invalid-setting', span, text, isFatal: true, correction: meant };
  });
}

export function connectionReferences(
  root: XmlElement,
  steps: StepTable,
  connections: readonly Connection[],
): ConnectionReference[] {
  const kept = byKey(connections);
  const references: ConnectionReference[] = [];
  const add = (
    parent: XmlElement,
    tag: string,
    extras: Pick<ConnectionReference, 'purpose' | 'owner' | 'ifUnknown' | 'takesPasswordAs'>,
  ): void => {
    const { name, span } = nameAt(parent, tag);
    if (!name.trim()) return;
    // Steps trim the name that they look for; the job's own settings do not.
    const isExact = !extras.owner && !connections.some((defined) => defined.name === name);
    const key = foldCase(isExact ? name : name.trim());
    references.push({ symbol: 'connection', name, key, span, target: kept.get(key), ...extras });
  };

  for (const { step: owner, element, type } of steps.all) {
    for (const { each, tag, when } of type.connections ?? [{ tag: 'connection' }]) {
      for (const row of holders(element, each)) {
        // In a plug-in that we do not know, <connection> may not be a database connection at all.
        const isNeeded = type.isKnown && (when?.(row) ?? true);
        add(row, tag, {
          purpose: 'connection',
          owner,
          takesPasswordAs: type.takesPasswordAs,
          ifUnknown: isNeeded ? STEP_FAILS : undefined,
        });
      }
    }
  }

  for (const { holder, tag, purpose, tableTag } of documentConnectionTags(root)) {
    // Log settings do expand variables, and a connection without a table is never opened.
    const isNeeded = value(holder, tableTag) !== '' && !hasVariable(value(holder, tag));
    const ifUnknown = { fatal: false, effect: 'its table cannot be reached' };
    add(holder, tag, { purpose, ifUnknown: isNeeded ? ifUnknown : undefined });
  }
  return references;
}

interface DocumentTag {
  readonly holder: XmlElement;
  readonly tag: string;
  readonly tableTag: string;
  readonly purpose: string;
}

function documentConnectionTags(root: XmlElement): DocumentTag[] {
  const log = section(root, 'info/log');
  const logTables = (log ?? root).children.filter((child) => /-log-table$/i.test(child.name));
  const tagsIn = (holders: readonly XmlElement[], purpose: string): DocumentTag[] =>
    holders.map((holder) => ({ holder, tag: 'connection', tableTag: 'table', purpose }));
  return [
    ...tagsIn(log ? [log, ...logTables] : logTables, 'log connection'),
    { holder: root, tag: 'logconnection', tableTag: 'logtable', purpose: 'log connection' },
    ...tagsIn(rows(root, 'info/maxdate'), 'connection for the maximum date'),
    ...tagsIn(rows(root, 'info/dependencies/dependency'), 'connection of a dependency'),
  ];
}

function serverIn(element: XmlElement): Server {
  const [type, database] = [value(element, 'type'), value(element, 'database')];
  if (value(element, 'access').toUpperCase() === 'JNDI')
    return { ...serverOf(type, '', '', ''), host: `jndi:${database}` };
  return type.toUpperCase() === 'GENERIC'
    ? serverOf(type, '', '', attributeOf(element, 'CUSTOM_URL'))
    : serverOf(type, value(element, 'server'), portOf(element), database);
}

function attributeOf(element: XmlElement, code: string): string {
  const attribute = connectionAttribute(element, code);
  return attribute ? leadingText(attribute) : '';
}

function portOf(element: XmlElement): string {
  return attributeOf(element, 'PORT_NUMBER') || value(element, 'port');
}

function addressOf(element: XmlElement): string {
  return describeConnection(element)
    .details.flatMap((detail) =>
      detail.kind === 'fact' && /^(?:Database|Server|Data source|URL)/.test(detail.label)
        ? detail.value.trim().toLowerCase()
        : [],
    )
    .join('\n');
}

function describeConnection(element: XmlElement): Description {
  const type = value(element, 'type');
  const access = value(element, 'access');
  const database = value(element, 'database');
  const isJndi = access.toUpperCase() === 'JNDI';
  // Spoon keeps the settings of every kind of access, whichever is chosen.
  const url = !isJndi && type.toUpperCase() === 'GENERIC' ? attributeOf(element, 'CUSTOM_URL') : '';
  const port = portOf(element).replace(/^-1$/, '');
  const server = isJndi || url ? '' : value(element, 'server');
  return {
    summary: [type, url || database].filter(Boolean).join(' · '),
    details: [
      ...fact('Database type', type),
      ...fact('Access', access === 'Native' ? 'Native (JDBC)' : access),
      ...fact('Server', server && port ? `${server}:${port}` : server),
      ...fact(isJndi ? 'Data source' : 'Database', url ? '' : database),
      ...fact('URL', url),
      ...fact('Driver', url && attributeOf(element, 'CUSTOM_DRIVER_CLASS')),
      ...fact('User', isJndi ? '' : value(element, 'username')),
      ...fact('Signs in with', isJndi ? '' : describePassword(value(element, 'password'))),
    ],
  };
}

function describePassword(password: string): string {
  const form = passwordForm(password);
  if (form) return `a password stored in the file (${form})`;
  if (isOneVariable(password)) return password;
  return hasVariable(password) ? 'a password built from a variable' : '';
}
