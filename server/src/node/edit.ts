// Applies operations to a file on disk.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { edited } from '../features/edit/operations';
import { formatByExtension } from '../formats';
import type { EditResult } from '../protocol/diff';
import type { Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';
import { readDocumentFromBytes } from '../workspace/files/document';
import { summariesOf } from '../workspace/index/summary';
import { diffPairs, fileAt } from './diff';
import { gateOf, throughGate } from './gate';
import { chooseJob, jobsIn } from './lookup';
import { addToIndex, projectAround } from './project';
import { bytesLike } from './text-file';
import { writeWhole } from './write';

export interface EditOptions {
  /** Without this, the file stays as it is. */
  readonly write?: boolean;
  /** Starts from an empty job. The file must not exist. */
  readonly create?: boolean;
  /** Which job of a repository export. */
  readonly job?: string;
}

export async function editFile(
  file: string,
  operations: unknown,
  { write = false, create, job }: EditOptions = {},
): Promise<Shown<EditResult>> {
  const path = resolve(file);
  const project = projectAround([dirname(path)]);
  const old = create ? { file, path, content: Buffer.from(emptyJob(file)) } : fileAt(file, file);
  const bytes = Buffer.from(old.content);
  const document = readDocumentFromBytes(bytes, { path, files: project.files });
  addToIndex(project, summariesOf(document, project.files));
  const { checkedOperations } = await import('../features/edit/schema');
  let content = bytes as Buffer;
  // An edit may have to find a callee, or what other files name in this one.
  await gateOf(project);
  const notes = await throughGate(project, () => {
    const view = chooseJob(jobsIn(document, file), file, job);
    const draft = edited(view, checkedOperations(operations), project, true);
    content = bytesLike(bytes, document.text, draft.document.text, file);
    return [...draft.notes, ...(view.job.editWarning ? [view.job.editWarning] : [])];
  });
  const diff = await diffPairs([[old, { ...old, content }]], true, project);
  const written = write && (!!create || !content.equals(bytes));
  if (written) writeWhole(file, content, { replacing: create ? null : bytes });
  return { ...diff, notes, written };
}

function emptyJob(file: string): string {
  if (existsSync(file)) throw new Refusal(`${file} exists already.`);
  const text = formatByExtension(file)?.newFile?.(file);
  if (!text) throw new Refusal('Only a .ktr or a .kjb can be made from nothing.');
  return text;
}
