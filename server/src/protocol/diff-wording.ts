// How a changed setting reads, in a terminal, in Markdown and in the graph's list.
import { diffWordsWithSpace } from 'diff';
import type { Change, SettingChange } from './diff';

export interface Phrase {
  readonly label: string;
  /** Our own words, such as "added". */
  readonly remark?: string;
  readonly old?: string;
  readonly new?: string;
  /** In place of two long values: one text, with the words that differ marked. */
  readonly pieces?: readonly Piece[];
}

export interface Piece {
  readonly text: string;
  readonly mark?: 'added' | 'removed';
}

export type Mark = 'added' | 'removed' | 'changed';

export const SIGNS: Readonly<Record<Mark, string>> = { added: '+', removed: '-', changed: '~' };

/** Shorter values are easier to compare side by side. */
const MAX_PLAIN_LENGTH = 40;
const MAX_EDITS = 60;
const CONTEXT_LENGTH = 40;

export function markOf({ kind }: Pick<Change, 'kind'>): Mark {
  return kind.endsWith('-added') ? 'added' : kind.endsWith('-removed') ? 'removed' : 'changed';
}

export function phraseOf(change: SettingChange): Phrase {
  const { kind, secret } = change;
  const {
    setting: label,
    old,
    new: now,
    remark,
  } = { remark: undefined, ...(change.words ?? change) };
  if (secret) return { label, remark: `a secret ${secret}` };
  if (change.lines ?? remark) return { label, remark };
  if (kind === 'added' || kind === 'removed') {
    const value = old ?? now;
    return {
      label,
      remark: kind,
      [kind === 'added' ? 'new' : 'old']: value ? visible(value) : undefined,
    };
  }
  const pieces = kind === 'changed' ? markedWords(old ?? '', now ?? '') : undefined;
  if (pieces) return { label, pieces };
  const isOrder = kind === 'reordered' && !/\border$/.test(label);
  return {
    label,
    remark: isOrder ? kind : undefined,
    old: visible(old ?? ''),
    new: visible(now ?? ''),
  };
}

/** Nothing for values that are short, or have little in common. */
function markedWords(old: string, now: string): Piece[] | undefined {
  if (Math.min(old.length, now.length) <= MAX_PLAIN_LENGTH) return undefined;
  const runs = diffWordsWithSpace(old, now, { maxEditLength: MAX_EDITS }) ?? [];
  const common = runs
    .flatMap(({ added, removed, value }) => (added || removed ? [] : value))
    .join('');
  if (common.length < now.length / 2) return undefined;
  return runs.map(({ added, removed, value }, index): Piece => {
    if (added || removed) return { text: withSigns(value), mark: added ? 'added' : 'removed' };
    const head = index > 0 ? value.slice(0, CONTEXT_LENGTH) : '';
    const tail = index < runs.length - 1 ? value.slice(-CONTEXT_LENGTH) : '';
    return { text: withSigns(value.length > 2.5 * CONTEXT_LENGTH ? `${head}…${tail}` : value) };
  });
}

/** Blanks at either end count in these files, but cannot be seen. */
function visible(value: string): string {
  return withSigns(value).replace(/^ +| +$/g, ({ length }) => '␣'.repeat(length)) || '(empty)';
}

function withSigns(text: string): string {
  return text.replaceAll('\r', '␍').replaceAll('\n', '⏎').replaceAll('\t', '⇥');
}
