// The rows that "Get fields" adds to a list: the fields that come in, or the columns of the step's file.
import { hopsInto } from '../../analysis/hops';
import { rowsInto } from '../../analysis/lineage';
import { isList, type SettingList } from '../../model/editor';
import type { Step } from '../../model/job';
import type { RowInput } from '../../model/operations';
import type { JobRows, Row } from '../../model/rows';
import { meaningOf } from '../../model/settings';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { findSample } from '../graph/xml-preview';
import { columnsOfText, type SampledColumn } from './sampled-columns';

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
  const [key, own] = columns[at] ?? [];
  if (key === undefined) return undefined;
  const found: readonly SampledColumn[] | undefined =
    step.category === 'file-input'
      ? columnsOfFile(step, rows, document, project)
      : ((own?.source ? rowNamedBy(own.source, step, rows) : mainInput(step, rows))?.fields ?? []);
  const listed = new Set(list.rows.map((row) => row[at]?.stored.toLowerCase()));
  // The cell beside the field mostly names its column, or its partner in another input.
  const [partner, partnerType] =
    columns.find(
      ([other, { label, kind }], index) =>
        index < 2 && other !== key && (kind === 'field' || /column/i.test(label)),
    ) ?? [];
  const partners = rowNamedBy(partnerType?.source, step, rows);
  const hasPartner = (name: string): boolean =>
    !partners ||
    !!partners.opening ||
    partners.fields.some((each) => each.name.toLowerCase() === name.toLowerCase());
  const typed =
    (/^file-/.test(step.category) || !!own?.source) &&
    columns.find(([, { choices }]) => choices?.String);
  const cell = (label: string, text: string | undefined): RowInput => {
    const [name] = columns.find(([, type]) => type.label === label) ?? [];
    return name && text ? { [name]: text } : {};
  };
  return found
    ?.filter(({ name }) => !listed.has(name.toLowerCase()) && hasPartner(name))
    .map(({ name, type, format, decimal }) => ({
      [key]: name,
      ...(partner && { [partner]: name }),
      ...(typed && typed[1].choices?.[type] && { [typed[0]]: type }),
      ...cell('Format', format),
      ...cell('Decimal symbol', decimal),
      ...cell('Grouping symbol', decimal && (decimal === '.' ? ',' : '.')),
    }));
}

/** The row of the input that the setting at this path names. */
export function rowNamedBy(path: string | undefined, step: Step, rows: JobRows): Row | undefined {
  const entry =
    path &&
    rows.job.editor.settingsOf(step).find((each) => !isList(each) && each.address[0] === path);
  const name = entry && !isList(entry) ? entry.stored.toLowerCase() : undefined;
  const hop = hopsInto(rows.job, step).find(({ from }) => from.name.toLowerCase() === name);
  return hop && rows.on(hop);
}

function mainInput(step: Step, rows: JobRows): Row | undefined {
  return rows.of(step).input() ?? rowsInto(step, rows)[0];
}

/** Nothing for a file that is not delimited text. */
function columnsOfFile(
  step: Step,
  { job }: JobRows,
  document: JobDocument,
  project: Project,
): SampledColumn[] | undefined {
  const settings = new Map(
    job.editor
      .settingsOf(step)
      .flatMap((each) =>
        isList(each) ? [] : [[each.type.label, meaningOf(each.stored, each.type)] as const],
      ),
  );
  // Kettle lets any character be given by its code.
  const characters = (label: string): string =>
    (settings.get(label) ?? '').replace(/\$\[([\da-f]{2})\]/gi, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    );
  const [separator, summary] = [characters('Separator'), summaryOf(document)];
  if (separator.length !== 1) return undefined;
  const path = summary && findSample(step.datasets?.()[0]?.name ?? '', summary, project);
  const bytes = path ? project.files.host.readFile(path) : undefined;
  const headerLines =
    settings.get('Has a header') === 'N' ? 0 : Number(settings.get('Header lines')) || 1;
  return bytes
    ? columnsOfText(bytes, {
        separator,
        headerLines,
        encoding: settings.get('Encoding') || 'UTF-8',
      })
    : [];
}
