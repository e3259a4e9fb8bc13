// Tells the clashes of a merge: in the job's terms, and as Git's markers in its text.
import type { Change, SettingChange } from '../../protocol/diff';
import { markOf, phraseOf } from '../../protocol/diff-wording';
import type { Conflict } from '../../protocol/merge';
import type { Redactor } from '../../secrets/gate';
import { MASK } from '../../secrets/values';
import { lineEdits } from '../../text/line-edits';
import { applyEdits, type TextEdit } from '../../text/span';
import { capitalized } from '../../text/wording';
import { parseXml } from '../../xml/parse';
import { diffJob } from '../diff/job-diff';
import type { Merge } from './merge';

/** What a clash is about is the difference that its choice makes. */
export function conflictsOf(merge: Merge, redactor: Redactor): Conflict[] {
  const asOurs = merge.result(() => 'ours');
  return merge.clashes.map(({ key, reason, parts, step }) => {
    const asTheirs = merge.result((other) => (other === key ? 'theirs' : 'ours'));
    const { changes } = diffJob(asOurs, asTheirs, redactor);
    const first = changes.find(({ name }) => step && name === redactor.text(step)) ?? changes[0];
    const isInside = !!first && markOf(first) === 'changed';
    const cause = isInside
      ? reason.replace(/deleted it(.*) it$/, 'deleted a part$1 that part')
      : reason;
    return {
      key,
      id: first?.id,
      message:
        (parts && !step) || !first ? `${capitalized(reason)}.` : `${subjectOf(first)}: ${cause}.`,
      values: changes.flatMap((change) => valuesOf(change, !!parts)),
    };
  });
}

function subjectOf({ message }: Change): string {
  return message.replace(
    / (?:changed|enabled|disabled|(?:added|removed)(?::[^]*)?|renamed to [^]*)$/,
    '',
  );
}

function valuesOf(change: Change, needsSubject: boolean): Conflict['values'] {
  const [label, mark] = [subjectOf(change), markOf(change)];
  if (mark === 'added' || mark === 'removed')
    return [
      {
        label,
        ours: mark === 'added' ? '(not there)' : 'there',
        theirs: mark === 'added' ? 'there' : '(not there)',
      },
    ];
  if (change.oldName !== undefined)
    return [{ label: 'Name', ours: change.oldName, theirs: change.name ?? '' }];
  if (/-(?:en|dis)abled$/.test(change.kind)) {
    const isOn = change.kind === 'hop-enabled';
    return [{ label, ours: isOn ? 'disabled' : 'enabled', theirs: isOn ? 'enabled' : 'disabled' }];
  }
  return change.settings.map((setting) => ({
    label: (needsSubject ? `${label} › ` : '') + phraseOf(setting).label,
    ...sidesOf(setting),
  }));
}

function sidesOf({ lines, words, old, new: now, kind, secret }: SettingChange): {
  ours: string;
  theirs: string;
} {
  const linesWith = (sign: string): string | undefined =>
    lines
      ?.filter((line) => line.startsWith(sign))
      .map((line) => line.slice(1))
      .join('\n');
  const or = (text: string | undefined, isThere: boolean): string =>
    text || (isThere ? (secret ? MASK : '(empty)') : '(not there)');
  return {
    ours: or(linesWith('-') ?? words?.old ?? old, kind !== 'added' && !lines),
    theirs: or(linesWith('+') ?? words?.new ?? now, kind !== 'removed' && !lines),
  };
}

/** Either side of each pair of markers leaves the XML whole, whatever is taken at the others. */
export function withMarkers(merge: Merge, size = 7): string {
  const [ours = '', theirs = ''] = (['ours', 'theirs'] as const).map(
    (side) => merge.result(() => side).document.text,
  );
  const lineEnd = /\r?\n/.exec(ours)?.[0] ?? '\n';
  const whole = parseXml(ours);
  const hunks: TextEdit[] = [];
  let open: TextEdit | undefined;
  for (const { span, text } of lineEdits(ours, theirs)) {
    open = open
      ? {
          span: { start: open.span.start, end: span.end },
          text: open.text + ours.slice(open.span.end, span.start) + text,
        }
      : { span, text };
    if (parseXml(applyEdits(ours, [open]), whole).problem) continue;
    hunks.push(open);
    open = undefined;
  }
  const lines = (text: string): string => (text && !/[\r\n]$/.test(text) ? text + lineEnd : text);
  const marker = (sign: string, label = ''): string => sign.repeat(size) + label + lineEnd;
  return applyEdits(
    ours,
    [...hunks, ...(open ? [open] : [])].map(({ span, text }) => ({
      span,
      text:
        marker('<', ' ours') +
        lines(ours.slice(span.start, span.end)) +
        marker('=') +
        lines(text) +
        marker('>', ' theirs'),
    })),
  );
}
