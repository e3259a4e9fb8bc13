import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listingOf } from '../../server/src/features/diff/listing';
import { rename } from '../../server/src/features/refactor/rename';
import { hasJobExtension } from '../../server/src/formats';
import { Redactor } from '../../server/src/secrets/gate';
import { Refusal } from '../../server/src/text/refusal';
import { applyEdits } from '../../server/src/text/span';
import { readDocument } from '../../server/src/workspace/files/document';
import { compare } from '../support/diff';
import {
  childrenOf,
  domOf,
  randomFrom,
  restyled,
  shuffleKettle,
  shuffleTalend,
  textOf,
  valueOf,
} from '../support/resaving';

const corpus = process.env.CORPUS;
const seed = process.env.SEED ?? '';
const jobs = readdirSync(corpus, { recursive: true })
  .filter(hasJobExtension)
  .map((file) => ({ file, text: readFileSync(join(corpus, file), 'utf8') }))
  .filter(({ file, text }) => {
    const { job, xml } = readDocument(text, { path: file });
    return job && !xml.problem;
  })
  .map((job) => ({ ...job, isTalend: job.file.endsWith('.item') }));

const expectNone = (failures) => expect(failures.length, JSON.stringify(failures)).toBe(0);
const pick = (items, random) => items[Math.floor(random() * items.length)];
const listed = (version) =>
  version
    .sides()
    .flatMap((side) => listingOf(side, { redactor: new Redactor(), stampOf: () => '' }));

test('shuffling, moving, escaping and indenting a job in another way is no change', () => {
  const failures = jobs.flatMap(({ file, text, isTalend }) => {
    const dom = domOf(text);
    (isTalend ? shuffleTalend : shuffleKettle)(dom.documentElement, randomFrom(seed + file));
    const { changes, before, after } = compare(text, restyled(dom));
    const [oldLines, newLines] = [before, after].map(listed);
    const differing = newLines.find((line, index) => line !== oldLines[index]);
    return changes[0] || differing ? { file, change: JSON.stringify(changes[0]), differing } : [];
  });
  expectNone(failures);
});

// Written from the description of the formats, and not from the product's own lists.
const KETTLE_NOISE =
  /^(?:[xy]loc|loadbalance|abort_with_error|is_command|fileNameInField|(?:created|modified)_\w+|enabled|evaluation|unconditional|\w*_?nr)$/;
const TALEND_NOISE =
  /^(?:SCREEN_|START$|UPDATE_COMPONENTS|JAVA_LIBRARY_PATH|CURRENT_OS|TRACES_|UNIQUE_NAME|NOTE$)/;

const isIdleLogColumn = ({ parentNode: table }) =>
  /-log-table$/.test(table.tagName) && !valueOf(table, 'table');

function kettleValues(root) {
  return [...root.getElementsByTagName('*')]
    .filter(
      (each) =>
        !childrenOf(each).length && each.textContent.trim() && !KETTLE_NOISE.test(each.tagName),
    )
    .filter(({ parentNode }) => !isIdleLogColumn(parentNode))
    .filter(({ parentNode, tagName }) => parentNode.tagName !== 'notepad' || tagName === 'note')
    .filter(
      ({ parentNode }) =>
        !/explorerState/.test(
          parentNode.parentNode.firstChild?.nextSibling?.textContent +
            parentNode.firstChild.nextSibling?.textContent,
        ),
    )
    .map((each) => ({ name: each.tagName, append: (text) => (each.textContent += text) }));
}

function talendValues(root) {
  const ATTRIBUTES = {
    elementParameter: ['value'],
    elementValue: ['value'],
    contextParameter: ['value', 'type'],
    column: ['name', 'type', 'nullable', 'pattern'],
    mapperTableEntries: ['name', 'expression'],
    children: ['name', 'expression'],
  };
  return [...root.getElementsByTagName('*')].flatMap((each) => {
    const parameter = each.localName === 'elementValue' ? each.parentNode : each;
    const isNoise =
      parameter.localName === 'elementParameter' &&
      (TALEND_NOISE.test(parameter.getAttribute('name')) ||
        /^(?:LABEL|IMAGE)$/.test(parameter.getAttribute('field')) ||
        /^(?:note|subjob)$/.test(parameter.parentNode.localName) ||
        (parameter.parentNode.localName === 'connection' &&
          parameter.getAttribute('name') === 'ACTIVATE'));
    return (isNoise ? [] : (ATTRIBUTES[each.localName] ?? []))
      .filter((name) => each.getAttribute(name))
      .map((name) => ({
        name:
          name === 'value' ? (each.getAttribute('elementRef') ?? each.getAttribute('name')) : name,
        append: (text) => each.setAttribute(name, each.getAttribute(name) + text),
      }));
  });
}

test('a value that is altered gives a change that shows it, or names it if it is masked', () => {
  const failures = jobs.flatMap(({ file, text, isTalend }) => {
    const dom = domOf(text);
    const value = pick(
      (isTalend ? talendValues : kettleValues)(dom.documentElement),
      randomFrom(seed + file),
    );
    value?.append('zq9');
    const shown = JSON.stringify(compare(text, textOf(dom)).changes);
    const isNamed =
      !value ||
      shown.includes('zq9') ||
      (/"secret"|••••/.test(shown) && shown.includes(value.name));
    return isNamed ? [] : { file, name: value.name, shown: shown.slice(0, 400) };
  });
  expectNone(failures);
});

test('renaming a step is exactly one change', () => {
  let renamed = 0;
  const failures = jobs.flatMap(({ file, text }) => {
    const { before, project } = compare(text, undefined);
    const { document } = before;
    const step = pick(document.job.steps, randomFrom(seed + file));
    if (!step) return [];
    let edits;
    try {
      project.files.openTexts.set(document.path, text);
      edits = rename(document, step.nameSpan.start, `${step.name}_zq`, project).files[0].edits;
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
    renamed++;
    const { changes, consequences } = compare(text, applyEdits(text, edits));
    const messages = [...changes, ...consequences].map(({ message }) => message);
    const isOne =
      messages.length === 1 &&
      changes[0].kind === 'step-renamed' &&
      changes[0].oldName === step.name;
    return isOne ? [] : { file, name: step.name, messages };
  });
  expectNone(failures);
  expect(renamed).toBeGreaterThan(jobs.length * 0.9);
});
