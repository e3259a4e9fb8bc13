import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { leadingText } from '../../server/src/xml/element';
import { parseXml } from '../../server/src/xml/parse';
import { buildTree } from '../../server/src/xml/tree';
import { validate } from '../../server/src/xml/validate';
import { open } from '../support/core';
import { hop, step, transformation } from '../support/kettle';
import { unmark } from '../support/markers';

describe('a damaged file gets one finding, at the cause', () => {
  test.each([
    ['empty', '«»', /empty/],
    ['blank', '«» \n', /empty/],
    ['binary', 'PK«\0»\0', /binary/],
    ['plain text', '«h»ello', /outside the root/],
    ['half-typed tag', '<job>\n  «<na»\n  <name>x</name>\n</job>', /not a complete tag/],
    ['unclosed element', '<job>\n  «<name>»x\n  <a/>\n</job>', /<name> is never closed/],
    ['mistyped end tag', '<job><name>x«</nam>»</job>', /<\/nam> has no start tag/],
    ['cut after a tag', '<job><a>1</a«>»\n', /ends before <job> is closed/],
    ['cut inside a tag', '<job><a>1«</»', /ends before <a> is closed/],
    ['bare ampersand', '<job><a>x «&» y</a></job>', /&amp;/],
    ['HTML entity', '<job>«&nbsp;»</job>', /no such entity/],
    ['reference to a control character', '<job>«&#1;»</job>', /does not allow/],
    ['control character', '<?xml version="1.0"?><job>\n a«\u0001»</job>', /control character/],
    [
      'control character on the first line',
      '<?xml version="1.0"?><job>«\u0001»</job>',
      /control character/,
    ],
    ['less-than sign in SQL', '<job><sql>a «< 1»</sql></job>', /&lt;/],
    ['end of CDATA in text', '<job>a[b[1«]»]>2</job>', /must be written/],
    ['non-breaking space in a tag', '<job><a«\u00a0»b="c"/></job>', /non-breaking space/],
    ['open comment', '<job>«<!--» note\n<a/></job>', /never closed/],
    ['open CDATA', '<job><a>«<![CDATA[»x</a></job>', /never closed/],
    ['text after the root', '<job></job>\n«x»', /outside the root/],
    [
      'DOCTYPE',
      '«<!DOCTYPE» job [<!ENTITY x SYSTEM "file:///etc/passwd">]><job>&x;</job>',
      /DOCTYPE/,
    ],
    [
      'wrong encoding',
      '<?xml version="1.0" encoding="ISO-8859-1"?><job>«\ufffd»</job>',
      /Reopen it as ISO-8859-1/,
    ],
  ])('%s', (_, marked, message) => {
    const { findings, spans } = open(marked);
    expect(findings).toMatchObject([
      { rule: { id: 'malformed-xml' }, span: spans[0], severity: 'error' },
    ]);
    expect(findings[0].message).toMatch(message);
  });

  test('nesting beyond the limit', () => {
    const text = `<job>${'<a>'.repeat(50_000)}${'</a>'.repeat(50_000)}</job>`;
    expect(parseXml(text).problem.message).toMatch(/nests more than/);
  });

  test.each([
    ['whole', '«<<<<<<< HEAD»\n<a/>\n=======\n<b/>\n>>>>>>> theirs\n'],
    ['with a base', '«<<<<<<< HEAD»\n<a/>\n||||||| base\n<c/>\n=======\n<b/>\n>>>>>>> theirs\n'],
    ['with CRLF', '«<<<<<<< HEAD»\r\n<a/>\r\n=======\r\n<b/>\r\n>>>>>>> theirs\r\n'],
    ['half resolved', '<a/>\n«>>>>>>> theirs»\n'],
    ['inside CDATA', '<a><![CDATA[\n«<<<<<<< HEAD»\n1\n=======\n2\n>>>>>>> theirs\n]]></a>'],
  ])('a merge conflict, %s', (_, body) => {
    const { findings, spans, document } = open(`<job>\n${body}</job>`);
    expect(findings).toMatchObject([{ rule: { id: 'merge-conflict' }, span: spans[0] }]);
    expect(document.xml.root.children.map(({ name }) => name)).toEqual(['a']);
  });
});

test.each([
  ['an underline in a note', '<a>Title\n=======\ntext</a>'],
  ['a banner in code', '<a><![CDATA[\n>>>>>>> step 2\n]]></a>'],
  ['markup in CDATA and comments', '<a><![CDATA[ <b> & <!DOCTYPE ]]><!-- <c> & --></a>'],
  ['an undeclared prefix', `<a><v xsi:type='x' b="1 > 0"/></a>`],
  ['names that JavaScript reserves', '<a><constructor/><prototype>1</prototype><toString/></a>'],
  ['a byte order mark', '\ufeff<?xml version="1.0"?><a/>'],
])('%s is well-formed', (_, text) => {
  expect(parseXml(text)).toMatchObject({ root: { name: 'a' }, problem: undefined });
});

test.each([
  [' a ', ' a '],
  ['a&#47;b&#x2f;&amp;lt;&#20013;', 'a/b/&lt;中'],
  ['a\r\nb&#xd;', 'a\nb\r'],
  ['a<!-- note -->b', 'ab'],
  ['<![CDATA[a &amp; <b>]]>lost', 'a &amp; <b>'],
  ['<!-- note --><![CDATA[a]]>', 'a'],
  ['a<b>c</b>', 'a'],
])('the value of %j is %j', (content, value) => {
  expect(leadingText(parseXml(`<v k="a>b">${content}</v>`).root)).toBe(value);
});

describe('the intact steps of a damaged file keep their places', () => {
  const whole = transformation(
    hop('A', 'C'),
    step('«A»'),
    step('B', 'Dummy', { x: 'HERE' }),
    step('«C»'),
  );
  test.each([
    ['a half-typed tag', whole.replace('HERE', '<ha')],
    ['an unclosed element', whole.replace('HERE', '<y>')],
    ['a missing end of step', whole.replace('HERE</x></step>', '</x>')],
    ['an open comment', whole.replace('HERE', '<!--')],
    ['a cut', whole.replace('</transformation>', '<step><na')],
  ])('%s', (_, marked) => {
    const { job, spans } = open(marked);
    expect([job.hops[0].from.target.nameSpan, job.hops[0].to.target.nameSpan]).toEqual(spans);
  });
});

test.each([
  ['<r><!--', '--></r>', []],
  ['<r><x>', '</x></r>', ['x']],
  ['<r><c/>', '<c/></r>', ['c', 'a', 'b', 'c']],
])('sections that are still there count by where they now lie: %s', (head, tail, names) => {
  const sections = '<a>1</a><b>2</b>';
  const { root } = parseXml(`${head}${sections}${tail}`, parseXml(`<r>${sections}</r>`));
  expect(root.children.map(({ name }) => name)).toEqual(names);
});

test('offsets are right after CRLF and characters outside the BMP', () => {
  const { text, spans } = unmark('<a>\r\n<b>😀</b>\r\n«<c>\r\n</c>»</a>');
  expect(parseXml(text).root.children[1]).toMatchObject(spans[0]);
});

test.each(['load_dim_customer.ktr', 'talend/process/snapshot_customers_0.1.item'])(
  'reading only what changed or is new gives what the libraries give for all of %s',
  (file) => {
    const original = readFileSync(`examples/${file}`, 'utf8');
    const before = parseXml(original);
    const insertions = [
      '',
      'x',
      '<',
      '>',
      '&',
      '&amp;',
      '<a/>',
      '</name><name>',
      '\r\n',
      '<!--',
      '-->',
      '</a><a>',
      ']]>',
      '<?pi <copies>1</copies> ?>',
      '<![CDATA[<copies>1</copies>]]>',
      '<?xml version="1.0"?>',
    ];
    const shape = (element) =>
      element && {
        ...element,
        source: element.source.length,
        children: element.children.map(shape),
      };
    fc.assert(
      fc.property(
        fc.array(
          fc.tuple(
            fc.nat(original.length),
            fc.nat(30),
            fc.constantFrom(...insertions),
            fc.boolean(),
          ),
          { minLength: 1, maxLength: 3 },
        ),
        (edits) => {
          const text = edits.reduce((old, [place, removed, inserted, isBetweenTags]) => {
            const at = isBetweenTags ? old.indexOf('\n', place) + 1 : place;
            return old.slice(0, at) + inserted + old.slice(at + (removed > 10 ? 0 : removed));
          }, original);
          const fresh = parseXml(text);
          const isWellFormed = !validate(text);
          expect(!fresh.problem).toBe(isWellFormed);
          if (isWellFormed)
            expect(JSON.stringify(shape(fresh.root))).toBe(
              JSON.stringify(shape(buildTree(text)[0])),
            );
          for (const reused of [parseXml(text, before), parseXml(text)]) {
            expect(reused.problem).toEqual(fresh.problem);
            expect(JSON.stringify(shape(reused.root))).toBe(JSON.stringify(shape(fresh.root)));
          }
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  },
);
