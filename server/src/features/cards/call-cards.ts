// The parts of cards that come from other files.
import { basename } from 'node:path';
import { type Call, FAILURES } from '../../model/calls';
import { dataTable, type Detail, table } from '../../model/details';
import type { Step } from '../../model/job';
import { declarationsOf, type ItemLink, type Summary } from '../../model/summary';
import type { Card, Link } from '../../protocol/views';
import { lastPartOf } from '../../secrets/shapes';
import { groupBy, uniqueBy } from '../../text/collections';
import { capitalized, counted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { itemWithId } from '../../workspace/queries/variables';
import { calleesOf, type FoundCallee, incomingCalls, outgoingCalls } from '../navigation/calls';
import { placeOfFile, shownPath, targetOf, targetOfJob } from '../navigation/places';
import { linkGroup } from './cards';

export function callCard(call: Call, caller: Summary, project: Project): Card {
  const callees = calleesOf(call, caller, project);
  const job = callees.length === 1 ? callees[0]?.job : undefined;
  return {
    title: job?.name || lastPartOf(call.shown) || '(none)',
    subtitle: job ? capitalized(job.kind) : 'Called file',
    description: job?.description,
    status: whyNotFound(call, caller, project),
    links: linkGroup(
      'File',
      callees.map((callee) => calleeLink(callee, project)),
    ),
    details: job ? parameterTable(job, call) : [],
  };
}

export function withCallees(card: Card, step: Step, document: JobDocument, project: Project): Card {
  const caller = summaryOf(document);
  const call = caller?.calls.find(({ owner }) => owner.id === step.id);
  if (!caller || !call) return card;
  const { links, details, status } = callCard(call, caller, project);
  return {
    ...card,
    status: [card.status, status].filter(Boolean).join(' '),
    links: [
      ...links.map((group) => ({ ...group, label: call.runs === 'job' ? 'Calls' : 'Loads' })),
      ...card.links,
    ],
    details: [...card.details, ...details],
  };
}

export function withCallers(card: Card, document: JobDocument, project: Project): Card {
  const job = summaryOf(document);
  const callers = job ? incomingCalls(job, project).map((caller) => jobLink(caller.job)) : [];
  return { ...card, links: [...card.links, ...linkGroup('Called by', callers)] };
}

/** The card of a job that is not open. */
export function summaryCard(job: Summary, project: Project): Card {
  const unresolved = job.calls
    .filter(({ runs }) => runs === 'job')
    .flatMap((call) => {
      const { failure } = project.resolve(call, job);
      return failure ? { text: call.shown || call.owner.name, note: FAILURES[failure] } : [];
    });
  return {
    title: job.name || basename(job.path),
    subtitle: capitalized(job.kind),
    status: job.isDamaged
      ? 'The file is damaged.'
      : `${counted(job.steps.length, job.terms?.step ?? 'step')}.`,
    description: job.description,
    links: [
      ...linkGroup('File', [
        { text: shownPath(job.path, project), target: targetOf(placeOfFile(job)) },
      ]),
      ...linkGroup(
        'Called by',
        incomingCalls(job, project).map((caller) => jobLink(caller.job)),
      ),
      ...linkGroup(
        'Calls',
        outgoingCalls(job, project).map((callee) => jobLink(callee.job)),
      ),
      ...linkGroup('Not found', unresolved),
    ],
    details: parameterTable(job),
  };
}

export function itemCard({ id, noun }: ItemLink, job: Summary, project: Project): Card {
  const item = itemWithId(id, job, project);
  if (!item) {
    const status = 'It is not in the project. The job runs with its own copy of the values.';
    return {
      title: capitalized(noun),
      subtitle: 'Repository item',
      status,
      links: [],
      details: [],
    };
  }
  const environments = [...new Set(declarationsOf(item).map(({ sets }) => sets?.note ?? ''))];
  const values = [...groupBy(declarationsOf(item), ({ name }) => name)].map(([name, all]) => [
    name,
    ...environments.map((each) => all.find(({ sets }) => sets?.note === each)?.sets?.value ?? ''),
  ]);
  return {
    title: item.name,
    subtitle: capitalized(item.kind),
    description: item.description,
    links: linkGroup('File', [
      { text: shownPath(item.path, project), target: targetOf(placeOfFile(item)) },
    ]),
    details: [...item.details, ...dataTable('Variables', ['Variable', ...environments], values)],
  };
}

function whyNotFound(call: Call, caller: Summary, project: Project): string | undefined {
  const { failure, callees } = project.resolve(call, caller);
  if (failure && callees.length > 0)
    return 'The call names another job of this name, which is not in the project.';
  return failure && `The called file cannot be opened: ${FAILURES[failure]}.`;
}

function calleeLink({ path, match, job, place }: FoundCallee, project: Project): Link {
  const note = { exact: undefined, case: 'in other letter case', guess: 'the likeliest match' }[
    match
  ];
  return { text: shownPath(path, project), note, target: job ? targetOfJob(job) : targetOf(place) };
}

function jobLink(job: Summary): Link {
  return { text: job.name || basename(job.path), target: targetOfJob(job) };
}

function parameterTable(job: Summary, call?: Call): Detail[] {
  return table(
    `${capitalized(job.terms?.parameter ?? 'parameter')}s${call ? ` of ${job.name}` : ''}`,
    ['Name', 'Passed value', 'Default', 'Description'],
    uniqueBy(declarationsOf(job), ({ name }) => name).map(({ name, sets }) => [
      name,
      call?.passes.find((pass) => pass.name === name)?.shown ?? '',
      sets?.value ?? '',
      sets?.description ?? '',
    ]),
  );
}
