// Compares two versions of one job.
import { ownSpans } from '../../analysis/definitions';
import { pairParts, reorderings } from '../../analysis/diff/parts';
import type { Pair } from '../../analysis/diff/pairing';
import { findRenames, type Rename } from '../../analysis/diff/renames';
import type { IsSecretVariable } from '../../analysis/diff/secrecy';
import { compareSettings } from '../../analysis/diff/settings';
import { type Content, group, type Part, type Setting } from '../../model/content';
import type { Job } from '../../model/job';
import { masked } from '../../model/secrets';
import { lazy, uniqueBy } from '../../text/collections';
import { applyEdits, type Span, type TextEdit } from '../../text/span';
import { Refusal } from '../../text/refusal';
import { capitalized, oneLine, quoted, shortened } from '../../text/wording';
import type { Change, ChangeKind, Drawn, SettingChange } from './change';
import { stateDifference } from './setting-changes';
import { lineOf, type Side } from './sides';

export interface JobDiff {
  readonly changes: readonly Drawn<Change>[];
  /** The old version, with the new names in it. */
  readonly followed: Side;
  /** Of the parts of `followed` and of the new version. */
  readonly pairs: readonly Pair<Part>[];
}

/** A removed step is drawn beside the new ones, whose ids may be the same. */
export function removedId(id: string): string {
  return `removed-${id}`;
}

export function diffJob(old: Side, now: Side, isSecretVariable: IsSecretVariable): JobDiff {
  const found =
    old.job && now.job ? findRenames({ ...old, job: old.job }, { ...now, job: now.job }) : [];
  const followed = withRenames(old, found);
  const renames = followed === old ? [] : found;
  const saved = lazy(() => savedSettings(followed.content, old.content));
  const asSaved = (setting: Setting): Setting =>
    followed === old ? setting : (saved().get(setting) ?? setting);

  const settingsBetween = (before: Setting, after: Setting): SettingChange[] =>
    Array.from(
      compareSettings([before], [after], (setting, value) => asSaved(setting).value === value),
      (difference) => {
        const [first, second] = [difference.before, difference.after].map(
          (trail) => trail.at(-1) as Setting,
        ) as [Setting, Setting];
        return {
          ...stateDifference(difference, asSaved, isSecretVariable),
          ...(difference.kind !== 'added' && { oldLine: lineOf(old, asSaved(first).span) }),
          ...(difference.kind !== 'removed' && { line: lineOf(now, second.span) }),
        };
      },
    );

  const about = (
    verb: string,
    before: Part | undefined,
    after: Part | undefined,
    predicate: string,
    settings: SettingChange[] = [],
  ): Drawn<Change> => {
    const part = (after ?? before) as Part;
    const { hop, subject } = part;
    const id = (part.step ?? hop)?.id;
    return {
      kind: `${subject === 'job' && !now.job ? 'file' : subject}-${verb}` as ChangeKind,
      name: subject === 'note' ? undefined : masked(part.name) || undefined,
      ...(hop && masked({ from: hop.from.name, to: hop.to.name })),
      message: `${capitalized(titleOf(part))} ${predicate}`,
      settings,
      oldLine: before && lineOf(old, asSaved(before.body).span),
      line: after && lineOf(now, after.body.span),
      id: id && (after ? id : removedId(id)),
    };
  };

  const changesOf = ([before, after]: Pair<Part>): Drawn<Change>[] => {
    if (!before || !after) {
      const part = (before ?? after) as Part;
      const verb = after ? 'added' : 'removed';
      const nothing = group(part.body.name, part.body.span, []);
      const body = { ...part.body, children: worthShowing(part, after ? now.job : followed.job) };
      const settings = (
        after ? settingsBetween(nothing, body) : settingsBetween(body, nothing)
      ).map((each): SettingChange => ({
        ...each,
        kind: verb,
        ...(after ? { old: undefined, oldLine: undefined } : { new: undefined, line: undefined }),
      }));
      return [about(verb, before, after, verb + remarkOn(part), settings)];
    }
    const settings = settingsBetween(before.body, after.body);
    if (after.subject === 'job' && followed.content.about && now.content.about)
      settings.unshift(...settingsBetween(followed.content.about, now.content.about));
    if (after.hop && before.name !== after.name)
      settings.unshift({
        kind: 'changed',
        setting: 'name',
        ...masked({ old: before.name, new: after.name }),
      });
    if (after.hop && before.role !== after.role)
      settings.unshift({
        kind: 'changed',
        setting: 'kind',
        ...masked({ old: before.role, new: after.role }),
      });
    const switched = after.hop?.enabled ? 'enabled' : 'disabled';
    return [
      ...(before.hop?.enabled === after.hop?.enabled
        ? []
        : [about(switched, before, after, switched)]),
      ...(settings.length > 0 ? [about('changed', before, after, 'changed', settings)] : []),
    ];
  };

  const pairs = pairParts(followed.content.parts, now.content.parts);
  const renamed = renames.map(({ from, to }): Drawn<Change> => ({
    ...about('renamed', from, to, ''),
    oldName: masked(from.name),
    message: `${capitalized(to.noun)} ${quoted(masked(from.name))} renamed to ${quoted(masked(to.name))}`,
  }));
  const reordered = reorderings(followed.content, now.content).map(
    ({ sequence, before, after }): Drawn<Change> => {
      const [oldOrder, newOrder] = [before, after].map((items) =>
        masked(items.map(({ label }) => label)).join(', '),
      );
      return {
        kind: 'order-changed',
        name: masked(sequence.step?.name),
        message: `Order of ${masked(sequence.title)} changed`,
        settings: [{ kind: 'reordered', setting: 'order', old: oldOrder, new: newOrder }],
        line: lineOf(now, after[0]?.span as Span),
        id: sequence.step?.id,
      };
    },
  );
  const rank = ({ kind }: Change): number => ORDER.indexOf(kind.split('-')[0] ?? '');
  const changes = [...renamed, ...pairs.flatMap(changesOf), ...reordered].sort(
    (a, b) => rank(a) - rank(b),
  );
  return { changes, followed, pairs };
}

const ORDER = ['step', 'hop', 'order', 'connection', 'parameter', 'context', 'note', 'job', 'file'];

export function titleOf({ subject, noun, name, hop, step }: Part): string {
  if (subject === 'note') return `note ${quoted(shortened(oneLine(masked(name)), 40))}`;
  if (subject === 'job') return `settings of the ${noun}`;
  const names = masked(hop ? [hop.from.name, hop.to.name] : [name]);
  const label = step?.label ? ` (${shortened(masked(step.label), 60)})` : '';
  return `${noun} ${names.map(quoted).join(' → ')}${label}`;
}

function remarkOn({ step, hop, role, name }: Part): string {
  const remarks = step
    ? [step.typeName, shortened(masked(step.describe().summary), 100)].filter(Boolean).join(' · ')
    : hop &&
      masked([name, role !== 'rows' && role, !hop.enabled && 'disabled'])
        .filter(Boolean)
        .join(', ');
  return remarks ? `: ${remarks}` : '';
}

/** A whole step has dozens of settings at their defaults, so only its code is spelt out. */
function worthShowing({ subject, step, body }: Part, job: Job | undefined): readonly Setting[] {
  if (subject === 'hop') return body.children.filter(({ name }) => name === 'CONDITION');
  if (!step) return body.children;
  const code = job?.code().filter((each) => each.step === step) ?? [];
  const holdsCode = ({ span }: Setting): boolean =>
    code.some((each) => span.start <= each.span.start && each.span.end <= span.end);
  const narrowed = (settings: readonly Setting[]): Setting[] =>
    settings.filter(holdsCode).map((each) => ({ ...each, children: narrowed(each.children) }));
  return narrowed(body.children);
}

/** With the renames made in the old text, the references that followed them are no differences. */
function withRenames(old: Side, renames: readonly Rename[]): Side {
  const { job, document } = old;
  if (!job || renames.length === 0) return old;
  const edits = renames.flatMap(({ symbol, from, to }): TextEdit[] => {
    const name = { symbol, name: from.name, key: symbol === 'link' ? from.name : from.key };
    const spans = [...ownSpans(job, name), ...job.editor.tracesOf(name).spans];
    return spans.map((span) => ({ span, text: to.name }));
  });
  try {
    const written = job.editor.write(uniqueBy(edits, ({ span }) => span.start));
    return old.reread(applyEdits(document.text, written)) ?? old;
  } catch (error) {
    if (error instanceof Refusal) return old;
    throw error;
  }
}

/** A rename changes values and leaves the trees' shape alone, so they can be walked side by side. */
function savedSettings(followed: Content, saved: Content): Map<Setting, Setting> {
  const originals = new Map<Setting, Setting>();
  const visit = (setting: Setting, original: Setting | undefined): void => {
    if (!original) return;
    originals.set(setting, original);
    if (setting.children.length === original.children.length)
      setting.children.forEach((child, index) => visit(child, original.children[index]));
  };
  followed.parts.forEach((part, index) => visit(part.body, saved.parts[index]?.body));
  return originals;
}
