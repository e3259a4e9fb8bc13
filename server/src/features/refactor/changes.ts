// A change to several files, made from their texts as they are now.
import { basename } from 'node:path';
import type { SharedFile } from '../../formats/format';
import type { Job } from '../../model/job';
import type { Summary } from '../../model/summary';
import { append, cached, uniqueBy } from '../../text/collections';
import type { Lines } from '../../text/lines';
import { Refusal } from '../../text/refusal';
import type { TextEdit } from '../../text/span';
import { type JobDocument, viewsOf } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { type Place, type Remark, sentence } from '../navigation/places';

export interface Change {
  readonly files: readonly {
    readonly path: string;
    readonly lines: Lines;
    readonly edits: readonly TextEdit[];
  }[];
  /** They follow the edits. */
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  /** The user must agree to these before anything changes. */
  readonly doubts: readonly Remark[];
}

export interface Editable {
  readonly summary: Summary;
  readonly job?: Job;
  readonly shared?: SharedFile;
  /** Takes edits with plain text. */
  readonly edit: (edits: readonly TextEdit[]) => void;
}

export class ChangeBuilder {
  readonly moves: Change['moves'][number][] = [];
  readonly doubts: Remark[] = [];
  private readonly documents = new Map<string, JobDocument | undefined>();
  private readonly files = new Map<string, { lines: Lines; edits: TextEdit[] }>();
  private readonly doubtful = new Map<string, (Place | { path: string })[]>();

  constructor(
    private readonly project: Project,
    current?: JobDocument,
  ) {
    if (current) this.documents.set(current.path ?? '', current);
  }

  /** The index may lag behind the disk, so positions never come from it. */
  open({ id, path, isJob }: Summary): Editable {
    const { files } = this.project;
    const document = isJob ? cached(this.documents, path, () => files.document(path)) : undefined;
    const view = document && viewsOf(document).find((each) => summaryOf(each)?.id === id);
    const read = isJob ? undefined : files.readShared(path);
    const summary = view ? summaryOf(view) : read?.summary;
    const writer = view?.job
      ? { ...view.job.editor, editWarning: view.job.editWarning }
      : read?.file;
    if (!summary || !writer || summary.isDamaged)
      throw new Refusal(`${basename(path)} must change too, but it is damaged or cannot be read.`);
    return {
      summary,
      job: view?.job,
      shared: read?.file,
      edit: (edits) =>
        this.add(
          path,
          summary.lines,
          writer.write(uniqueBy(edits, ({ span }) => span.start)),
          writer.editWarning,
        ),
    };
  }

  /** Takes edits that are escaped already. */
  add(path: string, lines: Lines, edits: readonly TextEdit[], warning?: string): void {
    if (edits.length === 0) return;
    if (!this.files.has(path) && !this.project.files.isSafeToEdit(path))
      throw new Refusal(
        `${basename(path)} must change too, but it is not UTF-8. Open it in its own encoding first.`,
      );
    cached(this.files, path, () => ({ lines, edits: [] })).edits.push(...edits);
    if (warning) this.doubt({ path }, `…: ${warning}`);
  }

  /** Files with the same doubt share one sentence, in which their names take the place of "…". */
  doubt(subject: Place | { path: string }, pattern: string): void {
    append(this.doubtful, pattern, subject);
  }

  build(): Change {
    const files = [...this.files].map(([path, file]) => ({ path, ...file }));
    const aboutFiles = [...this.doubtful].flatMap(([pattern, own]) => sentence(own, pattern));
    return {
      files,
      moves: this.moves,
      doubts: uniqueBy([...this.doubts, ...aboutFiles], ({ message }) => message),
    };
  }
}
