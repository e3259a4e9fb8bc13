// What these tests expect was read from Studio's source and from items that it saved.
import { describe, expect, test } from 'vitest';
import { edited } from '../../server/src/features/edit/operations';
import { open } from '../support/core';
import { after, documentOf, draftOf } from '../support/editing';
import {
  context,
  item,
  link,
  mapData,
  mapTable,
  node,
  PROJECT,
  runJob,
  saved,
  schema,
} from '../support/talend';

const set = (step, setting, value) => ({ op: 'set', step, setting, value });
const COLUMNS = schema(['id', 'city']);
const linksIn = (text) =>
  documentOf(text).job.hops.map(
    ({ from, to, enabled }) => `${from.name}>${to.name}${enabled ? '' : ' off'}`,
  );

describe('a rename of a column', () => {
  const renamed = (make, step = 'tFixedFlowInput_1') =>
    expect(after(make('city'), { op: 'renameField', step, field: 'city', name: 'town' })).toBe(
      make('town'),
    );
  const source = (name, settings) => node('tFixedFlowInput_1', settings, schema(['id', name]));

  test('reaches the cells of typed-in rows, and the columns that the debugger shows', () => {
    renamed((name) =>
      item(
        source(name, {
          INTABLE: [
            { id: '"1"', [name]: '"city"' },
            { id: '"2"', [name]: '"b"' },
          ],
        }),
        node('tLogRow_1', {}, schema(['id', name])),
        link('tFixedFlowInput_1', 'tLogRow_1', 'row1', 'main', {
          settings: { TRACES_CONNECTION_FILTER: [{ TRACE_COLUMN: name }] },
        }),
      ),
    );
  });

  test('is refused where the component knows it by its name', () => {
    const text = item(node('tREST_1', {}, schema(['Body', 'ERROR_CODE'])));
    expect(() =>
      after(text, { op: 'renameField', step: 'tREST_1', field: 'Body', name: 'text' }),
    ).toThrow(/by that name/);
  });
});

describe('a bridge takes the place of the link that it continues', () => {
  const bridge = (text, step) => linksIn(after(text, { op: 'deleteStep', step, bridge: true }));

  test('among triggers', () => {
    const trigger = (from, to) => link(`tJava_${from}`, `tJava_${to}`, 'OnSubjobOk', 'subjobOk');
    const text = item(
      ...[1, 2, 3, 4].map((number) => node(`tJava_${number}`)),
      trigger(1, 2),
      trigger(1, 4),
      trigger(2, 3),
    );
    expect(bridge(text, 'tJava_2')).toEqual(['tJava_1>tJava_3', 'tJava_1>tJava_4']);
  });

  test('among rows', () => {
    const text = item(
      ...['tReplicate_1', 'tLogRow_1', 'tLogRow_2', 'tLogRow_3'].map((name) =>
        node(name, {}, COLUMNS),
      ),
      link('tReplicate_1', 'tLogRow_1', 'row1'),
      link('tReplicate_1', 'tLogRow_3', 'row3'),
      link('tLogRow_1', 'tLogRow_2', 'row2'),
    );
    expect(bridge(text, 'tLogRow_1')).toEqual(['tReplicate_1>tLogRow_2', 'tReplicate_1>tLogRow_3']);
  });
});

test('code that names a link keeps it, or stops the edit', () => {
  const chain = (CODE) =>
    item(
      node('tRowGenerator_1', {}, COLUMNS),
      node('tLogRow_1', {}, COLUMNS),
      node('tJavaRow_1', { CODE }, COLUMNS),
      link('tRowGenerator_1', 'tLogRow_1', 'row1'),
      link('tLogRow_1', 'tJavaRow_1', 'row2'),
    );
  const bridge = { op: 'deleteStep', step: 'tLogRow_1', bridge: true };
  const rename = { op: 'renameField', step: 'tRowGenerator_1', field: 'id', name: 'nr' };
  expect(after(chain('a = row1.id;'), bridge)).toMatch(/label="row1"[^>]*target="tJavaRow_1"/);
  expect(() => after(chain('a = row1.id + row2.id;'), bridge)).toThrow(/keep its name/);
  expect(() => after(chain('row2Struct r = row2; a = r.id;'), rename)).toThrow(/of its own/);
});

test('the inputs of a merge move up when one is removed', () => {
  const input = (number, mergeOrder) =>
    link(`tRowGenerator_${number}`, 'tUnite_1', `row${number}`, 'merge', { mergeOrder });
  const nodes = ['tRowGenerator_1', 'tRowGenerator_2', 'tUnite_1'].map((name) =>
    node(name, {}, COLUMNS),
  );
  expect(
    after(item(...nodes, input(1, 1), input(2, 2)), {
      op: 'disconnect',
      from: 'tRowGenerator_1',
      to: 'tUnite_1',
    }),
  ).toBe(item(...nodes, input(2, 1)));
});

describe('a callee', () => {
  const calling = (label, settings) =>
    item(runJob('tRunJob_1', `_${label}`, { label, ...settings }));
  const files = {
    ...PROJECT,
    ...saved('old', item()),
    ...saved('new', item(context('Default', { name: 'a' }))),
  };
  const pointed = (text, label) => {
    const { document, project } = open(text, files);
    return edited(document, [set('tRunJob_1', 'PROCESS', label)], project);
  };

  test('changes with its id, and to a version and a context that it has', () => {
    expect(pointed(calling('old'), 'new').document.text).toBe(calling('new'));
    const { document, notes } = pointed(
      calling('old', { version: '0.4', 'PROCESS:PROCESS_TYPE_CONTEXT': 'Prod' }),
      'new',
    );
    expect([document.text, notes.length]).toEqual([
      calling('new', { 'PROCESS:PROCESS_TYPE_CONTEXT': 'Default' }),
      2,
    ]);
  });

  test('that the project lacks is refused', () => {
    expect(() => pointed(calling('old'), 'gone')).toThrow(/no job named "gone"/);
  });
});

describe('what the repository owns', () => {
  const reading = (source, file) =>
    item(
      node('tFileInputDelimited_1', {
        'PROPERTY:PROPERTY_TYPE': source,
        FILENAME: file,
        DIE_ON_ERROR: false,
      }),
    );
  const change = set('tFileInputDelimited_1', 'FILENAME', '"b"');

  test('is only changed once this use is built-in', () => {
    expect(() => after(reading('REPOSITORY', '"a"'), change)).toThrow(/comes from the repository/);
    const detach = set('tFileInputDelimited_1', 'Source of the properties', 'built-in');
    const { document, notes } = draftOf(reading('REPOSITORY', '"a"'), detach, change);
    expect(document.text).toBe(reading('BUILT_IN', '"b"'));
    expect(notes[0]).toContain('no longer follows the repository');
  });

  test('leaves the other settings free', () => {
    expect(
      after(reading('REPOSITORY', '"a"'), set('tFileInputDelimited_1', 'DIE_ON_ERROR', true)),
    ).toContain('"true"');
  });

  test('can be a query', () => {
    const text = item(
      node('tMysqlInput_1', { 'QUERYSTORE:QUERYSTORE_TYPE': 'REPOSITORY', QUERY: '"select 1"' }),
    );
    expect(() => after(text, { op: 'setCode', step: 'tMysqlInput_1', text: 'select 2' })).toThrow(
      /comes from the repository/,
    );
  });
});

describe('a deactivated component', () => {
  const NAMES = ['tRowGenerator_1', 'tLogRow_1', 'tLogRow_2', 'tFileOutputDelimited_1'];
  const chain = (second = COLUMNS) =>
    item(
      ...NAMES.map((name, index) => node(name, {}, index === 0 ? COLUMNS : second)),
      ...NAMES.slice(1).map((name, index) => link(NAMES[index], name, `row${index}`)),
    );
  const switched = (text, enabled, ...places) =>
    after(text, ...places.map((place) => ({ op: 'switchStep', step: NAMES[place], enabled })));
  const stateOf = (text) => [
    text.split('name="DUMMY" value="true"').length - 1,
    linksIn(text).filter((each) => each.endsWith('off')).length,
  ];

  test('lets rows pass if it leaves their columns alone', () => {
    expect(stateOf(switched(chain(), false, 1))).toEqual([1, 0]);
    expect(stateOf(switched(chain(), false, 1, 2))).toEqual([2, 0]);
    expect(stateOf(switched(chain(schema(['id'])), false, 1))).toEqual([0, 2]);
  });

  test('passes none on once nothing takes them', () => {
    expect(stateOf(switched(chain(), false, 2, 3))).toEqual([0, 2]);
  });

  test('is as before once it is active again', () => {
    expect(switched(switched(chain(), false, 1, 2, 3), true, 2, 3, 1)).toBe(chain());
  });
});

test('a new name is the label, unless it keeps the prefix of the unique name', () => {
  const rename = (name) => after(item(node('tMap_1')), { op: 'renameStep', step: 'tMap_1', name });
  expect(rename('Enrich')).toBe(item(node('tMap_1', { LABEL: 'Enrich' })));
  expect(rename('tMap_7')).toBe(item(node('tMap_7')));
});

describe('a value is Java', () => {
  const TEXT = item(
    node(
      'tFileInputDelimited_1',
      { FIELDSEPARATOR: '","', FILENAME: 'context.folder + "/a.csv"' },
      COLUMNS,
    ),
    node('tMysqlConnection_1', { PORT: '"3306"', DBNAME: '"shop"' }),
    node('tJava_1', { CODE: 'String mine = "a";' }),
    node('tMap_1', {}, mapData(mapTable('output', { name: 'out' }, { id: 'row1.id' }))),
    link('tFileInputDelimited_1', 'tMap_1', 'row1'),
  );
  const file = (value) => set('tFileInputDelimited_1', 'FILENAME', value);
  const mapped = (value) => set('tMap_1', ['outputs/out', 0, 'expression'], value);

  test.each([
    set('tFileInputDelimited_1', 'FIELDSEPARATOR', ';'),
    file('/data/b.csv'),
    file('in/b.csv'),
    file('b.csv'),
    file('${context.folder}/b.csv'),
    file('"b.csv'),
    file('"C:\\temp\\new.csv"'),
    file('“b.csv”'),
    file('Data.CSV'),
    file('report(1).csv'),
    set('tFileInputDelimited_1', 'FIELDSEPARATOR', '"\\|"'),
    set('tFileInputDelimited_1', 'ROWSEPARATOR', '\\r\\n'),
    set('tMysqlConnection_1', 'DBNAME', 'sales'),
    mapped('row1.id +'),
  ])('so $value is refused', (operation) => {
    expect(() => after(TEXT, operation)).toThrow(/takes a Java expression/);
  });

  test.each([
    file('mine'),
    file('"C:\\\\temp\\\\new.csv"'),
    file('Folders.base + "/a.csv"'),
    set('tFileInputDelimited_1', 'FIELDSEPARATOR', '"\\t"'),
    mapped('1e3'),
    file('TalendDate.getDate("yy") + ".csv"'),
    file('(String)globalMap.get("f")'),
    mapped('row1.city'),
    mapped('7'),
  ])('so $value is taken', (operation) => {
    expect(after(TEXT, operation)).toContain(operation.value.replaceAll('"', '&quot;'));
  });

  test('and what is printed of it means the same', () => {
    expect(
      after(TEXT, file('${context.folder}/a.csv'), set('tMysqlConnection_1', 'DBNAME', 'shop')),
    ).toBe(TEXT);
    expect(after(TEXT, set('tMysqlConnection_1', 'PORT', 3307))).toBe(TEXT.replace('3306', '3307'));
  });
});

describe('what Studio changes along with a setting', () => {
  test('is the other choice, and the marks of what is in use', () => {
    const hidden = (value, isHidden) => ({ value, show: isHidden ? 'false' : undefined });
    const radio = (value) => ({ field: 'RADIO', value });
    const fixed = (isInline) =>
      item(
        node('tFixedFlowInput_1', {
          UNIQUE_NAME: hidden('tFixedFlowInput_1', true),
          USE_INTABLE: radio(!isInline),
          USE_INLINECONTENT: radio(isInline),
          INLINECONTENT: hidden('a', !isInline),
        }),
      );
    expect(after(fixed(false), set('tFixedFlowInput_1', 'USE_INLINECONTENT', true))).toBe(
      fixed(true),
    );
    expect(() => after(fixed(false), set('tFixedFlowInput_1', 'USE_INTABLE', false))).toThrow(
      /must be on/,
    );
  });

  test('is the kind of encoding', () => {
    const encoded = (name, kind) =>
      item(
        node('tFileInputDelimited_1', { ENCODING: `"${name}"`, 'ENCODING:ENCODING_TYPE': kind }),
      );
    expect(
      after(encoded('UTF-8', 'UTF-8'), set('tFileInputDelimited_1', 'ENCODING', '"GBK"')),
    ).toBe(encoded('GBK', 'CUSTOM'));
  });
});
