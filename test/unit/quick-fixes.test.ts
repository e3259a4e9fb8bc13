import { expect, test } from 'vitest';
import { readFileSync } from 'node:fs';
import { quickFixesAt } from '../../server/src/features/refactor/quick-fixes';
import { applyEdits } from '../../server/src/text/span';
import { fixes, open, ruleIds } from '../support/core';
import {
  always,
  connection,
  entry,
  errorHandler,
  hop,
  job,
  START,
  step,
  transformation,
} from '../support/kettle';

test('a dangling name is pointed at the closest step, in the escaping of the file', () => {
  const steps = [step('Read'), step('In&#47;out &amp; 中'), step('Other')];
  expect(fixes(transformation(...steps, hop('Read', 'In/ou▮t')))).toEqual({
    'Change to "In/out & 中"': transformation(...steps, hop('Read', 'In&#47;out &amp; 中')),
    'Remove the hop': transformation(...steps),
  });
});

test('in a job, the copy number follows the name', () => {
  const entries = [START, entry('Done', 'SUCCESS', { nr: 2 })];
  expect(fixes(job(...entries, always('START', '▮Done', 'Y', { to_nr: 0 })))).toMatchObject({
    'Change to "Done" (makes "Done" run)': job(
      ...entries,
      always('START', 'Done', 'Y', { to_nr: 2 }),
    ),
  });
});

test('removing or enabling the only, disabled, hop of a step says that it will run', () => {
  const parts = [
    step('Drop table', 'ExecSQL', { connection: 'db' }),
    connection('db'),
    step('A'),
    step('B'),
    hop('A', 'B'),
  ];
  expect(fixes(transformation(...parts, hop('Drop table', 'A', '▮N')))).toEqual({
    'Enable the hop from "Drop table" to "A" (makes "Drop table" run)': transformation(
      ...parts,
      hop('Drop table', 'A'),
    ),
    'Remove the hop (makes "Drop table" run)': transformation(...parts),
  });
});

test('a fix that stops a step says so', () => {
  const parts = [step('A'), step('B'), hop('A', 'B', 'N'), hop('A', '▮Nowhere')];
  expect(Object.keys(fixes(transformation(...parts)))).toContain(
    'Remove the hop (stops "A" from running)',
  );
});

test('a disabled hop with a loose end cannot be enabled', () => {
  expect(Object.keys(fixes(transformation(step('A'), hop('A', 'Gone', '▮N'))))).toEqual([
    'Remove the hop (makes "A" run)',
  ]);
});

test.each(['\n', '\r\n'])(
  'a missing hop is added in the layout of the file (%j), or the replacement is named',
  (lineEnd) => {
    const file = (input) =>
      transformation(
        step('Old'),
        step('New'),
        step('Join', 'MergeJoin', { step1: input }),
        hop('New', 'Join'),
      );
    const added =
      '    <hop>\n      <from>Old</from>\n      <to>Join</to>\n      <enabled>Y</enabled>\n    </hop>\n  </order>';
    const saved = (text) => text.replaceAll('\n', lineEnd);
    expect(fixes(saved(file('▮Old')))).toEqual({
      'Add a hop from "Old" to "Join"': saved(file('Old').replace('  </order>', added)),
      'Change to "New"': saved(file('New')),
    });
  },
);

test.each(['<order/>', '<order></order>', ''])('a hop can be added to %j', (order) => {
  const [steps, handler] = [step('A', 'TableOutput') + step('B'), errorHandler('A', '▮B')];
  const fixed = fixes(`<transformation>${steps}${handler}${order}</transformation>`)[
    'Add a hop from "A" to "B"'
  ];
  expect(fixed).toBe(
    `<transformation>${steps}${errorHandler('A', 'B')}<order>${hop('A', 'B')}</order></transformation>`,
  );
});

test('a connection name is corrected', () => {
  const file = (name) =>
    transformation(connection('Sales'), step('S', 'TableInput', { connection: name }));
  expect(fixes(file('Sa▮le'))).toEqual({ 'Change to "Sales"': file('Sales') });
});

test('a renamed step is offered, and a step that would repeat a hop or close a loop is not', () => {
  const offered = (...parts) => Object.keys(fixes(transformation(...parts)));
  expect(
    offered(
      step('In'),
      step('Keep valid'),
      step('Out'),
      hop('In', '▮Filter'),
      hop('Filter', 'Out'),
    )[0],
  ).toBe('Change to "Keep valid"');
  expect(offered(step('Sort'), step('B'), hop('Sort', 'B'), hop('B', '▮Sort 2'))).toEqual([
    'Remove the hop',
  ]);
  expect(offered(step('In'), step('Out 1'), hop('In', 'Out 1'), hop('In', '▮Out 2'))).toEqual([
    'Remove the hop',
  ]);
});

test('an empty input of a join is an error, and gets the step that is connected', () => {
  const file = (second) =>
    transformation(
      step('A'),
      step('B'),
      hop('A', 'J'),
      hop('B', 'J'),
      step('J', 'MergeJoin', { step1: 'A', step2: second }),
    );
  expect(fixes(file('▮'))).toEqual({ 'Change to "B"': file('B') });
});

test('the quick fixes clear the example of faults, and none brings an error', () => {
  let text = readFileSync('examples/faults.ktr', 'utf8');
  const titles = [];
  for (let round = 0; round < 20; round++) {
    const { document, findings, project } = open(text);
    const errors = (all) => all.filter(({ severity }) => severity === 'error').length;
    const offered = quickFixesAt(document, findings, document.job.span, project);
    for (const { edits, title } of offered)
      expect(errors(open(applyEdits(text, edits)).findings), title).toBeLessThanOrEqual(
        errors(findings),
      );
    if (offered.length === 0) break;
    titles.push(offered[0].title);
    text = applyEdits(text, offered[0].edits);
  }
  expect(ruleIds(text)).toEqual([]);
  expect(titles).toEqual(
    expect.arrayContaining([
      'Replace it with ${SHOP_PASSWORD}; set that in kettle.properties',
      'Clear the target for false rows',
      'Switch the error handling off',
    ]),
  );
});

test('a step without a hop can be deleted, unless another one names it', () => {
  const file = (...more) =>
    transformation(step('a', 'DataGrid'), step('b'), hop('a', 'b'), ...more);
  expect(fixes(file(step('▮lone')))).toEqual({ 'Delete "lone"': file() });
  expect(
    fixes(file(step('▮lone'), step('c', 'StreamLookup', { from: 'lone' }), hop('b', 'c'))),
  ).toEqual({});
});
