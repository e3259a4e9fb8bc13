// How a changed setting reads, in a terminal, in Markdown and in the graph's list.
import { changedSpan } from '../text/difference';
import type { Change, SettingChange } from './diff';

export interface Phrase {
  readonly label: string;
  /** Our own words, such as "added". */
  readonly remark?: string;
  readonly old?: string;
  readonly new?: string;
}

export type Mark = 'added' | 'removed' | 'changed';

export const SIGNS: Readonly<Record<Mark, string>> = { added: '+', removed: '-', changed: '~' };

const MAX_VALUE_LENGTH = 240;
const CONTEXT_LENGTH = 40;

export function markOf({ kind }: Pick<Change, 'kind'>): Mark {
  return kind.endsWith('-added') ? 'added' : kind.endsWith('-removed') ? 'removed' : 'changed';
}

export function phraseOf(change: SettingChange): Phrase {
  const { kind, setting: label, old, new: now, secret } = change;
  if (secret) return { label, remark: `a secret ${secret}` };
  if (change.lines) return { label };
  if (kind === 'added' || kind === 'removed') {
    const value = old ?? now;
    return {
      label,
      remark: kind,
      [kind === 'added' ? 'new' : 'old']: value ? visible(value) : undefined,
    };
  }
  const [oldPart, newPart] = aroundDifference(old ?? '', now ?? '');
  const remark = kind === 'reordered' && label !== 'order' ? kind : undefined;
  return { label, remark, old: visible(oldPart), new: visible(newPart) };
}

/** Of two long values, the stretch in which they differ. */
function aroundDifference(old: string, now: string): [string, string] {
  if (Math.max(old.length, now.length) <= MAX_VALUE_LENGTH) return [old, now];
  const { start, end } = changedSpan(old, now);
  const from = Math.max(0, start - CONTEXT_LENGTH);
  const cutAtEnd = Math.max(0, old.length - end - CONTEXT_LENGTH);
  const excerpt = (text: string): string =>
    (from > 0 ? '…' : '') + text.slice(from, text.length - cutAtEnd) + (cutAtEnd > 0 ? '…' : '');
  return [excerpt(old), excerpt(now)];
}

/** Blanks at either end count in these files, but cannot be seen without quotes. */
function visible(value: string): string {
  if (!value) return '(empty)';
  return /^\s|\s$|[\t\r\n]/.test(value) ? JSON.stringify(value) : value;
}
