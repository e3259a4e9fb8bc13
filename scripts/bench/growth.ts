// Each figure is the time for ten times the input, against that for the input.
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type JobDocument, readDocument } from '../../server/src/workspace/files/document';
import { type Server, startServer } from '../lsp-client';
import { indexed, stepPlace, type } from './editor';
import { talendJob, transformation } from './generated';
import { cli, jobFilesIn, jobsIn, percentile, report, scratchFolder } from './measuring';

type Times = Record<string, number>;

export async function benchGrowth(): Promise<void> {
  for (const generate of [transformation, talendJob]) {
    const timesFor = async (steps: number, fields: number): Promise<Times> => {
      const { name, text, field, lastStep } = generate(steps, fields);
      const [file, changed] = [join(scratchFolder(), name), join(scratchFolder(), name)];
      writeFileSync(file, text);
      writeFileSync(changed, generate(steps, fields, 1).text);
      return {
        ...(await commandTimes(file, changed)),
        lineage: await percentile(50, 1, () => cli('lineage', file, lastStep, field)),
        rename: await renameTime(readDocument(text, { path: file }), resolve(file, '..')),
      };
    };
    compare(
      `${generate(1, 1).name}, from 200 to 2,000 steps`,
      await timesFor(200, 10),
      await timesFor(2000, 10),
    );
    compare(
      `${generate(1, 1).name}, from 100 to 1,000 fields`,
      await timesFor(20, 100),
      await timesFor(20, 1000),
    );
  }
}

export async function benchCopies(folder: string): Promise<void> {
  const timesFor = async (count: number): Promise<Times> => {
    const [root, other] = [copiesOf(folder, count), copiesOf(folder, count)];
    const document = jobsIn(join(root, '0'))[0] as JobDocument;
    for (const each of [root, other]) writeFileSync(join(each, 'etl-lens.json'), '{}');
    const { name, text, field, lastStep } = transformation(20, 10);
    writeFileSync(join(root, name), text);
    const times = {
      ...(await commandTimes(root, other)),
      lineage: await percentile(50, 1, () => cli('lineage', join(root, name), lastStep, field)),
      rename: await renameTime(document, root),
    };
    for (const each of [root, other]) rmSync(each, { recursive: true });
    return times;
  };
  compare('From one copy of the folder to ten', await timesFor(1), await timesFor(10));
}

export async function benchHeap(folder: string): Promise<void> {
  const root = copiesOf(folder, 10);
  const megabytes = jobFilesIn(root).reduce((sum, file) => sum + statSync(file).size / 1e6, 0);
  const document = jobsIn(join(root, '0'))[0] as JobDocument;
  const log = join(scratchFolder(), 'heap');
  const heapOf = async ({ pid }: Server): Promise<number> => {
    writeFileSync(log, '');
    process.kill(pid, 'SIGUSR2');
    while (!readFileSync(log, 'utf8')) await setTimeout(50);
    return Number(readFileSync(log, 'utf8')) / 1e6;
  };
  const probe = `import { writeFileSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
    if (isMainThread) process.on('SIGUSR2', () => { gc(); gc(); const used = process.memoryUsage();
      writeFileSync(${JSON.stringify(log)}, String(used.heapUsed + used.arrayBuffers)); });`;
  const options = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(probe)}`];
  const empty = await startServer({}, [], options);
  const bare = await heapOf(empty);
  await empty.stop();

  const server = await startServer({}, [root], options);
  const uri = pathToFileURL(document.path ?? '').href;
  await server.open(uri, document.text);
  await indexed(server, uri);
  console.log('Heap of the server with ten copies, against the bytes of their files');
  report('index', (await heapOf(server)) - bare, megabytes, 'MB');
  for (const total of [100, 1100]) {
    for (let round = total > 100 ? 100 : 0; round < total; round++)
      await type(server, document, round);
    report(`after ${total} edits`, (await heapOf(server)) - bare, megabytes, 'MB');
  }
  await server.stop();
}

function copiesOf(folder: string, count: number): string {
  const root = scratchFolder();
  for (let index = 0; index < count; index++)
    cpSync(folder, join(root, `${index}`), { recursive: true });
  return root;
}

async function commandTimes(path: string, changed: string): Promise<Times> {
  const site = scratchFolder();
  const times = {
    check: await percentile(50, 1, () => cli('check', path)),
    diff: await percentile(50, 1, () => cli('diff', path, changed)),
    docs: await percentile(50, 1, () => cli('docs', path, '-o', site)),
  };
  rmSync(site, { recursive: true });
  return times;
}

async function renameTime(document: JobDocument, root: string): Promise<number> {
  const server = await startServer({}, [root]);
  const uri = pathToFileURL(document.path ?? '').href;
  await server.open(uri, document.text);
  await indexed(server, uri);
  const time = await percentile(50, 9, (round) =>
    server
      .request('rename', uri, { position: stepPlace(document, round), newName: 'renamed_1' })
      .catch(() => undefined),
  );
  await server.stop();
  return time;
}

function compare(title: string, small: Times, large: Times): void {
  console.log(title);
  for (const [name, time] of Object.entries(large)) report(name, time, small[name] ?? NaN);
}
