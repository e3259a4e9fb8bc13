import { outputsOf } from '../../analysis/lineage';
import type { Hop, Step } from '../../model/job';
import type { Field, JobRows, Row } from '../../model/rows';
import type { FieldItem, FieldList } from '../../protocol/views';
import type { Redactor } from '../../secrets/gate';
import { MASK } from '../../secrets/values';
import { uniqueBy } from '../../text/collections';
import { quoted } from '../../text/wording';

/** The row of a hop, or what a step takes in and gives out. Nothing where no rows flow. */
export function fieldListOf(
  item: Step | Hop,
  rows: JobRows,
  redactor: Redactor,
): FieldList | undefined {
  const { flow } = rows.job;
  if (flow === 'control' || (!('symbol' in item) && flow !== 'rows' && !item.columns))
    return undefined;
  if (!('symbol' in item)) {
    const row = rows.on(item);
    return (
      row && { items: row.fields.map(({ name, type }) => ({ name, type })), opening: whyOpen(row) }
    );
  }
  const [input, output] = [rows.of(item).input(), rows.of(item).output()];
  const outgoing = (flow === 'rows' ? [output] : outputsOf(item, rows)).flatMap(
    ({ fields }) => fields,
  );
  // Two outputs can make one name in different ways.
  const items = uniqueBy(
    outgoing.map((field) => itemOf(field, item, redactor)),
    ({ name, change, note }) => JSON.stringify([name, change, note]),
  );
  const kept = new Set([
    ...items.flatMap(({ name, change, note }) => [name, change === 'renamed' ? note : name]),
    // A component lists its own columns, so one that goes into another is used, and not dropped.
    ...(flow === 'rows'
      ? []
      : outgoing.flatMap((field) => field.sources().map(({ name }) => name))),
  ]);
  const isUnknown = output.opening?.step === item;
  const dropped = isUnknown ? [] : (input?.fields ?? []).filter(({ name }) => !kept.has(name));
  if (!input && items.length === 0 && !output.opening) return undefined;
  return {
    input: input?.fields.map(({ name }) => name),
    items: [
      ...items,
      ...dropped.map(({ name, type }): FieldItem => ({ name, type, change: 'dropped' })),
    ],
    opening: whyOpen(output),
  };
}

export function whyOpen({ opening }: Row): string | undefined {
  return opening && `There may be more fields: at ${quoted(opening.step.name)}, ${opening.reason}.`;
}

/** Without the name of its field beside it, nothing would show a constant to be a secret. */
export function shownExpression(
  { name, expression = '' }: Pick<Field, 'name' | 'expression'>,
  redactor: Redactor,
  reachesSecret = false,
): string {
  const isPathToIt = /^[$.@/\w[\]*:-]*?(?:^|[.@/])(\w+)$/.exec(expression)?.[1] === name;
  if (isPathToIt) return redactor.text(expression);
  const subject = reachesSecret && !redactor.isSecret(name) ? 'secret' : name;
  const isCode = /["'(]|^\w+\.\w+$/.test(expression);
  if (!isCode) return redactor.value(expression, redactor.isSecret(subject) ? subject : '');
  const shown = redactor.expression(expression, subject);
  // A short number is rather a length or a position.
  return redactor.isSecret(subject) ? shown.replace(/(?<![\w-])\d{4,}(?![\w-])/g, MASK) : shown;
}

function itemOf(field: Field, step: Step, redactor: Redactor): FieldItem {
  const { name, type, change } = field;
  if (field.step !== step || change === 'copied' || change === 'assumed') return { name, type };
  const note =
    change === 'renamed'
      ? field.sources()[0]?.name
      : redactor.short(shownExpression(field, redactor), 200);
  return { name, type, change, note };
}
