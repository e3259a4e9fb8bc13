// Adds, reroutes and removes hops, and keeps the settings that name a neighbour in step with them.
import type { Hop, Step, StepReference } from '../../../model/job';
import type { HopRole } from '../../../model/operations';
import { uniqueBy } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { quoted } from '../../../text/wording';
import {
  emptied,
  insertAfter,
  markupOf,
  rawContent,
  removeElement,
  replaceContent,
} from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { copyNumberOf, foldCase } from '../read/names';
import { isOn, setting, value } from '../read/settings';
import { logCounterReferences, type NamedStep, referencesInSteps } from '../read/step-references';
import { ERROR_HANDLING } from '../types/file-settings';
import type { StepTag } from '../types/step-type';
import type { KettleFile } from './file';
import { addTags, linesOf } from './markup';
import { changeRows, writeSetting } from './setting';

type End = 'from' | 'to';

export function addHop(file: KettleFile, from: Step, to: Step): TextEdit[] {
  const ends = { from: file.written(from), to: file.written(to) };
  const tags =
    file.kind === 'job'
      ? {
          ...ends,
          from_nr: copyNumberOf(from.key),
          to_nr: copyNumberOf(to.key),
          enabled: 'Y',
          evaluation: 'Y',
          unconditional: givesResult(from) ? 'N' : 'Y',
        }
      : { ...ends, enabled: 'Y' };
  return [
    addTags(
      file.root,
      file.kind === 'job' ? 'hops/hop' : 'order/hop',
      linesOf(Object.entries(tags)),
    ),
  ];
}

/** `markup` is the name as it is to be written. */
export function pointEnd(
  file: KettleFile,
  hop: XmlElement,
  end: End,
  markup: string,
  key: string,
): TextEdit[] {
  const number = copyNumberOf(key);
  const keepsNumber = file.kind !== 'job' || (value(hop, `${end}_nr`) || '0') === number;
  return [
    replaceContent(setting(hop, end) as XmlElement, markup),
    ...(keepsNumber ? [] : writeSetting(file.root, hop, [`${end}_nr`], number)),
  ];
}

/** The second half stands right after the first, so the order of hops at both ends stays. */
export function splitHop(file: KettleFile, hop: Hop, step: Step): TextEdit[] {
  const [element, name] = [file.at(hop.span), file.written(step)];
  const second = [
    ...pointEnd(file, element, 'from', name, step.key),
    ...(file.kind === 'job'
      ? setCondition(file, element, givesResult(step) ? 'success' : 'always')
      : []),
  ];
  return [
    ...pointEnd(file, element, 'to', name, step.key),
    insertAfter(element, markupOf(element, second)),
    ...[...namesOfEnd(file, hop, 'to'), ...namesOfEnd(file, hop, 'from')].map((each) =>
      replaceContent(each, name),
    ),
    ...nameInput(file, step, hop.from.target),
  ];
}

export function rolesBetween(file: KettleFile, from: Step, to: Step): HopRole[] {
  if (file.kind === 'job') return givesResult(from) ? ['success', 'failure', 'always'] : ['always'];
  const { type, element } = file.read(from);
  const targets = tagsOf(file, from, 'target');
  const [lookup] = tagsOf(file, to, 'source').filter(({ hopKind }) => hopKind === 'lookup');
  const has = (end: End, step: Step): boolean =>
    file.hops.some((hop) => hop[end].target === step && hop.kind !== 'error');
  const routes = targets.flatMap(({ hopKind }) =>
    hopKind === 'true' || hopKind === 'false' || hopKind === 'case' ? hopKind : [],
  );
  const free = targets.findLast((tag) => !tag.each && isFree(file, from, tag))?.hopKind;
  const needsLookup =
    lookup && isFree(file, to, lookup) && (has('to', to) || to.category === 'database-input');
  const likeliest =
    routes.find((role) => role === 'case' || (role === free && has('from', from))) ??
    (needsLookup ? 'lookup' : 'main');
  const rejects = type.handlesErrors && (type.rejects?.(element) ?? true);
  return [
    ...new Set<HopRole | false>([
      likeliest,
      'main',
      ...routes,
      !!lookup && 'lookup',
      rejects && 'error',
    ]),
  ].filter((role) => role !== false);
}

export function assign(file: KettleFile, hop: Hop, role: HopRole, caseValue?: string): TextEdit[] {
  if (file.kind === 'job') return setCondition(file, file.at(hop.span), role);
  const [from, to] = [hop.from.target, hop.to.target] as [Step, Step];
  if (role === 'lookup') {
    const tag = tagsOf(file, to, 'source').find(({ hopKind }) => hopKind === role) as StepTag;
    return name(file, to, tag, from);
  }
  const isNamed = namesOfEnd(file, hop, 'from').length > 0;
  const input = isNamed ? [] : nameInput(file, to, from);
  if (role === 'error') return [...handleErrors(file, from, to), ...input];
  const targets = tagsOf(file, from, 'target');
  const tag = targets.find(
    ({ hopKind, each }) =>
      hopKind === role && !each === (caseValue === undefined || role !== 'case'),
  );
  if (role === 'main' || !tag) return input;
  if (role === 'case' && !tag.each && !isFree(file, from, tag))
    throw new Refusal(
      `A case needs a value, since ${quoted(from.name)} has its default target already.`,
    );
  // Once a filter names one target, a plain hop carries nothing.
  const other = targets.find(
    (each) => each !== tag && !each.each && role !== 'case' && isFree(file, from, each),
  );
  const [plain, second] = file.hops.filter(
    (each) => each !== hop && each.from.target === from && each.kind === 'main',
  );
  return [
    ...name(file, from, tag, to, caseValue === undefined ? {} : { value: caseValue }),
    ...(other && plain?.to.target && !second ? name(file, from, other, plain.to.target) : []),
    ...input,
  ];
}

export function release(file: KettleFile, hop: Hop, keepsInput = false): TextEdit[] {
  const { from, to } = hop;
  const isRepeated = file.hops.some(
    (other) => other !== hop && other.from.key === from.key && other.to.key === to.key,
  );
  if (file.kind === 'job' || isRepeated) return [];
  const handler = file.handlerOf(from.target);
  const uses = [
    ...usesOf(file, from.target, to, 'target'),
    ...usesOf(file, to.target, from, 'source').filter(
      ({ hopKind }) => !keepsInput || hopKind === 'lookup',
    ),
  ];
  return [
    ...uses.map((use) => forget(file, use)),
    ...(handler && foldCase(value(handler, 'target_step')) === to.key
      ? [removeElement(handler)]
      : []),
  ];
}

export function removeStep(file: KettleFile, step: Step, bridges = false): TextEdit[] {
  const own = file.hops.filter(({ from, to }) => from.target === step || to.target === step);
  const { kept, edits } = bridges ? bridge(file, step, own) : { kept: [], edits: [] };
  const isReplaced = file.steps.kept.get(step.key) !== step;
  const isRewritten = ({ start, end }: { start: number; end: number }): boolean =>
    edits.some(({ span }) => span.start <= end && start <= span.end);
  const names = referencesInSteps(file.steps).filter(
    ({ reference }) =>
      reference.target === step && reference.owner !== step && !isRewritten(reference.span),
  );
  const handlers = file.handlers.filter(
    (each) =>
      !isReplaced &&
      !isRewritten(each) &&
      ['source_step', 'target_step'].some((tag) => foldCase(value(each, tag)) === step.key),
  );
  const counters = logCounterReferences(file.root, file.steps)
    .filter(({ target }) => target === step)
    .map(({ span }) => file.at(span));
  return [
    ...edits,
    ...uniqueBy(
      names.map((use) => forget(file, use)),
      ({ span }) => span.start,
    ),
    ...counters.map(emptied),
    ...[
      file.at(step.span),
      ...handlers,
      ...own.filter((hop) => !kept.includes(hop)).map(({ span }) => file.at(span)),
    ].map(removeElement),
  ];
}

/** Side branches, such as those for errors, go with the step. */
function bridge(
  file: KettleFile,
  step: Step,
  own: readonly Hop[],
): { kept: Hop[]; edits: TextEdit[] } {
  const usable = own.filter(
    ({ from, to }) => from.target && to.target && from.target !== to.target,
  );
  const mainOf = (hops: Hop[], side: RegExp): Hop[] => {
    const main = hops.filter(({ kind }) => !side.test(kind));
    const some = main.length > 0 ? main : hops;
    return some.some(({ enabled }) => enabled) ? some.filter(({ enabled }) => enabled) : some;
  };
  const inputs = mainOf(
    usable.filter(({ to }) => to.target === step),
    /lookup/,
  );
  const outputs = mainOf(
    usable.filter(({ from, kind }) => from.target === step && kind !== 'error'),
    /false|failure/,
  );
  const [[input], [output]] = [inputs, outputs];
  if (!input || !output) return { kept: [], edits: [] };
  const refuse = (reason: string): never => {
    throw new Refusal(
      `The gap at ${quoted(step.name)} cannot be bridged, because ${reason}. Delete it without a bridge.`,
    );
  };
  if (outputs.length > 1 && (inputs.length > 1 || file.kind === 'job'))
    refuse('several hops lead on from it');
  // The hop that stays keeps its place, and the first input of a step gives the row its layout.
  const hasRivals = file.hops.some((hop) => hop !== output && hop.to.target === output.to.target);
  const keepsOutputs =
    outputs.length > 1 || (file.kind !== 'job' && inputs.length === 1 && hasRivals);
  const [moving, fixed, end, near] = keepsOutputs
    ? ([outputs, input, 'from', 'to'] as const)
    : ([inputs, output, 'to', 'from'] as const);
  if (moving.length > 1 && namesOfEnd(file, fixed, near).length > 0)
    refuse(`${quoted(fixed[end].name)} can name only one step in its place`);
  const nameAt = (hop: Hop, side: End): string => rawContent(file.at(hop[side].span));
  const isNew = (hop: Hop): boolean =>
    hop[near].target !== fixed[end].target &&
    !file.hops.some(
      (other) => other[near].target === hop[near].target && other[end].target === fixed[end].target,
    );
  const kept = moving.filter(isNew);
  const edits = [
    ...kept.flatMap((hop) => [
      ...pointEnd(file, file.at(hop.span), end, nameAt(fixed, end), fixed[end].key),
      ...(hop.enabled && !fixed.enabled
        ? writeSetting(file.root, file.at(hop.span), ['enabled'], 'N')
        : []),
    ]),
    ...moving.flatMap((hop) =>
      namesOfEnd(file, hop, end).map((each) => replaceContent(each, nameAt(fixed, end))),
    ),
    ...namesOfEnd(file, fixed, near).map((each) =>
      replaceContent(each, nameAt(moving[0] as Hop, near)),
    ),
  ];
  return { kept, edits };
}

/** The tags in which the step at the other end names this one because of the hop. */
function namesOfEnd(file: KettleFile, hop: Hop, end: End): XmlElement[] {
  const uses =
    end === 'to'
      ? usesOf(file, hop.from.target, hop.to, 'target')
      : usesOf(file, hop.to.target, hop.from, 'source');
  const handler = end === 'to' && file.handlerOf(hop.from.target);
  const handles =
    handler &&
    foldCase(value(handler, 'target_step')) === hop.to.key &&
    setting(handler, 'target_step');
  return [
    ...new Set(uses.map(({ reference }) => file.at(reference.span))),
    ...(handles ? [handles] : []),
  ];
}

function usesOf(
  file: KettleFile,
  owner: Step | undefined,
  named: StepReference,
  role: StepTag['role'],
): NamedStep[] {
  return referencesInSteps({ ...file.steps, all: owner ? [file.read(owner)] : [] }).filter(
    ({ reference, tag }) => tag.role === role && reference.key === named.key,
  );
}

/** A row that is only there to name a step goes with it. */
function forget(file: KettleFile, { reference, tag }: NamedStep): TextEdit {
  const [row, element] = elementsAround(file.root, reference.span).slice(-2) as [
    XmlElement,
    XmlElement,
  ];
  return tag.each && row.children.length <= 3 ? removeElement(row) : emptied(element);
}

function tagsOf(file: KettleFile, step: Step, role: StepTag['role']): StepTag[] {
  const { type, element } = file.read(step);
  return (type.steps?.(element) ?? []).filter((tag) => tag.role === role);
}

function isFree(file: KettleFile, step: Step, { each, tag }: StepTag): boolean {
  return !!each || !value(file.read(step).element, tag);
}

function name(
  file: KettleFile,
  owner: Step,
  tag: StepTag,
  named: Step,
  more: Record<string, string> = {},
): TextEdit[] {
  const { element, type } = file.read(owner);
  if (tag.each)
    return changeRows(file.root, element, type.allSettings(), tag.each, {
      values: { ...more, [tag.tag]: named.name },
    });
  const taken = file.hops.find(({ from, to }) =>
    tag.role === 'target'
      ? from.target === owner && to.key === foldCase(value(element, tag.tag))
      : to.target === owner && from.key === foldCase(value(element, tag.tag)),
  );
  if (taken && taken.from.target !== named && taken.to.target !== named)
    throw new Refusal(
      `${quoted(value(element, tag.tag))} is the ${tag.purpose} of ${quoted(owner.name)} already. Change that hop first.`,
    );
  return writeSetting(file.root, element, [tag.tag], named.name);
}

/** A join takes a new input as the first one that it lacks. */
function nameInput(file: KettleFile, owner: Step, source: Step | undefined): TextEdit[] {
  const tag = tagsOf(file, owner, 'source').find(
    (each) => !each.each && !each.when && each.hopKind !== 'lookup' && isFree(file, owner, each),
  );
  return tag && source && owner.category !== 'call' ? name(file, owner, tag, source) : [];
}

function handleErrors(file: KettleFile, from: Step, to: Step): TextEdit[] {
  const taken = file.hops.find((hop) => hop.from.target === from && hop.kind === 'error');
  if (taken)
    throw new Refusal(`${quoted(from.name)} sends its errors to ${quoted(taken.to.name)} already.`);
  const handler = file.handlerOf(from);
  if (handler)
    return Object.entries({ target_step: to.name, is_enabled: 'Y' }).flatMap(([tag, text]) =>
      writeSetting(file.root, handler, [tag], text),
    );
  const tags = { source_step: file.written(from), target_step: file.written(to), is_enabled: 'Y' };
  const blanks = Object.keys(ERROR_HANDLING).map((tag) => [tag, ''] as const);
  return [
    addTags(file.root, 'step_error_handling/error', linesOf([...Object.entries(tags), ...blanks])),
  ];
}

function setCondition({ root }: KettleFile, hop: XmlElement, role: HopRole): TextEdit[] {
  const set = (tag: string, isSet: boolean, usual: boolean): TextEdit[] =>
    isOn(hop, tag, usual) === isSet ? [] : writeSetting(root, hop, [tag], isSet ? 'Y' : 'N');
  return [
    ...(role === 'always' ? [] : set('evaluation', role === 'success', true)),
    ...set('unconditional', role === 'always', false),
  ];
}

/** The start and a dummy neither succeed nor fail. */
function givesResult({ type }: Step): boolean {
  return type.toUpperCase() !== 'SPECIAL';
}
