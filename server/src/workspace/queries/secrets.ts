// Gathers all that can tell of a secret: the index, the files that jobs load, and the user's values.
import { dirname } from 'node:path';
import { EMPTY_OUTLINE, type Summary } from '../../model/summary';
import { Redactor } from '../../secrets/gate';
import type { Witness } from '../../secrets/knowledge';
import { uniqueBy } from '../../text/collections';
import { Workspace } from '../files/workspace';
import type { Project } from './project';
import { sharedFilesOf } from './sharing';

export function redactorOf(project: Project): Redactor {
  return project.derive(redactorOf, () => new Redactor(witnessesAround(project.all(), project)));
}

/** For files that the index does not have as they are, such as old versions and unsaved texts. */
export function redactorWith(
  files: readonly Summary[],
  project: Project,
  isPartial = false,
): Redactor {
  return redactorOf(project).including(witnessesAround(files, project), isPartial);
}

function witnessesAround(files: readonly Summary[], project: Project): Witness[] {
  const places = uniqueBy(
    files.filter(({ isJob }) => isJob),
    ({ path, format, sharing }) => `${dirname(path)} ${format} ${sharing?.named?.path}`,
  );
  const shared = places.flatMap((job) => sharedFilesOf(job, project).all);
  const loaded = files.flatMap((job) =>
    job.calls
      .filter(({ runs }) => runs === 'variables')
      .flatMap((call) => project.resolve(call, job).callees)
      .flatMap(({ path }) => project.files.sharedFile(path) ?? []),
  );
  const given = places.flatMap(({ path }) => Object.entries(project.givenVariables(path)));
  const variables = uniqueBy(given, String).map(([name, value]) => ({
    name,
    span: EMPTY_OUTLINE.nameSpan,
    sets: { value },
  }));
  return [
    ...new Set([...files, ...[...shared, ...loaded].map(({ summary }) => summary)]),
    ...beyondTheFence(places, project),
    { ...EMPTY_OUTLINE, variables },
  ];
}

/** A password that was moved to the user's home can still stand in a note or a log. */
function beyondTheFence(jobs: readonly Summary[], project: Project): Witness[] {
  const host = project.files.host.unfenced?.();
  if (!host) return [];
  const files = new Workspace(host);
  const paths = jobs.flatMap(({ path, sharing }) =>
    path && sharing ? files.usualPaths(dirname(path), sharing) : [],
  );
  return [...new Set(paths)].flatMap((path) => files.sharedFile(path)?.summary ?? []);
}
