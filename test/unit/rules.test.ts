import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasJobExtension } from '../../server/src/formats';
import { RULES } from '../../server/src/rules';
import { checkRule, open, ruleIds } from '../support/core';
import {
  always,
  connection,
  entry,
  errorHandler,
  hop,
  job,
  START,
  step,
  tag,
  tags,
  transformation,
} from '../support/kettle';

const severities = (findings) => findings.map(({ severity }) => severity);
const AB = [step('A'), step('B')];

describe('dangling-hop', () => {
  test('names the consequence and the near miss, and is the only finding', () => {
    const text = transformation(step('Read'), step('Sort rows 2'), hop('Read', '«Sort rows»'));
    expect(checkRule('dangling-hop', text)).toMatchObject([
      {
        severity: 'error',
        message:
          'Hop to "Sort rows" leads to no step, so the run fails at start. Did you mean "Sort rows 2"?',
      },
    ]);
    expect(ruleIds(text)).toEqual(['dangling-hop']);
  });
  test('is a warning on a disabled hop', () => {
    expect(
      severities(checkRule('dangling-hop', transformation(step('A'), hop('«Gone»', 'A', 'N')))),
    ).toEqual(['warning']);
  });
  test('reports an empty end', () => {
    checkRule('dangling-hop', transformation(step('A'), '<hop><from>A</from>«<to/>»</hop>'));
  });
  test('minds the copy number in a job', () => {
    const text = job(START, entry('Done'), always('START', '«Done»', 'Y', { to_nr: 1 }));
    expect(checkRule('dangling-hop', text)[0].message).toContain('no entry with that copy number');
    expect(ruleIds(text)).toEqual(['dangling-hop']);
  });
});

test('disabled-hop and disabled-step are faded information', () => {
  const text = transformation(step('A'), step('B'), step('C'), hop('A', 'B', 'N'), hop('B', 'C'));
  const found = [
    ...checkRule('disabled-hop', text.replace('<enabled>N</enabled>', '«$&»')),
    ...checkRule('disabled-step', text.replace('<name>A', '<name>«A»')),
  ];
  expect(found).toMatchObject(Array(2).fill({ severity: 'information', rule: { fades: true } }));
});

describe('unreachable-step', () => {
  test('warns of a loose entry, and informs of one that was switched off or hidden', () => {
    const text = job(
      START,
      entry('«Loose»'),
      entry('«Off»'),
      entry('«ERROR»', 'SPECIAL', { draw: 'N' }),
      always('START', 'Off', 'N'),
    );
    expect(severities(checkRule('unreachable-step', text))).toEqual([
      'warning',
      'information',
      'information',
    ]);
    expect(ruleIds(text)).not.toContain('disabled-step');
  });
});

describe('missing-start', () => {
  test('is the only finding', () => {
    expect(ruleIds(job(entry('A'), entry('B')))).toEqual(['missing-start']);
  });
  test.each([
    ['renamed', entry('«Begin»', 'SPECIAL', { start: 'Y' })],
    ['hidden', entry('«START»', 'SPECIAL', { start: 'Y', draw: 'N' })],
    ['named Start', entry('Start', 'SPECIAL', { start: 'Y' })],
  ])('with a start that is %s', (_, start) => {
    checkRule('missing-start', job(start));
  });
});

describe('isolated-step', () => {
  test('says that the step still runs', () => {
    const found = checkRule(
      'isolated-step',
      transformation(...AB, hop('A', 'B'), step('«C»'), step('«D»', 'ExecSQL')),
    );
    expect(found[0].message).toContain('still runs');
    expect(severities(found)).toEqual(['warning', 'information']);
  });
  test('spares the only step', () => {
    expect(ruleIds(transformation(step('A')))).toEqual([]);
  });
});

describe('duplicate-name', () => {
  const parameters = (...names) =>
    tag('info', tags({ parameters: { parameter: names.map((name) => ({ name })) } }));
  test.each([
    ['steps', transformation(step('A'), step('«a»'), step('A ')), 'error'],
    ['entries', job(START, entry('A'), entry('«A»'), entry('A', 'SUCCESS', { nr: 1 })), 'error'],
    ['connections', transformation(connection('Db'), connection('«DB»')), 'warning'],
    ['parameters', transformation(parameters('P', 'p', '«P»')), 'error'],
  ])('%s', (_, text, severity) => {
    expect(severities(checkRule('duplicate-name', text))).toEqual([severity]);
  });
});

test('duplicate-hop reports the repeat', () => {
  checkRule('duplicate-hop', transformation(...AB, hop('A', 'B'), hop('«a', 'B»')));
  checkRule('duplicate-hop', transformation(...AB, hop('«A', 'B»', 'N'), hop('A', 'B')));
});

describe('loop', () => {
  test('is reported once, where it closes', () => {
    const text = transformation(...AB, step('C'), hop('A', 'B'), hop('B', 'C'), hop('C', '«A»'));
    expect(checkRule('loop', text)[0].message).toContain('"A" → "B" → "C" → "A"');
  });
  test.each([
    ['a step that feeds itself', transformation(step('A'), hop('A', '«A»'))],
    ['a disabled way back', transformation(...AB, hop('A', 'B'), hop('B', 'A', 'N'))],
    [
      'a job',
      job(START, entry('A'), entry('B'), always('START', 'A'), hop('A', 'B'), hop('B', 'A')),
    ],
  ])('%s', (_, text) => {
    checkRule('loop', text);
  });
  test('a chain of 10,000 steps fits the stack', () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `s${index}`);
    const hops = names.map((name, index) => hop(name, names[(index + 1) % names.length]));
    expect(ruleIds(transformation(...names.map((name) => step(name)), ...hops))).toEqual(['loop']);
  });
});

describe('tags that name a step', () => {
  const N = '«Other»';
  const stepList = { steps: { step: { name: N } } };
  const accepting = { accept_filenames: 'Y', accept_stepname: N };
  const TAGS = [
    ['FilterRows', { send_true_to: N }, 'out'],
    ['FilterRows', { send_false_to: N }, 'out'],
    ['JavaFilter', { send_false_to: N }, 'out'],
    ['SwitchCase', { cases: { case: { target_step: N } } }, 'out'],
    ['SwitchCase', { default_target_step: N }, 'out'],
    ['StreamLookup', { from: N }, 'in'],
    ['FuzzyMatch', { from: N }, 'in'],
    ['MergeJoin', { step1: N }, 'in'],
    ['MergeJoin', { step2: N }, 'in'],
    ['MultiwayMergeJoin', { number_input: 2, step1: N, step2: 'Beyond the count' }, 'in'],
    ['MergeRows', { reference: N, compare: ['', '\n  '] }, 'in'],
    ['MergeRows', { compare: [N, '\n  '] }, 'in'],
    ['Append', { head_name: N }, 'in'],
    ['Append', { tail_name: N }, 'in'],
    ['TableInput', { lookup: N }, 'in'],
    ['Validator', { validator_field: { is_sourcing_values: 'Y', sourcing_step: N } }, 'in'],
    ['UserDefinedJavaClass', { info_steps: { info_step: { step_name: N } } }, 'in'],
    ['UserDefinedJavaClass', { target_steps: { target_step: { step_name: N } } }, 'out'],
    ['JoinRows', { main: N }, 'in'],
    ['XMLJoin', { targetXMLstep: N }, 'in'],
    ['XMLJoin', { sourceXMLstep: N }, 'in'],
    ...['TextFileInput', 'OldTextFileInput', 'ExcelInput', 'XBaseInput'].map((type) => [
      type,
      accepting,
      'in',
    ]),
    ['PrioritizeStreams', stepList, 'in'],
    ['BlockUntilStepsFinish', stepList, 'none'],
    ['StepsMetrics', stepList, 'none'],
    [
      'Mapping',
      { mappings: { input: { mapping: { input_step: N, output_step: 'In the callee' } } } },
      'in',
    ],
    [
      'Mapping',
      { mappings: { output: { mapping: { input_step: 'In the callee', output_step: N } } } },
      'out',
    ],
    ['TransExecutor', { executors_output_step: N }, 'out'],
    ['TransExecutor', { result_rows_target_step: N }, 'out'],
    ['JobExecutor', { execution_result_target_step: N }, 'out'],
    ['JobExecutor', { result_files_target_step: N }, 'out'],
    [
      'MetaInject',
      {
        source_step: 'In the callee',
        mappings: { mapping: { source_step: N, target_step_name: 'In the callee' } },
      },
      'in',
    ],
    ['MetaInject', { stream_source_step: N, stream_target_step: 'In the callee' }, 'in'],
    ['ZendeskInputUsers', { userStepName: N }, 'none'],
    ['StataOutput', { meta_origin: N }, 'none'],
  ];

  test.each(TAGS)('%s %j', (type, settings, direction) => {
    const owner = step('S', type, settings);
    const unmarked = owner.replace(/[«»]/g, '');
    checkRule('unknown-step', transformation(owner));
    checkRule(
      'missing-hop',
      transformation(direction === 'none' ? unmarked : owner, step('Other')),
    );
    const connecting = direction === 'out' ? hop('S', 'Other') : hop('Other', 'S');
    const found = ruleIds(transformation(unmarked, step('Other'), connecting));
    expect(found.filter((id) => !/missing-input|missing-setting|deadlock/.test(id))).toEqual([]);
  });

  test.each([
    ['TextFileInput', { accept_filenames: 'N', accept_stepname: 'Gone' }],
    ['Validator', { validator_field: { is_sourcing_values: 'N', sourcing_step: 'Gone' } }],
    ['SingleThreader', { inject_step: 'Gone', retrieve_step: 'Gone' }],
    ['KafkaConsumerInput', { SUB_STEP: 'Gone' }],
    ['SomePlugin', { from: 'Gone', send_true_to: 'Gone', connection: 'Gone' }],
  ])('%s %j demands nothing', (type, settings) => {
    expect(ruleIds(transformation(step('S', type, { filename: '${F}', ...settings })))).toEqual([]);
  });

  test('the log table names steps in both its forms', () => {
    const log = {
      read: '«Gone»',
      'trans-log-table': { field: { enabled: 'Y', subject: '«Lost»' } },
    };
    checkRule('unknown-step', transformation(tag('info', tags({ log }))));
  });

  test('it is an error only if the step runs and must fail', () => {
    const severityOf = (...parts) =>
      severities(checkRule('unknown-step', transformation(step('A'), ...parts)));
    const lookup = step('S', 'StreamLookup', { from: '«Gone»' });
    expect(severityOf(lookup, hop('A', 'S'))).toEqual(['error']);
    expect(severityOf(lookup, hop('A', 'S', 'N'))).toEqual(['information']);
    const switching = step('S', 'SwitchCase', { default_target_step: '«Gone»' });
    expect(severityOf(switching, hop('A', 'S'))).toEqual(['warning']);
    expect(severityOf(switching)).toEqual(['information']);
  });

  test('a disabled hop is missing only to a step that runs', () => {
    const parts = [...AB, hop('B', 'S', 'N')];
    const [found] = checkRule(
      'missing-hop',
      transformation(...parts, hop('A', 'S'), step('S', 'StreamLookup', { from: '«B»' })),
    );
    expect(found.message).toContain('is disabled');
    checkRule('missing-hop', transformation(...parts, step('S', 'StreamLookup', { from: 'B' })));
  });
});

describe('broken-error-handling', () => {
  test.each([
    [
      'no target',
      errorHandler('A', '').replace('<target_step></target_step>', '«<target_step/>»'),
      hop('A', 'B'),
    ],
    ['a deleted target', errorHandler('A', '«Gone»'), hop('A', 'B')],
    ['no hop', errorHandler('A', '«B»'), hop('B', 'A')],
    ['switched off', errorHandler('A', 'Gone', 'N'), hop('A', 'B')],
    ['whole', errorHandler('A', 'B'), hop('A', 'B')],
  ])('%s', (_, ...parts) => {
    const text = transformation(...AB, ...parts);
    expect(open(text).findings).toHaveLength(checkRule('broken-error-handling', text).length);
  });
});

describe('unknown-connection', () => {
  const using = (name) => step('S', 'TableInput', { connection: name, sql: 'select 1' });
  const shared = (name) => tag('sharedobjects', connection(name));
  const naming = (path) => tag('info', tag('shared_objects_file', path));

  test.each([
    ['undefined', transformation(using('«Sales»'))],
    ['other case and blanks', transformation(connection('Sales'), using(' SALES '))],
    ['a variable, which Kettle does not expand here', transformation(using('«${DB}»'))],
    [
      'a counter sequence',
      transformation(step('S', 'Sequence', { use_database: 'N', connection: 'Gone' })),
    ],
    [
      'a database sequence',
      transformation(step('S', 'Sequence', { use_database: 'Y', connection: '«Gone»' })),
    ],
    [
      'a list to check',
      job(entry('E', 'CHECK_DB_CONNECTIONS', { connections: { connection: { name: '«Gone»' } } })),
    ],
    ['a log table', job(tag('job-log-table', tags({ connection: '«Gone»', table: 'log' })))],
    ['an old log table', job(tags({ logconnection: '«Gone»', logtable: 'log' }))],
    [
      'a log table by variable',
      job(tag('job-log-table', tags({ connection: '${LOG}', table: 'log' }))),
    ],
  ])('%s', (_, text) => {
    expect(severities(checkRule('unknown-connection', text))).not.toContain('error');
  });

  test.each([
    ['/project/Sales.kdb', connection('Sales')],
    ['/project/jobs/shared.xml', shared('sales')],
    ['/project/.kettle/shared.xml', shared('Sales')],
    ['/home/.kettle/shared.xml', shared('Sales')],
  ])('%s defines it', (path, content) => {
    checkRule(
      'unknown-connection',
      transformation(using('Sales'), step('T', 'TableInput', { connection: '«Other»' })),
      { [path]: content },
    );
  });

  test('a named shared file counts, and silences the rule when it cannot be read', () => {
    const named = naming('${Internal.Entry.Current.Directory}\\..\\db.xml');
    checkRule('unknown-connection', transformation(named, using('Sales')), {
      '/project/db.xml': shared('Sales'),
    });
    checkRule('unknown-connection', transformation(named, using('«Sales»')), {
      '/project/db.xml': shared('Other'),
    });
    checkRule('unknown-connection', transformation(named, using('Sales')), {
      '/project/db.xml': '<sharedobjects>',
    });
    checkRule('unknown-connection', transformation(named, using('Sales')));
    checkRule('unknown-connection', transformation(naming('${CONFIG}/db.xml'), using('Sales')));
  });

  test.each(['\\\\server\\share\\db.xml', 'file://server/share/db.xml', 'https://server/db.xml'])(
    '%s is never opened',
    (path) => {
      const { reads, findings } = open(transformation(naming(path), using('Sales')));
      expect(reads.filter((read) => read.includes('server'))).toEqual([]);
      expect(findings).toEqual([]);
    },
  );
});

describe('stored-password', () => {
  const attribute = (code, value) => ({ attributes: { attribute: { code, attribute: value } } });
  test.each([
    { password: '«hunter2»' },
    { password: '«Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89»' },
    { password: 'Encrypted ' },
    { password: 'Encrypted' },
    { password: '' },
    { password: '${PASSWORD}' },
    { password: '%%PASSWORD%%' },
    { password: '&#x24;&#x7b;PASSWORD&#x7d;' },
    { encrypt_password: 'no', USERPASSWORD: '«x»', parameter: { name: 'DB_PASS', value: '«y»' } },
    { httpPassword: '«x»', proxy_password: '«y»', keyfilepass: '«z»' },
    {
      usePassword: 'Y',
      password_field: 'pw',
      pass_all_parameters: 'Y',
      note: 'Encrypted files only',
    },
    attribute('CLUSTER_PASSWORD_0', '«hunter2»'),
    attribute('CUSTOM_URL', '«jdbc:h2:x;user=sa;password=hunter2»'),
    attribute('CUSTOM_URL', 'jdbc:h2:x;user=sa;password=${PW}'),
  ])('%j', (settings) => {
    for (const found of checkRule('stored-password', transformation(connection('Db', settings)))) {
      expect(found.severity).toBe('warning');
      expect(found.message).toMatch(/^A password of connection "Db"/);
    }
  });
});

test.each(RULES.map(({ id }) => id))('the example on the page of %s has that finding', (id) => {
  const examples = [
    ...readFileSync(`docs/rules/${id}.md`, 'utf8').matchAll(/```(?:xml|sql)\n([^]*?)```/g),
  ];
  // Indented on the page where need be, so that Git does not take it for a conflict.
  const [first, ...others] = examples.map(([, text]) => text.replace(/^ +(?=[<=>]{7})/gm, ''));
  const nameOf = (text) => /^(?:<!)?-- (\S+)/.exec(text)?.[1];
  const files = Object.fromEntries(others.map((text) => [nameOf(text), text]));
  expect(open(first, files, { at: nameOf(first) }).findings.map(({ rule }) => rule.id)).toContain(
    id,
  );
  expect(readFileSync('docs/rules.md', 'utf8')).toContain(`(rules/${id}.md)`);
});

test('of the examples, only faults.ktr has findings', () => {
  const names = readdirSync('examples', { recursive: true }).filter((name) => name.includes('.'));
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(`examples/${name}`, 'utf8')]),
  );
  const hasFindings = (at) => open(files[at], files, { at }).findings.length > 0;
  expect(names.filter(hasJobExtension).filter(hasFindings)).toEqual(['faults.ktr']);
});
