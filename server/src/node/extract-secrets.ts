// Moves the stored passwords of jobs into one file outside them.
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { getProperties } from 'properties-file';
import { Extraction } from '../features/refactor/extract-secrets';
import { isComparedName } from '../formats';
import type { Shown } from '../secrets/gate';
import { rangeIn } from '../text/lines';
import { Refusal } from '../text/refusal';
import { touches } from '../text/span';
import { quoted } from '../text/wording';
import { type JobDocument, readDocumentFromBytes, viewsOf } from '../workspace/files/document';
import { linesIn } from '../workspace/index/summary';
import { gateOf } from './gate';
import { existingFolderAround, git } from './git';
import { readJobFile } from './host';
import { findJobFiles } from './job-files';
import { type Notice, trouble } from './notices';
import { projectAround, workspaceWith } from './project';
import { bytesLike } from './text-file';
import { writeWhole } from './write';

interface Place {
  readonly file: string;
  readonly line: number;
  readonly holder: string;
}

export interface Extracted {
  /** `key` is the variable. */
  readonly replaced: (Place & { readonly key: string })[];
  readonly left: (Place & { readonly reason: string })[];
  readonly notices: Notice[];
}

export async function extractSecrets(
  paths: readonly string[],
  target: string,
  write = false,
): Promise<Shown<Extracted>> {
  refuseTracked(target);
  const { files, ...search } = findJobFiles(paths);
  const notices = [...search.notices];
  const project = projectAround(files.map(({ path }) => dirname(resolve(path))));
  const redactor = await gateOf(project);
  const known = existsSync(target) ? readTarget(target) : '';
  const used = project.all().flatMap(({ variables }) => variables.map(({ name }) => name));
  const extraction = new Extraction(getProperties(known), used);
  const result: Extracted = { replaced: [], left: [], notices };
  const changed = new Map<string, Buffer>();
  for (const { path: file } of files) {
    try {
      const bytes = readJobFile(file);
      const document = readDocumentFromBytes(bytes, { path: resolve(file), files: project.files });
      if (document.xml.problem)
        throw new Refusal(`${file} is left as it is. ${document.xml.problem.message}`);
      result.left.push(...secretsInText(document, file));
      if (!viewsOf(document).some(({ job }) => job?.passwords.length)) continue;
      bytesLike(bytes, document.text, '', file);
      const { text, found } = extraction.from(document);
      if (text !== document.text) changed.set(file, bytesLike(bytes, document.text, text, file));
      for (const {
        password: { span, holder, asVariable },
        variable,
      } of found) {
        const place = { file, holder, line: rangeIn(linesIn(document), span).start.line + 1 };
        const reason = asVariable
          ? 'Kettle is not known to take it from a variable there'
          : 'only those of Kettle can be moved';
        if (variable) result.replaced.push({ ...place, key: variable });
        else result.left.push({ ...place, reason });
      }
    } catch (error) {
      notices.push(
        error instanceof Refusal
          ? { kind: 'trouble', message: error.message }
          : trouble(file, error),
      );
    }
  }
  if (write && changed.size > 0) {
    if (existsSync(target)) chmodSync(target, 0o600);
    else mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    // After a backslash, a line goes on into the next.
    const head = known && `${known}${known.endsWith('\n') ? '' : '\n'}\n`;
    writeWhole(target, Buffer.from(`${head}${extraction.lines.join('\n')}\n`, 'latin1'), {
      mode: 0o600,
    });
    writeAll(changed, target);
  }
  return redactor.show(result);
}

/** Those within a command, a script or a URL, which are no setting of their own. */
function secretsInText(document: JobDocument, file: string): Extracted['left'] {
  return viewsOf(document).flatMap(({ job }) =>
    (job?.clues().stored ?? []).flatMap((secret) => {
      const step = job?.steps.find(({ span }) =>
        document.text.slice(span.start, span.end).includes(secret),
      );
      const start = document.text.indexOf(secret, step?.span.start);
      if (!step || job?.passwords.some(({ span }) => touches(span, start))) return [];
      const line = rangeIn(linesIn(document), { start, end: start }).start.line + 1;
      return {
        file,
        line,
        holder: `${job?.terms.step} ${quoted(step.name)}`,
        reason: 'it is part of a longer text',
      };
    }),
  );
}

function writeAll(changed: ReadonlyMap<string, Buffer>, target: string): void {
  for (const [index, [file, bytes]] of [...changed].entries()) {
    try {
      writeWhole(file, bytes);
    } catch (error) {
      throw new Refusal(
        `${(error as Error).message}. ${index} of ${changed.size} jobs are changed, and ${target} has all values. Run it again to finish.`,
      );
    }
  }
}

function readTarget(target: string): string {
  try {
    return readFileSync(target, 'latin1');
  } catch (error) {
    throw new Refusal(trouble(target, error).message);
  }
}

function refuseTracked(target: string): void {
  if (isComparedName(target) && !/\.properties$/i.test(target))
    throw new Refusal(`${target} is the name of a job. Choose one such as kettle.properties.`);
  const known = existsSync(target) ? resolve(target) : existingFolderAround(resolve(target));
  const real = join(realpathSync(known), relative(known, resolve(target)));
  const folder = existingFolderAround(real);
  if (!workspaceWith().repositoryOf(folder)) return;
  try {
    // It fails for a file that is tracked, and for one that no rule ignores.
    git(folder, [
      '--no-literal-pathspecs',
      'check-ignore',
      '--quiet',
      '--',
      relative(folder, real),
    ]);
  } catch {
    throw new Refusal(
      `Git would track ${target}. Choose a file outside the repository, or add it to .gitignore.`,
    );
  }
}
