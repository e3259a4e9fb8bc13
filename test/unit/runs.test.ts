// A card in the graph of a run says only what the log shows.
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { FAILED, kettleLog, logOfLoad, SHOP } from '../support/logs';
import { runIn } from '../support/runs';
import { item, link, node, PROJECT, saved } from '../support/talend';

const ERROR = 'ERROR (version 9.3, build 1 from 2022-04-12 by ci) :';
const run = (log, calls, files = SHOP) =>
  runIn(folderWith({ ...files, 'run.log': log }), 'run.log', calls);

describe('Kettle', () => {
  test('opens in the job that failed, where a step after the failure was stopped', async () => {
    const graph = await run(FAILED);
    expect(graph.tags).toEqual({ Read: 'ran', Convert: 'failed', Write: 'stopped' });
    expect(graph.run.verdict).toBe('"Convert" failed');
    expect(graph.run.calls.map(({ caller }) => caller)).toEqual(['nightly', 'Load all']);
  });

  test('starts no step if one cannot get ready', async () => {
    const log = kettleLog(
      'Load all - Starting entry [Customers]',
      'load - Dispatching started for transformation [load]',
      `Read.0 - ${ERROR} No database`,
      `load - ${ERROR} Step [Read.0] is not ready`,
    );
    expect((await run(log)).tags).toEqual({
      Read: 'failed',
      Convert: 'not started',
      Write: 'not started',
    });
  });

  test('has a doubt on each candidate, and says nothing of the rest', async () => {
    const log = FAILED.replace(/^(?!.*ERROR).*\n/gm, '');
    const graph = await run(log);
    expect(graph.tags).toEqual({ Customers: 'may have failed', Orders: 'may have failed' });
    expect(graph.run.verdict).toBe('"Convert" failed, in one of 2 places');
    expect((await run(log, [])).tags).toEqual({ Load: 'failed' });
    const inner = await run(log, ['Load', 'Orders']);
    expect(inner.tags).toEqual({ Convert: 'may have failed' });
    expect(inner.nodes[1].problems[0].message).toMatch(/\nThe log fits "Convert" in customers.ktr/);
  });

  test('claims no end where the log is cut off', async () => {
    const log = FAILED.slice(0, FAILED.indexOf('Convert.0'));
    expect((await run(log, ['Load'])).tags).toEqual({ START: 'ran', Customers: 'started' });
    expect((await run(log, ['Load', 'Customers'])).tags).toEqual({ Read: 'ran' });
  });

  test('knows a step without rows by its silence', async () => {
    const log = logOfLoad(false).replace(/.*Write\.0.*\n/g, '');
    expect((await run(log, ['Load', 'Orders'])).tags.Write).toBe('no rows');
  });
});

describe('Talend', () => {
  const files = {
    ...PROJECT,
    ...saved(
      'load',
      item(
        ...['tJava_1', 'tFileInputDelimited_1', 'tMap_1', 'tJava_2', 'tJava_3', 'tJava_4'].map(
          (name) => node(name),
        ),
        link('tJava_1', 'tFileInputDelimited_1', 'OnSubjobOk', 'subjobOk'),
        link('tFileInputDelimited_1', 'tMap_1', 'row1'),
        link('tFileInputDelimited_1', 'tJava_2', 'OnSubjobOk', 'subjobOk'),
        link('tJava_2', 'tJava_3', 'OnComponentOk', 'componentOk'),
        link('tFileInputDelimited_1', 'tJava_4', 'OnSubjobError', 'subjobError'),
      ),
    ),
  };

  test('tells by the triggers what ran before a failure, and what could not after it', async () => {
    const graph = await run('Exception in component tMap_1 (load)\nIt broke\n', undefined, files);
    expect(graph.tags).toEqual({
      tJava_1: 'ran',
      tFileInputDelimited_1: 'stopped',
      tMap_1: 'failed',
      tJava_2: 'not started',
      tJava_3: 'not started',
    });
    expect(graph.remark).toContain('without a tag');
  });
});
