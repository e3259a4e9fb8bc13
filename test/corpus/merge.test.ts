import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasJobExtension } from '../../server/src/formats';
import { Refusal } from '../../server/src/text/refusal';
import { compare } from '../support/diff';
import { after, documentOf, randomOperations } from '../support/editing';
import { merged, resolved } from '../support/merging';
import { randomFrom } from '../support/resaving';

const { CORPUS: corpus, SEED: seed = '', SHARE: share = '0.1' } = process.env;
const [resaved, cases] = [join(corpus, '../engine/resaved'), join(corpus, '../merges')];
const read = (...path) => readFileSync(join(...path), 'utf8');
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter(hasJobExtension);
const jobs = filesIn(corpus)
  .filter((file) => randomFrom(seed + file)() < Number(share))
  .map((file) => ({ file, text: read(corpus, file) }))
  .filter(({ text }) => text.length < 5e5 && documentOf(text).job && !documentOf(text).xml.problem);

const differences = (a, b) => compare(a, b).changes.map(({ message }) => message);
const expectNone = (failures) => expect(failures.length, JSON.stringify(failures)).toBe(0);

function randomEdit(text, random, word, kinds) {
  const makers = randomOperations(documentOf(text).job, random, word);
  const names = kinds ?? Object.keys(makers);
  for (let tries = 0; tries < 6; tries++) {
    const made = makers[names[Math.floor(random() * names.length)]]();
    try {
      if (made) return { ...made, text: after(text, made.operation) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

test.runIf(existsSync(resaved))(
  'a side that is only saved again gives the job of the other',
  () => {
    const failures = filesIn(resaved).flatMap((file) => {
      const [base, saved] = [read(corpus, 'kettle', file), read(resaved, file)];
      const { text = base, operation } = randomEdit(base, randomFrom(seed + file), 'a') ?? {};
      return [merged(base, text, saved), merged(base, saved, text)].flatMap((result) => {
        const listed = differences(text, result.text);
        return listed.length > 0 ? { file, operation, listed, conflicts: result.conflicts } : [];
      });
    });
    expectNone(failures);
  },
);

test('independent operations merge to both, in either order', () => {
  let count = 0;
  const failures = jobs.flatMap(({ file, text: base }) => {
    const random = randomFrom(seed + file);
    const [first, second] = [randomEdit(base, random, 'a'), randomEdit(base, random, 'b')];
    if (!first || !second) return [];
    const operation = {
      op: `${first.operation.op}+${second.operation.op}`,
      both: [first.operation, second.operation],
    };
    const alone = [
      merged(base, first.text, base).text === first.text ? [] : ['ours changed'],
      differences(first.text, merged(base, base, first.text).text),
    ].flat();
    if (alone.length > 0) return { file, operation, alone };
    if (first.touches.some((name) => second.touches.includes(name))) return [];
    // Whether rows pass through a deactivated component depends on those beside it.
    if (operation.op === 'switchStep+switchStep' && file.endsWith('.item')) return [];
    // Two hops can close a loop, and two copies can set one variable.
    const both = (() => {
      try {
        return after(first.text, second.operation);
      } catch {
        return undefined;
      }
    })();
    const newErrors = (text) =>
      compare(text, both).consequences.filter(({ severity }) => severity).length;
    if (
      !both ||
      (newErrors(first.text) > 0 &&
        newErrors(second.text) > 0 &&
        merged(base, first.text, second.text).conflicts.some(({ message }) =>
          message.startsWith('Together'),
        ))
    )
      return [];
    count++;
    return [merged(base, first.text, second.text), merged(base, second.text, first.text)].flatMap(
      ({ text, conflicts }) => {
        const listed = differences(both, text).filter((message) => !message.startsWith('Order of'));
        return listed.length > 0 ? { file, operation, listed, conflicts } : [];
      },
    );
  });
  expectNone(failures);
  expect(count).toBeGreaterThan(jobs.length / 2);
});

test('clashing operations always conflict, and either side of the markers is that job', () => {
  let count = 0;
  const failures = jobs.flatMap(({ file, text: base }) => {
    const [ours, theirs] = ['a', 'b'].map((word) =>
      randomEdit(base, randomFrom(seed + file), word, ['set', 'renameStep']),
    );
    // What Spoon has cached of a query follows that query.
    if (!ours || !theirs || String(ours.operation.setting).startsWith('row-meta')) return [];
    count++;
    const { text, conflicts } = merged(base, ours.text, theirs.text);
    const listed = [
      ...differences(ours.text, resolved(text, 'ours')),
      ...differences(theirs.text, resolved(text, 'theirs')),
    ];
    const isWhole = !documentOf(resolved(text, (index) => (index % 2 ? 'ours' : 'theirs'))).xml
      .problem;
    return conflicts.length === 1 && listed.length === 0 && isWhole
      ? []
      : { file, operation: ours.operation, listed, conflicts };
  });
  expectNone(failures);
  expect(count).toBeGreaterThan(jobs.length / 2);
});

test.runIf(existsSync(cases))(
  'of the real merges, only those conflict in which one value was given two ways',
  () => {
    const conflicts = readdirSync(cases)
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => {
        const files = readdirSync(join(cases, name));
        const texts = ['base', 'ours', 'theirs'].map((side) =>
          read(
            cases,
            name,
            files.find((file) => file.startsWith(side)),
          ),
        );
        return merged(...texts).conflicts.map(({ values }) => [
          name,
          ...values.map(({ label }) => label),
        ]);
      });
    expect(conflicts).toEqual([
      ['03', 'File'],
      ['14', 'Variable "Version" › Value'],
    ]);
  },
);
