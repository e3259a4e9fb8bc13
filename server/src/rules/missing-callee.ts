import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { closest } from '../analysis/near-misses';
import type { Summary } from '../model/summary';
import { lastPartOf } from '../secrets/shapes';
import { nearestTo, routeFrom } from '../text/paths';
import { quoted } from '../text/wording';
import type { Project } from '../workspace/queries/project';
import { pointCallFixes } from './calls';
import type { Rule } from './rule';

export const missingCallee: Rule = {
  id: 'missing-callee',
  severity: 'error',
  needs: 'start',
  *checkLinks(job, project) {
    for (const call of job.calls) {
      // A script or a list of values is often made by an earlier step.
      if (call.runs !== 'job') continue;
      const {
        callees,
        failure,
        expected = '',
        isCertain,
        usesVariables,
      } = project.resolve(call, job);
      if (failure !== 'missing') continue;
      const isPath = isAbsolute(expected);
      const route = isPath ? routeFrom(dirname(job.path), expected) : '';
      const fault = isPath
        ? `there is no file ${route}${usesVariables ? ' for the known values of its variables' : ''}`
        : expected;
      const meant =
        isPath && !usesVariables
          ? suggest(job, expected, project)
          : callees[0] && project.byId(callees[0].id);
      const hint = meant ? ` Did you mean ${routeFrom(dirname(job.path), meant.path)}?` : '';
      // Another step names the file too, so it may test for it or fetch it.
      const isLookedAfter = job.ownPaths.some(({ text }) => text === call.shown);
      const fact = `${quoted(call.owner.name)} runs ${quoted(lastPartOf(call.shown))}, but ${fault}`;
      yield {
        span: call.spans[0],
        fact: `${fact}.${hint}`,
        message: `${fact}, so the call fails.${hint}`,
        severity: isCertain && !isLookedAfter ? 'error' : 'warning',
        subject: call.owner,
        fixes: meant ? pointCallFixes(call, { caller: job, callee: meant }, false) : [],
      };
    }
  },
};

/** A job of that name in another folder, or else a similar name in the same one. */
function suggest(job: Summary, expected: string, project: Project): { path: string } | undefined {
  const namesakes = project
    .withKey(basename(expected).toLowerCase())
    .filter(
      ({ path }) =>
        path !== job.path &&
        basename(path) === basename(expected) &&
        project.rootOf(path) === project.rootOf(job.path),
    );
  const [named] = nearestTo(job.path, namesakes);
  if (named) return named;
  const siblings = project.files
    .list(dirname(expected))
    .filter(
      (name) => extname(name) === extname(expected) && join(dirname(expected), name) !== job.path,
    )
    .map((name) => ({ name: basename(name, extname(name)), path: join(dirname(expected), name) }));
  const similar = closest(basename(expected, extname(expected)), siblings);
  return similar?.isNear ? { path: similar.candidate.path } : undefined;
}
