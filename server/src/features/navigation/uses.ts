// All the files in which one name means the same thing. References and rename both build on this.
import type { Call } from '../../model/calls';
import type { Name } from '../../model/job';
import type { Summary } from '../../model/summary';
import type { Span } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { sharedConnectionsOf, sharedFilesOf } from '../../workspace/queries/sharing';
import { calleesOf } from './calls';
import type { Occurrence } from './navigation';
import { type Remark, remark, sentence } from './places';
import { linkAt, nameAt } from './symbols';
import { doubtsAboutVariable, variableFamily } from './variable-family';

/** A name, and the job that it belongs to. */
export interface Subject {
  readonly name: Name;
  readonly job: Summary;
  /** Where the cursor found it. */
  readonly span: Span;
}

export interface Holder {
  readonly file: Summary;
  /** Whether the name is the file's own. If not, the file only names it in calls. */
  readonly isOwner: boolean;
  /** Works on any version of the file. For an owner, it gives only what the index keeps. */
  readonly namesIn: (file: Summary) => Occurrence[];
}

export interface Uses {
  readonly holders: readonly Holder[];
  /** Where the name may be used out of sight, as sentences. */
  readonly doubts: () => Remark[];
}

export function subjectAt(
  document: JobDocument,
  offset: number,
  project: Project,
): Subject | undefined {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return undefined;
  const own = nameAt(job, offset);
  if (own)
    return {
      name: { ...own, name: own.definition?.name ?? own.name },
      job: summary,
      span: own.span,
    };
  const link = linkAt(job, offset);
  const callee = link?.call && calleesOf(link.call, summary, project)[0]?.job;
  if (!callee) return undefined;
  const { pass, calleeStep, span } = link;
  if (pass)
    return { name: { symbol: 'parameter', name: pass.name, key: pass.name }, job: callee, span };
  return (
    calleeStep && {
      name: { symbol: 'step', name: calleeStep.name, key: calleeStep.key },
      job: callee,
      span,
    }
  );
}

/** `copies` are jobs with a connection of their own that is to count as the same. */
export function usesOf(
  { name, job }: Subject,
  project: Project,
  copies: readonly Summary[] = [],
): Uses {
  if (name.symbol === 'connection') return usesOfConnection(name, [job, ...copies], project);
  if (name.symbol === 'parameter') {
    const family = variableFamily([job], name.name, project);
    const owned = ({ variables }: Summary): Occurrence[] =>
      variables
        .filter((each) => each.name === name.name)
        .map(({ span, sets }) => ({ span, isDefinition: !!sets }));
    const passed = (call: Call): Span[] =>
      call.passes.filter((pass) => pass.name === name.name).map(({ span }) => span);
    return {
      holders: withCallers(family, owned, passed, project),
      doubts: () => [
        ...doubtsAboutVariable(family, name.name, project),
        ...doubtsAboutCalls(family, passed, project),
      ],
    };
  }
  const isStep = name.symbol === 'step';
  const owned = ({ steps }: Summary): Occurrence[] =>
    steps
      .filter(({ key }) => isStep && key === name.key)
      .map(({ span }) => ({ span, isDefinition: true }));
  const named = (call: Call): Span[] =>
    call.calleeSteps.filter(({ key }) => isStep && key === name.key).map(({ span }) => span);
  return {
    holders: withCallers([job], owned, named, project),
    doubts: () => doubtsAboutCalls([job], named, project),
  };
}

/** A shared definition beats a job's own, so all jobs that load it mean the same connection. */
function usesOfConnection({ key }: Name, starts: readonly Summary[], project: Project): Uses {
  const namesIn = ({ connections }: Summary): Occurrence[] =>
    connections.filter((each) => each.key === key);
  const sharedOf = (job: Summary): Summary[] =>
    sharedConnectionsOf(job, key, project).flatMap(({ summary, isPrivate }) =>
      isPrivate ? [] : summary,
    );
  const files = new Map([...starts, ...starts.flatMap(sharedOf)].map((file) => [file.id, file]));
  const others =
    files.size > starts.length ? project.jobs().filter((job) => namesIn(job).length > 0) : [];
  for (let size = 0; size < files.size;) {
    size = files.size;
    for (const job of others.filter(({ id }) => !files.has(id))) {
      const shared = sharedOf(job);
      if (shared.some(({ id }) => files.has(id)))
        for (const file of [job, ...shared]) files.set(file.id, file);
    }
  }
  const members = [...files.values()];
  const jobs = members.filter(({ isJob }) => isJob);
  return {
    holders: members.map((file) => ({ file, isOwner: true, namesIn })),
    doubts: () => [
      ...sentence(
        members.filter(({ path, isJob }) => !isJob && !project.rootOf(path)),
        'Jobs outside the project may use …, which is not in it.',
      ),
      ...sentence(
        jobs.filter(
          (job) =>
            !sharedFilesOf(job, project).isComplete ||
            sharedConnectionsOf(job, key, project).some(({ isPrivate }) => isPrivate),
        ),
        'The shared file that … names is out of sight, and may define this connection.',
      ),
      ...(members.some((file) => namesIn(file).some(({ isDefinition }) => isDefinition))
        ? []
        : [
            remark(
              'No file in sight defines this connection, so a repository may, under the old name.',
              ...starts,
            ),
          ]),
    ],
  };
}

function withCallers(
  owners: readonly Summary[],
  owned: Holder['namesIn'],
  inCall: (call: Call) => Span[],
  project: Project,
): Holder[] {
  const ids = new Set(owners.map(({ id }) => id));
  const inCalls = (file: Summary): Occurrence[] =>
    file.calls
      .filter(
        (call) =>
          inCall(call).length > 0 &&
          project.resolve(call, file).callees.some(({ id }) => ids.has(id)),
      )
      .flatMap(inCall)
      .map((span) => ({ span, isDefinition: false }));
  // Old versions and deleted jobs too: they would be broken on coming back.
  const callers = project.all().filter((file) => !ids.has(file.id) && inCalls(file).length > 0);
  return [
    ...owners.map((file) => ({
      file,
      isOwner: true,
      namesIn: (each: Summary) => [...owned(each), ...inCalls(each)],
    })),
    ...callers.map((file) => ({ file, isOwner: false, namesIn: inCalls })),
  ];
}

function doubtsAboutCalls(
  owners: readonly Summary[],
  inCall: (call: Call) => Span[],
  project: Project,
): Remark[] {
  const ids = new Set(owners.map(({ id }) => id));
  const roots = new Set(owners.map(({ path }) => project.rootOf(path)));
  const naming = project
    .jobs()
    .filter(({ path, calls }) => calls.length > 0 && roots.has(project.rootOf(path)))
    .flatMap((job) =>
      job.calls
        .filter((call) => inCall(call).length > 0)
        .map((call) => ({ job, ...project.resolve(call, job) })),
    );
  const unsure = naming.filter(
    ({ callees }) =>
      callees.some(({ id }) => ids.has(id)) &&
      callees.some(({ id, match }) => match === 'guess' || !ids.has(id)),
  );
  return [
    ...sentence(
      unsure.map(({ job }) => job),
      'A call in … is changed too, although it may run another job.',
    ),
    ...sentence(
      naming
        .filter(({ failure }) => failure === 'variable' || failure === 'database-id')
        .map(({ job }) => job),
      'A call in … uses this name for a callee that is only known at run time. It stays.',
    ),
  ];
}
