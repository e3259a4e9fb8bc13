// Every use of data in the project, with its variables put in and its server known.
import { posix } from 'node:path';
import { formatNamed } from '../../formats';
import { partsOf } from '../../formats/queries';
import type { DatasetUse, Server } from '../../model/datasets';
import type { Summary } from '../../model/summary';
import { append, cached, uniqueBy } from '../../text/collections';
import { hasVariable, variablesIn } from '../../text/variables';
import { summaryOfScript } from '../index/scripts';
import type { Project } from './project';
import { isInProject, sharedConnectionsOf } from './sharing';

export interface User {
  /** A job, or a file of SQL. */
  readonly job: Summary;
  readonly use: DatasetUse;
}

/** One of the things that a use can mean. */
export interface Meaning {
  readonly use: DatasetUse;
  readonly server: Server;
  /** Only a run can tell its name. */
  readonly isComputed: boolean;
}

const MAX_NAMES = 200;
const NO_SERVER: Server = { kind: '', host: '', database: '' };

export class DataUsers {
  readonly all: readonly User[];
  /** The steps that run each file of SQL. */
  readonly runners = new Map<Summary, User[]>();
  private readonly servers = new Map<string, Server>();

  constructor(private readonly project: Project) {
    const usersIn = (job: Summary): User[] =>
      (job.datasets ?? []).filter(({ owner }) => owner.isActive).map((use) => ({ job, use }));
    const others = new Map<string, Summary | undefined>();
    const inJobs = project
      .jobs()
      .flatMap(usersIn)
      .filter((user) => {
        const scripts = user.use.runsFile ? this.scriptsRunBy(user, others) : [];
        for (const script of scripts) append(this.runners, script, user);
        return scripts.length === 0;
      });
    const scripts = new Set([
      ...project.all().filter(({ statements }) => statements),
      ...this.runners.keys(),
    ]);
    this.all = [...inJobs, ...[...scripts].flatMap(usersIn)];
  }

  meaningsOf({ job, use }: User): Meaning[] {
    // A file of SQL has the connection and the variables of the steps that run it.
    const contexts = this.runners.get(job) ?? [{ job, use }];
    const meanings = contexts.flatMap((context) => {
      const expand = (text: string | undefined): string | undefined =>
        text && (expanded(text, context.job, this.project) ?? text);
      const server = this.serverOf(context);
      const [own, ...possible] =
        use.kind === 'unknown' ? [use.name] : this.namesOf(use, context.job);
      const meaningOf = (name: string | undefined, isUnsure = use.isUnsure): Meaning => {
        const isQualified = /table|procedure/.test(use.kind) && name !== use.name;
        const [last = use.name, schema, database] = isQualified
          ? partsOf(name ?? use.name).reverse()
          : [name];
        return {
          server: {
            kind: server.kind,
            host: expand(server.host) ?? '',
            database: expand(server.database) ?? '',
          },
          use: {
            ...use,
            name: last,
            schema: schema ?? expand(use.schema),
            database: database ?? expand(use.database),
            isUnsure,
            isLocal: name === undefined,
          },
          isComputed: !last.startsWith('#') && (name === undefined || hasVariable(last)),
        };
      };
      const access = use.plugin
        ? this.project.files.configOf(job.path)?.plugins.get(use.plugin)
        : undefined;
      return [meaningOf(own), ...possible.map((name) => meaningOf(name, true))].map((meaning) =>
        access ? { ...meaning, use: { ...meaning.use, access } } : meaning,
      );
    });
    return contexts.length > 1
      ? uniqueBy(meanings, ({ server, use: { name, schema } }) =>
          JSON.stringify([server, name, schema]),
        )
      : meanings;
  }

  /** Its name as far as it is certain, and then each name that the known values of a variable give. */
  private namesOf(
    { name, kind, isLocal }: DatasetUse,
    job: Summary,
  ): [string | undefined, ...string[]] {
    if (isLocal) return [undefined];
    const own =
      kind === 'file' ? expandedPath(name, job, this.project) : expanded(name, job, this.project);
    const [variable, second] = variablesIn(own ?? '');
    const key = variable?.name.replace(/^context\./, '') ?? '';
    if (!own || !variable || second || kind !== 'table' || !job.isJob || this.project.isSecret(key))
      return [own];
    const { known, isGuess } = this.project.valuesOf(job, key);
    const values = (isGuess ? [] : known).flatMap(
      ({ text, holder }) => expanded(text.replace(/^"(.*)"$/, '$1'), holder, this.project) ?? [],
    );
    const names = values
      .filter((value) => value && !hasVariable(value))
      .map((value) => own.slice(0, variable.span.start) + value + own.slice(variable.span.end));
    return [own, ...[...new Set(names)].slice(0, MAX_NAMES)];
  }

  private serverOf({ job, use: { server, connection: key } }: User): Server {
    if (server ?? !key) return server ?? NO_SERVER;
    const definedIn = (file: Summary): Server | undefined =>
      file.connections.findLast((each) => each.key === key && each.server)?.server;
    return cached(this.servers, `${job.id}\0${key}`, () => {
      const shared = sharedConnectionsOf(job, key, this.project).find(
        ({ isPrivate }) => !isPrivate,
      );
      // Without any definition, the connection's name is all there is.
      return shared?.connection.server() ?? definedIn(job) ?? { ...NO_SERVER, database: key };
    });
  }

  private scriptsRunBy({ job, use }: User, others: Map<string, Summary | undefined>): Summary[] {
    const { project } = this;
    const call = job.calls.find(
      ({ owner, runs }) => runs === 'script' && owner.id === use.owner.id,
    );
    return (call ? project.resolve(call, job).callees : []).flatMap(({ id, path }) => {
      if (!isInProject(path, project)) return [];
      const indexed = project.byId(id);
      if (indexed?.statements) return indexed;
      return (
        cached(others, path, () => {
          const bytes = project.files.host.readFile(path);
          return bytes && summaryOfScript(path, bytes, true);
        }) ?? []
      );
    });
  }
}

function expanded(text: string, job: Summary, project: Project): string | undefined {
  return job.isJob ? formatNamed(job.format).expandName(text, job, project) : text;
}

/** The name with all that is known put in, and with forward slashes. */
export function expandedPath(name: string, job: Summary, project: Project): string | undefined {
  const path = expanded(name, job, project)
    ?.replaceAll('\\', '/')
    .replace(/^file:\/*(?=\/|[a-z]:)/i, '');
  return path && (/^\w+:\/\/|\$\{[^}]*\}\/\.\./.test(path) ? path : posix.normalize(path));
}
