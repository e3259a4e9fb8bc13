import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeXML } from 'entities/decode';
import { expect, test } from 'vitest';
import { formOf } from '../../server/src/features/edit/form';
import { edited } from '../../server/src/features/edit/operations';
import { hasJobExtension } from '../../server/src/formats';
import { Refusal } from '../../server/src/text/refusal';
import { changedSpan } from '../../server/src/text/difference';
import { open } from '../support/core';
import { compare } from '../support/diff';
import { after, documentOf, draftOf, randomOperations } from '../support/editing';
import { randomFrom } from '../support/resaving';

const { CORPUS: corpus, SEED: seed = '' } = process.env;
const jobs = readdirSync(corpus, { recursive: true })
  .filter(hasJobExtension)
  .map((file) => ({ file, text: readFileSync(join(corpus, file), 'utf8') }))
  .filter(({ text }) => text.length < 1e6 && documentOf(text).job && !documentOf(text).xml.problem);

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal && !error.message.includes('would damage')) return undefined;
    throw error;
  }
}

test('a random operation changes what was asked, and its inverse restores every byte', () => {
  let count = 0;
  const failures = jobs.flatMap(({ file, text }) => {
    const random = randomFrom(seed + file);
    const makers = Object.values(randomOperations(documentOf(text).job, random));
    return makers
      .filter(() => random() < 0.2)
      .flatMap((make) => {
        const { operation, inverse, kinds, touches } = make() || {};
        const changed = operation && unlessRefused(() => after(text, operation));
        if (!changed) return [];
        count++;
        const restored = after(changed, inverse);
        const { start, end } = changedSpan(text, restored);
        // Where a file spells one character in two ways, a value that is typed anew gets the first.
        const isRespelt = operation.op === 'renameStep' && decodeXML(restored) === decodeXML(text);
        if (restored !== text && !isRespelt)
          return {
            file,
            operation,
            was: text.slice(start - 30, Math.min(end, start + 40) + 10),
            is: restored.slice(start - 30, start + 50),
          };
        const { changes } = compare(text, changed);
        // A neighbour that names the step follows it.
        const own = changes.filter(
          ({ kind, name }) =>
            !(kinds?.includes('hop-added') && kind === 'step-changed' && touches.includes(name)),
        );
        const isRight = kinds
          ? String(own.map(({ kind }) => kind).sort()) === String(kinds.toSorted())
          : changes.every(({ name, from, to }) =>
              [name, from, to].some((each) => touches.includes(each)),
            );
        return isRight ? [] : { file, operation, listed: changes.map(({ message }) => message) };
      });
  });
  expect(failures.length, JSON.stringify(failures)).toBe(0);
  expect(count).toBeGreaterThan(jobs.length);
});

test('deleting a step, or renaming a field, leaves no name without its owner', () => {
  const done = { deleteStep: 0, renameField: 0 };
  const failures = jobs.flatMap(({ file, text }) => {
    const random = randomFrom(seed + file);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const strays = ({ job, rows }) =>
      job.references.filter(({ symbol, target, name }) => symbol === 'step' && name && !target)
        .length +
      job.steps.flatMap((step) => rows.of(step).reads()).filter(({ field }) => !field).length *
        Number(isRename);
    const before = draftOf(text);
    const step = pick(before.job.steps);
    const field = step && pick(before.rows.of(step).output().fields)?.name;
    const isRename = !!field && random() < 0.6;
    const operation = isRename
      ? { op: 'renameField', step: step.id, field, name: 'zq_1' }
      : { op: 'deleteStep', step: step?.id ?? '', bridge: random() < 0.7 };
    const draft = unlessRefused(() => draftOf(text, operation));
    if (!draft) return [];
    done[operation.op]++;
    return strays(draft) > strays(before) ? { file, operation, step: step.name } : [];
  });
  expect(failures.length, JSON.stringify(failures)).toBe(0);
  expect(Math.min(...Object.values(done))).toBeGreaterThan(jobs.length / 8);
});

test('what a form or an explanation prints as a value can be given back, and changes nothing', () => {
  let count = 0;
  const failures = jobs.flatMap(({ file, text }) => {
    const random = randomFrom(seed + file);
    const { document, project, job, show } = open(text.replace(/[«»▮]/g, ''));
    const step = job.steps[Math.floor(random() * job.steps.length)];
    if (!step || step.idle?.cause === 'replaced') return [];
    const { items } = show(formOf(document, step.id, [], project));
    const inForm = items
      .flatMap((item) =>
        'rows' in item
          ? item.rows
              .slice(0, 2)
              .flatMap((row) => row.map((cell, index) => ({ ...item.columns[index], ...cell })))
          : item,
      )
      .filter(({ text: shown, opens, kind }) => shown && !opens && kind !== 'flag')
      .map(({ edit: { operation, into }, text: shown }) => ({ ...operation, [into]: shown }));
    const labels = new Set(
      items.flatMap((item) => ('rows' in item || item.key === 'name' ? [] : item.label)),
    );
    const explained = show(step.describe().details)
      .filter(({ kind, label }) => kind !== 'table' && labels.has(label))
      .map(({ label, value, text: code }) => ({
        op: 'set',
        step: step.id,
        setting: label,
        value: value ?? code,
      }));
    return [...inForm, ...explained].flatMap((operation) => {
      count++;
      try {
        const changed = edited(document, [operation], project).document.text;
        return changed === document.text || compare(document.text, changed).changes.length === 0
          ? []
          : { file, operation };
      } catch (error) {
        return { file, operation, refusal: error.message };
      }
    });
  });
  expect(failures.length, JSON.stringify(failures)).toBe(0);
  expect(count).toBeGreaterThan(jobs.length * 4);
});

test('after a rename of a Talend column, no component that had it still names it', () => {
  let count = 0;
  const failures = jobs.flatMap(({ file, text }) => {
    const random = randomFrom(seed + file);
    const nodesIn = (item) => item.split(/<node |<connection /).slice(1);
    const columns = nodesIn(text).flatMap((node) =>
      [...node.matchAll(/<column [^>]*?\bname="(\w+)"/g)].map(([, field]) => ({
        step: /name="UNIQUE_NAME" value="(\w+)"/.exec(node)?.[1] ?? '',
        field,
      })),
    );
    return [1, 2, 3].flatMap(() => {
      const chosen = columns[Math.floor(random() * columns.length)];
      const changed =
        chosen && unlessRefused(() => after(text, { op: 'renameField', ...chosen, name: 'zq_1' }));
      if (!changed) return [];
      count++;
      const naming = new RegExp(
        `<element(?:Value|Parameter field="\\w*COLUMN_LIST")[^>]*(?:elementRef|value)="(?:\\w+[.:])?${chosen.field}"`,
      );
      const hasColumn = (node, name) => new RegExp(`<column [^>]*?\\bname="${name}"`).test(node);
      return (
        nodesIn(changed)
          .filter((node) => hasColumn(node, 'zq_1') && !hasColumn(node, chosen.field))
          .flatMap((node) => naming.exec(node)?.[0] ?? [])
          // An aggregation may make its column from an input that keeps the name.
          .filter(
            (left) =>
              !left.includes('INPUT_COLUMN') ||
              !nodesIn(changed).some((node) => hasColumn(node, chosen.field)),
          )
          .map((left) => ({ file, ...chosen, left }))
      );
    });
  });
  expect(failures.length, JSON.stringify(failures)).toBe(0);
  expect(count).toBeGreaterThan(100);
});
