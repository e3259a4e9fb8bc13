// A setting that changes a run must change the explanation.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { explain } from '../../server/src/features/explain/explain';
import { hasJobExtension } from '../../server/src/formats';
import { valuesIn } from '../../server/src/model/editor';
import { readDocument } from '../../server/src/workspace/files/document';
import { Workspace } from '../../server/src/workspace/files/workspace';
import { applyEdits } from '../../server/src/text/span';
import { elementsAround } from '../../server/src/xml/element';
import { jsonLines } from '../support/cli';
import { memoryHost, open } from '../support/core';

const corpus = resolve(process.env.CORPUS);
const flipsFile = join(corpus, '../engine/flips.jsonl');

function read(text, file, name) {
  const { document, project } = open(text, {}, { at: basename(file) });
  const step = document.job.steps.findLast((each) => each.name === name);
  const [told] = explain(document, file, project, step).steps;
  return { document, step, told: JSON.stringify(told) };
}

test.runIf(existsSync(flipsFile))(
  'each flag that changes a run of Kettle’s engine changes the explanation',
  () => {
    const flips = jsonLines(readFileSync(flipsFile, 'utf8'));
    const unseen = flips.filter(({ file, step: name, tag, nth, was }) => {
      const text = readFileSync(join(corpus, file), 'utf8').replace(/[«»▮]/g, '');
      const { document, step, told } = read(text, file, name);
      let elements = [elementsAround(document.xml.root, step.span).at(-1)];
      for (const part of tag.split('/'))
        elements = elements.flatMap(({ children }) =>
          children.filter((each) => each.name === part),
        );
      const { contentStart: start, contentEnd: end } = elements[nth];
      expect(text.slice(start, end)).toBe(was);
      const flipped = applyEdits(text, [{ span: { start, end }, text: was === 'Y' ? 'N' : 'Y' }]);
      return read(flipped, file, name).told === told;
    });
    expect(flips.length).toBeGreaterThan(0);
    expect(unseen.map(({ type, tag, was }) => `${type} ${tag} ${was}`)).toEqual([]);
  },
  300_000,
);

/** In the steps that are tried, the card only heeds these with another switch set otherwise. */
const BEHIND_ANOTHER = [
  'TableOutput partitioning_daily',
  'IfNull selectValuesType',
  'tSchemaComplianceCheck CHECKCOLS,0,NULLABLE',
  'tSchemaComplianceCheck CHECKCOLS,0,MAX_LENGTH',
  'tFileOutputXML MAPPING,0,AS_ATTRIBUTE',
  'tMomOutput FAILOVER',
  'tMomOutput IS_TRANSACTED',
];

/** One step of each type, since the steps of a type share their declaration. */
function* oneOfEachType() {
  const seen = new Set();
  for (const file of readdirSync(corpus, { recursive: true }).filter(hasJobExtension).sort()) {
    const text = readFileSync(join(corpus, file), 'utf8').replace(/[«»▮]/g, '');
    const { job, xml } =
      text.length < 150_000
        ? readDocument(text, { path: file, files: new Workspace(memoryHost({})) })
        : {};
    for (const step of job && !xml.problem && !job.isExported ? job.steps : []) {
      const type = `${job.flow} ${step.type}`;
      if (step.idle || seen.has(type)) continue;
      seen.add(type);
      yield { file, text, name: step.name };
    }
  }
}

test('switching any flag that is in effect changes the explanation', () => {
  const unseen = [];
  let count = 0;
  for (const { file, text, name } of oneOfEachType()) {
    const { document, step, told } = read(text, file, name);
    const { editor } = document.job;
    for (const { address, type, stored, isIdle, lock } of valuesIn(editor.settingsOf(step))) {
      const place = type.spelling?.indexOf(stored) ?? -1;
      if (place < 0 || isIdle || lock || type.isCommon || type.isReadOnly || address[1] > 0)
        continue;
      const edits = editor.set(step, address, type.spelling[1 - place]);
      count++;
      if (read(applyEdits(text, edits), file, name).told === told)
        unseen.push(`${step.type} ${address}`);
    }
  }
  console.log(`${count} flags switched`);
  expect(count).toBeGreaterThan(0);
  expect(unseen.filter((each) => !BEHIND_ANOTHER.includes(each))).toEqual([]);
}, 600_000);
