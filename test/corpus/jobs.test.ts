// Runs on any folder of real files. With a census.jsonl in it, the counts are compared too.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { valueCard } from '../../server/src/features/cards/cards';
import { cardOf, graphOf } from '../../server/src/features/graph/graph';
import { quickFixesAt } from '../../server/src/features/refactor/quick-fixes';
import { hasJobExtension } from '../../server/src/formats';
import { cardToMarkdown } from '../../server/src/lsp/markdown';
import { nodeHost } from '../../server/src/node/host';
import { checkDocument } from '../../server/src/rules';
import { applyEdits } from '../../server/src/text/span';
import { readDocument, readDocumentFromBytes } from '../../server/src/workspace/files/document';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { unescapeText } from '../../server/src/xml/escaping';
import { etlLens, jsonLines } from '../support/cli';
import { indexed } from '../support/core';
import { flawsOf, layOut } from '../support/layout';

const corpus = process.env.CORPUS;
const censusFile = join(corpus, 'census.jsonl');
const project = indexed(nodeHost, resolve(corpus));
const jobs = readdirSync(corpus, { recursive: true })
  .filter(hasJobExtension)
  .map((file) =>
    readDocumentFromBytes(readFileSync(join(corpus, file)), {
      path: resolve(corpus, file),
      files: project.files,
    }),
  )
  .filter(({ job, xml }) => job && !xml.problem);

test('the folder has jobs', () => {
  expect(jobs.length).toBeGreaterThan(0);
});

describe.skipIf(!existsSync(censusFile))('against the census', () => {
  const census = () => jsonLines(readFileSync(censusFile, 'utf8'));

  test('inspect agrees on every file', () => {
    const counted = jsonLines(
      etlLens(['inspect', 'kettle', 'talend', '--json'], corpus).stdout,
    ).map(({ file, steps, hops }) => ({
      file,
      steps: steps.length,
      hops: hops.length,
      disabledHops: hops.filter(({ enabled }) => !enabled).length,
      disabledSteps: file.endsWith('.kjb')
        ? undefined
        : steps
            .filter(({ disabled }) => disabled)
            .map(({ name }) => name)
            .sort(),
    }));
    const byFile = (lines) => Object.fromEntries(lines.map((line) => [line.file, line]));
    const expected = census().filter(({ malformed }) => !malformed);
    for (const line of expected) line.disabledSteps?.sort();
    expect(byFile(counted)).toEqual(byFile(expected));
  });

  test('check finds exactly the malformed files, and the errors that have been read against their files', () => {
    const findings = JSON.parse(
      etlLens(['check', 'kettle', 'talend', '--format', 'json'], corpus).stdout,
    );
    const errors = findings.filter(({ severity }) => severity === 'error');
    const filesWith = (rule) =>
      errors.filter((finding) => finding.rule === rule).map(({ file }) => file);
    expect(filesWith('malformed-xml').sort()).toEqual(
      census()
        .filter(({ malformed }) => malformed)
        .map(({ file }) => file)
        .sort(),
    );
    expect([
      filesWith('missing-start').length,
      filesWith('missing-hop').length,
      filesWith('missing-callee').length,
      filesWith('unknown-field').length,
      filesWith('missing-setting').length,
      errors.length,
    ]).toEqual([11, 2, 4, 5, 29, 56]);
  });
});

test('every step, hop and job has a hover, and none shows a stored password', () => {
  for (const document of jobs) {
    const { job, text, path } = document;
    const cards = [undefined, ...job.steps, ...job.hops].map((item) =>
      cardOf(document, item?.id, project),
    );
    cards.push(...job.parameters.map((parameter) => valueCard(job, parameter)));
    const shown = cards
      .map((card) => cardToMarkdown(redactorOf(project).show(card), () => ''))
      .join('\n');
    for (const { span } of job.passwords.filter(({ form }) => form === 'obfuscated')) {
      expect(shown.includes(text.slice(span.start, span.end)), path).toBe(false);
    }
    expect(shown, path).not.toContain('[object Object]');
  }
});

test('every reference covers exactly its name', () => {
  for (const { job, text, path } of jobs) {
    const wrong = job.references.filter(
      ({ name, span }) => name && unescapeText(text.slice(span.start, span.end)) !== name,
    );
    expect(
      wrong.map(({ name }) => name),
      path,
    ).toEqual([]);
  }
});

test('every quick fix leaves a well-formed job with no stray step, removes its finding, and brings no error', () => {
  let tried = 0;
  for (const document of jobs) {
    const findings = checkDocument(document, project);
    for (const { title, edits, finding } of quickFixesAt(
      document,
      findings,
      document.job.span,
      project,
    )) {
      const fixed = readDocument(applyEdits(document.text, edits), {
        path: document.path,
        files: project.files,
      });
      const same = (all) => all.filter(({ message }) => message === finding.message).length;
      const where = `${document.path}: ${title}`;
      expect(fixed.xml.problem, where).toBeUndefined();
      const added = fixed.job.steps.length - document.job.steps.length;
      expect(Math.sign(added), where).toBe({ Delete: -1, Sort: 1 }[title.split(' ')[0]] ?? 0);
      const after = checkDocument(fixed, project);
      const errors = (all) => all.filter(({ severity }) => severity === 'error').length;
      expect(errors(after), where).toBeLessThanOrEqual(errors(findings));
      // An entry may be cut off by more than one disabled hop.
      if (finding.rule.id !== 'unreachable-step')
        expect(same(after), where).toBeLessThan(same(findings));
      tried++;
    }
  }
  console.log(`${tried} fixes tried`);
});

test.each(['RIGHT', 'DOWN', 'SAVED'])(
  'every graph is laid out without a flaw: %s',
  async (mode) => {
    const flawed = {};
    for (const document of jobs) {
      const flaws = flawsOf(await layOut(graphOf(document, [], project).graph, mode), mode);
      if (flaws.length > 0) flawed[document.path] = flaws[0];
    }
    expect(flawed).toEqual({});
  },
);
