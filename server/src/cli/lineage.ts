// The commands fields, lineage and impact.
import { relative, resolve } from 'node:path';
import { closest } from '../analysis/near-misses';
import { type Impact, impactOf, type LineageField, lineageOf } from '../features/data-flow';
import { whyOpen } from '../features/field-list';
import { fieldOfStep } from '../features/field-route';
import type { Step } from '../model/job';
import type { JobRows, Row } from '../model/rows';
import { masked } from '../model/secrets';
import { groupBy, uniqueBy } from '../text/collections';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import { oneLine, quoted, shortened } from '../text/wording';
import { datasetsOf } from '../workspace/datasets';
import { viewsOf } from '../workspace/document';
import type { Project } from '../workspace/project';
import { rowsOf } from '../workspace/rows';
import { findJobFiles } from '../node/job-files';
import { EXIT, print, printJson, reportNotices } from './output';
import { indexRest, projectAround } from '../node/project';

export async function runFields(file: string, stepName: string, asJson: boolean): Promise<number> {
  const project = projectOf([file]);
  const outputOf = (): Row => {
    const { rows, step } = findStep(file, stepName, project);
    return rows.of(step).output();
  };
  // Only a row that is still open can gain from the rest of the project.
  if (outputOf().opening) await indexRest(project, [], 'data');
  const row = outputOf();
  const fields = masked(row.fields.map(({ name, type }) => ({ name, type })));
  const width = Math.max(0, ...fields.map(({ name }) => name.length));
  if (asJson) printJson({ open: !!row.opening, fields });
  else
    print([
      ...fields.map(({ name, type }) => `${name.padEnd(width)}  ${type}`.trimEnd()),
      ...(row.opening ? [masked(whyOpen(row) ?? '')] : []),
    ]);
  return EXIT.clean;
}

export async function runLineage(
  file: string,
  stepName: string,
  name: string,
  asJson: boolean,
): Promise<number> {
  const project = projectOf([file]);
  findStep(file, stepName, project);
  await indexRest(project, [], 'data');
  const { rows, step } = findStep(file, stepName, project);
  const field = fieldOfStep(step, name, rows);
  if (!field)
    throw unknown(`${quoted(step.name)} has no field`, name, rows.of(step).output().fields);
  const fields = lineageOf(field, project).map((each) => ({
    ...each,
    file: relative('', each.file),
  }));
  if (asJson) printJson({ fields });
  else print(treeOf(fields));
  return EXIT.clean;
}

export async function runImpact(
  wanted: string,
  paths: readonly string[],
  asJson: boolean,
): Promise<number> {
  const project = projectOf(paths);
  await indexRest(project, [], 'data', findJobFiles(paths).files);
  const all = impactOf(wanted, project);
  if (!all) throw unknown('No job reads or writes', wanted, datasetsOf(project).all);
  const impacts = all
    .filter(({ file }) => paths.some((path) => isInside(resolve(path), file)))
    .map((impact) => ({ ...impact, file: relative('', impact.file) }));
  if (asJson) printJson({ impacts });
  else if (impacts.length === 0) print([`Nothing uses ${masked(wanted)}.`]);
  else
    print(
      [...groupBy(impacts, ({ file }) => file)].flatMap(([file, own]) => [
        file,
        ...own.map(impactLine),
      ]),
    );
  return EXIT.clean;
}

function projectOf(paths: readonly string[]): Project {
  const { folders, notices } = findJobFiles(paths);
  if (reportNotices(notices)) throw new Refusal('');
  return projectAround(folders);
}

function findStep(file: string, name: string, project: Project): { rows: JobRows; step: Step } {
  const document = project.files.document(resolve(file));
  if (document?.xml.problem) throw new Refusal(`${file}: ${document.xml.problem.message}`);
  const all = (document ? viewsOf(document) : []).flatMap(
    (view) => view.job?.steps.map((step) => ({ view, step })) ?? [],
  );
  if (!document?.format) throw new Refusal(`${file} is not a job file.`);
  const found =
    all.findLast(({ step }) => step.name === name) ??
    all.find(({ step }) =>
      [step.name, step.label].some((each) => each?.toLowerCase() === name.toLowerCase()),
    );
  const rows = found && rowsOf(found.view, project);
  if (!rows)
    throw unknown(
      `${file} has no step`,
      name,
      all.map(({ step }) => step),
    );
  if (rows.job.flow === 'control')
    throw new Refusal(`${file} is a job, whose entries have no fields. Name a transformation.`);
  return { rows, step: found.step };
}

function unknown(leadIn: string, name: string, candidates: readonly { name: string }[]): Refusal {
  const suggestion = closest(name, candidates);
  return new Refusal(
    `${leadIn} ${quoted(name)}.${suggestion?.isNear ? ` Did you mean ${quoted(suggestion.candidate.name)}?` : ''}`,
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
