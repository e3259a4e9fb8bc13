import { describe, expect, test } from 'vitest';
import { etlLens, folderWith } from '../support/cli';
import {
  always,
  entry,
  errorHandler,
  hop,
  job,
  START,
  started,
  step,
  transformation,
} from '../support/kettle';
import { FAILED, kettleLog, logOfLoad, SHOP } from '../support/logs';
import { context, item, link, node, PROJECT, runJob, saved } from '../support/talend';

function read(log, files = SHOP) {
  const { stdout, stderr, status } = etlLens(
    ['log', 'run.log', '.', '--json'],
    folderWith({ ...files, 'run.log': log }),
  );
  return { ...(stdout && JSON.parse(stdout)), stdout, stderr, status };
}

const routes = ({ failure }) =>
  failure.places.map((place) =>
    [...place.chain, place].map(({ file, step }) => `${file}: ${step}`).join(' > '),
  );
const TO_ORDERS = 'nightly.kjb: Load > all.kjb: Orders > orders.ktr: Convert';
const ERROR = 'ERROR (version 9.3, build 1 from 2022-04-12 by ci) :';

describe('a log of Kitchen', () => {
  test('leads along the calls to the step, with its message and settings', () => {
    const report = read(FAILED);
    expect(routes(report)).toEqual([TO_ORDERS]);
    expect(report.failure.message).toBe('Unexpected error\n"n/a" is no number');
    expect(report.failure.places[0]).toMatchObject({ type: 'Select values', line: 8 });
    expect(JSON.stringify(report.failure.places[0].settings)).toContain('amount');
    expect(report.status).toBe(1);
  });

  test.each([
    [
      'a scheduler’s prefix',
      FAILED.replace(/^(?=.)/gm, '[2024-05-06, 02:00:01 UTC] {sh.py:93} INFO - '),
    ],
    ['Windows line ends', FAILED.replaceAll('\n', '\r\n')],
    ['PowerShell’s encoding', Buffer.from(`\uFEFF${FAILED}`, 'utf16le')],
    ['other words', FAILED.replace(/Starting entry|Dispatching started|Finished \w+/g, '開始')],
    ['its end cut off', FAILED.slice(0, FAILED.indexOf('\tat '))],
    ['its start cut off', FAILED.slice(FAILED.indexOf('entry [Customers]'))],
    ['carriage returns alone', FAILED.replaceAll('\n', '\r')],
    ['a long run of carriage returns', FAILED.replace('\n', '\r'.repeat(3e6))],
    ['colours', FAILED.replace(/.+/g, '\x1b[31m$&\x1b[0m')],
    ['a good run before it', logOfLoad(false) + FAILED],
    ['a line of many megabytes', `${'row '.repeat(2e6)}\n${FAILED}`],
  ])('gives the same with %s', (_, log) => {
    expect(routes(read(log))).toEqual([TO_ORDERS]);
  });

  test('names the step although it starts within that one’s message', () => {
    const log = FAILED.slice(FAILED.indexOf('\tat '));
    expect(routes(read(log))).toContain(TO_ORDERS);
  });

  test('fails if the job could not be loaded', () => {
    const { failure, status } = read(
      '2024/05/06 02:00:01 - Kitchen - Start of run.\nERROR: Kitchen stops, as there is no such job.\n',
    );
    expect([failure.message, status]).toEqual([
      'ERROR: Kitchen stops, as there is no such job.',
      1,
    ]);
  });

  test('has a run of its own for a job that could not be loaded', () => {
    const second = `${kettleLog('Kitchen - Start of run.')}ERROR: Kitchen stops, as there is no such job.\n`;
    expect(read(logOfLoad(false) + second)).toMatchObject({
      failure: { places: [] },
      runs: [{ outcome: 'succeeded' }, { outcome: 'failed' }],
    });
  });

  test('lists each place that fits if it has only the errors', () => {
    const report = read(FAILED.replace(/^(?!.*ERROR).*\n/gm, ''));
    expect(report.failure.places[0].chain[0].assumed).toBe(true);
    expect(routes(report)).toEqual([
      'nightly.kjb: Load > all.kjb: Customers > customers.ktr: Convert',
      TO_ORDERS,
    ]);
  });

  test('tells its runs apart', () => {
    const [good, cut] = [logOfLoad(false), FAILED.slice(0, FAILED.indexOf('[Orders]'))];
    const { runs } = read(`${good}${cut}\n${FAILED}${good}`);
    expect(runs.map(({ outcome }) => outcome)).toEqual([
      'succeeded',
      'unknown',
      'failed',
      'succeeded',
    ]);
  });

  test('has no failure if the job got over the error', () => {
    const report = read(FAILED.replace(/(nightly - Finished.*)false/g, '$1true'));
    expect(report).toMatchObject({ failure: null, status: 0, runs: [{ outcome: 'succeeded' }] });
  });

  test('names an entry that fails without a message', () => {
    const log = kettleLog(
      'nightly - Starting entry [Load]',
      'nightly - Finished job entry [Load] (result=[false])',
    );
    expect(routes(read(log))).toEqual(['nightly.kjb: Load']);
  });

  test('names an exception at which the log ends', () => {
    const log = `${FAILED.slice(0, FAILED.indexOf('[Orders]'))}[Orders]\nException in thread "main" java.lang.OutOfMemoryError: Java heap space\n`;
    expect(routes(read(log))).toEqual(['nightly.kjb: Load > all.kjb: Orders']);
    expect(read(log).failure.message).toContain('Java heap space');
  });

  test('prefers a failure that the job did not recover from, and lists the other', () => {
    const entries = ['Try', 'Instead', 'Load'].map((name) => entry(name, 'SQL'));
    const after = (from, to, evaluation) => hop(from, to, 'Y', { evaluation, unconditional: 'N' });
    const files = {
      'a.kjb': job(
        START,
        ...entries,
        always('START', 'Try'),
        after('Try', 'Instead', 'N'),
        after('Instead', 'Load', 'Y'),
      ),
    };
    const log = kettleLog(
      'test - Starting entry [Try]',
      `Try - ${ERROR} No such table`,
      'test - Starting entry [Instead]',
      'test - Starting entry [Load]',
      `Load - ${ERROR} Disk full`,
    );
    expect(read(log, files).runs).toMatchObject([
      { failure: { step: 'Load' }, others: [{ step: 'Try' }] },
    ]);
  });

  test('takes the result of a job from its last branch', () => {
    const log = kettleLog(
      'test - Starting entry [A]',
      'test - Finished job entry [A] (result=[true])',
      'test - Starting entry [B]',
      `B - ${ERROR} Disk full`,
      'test - Finished job entry [B] (result=[false])',
    );
    expect(routes(read(log, { 'a.kjb': started(entry('A', 'SQL'), entry('B', 'SQL')) }))).toEqual([
      'a.kjb: B',
    ]);
  });

  test('has no failure for rows that went down a hop for errors', () => {
    const steps = [
      step('Check', 'SelectValues'),
      step('Rejects'),
      hop('Check', 'Rejects'),
      errorHandler('Check', 'Rejects'),
    ];
    const log = kettleLog(
      'test - Dispatching started for transformation [test]',
      'Check.0 - Finished processing (I=0, O=0, R=2, W=1, U=0, E=1)',
    );
    expect(read(log, { 'a.ktr': transformation(...steps) }).failure).toBeNull();
  });

  test('says so if no job has the step', () => {
    const { failure } = read(kettleLog(`Elsewhere.0 - ${ERROR} Disk full`));
    expect(failure).toMatchObject({ step: 'Elsewhere', message: 'Disk full', places: [] });
  });

  test('shows no secret', () => {
    const { stdout } = read(
      kettleLog(
        `Convert.0 - ${ERROR} No route to jdbc:mysql://db/shop?user=etl&password=Tr0ub4dor`,
      ),
    );
    expect(stdout).toContain('jdbc:mysql://db/shop');
    expect(stdout).not.toContain('Tr0ub4dor');
  });
});

describe('the file pdi.log', () => {
  const files = ['nightly.kjb', 'all.kjb', 'orders.ktr'].map((name) => `file:///etl/${name}`);
  const line = (level, thread, depth, text) =>
    `2024-05-06 02:00:18.100 ${level} <${thread}> [${files.slice(0, depth).join('  ')}]  ${text}\n`;
  const lines = [
    line('INFO ', 'nightly (Thread-3)', 1, 'Starting entry [Load]'),
    line('INFO ', 'Load all UUID: 1', 2, 'Starting entry [Orders]'),
    line('INFO ', 'Load all UUID: 1', 3, 'Dispatching started for transformation [load]'),
    line('ERROR', 'load - Convert', 3, 'Unexpected error'),
    line('ERROR', 'load - Convert', 3, 'org.example.ConversionException: \n"n/a" is no number'),
    line('ERROR', 'load - Write', 3, 'Errors detected!'),
    line('INFO ', 'Load all UUID: 1', 2, 'Finished job entry [Orders] (result=[false])'),
    line('INFO ', 'nightly (Thread-3)', 1, 'Finished job entry [Load] (result=[false])'),
  ];

  test.each([
    ['whole', lines],
    [
      'among the lines of another run',
      lines.map((each) => `${each}${each.slice(0, 24)}INFO  <a > b> [b.kjb]  Starting entry [B]\n`),
    ],
    ['with only its errors', lines.filter((each) => each.includes('ERROR'))],
  ])('leads to the step, %s', (_, kept) => {
    const report = read(kept.join(''));
    expect(routes(report)).toEqual([TO_ORDERS]);
    expect(report.failure.message).toBe('Unexpected error\n"n/a" is no number');
    expect(report).toMatchObject({ status: 1, runs: [{ others: [] }] });
  });
});

describe('a Talend job that ends with an exit code', () => {
  const files = {
    ...PROJECT,
    ...saved(
      'load',
      item(node('tDie_1', { MESSAGE: '"no such day"' }), node('tDie_2', { MESSAGE: '"no file"' })),
    ),
  };
  const ending = (code, ...lines) =>
    read(
      [
        'Starting job load at 02:00 06/05/2024.',
        ...lines,
        '[statistics] disconnected',
        `Job load ended at 02:00 06/05/2024. [Exit code  = ${code}]`,
      ].join('\n'),
      files,
    );

  test.each([
    [
      'through log4j',
      ['no file', '[ERROR]: shop.load_0_1.load - tDie_2 - The die message: no file'],
    ],
    ['by its message alone', ['no file']],
  ])('names its tDie %s', (_, lines) => {
    const report = ending(4, ...lines);
    expect(routes(report)).toEqual(['process/load_0.1.item: tDie_2']);
    expect([report.failure.message.split('\n')[0], report.status]).toEqual(['no file', 1]);
  });

  test('blames no component without a sign of it', () => {
    const report = ending(137, 'Killed');
    expect(routes(report)).toEqual(['process/load_0.1.item: ']);
    expect([report.failure.message, report.status]).toEqual([
      'The job ended with exit code 137.',
      1,
    ]);
  });

  test('does not take a count that the job prints for one', () => {
    const report = ending(0, 'Job load read its file at 02:00 [rows=5]');
    expect(report).toMatchObject({ status: 0, runs: [{ outcome: 'succeeded' }] });
  });

  test('has succeeded if that is 0', () => {
    expect(ending(0, 'no file')).toMatchObject({ status: 0, runs: [{ outcome: 'succeeded' }] });
  });
});

describe('a log of a Talend job', () => {
  const steps = [
    node('tFileInputDelimited_1'),
    node('tMap_1'),
    link('tFileInputDelimited_1', 'tMap_1', 'row1'),
  ];
  const files = {
    ...PROJECT,
    ...saved('main', item(runJob('tRunJob_1', '_child'))),
    ...saved(
      'child',
      item(context('Default', { name: 'db_password', value: 'Tr0ub4dor' }), ...steps),
    ),
    ...saved('twin', item(...steps)),
  };
  const log = (suffix) =>
    [
      `Exception in component tMap_1${suffix('child')}`,
      'java.lang.NumberFormatException: For input string: "Tr0ub4dor"',
      '\tat java.lang.Integer.parseInt(Integer.java:580)',
      '\tat shop.child_0_1.child.tFileInputDelimited_1Process(child.java:912)',
      `Exception in component tRunJob_1${suffix('main')}`,
      'java.lang.RuntimeException: Child job running failed.',
      '\tat shop.main_0_1.main.tRunJob_1Process(main.java:441)',
    ].join('\n');

  test.each([
    ['beside the component', (job) => ` (${job})`],
    ['only in the stack', () => ''],
  ])('leads to the component if its job is named %s', (_, suffix) => {
    const report = read(log(suffix), files);
    expect(routes(report)).toEqual([
      'process/main_0.1.item: tRunJob_1 > process/child_0.1.item: tMap_1',
    ]);
    expect(report.failure.message).toBe(
      'java.lang.NumberFormatException: For input string: "••••"',
    );
  });

  test('passes over a child that its caller outlived', () => {
    const both = { ...files, ...saved('main', item(runJob('tRunJob_1', '_child'), ...steps)) };
    const report = read(log((job) => ` (${job})`).replaceAll('tRunJob_1', 'tMap_1'), both);
    expect(routes(report)).toEqual(['process/main_0.1.item: tMap_1']);
    expect(report.runs[0].others).toHaveLength(1);
  });
});

test.each([
  ['a job', SHOP['orders.ktr']],
  ['nothing', ''],
  ['bytes', Buffer.from([0x1f, 0x8b, 8, 0, 0xff, 0xfe, 0])],
])('a file that holds %s is no log', (_, content) => {
  expect(read(content)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a log'),
  });
});
