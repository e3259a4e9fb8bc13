import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { completionsAt } from '../../server/src/features/navigation/completion';
import { codeBlocksOf } from '../../server/src/features/refactor/embedded-code';
import { applyEdits } from '../../server/src/text/span';
import { readDocument } from '../../server/src/workspace/files/document';
import { openIn } from '../support/core';
import {
  connection,
  HERE,
  hop,
  info,
  parameters,
  runs,
  started,
  step,
  tag,
  transformation,
} from '../support/kettle';
import { context, item, node, runJob, saved } from '../support/talend';

describe('completion', () => {
  /** Asserts that choosing the label turns what is typed into what is expected. */
  function check(filesWith, typed, label, expected) {
    const { document, cursor, project, text } = openIn(filesWith(typed));
    const all = completionsAt(document, cursor, project);
    const { edits } = all.find((completion) => completion.label === label);
    expect(edits[0].span.start <= cursor && cursor <= edits[0].span.end).toBe(true);
    expect(applyEdits(text, edits)).toBe(Object.values(filesWith(expected))[0]);
    return all.map((completion) => completion.label);
  }

  test.each(['▮', 'A▮', 'A&amp;▮x'])('of a step after "%s"', (typed) => {
    const files = (name) => ({
      'a.ktr': transformation(step('A&amp;B'), step('C'), hop('C', name)),
    });
    expect(check(files, typed, 'A&B', 'A&amp;B')).toEqual(['A&B', 'C']);
  });

  test('of a connection, also from a shared file', () => {
    const files = (name) => ({
      'a.ktr': transformation(connection('own'), step('In', 'TableInput', { connection: name })),
      'shared.xml': tag('sharedobjects', connection('R&amp;D')),
    });
    expect(check(files, '▮', 'R&D', 'R&amp;D')).toEqual(['own', 'R&D']);
  });

  test.each([
    ['x/${▮', 'x/${DAY}'],
    ['${D▮/a.csv', '${DAY}/a.csv'],
    ['${▮}', '${DAY}'],
    ['${D▮x}/${B}', '${DAY}/${B}'],
    ['&#x24;&#x7b;▮', '&#x24;&#x7b;DAY&#x7d;'],
  ])('of a caller’s variable in %s', (typed, expected) => {
    const files = (filename) => ({
      'c.ktr': transformation(
        info('c', parameters({ OWN: '' })),
        step('In', 'CsvInput', { filename }),
      ),
      'a.kjb': started(runs('C', `${HERE}/c.ktr`), parameters({ DAY: '' })),
      'other.kjb': started(parameters({ FAR: '' })),
    });
    const labels = check(files, typed, 'DAY', expected);
    expect(labels.slice(0, 2)).toEqual(['OWN', 'DAY']);
    expect(labels).not.toContain('FAR');
  });

  test.each(['▮', `${HERE}/s▮`])('of a called file after "%s"', (typed) => {
    const files = (filename) => ({
      'a.kjb': started(runs('C', filename)),
      'sub/R&D.ktr': transformation(),
      'b.kjb': started(),
    });
    expect(check(files, typed, 'R&D.ktr', `${HERE}/sub/R&amp;D.ktr`)).toEqual(['R&D.ktr']);
  });

  test('of the callee’s parameters', () => {
    const files = (name) => ({
      'a.kjb': started(runs('C', `${HERE}/c.ktr`, { [name]: '1' })),
      'c.ktr': transformation(info('c', parameters({ DAY: '' }))),
    });
    expect(check(files, '▮', 'DAY', 'DAY')).toEqual(['DAY']);
  });

  test('of a context variable, a connection component and a job in Talend', () => {
    const code = (CODE) =>
      saved('a', item(context('Default', { name: 'inbox' }), node('tJava_1', { CODE })));
    expect(check(code, '"a" + context.▮;', 'inbox', '"a" + context.inbox;')).toEqual(['inbox']);
    const commit = (CONNECTION) =>
      saved(
        'a',
        item(node('tMysqlConnection_1'), node('tJava_1'), node('tMysqlCommit_1', { CONNECTION })),
      );
    expect(check(commit, '▮', 'tMysqlConnection_1', 'tMysqlConnection_1')).toEqual([
      'tMysqlConnection_1',
    ]);
    const call = (label) => ({
      ...saved('a', item(runJob('tRunJob_1', label === 'load' ? '_load' : '_x', { label }))),
      ...saved('load', item()),
    });
    expect(check(call, 'l▮', 'load', 'load')).toEqual(['load']);
  });

  test('offers nothing on a definition or in other text', () => {
    for (const text of [
      transformation(step('▮A')),
      transformation(step('A', 'Dummy', { description: '▮' })),
    ]) {
      const { document, cursor, project } = openIn({ 'a.ktr': text });
      expect(completionsAt(document, cursor, project)).toEqual([]);
    }
  });
});

describe('embedded code', () => {
  const blockOf = (text) => codeBlocksOf(readDocument(text, { path: undefined }))[0];
  const save = (text, code) => applyEdits(text, blockOf(text).code.write(code));
  const kettle = (sql) => transformation(step('In', 'TableInput', { sql }));
  const talend = (QUERY) => item(node('tMysqlInput_1', { QUERY }));

  test.each([
    ['a &lt; b', 'a < b', 'a <= b & c', 'a &lt;= b &amp; c'],
    [
      'a&#xd;&#xa;b&#x2f;c',
      'a\nb/c',
      'a\nx(y)\nb/c',
      'a&#xd;&#xa;x&#x28;y&#x29;&#xd;&#xa;b&#x2f;c',
    ],
    ['a\r\nb&#13;\nc', 'a\nb\nc', 'x\r\na\r\nb\r\nc', 'x\r\na\r\nb&#13;\nc'],
    ['<![CDATA[a < b]]>', 'a < b', 'a < c & d', '<![CDATA[a < c & d]]>'],
    ['<![CDATA[a < b]]>', 'a < b', 'a < b[c[0]]>1', 'a &lt; b[c[0]]&gt;1'],
    ['a[b[1]] > 2', 'a[b[1]] > 2', 'a[b[1]]> 2', 'a[b[1]]&gt; 2'],
    ['a[b[1] > 2]>3', 'a[b[1] > 2]>3', 'a[b[1]]>3', 'a[b[1]]&gt;3'],
    ['😀', '😀', '😁', '😁'],
    ['', '', 'a<b', 'a&lt;b'],
  ])('Kettle: %j', (written, shown, typed, expected) => {
    expect(blockOf(kettle(written)).code.read()).toBe(shown);
    expect(blockOf(kettle(written)).code.write(shown)).toEqual([]);
    expect(save(kettle(written), typed)).toBe(kettle(expected));
  });

  test.each([
    [
      '"select \\"a\\"\nfrom t"',
      'select "a"\nfrom t',
      'select "a", "b"\nfrom t',
      '"select \\"a\\", \\"b\\"\nfrom t"',
    ],
    ['"a "+context.t+" b"', 'a ${context.t} b', 'a ${context.t} c', '"a "+context.t+" c"'],
    ['"a "+context.t+" b"', 'a ${context.t} b', 'a ${context.u} b', '"a " + context.u + " b"'],
    ['"a " +\n "b"', 'a b', 'a b ${hivevar:x}', '"a " +\n "b ${hivevar:x}"'],
    ['"a "+m.get("x")+" b"', 'a ${m.get("x")} b', 'a ${m.get("y")} b', '"a " + m.get("y") + " b"'],
    ['"a "+one+" b"', 'a ${one} b', 'a ${two} b', '"a " + two + " b"'],
    ['"a b"', 'a b', 'a ${x ? "y" : "z"} b', '"a " + (x ? "y" : "z") + " b"'],
    ['"a b"', 'a b', 'a ${f(x)} b', '"a " + f(x) + " b"'],
    ['"a b"', 'a b', 'a ${r.n + 1} b', '"a " + (r.n + 1) + " b"'],
    ['', '', 'select "a"', '"select \\"a\\""'],
    ['"a " + f("}")', 'a ${f("}")}', 'a ${f("}")} b', '"a " + f("}") + " b"'],
    ['context.t + " b"', '${context.t} b', 'a ${context.t} b', '"a " + context.t + " b"'],
    ['"a\\nb"', 'a\nb', 'a\nb\nc', '"a\\nb\\nc"'],
  ])('Talend: %j', (written, shown, typed, expected) => {
    expect([blockOf(talend(written)).language, blockOf(talend(written)).code.read()]).toEqual([
      'sql',
      shown,
    ]);
    expect(save(talend(written), typed).replaceAll('&#xa;', '&#xA;')).toBe(talend(expected));
  });

  test.each(['context.query', '"a" /* why */ + "b"', 'x ? "a" : "b"', '"${context.a}"'])(
    '%s opens as the Java that it is',
    (written) => {
      expect([blockOf(talend(written)).language, blockOf(talend(written)).code.read()]).toEqual([
        'java',
        written,
      ]);
    },
  );

  test('each script of a step has its language and its name', () => {
    const scripts = ['Start', 'Rows'].map((name) => ({
      jsScript_name: name,
      jsScript_script: 'x',
    }));
    const text = transformation(
      step('Js', 'ScriptValueMod', { jsScripts: { jsScript: scripts } }),
      step('F', 'JavaFilter', { condition: 'true' }),
    );
    expect(
      codeBlocksOf(readDocument(text, { path: undefined })).map(
        ({ title, language }) => `${title}: ${language}`,
      ),
    ).toEqual(['Js, Start: javascript', 'Js, Rows: javascript', 'F: java']);
  });

  test('whatever is typed reads back the same', () => {
    const pieces = [
      'a',
      ' ',
      '\n',
      '\t',
      '"',
      "'",
      '\\',
      '<',
      '&',
      ']]>',
      '😀',
      '${context.t}',
      '${',
      '}',
      '+',
    ];
    const code = fc
      .array(fc.constantFrom(...pieces), { maxLength: 8 })
      .map((parts) => parts.join(''));
    const starts = [
      kettle('a&#xd;&#xa;b'),
      kettle('<![CDATA[a]]>'),
      talend('"a"'),
      talend('context.t+"a"+context.t'),
      talend('"a"+" "+context.t+"\\"a"'),
    ];
    fc.assert(
      fc.property(fc.constantFrom(...starts), code, code, (start, first, second) => {
        const once = save(start, first);
        expect(blockOf(once).code.read()).toBe(first);
        expect(blockOf(save(once, second)).code.read()).toBe(second);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
