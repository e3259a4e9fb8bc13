// Tells which uses of tables, files, queues and endpoints mean the same one.
import { posix } from 'node:path';
import { formatNamed } from '../../formats';
import type { DatasetUse } from '../../model/datasets';
import type { Summary } from '../../model/summary';
import { lastPartOf } from '../../secrets/shapes';
import { cached, groupBy } from '../../text/collections';
import { digestOf } from '../../text/digest';
import { isInside, routeFrom } from '../../text/paths';
import type { Project } from './project';
import { sharedConnectionsOf } from './sharing';

export interface Dataset {
  readonly id: string;
  readonly kind: DatasetUse['kind'];
  readonly name: string;
  /** The database and schema of a table, or the folder of a file. */
  readonly place: string;
  readonly uses: readonly { readonly job: Summary; readonly use: DatasetUse }[];
}

export interface Datasets {
  readonly all: readonly Dataset[];
  readonly of: (job: Summary, use: DatasetUse) => Dataset | undefined;
}

interface Identity {
  /** Equal for all uses that can mean the same dataset. */
  readonly family: string;
  /** Database and schema. An empty one fits any. */
  readonly qualifiers: readonly string[];
  readonly name: string;
  readonly place: string;
}

export function datasetsOf(project: Project): Datasets {
  return project.whileUnchanged(datasetsOf, () => {
    const uses = project
      .jobs()
      .flatMap((job) =>
        (job.datasets ?? [])
          .filter(({ owner }) => owner.isActive)
          .map((use) => ({ job, use, identity: identityOf(job, use, project) })),
      );
    const families = groupBy(uses, ({ identity }) => identity.family);
    const idOf = (identity: Identity): string => {
      const fitting = (families.get(identity.family) ?? [])
        .map((other) => other.identity.qualifiers)
        .filter((other) => identity.qualifiers.every((own, index) => !own || own === other[index]));
      // A table without a schema is the one with a schema, as long as there is only one.
      const completed = identity.qualifiers.map((own, index) => {
        const [only, second] = new Set(fitting.map((other) => other[index]).filter(Boolean));
        return own || (second ? '' : (only ?? ''));
      });
      // A name can hold a password, as in a URL, and an id goes where masking would break it.
      return digestOf([identity.family, ...completed].join('\0'));
    };
    const found = new Map<DatasetUse, Dataset | undefined>();
    const ids = new Map<string, string>();
    const idFor = (identity: Identity): string =>
      cached(ids, [identity.family, ...identity.qualifiers].join('\0'), () => idOf(identity));
    const byId = new Map(
      [...groupBy(uses, ({ identity }) => idFor(identity))].flatMap(
        ([id, own]): [string, Dataset][] => {
          const [fullest] = own.toSorted(
            (a, b) => b.identity.place.length - a.identity.place.length,
          );
          return fullest
            ? [
                [
                  id,
                  {
                    id,
                    kind: fullest.use.kind,
                    name: fullest.identity.name,
                    place: fullest.identity.place,
                    uses: own,
                  },
                ],
              ]
            : [];
        },
      ),
    );
    return {
      all: [...byId.values()],
      of: (job, use) => cached(found, use, () => byId.get(idFor(identityOf(job, use, project)))),
    };
  });
}

/** The name with all that is known put in, and with forward slashes. */
export function expandedPath(name: string, job: Summary, project: Project): string | undefined {
  const expanded = formatNamed(job.format)
    .expandName(name, job, project)
    ?.replaceAll('\\', '/')
    .replace(/^file:\/*(?=\/|[a-z]:)/i, '');
  return (
    expanded &&
    (/^\w+:\/\/|\$\{[^}]*\}\/\.\./.test(expanded) ? expanded : posix.normalize(expanded))
  );
}

function identityOf(job: Summary, use: DatasetUse, project: Project): Identity {
  const root = job.address.project?.path ?? project.rootOf(job.path) ?? '';
  const expand = (text: string): string | undefined =>
    formatNamed(job.format).expandName(text, job, project);
  const expanded = use.isLocal
    ? undefined
    : use.kind === 'file'
      ? expandedPath(use.name, job, project)
      : expand(use.name);
  const name = expanded ?? use.name;
  const scope = `${expanded === undefined ? job.id : root}\0${use.kind}`;
  if (use.kind === 'file') {
    // The last slash that is not inside computed code.
    const plain = name.replace(/\$\{[^}]*\}/g, (code) => '?'.repeat(code.length));
    const folder = lastPartOf(plain) === plain ? 0 : plain.lastIndexOf('/') + 1;
    const place = name.slice(0, Math.max(0, folder - 1));
    const isOwn = root && posix.isAbsolute(place) && isInside(root, place);
    const family = `${scope}\0${/^[a-z]:/i.test(name) ? name.toLowerCase() : name}`;
    return {
      family,
      qualifiers: [],
      name: name.slice(folder) || name,
      place: isOwn ? routeFrom(root, place) : place,
    };
  }
  if (use.kind !== 'table') return { family: `${scope}\0${name}`, qualifiers: [], name, place: '' };
  const [database = '', schema = ''] = [
    use.database ?? databaseOf(job, use.connection ?? '', project),
    use.schema ?? '',
  ].map((text) => expand(text) ?? text);
  // In MySQL, a database is what others call a schema.
  const qualifiers = [database, schema.toLowerCase() === database.toLowerCase() ? '' : schema];
  return {
    family: `${scope}\0${name.toLowerCase()}`,
    qualifiers: qualifiers.map((each) => each.toLowerCase()),
    name,
    place: qualifiers.filter(Boolean).join('.'),
  };
}

/** Connections of different names can lead to one database. Without a definition, the name is all there is. */
function databaseOf(job: Summary, key: string, project: Project): string {
  const shared = sharedConnectionsOf(job, key, project).find(
    ({ isPrivate }) => !isPrivate,
  )?.connection;
  return (
    (shared ?? job.connections.findLast((each) => each.key === key && each.isDefinition))
      ?.database || key
  );
}
