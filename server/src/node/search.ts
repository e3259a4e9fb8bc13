// Finds jobs, steps, variables, tables and files by name.
import { relative } from 'node:path';
import { findSymbols } from '../features/navigation/workspace-symbols';
import type { Shown } from '../secrets/gate';
import { rangeIn } from '../text/lines';
import { datasetsOf } from '../workspace/queries/datasets';
import { throughGate } from './gate';
import { indexRest, projectAround } from './project';

export async function search(
  query: string,
  folders: readonly string[],
): Promise<Shown<{ kind: string; name: string; where: string }[]>> {
  const project = projectAround(folders);
  await indexRest(project, 'data');
  const matches = (name: string): boolean =>
    name.toLowerCase().replace(/\s/g, '').includes(query.toLowerCase().replace(/\s/g, ''));
  return throughGate(project, () => [
    ...datasetsOf(project)
      .all.filter(({ name }) => matches(name))
      .map(({ kind, name, place, uses }) => {
        const users = (access: string): number =>
          uses.filter((use) => use.access === access).length;
        return {
          kind,
          name,
          where: `${place && `in ${place}, `}${users('write')} writing and ${users('read')} reading`,
        };
      }),
    ...findSymbols(query, project)
      .filter(({ name, kind }) => matches(name) && (!!query || kind === 'job'))
      .map(({ kind, name, file, span }) => ({
        kind,
        name,
        where: `${relative('', file.path)}:${rangeIn(file.lines, span).start.line + 1}`,
      })),
  ]);
}
