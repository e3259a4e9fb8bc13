// The commands fields, lineage and impact.
import type { Impact, LineageField } from '../model/results';
import { fieldsOfStep, impactOfTable, lineageOfField } from '../node/lineage';
import { groupBy, uniqueBy } from '../text/collections';
import { oneLine, shortened } from '../text/wording';
import { BY_SHAPE, print, printJson } from './output';

interface Options {
  readonly json?: boolean;
  readonly job?: string;
}

export async function runFields(file: string, step: string, { json, job }: Options): Promise<void> {
  const shown = await fieldsOfStep(file, step, job);
  if (json) return printJson(shown, ({ opening, fields }) => ({ open: !!opening, fields }));
  print(shown, ({ fields, opening }) => {
    const width = fields.reduce((widest, { name }) => Math.max(widest, name.length), 0);
    const lines = fields.map(({ name, type }) => `${name.padEnd(width)}  ${type}`.trimEnd());
    return [...lines, ...(opening ? [opening] : [])];
  });
}

export async function runLineage(
  file: string,
  step: string,
  name: string,
  { json, job }: Options,
): Promise<void> {
  const shown = await lineageOfField(file, step, name, job);
  if (json) printJson(shown);
  else print(shown, ({ fields }) => treeOf(fields));
}

export async function runImpact(
  wanted: string,
  paths: readonly string[],
  { json }: Options,
): Promise<void> {
  const shown = await impactOfTable(wanted, paths);
  if (json) printJson(shown);
  else if (shown.impacts.length === 0)
    print(BY_SHAPE.show([`Nothing uses ${wanted}.`]), (lines) => lines);
  else
    print(shown, ({ impacts }) =>
      [...groupBy(impacts, ({ file }) => file)].flatMap(([file, own]) => [
        file,
        ...own.map(impactLine),
      ]),
    );
}

/** Steps that only copy a field are passed over, and each field is unfolded once. */
function treeOf(fields: readonly LineageField[]): string[] {
  const lines: string[] = [];
  const shown = new Set<number>();
  const stack: { index?: number; text?: string; depth: number; file: string }[] = [
    { index: 0, depth: 0, file: fields[0]?.file ?? '' },
  ];
  const beyondCopies = (starts: readonly number[]): number[] => {
    const all = new Set(starts);
    const isCopy = (index: number): boolean =>
      fields[index]?.change === 'copied' && fields[index].sources.length > 0;
    for (const index of all)
      if (isCopy(index)) for (const source of fields[index]?.sources ?? []) all.add(source);
    return [...all].filter((index) => !isCopy(index));
  };
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { index = -1, text, depth, file } = next;
    const indent = depth > 0 ? `${'  '.repeat(Math.min(depth, 40))}← ` : '';
    const field = fields[index];
    if (!field) {
      lines.push(indent + text);
      continue;
    }
    const where = `${field.step}${field.file === file ? '' : ` in ${field.file}`}`;
    const how = shown.has(index)
      ? ', as above'
      : field.change === 'assumed'
        ? ', if the row has it'
        : field.expression
          ? ` = ${shortened(oneLine(field.expression), 160)}`
          : '';
    lines.push(`${indent}${field.name} (${where})${how}`);
    if (shown.has(index)) continue;
    shown.add(index);
    const at = (level: number) => (each: number) => ({
      index: each,
      depth: depth + level,
      file: field.file,
    });
    const below = [
      ...beyondCopies(field.sources).map(at(1)),
      ...uniqueBy(field.origins, (origin) => JSON.stringify(origin)).flatMap(
        ({ kind, dataset, column, writtenFrom }) => [
          {
            text: `${kind} ${dataset}${kind === 'table' ? '.' : ': '}${column}`,
            depth: depth + 1,
            file,
          },
          ...beyondCopies(writtenFrom).map(at(2)),
        ],
      ),
    ];
    stack.push(...below.reverse());
  }
  return lines;
}

function impactLine({ step, effect, field, dataset, column }: Impact): string {
  const stored =
    dataset && [dataset, column].filter(Boolean).join(/\.\w+$/.test(dataset) ? ': ' : '.');
  const link =
    effect === 'reads'
      ? [stored, field !== column && field].filter(Boolean).join(' as ')
      : [field, stored].filter(Boolean).join(' to ');
  return `  ${step} ${effect} ${link}`;
}
