// A job while operations change it. After each edit it is read again, so no offset is ever stale.
import { rowsInto } from '../../analysis/lineage';
import { unknown } from '../../analysis/near-misses';
import type { Files } from '../../formats/format';
import type { EditContext } from '../../model/editor';
import type { Hop, Job, Step } from '../../model/job';
import type { JobRows } from '../../model/rows';
import type { SettingAddress } from '../../model/settings';
import { Refusal } from '../../text/refusal';
import { applyEdits, type TextEdit } from '../../text/span';
import { quoted } from '../../text/wording';
import { type JobDocument, readDocument, viewsOf } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { provenRowsOf } from '../../workspace/queries/rows';

export class Draft {
  /** What else the edits change, or leave undone. */
  readonly notes: string[] = [];
  /** The id of the step or hop that was last made. */
  made: string | undefined;
  renamed: { from: string; to: string } | undefined;
  /** The settings that were given another value. */
  readonly assigned: { stepId: string | undefined; address: SettingAddress }[] = [];
  private readonly part: number;

  constructor(
    public document: JobDocument,
    readonly project: Project,
    private readonly files: Files = project.files,
  ) {
    if (document.xml.problem)
      throw new Refusal(`The file must be repaired first. ${document.xml.problem.message}`);
    if (!document.job) throw new Refusal('This file is not a job.');
    this.part = document.parts?.indexOf(document.job) ?? 0;
  }

  get job(): Job {
    return this.document.job as Job;
  }

  get rows(): JobRows {
    return provenRowsOf(this.document, this.project) as JobRows;
  }

  contextOf(step: Step | undefined): EditContext {
    return {
      typeOfField: (name) =>
        (step ? rowsInto(step, this.rows) : [])
          .flatMap(({ fields }) => fields)
          .find((field) => field.name.toLowerCase() === name.toLowerCase())?.type,
      jobsNamed: (name) =>
        this.project
          .all()
          .filter((job) => job.isJob && job.name.toLowerCase() === name.toLowerCase()),
      own: () => summaryOf(this.document),
      note: (sentence) => void this.notes.push(sentence),
    };
  }

  apply(edits: readonly TextEdit[]): void {
    if (edits.length === 0) return;
    const sorted = edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
    const isTangled = sorted.some(
      ({ span }, index) => span.start < (sorted[index - 1]?.span.end ?? 0),
    );
    const { text, path } = this.document;
    const next = readDocument(applyEdits(text, sorted), { path, files: this.files }, this.document);
    const view = viewsOf(next)[this.part];
    if (isTangled || next.xml.problem || !view?.job)
      throw new Refusal('This would damage the file, so it is not done.');
    this.document = view;
  }

  /** By its name, or by its id in the graph. */
  step(name: string): Step {
    const { steps, terms } = this.job;
    const live = steps.filter(({ idle }) => idle?.cause !== 'replaced');
    const [labelled, other] = live.filter(({ label }) => label === name);
    const found =
      live.find((step) => step.name === name) ??
      steps.find(({ id }) => id === name) ??
      live.find((step) => step.name.toLowerCase() === name.toLowerCase()) ??
      (other ? undefined : labelled);
    if (!found) throw unknown(`There is no ${terms.step}`, name, steps);
    return found;
  }

  /** A hop whose end does not exist is found by the name that it has there, and any hop by its id as `from`. */
  hop({ from, to }: { from: string; to: string }): Hop {
    const { hops, terms } = this.job;
    const isAt = (end: Hop['to'], name: string): boolean =>
      end.name.toLowerCase() === name.toLowerCase() ||
      end.target?.id === name ||
      end.target?.label === name;
    const found = hops.filter(
      (hop) => hop.id === from || (isAt(hop.from, from) && isAt(hop.to, to)),
    );
    const chosen = found.find(({ enabled }) => enabled) ?? found[0];
    if (chosen) return chosen;
    throw new Refusal(
      `There is no ${terms.hop} from ${quoted(this.step(from).name)} to ${quoted(this.step(to).name)}.`,
    );
  }
}
