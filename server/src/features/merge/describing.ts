// Says what each version has of something in which the sides differ, with its secrets masked.
import type { Trail } from '../../analysis/diff/settings';
import type { Part, Setting } from '../../model/content';
import { valueInWords } from '../../model/settings';
import { phraseOf } from '../../protocol/diff-wording';
import type { Conflict, Version } from '../../protocol/merge';
import type { Redactor } from '../../secrets/gate';
import { type Secrecy, secrecyOf, shownValue } from '../../secrets/settings';
import { MASK } from '../../secrets/values';
import { capitalized, counted, shortened } from '../../text/wording';
import { remarkOn, titleOf } from '../diff/part-wording';
import { settingsBetween } from '../diff/setting-changes';
import { cellsOf, labelOf } from '../diff/setting-labels';
import type { Side } from '../diff/sides';
import type { Matter } from './judge';
import { locate, type Located } from './locating';
import type { Versions } from './names';
import { type Node, type Triple } from './tree';
import { linesOf, valueAt } from './values';
import { type SettingChange } from '../../protocol/diff';

export interface Description {
  readonly part: Part | undefined;
  readonly isPart: boolean;
  readonly values: Conflict['values'];
  readonly draft?: string;
}

type Parts = Readonly<Record<Version, Part | undefined>>;

const VERSIONS = ['base', 'ours', 'theirs'] as const;
const IN_WORDS = { inWords: true };
const MAX_LINES = 8;
const MAX_LINE_LENGTH = 200;

export function describe(matter: Matter, versions: Versions, redactor: Redactor): Description {
  const nodesOf = (version: Version): Node[] =>
    matter.triples.flatMap((triple) => triple[version] ?? []).sort((a, b) => a.start - b.start);
  const found = byVersion((version) =>
    nodesOf(version).map((node) => locate(versions[version] as Side, node, matter.value)),
  );
  const all = [...found.ours, ...found.theirs, ...found.base];
  const { part, isPart = false } = all[0] ?? {};
  const trail = labelled([...found.base, ...all].find((each) => each.trail)?.trail);
  const [triple = {}] = matter.triples;
  const node = triple.ours ?? triple.theirs ?? triple.base;
  const label = (trail && labelOf(trail, redactor, IN_WORDS)) || (node?.element?.name ?? 'Comment');
  if (matter.value) {
    const { draft, ...texts } = valuesOf(triple, matter.value, all, redactor);
    return { part, isPart, values: [{ label, ...texts }], draft };
  }
  const partsAs = byVersion((version) => found[version][0]?.part);
  if (part && isPart) {
    const differences = partsAs.base ? [] : differencesOf(partsAs, versions, redactor);
    if (differences.length > 0) return { part, isPart, values: differences };
    const texts = byVersion((version) => stateOf(version, partsAs, versions, redactor));
    return { part, isPart, values: [{ label: capitalized(titleOf(part, redactor)), ...texts }] };
  }
  const texts = byVersion((version) => {
    const lines = found[version].flatMap((each) =>
      each.trail ? lineOf(each.trail, redactor) : [],
    );
    const isLong = lines.some(({ length }) => length > MAX_LINE_LENGTH);
    if (part?.hop ?? (isLong && version !== 'base' && partsAs.base))
      return stateOf(version, partsAs, versions, redactor);
    if (found[version].length > 0) return listing(lines) || '(the default)';
    return version !== 'base' && found.base.length > 0 ? '(deleted)' : '(none)';
  });
  return { part, isPart, values: [{ label: part?.hop ? 'Kind' : label, ...texts }] };
}

/** A tag that only holds a list goes by that list. */
function labelled(trail: Trail | undefined): Trail | undefined {
  const { type, children = [] } = trail?.at(-1) ?? {};
  const [{ type: inner, name } = {} as Partial<Setting>] = children;
  const isHolder = !type?.label && inner?.cells && children.every((child) => child.name === name);
  return trail && isHolder
    ? [...trail.slice(0, -1), { ...(trail.at(-1) as Setting), type: inner }]
    : trail;
}

function byVersion<Value>(valueOf: (version: Version) => Value): Record<Version, Value> {
  return Object.fromEntries(VERSIONS.map((each) => [each, valueOf(each)])) as Record<
    Version,
    Value
  >;
}

function valuesOf(
  triple: Triple,
  { attribute, hunk }: NonNullable<Matter['value']>,
  found: readonly Located[],
  redactor: Redactor,
): Record<Version, string> & { draft?: string } {
  const trails = found.flatMap(({ trail }) => (trail ? [trail] : []));
  // What is a secret in one version is one in all.
  const secrecies = trails.map((trail) => secrecyOf(trail, redactor));
  const secrecy: Secrecy =
    (['whole', 'literals'] as const).find((each) => secrecies.includes(each)) ??
    (redactor.isSecret(attribute ?? triple.ours?.tag ?? '') ? 'whole' : 'none');
  const type = trails.map((trail) => trail.at(-1)?.type).find(Boolean);
  const stored = byVersion((version) => valueAt(triple[version]?.element, attribute));
  const shown = byVersion((version) => shownValue(stored[version], secrecy, redactor));
  if (!hunk) {
    const texts = byVersion(
      (version) => valueInWords(shown[version] || (type?.absent ?? ''), type) || '(empty)',
    );
    const isCode =
      (type?.kind === 'code' || attribute === 'expression') && shown.ours === stored.ours;
    return { ...texts, draft: isCode && shown.theirs === stored.theirs ? shown.ours : undefined };
  }
  // A secret can only be told by the lines around it, so the whole text is masked first.
  const texts = byVersion((version) => {
    const [lines, { start, lines: own }] = [linesOf(shown[version]), hunk[version]];
    const isAligned = lines.length === linesOf(stored[version]).length;
    return isAligned ? lines.slice(start, start + own.length).join('\n') : MASK;
  });
  const isPlain = VERSIONS.every((version) => texts[version] === hunk[version].lines.join('\n'));
  return {
    ...byVersion((version) => texts[version] || '(no lines)'),
    draft: isPlain ? [texts.ours, texts.theirs].filter(Boolean).join('\n') : undefined,
  };
}

function lineOf(trail: Trail, redactor: Redactor): string {
  const { decode, children } = trail.at(-1) as Setting;
  const words = cellsOf(
    trail,
    redactor,
    children.filter(({ isBlank }) => !isBlank),
    true,
  );
  if (decode) return secrecyBelow(trail, redactor) ? words : redactor.text(decode());
  return children.length > 0 ? words : `${labelOf(trail, redactor, IN_WORDS)}: ${words}`;
}

function secrecyBelow(trail: Trail, redactor: Redactor): boolean {
  const { children } = trail.at(-1) as Setting;
  return (
    secrecyOf(trail, redactor) !== 'none' ||
    children.some((child) => secrecyBelow([...trail, child], redactor))
  );
}

function changesBetween(
  old: Side,
  now: Side,
  parts: readonly Part[],
  redactor: Redactor,
): SettingChange[] {
  const { format, xml, job } = now.document;
  const rules = xml.root && format?.mergeRules(xml.root, job);
  const [before, after] = parts.map<Setting>(({ body }) => ({
    ...body,
    children: body.children.filter(({ name }) => !rules?.sourceOf?.(name)),
  })) as [Setting, Setting];
  return settingsBetween(before, after, {
    old,
    now,
    followed: old,
    asSaved: (each) => each,
    redactor,
  });
}

/** Between the two versions of a part that both sides added. */
function differencesOf(
  { ours, theirs }: Parts,
  versions: Versions,
  redactor: Redactor,
): Conflict['values'] {
  if (!ours || !theirs || ours.role !== theirs.role) return [];
  const changes = changesBetween(versions.ours, versions.theirs, [ours, theirs], redactor);
  const values = changes.map((change) => {
    const { lines, words, secret } = change;
    const textOf = (sign: string, value: string | undefined): string =>
      secret
        ? MASK
        : listing(
            lines?.filter((line) => line.startsWith(sign)).map((line) => line.slice(1)) ?? [
              value ?? '',
            ],
          ) || '(none)';
    return {
      label: phraseOf(change).label,
      base: '(none)',
      ours: textOf('-', words?.old ?? change.old),
      theirs: textOf('+', words?.new ?? change.new),
    };
  });
  const rest = counted(values.length - MAX_LINES, 'more setting');
  return values.length > MAX_LINES
    ? [...values.slice(0, MAX_LINES), { label: rest, base: '(none)', ours: '…', theirs: '…' }]
    : values;
}

/** What a version did to a part. */
function stateOf(version: Version, parts: Parts, versions: Versions, redactor: Redactor): string {
  const [old, part] = [parts.base, parts[version]];
  if (!part) return old ? '(deleted)' : '(none)';
  const remark = remarkOn(part, redactor);
  if (version === 'base') return remark.slice(': '.length) || `a ${part.noun}`;
  if (!old || !versions.base) return `added${remark}`;
  const changes = changesBetween(versions.base, versions[version], [old, part], redactor).flatMap(
    (change) => {
      const { label, remark: what, new: value = change.words?.new } = phraseOf(change);
      const lines = change.lines?.filter((line) => /^[+-]/.test(line)) ?? [];
      return [`${label}: ${[what, value].filter(Boolean).join(' ')}`, ...lines];
    },
  );
  const isSwitched = !!part.hop && remark !== remarkOn(old, redactor);
  return listing([...(isSwitched ? [`now${remark || ': enabled'}`] : []), ...changes]) || 'kept';
}

function listing(lines: readonly string[]): string {
  const rest = lines.length - MAX_LINES;
  return [
    ...lines.slice(0, MAX_LINES).map((line) => shortened(line, MAX_LINE_LENGTH)),
    ...(rest > 0 ? [`… and ${counted(rest, 'more line')}`] : []),
  ].join('\n');
}
