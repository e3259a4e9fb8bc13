import type { Row } from '../model/rows';
import { counted, quoted } from '../text/wording';
import type { Rule } from './rule';

export const rowMismatch: Rule = {
  id: 'row-mismatch',
  severity: 'warning',
  needs: 'rows',
  sparesTemplates: true,
  *check({ job, rows }) {
    if (job.flow !== 'rows') return;
    for (const step of job.steps.filter(({ idle }) => !idle)) {
      const [first, ...others] = (rows.of(step).merges ?? []).flatMap((hop) => {
        const row = rows.on(hop);
        return row && !row.opening ? { hop, row } : [];
      });
      for (const { hop, row } of others) {
        const difference = first && differenceOf(row, first.row);
        if (!difference) continue;
        yield {
          span: hop.from.span,
          message: `${quoted(step.name)} merges rows by position, but those from ${quoted(hop.from.name)} have ${difference[0]} where those from ${quoted(first.hop.from.name)} have ${difference[1]}.`,
          severity: rows.of(step).insistsOnLayout ? 'error' : 'warning',
          about: [step.name],
          subject: step,
          related: { span: first.hop.from.span, message: 'The first input' },
        };
        // The other inputs usually differ in the same way.
        break;
      }
    }
  },
};

function differenceOf({ fields }: Row, { fields: expected }: Row): [string, string] | undefined {
  for (const [index, field] of fields.slice(0, expected.length).entries()) {
    const other = expected[index] ?? field;
    if (field.name.toLowerCase() !== other.name.toLowerCase())
      return [`${quoted(field.name)} as field ${index + 1}`, quoted(other.name)];
    if (field.type && other.type && field.type.toLowerCase() !== other.type.toLowerCase())
      return [`${quoted(field.name)} as ${field.type}`, `it as ${other.type}`];
  }
  return fields.length === expected.length
    ? undefined
    : [counted(fields.length, 'field'), String(expected.length)];
}
