// The commands fields, lineage and impact.
import { hasJobExtension } from '../formats';
import type { Impact, ImpactResult, Lineage, LineageField, Unanalysed } from '../model/results';
import { fieldsOfStep, impactOfTable, lineageOfField } from '../node/lineage';
import { groupBy, uniqueBy } from '../text/collections';
import { counted, listed, oneLine, shortened } from '../text/wording';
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
  else print(shown, lineageLines);
}

export function lineageLines({ fields, unanalysed }: Lineage): string[] {
  return [...treeOf(fields), ...unanalysedLines(unanalysed)];
}

export async function runImpact(
  wanted: string,
  paths: readonly string[],
  { json }: Options,
): Promise<void> {
  const shown = await impactOfTable(wanted, paths);
  if (json) printJson(shown);
  else print(shown, (result) => answerLines(result, wanted));
}

export function answerLines(
  { impacts, unanalysed, outside }: ImpactResult,
  wanted: string,
): string[] {
  return [
    ...impactLines(impacts),
    ...(impacts.length > 0
      ? []
      : [
          `Nothing${unanalysed.length + outside.length > 0 ? ' that was analysed here' : ''} uses ${BY_SHAPE.text(wanted)}.`,
        ]),
    ...(outside.length > 0 ? ['', `Also affected, outside these paths: ${listed(outside)}`] : []),
    ...unanalysedLines(unanalysed),
  ];
}

/** Beyond this, the few that touch the table would be lost among all that follows from them. */
const SHORT_ANSWER = 40;

function impactLines(all: readonly Impact[]): string[] {
  const byFile = (impacts: readonly Impact[]): string[] =>
    [...groupBy(impacts, ({ file }) => file)].flatMap(([file, own]) => [
      file,
      ...own.map(impactLine),
    ]);
  if (all.length <= SHORT_ANSWER) return byFile(all);
  const isAboutColumn =
    new Set(all.flatMap(({ direct, column }) => (direct && column?.toLowerCase()) || [])).size < 2;
  const isFirst = ({ direct, column }: Impact): boolean => !!direct && (isAboutColumn || !column);
  const [first, rest] = [all.filter(isFirst), all.filter((each) => !isFirst(each))];
  return [
    ...byFile(first),
    ...(rest.length > 0 ? ['', 'In detail, and further on:', ...byFile(rest)] : []),
  ];
}

const MAX_UNNAMED = 10;

function unanalysedLines(all: readonly Unanalysed[]): string[] {
  const shown = [
    ...all.filter(({ named }) => named),
    ...all.filter(({ named }) => !named).slice(0, MAX_UNNAMED),
  ];
  if (all.length === 0) return [];
  return [
    '',
    'Not analysed, and may concern it:',
    ...shown.map(({ file, line, step, reason }) => `  ${file}:${line}: ${step} ${reason}`),
    ...(all.length > shown.length
      ? [`  and ${counted(all.length - shown.length, 'other')}, which --json lists`]
      : []),
  ];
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
    const line = hasJobExtension(field.file) ? '' : `:${field.line}`;
    const where = `${field.step}${field.file === file && !line ? '' : ` in ${field.file}${line}`}`;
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

function impactLine({ file, line, step, effect, field, dataset, column, unsure }: Impact): string {
  const stored =
    dataset && [dataset, column].filter(Boolean).join(/\.\w+$/.test(dataset) ? ': ' : '.');
  const link =
    effect === 'reads'
      ? [stored, field !== column && field].filter(Boolean).join(' as ')
      : [field, stored].filter(Boolean).join(' to ');
  return `  ${hasJobExtension(file) ? '' : `line ${line}: `}${step} ${unsure ? 'probably ' : ''}${effect} ${link}`;
}
