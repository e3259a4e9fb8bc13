// The operations on fields. Each is checked against the rows that result.
import { hopsInto } from '../../analysis/hops';
import { fieldAt, outputsOf, rowsInto } from '../../analysis/lineage';
import { unknown } from '../../analysis/near-misses';
import { behaviourOf, downstreamOf } from '../../analysis/streams';
import { valuesIn } from '../../model/editor';
import type { Hop, Step } from '../../model/job';
import type { OperationOf } from '../../model/operations';
import type { JobRows, Row } from '../../model/rows';
import { Refusal } from '../../text/refusal';
import { quoted } from '../../text/wording';
import type { Draft } from './draft';
import { refuseUnlessOneLine } from '../../text/names';

export function renameField(
  draft: Draft,
  { step: stepName, field, name }: OperationOf<'renameField'>,
): void {
  refuseUnlessOneLine(name);
  const [step, before] = [draft.step(stepName), draft.rows];
  const old = fieldAt(step, field, before).name;
  if (name === field) return;
  draft.apply(draft.job.editor.renameField(before, step, old, name));
  const after = draft.rows;
  const namesAt = (each: Step, rows: JobRows): string[] => outputsOf(each, rows).flatMap(namesIn);
  const unresolved = (each: Step, rows: JobRows): number =>
    rows
      .of(each)
      .reads()
      .filter((read) => !read.field).length;
  const ownReads = (each: Step, rows: JobRows): number =>
    rows
      .of(each)
      .reads()
      .filter((read) => read.field?.step === each).length;
  let isOrderNoted = false;
  for (const [was, now] of pairsOf(before, after)) {
    const [olds, news] = [namesAt(was, before), namesAt(now, after)];
    const others = (names: string[]): string =>
      names
        .filter((each) => !isSame(each, old) && !isSame(each, name))
        .sort()
        .join('\n');
    const isDoubled = outputsOf(now, after).some(
      (row) => namesIn(row).filter((each) => isSame(each, name)).length > 1,
    );
    if (isDoubled || olds.length !== news.length || others(olds) !== others(news))
      throw new Refusal(
        `${quoted(name)} would clash with another field at ${quoted(now.name)}, or change its name.`,
      );
    if (unresolved(now, after) > unresolved(was, before))
      throw new Refusal(
        `${quoted(now.name)} uses ${quoted(old)} in a way that cannot be followed, so nothing is renamed.`,
      );
    const isReordered = olds.some(
      (each, index) => !isSame(each, old) && !isSame(each, news[index] ?? ''),
    );
    if (isReordered && !isOrderNoted) {
      isOrderNoted = true;
      draft.notes.push(`${quoted(now.name)} sorts its fields by name, so their order changes.`);
    }
    // A field that a step makes only for itself shows in no row.
    if (ownReads(now, after) !== ownReads(was, before))
      throw new Refusal(`${quoted(now.name)} has a field ${quoted(name)} of its own.`);
    if (gets(now, after, name) && !gets(was, before, name)) noteUnseenUses(draft, now, after, old);
  }
  compareWrites(draft, before, after);
  for (const [was, now] of pairsOf(before, after)) {
    const exposed = (each: Step, rows: JobRows): string | undefined =>
      rows
        .of(each)
        .exposes?.()
        .find(({ field: { name: own } }) => own === name)?.as;
    if (exposed(now, after) && !exposed(was, before))
      draft.notes.push(
        `${quoted(now.name)} now gives the ${exposed(now, after)} ${quoted(name)} in place of ${quoted(old)}.`,
      );
  }
}

/** Past a step whose row is open, a use of the name can be neither proved nor ruled out. */
function noteUnseenUses(draft: Draft, step: Step, rows: JobRows, old: string): void {
  const word = new RegExp(
    `(?<![\\p{L}\\p{N}_.])${old.replace(/[^\p{L}\p{N}_ ]/gu, '.')}(?![\\p{L}\\p{N}_])`,
    'u',
  );
  const { opening } = rows.of(step).output();
  if (opening?.step === step) {
    const user = [...new Set([step, ...downstreamOf(rows.job, step)])].find(
      (each) =>
        rows
          .of(each)
          .reads()
          .some(({ name, field }) => isSame(name, old) && field?.change === 'assumed') ||
        (each === step &&
          valuesIn(rows.job.editor.settingsOf(each)).some(
            ({ stored, type }) => !type.label && isSame(stored, old),
          )),
    );
    if (user)
      throw new Refusal(
        `${quoted(user.name)} may mean this field by ${quoted(old)}, but the row of ${quoted(step.name)} is not known, because ${opening.reason}.`,
      );
  }
  if (step.category === 'call' || step.exchanges === 'results-out')
    draft.notes.push(
      `${quoted(step.name)} hands the field to another job, which may still expect ${quoted(old)}.`,
    );
  if (
    rows.job.flow === 'rows' &&
    rows.job
      .code()
      .some((code) => code.step === step && code.language !== 'sql' && word.test(code.read()))
  )
    draft.notes.push(
      `The code of ${quoted(step.name)} still holds ${quoted(old)}, as text or in a comment.`,
    );
}

export function carryField(draft: Draft, { field: name, to }: OperationOf<'carryField'>): void {
  const before = draft.rows;
  const { id } = draft.step(to);
  if (!draft.job.editor.passField)
    throw new Refusal('Each component has its own schema here. Add a column instead.');
  if (gets(draft.step(id), before, name))
    throw new Refusal(`${quoted(draft.step(id).name)} gets ${quoted(name)} already.`);
  for (const [index, { id: hopId }] of routeTo(draft.step(id), name, before).entries()) {
    const hop = draft.hop({ from: hopId, to: '' });
    const step = hop.to.target as Step;
    const spelt = draft.rows.on(hop)?.fields.find((each) => isSame(each.name, name))?.name;
    if (spelt === undefined && index > 0)
      throw new Refusal(`${quoted(name)} does not get past ${quoted(hop.from.name)}.`);
    if (step.id === id || namesIn(draft.rows.of(step).output()).some((each) => isSame(each, name)))
      continue;
    const renamed = draft.rows
      .of(step)
      .output()
      .fields.find(
        (each) =>
          each.change === 'renamed' &&
          each.step === step &&
          isSame(each.sources()[0]?.name ?? '', name),
      );
    if (renamed)
      throw new Refusal(
        `${quoted(step.name)} passes ${quoted(name)} on as ${quoted(renamed.name)}. Use or carry that.`,
      );
    draft.apply(draft.job.editor.passField?.(step, spelt ?? name, hop) ?? []);
  }
  const after = draft.rows;
  for (const [was, now] of pairsOf(before, after)) {
    if (gets(was, before, name) || !gets(now, after, name)) continue;
    const { usesAllFields } = behaviourOf(now);
    const isPassedOut =
      now.category === 'call' ||
      now.exchanges === 'results-out' ||
      after.of(now).output().opening?.step === now;
    if (usesAllFields)
      draft.notes.push(
        `${quoted(now.name)} uses all fields and now gets ${quoted(name)} too, so ${usesAllFields}.`,
      );
    else if (isPassedOut)
      draft.notes.push(
        `${quoted(now.name)} now gets ${quoted(name)} too, and what it does with it is not known.`,
      );
  }
  compareWrites(draft, before, after);
}

/** The hops from the nearest step that gives the field. */
function routeTo(target: Step, name: string, rows: JobRows): Hop[] {
  const routes = new Map<Step, Hop[]>([[target, []]]);
  for (const [step, route] of routes)
    for (const hop of hopsInto(rows.job, step).filter(({ enabled }) => enabled)) {
      if (namesIn(rows.on(hop)).some((each) => isSame(each, name))) return [hop, ...route];
      if (hop.from.target && !routes.has(hop.from.target))
        routes.set(hop.from.target, [hop, ...route]);
    }
  const fields = [...routes.keys()]
    .flatMap((step) => rowsInto(step, rows))
    .flatMap((row) => row.fields);
  throw unknown(`No step before ${quoted(target.name)} is known to give the field`, name, fields);
}

export function addColumn(draft: Draft, { step: name, ...column }: OperationOf<'addColumn'>): void {
  const [step, before] = [draft.step(name), draft.rows];
  const edits = draft.job.editor.addColumn?.(step, column);
  if (!edits)
    throw new Refusal(
      'Steps have no schemas here. Add a row to the list of fields, or carry a field to the step.',
    );
  draft.apply(edits);
  if (/input$/.test(step.category))
    draft.notes.push(
      `${quoted(step.name)} now expects ${quoted(column.name)} as the last column of what it reads.`,
    );
  compareWrites(draft, before, draft.rows, true);
}

/** A table must keep its columns, unless one is added on purpose. Of a file, the user is told. */
function compareWrites(draft: Draft, before: JobRows, after: JobRows, isMeant = false): void {
  for (const [was, now] of pairsOf(before, after)) {
    const known = before
      .of(was)
      .writes()
      .map(({ column }) => column);
    const added = after
      .of(now)
      .writes()
      .find(({ column }) => !known.includes(column));
    if (!added) continue;
    const sentence = `${quoted(now.name)} would write the column ${quoted(added.column)} to ${added.dataset.name}`;
    if (added.dataset.kind === 'table' && !isMeant)
      throw new Refusal(`${sentence}, which it does not today. List its columns first.`);
    draft.notes.push(`${sentence.replace('would write', 'now writes')}.`);
  }
}

function pairsOf(before: JobRows, after: JobRows): [Step, Step][] {
  return before.job.steps.map((step, index) => [step, after.job.steps[index] as Step]);
}

function gets(step: Step, rows: JobRows, name: string): boolean {
  return rowsInto(step, rows)
    .flatMap(namesIn)
    .some((each) => isSame(each, name));
}

function namesIn(row: Row | undefined): string[] {
  return row?.fields.map(({ name }) => name) ?? [];
}

function isSame(name: string, other: string): boolean {
  return name.toLowerCase() === other.toLowerCase();
}
