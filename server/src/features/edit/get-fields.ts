// The rows that "Get fields" adds to a list: the fields that come in, or the columns of the step's file.
import { dsvFormat } from 'd3-dsv';
import { rowsInto } from '../../analysis/lineage';
import { type SettingList, valuesIn } from '../../model/editor';
import type { Step } from '../../model/job';
import type { RowInput } from '../../model/operations';
import type { JobRows } from '../../model/rows';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { findSample } from '../graph/xml-preview';

const SAMPLE_BYTES = 100_000;

type Found = readonly { readonly name: string; readonly type: string }[];

export function offeredRows(
  list: SettingList,
  step: Step,
  rows: JobRows,
  document: JobDocument,
  project: Project,
): RowInput[] | undefined {
  const { columns } = list;
  const at = columns.findIndex(
    ([, { kind }]) => kind === (step.category === 'file-input' ? 'new-field' : 'field'),
  );
  const [key] = columns[at] ?? [];
  if (key === undefined) return undefined;
  const found =
    step.category === 'file-input'
      ? columnsOfFile(step, rows, document, project)
      : incoming(step, rows);
  const listed = new Set(list.rows.map((row) => row[at]?.stored.toLowerCase()));
  // The cell beside the field mostly names its column, or its partner in another input.
  const [partner] =
    columns.find(
      ([other, { label, kind }], index) =>
        index < 2 && other !== key && (kind === 'field' || /column/i.test(label)),
    ) ?? [];
  const typed = /^file-/.test(step.category) && columns.find(([, { choices }]) => choices?.String);
  return found
    ?.filter(({ name }) => !listed.has(name.toLowerCase()))
    .map(({ name, type }) => ({
      [key]: name,
      ...(partner && { [partner]: name }),
      ...(typed && typed[1].choices?.[type] && { [typed[0]]: type }),
    }));
}

function incoming(step: Step, rows: JobRows): Found {
  return (rows.of(step).input() ?? rowsInto(step, rows)[0])?.fields ?? [];
}

/** Nothing for a file that is not delimited text. */
function columnsOfFile(
  step: Step,
  { job }: JobRows,
  document: JobDocument,
  project: Project,
): Found | undefined {
  const values = valuesIn(job.editor.settingsOf(step));
  const stored = (label: RegExp): string | undefined =>
    values.find(({ type }) => label.test(type.label))?.stored;
  const [separator, summary] = [stored(/^(?:Separator|Delimiter)$/), summaryOf(document)];
  if (separator?.length !== 1) return undefined;
  const path = summary && findSample(step.datasets?.()[0]?.name ?? '', summary, project);
  const bytes = path ? project.files.host.readFile(path) : undefined;
  const all = dsvFormat(separator).parseRows(
    new TextDecoder().decode(bytes?.subarray(0, SAMPLE_BYTES)),
  );
  const [first = [], ...rest] = (bytes?.length ?? 0) > SAMPLE_BYTES ? all.slice(0, -1) : all;
  const hasHeader = stored(/header/i) !== 'N';
  return first.map((name, index) => {
    const cells = (hasHeader ? rest : all).flatMap((row) => row[index] || []);
    // A leading zero would be lost, as in a postal code.
    const isInteger =
      cells.length > 0 && cells.every((cell) => /^(?:0|-?[1-9]\d{0,17})$/.test(cell));
    return {
      name: (hasHeader && name.trim()) || `field_${index + 1}`,
      type: isInteger ? 'Integer' : 'String',
    };
  });
}
