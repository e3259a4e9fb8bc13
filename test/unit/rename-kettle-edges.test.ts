import { relative, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hoverAt } from '../../server/src/features/cards/hover';
import { followMoves } from '../../server/src/features/refactor/move';
import { rename } from '../../server/src/features/refactor/rename';
import { textsAfter } from '../support/changes';
import { indexed, memoryHost, openIn } from '../support/core';
import {
  connection,
  entry,
  HERE,
  info,
  parameters,
  runs,
  started,
  step,
  tag,
  transformation,
} from '../support/kettle';

const outcome = (change, project) => ({
  texts: Object.fromEntries(
    [...textsAfter(change, (path) => project.files.textOf(path))].map(([path, text]) => [
      relative('/project', path).replaceAll('\\', '/'),
      text,
    ]),
  ),
  doubts: change.doubts.map(({ message }) => message).join(' '),
  remarks: change.remarks?.map(({ message }) => message).join(' '),
});

function renamed(files, newName) {
  const { document, cursor, project } = openIn(files);
  return outcome(rename(document, cursor, newName, project), project);
}

function moved(project, ...pairs) {
  const moves = pairs.map(([from, to]) => ({
    from: resolve('/project', from),
    to: resolve('/project', to),
  }));
  return outcome(followMoves(moves, project), project);
}

const move = (files, ...pairs) => moved(indexed(memoryHost(files)), ...pairs);
const script = (code) =>
  step('JS', 'ScriptValueMod', { jsScripts: { jsScript: { jsScript_script: code } } });

describe('a variable in a secret setting', () => {
  function card(files) {
    const { document, cursor, project, show } = openIn(files);
    return JSON.stringify(show(hoverAt(document, cursor, project).card));
  }
  const reader = transformation(step('Read', 'CsvInput', { filename: '${▮DBX}' }));
  const secret = connection('c', { password: '${DBX}' });
  const url = { attribute: { code: 'CUSTOM_URL', attribute: 'jdbc:x://h?password=${DBX}' } };

  test.each([
    ['this file', { 'a.ktr': transformation(connection('c', { password: '${▮DBX}' })) }],
    ['another file', { 'a.ktr': reader, 'b.ktr': transformation(secret) }],
    ['a shared file', { 'a.ktr': reader, 'c.kdb': secret }],
    ['a URL', { 'a.ktr': reader, 'c.kdb': connection('c', { attributes: url }) }],
    [
      'another variable',
      {
        'a.ktr': reader,
        'b.kjb': started(parameters({ P: '${DBX}' }), connection('c', { password: '${P}' })),
      },
    ],
  ])('is masked when used in %s', (_, files) => {
    const shown = card({ ...files, 'kettle.properties': 'DBX=hunter2' });
    expect(shown).toContain('••••');
    expect(shown).not.toContain('hunter2');
  });

  test('has its default masked', () => {
    const declared = (name, key) => info(name, parameters({ [key]: 'hunter2' }));
    expect(card({ 'a.ktr': transformation(declared('▮a', 'DBX'), secret) })).not.toContain(
      'hunter2',
    );
    expect(card({ 'a.ktr': transformation(declared('a', '▮DBX')), 'c.kdb': secret })).not.toContain(
      'hunter2',
    );
  });

  test('leaves other variables readable', () => {
    expect(card({ 'a.ktr': reader, 'kettle.properties': 'DBX=plain' })).toContain('plain');
  });
});

describe('a path with escapes', () => {
  const files = (path) => ({
    'm.kjb': started(runs('Run', path)),
    'my dir/a.ktr': transformation(),
  });

  test.each([HERE, 'file:///project'])('is found and followed from %s', (start) => {
    const project = files(`${start}/my%20dir/a.ktr`);
    expect(openIn(project).findings.map(({ rule }) => rule.id)).not.toContain('missing-callee');
    expect(move(project, ['my dir/a.ktr', 'new dir/a.ktr']).texts['m.kjb']).toContain(
      `>${start}/new%20dir/a.ktr<`,
    );
  });
});

describe('a path from the calling job’s folder', () => {
  const JOB = '${Internal.Job.Filename.Directory}';
  const files = {
    'm.kjb': started(runs('Run', `${HERE}/a.ktr`)),
    'a.ktr': transformation(step('Map', 'Mapping', { filename: `${JOB}/b.ktr` })),
    'b.ktr': transformation(),
  };
  const after = (from, ...names) => {
    const { texts, doubts } = move(from, ...names.map((name) => [name, `t/${name}`]));
    return [/Directory\}([^<]*)/.exec(texts['a.ktr'])?.[1], doubts.includes('older Kettle')];
  };

  test('starts at the transformation, as in Kettle 9, with a doubt where older ones differ', () => {
    expect(after(files, 'a.ktr', 'b.ktr')).toEqual([undefined, true]);
    expect(after(files, 'm.kjb')).toEqual([undefined, true]);
    expect(after(files, 'a.ktr')).toEqual(['/../b.ktr', true]);
    expect(after(files, 'b.ktr')).toEqual(['/t/b.ktr', false]);
    expect(after(files, 'm.kjb', 'a.ktr', 'b.ktr')).toEqual([undefined, false]);
  });
});

describe('a call by repository name', () => {
  const calling = (directory) =>
    started(entry('Run', 'TRANS', { specification_method: 'rep_name', transname: 'b', directory }));

  test('is followed where two folders differ only in case', () => {
    const files = {
      'm.kjb': calling('/Load'),
      'Load/a.ktr': transformation(),
      'load/b.ktr': transformation(),
    };
    expect(move(files, ['load/b.ktr', 'load/t/b.ktr']).texts['m.kjb']).toContain('>/load/t<');
  });

  test('that was matched by name follows with a doubt, or is listed', () => {
    const files = (directory) => ({ 'm.kjb': calling(directory), 'load/b.ktr': transformation() });
    const followed = move(files('/home/etl/load'), ['load/b.ktr', 'other/b.ktr']);
    expect(followed.texts['m.kjb']).toContain('>/home/etl/other<');
    expect(followed.doubts).toContain('only matched by name');
    expect(move(files('/home/etl'), ['load/b.ktr', 'other/b.ktr']).remarks).toContain(
      'could not be changed',
    );
  });
});

describe('a name in a script', () => {
  const withScript = (code) => ({
    'a.ktr': transformation(info('a', parameters({ '▮X': 1 })), script(code)),
  });

  test('is renamed after a regular expression with a quote', () => {
    const { texts, doubts } = renamed(withScript('s.replace(/"/g, getVariable("X",""));'), 'Y');
    expect(texts['a.ktr']).toContain('getVariable("Y"');
    expect(doubts).not.toContain('as text');
  });

  test.each(['var n="X"; getVariable(n,"")', 'setParameterValue("X",1)', "getEnvironmentVar('X')"])(
    'makes the rename ask for %s',
    (code) => {
      expect(renamed(withScript(code), 'Y').doubts).toContain('as text');
      const inCallee = {
        'm.kjb': started(parameters({ '▮X': 1 }), runs('Run', `${HERE}/a.ktr`)),
        'a.ktr': transformation(script(code)),
      };
      expect(renamed(inCallee, 'Y').doubts).toMatch(/a\.ktr: .* as text/);
    },
  );

  test('makes the rename ask for an SQL file', () => {
    const settings = {
      sqlfromfile: 'T',
      useVariableSubstitution: 'T',
      sqlfilename: `${HERE}/q.sql`,
    };
    const job = started(parameters({ '▮X': 1 }), entry('S', 'SQL', settings));
    expect(renamed({ 'm.kjb': job, 'q.sql': 'select ${X}' }, 'Y').doubts).toContain('q.sql');
    expect(renamed({ 'm.kjb': job, 'q.sql': 'select ${XY}' }, 'Y').doubts).not.toContain('q.sql');
  });

  test('is found in any letter case for a connection', () => {
    const text = transformation(connection('▮Sales'), script('fireToDB("sales", q)'));
    expect(renamed({ 'a.ktr': text }, 'Shop').doubts).toContain('as text');
  });
});

test.each(['a:b?*', 'a|b', 'NUL', 'com1.x'])('a connection’s file cannot be named %s', (name) => {
  const files = {
    'a.ktr': transformation(step('In', 'TableInput', { connection: '▮db' })),
    'db.kdb': connection('db'),
  };
  expect(() => renamed(files, name)).toThrow(/Windows/);
});

describe('a move mentions', () => {
  test('the shared objects file that a job names', () => {
    const files = {
      'p/a.ktr': transformation(info('a', tag('shared_objects_file', `${HERE}/db.xml`))),
      'p/db.xml': tag('sharedobjects', connection('db')),
    };
    expect(move(files, ['p/db.xml', 'q/db.xml']).remarks).toContain('shared objects file');
    expect(move(files, ['p', 'q']).remarks).toBe('');
  });

  test('a call to a file that does not exist yet', () => {
    const files = { 'm.kjb': started(runs('Run', `${HERE}/later.ktr`)) };
    expect(move(files, ['m.kjb', 't/m.kjb']).remarks).toContain('was not found');
    expect(move(files, ['m.kjb', 'n.kjb']).remarks).toBe('');
  });
});

test.each(['alias', 'zlink'])('a call through the linked folder %s is known', (link) => {
  const callee = transformation(info('a', parameters({ X: 1 })));
  const project = indexed({
    ...memoryHost({
      'm.kjb': started(runs('Run', `${HERE}/${link}/a.ktr`, { X: 2 })),
      'real/a.ktr': callee,
      [`${link}/a.ktr`]: callee,
    }),
    realPath: (path) => path.replace(link, 'real'),
  });
  const document = project.files.document(resolve('/project/real/a.ktr'));
  const { texts } = outcome(rename(document, callee.indexOf('>X<') + 1, 'Y', project), project);
  expect(Object.keys(texts).sort()).toEqual(['m.kjb', 'real/a.ktr']);
  expect(moved(project, ['real/a.ktr', 'a.ktr']).remarks).toContain('symbolic link');
});

describe('a path in the value of a variable', () => {
  const setting = (value, replacevars = 'Y') =>
    entry('Set', 'SET_VARIABLES', {
      replacevars,
      fields: { field: { variable_name: 'DIR', variable_value: value, variable_type: 'JVM' } },
    });
  const files = (...parts) => ({
    'm.kjb': started(...parts, runs('Run', '${DIR}/a.ktr')),
    'load/a.ktr': transformation(),
  });

  test('follows the folder that it names, and the job that it starts at', () => {
    const project = files(setting(`${HERE}/load`));
    const renamedFolder = move(project, ['load', 'loads']);
    expect(renamedFolder.texts['m.kjb']).toBe(files(setting(`${HERE}/loads`))['m.kjb']);
    const movedJob = move(project, ['m.kjb', 'jobs/m.kjb']);
    expect(movedJob.texts['m.kjb']).toBe(files(setting(`${HERE}/../load`))['m.kjb']);
    expect([renamedFolder.remarks, movedJob.remarks]).toEqual(['', '']);
  });

  test('is listed where the folder is only put in later', () => {
    const { texts, remarks } = move(files(setting(`${HERE}/load`, 'N')), ['load', 'loads']);
    expect(texts).toEqual({});
    expect(remarks).toContain('1 other path from its own folder');
  });

  test('is no reason to warn if the caller moves and the value does not depend on it', () => {
    for (const project of [files(), files(setting('/project/load'))])
      expect(move(project, ['m.kjb', 'jobs/m.kjb']).remarks).toBe('');
    expect(move(files(setting('/project/load')), ['load', 'loads']).remarks).toContain(
      'could not be changed',
    );
  });

  test('of data is listed when the data moves, and not when it moves along', () => {
    const project = {
      'etl/a.ktr': transformation(step('In', 'CsvInput', { filename: `${HERE}/in/a.csv` })),
      'etl/in/a.csv': '',
    };
    expect(move(project, ['etl/in', 'etl/input']).remarks).toContain('that the move breaks');
    expect(move(project, ['etl/in', 'x/in'], ['etl/a.ktr', 'x/a.ktr']).remarks).toBe('');
  });
});
