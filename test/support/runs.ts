// The graph of a run, as the editor gets it.
import { join } from 'node:path';
import { partOfRun } from '../../server/src/features/run/part';
import { runGraph } from '../../server/src/features/run/view';
import { nodeHost } from '../../server/src/node/host';
import { trackLog } from '../../server/src/node/log';
import { indexed } from './core';

/** Without the names of `calls` to follow, the job that the run opens on. */
export async function runIn(folder, log, calls) {
  const project = indexed(nodeHost, folder);
  const tracker = await trackLog(join(folder, log), project.jobs(), project);
  const graphAt = (ids) => runGraph(partOfRun(tracker, ids, project), project).graph;
  const ids = calls && [];
  for (const call of calls ?? []) ids.push(graphAt(ids).nodes.find(({ name }) => name === call).id);
  const graph = graphAt(ids);
  const tags = graph.nodes.map(({ name, tag }) => [name, tag?.text.replace(/ <?\d+ s$/, '')]);
  return { ...graph, tags: Object.fromEntries(tags) };
}
