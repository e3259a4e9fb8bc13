// Reads a log as a stream, however large it is.
import { createReadStream } from 'node:fs';
import { relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { reportOf } from '../features/run/report';
import { RunTracker } from '../features/run/tracker';
import { FORMATS } from '../formats';
import type { Summary } from '../model/summary';
import type { LogReport } from '../protocol/run';
import type { Shown } from '../secrets/gate';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import type { Project } from '../workspace/queries/project';
import { throughGate } from './gate';
import { allowed } from './host';
import { findJobFiles, noJobFiles } from './job-files';
import { trouble } from './notices';
import { indexRest, projectAround } from './project';

/** A longer line is a dump of data. Its start is kept, up to a blank, so that no secret is cut in two. */
const MAX_LINE_LENGTH = 4000;

export async function readLog(log: string, paths: readonly string[]): Promise<Shown<LogReport>> {
  const { files, folders, notices } = findJobFiles(paths);
  const failure =
    notices.find(({ kind }) => kind === 'trouble') ??
    (files.length === 0 ? noJobFiles(paths.join(', ')) : undefined);
  if (failure) throw new Refusal(failure.message);
  const project = projectAround(folders);
  await indexRest(project, 'index', files);
  const named = project
    .jobs()
    .filter((job) => paths.some((path) => isInside(resolve(path), job.path)));
  const jobs = new Set(named);
  for (const job of jobs)
    for (const { to } of project.graph.edgesFrom(job.id)) jobs.add(project.byId(to) ?? job);
  return throughGate(project, async () =>
    reportOf(await trackLog(log, [...jobs], project), project, (path) => relative('', path)),
  );
}

/** Throws a Refusal for a file that is no log. */
export async function trackLog(
  log: string,
  jobs: readonly Summary[],
  project: Project,
): Promise<RunTracker> {
  const tracker = new RunTracker(project, jobs);
  let readers = FORMATS.map((format) => format.logReader());
  let [count, isLog, rest] = [0, false, ''];
  const take = (written: string): void => {
    const whole = written.includes('\x1b') ? stripVTControlCharacters(written) : written;
    count++;
    const line =
      whole.length > MAX_LINE_LENGTH
        ? whole.slice(0, Math.max(0, whole.lastIndexOf(' ', MAX_LINE_LENGTH)))
        : whole;
    for (const read of readers) {
      const event = read(line);
      if (!event) continue;
      if (event.kind !== 'other') readers = readers.length > 1 ? [read] : readers;
      isLog = true;
      return tracker.take(event, count);
    }
  };
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of (log === '-'
      ? process.stdin
      : createReadStream(allowed(log), { highWaterMark: 2 ** 18 })) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getEncoding(chunk.subarray(0, 3), { defaultEncoding: 'utf-8' }));
      const text = rest + decoder.decode(chunk, { stream: true });
      // The line feed of a last carriage return may be in the next chunk.
      const pending = text.endsWith('\r') ? '\r' : '';
      const lines = text.split(/\r+\n?|\n/).slice(0, pending ? -1 : undefined);
      rest = (lines.pop() ?? '').slice(0, 2 * MAX_LINE_LENGTH) + pending;
      lines.forEach(take);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new Refusal(trouble(log, error).message);
  }
  take(rest);
  if (!isLog)
    throw new Refusal(
      `${log} is not a log of Kitchen, Pan or a Talend job: ${count === 1 && !rest ? 'it is empty' : 'no line of it has their form. A packed log must be unpacked first'}.`,
    );
  return tracker;
}
