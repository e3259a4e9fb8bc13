// What a diff and a listing call the parts of a job.
import type { Part, Sequence } from '../../model/content';
import type { Redactor } from '../../secrets/gate';
import { groupBy } from '../../text/collections';
import { quoted } from '../../text/wording';

export function titleOf(
  { subject, noun, name, hop, step, copies = [] }: Part,
  redactor: Redactor,
): string {
  if (subject === 'note') return `note ${quoted(redactor.short(name, 40))}`;
  if (subject === 'job') return `settings of the ${noun}`;
  const names = (hop ? [hop.from.name, hop.to.name] : [name]).map(
    (each, index) => quoted(each) + (copies[index] ?? ''),
  );
  const label = step?.label ? ` (${redactor.short(step.label, 60)})` : '';
  return `${noun} ${names.join(' → ')}${label}`;
}

/** Follows "added" or "removed". */
export function remarkOn({ step, hop, role, name }: Part, redactor: Redactor): string {
  const remarks = step
    ? [step.typeName, redactor.short(step.describe().summary, 100)].filter(Boolean).join(' · ')
    : hop && [name, role !== 'rows' && role, !hop.enabled && 'disabled'].filter(Boolean).join(', ');
  return remarks ? `: ${remarks}` : '';
}

export function orderOf(items: Sequence['items']): string {
  const byLabel = groupBy(items, ({ label }) => label);
  const labels = items.map(({ label, remark }) =>
    remark && byLabel.get(label)?.length !== 1 ? `${label} (${remark})` : label,
  );
  return labels.join(', ');
}
