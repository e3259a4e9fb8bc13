// Where the value of a variable can come from.
import { basename, dirname } from 'node:path';
import type { Values } from '../../formats/format';
import type { Owner } from '../../model/calls';
import { type Assignment, declarationsOf, declares, type Summary } from '../../model/summary';
import { append, groupBy, perObject, uniqueBy } from '../../text/collections';
import { nearestTo } from '../../text/paths';
import type { Span } from '../../text/span';
import { quoted } from '../../text/wording';
import type { Project } from './project';
import { isInProject, sharedFilesOf } from './sharing';

export interface Setter extends Assignment {
  readonly name: string;
  /** The file in which it is written. */
  readonly holder: Summary;
  readonly span: Span;
  readonly owner?: Owner;
  /** For a value that a call passes: the callee, whose variable it is. */
  readonly passedTo?: Summary;
  /** How the value is written, where that is not the value itself. */
  readonly shown?: string;
}

export interface Supply {
  /** The nearest first. */
  readonly setters: readonly Setter[];
  /** The job, and those from which it inherits this variable. */
  readonly lineage: readonly Summary[];
  /** What may set it out of sight, each completing "… may set it". */
  readonly blindSpots: readonly string[];
}

/** Without a name, of every variable that reaches the job. */
export function supplyOf(job: Summary, name: string | undefined, project: Project): Supply {
  const setters: Setter[] = [];
  const blindSpots = new Set<string>();
  const addFrom = (holder: Summary, depth = 0): void => {
    for (const { name: own, span, owner, sets } of holder.variables)
      if (sets && own === (name ?? own) && (sets.reach ?? 0) >= depth)
        setters.push({ ...sets, name: own, holder, span, owner });
  };
  const addFromSteps = (holder: Summary, depth: number): void => {
    addFrom(holder, depth);
    for (const { cause, reach } of holder.blindSpots)
      if (reach >= depth)
        blindSpots.add(holder.id === job.id ? cause : `${cause} in ${holder.name}`);
    for (const call of holder.calls) {
      if (call.runs !== 'variables' || (call.reach ?? 0) < depth) continue;
      // A job can name any file, and one outside the project is not to be shown.
      const files = project
        .resolve(call, holder)
        .callees.filter(({ path }) => isInProject(path, project))
        .flatMap(({ path }) => project.files.sharedFile(path)?.summary ?? []);
      for (const file of files) addFrom(file);
      if (files.length === 0)
        blindSpots.add(
          `the file that ${quoted(call.owner.name)} in ${basename(holder.path)} loads`,
        );
    }
  };

  const lineage = new Map([[job.id, job]]);
  for (const current of lineage.values()) {
    addFromSteps(current, 0);
    for (const group of groupsOf(current, name ?? '', project)) addFrom(group);
    for (const { id, depth } of settersBelow(project).get(current.id) ?? []) {
      const callee = id === job.id ? undefined : project.byId(id);
      if (callee) addFromSteps(callee, depth);
    }
    const isDeclared = declares(current, name ?? '');
    if (!isDeclared)
      for (const { summary, isPrivate } of sharedFilesOf(current, project).all)
        if (!isPrivate) addFrom(summary);

    for (const { caller, call } of project.callersOf(current)) {
      const passes = call.passes.filter((pass) => pass.name === (name ?? pass.name));
      for (const pass of passes)
        setters.push({ ...pass, holder: caller, owner: call.owner, passedTo: current });
      const isOverridden =
        !!name && passes.some(({ value }) => value !== '') && (isDeclared || !call.dropsUndeclared);
      // Kettle hands a job's parameter only the caller's parameter, and no variable of that name.
      const isShadowed =
        isDeclared &&
        call.dropsUndeclared &&
        !!current.terms?.hasFreeVariables &&
        !declares(caller, name ?? '') &&
        declarationsOf(current).some((each) => each.name === name && each.sets?.value);
      const isInherited =
        (call.inherits === 'all' && !isShadowed) || (call.inherits === 'undeclared' && !isDeclared);
      if (isInherited && !isOverridden && !lineage.has(caller.id)) lineage.set(caller.id, caller);
    }
  }
  return {
    setters: uniqueBy(
      setters,
      ({ holder, span, passedTo }) => `${holder.id} ${span.start} ${passedTo?.id}`,
    ),
    lineage: [...lineage.values()],
    blindSpots: [...blindSpots],
  };
}

export function settingOf({ path }: Summary, name: string, project: Project): string | undefined {
  const variables = project.givenVariables(path);
  return Object.hasOwn(variables, name) ? variables[name] : undefined;
}

export function valuesOf(job: Summary, name: string, project: Project): Values {
  const setting = settingOf(job, name, project);
  if (setting !== undefined) return { known: [{ text: setting, holder: job }], isOpen: false };
  const { setters, blindSpots } = supplyOf(job, name, project);
  if (setters.length === 0) {
    const known = neighboursOf(job, project)
      .flatMap(declarationsOf)
      .flatMap((each) =>
        each.name === name && each.sets?.value ? { text: each.sets.value, holder: job } : [],
      );
    return { known, isOpen: true, isGuess: known.length > 0 };
  }
  return {
    // An empty default stands for a value that must be supplied.
    known: setters.flatMap(({ value, holder }) => (value ? { text: value, holder } : [])),
    isOpen:
      blindSpots.length > 0 ||
      setters.some(({ value }) => value === undefined) ||
      !project.isIndexed(job.path),
  };
}

/** The shared item with this id. Of its copies and versions, the nearest current one. */
export function itemWithId(id: string, from: Summary, project: Project): Summary | undefined {
  const items = project.withKey(id).filter((item) => !item.isJob && !project.isRetired(item));
  return nearestTo(from.path, items)[0];
}

function neighboursOf({ path }: Summary, project: Project): Summary[] {
  const byFolder = project.derive(neighboursOf, () =>
    groupBy(project.all(), (file) => dirname(file.path)),
  );
  return byFolder.get(dirname(path)) ?? [];
}

function groupsOf(job: Summary, name: string, project: Project): Summary[] {
  const ids = job.variables.flatMap(
    (mention) => (mention.name === name && mention.sets?.groupId) || [],
  );
  return [...new Set(ids)].flatMap((id) => itemWithId(id, job, project) ?? []);
}

/** For each job, the jobs below it that set variables for their callers, and how far below they are. */
function settersBelow(project: Project): Map<string, { id: string; depth: number }[]> {
  const { graph } = project;
  return project.derive(graph.edges, () => {
    const below = new Map<string, { id: string; depth: number }[]>();
    for (const job of project.jobs()) {
      const reach = reachOf(job);
      if (reach === 0) continue;
      const depths = new Map([[job.id, 0]]);
      for (const [id, depth] of depths) {
        if (id !== job.id) append(below, id, { id: job.id, depth });
        for (const { caller } of graph.callersOf(id)) {
          // Scopes count jobs, so a transformation that runs another adds nothing.
          const next = Math.max(1, depth + Number(caller.flow !== 'rows'));
          if (next <= reach && !depths.has(caller.id)) depths.set(caller.id, next);
        }
      }
    }
    return below;
  });
}

const reachOf = perObject(({ variables, calls, blindSpots }: Summary) =>
  [...variables.map(({ sets }) => sets), ...calls, ...blindSpots].reduce(
    (furthest, each) => Math.max(furthest, each?.reach ?? 0),
    0,
  ),
);
