// All that a file says, without the noise of how it was saved. Two versions are compared by this.
import { groupBy } from '../text/collections';
import type { Span } from '../text/span';
import type { Hop, Point, Step } from './job';
import type { Subject } from './results';
import type { SettingType } from './settings';

export interface Content {
  readonly parts: readonly Part[];
  readonly sequences: readonly Sequence[];
  /** What a companion file says of the job. It is only compared when both versions have one. */
  readonly about?: Setting;
}

/** Something that can be added, removed or changed by itself. */
export interface Part {
  readonly subject: Subject;
  /** What the format calls it. */
  readonly noun: string;
  /** Equal for the same part in two versions. Several parts may share one. */
  readonly key: string;
  /** For a hop, the name that code knows it by, if it has one. */
  readonly name: string;
  readonly body: Setting;
  readonly step?: Step;
  readonly hop?: Hop;
  /** A step's type, or what a hop is for. */
  readonly role?: string;
  readonly position?: Point;
  /** Follows the name of the step, or of each end of the hop, to tell the copies of a step apart. */
  readonly copies?: readonly string[];
}

/** A value, or a group of settings. Only the order among those of one name counts. */
export interface Setting {
  readonly name: string;
  readonly value: string;
  readonly span: Span;
  readonly children: readonly Setting[];
  /** Where this is known, a value that means the same as none is left out. */
  readonly type?: SettingType;
  /** The file has it, but with no value worth listing. It only tells "empty" from "absent". */
  readonly isBlank?: boolean;
  /** Other versions of the tool do not save it, and what they do without it is not known. */
  readonly comesWithVersion?: boolean;
  /** The tool neither shows nor uses it while the other settings are as they are. */
  readonly isDormant?: boolean;
  /** Its place among those of its name does not count either. */
  readonly isUnordered?: boolean;
  /** It comes and goes as a whole, like an item of a list. */
  readonly isRow?: boolean;
  /** For a cell that is named after its column: the place of that column. */
  readonly column?: number;
  /** A `reencrypted` value differs after each save. */
  readonly secrecy?: 'secret' | 'reencrypted';
  /** Its own name is that of a variable, or it names one in a child. */
  readonly setsVariable?: boolean;
  /** How a user knows it: the query that an expression makes, or a filter's tree as a condition. */
  readonly decode?: () => string;
}

/** Parts whose order the engine heeds. */
export interface Sequence {
  readonly key: string;
  /** Completes "Order of …". */
  readonly title: string;
  readonly items: readonly SequenceItem[];
  readonly onlyFirstCounts?: boolean;
  readonly step?: Step;
}

export interface SequenceItem {
  readonly key: string;
  readonly label: string;
  /** Tells it from another item with that label. */
  readonly remark?: string;
  readonly span: Span;
}

const NO_CHILDREN: readonly Setting[] = [];

/** Empty for an empty value, which is the same as none, so that results can be spread into a list. */
export function leaf(name: string, value: string, span: Span): Setting[] {
  return value ? [{ name, value: withPlainLineEnds(value), span, children: NO_CHILDREN }] : [];
}

export function group(name: string, span: Span, children: readonly Setting[]): Setting {
  return { name, value: '', span, children };
}

export function unordered(setting: Setting): Setting {
  return { ...setting, isUnordered: true };
}

export function isEmpty({ value, children }: Setting): boolean {
  return !value && children.length === 0;
}

export function hopPart(hop: Hop, noun: string, role: string, body: Setting, name = ''): Part {
  return { subject: 'hop', noun, key: `${hop.from.key}\n${hop.to.key}`, name, hop, role, body };
}

export function stepPart(step: Step, noun: string, body: Setting): Part {
  const { key, name, type: role, position } = step;
  return { subject: 'step', noun, key, name, step, role, position, body };
}

export function notePart(text: string, position: Point, span: Span, more: Setting[]): Part {
  const body = group('', span, [...leaf('text', text, span), ...more]);
  return {
    subject: 'note',
    noun: 'note',
    key: withPlainLineEnds(text),
    name: text,
    position,
    body,
  };
}

/** A value that is only a line end is a separator, in which the kind of line end is the point. */
function withPlainLineEnds(value: string): string {
  return value.includes('\r') && value.trim() ? value.replace(/\r\n?/g, '\n') : value;
}

/** By where the element starts that each was read from. */
export function settingsByStart(settings: readonly Setting[]): Map<number, Setting[]> {
  const all = [...settings];
  for (const { children } of all) for (const child of children) all.push(child);
  return groupBy(all, ({ span }) => span.start);
}
