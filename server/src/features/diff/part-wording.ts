// What a diff and a listing call the parts of a job.
import type { Part, Sequence } from '../../model/content';
import { masked } from '../../model/secrets';
import { groupBy } from '../../text/collections';
import { oneLine, quoted, shortened } from '../../text/wording';

export function titleOf({ subject, noun, name, hop, step, copies = [] }: Part): string {
  if (subject === 'note') return `note ${quoted(shortened(oneLine(masked(name)), 40))}`;
  if (subject === 'job') return `settings of the ${noun}`;
  const names = masked(hop ? [hop.from.name, hop.to.name] : [name]).map(
    (each, index) => quoted(each) + (copies[index] ?? ''),
  );
  const label = step?.label ? ` (${shortened(masked(step.label), 60)})` : '';
  return `${noun} ${names.join(' → ')}${label}`;
}

/** Follows "added" or "removed". */
export function remarkOn({ step, hop, role, name }: Part): string {
  const remarks = step
    ? [step.typeName, shortened(masked(step.describe().summary), 100)].filter(Boolean).join(' · ')
    : hop &&
      masked([name, role !== 'rows' && role, !hop.enabled && 'disabled'])
        .filter(Boolean)
        .join(', ');
  return remarks ? `: ${remarks}` : '';
}

export function orderOf(items: Sequence['items']): string {
  const byLabel = groupBy(items, ({ label }) => label);
  const labels = items.map(({ label, remark }) =>
    remark && byLabel.get(label)?.length !== 1 ? `${label} (${remark})` : label,
  );
  return masked(labels).join(', ');
}
