// The operations on steps and hops.
import { isNamed } from '../../analysis/definitions';
import { reachableFrom } from '../../analysis/graph';
import { hopsBetween } from '../../analysis/hops';
import { unknown } from '../../analysis/near-misses';
import { belowAll, besideStep, freePlace } from '../../analysis/places';
import type { Builder } from '../../model/editor';
import type { Hop, Job, Point, Step } from '../../model/job';
import type { HopRole, OperationOf } from '../../model/operations';
import { Refusal } from '../../text/refusal';
import { listed, quoted } from '../../text/wording';
import type { Draft } from './draft';
import { otherUsers } from './renames';
import { setAll } from './settings';
import { refuseUnlessOneLine } from '../../text/names';

export function addStep(
  draft: Draft,
  { after, kind, value, ...wanted }: OperationOf<'addStep'>,
): void {
  const beside = after === undefined ? undefined : draft.step(after).position;
  const id = create(draft, wanted, beside ? besideStep(beside) : belowAll(draft.job));
  if (after !== undefined) connect(draft, { op: 'connect', from: after, to: id, kind, value });
  setAll(draft, id, wanted.settings);
  draft.made = id;
}

export function insertStep(draft: Draft, operation: OperationOf<'insertStep'>): void {
  const [from, to] = endsOf(draft.hop(operation)).map(({ position }) => position);
  const middle = from && to && { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const id = create(draft, operation, middle ?? belowAll(draft.job));
  const step = draft.step(id);
  if (step.category === 'start') throw new Refusal('No hop can lead to the start.');
  draft.apply(builderOf(draft.job).splitHop(draft.hop(operation), step));
  setAll(draft, id, operation.settings);
  draft.made = id;
}

export function duplicateStep(draft: Draft, operation: OperationOf<'duplicateStep'>): void {
  const [{ job }, step] = [draft, draft.step(operation.step)];
  const name = newName(job, operation.name, step.name);
  const place = freePlace(
    job,
    step.position ? { ...step.position, y: step.position.y + 16 } : belowAll(job),
  );
  draft.apply(builderOf(job).copyStep(step, name, place));
  draft.made = draft.step(name).id;
}

export function deleteStep(draft: Draft, { step: name, bridge }: OperationOf<'deleteStep'>): void {
  const [{ job }, step] = [draft, draft.step(name)];
  // Where steps can be built, what names a step is cleared with it.
  const user = job.references.find(
    ({ target, owner }) => target === step && owner && owner !== step,
  );
  if (user?.owner && !job.editor.builder)
    throw new Refusal(
      `${quoted(user.owner.name)} uses ${quoted(step.name)} as its ${user.purpose}. Change that first.`,
    );
  const others = otherUsers(draft, step);
  draft.apply(job.editor.removeStep(step, bridge));
  if (others.length > 0)
    draft.notes.push(`${quoted(step.name)} is still named in ${listed(others)}.`);
}

export function connect(draft: Draft, operation: OperationOf<'connect'>): void {
  const [{ job }, from, to] = [draft, draft.step(operation.from), draft.step(operation.to)];
  const builder = builderOf(job);
  if (hopsBetween(job, from, to).length > 0)
    throw new Refusal(`A hop leads from ${quoted(from.name)} to ${quoted(to.name)} already.`);
  if (to.category === 'start') throw new Refusal('No hop can lead to the start.');
  if (from === to || (job.flow !== 'control' && leadsTo(job, to, from)))
    throw new Refusal(`A hop from ${quoted(from.name)} to ${quoted(to.name)} would close a loop.`);
  const role = roleFor(builder.rolesBetween(from, to), operation.kind);
  draft.apply(builder.addHop(from, to));
  assign(draft, draft.hop({ from: from.id, to: to.id }).id, role, operation.value);
}

export function disconnect(draft: Draft, operation: OperationOf<'disconnect'>): void {
  const [{ editor }, hop] = [draft.job, draft.hop(operation)];
  draft.apply([...(editor.builder?.release(hop) ?? []), ...editor.removeHop(hop)]);
}

export function setHopKind(draft: Draft, operation: OperationOf<'setHopKind'>): void {
  const [builder, hop] = [builderOf(draft.job), draft.hop(operation)];
  const role = roleFor(builder.rolesBetween(...endsOf(hop)), operation.kind);
  if (role === hop.kind && role !== 'case') return;
  draft.apply(builder.release(hop, true));
  assign(draft, hop.id, role, operation.value);
}

function assign(draft: Draft, id: string, role: HopRole, value: string | undefined): void {
  draft.apply(builderOf(draft.job).assign(draft.hop({ from: id, to: '' }), role, value));
  draft.made = id;
}

/** Returns the new step's id. */
function create(draft: Draft, wanted: { type: string; name?: string }, near: Point): string {
  const { job } = draft;
  const types = builderOf(job).types();
  const isWanted = (text: string): boolean => text.toLowerCase() === wanted.type.toLowerCase();
  const type = types.find(({ id }) => isWanted(id)) ?? types.find(({ name }) => isWanted(name));
  if (!type)
    throw unknown(`There is no ${job.terms.step} type`, wanted.type, [
      ...types.map(({ id }) => ({ name: id })),
      ...types,
    ]);
  const name = newName(job, wanted.name, type.name);
  draft.apply(builderOf(job).addStep(type, name, freePlace(job, near)));
  return draft.step(name).id;
}

/** The name that is given, or else the usual one with a number that makes it unique. */
function newName(job: Job, given: string | undefined, usual: string): string {
  const isTaken = (name: string): boolean =>
    job.steps.some(isNamed(job, { symbol: 'step', name, key: '' }));
  if (given !== undefined) refuseUnlessOneLine(given);
  if (given !== undefined && isTaken(given))
    throw new Refusal(`The name ${quoted(given)} is taken.`);
  let name = given ?? usual;
  for (let number = 2; isTaken(name); number++) name = `${usual.replace(/ \d+$/, '')} ${number}`;
  return name;
}

function roleFor(possible: readonly HopRole[], wanted = possible[0] ?? 'main'): HopRole {
  if (possible.includes(wanted)) return wanted;
  throw new Refusal(
    `This hop cannot be of the kind ${quoted(wanted)}, only: ${possible.join(', ')}.`,
  );
}

function endsOf({ from, to }: Hop): [Step, Step] {
  if (from.target && to.target) return [from.target, to.target];
  throw new Refusal(
    'This hop leads to or from a step that does not exist. Mend or remove it first.',
  );
}

function leadsTo({ hops }: Job, from: Step, to: Step): boolean {
  const edges = hops
    .filter(({ enabled }) => enabled)
    .map((hop) => ({ from: hop.from.target, to: hop.to.target }));
  return reachableFrom<Step | undefined>([from], edges).has(to);
}

function builderOf({ editor, terms }: Job): Builder {
  if (editor.builder) return editor.builder;
  throw new Refusal(
    `A new ${terms.step} or ${terms.hop} needs defaults and schemas that only its design tool has, so it cannot be written safely.`,
  );
}
