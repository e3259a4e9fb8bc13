import { expect, test } from 'vitest';
import { previewOf } from '../../server/src/features/graph/xml-preview';
import { selectRows } from '../../server/src/xml/sample';
import { open } from '../support/core';
import { HERE, step, transformation } from '../support/kettle';
import { item, node } from '../support/talend';

function previewIn(text, sample) {
  const { document, job, project } = open(text, { 'jobs/shop.xml': sample });
  return previewOf(document, job.steps[0].id, undefined, project, selectRows);
}

const FIELDS = [
  { name: 'name', xpath: 'name' },
  { name: 'shop', xpath: '../@id' },
];
const preview = (sample, settings = {}, field = FIELDS) =>
  previewIn(
    transformation(
      step('Get', 'getXMLData', {
        file: { name: `${HERE}/shop.xml` },
        loopxpath: '/shop/item',
        fields: { field },
        ...settings,
      }),
    ),
    sample,
  );
const rowsOf = async (...args) => (await preview(...args)).table.rows;
const TWO =
  '<shop id="7"><item n="1"><name> a </name></item><item n="2"/><city n="2">Ulm</city></shop>';

test('it reads the declared encoding, and the keys of parents', async () => {
  const sample =
    '<?xml version="1.0" encoding="ISO-8859-1"?><shop id="7"><item><name>Café</name></item><item/></shop>';
  expect(await rowsOf(Buffer.from(sample, 'latin1'))).toEqual([
    ['Café', '7'],
    ['', '7'],
  ]);
});

test('it knows the prefixes of the sample', async () => {
  const sample = '<s:shop xmlns:s="urn:s"><s:item/><item/></s:shop>';
  expect((await preview(sample, { loopxpath: '/s:shop/s:item' })).rowCount).toBe(1);
});

test('Kettle’s repeat, trim, limit and tokens apply', async () => {
  expect(await rowsOf(TWO, {}, [{ ...FIELDS[0], repeat: 'Y', trim_type: 'both' }])).toEqual([
    ['a'],
    ['a'],
  ]);
  expect(await preview(TWO, { limit: 1, loopxpath: 'shop/item' })).toMatchObject({
    rowCount: 1,
    table: { rows: [[' a ', '7']] },
  });
  const fields = [
    { name: 'n', xpath: 'n', element_type: 'attribute' },
    { name: 'city', xpath: '../city[@n=@_N-]' },
  ];
  expect(await rowsOf(TWO, { usetoken: 'Y' }, fields)).toEqual([
    ['1', ''],
    ['2', 'Ulm'],
  ]);
  expect((await preview(TWO, { prunePath: '/shop/item' })).notice).toContain('prunes');
});

test.each([
  [{}, []],
  [{ IGNORE_NS: true }, [['a'], ['b']]],
  [{ IGNORE_NS: true, LIMIT: '1' }, [['a']]],
])('Talend’s settings %j apply', async (settings, rows) => {
  const text = item(
    node('tFileInputXML_1', {
      FILENAME: '"C:/data/shop.xml"',
      LOOP_QUERY: '"/shop/item"',
      MAPPING: [{ SCHEMA_COLUMN: 'name', QUERY: '"name"' }],
      ...settings,
    }),
  );
  const sample =
    '<s:shop xmlns:s="urn:s"><s:item><s:name>a</s:name></s:item><s:item><s:name>b</s:name></s:item></s:shop>';
  expect((await previewIn(text, sample)).table.rows).toEqual(rows);
});

test('an internal entity is expanded', async () => {
  const sample =
    '<!DOCTYPE shop [<!ENTITY a "Acme"><!ENTITY co "&a; &amp; Co">]><shop><item><name>&co;<![CDATA[&a;]]></name></item></shop>';
  expect(await rowsOf(sample)).toEqual([['Acme & Co&a;', '']]);
});

test.each([
  ['<shop>\n\n<item></shop>', {}, /not well-formed XML in line 3/],
  ['<shop/>', { loopxpath: '/shop[' }, /loop XPath fails/],
  ['<!DOCTYPE shop [<!ENTITY e SYSTEM "other.xml">]><shop>&e;</shop>', {}, /another file/],
  ['<!DOCTYPE shop [<!ENTITY e "&e;&e;">]><shop>&e;</shop>', {}, /expand to more/],
])('%j gets a notice', async (sample, settings, notice) => {
  expect((await preview(sample, settings)).notice).toMatch(notice);
});

test.each(['/shop/item', '//item'])(
  'many records at %s give the first 500, in order',
  async (loopxpath) => {
    const items = Array.from(
      { length: 30_000 },
      (_, index) => `<item><name>${index}</name></item>`,
    );
    const { rowCount, table } = await preview(`<shop id="7">${items.join('')}</shop>`, {
      loopxpath,
    });
    expect([rowCount, table.rows.length, table.rows[0], table.rows[499]]).toEqual([
      30_000,
      500,
      ['0', '7'],
      ['499', '7'],
    ]);
  },
);
