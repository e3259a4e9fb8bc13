// Tells which uses of tables, files, queues, endpoints and procedures mean the same one.
import { posix } from 'node:path';
import type { Access, DatasetKind, DatasetUse, Server } from '../../model/datasets';
import type { Summary } from '../../model/summary';
import { lastPartOf } from '../../secrets/shapes';
import { append, groupBy, uniqueBy } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { isInside, routeFrom } from '../../text/paths';
import { DataUsers, type Meaning, type User } from './data-users';
import { type Address, addressOf, fitting, tablesAmong } from './identity';
import type { Project } from './project';

export interface Dataset {
  readonly id: string;
  readonly kind: DatasetKind;
  readonly name: string;
  /** The database and schema of a table, or the folder of a file. */
  readonly place: string;
  readonly server: Server;
  readonly isComputed: boolean;
  readonly uses: readonly DatasetUser[];
}

export interface DatasetUser extends User {
  /** The use's own, unless the user has given another. */
  readonly access: Access;
  readonly isUnsure: boolean;
}

/** A step or statement that could not be analysed. */
export interface Blank extends User {
  /** Completes "It …". */
  readonly reason: string;
  readonly server: Server;
  /** Whether it may concern a table of this name, and whether it names that outright. */
  readonly concerns: (name: string) => 'named' | 'possibly' | undefined;
}

interface Entry extends Meaning {
  readonly user: User;
  /** Equal for all uses that can mean the same dataset. */
  readonly family: string;
  readonly address: Address;
}

export function datasetsOf(project: Project): Datasets {
  return project.whileUnchanged(datasetsOf, () => new Datasets(project));
}

/** It outlives the keystrokes that change no use of data, so its places in an open file may be off. */
export function settledDatasetsOf(project: Project): Datasets {
  return project.derive(datasetsOf, () => datasetsOf(project));
}

export class Datasets {
  /** Without the procedures. */
  readonly all: readonly Dataset[];
  readonly procedures: readonly Dataset[];
  readonly runners: DataUsers['runners'];
  private readonly blanks: Blank[] = [];
  private readonly users: DataUsers;
  private readonly families = new Map<string, Map<Address, Dataset>>();
  private readonly unsureKinds = new Set<string>();
  private readonly found = new WeakMap<DatasetUse, Dataset[]>();

  constructor(private readonly project: Project) {
    this.users = new DataUsers(project);
    this.runners = this.users.runners;
    const defined = new Set(
      this.users.all.flatMap(({ use }) =>
        use.kind === 'procedure' && use.definition ? use.name.toLowerCase() : [],
      ),
    );
    const entries = this.users.all
      .filter(({ use }) => !use.isTentative || defined.has(use.name.toLowerCase()))
      .flatMap((user) => this.entriesOf(user));
    for (const entry of entries) this.noteIfBlank(entry, defined);
    for (const [family, own] of groupBy(
      entries.filter(({ use }) => use.kind !== 'unknown'),
      (entry) => entry.family,
    ))
      this.addFamily(family, own);
    const all = [...this.families.values()].flatMap((family) => [...family.values()]);
    this.all = all.filter(({ kind }) => kind !== 'procedure');
    this.procedures = all.filter(({ kind }) => kind === 'procedure');
  }

  /** Several, where a variable has several values or a name fits several tables. */
  of(job: Summary, use: DatasetUse): readonly Dataset[] {
    const found =
      this.found.get(use) ??
      this.entriesOf({ job, use }).flatMap((entry) => {
        const family = this.families.get(entry.family) ?? new Map<Address, Dataset>();
        return fitting(this.addressIn(entry), [...family.keys()]).flatMap(
          (address) => family.get(address) ?? [],
        );
      });
    this.found.set(use, found);
    return found;
  }

  /** What may concern the table without being among its uses, those that name it first. */
  blanksAround({
    name,
    kind,
    server,
  }: Pick<Dataset, 'name' | 'kind'> & Partial<Dataset>): (Blank & { isNamed: boolean })[] {
    const isElsewhere = ({ server: { kind: own, host }, job }: Blank): boolean =>
      (!!host && !!server?.host && host !== server.host) ||
      (job.isJob && !!own && !!server?.kind && own !== server.kind);
    const found = (kind === 'table' ? this.blanks : []).flatMap((blank) => {
      const how = blank.concerns(name.toLowerCase());
      return how === 'named' || (how && !isElsewhere(blank))
        ? { ...blank, isNamed: how === 'named' }
        : [];
    });
    return found.sort((a, b) => Number(b.isNamed) - Number(a.isNamed));
  }

  private entriesOf(user: User): Entry[] {
    const { job } = user;
    return this.users.meaningsOf(user).map((meaning) => {
      const { kind, name, isLocal } = meaning.use;
      const isInDatabase = kind === 'table' || kind === 'procedure';
      const scope = isLocal ? job.id : (this.project.rootOf(job.path) ?? '');
      const folded = isInDatabase || /^[a-z]:/i.test(name) ? name.toLowerCase() : name;
      return {
        ...meaning,
        user,
        // Studio's projects in one folder are apart, unless a server joins them.
        family: [scope, kind, folded, !isInDatabase && job.address.project?.path].join('\0'),
        address: isInDatabase ? addressOf(meaning.use, meaning.server) : ['', '', '', '', ''],
      };
    });
  }

  /** The dialect of a file is a guess, which only counts where there is a choice. */
  private addressIn({ family, address, user }: Entry): Address {
    const [, ...rest] = address;
    return !user.job.isJob && this.unsureKinds.has(family) ? ['', ...rest] : address;
  }

  private addFamily(family: string, entries: readonly Entry[]): void {
    const kindsAmong = (isJob: boolean): number =>
      new Set(
        entries.flatMap(({ user, server }) => (user.job.isJob === isJob && server.kind) || []),
      ).size;
    if (kindsAmong(true) === 1 && kindsAmong(false) === 1) this.unsureKinds.add(family);
    const addresses = tablesAmong(
      uniqueBy(
        entries.map((entry) => this.addressIn(entry)),
        String,
      ),
    );
    const members = new Map<Address, (DatasetUser & { entry: Entry })[]>();
    for (const entry of entries) {
      const own = fitting(this.addressIn(entry), addresses);
      const isUnsure = !!entry.use.isUnsure || own.length > 1;
      for (const address of own)
        append(members, address, { ...entry.user, access: entry.use.access, isUnsure, entry });
    }
    const datasets = [...members].map(([address, uses]): [Address, Dataset] => {
      const telling = uses.find(({ access }) => access === 'define') ?? uses[0];
      const { use, user, isComputed } = telling?.entry as Entry;
      const [kind, host, database, schema] = address;
      const place = [database, schema].filter(Boolean).join('.');
      // A name can hold a password, as in a URL, and an id goes where masking would break it.
      const id = digestOf([family, ...address].join('\0').toLowerCase() + address[4]);
      const shown =
        use.kind === 'file' ? this.fileNamed(use.name, user.job) : { name: use.name, place };
      return [
        address,
        {
          id,
          kind: use.kind as DatasetKind,
          ...shown,
          server: { kind, host, database: '' },
          isComputed,
          uses: uniqueBy(uses, (each) => each.use),
        },
      ];
    });
    this.families.set(family, new Map(datasets));
  }

  private fileNamed(name: string, job: Summary): { name: string; place: string } {
    const root = job.address.project?.path ?? this.project.rootOf(job.path);
    // The last slash that is not inside computed code.
    const plain = name.replace(/\$\{[^}]*\}/g, (code) => '?'.repeat(code.length));
    const folder = lastPartOf(plain) === plain ? 0 : plain.lastIndexOf('/') + 1;
    const place = name.slice(0, Math.max(0, folder - 1));
    const isOwn = root && posix.isAbsolute(place) && isInside(root, place);
    return { name: name.slice(folder) || name, place: isOwn ? routeFrom(root, place) : place };
  }

  private noteIfBlank(
    { use, user, server, isComputed }: Entry,
    defined: ReadonlySet<string>,
  ): void {
    const add = (reason: string, concerns: Blank['concerns']): void =>
      void this.blanks.push({ ...user, server, reason, concerns });
    const { kind, name, words } = use;
    if (kind === 'unknown')
      add(name, (wanted) =>
        words ? (words.includes(` ${wanted} `) ? 'named' : undefined) : 'possibly',
      );
    else if (
      kind === 'procedure' &&
      !defined.has(name.toLowerCase()) &&
      !BUILT_IN.test(`${use.schema ?? ''}.${name}`)
    )
      add(`calls ${name}, which no file defines`, () => 'possibly');
    else if (kind === 'table' && isComputed && (user.job.isJob || use.access !== 'use')) {
      const parts = name.toLowerCase().split(/\$\{.*\}|%%.*%%|^the table in field .*/);
      const [start = '', end = ''] = parts.length > 1 ? parts : [];
      add(`${use.access}s a table whose name is computed: ${name}`, (wanted) =>
        wanted !== name.toLowerCase() && wanted.startsWith(start) && wanted.endsWith(end)
          ? 'possibly'
          : undefined,
      );
    }
  }
}

const BUILT_IN = /^(?:dbms_|utl_|sys\.)|\.(?:sp|xp)_(?:rename|addextended|updatestats|help)/i;
