// Moves the stored passwords of jobs into one file outside them.
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { getProperties } from 'properties-file';
import { Extraction, type Holder } from '../features/refactor/extract-secrets';
import { secretsLeftIn } from '../features/refactor/secrets-left';
import { hasJobExtension, isComparedName } from '../formats';
import type { ConnectionReference, Job, Staying } from '../model/job';
import type { Shown } from '../secrets/gate';
import { uniqueBy } from '../text/collections';
import { linesOf, rangeIn } from '../text/lines';
import { isInside } from '../text/paths';
import { Refusal } from '../text/refusal';
import { readDocument, viewsOf } from '../workspace/files/document';
import { scanFolder } from '../workspace/files/scan';
import { readSharedFile } from '../workspace/files/shared-file';
import type { Project } from '../workspace/queries/project';
import { documentOf } from '../workspace/queries/rows';
import { decodeXml } from '../xml/encoding';
import { gateOf } from './gate';
import { existingFolderAround, git } from './git';
import { withHomeFolder } from './home';
import { nodeHost, readJobFile } from './host';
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
  readonly left: (Place & Staying)[];
  readonly notices: Notice[];
}

interface Rewrite {
  readonly before: Uint8Array;
  readonly after: Uint8Array;
}

export async function extractSecrets(
  paths: readonly string[],
  given: string,
  write = false,
): Promise<Shown<Extracted>> {
  const target = withHomeFolder(given);
  refuseExposed(target);
  const search = findJobFiles(paths);
  const project = projectAround(paths.map((path) => existingFolderAround(resolve(path))));
  const redactor = await gateOf(project);
  const known = existsSync(target) ? readTarget(target) : undefined;
  const used = project.all().flatMap(({ variables }) => variables.map(({ name }) => name));
  const set = project
    .jobs()
    .flatMap(({ variables }) => variables.flatMap(({ name, sets }) => (sets ? name : [])));
  const extraction = new Extraction(getProperties(known ?? ''), used, set);
  const result: Extracted = { replaced: [], left: [], notices: [...search.notices] };
  const changed = new Map<string, Rewrite>();
  const files = filesIn(paths).filter((file) => resolve(file) !== resolve(target));
  for (const file of files.filter((each) => mayHoldSettings(each, project))) {
    try {
      const before = readJobFile(file);
      const old = decodeXml(before, true);
      const holders = holdersIn(old, file, project);
      if (holders.some(({ passwords }) => passwords.length > 0)) bytesLike(before, old, '', file);
      const { text, found } = extraction.from(old, holders);
      if (text !== old) changed.set(file, { before, after: bytesLike(before, old, text, file) });
      const lines = linesOf(old);
      for (const { password, outcome } of found) {
        const place = {
          file,
          holder: password.holder,
          line: rangeIn(lines, password.span).start.line + 1,
        };
        if ('variable' in outcome) result.replaced.push({ ...place, key: outcome.variable });
        else result.left.push({ ...place, ...outcome });
      }
    } catch (error) {
      result.notices.push(
        error instanceof Refusal
          ? { kind: 'trouble', message: error.message }
          : trouble(file, error),
      );
    }
  }
  // A value that moves out of one file is no secret while another has it.
  const values = extraction.values.filter(
    (value) => !redactor.text(`- ${value} -`).includes(value),
  );
  const listed = new Set(result.left.map(({ file, line }) => `${file}:${line}`));
  for (const file of files) {
    const bytes = changed.get(file)?.after ?? nodeHost.readFile(file);
    const text = bytes ? decodeXml(bytes, true) : '';
    const place = { path: resolve(file), files: project.files };
    for (const each of secretsLeftIn(text, place, values, redactor))
      if (!listed.has(`${file}:${each.line}`)) result.left.push({ file, ...each });
  }
  if (write && changed.size > 0) {
    addValues(target, known, extraction.lines);
    writeAll(changed, target);
  }
  return redactor.show(result);
}

/** As reached from the arguments. */
function filesIn(paths: readonly string[]): string[] {
  const all = paths
    .filter(existsSync)
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? scanFolder(nodeHost, resolve(path), { listsAll: true }).paths.map((each) =>
            join(path, relative(resolve(path), each)),
          )
        : path,
    );
  return uniqueBy(all, (file) => (existsSync(file) ? realpathSync(file) : file));
}

/** A job can give its file of shared connections any name. */
function mayHoldSettings(file: string, project: Project): boolean {
  return (
    (hasJobExtension(file) || /\.(?:kdb|xml)$/i.test(file)) &&
    !project.files.isExcluded(resolve(file))
  );
}

function holdersIn(text: string, file: string, project: Project): Holder[] {
  const place = { path: resolve(file), files: project.files };
  const usersIn = (job: Job | undefined, key: string | undefined): ConnectionReference[] =>
    (job?.references ?? [])
      .filter((each) => each.symbol === 'connection')
      .filter((each) => each.key === key);
  const shared = hasJobExtension(file)
    ? undefined
    : readSharedFile(text, place.path, place.files)?.file;
  if (shared?.isDamaged) throw new Refusal(`${file} is left as it is, because it is damaged.`);
  if (shared) {
    const usersOf = (key: string | undefined): ConnectionReference[] =>
      project
        .jobs()
        .filter(({ connections }) =>
          connections.some((each) => each.key === key && !each.isDefinition),
        )
        .flatMap((job) => usersIn(documentOf(job, project)?.job, key));
    return [{ passwords: shared.passwords?.() ?? [], usersOf, write: shared.write }];
  }
  const document = readDocument(text, place);
  if (document.xml.problem && hasJobExtension(file))
    throw new Refusal(`${file} is left as it is. ${document.xml.problem.message}`);
  return viewsOf(document).flatMap(({ job }) =>
    job && !document.xml.problem
      ? {
          passwords: job.passwords,
          usersOf: (key) => usersIn(job, key),
          write: (edits) => job.editor.write(edits),
        }
      : [],
  );
}

function addValues(target: string, known: string | undefined, lines: readonly string[]): void {
  if (known === undefined) mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  else chmodSync(target, 0o600);
  // After a backslash, a line goes on into the next.
  const head = known ? `${known}${known.endsWith('\n') ? '' : '\n'}\n` : '';
  writeWhole(target, Buffer.from(`${head}${lines.join('\n')}\n`, 'latin1'), {
    mode: 0o600,
    replacing: known === undefined ? null : Buffer.from(known, 'latin1'),
  });
}

function writeAll(changed: ReadonlyMap<string, Rewrite>, target: string): void {
  for (const [index, [file, { before, after }]] of [...changed].entries()) {
    try {
      writeWhole(file, after, { replacing: before });
    } catch (error) {
      throw new Refusal(
        `${(error as Error).message}. ${index} of ${changed.size} files are changed, and ${target} has all values. Run it again to finish.`,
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

function refuseExposed(target: string): void {
  // There, Node cannot keep other users from a file, but the home folder does.
  if (process.platform === 'win32' && !isInside(homedir(), resolve(target)))
    throw new Refusal(
      `Other users might read ${target}. On Windows, choose a file in ${homedir()}.`,
    );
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
