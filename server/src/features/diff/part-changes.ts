// States what happened to one step, hop or other part.
import type { Pair } from '../../analysis/diff/pairing';
import type { Rename } from '../../analysis/diff/renames';
import type { Trail } from '../../analysis/diff/settings';
import type { Part } from '../../model/content';
import type { Job } from '../../model/job';
import type { Change, ChangeKind, Drawn, SettingChange } from '../../protocol/diff';
import type { Redactor } from '../../secrets/gate';
import { groupBy, perObject } from '../../text/collections';
import type { Span } from '../../text/span';
import { capitalized, quoted } from '../../text/wording';
import { chosenSettings } from './chosen-settings';
import { remarkOn, titleOf } from './part-wording';
import { type Comparison, settingsBetween, settingsInOne } from './setting-changes';
import { lineOf } from './sides';

/** A removed step is drawn beside the new ones, whose ids may be the same. */
export function removedId(id: string): string {
  return `removed-${id}`;
}

export function changesOfPart(
  [before, after]: Pair<Part>,
  comparison: Comparison,
): Drawn<Change>[] {
  if (!before || !after) return [addedOrRemoved([before, after], comparison)];
  const settings = [
    ...changesOfHop(before, after),
    ...(after.subject === 'job' ? changesOfCompanion(comparison) : []),
    ...settingsBetween(before.body, after.body, comparison),
  ];
  const about = (verb: string): Drawn<Change> => changeOf([before, after], verb, comparison);
  return [
    ...(before.hop?.enabled === after.hop?.enabled
      ? []
      : [about(after.hop?.enabled ? 'enabled' : 'disabled')]),
    ...(settings.length > 0 ? [{ ...about('changed'), settings }] : []),
  ];
}

export function changeOfName({ from, to }: Rename, comparison: Comparison): Drawn<Change> {
  const [oldName, newName] = [from.name, to.name];
  return {
    ...changeOf([from, to], 'renamed', comparison),
    oldName,
    message: `${capitalized(to.noun)} ${quoted(oldName)} renamed to ${quoted(newName)}`,
  };
}

function changeOf(
  [before, after]: Pair<Part>,
  verb: string,
  { old, now, asSaved, redactor }: Comparison,
): Drawn<Change> {
  const part = (after ?? before) as Part;
  const { hop, subject } = part;
  const id = (part.step ?? hop)?.id;
  return {
    kind: `${subject === 'job' && !now.job ? 'file' : subject}-${verb}` as ChangeKind,
    name: subject === 'note' ? undefined : part.name || undefined,
    ...(hop && { from: hop.from.name, to: hop.to.name }),
    message: `${capitalized(titleOf(part, redactor))} ${verb}`,
    settings: [],
    oldLine: before && lineOf(old, asSaved(before.body).span),
    line: after && lineOf(now, after.body.span),
    id: id && (after ? id : removedId(id)),
  };
}

function addedOrRemoved([before, after]: Pair<Part>, comparison: Comparison): Drawn<Change> {
  const part = (before ?? after) as Part;
  const verb = after ? 'added' : 'removed';
  const { job } = after ? comparison.now : comparison.followed;
  const change = changeOf([before, after], verb, comparison);
  const stated = (trails: readonly Trail[]): SettingChange[] =>
    trails.flatMap((trail) => settingsInOne(verb, trail, comparison));
  const message = change.message + remarkOn(part, comparison.redactor);
  if (!part.step || !job)
    return { ...change, message, settings: stated(worthShowing(part, comparison.redactor)) };
  const code = (codeByStep(job).get(part.step) ?? []).flatMap(({ span }) => {
    const holder = innermostAround(span, [part.body]);
    return holder ? [holder] : [];
  });
  const others = stated(chosenSettings(part, part.step, job, code));
  return after
    ? { ...change, message, settings: [...others, ...stated(code)] }
    : { ...change, message, settings: stated(code), lostSettings: others };
}

function changesOfHop(before: Part, after: Part): SettingChange[] {
  const facts = [
    { setting: 'kind', old: before.role, new: after.role },
    { setting: 'name', old: before.name, new: after.name },
  ];
  return facts
    .filter((fact) => after.hop && fact.old !== fact.new)
    .map((fact) => ({ kind: 'changed', ...fact }));
}

function changesOfCompanion(comparison: Comparison): SettingChange[] {
  const [old, now] = [comparison.followed.content.about, comparison.now.content.about];
  return old && now ? settingsBetween(old, now, comparison) : [];
}

function worthShowing(part: Part, redactor: Redactor): Trail[] {
  const { subject, body } = part;
  const isInTitle = (name: string, value: string): boolean =>
    subject === 'note' && name === 'text' && titleOf(part, redactor).includes(quoted(value));
  return body.children
    .filter(({ name, value }) =>
      subject === 'hop' ? name === 'CONDITION' : !isInTitle(name, value),
    )
    .map((setting) => [body, setting]);
}

const codeByStep = perObject((job: Job) => groupBy(job.code(), ({ step }) => step));

/** An attribute has the span of its whole element, so the shortest span decides. */
function innermostAround(code: Span, trail: Trail): Trail | undefined {
  const lengthOf = (found: Trail): number => {
    const { start = 0, end = 0 } = found.at(-1)?.span ?? {};
    return end - start;
  };
  const found = (trail.at(-1)?.children ?? []).flatMap((setting) => {
    const { value, span } = setting;
    const holdsCode = value && span.start <= code.start && code.end <= span.end;
    const holder = holdsCode ? [...trail, setting] : innermostAround(code, [...trail, setting]);
    return holder ? [holder] : [];
  });
  return found.sort((a, b) => lengthOf(a) - lengthOf(b))[0];
}
