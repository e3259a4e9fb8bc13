// The rows that a step's XPaths give on a sample file.
import { dirname, join } from 'node:path';
import type { Table } from '../../model/details';
import type { Summary } from '../../model/summary';
import type { Preview } from '../../protocol/views';
import { MAX_FILE_BYTES } from '../../text/limits';
import { foldersUpFrom, localPath, segmentsOf } from '../../text/paths';
import { Refusal } from '../../text/refusal';
import { shortened } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import { expandedPath } from '../../workspace/queries/data-users';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { isInProject } from '../../workspace/queries/sharing';
import type { Selection, selectRows } from '../../xml/sample';
import { shownName } from '../cards/cards';

const MAX_ROWS = 500;
const MAX_CELL_LENGTH = 500;

export async function previewOf(
  document: JobDocument,
  id: string,
  chosen: string | undefined,
  project: Project,
  select: (...work: Parameters<typeof selectRows>) => Selection | Promise<Selection>,
): Promise<Preview | undefined> {
  const [step, job] = [document.job?.steps.find((each) => each.id === id), summaryOf(document)];
  const reading = step?.readsXml?.();
  if (!step || !job || !reading) return undefined;
  const [title, sample] = [shownName(step), chosen ?? findSample(reading.file, job, project)];
  if (reading.loop === undefined)
    return {
      title,
      notice: 'The loop XPath is computed at run time, so there is nothing to preview.',
    };
  if (!sample) return { title };
  try {
    const bytes = project.files.host.readFile(sample);
    if (!bytes)
      throw new Refusal(
        `The file cannot be read, is empty, or is larger than ${MAX_FILE_BYTES / 1e6} MB.`,
      );
    const { rows, count } = await select(bytes, reading, MAX_ROWS);
    const columns = reading.columns.map(({ name, xpath }) =>
      xpath === undefined ? `${name} (computed at run time)` : name,
    );
    const table = redactorOf(project).show<Table>({
      kind: 'table',
      label: reading.loop,
      columns,
      rows,
      isData: true,
    });
    return {
      title,
      sample,
      rowCount: count,
      notice: reading.caveats.join(' ') || undefined,
      table: {
        ...table,
        rows: table.rows.map((row) => row.map((cell) => shortened(cell, MAX_CELL_LENGTH))),
      },
    };
  } catch (error) {
    if (error instanceof Refusal) return { title, sample, notice: error.message };
    throw error;
  }
}

/** A job can name any file, so only one in the project is opened unasked: as named, or by the end of its path. */
export function findSample(written: string, job: Summary, project: Project): string | undefined {
  const [path, folder] = [expandedPath(written, job, project) ?? written, dirname(job.path)];
  const parts = segmentsOf(path.replace(/^.*\}/, ''));
  const candidates = [
    localPath(folder, path),
    ...parts.flatMap((_, start) =>
      foldersUpFrom(folder).map((base) => join(base, ...parts.slice(start))),
    ),
  ];
  for (const candidate of written ? candidates : []) {
    const found = candidate && project.rootOf(candidate) && project.find(candidate, folder);
    if (found && isInProject(found, project) && project.files.list(found).length === 0)
      return found;
  }
  return undefined;
}
