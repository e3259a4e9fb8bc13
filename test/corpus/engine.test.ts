// What Kettle's own engine made of the corpus, and what earlier releases stored. Each lies beside the corpus.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasJobExtension } from '../../server/src/formats';
import { nodeHost } from '../../server/src/node/host';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { etlLens, folderWith, jsonLines } from '../support/cli';
import { indexed } from '../support/core';
import { runIn } from '../support/runs';

const corpus = resolve(process.env.CORPUS);
const [engine, released] = ['engine', 'released'].map((name) => join(corpus, '..', name));

/**
 * The engine's figures are from before a run. In these files a step drops its input only when it runs,
 * or one names a field that it does not get, which ETL Lens reports once and then assumes.
 */
const DIFFERENT_IN_A_RUN =
  /import_xml_into_db|XMLInputStream_TestMultiple|Unlinked HIV|DP03-05|chhysj|PDI-15679|external reference data|job-executor/i;

describe.runIf(existsSync(engine))('Kettle’s engine', () => {
  test('a file that it loads and saves has no change', () => {
    const [old, resaved] = [folderWith({}), join(engine, 'resaved')];
    const files = readdirSync(resaved, { recursive: true }).filter(hasJobExtension);
    for (const file of files) cpSync(join(corpus, 'kettle', file), join(old, file));
    expect(files.length).toBeGreaterThan(80);
    expect(JSON.parse(etlLens(['diff', old, resaved, '--format', 'json']).stdout).changes).toEqual(
      [],
    );
  });

  test.each([
    ['nightly-basic-en', ['orders.ktr']],
    ['nightly-basic-fr', ['orders.ktr']],
    ['nightly-basic-zh', ['orders.ktr']],
    ['nightly-detailed-en', ['orders.ktr']],
    ['nightly-error-en', ['customers.ktr', 'orders.ktr']],
    ['refunds-basic-en', undefined],
  ])('its log %s leads to the step that failed', (name, files) => {
    const { stdout } = etlLens(['log', `${name}.log`, 'shop', '--json'], join(engine, 'logs'));
    expect(
      JSON.parse(stdout).failure?.places.map(({ file, step }) => [basename(file), step]),
    ).toEqual(files?.map((file) => [file, 'Convert']));
  });

  test.each([
    ['nightly-basic-en', { Read: 'ran', Sort: 'ran', Convert: 'failed', Write: 'stopped' }],
    ['nightly-basic-zh', { Read: 'ran', Sort: 'ran', Convert: 'failed', Write: 'stopped' }],
    ['nightly-error-en', { Customers: 'may have failed', Orders: 'may have failed' }],
    [
      'import-basic-en',
      { 'Read prices': 'failed', 'Pass on': 'not started', 'Hand back': 'not started' },
    ],
  ])('its log %s marks what it shows', async (name, tags) => {
    expect((await runIn(join(engine, 'logs'), `${name}.log`)).tags).toEqual(tags);
  });

  test('each case that it ran gets exactly its finding', () => {
    const findings = JSON.parse(
      etlLens(['check', '.', '--format', 'json'], join(engine, 'cases')).stdout,
    );
    const cases = readFileSync(join(engine, 'cases/results.tsv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'));
    const found = (name) =>
      findings
        .filter(({ file }) => basename(file) === name)
        .map(({ rule }) => rule)
        .join() || 'none';
    expect(cases.map(([name]) => `${name} ${found(name)}`)).toEqual(
      cases.map(([name, , rule]) => `${name} ${rule}`),
    );
  });

  test('a step has the fields that it works out', () => {
    const project = indexed(nodeHost, join(corpus, 'kettle'));
    const steps = jsonLines(readFileSync(join(engine, 'rows.jsonl'), 'utf8')).flatMap(
      ({ file, rows }) => {
        const document = project.files.document(join(corpus, file));
        return Object.entries(rows).map(([name, expected]) => {
          const step = document.job.steps.find((each) => each.name === name);
          const row = rowsOf(document, project).of(step).output();
          return {
            file,
            name,
            expected,
            opening: row.opening?.reason,
            names: row.fields.map((field) => field.name),
          };
        });
      },
    );
    const differing = steps.filter(
      ({ names, expected }) => names.join('\n') !== expected.join('\n'),
    );
    expect(differing.filter(({ file }) => !DIFFERENT_IN_A_RUN.test(file))).toEqual([]);
    expect(steps.length - differing.length).toBeGreaterThanOrEqual(4528);
    // Without an input, a row lists the step's own fields and allows for more.
    const reasons = new Set(steps.flatMap(({ opening }) => opening ?? []));
    expect([...reasons]).toEqual(['no rows reach it']);
  });
});

describe.runIf(existsSync(released))('what a release stored', () => {
  test.each(['35b3e01', 'ab814f6'])(
    '%s: the config sets levels and excludes, and the baseline excuses',
    (release) => {
      const check = (...options) => {
        const { stdout, stderr } = etlLens(
          ['check', '.', '--format', 'json', ...options],
          join(released, release),
        );
        return [
          stderr,
          ...JSON.parse(stdout)
            .map(({ file, rule, severity }) => `${basename(file)} ${rule} ${severity}`)
            .sort(),
        ];
      };
      expect(check()).toEqual([
        '',
        'orders.ktr dangling-hop error',
        'orders.ktr stored-password error',
      ]);
      expect(check('--baseline', 'etl-lens.baseline.json').slice(1)).toEqual([]);
    },
  );
});
