import { outputsOf } from '../analysis/lineage';
import { isSecretField } from '../analysis/secret-fields';
import { code } from '../model/details';
import type { Hop, Step } from '../model/job';
import type { Field, JobRows, Row } from '../model/rows';
import { isSecretName, MASK, masked, maskLiterals } from '../model/secrets';
import { uniqueBy } from '../text/collections';
import { oneLine, quoted, shortened } from '../text/wording';
import type { FieldItem, FieldList } from './views';

/** The row of a hop, or what a step takes in and gives out. Nothing where no rows flow. */
export function fieldListOf(item: Step | Hop, rows: JobRows): FieldList | undefined {
  const { flow } = rows.job;
  if (flow === 'control' || (!('symbol' in item) && flow !== 'rows' && !item.columns))
    return undefined;
  if (!('symbol' in item)) {
    const row = rows.on(item);
    return (
      row &&
      masked({ items: row.fields.map(({ name, type }) => ({ name, type })), opening: whyOpen(row) })
    );
  }
  const [input, output] = [rows.of(item).input(), rows.of(item).output()];
  const outgoing = uniqueBy(
    (flow === 'rows' ? [output] : outputsOf(item, rows)).flatMap(({ fields }) => fields),
    ({ name }) => name,
  );
  const items = outgoing.map((field) => itemOf(field, item, rows));
  const kept = new Set(
    items.flatMap(({ name, change, note }) => [name, change === 'renamed' ? note : name]),
  );
  const dropped = (input?.fields ?? []).filter(({ name }) => !kept.has(name));
  if (!input && items.length === 0 && !output.opening) return undefined;
  return masked({
    input: input?.fields.map(({ name }) => name),
    items: [
      ...items,
      ...dropped.map(({ name, type }): FieldItem => ({ name, type, change: 'dropped' })),
    ],
    opening: whyOpen(output),
  });
}

export function whyOpen({ opening }: Row): string | undefined {
  return opening && `There may be more fields: at ${quoted(opening.step.name)}, ${opening.reason}.`;
}

/** A field's name can show that its constant is a secret. So can a password that is made from it. */
export function shownExpression(
  { name, expression = '' }: Pick<Field, 'name' | 'expression'>,
  isSecret = isSecretName(name),
): string {
  const isCode = /["'(]|^\w+\.\w+$/.test(expression);
  const text = isCode
    ? (code(name, 'java', expression)[0]?.text ?? '')
    : masked({ name, value: expression }).value;
  // A short number is rather a length or a position.
  return masked(isSecret ? maskLiterals(text).replace(/\b\d{4,}\b/g, MASK) : text);
}

function itemOf(field: Field, step: Step, rows: JobRows): FieldItem {
  const { name, type, change } = field;
  if (field.step !== step || change === 'copied' || change === 'assumed') return { name, type };
  const note =
    change === 'renamed'
      ? field.sources()[0]?.name
      : shortened(oneLine(shownExpression(field, isSecretField(field, rows))), 200);
  return { name, type, change, note };
}
