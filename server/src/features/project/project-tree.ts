// The "ETL Project" view. An item is asked for by the keys that lead to it.
import { basename, dirname } from 'node:path';
import { adjacencyOf, finishOrder } from '../../analysis/graph';
import { FAILURES } from '../../model/calls';
import type { Summary } from '../../model/summary';
import type { TreeItem } from '../../protocol/views';
import { groupBy, uniqueBy } from '../../text/collections';
import { digestOf } from '../../text/digest';
import type { Span } from '../../text/span';
import { counted } from '../../text/wording';
import { datasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { itemWithId } from '../../workspace/queries/variables';
import { calleesOf } from '../navigation/calls';
import { shownPath, targetOf, targetOfJob } from '../navigation/places';

interface Use {
  readonly key: string;
  readonly name: string;
  readonly file: Summary;
  readonly span: Span;
  /** What the file does with the name. */
  readonly verb: 'defines' | 'sets' | 'passes' | 'uses' | 'reads' | 'writes' | 'calls';
}

const SECTIONS = {
  jobs: 'Entry points',
  connection: 'Connections',
  variable: 'Variables',
  data: 'Data',
};

export function childrenInTree(keys: readonly string[], project: Project): TreeItem[] {
  const [section, ...rest] = keys;
  if (section === undefined) {
    const hasJobs = project.jobs().length > 0;
    return Object.entries(hasJobs ? SECTIONS : {}).map(([key, label]) => ({
      key,
      label,
      kind: 'section',
      hasChildren: true,
    }));
  }
  if (section === 'jobs') return jobItems(rest, project);
  if (section === 'data') return dataItems(rest, project);
  const kind = section === 'connection' ? section : 'variable';
  const uses = (kind === 'connection' ? connectionUses : variableUses)(project);
  const items =
    rest.length > 0
      ? fileItems(
          uses.filter(({ key }) => key === rest[0]),
          project,
        )
      : nameItems(uses, kind);
  return items;
}

/** The jobs that nothing calls, and one of each circle that nothing else leads into. */
export function entryPoints(project: Project): Summary[] {
  const callees = adjacencyOf(project.graph.edges);
  const reached = new Set<string>();
  // Whatever calls a job finishes after it, so in this order a job comes before all that it reaches.
  const entries = finishOrder(project.graph.jobIds, callees)
    .reverse()
    .filter((id) => finishOrder([id], callees, reached).length > 0);
  return entries.flatMap((id) => project.byId(id) ?? []);
}

function jobItems(trail: readonly string[], project: Project): TreeItem[] {
  const hasCalls = (job: Summary): boolean => job.calls.some(({ runs }) => runs === 'job');
  const itemOf = (job: Summary, description: string): TreeItem => ({
    key: job.id,
    label: job.name || basename(job.path),
    description: trail.includes(job.id) ? 'calls itself again' : description,
    kind: trail.includes(job.id) ? 'recursion' : job.flow === 'rows' ? 'subjob' : 'job',
    hasChildren: hasCalls(job) && !trail.includes(job.id),
    target: targetOfJob(job),
  });
  if (trail.length === 0) {
    return entryPoints(project)
      .sort((a, b) => Number(hasCalls(b)) - Number(hasCalls(a)) || a.path.localeCompare(b.path))
      .map((job) => itemOf(job, folderOf(job, project)));
  }
  const caller = project.byId(trail.at(-1) ?? '');
  const items = (caller?.calls ?? []).flatMap((call): TreeItem[] => {
    if (!caller || call.runs !== 'job') return [];
    const { failure } = project.resolve(call, caller);
    const state = call.owner.isActive ? '' : 'does not run';
    if (!failure)
      return calleesOf(call, caller, project).flatMap(({ job }) => (job ? itemOf(job, state) : []));
    const label = call.shown || call.owner.name;
    const target = targetOf({ file: caller, span: call.spans[0] });
    return [
      {
        // Keys are not masked, and a call's address can hold a password.
        key: digestOf(label),
        label,
        description: FAILURES[failure],
        kind: 'unresolved',
        hasChildren: false,
        target,
      },
    ];
  });
  return [...groupBy(items, ({ key }) => key).values()].flatMap(
    (same) => same.find(({ description }) => !description) ?? same.slice(0, 1),
  );
}

function dataItems([id, group]: readonly string[], project: Project): TreeItem[] {
  const datasets = datasetsOf(project);
  const all = [...datasets.all, ...datasets.procedures];
  const dataset = all.find((each) => each.id === id);
  if (!dataset)
    return (id ? [] : all)
      .sort((a, b) => b.kind.localeCompare(a.kind) || a.name.localeCompare(b.name))
      .map(({ id: key, name: label, place, server, kind }) => ({
        key,
        label,
        description: place || server.kind,
        kind,
        hasChildren: true,
      }));
  const blanks = datasets.blanksAround(dataset);
  if (group)
    return blanks.map(({ job: file, use, reason }, index) => ({
      key: `${index}`,
      label: basename(file.path),
      description: `${use.owner.name} ${reason}`,
      kind: 'unresolved',
      hasChildren: false,
      target: targetOf({ file, span: use.span }),
    }));
  const uses = dataset.uses.map(({ job: file, use: { name, span }, access }): Use => ({
    key: dataset.id,
    name,
    file,
    span,
    verb: `${access}s`,
  }));
  const unanalysed: TreeItem = {
    key: 'unanalysed',
    label: 'Not analysed',
    description: `${blanks.length} that may concern it`,
    kind: 'unresolved',
    hasChildren: true,
  };
  return [...fileItems(uses, project), ...(blanks.length > 0 ? [unanalysed] : [])];
}

function nameItems(uses: readonly Use[], kind: TreeItem['kind']): TreeItem[] {
  return [...groupBy(uses, ({ key }) => key)]
    .map(([key, own]) => ({
      key,
      label: own[0]?.name ?? '',
      description: counted(new Set(own.map(({ file }) => file.id)).size, 'file'),
      kind,
      hasChildren: true,
    }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

function fileItems(uses: readonly Use[], project: Project): TreeItem[] {
  const giving = (own: readonly Use[]): number =>
    Number(own.some(({ verb }) => verb !== 'uses' && verb !== 'reads'));
  return [...groupBy(uses, ({ file }) => file)]
    .sort(
      ([a, first], [b, second]) => giving(second) - giving(first) || a.path.localeCompare(b.path),
    )
    .map(([file, own]) => ({
      key: file.id,
      label: file.id === file.path ? basename(file.path) : file.name,
      description: [
        uniqueBy(own, ({ verb }) => verb)
          .map(({ verb }) => verb)
          .join(', '),
        folderOf(file, project),
      ]
        .filter(Boolean)
        .join(' · '),
      kind: 'file',
      hasChildren: false,
      target: targetOf({ file, span: own[0]?.span ?? file.nameSpan }),
    }));
}

/** Design tools copy every connection into every job, so a job only counts if it uses one. */
function connectionUses(project: Project): Use[] {
  return filesOf(project).flatMap((file): Use[] => {
    const used = new Set(
      file.connections.filter(({ isDefinition }) => !isDefinition).map(({ key }) => key),
    );
    const named = file.connections
      .filter(({ key }) => !file.isJob || used.has(key))
      .map(({ key, name, span, isDefinition }): Use => ({
        key,
        name,
        span,
        file,
        verb: isDefinition ? 'defines' : 'uses',
      }));
    const linked = file.itemLinks.flatMap(({ id, span, noun }): Use[] => {
      const item = noun === 'connection' && itemWithId(id, file, project);
      if (!item) return [];
      const shared = { key: item.id, name: item.name };
      return [
        { ...shared, file: item, span: item.nameSpan, verb: 'defines' },
        { ...shared, file, span, verb: 'uses' },
      ];
    });
    return [...named, ...linked];
  });
}

function variableUses(project: Project): Use[] {
  return filesOf(project).flatMap((file) => [
    ...file.variables
      .filter(({ isBuiltIn, isDoubtful }) => !isBuiltIn && !isDoubtful)
      .map(({ name, span, sets }): Use => ({
        key: name,
        name,
        span,
        file,
        verb: sets?.isDeclaration ? 'defines' : sets ? 'sets' : 'uses',
      })),
    ...file.calls
      .flatMap(({ passes }) => passes)
      .map(({ name, span }): Use => ({ key: name, name, span, file, verb: 'passes' })),
  ]);
}

function filesOf(project: Project): Summary[] {
  return [
    ...project.all().filter((file) => !file.isJob && !project.isRetired(file)),
    ...project.jobs(),
  ];
}

export function folderOf({ path }: Summary, project: Project): string {
  return dirname(shownPath(path, project)).replace(/^\.$/, '');
}
