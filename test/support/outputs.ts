// Every output of the product for a project on disk, by a name that says where it came from.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';
import { startServer } from '../../scripts/lsp-client';
import { hasJobExtension } from '../../server/src/formats';
import { lineage } from '../../server/src/index';
import { etlLens } from './cli';

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

/** The project is `folder/now`, and an earlier version of it is `folder/old`. */
export function commandOutputs(folder, commands) {
  const outputs = new Map();
  const run = (...args) => {
    const { stdout, stderr } = etlLens(args, folder);
    if (/^\s+at .*:\d+/m.test(stderr)) throw new Error(`${args.join(' ')} crashed: ${stderr}`);
    outputs.set(args.join(' '), stdout + stderr);
  };
  for (const format of ['text', 'json', 'sarif', 'github']) run('check', 'now', '--format', format);
  for (const format of ['text', 'json']) run('inventory', 'now', '--format', format);
  for (const format of ['text', 'markdown', 'json']) {
    run('diff', 'old', 'now', '--format', format);
    run('diff', 'empty', 'now', '--format', format);
  }
  for (const name of filesIn(join(folder, 'now')).filter(hasJobExtension))
    // A file that the user names is shown, wherever it lies.
    if (!realpathSync(join(folder, 'now', name)).includes('outside'))
      run('explain', join('now', name));
  run('inspect', 'now');
  run('inspect', 'now', '--json');
  run('check', 'now', '--write-baseline', 'baseline.json');
  run('docs', 'now', '-o', 'site');
  for (const command of commands) run(...command);
  for (const name of ['baseline.json', ...filesIn(join(folder, 'site')).map((to) => `site/${to}`)])
    outputs.set(name, readFileSync(join(folder, name), 'utf8'));
  return outputs;
}

export const drawingsOf = (file) =>
  ['svg', 'mermaid', 'dot'].map((format) => ['graph', file, '--format', format]);

/** Asks every request at every tag, attribute and variable of the jobs, and for every step and field. */
export async function editorOutputs(root, jobs) {
  const outputs = new Map();
  const server = await startServer({}, [root]);
  const ask = async (method, params, where = '') => {
    const result = await server.connection.sendRequest(method, params);
    const name = `${method} ${where}`;
    if (result) outputs.set(name, [...(outputs.get(name) ?? []), result]);
    return result;
  };
  const askTree = async (keys) => {
    for (const { key } of await ask('etlLens/projectTree', { keys }))
      if (keys.length < 4) await askTree([...keys, key]);
  };
  try {
    // Its answer waits for the index.
    await ask('workspace/symbol', { query: '' });
    for (const job of jobs) {
      const path = join(root, job);
      const [uri, text] = [URI.file(path).toString(), readFileSync(path, 'utf8')];
      const textDocument = { uri };
      const diagnostics = await server.open(uri, text);
      outputs.set(`diagnostics ${job}`, diagnostics);
      for (const method of ['documentSymbol', 'codeLens', 'documentLink'])
        await ask(`textDocument/${method}`, { textDocument }, job);
      for (const { range } of diagnostics) {
        const context = { diagnostics };
        const actions = await ask('textDocument/codeAction', { textDocument, range, context });
        // An edit is made of the file's own text.
        for (const action of actions ?? []) delete action.edit;
      }
      for (const [line, content] of text.split('\n').entries())
        for (const { index } of content.matchAll(/(?<=>|="|\$\{|context\.)[^<"]/g))
          for (const method of ['hover', 'completion', 'prepareCallHierarchy'])
            await ask(
              `textDocument/${method}`,
              { textDocument, position: { line, character: index + 1 } },
              job,
            );
      await ask('etlLens/review', { path, now: { text } }, job);
      await ask('etlLens/card', { uri }, job);
      const { graph } = await ask('etlLens/graph', { uri }, job);
      for (const { id, name, identifier } of [...graph.nodes, ...graph.edges]) {
        const where = `${job} ${identifier || name}`;
        for (const method of ['form', 'mapping', 'preview', 'callees'])
          await ask(`etlLens/${method}`, { uri, id }, where);
        const card = await ask('etlLens/card', { uri, id }, where);
        for (const field of card?.fields?.items ?? []) {
          await ask('etlLens/fieldRoute', { uri, id, name: field.name }, where);
          if (name && field.change && field.change !== 'dropped')
            outputs.set(
              `lineage ${where} ${field.name}`,
              await lineage(path, identifier || name, field.name).catch(({ message }) => message),
            );
        }
      }
    }
    for (const of of ['calls', 'data'])
      for (const { id } of (await ask('etlLens/projectGraph', { of })).graph?.nodes ?? [])
        await ask('etlLens/projectCard', { id });
    await askTree([]);
  } finally {
    await server.stop();
  }
  return outputs;
}
