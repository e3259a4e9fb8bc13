// Decides which names mean one table: by kind of server, host, database, schema and letter case.
import type { DatasetUse, Server } from '../../model/datasets';

/** An empty part fits any. `spelling` tells names apart that differ only in letter case. */
export type Address = readonly [
  kind: string,
  host: string,
  database: string,
  schema: string,
  spelling: string,
];

const USUAL_SCHEMA = /^(?:public|dbo)$/i;

export function addressOf(
  { name, schema = '', database = '', isQuoted, isStrict, kind: what }: DatasetUse,
  { kind, host, database: usual }: Server,
): Address {
  // Quotes only make a name another one where the server folds the rest.
  const folded =
    kind === 'postgresql' ? name.toLowerCase() : kind === 'oracle' ? name.toUpperCase() : undefined;
  const spelling = folded === undefined || isStrict ? '' : isQuoted && name !== folded ? name : '=';
  // A procedure is one piece of code, on however many servers it runs.
  if (what === 'procedure') return [kind, '', '', schema, ''];
  // In MySQL, a database is what others call a schema, and a qualifier replaces the connection's.
  return kind === 'mysql'
    ? [kind, host, '', schema || usual, '']
    : [kind, host, database || usual, schema, spelling];
}

function fits(first: Address, second: Address): boolean {
  return first.every(
    (own, index) => !own || !second[index] || isSame(own, second[index] ?? '', index),
  );
}

function isSame(first: string, second: string, index: number): boolean {
  return index === 4 ? first === second : first.toLowerCase() === second.toLowerCase();
}

/** The distinct tables among addresses that go with one name. */
export function tablesAmong(addresses: readonly Address[]): Address[] {
  // A schema parts most, so those that have one lay down what there is.
  const weight = (address: Address): number =>
    address.filter(Boolean).length + (address[3] ? 10 : 0);
  const tables: Address[] = [];
  for (const address of addresses.toSorted(
    (a, b) => weight(b) - weight(a) || (a.join() < b.join() ? -1 : 1),
  )) {
    const [only, second] = fitting(address, tables);
    if (!only) tables.push(address);
    else if (!second)
      tables[tables.indexOf(only)] = only.map(
        (own, index) => own || address[index],
      ) as readonly string[] as Address;
  }
  return tables;
}

/** Several, where the files do not tell which of them is meant. */
export function fitting(address: Address, tables: readonly Address[]): Address[] {
  const all = tables.filter((table) => fits(address, table));
  const usual = address[3] ? [] : all.filter((table) => USUAL_SCHEMA.test(table[3]));
  return usual.length > 0 ? usual : all;
}
