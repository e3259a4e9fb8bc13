import { describe, expect, test } from 'vitest';
import { open } from '../support/core';
import {
  always,
  entry,
  errorHandler,
  hop,
  job,
  START,
  step,
  transformation,
} from '../support/kettle';

const idle = (text) =>
  open(text)
    .job.steps.filter((each) => each.idle)
    .map(({ name }) => name);
const roles = (text) =>
  open(text).job.hops.map(({ kind, label }) => (label ? `${kind}: ${label}` : kind));

describe('names match as in Kettle', () => {
  test.each([
    ['Sort rows', 'SORT ROWS', true],
    ['a/b', 'a&#x2f;b', true],
    ['a&#47;b', '<![CDATA[a/b]]>', true],
    ['Émile', 'éMILE', true],
    ['ΟΔΟΣ', 'οδος', true],
    ['İl', 'il', true],
    ['straße', 'STRASSE', false],
    ['Sort ', 'Sort', false],
    ['${X}', '${x}', true],
  ])('%j and %j: %s', (defined, used, isMatch) => {
    const [{ to }] = open(transformation(step('A'), step(defined), hop('A', used))).job.hops;
    expect(!!to.target).toBe(isMatch);
  });

  test('tags match in any case, among direct children only', () => {
    const text =
      '<Transformation><STEP><Name>A</Name><steps><step><name>B</name></step></steps></STEP></Transformation>';
    expect(open(text).job.steps.map(({ name }) => name)).toEqual(['A']);
  });

  test('a job entry is its name and copy number, and a copy has the settings of the original', () => {
    const original = entry('Log', 'WRITE_TO_LOG', { logsubject: 'first' });
    const copy = entry('Log', 'WRITE_TO_LOG', { logsubject: 'discarded', nr: 1 });
    const { job: read, findings } = open(
      job(START, original, copy, always('START', 'Log'), always('Log', 'Log', 'Y', { to_nr: 1 })),
    );
    expect(read.hops.map(({ to }) => read.steps.indexOf(to.target))).toEqual([1, 2]);
    expect(read.steps[2].describe().summary).toBe('first');
    expect(findings).toEqual([]);
  });

  test('type ids match in any case and through aliases', () => {
    const { steps } = open(
      transformation(step('A', 'tableinput'), step('B', 'Flatterner'), step('C', 'constructor')),
    ).job;
    expect(steps.map(({ typeName }) => typeName)).toEqual([
      'Table input',
      'Row flattener',
      'constructor',
    ]);
  });
});

test.each([
  ['Y', true],
  ['y', true],
  ['', true],
  ['N', false],
  ['true', false],
  [' Y', false],
])('a hop with enabled=%j is enabled: %s', (value, enabled) => {
  expect(open(transformation(hop('A', 'B', value))).job.hops[0].enabled).toBe(enabled);
});

describe('which steps run', () => {
  const hidden = { GUI: { draw: 'N' } };
  test('a step behind a disabled hop runs if it has an enabled one', () => {
    expect(
      idle(transformation(step('A'), step('B'), step('C'), hop('A', 'B', 'N'), hop('B', 'C'))),
    ).toEqual(['A']);
  });
  test('a step without hops runs unless it is hidden', () => {
    expect(idle(transformation(step('A'), step('B', 'Dummy', hidden)))).toEqual(['B']);
  });
  test('a hidden step with an enabled hop runs', () => {
    expect(idle(transformation(step('A'), step('B', 'Dummy', hidden), hop('A', 'B')))).toEqual([]);
  });
  test('a disabled hop that dangles still counts as a hop', () => {
    expect(idle(transformation(step('A'), hop('A', 'Gone', 'N')))).toEqual(['A']);
  });
  test('a step with remote steps always runs', () => {
    const remote = { ...hidden, remotesteps: { input: { remotestep: { port: 1 } } } };
    expect(idle(transformation(step('A', 'Dummy', remote)))).toEqual([]);
  });
  test('entries run if START reaches them', () => {
    const hops = [always('start', 'A'), hop('A', 'B', 'N'), hop('B', 'C')];
    expect(idle(job(START, entry('A'), entry('B'), entry('C'), ...hops))).toEqual(['B', 'C']);
  });
  test('a conditional hop out of START is never followed', () => {
    expect(idle(job(START, entry('A'), hop('START', 'A')))).toEqual(['A']);
  });
});

describe('kinds of hop', () => {
  const fanOut = (type, settings, ...rest) =>
    roles(
      transformation(
        step('S', type, settings),
        step('A'),
        step('B'),
        hop('S', 'A'),
        hop('S', 'B'),
        ...rest,
      ),
    );

  test('filter', () => {
    expect(fanOut('FilterRows', { send_true_to: 'a', send_false_to: 'B' })).toEqual([
      'true: true',
      'false: false',
    ]);
    expect(fanOut('FilterRows', { send_true_to: 'A' })).toEqual(['true: true', 'main: no rows']);
  });
  test('switch', () => {
    const cases = { case: [1, 2].map((value) => ({ value, target_step: 'A' })) };
    expect(fanOut('SwitchCase', { cases, default_target_step: 'B' })).toEqual([
      'case: 1, 2',
      'case: default',
    ]);
  });
  test('rows are dealt out unless they are copied', () => {
    expect(fanOut('Dummy', {})).toEqual(['main: 1 in 2', 'main: 1 in 2']);
    expect(fanOut('Dummy', { distribute: 'N' })).toEqual(['main', 'main']);
  });
  test('an error hop needs a capital Y and a type that supports it', () => {
    const copying = { distribute: 'N' };
    expect(fanOut('SelectValues', {}, errorHandler('S', 'B'))).toEqual(['main', 'error: error']);
    expect(fanOut('SelectValues', copying, errorHandler('S', 'B', 'y'))).toEqual(['main', 'main']);
    expect(fanOut('SortRows', copying, errorHandler('S', 'B'))).toEqual(['main', 'main']);
  });
  test('lookup and join inputs', () => {
    const fanIn = (type, settings) =>
      roles(
        transformation(
          step('S', type, settings),
          step('A'),
          step('B'),
          hop('A', 'S'),
          hop('B', 'S'),
        ),
      );
    expect(fanIn('StreamLookup', { from: 'B' })).toEqual(['main', 'lookup: lookup']);
    expect(fanIn('MergeJoin', { step1: 'B', step2: 'A' })).toEqual(['main: right', 'main: left']);
  });
  test('in a job, evaluation means nothing on an unconditional hop', () => {
    const failing = { evaluation: 'N' };
    expect(
      roles(job(always('A', 'B', 'Y', failing), hop('A', 'C'), hop('A', 'D', 'Y', failing))),
    ).toEqual(['always', 'success', 'failure']);
  });
});
