// Who calls whom, for navigation.
import type { Call, Callee } from '../../model/calls';
import type { Summary } from '../../model/summary';
import { groupBy } from '../../text/collections';
import type { Span } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { type Place, placeOfFile } from './places';

export interface FoundCallee extends Callee {
  /** Absent for a file that is not a job. */
  readonly job?: Summary;
  readonly place: Place;
}

/** A job, and the calls that join it to another. */
export interface Related {
  readonly job: Summary;
  readonly spans: readonly Span[];
}

export function calleesOf(call: Call, caller: Summary, project: Project): FoundCallee[] {
  return project.resolve(call, caller).callees.map((callee) => {
    const file = call.runs === 'job' ? project.byId(callee.id) : undefined;
    const job = file?.isJob ? file : undefined;
    return { ...callee, job, place: placeOfFile(job ?? callee) };
  });
}

export function jobsRunBy(document: JobDocument, stepId: string, project: Project): Summary[] {
  const caller = summaryOf(document);
  return (caller?.calls ?? [])
    .filter(({ owner }) => owner.id === stepId)
    .flatMap((call) => (caller ? calleesOf(call, caller, project) : []))
    .flatMap(({ job }) => job ?? []);
}

export function callSitesOf(job: Summary, project: Project): Place[] {
  return project.callersOf(job).map(({ caller, call }) => ({ file: caller, span: call.spans[0] }));
}

export function incomingCalls(job: Summary, project: Project): Related[] {
  return related(project.callersOf(job).map(({ caller, call }) => ({ job: caller, call })));
}

/** In the order of the file. */
export function outgoingCalls(caller: Summary, project: Project): Related[] {
  return related(
    caller.calls.flatMap((call) =>
      calleesOf(call, caller, project).flatMap(({ job }) => (job ? { job, call } : [])),
    ),
  );
}

function related(calls: readonly { job: Summary; call: Call }[]): Related[] {
  return [...groupBy(calls, ({ job }) => job)].map(([job, own]) => ({
    job,
    spans: own.map(({ call }) => call.spans[0]),
  }));
}
