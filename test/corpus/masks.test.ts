// Of the masks that are shown for real files, how many hide a secret?
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cardOf } from '../../server/src/features/graph/graph';
import { nodeHost } from '../../server/src/node/host';
import { secrecyOf, shownValue } from '../../server/src/secrets/settings';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { indexed } from '../support/core';

/** What the corpus has in place of its passwords. Any other mask counts as needless. */
const REPLACED = /0123456789abcdef|AAAAAAAAAAA|scrubbed/;

const foldersIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => resolve(folder, name));

const textsIn = (data) =>
  typeof data === 'string' ? [data] : Object.values(data ?? {}).flatMap(textsIn);

const trailsFrom = (trail) => [
  trail,
  ...trail.at(-1).children.flatMap((child) => trailsFrom([...trail, child])),
];

/** Each text of the job's cards, and each setting as a diff or a form has it: stored, and shown. */
function textsOf(document, project) {
  const { job, format, xml, path } = document;
  const redactor = redactorOf(project);
  const cards = [undefined, ...job.steps].map((step) => cardOf(document, step?.id, project));
  const shown = textsIn(redactor.show(cards));
  const { parts } = format.contentOf(xml.root, job, { path, files: project.files });
  return [
    ...textsIn(cards).map((text, index) => [text, shown[index]]),
    ...parts
      .flatMap(({ body }) => trailsFrom([body]))
      .map((trail) => [trail.at(-1).value, secrecyOf(trail, redactor)])
      .map(([value, secrecy]) => [value, shownValue(value, secrecy, redactor)]),
  ];
}

test('nine masks in ten hide a secret', () => {
  let [masks, needless] = [0, 0];
  for (const repository of foldersIn(process.env.CORPUS).flatMap(foldersIn)) {
    const project = indexed(nodeHost, repository);
    for (const { path, isDamaged } of project.jobs()) {
      const document = project.files.document(path);
      if (isDamaged || !document?.job) continue;
      for (const [stored, shown] of textsOf(document, project)) {
        const count = shown.split('••••').length - 1;
        masks += count;
        if (!REPLACED.test(stored)) needless += count;
      }
    }
  }
  console.log(`${needless} of ${masks} masks hide no known secret`);
  expect(masks).toBeGreaterThan(0);
  expect(needless / masks).toBeLessThan(0.1);
}, 300_000);
