// Two files mean the same variable if the value in one can come from the other.
import { type Edge, reachableFrom, reversed } from '../../analysis/graph';
import { declares, type Summary } from '../../model/summary';
import { capitalized, listed } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { sharedFilesOf } from '../../workspace/queries/sharing';
import { itemWithId, settingOf, supplyOf } from '../../workspace/queries/variables';
import { type Remark, remark, sentence } from './places';

/** The starts, and the jobs and shared files that are tied to them by this name. */
export function variableFamily(
  starts: readonly Summary[],
  name: string,
  project: Project,
): Summary[] {
  const files = new Map(starts.map((file) => [file.id, file]));
  const edges: Edge<string>[] = [];
  const tie = (file: Summary, other: Summary): void => {
    for (const each of [file, other]) if (!files.has(each.id)) files.set(each.id, each);
    edges.push({ from: file.id, to: other.id });
  };
  const startIds = new Set(files.keys());
  /** The shared files in which a connection that the job uses, or a value, holds the variable. */
  const readersFor = (job: Summary): Summary[] =>
    sharedFilesOf(job, project).all.flatMap(({ summary, file, isPrivate }) => {
      const reads = summary.variables.filter((each) => each.name === name && !each.sets);
      const isUsed = file.connections.some(
        ({ key, span }) =>
          job.connections.some((used) => used.key === key && !used.isDefinition) &&
          reads.some((read) => span.start <= read.span.start && read.span.end <= span.end),
      );
      return isUsed && !isPrivate ? summary : [];
    });
  const sharedFiles = [
    ...project.all().filter(({ isJob }) => !isJob),
    ...starts.flatMap((job) => sharedFilesOf(job, project).all.map(({ summary }) => summary)),
  ].filter((file) => mentions(file, name));
  const isInSharedFile = sharedFiles.some(({ connections }) => connections.length > 0);
  const knows = (job: Summary): boolean => startIds.has(job.id) || knowsName(job, name, project);

  for (const job of [...starts, ...project.jobs().filter(({ id }) => !startIds.has(id))]) {
    const readers = isInSharedFile && job.isJob ? readersFor(job) : [];
    if (!job.isJob || (!knows(job) && readers.length === 0)) continue;
    const { setters, lineage } = supplyOf(job, name, project);
    for (const { holder, passedTo } of setters) tie(job, passedTo ?? holder);
    for (const other of [...lineage.filter(knows), ...readers]) tie(job, other);
    // A call that can run several jobs gives all of them the same name.
    for (const { caller, call } of project.callersOf(job)) {
      if (!call.passes.some((pass) => pass.name === name)) continue;
      for (const { id } of project.resolve(call, caller).callees) tie(job, project.byId(id) ?? job);
    }
  }
  for (const item of sharedFiles) {
    for (const { id } of item.itemLinks) tie(item, itemWithId(id, item, project) ?? item);
  }
  const reached = reachableFrom([...startIds], [...edges, ...reversed(edges)]);
  return [...files.values()].filter(({ id }) => reached.has(id));
}

/** Whether the file has the name in it, or is passed a value under it. */
export function knowsName(file: Summary, name: string, project: Project): boolean {
  return (
    mentions(file, name) ||
    project.callersOf(file).some(({ call }) => call.passes.some((pass) => pass.name === name))
  );
}

export function doubtsAboutVariable(
  family: readonly Summary[],
  name: string,
  project: Project,
): Remark[] {
  const jobs = family.filter(({ isJob }) => isJob);
  const supplies = jobs.map((job) => supplyOf(job, name, project));
  const blindSpots = [...new Set(supplies.flatMap((supply) => supply.blindSpots))];
  const groupIds = (job: Summary): string[] =>
    job.variables.flatMap((each) => (each.name === name && each.sets?.groupId) || []);
  const inheriting = (job: Summary): ReturnType<Project['resolve']>[] =>
    job.calls
      .filter(({ runs, inherits }) => runs === 'job' && inherits !== 'none')
      .map((call) => project.resolve(call, job));
  const ids = new Set(jobs.map(({ id }) => id));
  // The value is handed down through jobs that never name it.
  const below = reachableFrom(
    [...ids],
    project.graph.edges.filter(
      ({ from, index }) => project.byId(from)?.calls[index]?.inherits !== 'none',
    ),
  );
  const passing = [...below].flatMap(
    (id) => jobs.find((job) => job.id === id) ?? project.byId(id) ?? [],
  );
  return [
    ...sentence(
      jobs.filter((job) => declares(job, name) && project.callersOf(job).length === 0),
      'No job calls …, so a scheduler or script may pass it a value under the old name.',
    ),
    ...(supplies.some(({ setters }) => setters.length === 0)
      ? [
          remark(
            'Nothing in the project sets this variable, so whatever does must change too.',
            ...jobs,
          ),
        ]
      : []),
    ...(blindSpots.length > 0
      ? [
          remark(
            `${capitalized(listed(blindSpots, 2))} may set it under the old name.`,
            ...jobs.filter((_, index) => supplies[index]?.blindSpots.length),
          ),
        ]
      : []),
    ...(jobs.some((job) => settingOf(job, name, project) !== undefined)
      ? [
          remark(
            'The setting etlLens.variables or etl-lens.json keeps the old name.',
            ...new Set(jobs.flatMap(({ path }) => project.files.configOf(path) ?? [])),
          ),
        ]
      : []),
    ...sentence(
      family.filter(({ isJob, address }) => !isJob && !address.id),
      'Copies of … on other machines, and other jobs that load it, keep the old name.',
    ),
    ...sentence(
      jobs.filter((job) => groupIds(job).some((id) => !itemWithId(id, job, project))),
      'The context group from which … has this variable is not in the project.',
    ),
    ...sentence(
      passing.filter(
        (job) =>
          job.isDamaged || inheriting(job).some(({ failure }) => failure && failure !== 'unset'),
      ),
      'A job that … hands its variables to cannot be read, and may use the old name.',
    ),
    ...sentence(
      jobs.filter((job) =>
        inheriting(job).some(({ callees }) =>
          callees.some(({ id, match }) => match === 'guess' && ids.has(id)),
        ),
      ),
      'The callees of … were matched by name, and are changed too.',
    ),
  ];
}

function mentions({ variables }: Summary, name: string): boolean {
  return variables.some((each) => each.name === name);
}
