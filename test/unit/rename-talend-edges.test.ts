// In these fixtures, «…» marks what must change. All other text must stay.
import { describe, expect, test } from 'vitest';
import { followMoves } from '../../server/src/features/refactor/move';
import { rename } from '../../server/src/features/refactor/rename';
import { textsAfter } from '../support/changes';
import { openIn } from '../support/core';
import { context, item, link, node, PROJECT, runJob, saved, schema } from '../support/talend';

/** Returns the doubts. */
function checkRename(newName, ...parts) {
  const text = item(...parts);
  const { document, cursor, project } = openIn(saved('job', text.replace(/[«»]/g, '')));
  const change = rename(document, cursor, newName, project);
  const texts = new Map(textsAfter(change, (path) => project.files.textOf(path)));
  expect([...texts.values()]).toEqual([text.replace(/«[^»]*»/g, newName)]);
  return change.doubts.map(({ message }) => message).join(' ');
}

const java = (CODE) => node('tJava_9', { CODE });

describe('a row link', () => {
  const orders = [node('tRowGenerator_1'), link('tRowGenerator_1', 'tOut_1', '«▮orders»')];

  test.each(['orders-response', 'new-orders', 'id,orders', 'C:/data/orders', 'orders/2020'])(
    'is not the word in %s',
    (STYLE) => {
      checkRename('fresh', ...orders, node('tOut_1', { STYLE }), java('f(«orders», 1);'));
    },
  );

  test.each(['C:/data/orders.csv', '..\\orders.csv', 'data/orders.csv'])(
    'is not the file %s',
    (value) => {
      checkRename('fresh', ...orders, node('tOut_1', { FILENAME: { field: 'FILE', value } }));
    },
  );

  test('is renamed in the mapping of a multi-schema XML file, but not as a column', () => {
    const LOOP = ['«orders»', '«orders»:orders', 'orders2:id'].map((COLUMN) => ({ COLUMN }));
    checkRename('fresh', ...orders, node('tOut_1', { type: 'tFileOutputMSXML', LOOP }));
    checkRename('fresh', ...orders, node('tOut_1', { LOOP: [{ COLUMN: 'orders' }] }));
  });

  test('is renamed in the schemas of its target and in lists of links', () => {
    const CONNECTIONS = { field: 'CONNECTION_LIST', value: '«orders»' };
    checkRename(
      'fresh',
      ...orders,
      node(
        'tOut_1',
        { CONNECTIONS },
        schema(['a'], { name: '«orders»', label: '«orders»' }),
        schema(['a'], { name: 'tOut_1', label: 'orders' }),
      ),
      link('tOut_1', 'tLogRow_1', 'row2', 'main', { settings: { CONNECTIONS } }),
    );
  });

  test.each([
    ['TalendDate', ''],
    ['name', 'String name = "";'],
    ['Helper', 'Helper.run();'],
  ])('cannot be named %s', (name, code) => {
    expect(() => checkRename(name, ...orders, java(code))).toThrow('for something else');
  });

  test('can be named like a member, a text or a column', () => {
    const keys = node('tOut_1', { KEYS: [{ KEY: 'name' }] });
    checkRename('name', ...orders, keys, java('f(«orders».name, "name"); // name'));
  });
});

describe('a component', () => {
  const renamed = (...parts) => checkRename('tPOP_mail', node('«▮tPOP_1»'), ...parts);

  test.each([
    'f(counter_«tPOP_1», out«tPOP_1», fileName_«tPOP_1», counter_tPOP_10);',
    'globalMap.get("«tPOP_1»_" + v);',
  ])('is renamed in %s', (code) => {
    expect(renamed(java(code))).toBe('');
  });

  test.each([
    'String k = "tPOP_1_NB_EMAIL";',
    'globalMap.put("tPOP_1_NB_LINE", 1); globalMap.get("tPOP_1_NB_LINE");',
    'f(tPOP_1Process);',
  ])('asks first about %s', (code) => {
    expect(renamed(java(code))).toContain('The code of tJava_9 holds');
  });

  test('leaves a variable that another component declares', () => {
    const declaring = node('tJava_1', { CODE: 'int my_tPOP_1 = 0;' });
    expect(renamed(declaring, java('my_tPOP_1++;'))).toContain('which stays');
  });

  test('leaves the variables of a component with a longer name', () => {
    expect(renamed(node('old_tPOP_1'), java('f(counter_old_tPOP_1);'))).toBe('');
  });
});

describe('a context variable', () => {
  const renamed = (code) =>
    checkRename('server', context('Default', { name: '«▮host»' }), java(code));

  test('is renamed behind this, and takes the place of its getter', () => {
    expect(
      renamed(
        'f(this.context.«host», this.context.get("«host»"), context.«getHost()», context.«host», url.getHost(), x.context.host);',
      ),
    ).not.toContain('which stays');
  });

  test('asks first about a getter that is a statement', () => {
    expect(renamed('context.getHost();')).toContain('which stays');
  });
});

describe('a renamed job', () => {
  function remarks(call, newName) {
    const { project } = openIn({
      ...saved('parent', item(call)),
      ...saved('c', item()),
      ...saved('d', item()),
      ...PROJECT,
    });
    const move = { from: '/project/process/c_0.1.item', to: `/project/process/${newName}.item` };
    return followMoves([move], project)
      .remarks.map(({ message }) => message)
      .join(' ');
  }

  test('tells of a caller that asks for its old version', () => {
    const pinned = runJob('tRunJob_1', '_c', { version: '0.1' });
    expect(remarks(pinned, 'c_0.2')).toContain('still asks for version 0.1');
    expect(remarks(pinned, 'e_0.1')).toBe('');
    expect(remarks(runJob('tRunJob_1', '_c'), 'c_0.2')).toBe('');
  });

  test.each([
    ['_c;_d', 'c;d'],
    ['_c', 'c'],
  ])('tells of a caller that picks it from %s at run time', (ids, label) => {
    const call = runJob('tRunJob_1', ids, { label, USE_DYNAMIC_JOB: true, CONTEXT_JOB: '"c"' });
    expect(remarks(call, 'e_0.1')).toContain('Change "c" to "e"');
  });
});
