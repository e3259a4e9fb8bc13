// The two ways in which Git hands a file to a diff driver; see gitattributes(5).
import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { listingOf } from '../features/diff/listing';
import { lineOf, readVersion, redactorFor } from '../features/diff/sides';
import { diffPairs, fileAt, filesBeside } from '../node/diff';
import { versionFinder } from '../node/file-pairs';
import { git } from '../node/git';
import { indexRest, projectAround } from '../node/project';
import { writeWhole } from '../node/write';
import type { Diff } from '../protocol/diff';
import { lazy } from '../text/collections';
import { Refusal } from '../text/refusal';
import { sectionAsText } from './diff-text';
import { BY_SHAPE, passThrough, print, type StyledLine, wantsColour } from './output';

const LINK_MODE = '120000';

/** Exits with 0 whatever it finds: Git takes any other code as a failure, and stops. */
export async function runDiffDriver(given: readonly string[]): Promise<void> {
  const [name = '', oldFile, , oldMode, newFile, , newMode, newName = name, header = ''] = given;
  if (given.length === 1)
    return print(BY_SHAPE.show({ file: name }), ({ file }) => [
      `${file}: has an unresolved merge conflict`,
    ]);
  if (!oldFile || !newFile) throw new Refusal('git-diff takes the arguments that Git gives it.');
  const sides = [
    { file: name, temporary: oldFile, mode: oldMode },
    { file: newName, temporary: newFile, mode: newMode },
  ].map(({ file, temporary, mode }) =>
    temporary === '/dev/null'
      ? undefined
      : { file, mode, path: resolve(file), content: fileAt(temporary, file).content },
  );
  // The content of a link is the path that it points to.
  const [old, now] = sides.map((side) => (side?.mode === LINK_MODE ? undefined : side));
  const isCopy = /^copy from /m.test(header);
  const pair = !old && now ? versionFinder(filesBeside(now.file))(now) : ([old, now] as const);
  const diff = await diffPairs((old ?? now) ? [pair] : [], isCopy);
  const remarks = [
    ...sides.flatMap((side, index) =>
      side?.mode === LINK_MODE
        ? `${index === 0 ? 'Was' : 'Is'} a link to ${Buffer.from(side.content).toString()}`
        : [],
    ),
    ...(isCopy ? [`Copied from ${name}`] : []),
    ...(old && now && oldMode !== newMode ? [`Mode changed from ${oldMode} to ${newMode}`] : []),
  ];
  const asLines = (shown: Diff): StyledLine[] => {
    const lines = [...remarks.map((remark) => [`  ${remark}`]), ...sectionAsText(shown)];
    return [
      [['bold', newName]],
      ...(lines.length > 0 ? lines : [['  Saved again, with no change.']]),
    ];
  };
  print(
    diff,
    asLines,
    wantsColour(process.stdout.isTTY || process.env.GIT_PAGER_IN_USE === 'true'),
  );
}

export async function runTextconv(file: string): Promise<void> {
  const { content, path } = fileAt(file, file);
  // VS Code reads old versions with `git show --textconv`, and edits and stages what it gets.
  if (process.env.VSCODE_GIT_COMMAND) return passThrough(content);

  const project = projectAround([resolve('.')]);
  const version = readVersion({ content }, path, project.files);
  const key = lazy(repositoryKey);
  const stampOf = (secret: string | Uint8Array): string =>
    createHmac('sha256', key()).update(secret).digest('hex').slice(0, 8);
  const { problem } = version.document.xml;
  const damage = problem
    ? [
        `cannot be read [${stampOf(content)}]. Line ${lineOf(version, problem.span)}: ${problem.message}`,
      ]
    : [];
  const sides = version.document.xml.root || !problem ? version.sides() : [];
  // Any other job can show that a value is a secret.
  await indexRest(project, 'index');
  const redactor = redactorFor([version], project);
  const lines = [...damage, ...sides.flatMap((side) => listingOf(side, { redactor, stampOf }))];
  print(redactor.show(lines), (shown) => shown);
}

/** A plain hash of a password can be guessed, so stamps are made with a key that never leaves the clone. */
function repositoryKey(): Uint8Array {
  const fresh = randomBytes(32);
  try {
    const path = git('.', ['rev-parse', '--git-path', 'etl-lens-key']).toString().trimEnd();
    if (!existsSync(path)) writeWhole(path, fresh, { mode: 0o600, replacing: null });
    return readFileSync(path);
  } catch {
    // Every secret then shows as changed, which hides nothing.
    return fresh;
  }
}
