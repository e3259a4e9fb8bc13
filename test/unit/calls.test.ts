import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hoverAt } from '../../server/src/features/cards/hover';
import { graphOf } from '../../server/src/features/graph/graph';
import { findDefinitions, findReferences } from '../../server/src/features/navigation/navigation';
import { findSymbols } from '../../server/src/features/navigation/workspace-symbols';
import { projectGraph } from '../../server/src/features/project/project-graph';
import { childrenInTree } from '../../server/src/features/project/project-tree';
import { quickFixesAt } from '../../server/src/features/refactor/quick-fixes';
import { cardToMarkdown } from '../../server/src/lsp/markdown';
import { applyEdits } from '../../server/src/text/span';
import { viewsOf } from '../../server/src/workspace/files/document';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { openIn } from '../support/core';
import {
  connection,
  entry,
  errorHandler,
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
import { context, element, item, node, PROJECT, runJob, saved } from '../support/talend';

const EMPTY = transformation();
const shown = ({ project }, { file, span }) =>
  `${relative('/project', file.path)}:${project.files.textOf(file.path)?.slice(span.start, span.end)}`;

function definitions(files, settings) {
  const opened = openIn(files, settings);
  return findDefinitions(opened.document, opened.cursor, opened.project).places.map((place) =>
    shown(opened, place),
  );
}

/** The files that the first call leads to, with a "?" for a guess, or why it leads to none. */
function callees(files, settings) {
  const { project, document } = openIn(files, settings);
  const [job] = project.at(document.path);
  const { callees: found, failure } = project.resolve(job.calls[0], job);
  return (
    found
      .map(({ path, match }) => relative('/project', path) + (match === 'guess' ? '?' : ''))
      .join(' ') || failure
  );
}

function findings(files, settings) {
  const { findings: all, text } = openIn(files, settings);
  return all.map(
    ({ rule, severity, span }) => `${rule.id} ${severity}: ${text.slice(span.start, span.end)}`,
  );
}

function fixed(files) {
  const { document, findings: all, cursor, text, project } = openIn(files);
  return quickFixesAt(document, all, { start: cursor, end: cursor }, project).map(({ edits }) =>
    applyEdits(text, edits),
  );
}

function hover(files, settings) {
  const { document, cursor, project } = openIn(files, settings);
  return cardToMarkdown(
    redactorOf(project).show(hoverAt(document, cursor, project).card),
    () => 'here',
  );
}

const calling = (filename, ...more) => started(runs('Run', filename), ...more);
const byName = (directory, transname, own = '/') =>
  started(
    entry('Run', 'TRANS', { specification_method: 'rep_name', filename: '', directory, transname }),
    tag('directory', own),
  );

describe('a Kettle call by file name', () => {
  test.each([
    `${HERE}/sub/c.ktr`,
    '${Internal.Job.Filename.Directory}/sub/c.ktr',
    '&#x24;&#x7b;Internal.Job.Filename.Directory&#x7d;&#x2f;sub&#x2f;c.ktr',
    '%%Internal.Job.Filename.Directory%%/sub/c.ktr',
    `${HERE}\\sub\\c.ktr`,
    `${HERE}/sub/c`,
    `${HERE}/../etl/sub//c.ktr`,
    `<![CDATA[${HERE}/sub/c.ktr]]>`,
  ])('resolves %s', (filename) => {
    const files = { 'etl/a.kjb': calling(filename), 'etl/sub/c.ktr': EMPTY, 'c.ktr': EMPTY };
    expect(callees(files)).toBe('etl/sub/c.ktr');
    expect(findings(files)).toEqual([]);
  });

  test('starts at the folder of the file that holds it, not at that of its caller', () => {
    const files = {
      'sub/b.kjb': calling(`${HERE}/c.ktr`),
      'a.kjb': calling(`${HERE}/sub/b.kjb`),
      'sub/c.ktr': EMPTY,
    };
    expect(callees(files)).toBe('sub/c.ktr');
    expect(findings(files)).toEqual([]);
  });

  test('${DIR}${NAME} gives no finding while unknown, and resolves once both are known', () => {
    const files = { 'a.kjb': calling('${DIR}${NAME}'), 'sub/c.ktr': EMPTY };
    for (const variables of [{}, { DIR: '/project/sub/' }]) {
      expect(callees(files, { variables })).toBe('variable');
      expect(findings(files, { variables })).toEqual([]);
    }
    expect(callees(files, { variables: { DIR: '/project/sub/', NAME: 'c.ktr' } })).toBe(
      'sub/c.ktr',
    );
    expect(findings(files, { variables: { DIR: '/project/sub/', NAME: 'd.ktr' } })).toEqual([
      'missing-callee warning: ${DIR}${NAME}',
    ]);
  });

  const setVariable = (value, scope) =>
    entry('Set', 'SET_VARIABLES', {
      fields: { field: { variable_name: 'DIR', variable_value: value, variable_type: scope } },
    });
  const USER = calling('${DIR}/c.ktr');
  test.each([
    ['a default', { 'x/b.kjb': calling('${DIR}/c.ktr', parameters({ DIR: `${HERE}/../sub` })) }],
    [
      'Set Variables',
      { 'x/b.kjb': calling('${DIR}/c.ktr', setVariable('/project/sub', 'CURRENT_JOB')) },
    ],
    [
      'kettle.properties',
      { 'x/b.kjb': USER, 'kettle.properties': '# c\nROOT = /project\r\nDIR:${ROOT}/sub' },
    ],
    [
      'a caller’s parameter',
      { 'x/b.kjb': USER, 'a.kjb': calling(`${HERE}/x/b.kjb`, parameters({ DIR: '/project/sub' })) },
    ],
    [
      'a passed value, from the caller’s folder',
      {
        'x/b.kjb': calling('${DIR}/c.ktr', parameters({ DIR: '' })),
        'a.kjb': started(runs('B', `${HERE}/x/b.kjb`, { DIR: `${HERE}/sub` })),
      },
    ],
    [
      'a job that sets it for its caller',
      {
        'x/b.kjb': calling('${DIR}/c.ktr', runs('Init', `${HERE}/init.kjb`)),
        'x/init.kjb': started(setVariable('/project/sub', 'PARENT_JOB')),
      },
    ],
    [
      'a properties file that the job loads',
      {
        'x/b.kjb': calling(
          '${DIR}/c.ktr',
          entry('Load', 'SET_VARIABLES', { filename: `${HERE}/my.properties` }),
        ),
        'x/my.properties': 'DIR=/project/sub',
      },
    ],
  ])('takes a variable from %s', (_, files) => {
    expect(callees({ ...files, 'sub/c.ktr': EMPTY, 'x/c.ktr': EMPTY })).toBe('sub/c.ktr');
  });

  test('a variable that is set for one job only does not reach its caller', () => {
    const files = {
      'b.kjb': calling('${DIR}/d.ktr', runs('Init', `${HERE}/init.kjb`)),
      'init.kjb': started(setVariable('/project', 'CURRENT_JOB')),
    };
    expect(callees(files)).toBe('variable');
  });

  test('variables that stand for each other end the search', () => {
    expect(
      callees({ 'a.kjb': calling('${A}', parameters({ A: '${B}${B}', B: '${A}${A}' })) }),
    ).toBe('variable');
  });

  test.each([
    ['${HOME}/sub/c.ktr', 'sub/c.ktr?'],
    ['${HOME}/other/c.ktr', 'variable'],
    ['c.ktr', 'sub/c.ktr?'],
    ['D:\\work\\sub\\c.ktr', 'sub/c.ktr?'],
    ['/srv/etl/none.ktr', 'elsewhere'],
    ['sftp://example.invalid/none.ktr', 'elsewhere'],
    [`${HERE}/sub/load_\${TABLE}.ktr`, 'sub/load_a.ktr? sub/load_b.ktr?'],
    [`${HERE}/sub/\${NAME}.ktr`, 'variable'],
  ])('%s can only be guessed at, and is never missing', (filename, expected) => {
    const files = {
      'a.kjb': calling(filename),
      'sub/c.ktr': EMPTY,
      'sub/load_a.ktr': EMPTY,
      'sub/load_b.ktr': EMPTY,
    };
    expect(callees(files)).toBe(expected);
    expect(findings(files).join()).not.toContain('missing-callee');
  });

  test.each(['Mapping', 'SimpleMapping', 'TransExecutor', 'MetaInject', 'SingleThreader'])(
    'is made by a %s too',
    (type) => {
      expect(
        callees({
          'a.ktr': transformation(step('S', type, { filename: `${HERE}/c.ktr` })),
          'c.ktr': EMPTY,
        }),
      ).toBe('c.ktr');
    },
  );

  test('is made by executors of jobs, streaming consumers and SQL files too', () => {
    const others = { 'c.ktr': EMPTY, 'c.kjb': started(), 'c.sql': 'select 1' };
    expect(
      callees({
        'a.ktr': transformation(step('S', 'JobExecutor', { filename: `${HERE}/c` })),
        ...others,
      }),
    ).toBe('c.kjb');
    expect(
      callees({
        'a.ktr': transformation(step('S', 'AnyQueue', { TRANSFORMATION_PATH: `${HERE}/c.ktr` })),
        ...others,
      }),
    ).toBe('c.ktr');
    expect(
      callees({
        'a.kjb': started(entry('S', 'SQL', { sqlfromfile: 'T', sqlfilename: `${HERE}/c.sql` })),
        ...others,
      }),
    ).toBe('c.sql');
  });
});

describe('a Kettle call by repository name', () => {
  test.each([
    ['its own folder', { 'repo/jobs/a.kjb': byName('/load', 'c', '/jobs') }],
    ['a .kdb file', { 'repo/x/y/a.kjb': byName('/load', 'c'), 'repo/db.kdb': connection('db') }],
    ['what exists', { 'repo/x/a.kjb': byName('/load/', 'c') }],
    ['a variable', { 'repo/load/a.kjb': byName(HERE, 'c') }],
  ])('finds the root from %s', (_, files) => {
    expect(callees({ ...files, 'repo/load/c.ktr': EMPTY, 'load/c.ktr': EMPTY })).toBe(
      'repo/load/c.ktr',
    );
  });

  test('is only missing where the root is known', () => {
    expect(findings({ 'jobs/a.kjb': byName('/load', 'c', '/jobs') })).toEqual([
      'missing-callee warning: c',
    ]);
    expect(findings({ 'jobs/a.kjb': byName('/load', 'c') })).toEqual([]);
  });

  test('finds an exported file by the name inside it', () => {
    expect(
      callees({
        'a.kjb': byName('/load', 'Load it'),
        'export1.ktr': transformation(info('Load it')),
      }),
    ).toBe('export1.ktr?');
  });

  test('in an export, leads to another of its jobs, and each job is checked', () => {
    const part = (folder, ...parts) =>
      transformation(info('c', tag('directory', folder)), ...parts);
    const text = tag(
      'repository',
      tag('transformations', part('/old', hop('X', 'Y')), part('/load')),
      tag('jobs', byName('/load', '▮c')),
    );
    const {
      document,
      cursor,
      project,
      findings: all,
      text: plain,
    } = openIn({ 'export.xml': text });
    expect(findDefinitions(document, cursor, project).places[0].span.start).toBe(
      plain.indexOf('c</name><directory>/load'),
    );
    const graphs = viewsOf(document).map((view) => graphOf(view, all, project));
    expect(
      graphs.map(({ graph }) => graph.edges.flatMap(({ problems }) => problems).length > 0),
    ).toEqual([true, false, false]);
    expect(graphs[2].parts).toEqual({
      names: ['c (transformation)', 'c (transformation)', 'test (job)'],
      shown: 2,
    });
  });
});

describe('a Talend call', () => {
  const parent = (...nodes) => saved('parent', item(...nodes));
  const child = (version, more) =>
    saved('child', item(context('Default', { name: 'region' })), { version, ...more });

  test.each(['_child', 'SHOP:_child', 'OLD_NAME:_child'])(
    'resolves the id %s to the latest version',
    (id) => {
      const files = {
        ...parent(runJob('tRunJob_1', id)),
        ...child('0.9'),
        ...child('0.10'),
        ...child('1.0', { deleted: true }),
        ...PROJECT,
      };
      expect(callees(files)).toBe('process/child_0.10.item');
      expect(findings(files)).toEqual([]);
    },
  );

  test('prefers its own project, unless the prefix names another', () => {
    const copy = (folder, technicalLabel) => ({
      ...child('0.1', { folder }),
      [`${folder}/talend.project`]: element('Project', { technicalLabel }),
    });
    const files = (id) => ({
      ...saved('parent', item(runJob('tRunJob_1', id)), { folder: 'b' }),
      ...copy('a', 'LIB'),
      ...copy('b', 'SHOP'),
    });
    expect([callees(files('_child')), callees(files('LIB:_child'))]).toEqual([
      'b/child_0.1.item',
      'a/child_0.1.item',
    ]);
  });

  test('resolves a version, the candidates of a dynamic call, cTalendJob and a joblet', () => {
    const others = {
      ...child('0.1'),
      ...child('0.2'),
      ...saved('other', item()),
      ...saved('Log', element('xmi:XMI', {}, element('model:JobletProcess'))),
      ...PROJECT,
    };
    const resolve = (component) => callees({ ...parent(component), ...others });
    expect(resolve(runJob('tRunJob_1', '_child', { version: '0.1' }))).toBe(
      'process/child_0.1.item',
    );
    expect(resolve(runJob('tRunJob_1', '_child;_other'))).toBe(
      'process/child_0.2.item process/other_0.1.item',
    );
    expect(
      resolve(node('cTalendJob_1', { 'SELECTED_JOB_NAME:PROCESS_TYPE_PROCESS': '_other' })),
    ).toBe('process/other_0.1.item');
    expect(resolve(node('Log_1', { type: 'SHOP:Log', FAMILY: 'Joblets' }))).toBe(
      'process/Log_0.1.item',
    );
  });

  test.each([
    ['no job in the project has its id', runJob('tRunJob_1', '_gone'), {}],
    ['it has no version 0.3', runJob('tRunJob_1', '_child', { version: '0.3' }), child('0.1')],
    ['it is in the recycle bin', runJob('tRunJob_1', '_child'), child('0.1', { deleted: true })],
  ])('is missing when %s', (reason, component, others) => {
    expect(
      openIn({ ...parent(component), ...others, ...PROJECT }).findings.map(
        ({ message }) => message,
      ),
    ).toEqual([`"tRunJob_1" runs "child", but ${reason}, so the call fails.`]);
  });

  test('is not missing in a referenced project, outside any project, or when its file is damaged', () => {
    expect(findings({ ...parent(runJob('tRunJob_1', 'LIB:_gone')), ...PROJECT })).toEqual([]);
    expect(findings(parent(runJob('tRunJob_1', '_gone')))).toEqual([]);
    expect(
      findings({ ...parent(runJob('tRunJob_1', '_child')), ...saved('child', '<<<'), ...PROJECT }),
    ).toEqual([]);
  });

  test('with a stale id leads to the job of that name, and the fix takes its id', () => {
    const files = {
      ...parent(runJob('tRunJob_1', '_old', { label: '▮child' })),
      ...child('0.1'),
      ...PROJECT,
    };
    expect(callees(files)).toBe('process/child_0.1.item?');
    expect(fixed(files)).toEqual([item(runJob('tRunJob_1', '_child'))]);
  });

  test('unknown-parameter reports what the child lacks', () => {
    const CONTEXTPARAMS = ['region', 'regoin'].map((name) => ({
      PARAM_NAME_COLUMN: name,
      PARAM_VALUE_COLUMN: '"n"',
    }));
    expect(
      findings({ ...parent(runJob('tRunJob_1', '_child', { CONTEXTPARAMS })), ...child('0.1') }),
    ).toEqual(['unknown-parameter warning: regoin']);
  });

  test('callee-version-conflict is reported where the two versions meet', () => {
    const old = runJob('tRunJob_1', '_child', { version: '0.1' });
    const versions = { ...child('0.1'), ...child('0.2') };
    const middle = saved('middle', item(runJob('tRunJob_1', '_child')));
    const both = saved('both', item(old, runJob('tRunJob_2', '_middle', { label: 'middle' })));
    expect(findings({ ...both, ...middle, ...versions })).toEqual([
      'callee-version-conflict error: middle',
    ]);
    expect(
      findings({
        ...parent(runJob('tRunJob_1', '_both'), runJob('tRunJob_2', '_both')),
        ...both,
        ...middle,
        ...versions,
      }),
    ).toEqual([]);
    expect(findings({ ...both, ...middle, ...child('0.1') })).toEqual([]);
  });

  test('a repository connection and a context group lead to their items', () => {
    const items = {
      ...saved(
        'dw',
        element(
          'xmi:XMI',
          {},
          element('M:DatabaseConnection', { ServerName: 'db1', Password: 'hunter2' }),
        ),
        { folder: 'metadata' },
      ),
      ...saved(
        'group',
        element(
          't:ContextType',
          { name: 'Prod' },
          element('contextParameter', { name: 'host', value: 'db2' }),
        ),
        { folder: 'context' },
      ),
    };
    const user = parent(
      node('tMysqlConnection_1', {
        'PROPERTY:PROPERTY_TYPE': 'REPOSITORY',
        'PROPERTY:REPOSITORY_PROPERTY_TYPE': '▮_dw',
      }),
    );
    expect(definitions({ ...user, ...items })).toEqual([
      'metadata/dw_0.1.item:M:DatabaseConnection',
    ]);
    expect(hover({ ...user, ...items })).toMatch(/\*\*Server:\*\* db1$/);
    const reader = parent(
      context('Default', { name: 'host', repositoryContextId: '_group' }),
      node('tJava_1', { CODE: 'context.▮host' }),
    );
    expect(definitions({ ...reader, ...items })).toEqual([
      'process/parent_0.1.item:host',
      'context/group_0.1.item:host',
    ]);
  });
});

describe('rules', () => {
  test('missing-callee is an error only in an entry that runs, and offers the file that was meant', () => {
    const files = (name) => ({
      'a.kjb': calling(`${HERE}/▮${name}`),
      'sub/load.ktr': EMPTY,
      'extract.ktr': EMPTY,
    });
    expect(findings(files('load.ktr'))).toEqual([`missing-callee error: ${HERE}/load.ktr`]);
    expect(fixed(files('load.ktr'))).toEqual([calling(`${HERE}/sub/load.ktr`)]);
    expect(fixed(files('extrct.ktr'))).toEqual([calling(`${HERE}/extract.ktr`)]);
    expect(
      findings({ 'a.kjb': calling(`${HERE}/x.ktr`).replace('<enabled>Y', '<enabled>N') }),
    ).toContain(`missing-callee information: ${HERE}/x.ktr`);
  });

  test('missing-callee leaves a generated file, and a name that a row may give, alone', () => {
    const maker = transformation(step('Make', 'MetaInject', { target_file: `${HERE}/made.ktr` }));
    expect(findings({ 'a.kjb': calling(`${HERE}/made.ktr`), 'make.ktr': maker })).toEqual([]);
    const setter = transformation(
      step('Set', 'SetVariable', {
        fields: { field: { variable_name: 'N', variable_type: 'ROOT_JOB' } },
      }),
    );
    expect(
      findings({
        'a.kjb': calling(
          `${HERE}/\${N}.ktr`,
          runs('S', `${HERE}/s.ktr`),
          parameters({ N: 'none' }),
        ),
        's.ktr': setter,
      }),
    ).toEqual([]);
  });

  test.each([
    [`${HERE}/▮SUB/Load.ktr`, `${HERE}/sub/load.ktr`],
    [`${HERE}\\▮Sub\\load`, `${HERE}\\sub\\load`],
    ['${DIR}/▮LOAD.ktr', '${DIR}/load.ktr'],
  ])('path-case fixes %s', (wrong, right) => {
    const job = (filename) => calling(filename, parameters({ DIR: '/project/sub' }));
    const files = { 'a.kjb': job(wrong), 'sub/load.ktr': EMPTY };
    expect(findings(files)).toEqual([`path-case warning: ${wrong.replace('▮', '')}`]);
    expect(fixed(files)).toEqual([job(right)]);
  });

  test.each([
    '▮/project/sub/a&amp;b.ktr',
    '▮file:///project/sub/a&amp;b.ktr',
    '▮C:\\etl\\sub\\a&amp;b.ktr',
  ])('absolute-path fixes %s', (filename) => {
    const files = { 'jobs/a.kjb': calling(filename), 'sub/a&b.ktr': EMPTY };
    expect(findings(files)).toEqual([`absolute-path warning: ${filename.slice(1)}`]);
    expect(fixed(files)).toEqual([calling(`${HERE}/../sub/a&amp;b.ktr`)]);
  });

  test('absolute-path has no fix for a file that the project lacks', () => {
    expect(findings({ 'a.kjb': calling('/srv/x.ktr') })).toEqual([
      'absolute-path warning: /srv/x.ktr',
    ]);
    expect(fixed({ 'a.kjb': calling('▮/srv/x.ktr') })).toEqual([]);
  });

  test('unknown-parameter applies to a job, and not to a transformation', () => {
    const others = { 'b.kjb': started(parameters({ REGION: '' })), 'c.ktr': EMPTY };
    const passing = (file, passes) => ({
      'a.kjb': started(runs('Run', `${HERE}/${file}`, passes)),
      ...others,
    });
    expect(findings(passing('b.kjb', { region: 'n', EMPTY: '', SAME: '${SAME}' }))).toEqual([
      'unknown-parameter warning: region',
    ]);
    expect(fixed(passing('b.kjb', { '▮region': 'n' }))).toEqual([
      passing('b.kjb', { REGION: 'n' })['a.kjb'],
    ]);
    expect(findings(passing('c.ktr', { region: 'n' }))).toEqual([]);
  });

  test('a step of the called file is checked against it, and leads there', () => {
    const mapping = (name) =>
      transformation(
        step('Map', 'Mapping', {
          filename: `${HERE}/c.ktr`,
          mappings: { input: { mapping: { output_step: name } } },
        }),
      );
    const callee = { 'c.ktr': transformation(step('Input', 'MappingInput')) };
    expect(findings({ 'a.ktr': mapping('input'), ...callee })).toEqual([]);
    expect(definitions({ 'a.ktr': mapping('▮input'), ...callee })).toEqual(['c.ktr:Input']);
    expect(fixed({ 'a.ktr': mapping('▮Inptu'), ...callee })).toEqual([mapping('Input')]);
    expect(fixed({ 'a.ktr': mapping('▮Input 2'), ...callee })).toEqual([]);
    expect(fixed({ 'a.ktr': mapping('▮Inputs'), ...callee })).toEqual([mapping('Input')]);
    expect(findings({ 'a.ktr': mapping('Gone'), ...callee })).toEqual([
      'unknown-step warning: Gone',
    ]);
    expect(findings({ 'a.ktr': mapping('Gone'), 'c.ktr': callee['c.ktr'].slice(0, -9) })).toEqual(
      [],
    );
  });

  test('an unknown variable is only a hint, for a slip of one that reaches the file', () => {
    const reading = (text) => ({
      'c.ktr': transformation(step('In', 'CsvInput', { filename: text })),
      'a.kjb': calling(`${HERE}/c.ktr`, parameters({ INPUT_DIR: '', HOST1: '' })),
      'other.kjb': started(parameters({ OUTPUT_DIR: '' })),
    });
    expect(findings(reading('${INPUT_DIR}${ANYTHING}${HOST2}${OUTPUT_DRI}'))).toEqual([]);
    expect(findings(reading('${INPUT_DRI}/${input_dir}'))).toEqual([
      'unknown-variable hint: INPUT_DRI',
      'unknown-variable hint: input_dir',
    ]);
    expect(fixed(reading('${▮INPUT_DRI}/a'))).toEqual([reading('${INPUT_DIR}/a')['c.ktr']]);
  });

  test('a switch target at an old name, and an error handler for a deleted step, are reported', () => {
    const text = transformation(
      step('Switch', 'SwitchCase', { cases: { case: { value: 'a', target_step: 'Old' } } }),
      step('New', 'SelectValues'),
      step('In'),
      hop('In', 'Switch'),
      hop('Switch', 'New'),
      errorHandler('New', 'Deleted'),
    );
    expect(findings({ 'a.ktr': text })).toEqual([
      'unknown-step error: Old',
      'broken-error-handling warning: Deleted',
    ]);
  });

  test('two jobs that call each other are reported, and every view ends', () => {
    const files = {
      'a.kjb': calling(`${HERE}/b.kjb`, tag('x', '${▮V}')),
      'b.kjb': calling(`${HERE}/a.kjb`),
    };
    expect(findings(files)).toEqual([`recursive-call warning: ${HERE}/b.kjb`]);
    expect(hover(files)).toContain('Nothing in the project');
    const { project } = openIn(files);
    const unfold = (keys) =>
      childrenInTree(keys, project).flatMap(({ key, kind, hasChildren }) => [
        kind,
        ...(hasChildren ? unfold([...keys, key]) : []),
      ]);
    expect(unfold(['jobs'])).toEqual(['job', 'job', 'recursion']);
    expect(projectGraph(project).graph.edges).toHaveLength(2);
    const talend = {
      ...saved('a', item(runJob('tRunJob_1', '_b'))),
      ...saved('b', item(runJob('tRunJob_1', '_a'))),
    };
    expect(findings(talend)).toEqual(['recursive-call warning: child']);
  });
});

describe('navigation', () => {
  const PROJECT_FILES = {
    'main.kjb': started(
      runs('Load', `${HERE}/load.ktr`, { REGION: 'north', DB_PASSWORD: 'hunter2' }),
      parameters({ DAY: 'today' }),
    ),
    'load.ktr': transformation(
      info('load', parameters({ REGION: 'south', DB_PASSWORD: 'swordfish' })),
      step('Read orders', 'TableInput', {
        connection: 'dw',
        sql: '${REGION} ${DAY}',
        variables_active: 'Y',
      }),
    ),
    'kettle.properties': 'DAY=monday\nREGION=west',
    'shared.xml': tag('sharedobjects', connection('DW')),
  };
  const at = (name, before) => ({
    ...PROJECT_FILES,
    [name]: PROJECT_FILES[name].replace(before, () => `${before}▮`),
  });

  test('a call shows the callee’s parameters, and no password', () => {
    const text = hover(at('main.kjb', '/load'));
    expect(text).toContain('| REGION | north | south |');
    expect(text).not.toMatch(/hunter2|swordfish/);
    expect(hover(at('load.ktr', '<name>DB_'))).not.toMatch(/hunter2|swordfish/);
  });

  test('a variable leads to each place that can set it', () => {
    expect(definitions(at('load.ktr', '${DA'))).toEqual(['kettle.properties:DAY', 'main.kjb:DAY']);
    expect(definitions(at('load.ktr', '${REG'))).toEqual(['load.ktr:REGION', 'main.kjb:REGION']);
    expect(hover(at('load.ktr', '${DA'), { variables: { DAY: 'friday' } })).toMatch(
      /etl-lens.json \(friday\).*monday.*today/,
    );
  });

  test('references of a job are its calls, and those of a connection span the project', () => {
    const references = (files) => {
      const opened = openIn(files);
      return findReferences(opened.document, opened.cursor, opened.project).map((place) =>
        shown(opened, place),
      );
    };
    expect(references(at('load.ktr', '<name>lo'))).toEqual([
      'load.ktr:load',
      `main.kjb:${HERE}/load.ktr`,
    ]);
    expect(references(at('load.ktr', '<connection>d'))).toEqual(['load.ktr:dw', 'shared.xml:DW']);
  });

  test('the tree has entry points, connections and variables, and symbols are found by their letters', () => {
    const { project } = openIn(PROJECT_FILES);
    const labels = (...keys) =>
      childrenInTree(keys, project).map(({ label, description }) =>
        [label, description].filter(Boolean).join(': '),
      );
    expect(labels()).toEqual(['Entry points', 'Connections', 'Variables', 'Data']);
    expect([labels('jobs'), labels('jobs', '/project/main.kjb')]).toEqual([['test'], ['load']]);
    expect(labels('connection', 'dw')).toEqual(['shared.xml: defines', 'load.ktr: uses']);
    expect(labels('variable', 'DAY')).toEqual([
      'kettle.properties: sets',
      'main.kjb: defines',
      'load.ktr: uses',
    ]);
    expect(findSymbols('rdord', project).map(({ name }) => name)).toEqual(['Read orders']);
  });
});
