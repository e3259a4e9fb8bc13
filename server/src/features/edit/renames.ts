// Renames a step, a connection or a parameter with all that names it in its file.
import { basename } from 'node:path';
import { definitionsOf, isNamed, ownSpans } from '../../analysis/definitions';
import type { Definition } from '../../model/job';
import type { OperationOf } from '../../model/operations';
import { uniqueBy } from '../../text/collections';
import { Refusal } from '../../text/refusal';
import { listed, quoted } from '../../text/wording';
import { summaryOf } from '../../workspace/index/summary';
import { usesOf } from '../navigation/uses';
import type { Draft } from './draft';
import { refuseUnlessOneLine } from '../../text/names';

export function renameStep(draft: Draft, operation: OperationOf<'renameStep'>): void {
  const [{ job }, step] = [draft, draft.step(operation.step)];
  if (operation.name === step.label) return;
  refuseUnlessOneLine(operation.name);
  const caption = job.editor.relabel?.(step, operation.name);
  if (caption) {
    draft.apply(caption);
    draft.notes.push(`Only the label changes. Code still knows it as ${step.name}.`);
    return;
  }
  rename(draft, step, operation.name);
  draft.renamed = { from: step.id, to: draft.job.steps[job.steps.indexOf(step)]?.id ?? step.id };
}

export function rename(draft: Draft, definition: Definition, name: string): void {
  const { job } = draft;
  if (name === definition.name) return;
  refuseUnlessOneLine(name);
  const isWanted = isNamed(job, { ...definition, name });
  const isNew = !isWanted(definition);
  if (isNew && definitionsOf(job).some(isWanted))
    throw new Refusal(`The name ${quoted(name)} is taken.`);
  if (isNew && definition.symbol === 'parameter' && job.references.some(isWanted))
    throw new Refusal(
      `The job uses a variable ${quoted(name)} already, which would get this value.`,
    );
  const refusal = job.editor.refuseRename(definition, name);
  if (refusal) throw new Refusal(refusal);
  const others = isNew ? otherUsers(draft, definition) : [];
  if (others.length > 0)
    throw new Refusal(
      `${quoted(definition.name)} is also named in ${listed(others)}. Rename it with F2 in the XML, which changes all those files.`,
    );
  const { spans, doubts } = job.editor.tracesOf(definition);
  const all = uniqueBy([...ownSpans(job, definition), ...spans], ({ start }) => start);
  draft.apply(job.editor.write(all.map((span) => ({ span, text: name }))));
  draft.notes.push(...doubts.map((doubt) => doubt.replace('…', 'this job')));
}

/** The names of the other files in which the name means the same thing. */
export function otherUsers({ document, project }: Draft, name: Definition): string[] {
  const job = summaryOf(document);
  const holders = job?.path ? usesOf({ name, job, span: name.nameSpan }, project).holders : [];
  return holders
    .filter(({ file, namesIn }) => file.id !== job?.id && namesIn(file).length > 0)
    .map(({ file }) => basename(file.path));
}
