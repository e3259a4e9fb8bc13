import { describe, expect, test } from 'vitest';
import { Refusal } from '../../server/src/text/refusal';
import { applyEdits } from '../../server/src/text/span';
import { open } from '../support/core';
import { step, transformation } from '../support/kettle';
import { item, node } from '../support/talend';

function after(text, address, stored) {
  const { job } = open(text);
  return applyEdits(text, job.editor.set(job.steps[0], address, stored));
}
const squeezed = (text) => text.replace(/>\s+</g, '><');

describe('a Kettle setting', () => {
  const output = (settings) => transformation(step('s', 'TableOutput', settings));
  const columns = (...field) => ({ fields: { field } });

  // prettier-ignore
  test.each([
    [{ table: 'a' }, ['table'], 'b & c', { table: 'b &amp; c' }],
    [{}, ['truncate'], 'Y', { truncate: 'Y' }],
    [{}, ['partitioning/method'], 'none', { partitioning: { method: 'none' } }],
    [{ partitioning: { schema_name: 'x' } }, ['partitioning/method'], 'none', { partitioning: { schema_name: 'x', method: 'none' } }],
    [columns({ column_name: 'a' }, { column_name: 'b' }), ['fields/field', 1, 'column_name'], 'c', columns({ column_name: 'a' }, { column_name: 'c' })],
    [columns({ column_name: 'a' }), ['fields/field', 0, 'stream_name'], 'b', columns({ column_name: 'a', stream_name: 'b' })],
  ])('in %j, %j is set to %j', (settings, address, stored, expected) => {
    expect(squeezed(after(output(settings), address, stored))).toBe(squeezed(output(expected)));
  });

  test('an empty tag gets the value', () => {
    expect(
      after(output({ table: '' }).replace('<table></table>', '<table/>'), ['table'], 'a'),
    ).toBe(output({ table: 'a' }));
  });

  test.each([[['fields/field', 1, 'column_name']], [['fields']], [['a><b']]])(
    '%j is refused',
    (address) => {
      expect(() => after(output(columns({ column_name: 'a' })), address, 'x')).toThrow(Refusal);
    },
  );
});

describe('a Talend setting', () => {
  const sort = (settings) => item(node('tSortRow_1', settings));

  // prettier-ignore
  test.each([
    [{ TEMPFILE: '"a"' }, ['TEMPFILE'], '"b" + c', { TEMPFILE: '"b" + c' }],
    [{}, ['ACTIVATE'], 'false', { ACTIVATE: false }],
    [{ CRITERIA: [{ COLNAME: 'a' }, { COLNAME: 'b' }] }, ['CRITERIA', 1, 'COLNAME'], 'c', { CRITERIA: [{ COLNAME: 'a' }, { COLNAME: 'c' }] }],
    [{ CRITERIA: [{ COLNAME: 'a' }] }, ['CRITERIA', 0, 'ORDER'], 'desc', { CRITERIA: [{ COLNAME: 'a', ORDER: 'desc' }] }],
  ])('in %j, %j is set to %j', (settings, address, stored, expected) => {
    expect(squeezed(after(sort(settings), address, stored))).toBe(squeezed(sort(expected)));
  });

  test.each([[['CRITERIA']], [['CRITERIA', 3, 'COLNAME']]])('%j is refused', (address) => {
    expect(() => after(sort({ CRITERIA: [{ COLNAME: 'a' }] }), address, 'x')).toThrow(Refusal);
  });
});
