// What a change does beyond the settings that it touches.
import type { Step } from '../../model/job';
import type { JobRows } from '../../model/rows';
import type { Consequence, Drawn } from '../../protocol/diff';
import { checkDocument } from '../../rules';
import type { Finding } from '../../rules/rule';
import { groupBy, uniqueBy } from '../../text/collections';
import { listed, quoted } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { provenRowsOf } from '../../workspace/queries/rows';
import type { JobDiff } from './job-diff';
import { lineOf, type Side } from './sides';

const MAX_LISTED = 12;

/** Without a diff, the job is new. */
export function consequencesOf(
  now: Side,
  diff: JobDiff | undefined,
  project: Project,
): Drawn<Consequence>[] {
  if (!now.job) return [];
  return [
    ...newProblems(diff?.followed, now, project),
    ...(diff ? changedFields(diff, now, project) : []),
    ...changedDatasets(diff?.followed, now),
  ];
}

export function findingsIn({ document }: Side, project: Project): Finding[] {
  return checkDocument({ ...document, parts: undefined }, project);
}

function newProblems(old: Side | undefined, now: Side, project: Project): Drawn<Consequence>[] {
  const findings = findingsIn(now, project).filter(
    ({ severity }) => severity === 'error' || severity === 'warning',
  );
  const known = groupBy(old && findings.length > 0 ? findingsIn(old, project) : [], problemKey);
  return findings
    .filter((finding) => !known.get(problemKey(finding))?.pop())
    .map(({ rule, severity, message, span, subject }) => ({
      kind: 'problem',
      rule: rule.id,
      severity: severity as Consequence['severity'],
      message,
      line: lineOf(now, span),
      id: subject?.id,
    }));
}

/** A suggestion depends on the other names in the file, so it can change while the problem stays. */
function problemKey({ rule, message, subject }: Finding): string {
  return `${rule.id} ${subject?.id} ${message.replace(/ Did you mean .*/s, '')}`;
}

/** Where rows leave the job: at a step that writes them, or at the end of a flow. */
function changedFields(
  { followed, pairs }: JobDiff,
  now: Side,
  project: Project,
): Drawn<Consequence>[] {
  const [oldRows, newRows] = [followed, now].map(({ document }) => provenRowsOf(document, project));
  if (!oldRows || !newRows || newRows.job.flow === 'control') return [];
  const [oldSenders, newSenders] = [oldRows, newRows].map(
    ({ job }) =>
      new Set(
        job.hops.flatMap(({ enabled, from, kind }) =>
          enabled && kind !== 'error' && !/trigger|run-if/.test(kind) ? [from.target] : [],
        ),
      ),
  );
  return pairs.flatMap(([before, after]) => {
    const [oldStep, step] = [before?.step, after?.step];
    if (!oldStep || !step || step.idle || oldStep.idle) return [];
    const writes = [
      ...new Set(
        newRows
          .of(step)
          .writes()
          .map(({ dataset }) => dataset.name),
      ),
    ];
    if (writes.length === 0 && (newSenders?.has(step) || oldSenders?.has(oldStep))) return [];
    const sentence = compareColumns(
      columnsOf(oldStep, oldRows, writes.length > 0),
      columnsOf(step, newRows, writes.length > 0),
    );
    const subject =
      writes.length > 0
        ? `The columns that ${quoted(step.name)} writes to ${listed(writes)}`
        : `The fields out of ${quoted(step.name)}`;
    return sentence
      ? {
          kind: 'fields',
          message: `${subject}: ${sentence}`,
          line: lineOf(now, step.span),
          id: step.id,
        }
      : [];
  });
}

interface Columns {
  readonly types: ReadonlyMap<string, string>;
  readonly isOpen: boolean;
}

function columnsOf(step: Step, rows: JobRows, isWritten: boolean): Columns {
  const own = rows.of(step);
  if (isWritten)
    return {
      types: new Map(own.writes().map(({ column, field }) => [column, field.type])),
      isOpen: false,
    };
  const { fields, opening } = own.output();
  return { types: new Map(fields.map(({ name, type }) => [name, type])), isOpen: !!opening };
}

function compareColumns(old: Columns, now: Columns): string {
  if (old.isOpen !== now.isOpen) return now.isOpen ? 'no longer all known' : '';
  const [oldNames, newNames] = [[...old.types.keys()], [...now.types.keys()]];
  const kept = newNames.filter((name) => old.types.has(name));
  const retyped = kept.flatMap((name) => {
    const [from, to] = [old.types.get(name), now.types.get(name)];
    return from && to && from !== to ? `${name} (${from} → ${to})` : [];
  });
  const isReordered = oldNames
    .filter((name) => now.types.has(name))
    .some((name, index) => name !== kept[index]);
  const say = (verb: string, names: readonly string[]): string =>
    names.length > 0 ? `${verb} ${listed(names, MAX_LISTED)}` : '';
  return [
    say(
      'added',
      newNames.filter((name) => !old.types.has(name)),
    ),
    say(
      'dropped',
      oldNames.filter((name) => !now.types.has(name)),
    ),
    say('retyped', retyped),
    isReordered && 'in another order',
  ]
    .filter(Boolean)
    .join('; ');
}

function changedDatasets(old: Side | undefined, now: Side): Drawn<Consequence>[] {
  const usesIn = (side: Side | undefined): { text: string; id: string }[] =>
    uniqueBy(
      (side?.job?.steps ?? [])
        .flatMap((step) => (step.idle ? [] : (step.datasets?.() ?? [])))
        .filter(({ kind, isTentative }) => kind !== 'unknown' && !isTentative)
        .map(({ access, kind, schema, name, owner }) => ({
          text: `${access}s ${name.startsWith(`the ${kind} `) ? '' : `${kind} `}${[schema, name].filter(Boolean).join('.')}`,
          id: owner.id,
        })),
      ({ text }) => text,
    );
  const [olds, news] = [usesIn(old), usesIn(now)];
  const notIn = (uses: typeof olds, others: typeof olds): typeof olds => {
    const texts = new Set(others.map(({ text }) => text));
    return uses.filter(({ text }) => !texts.has(text));
  };
  return [
    ...notIn(news, olds).map(({ text, id }) => ({
      kind: 'dataset' as const,
      message: `Now ${text}`,
      id,
    })),
    ...notIn(olds, news).map(({ text }) => ({
      kind: 'dataset' as const,
      message: `No longer ${text}`,
    })),
  ];
}
