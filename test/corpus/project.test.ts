// Calls, rename and embedded code, over a folder of real files taken as one project.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { definitionsOf } from '../../server/src/analysis/definitions';
import { graphOf } from '../../server/src/features/graph/graph';
import { codeBlocksOf } from '../../server/src/features/refactor/embedded-code';
import { followMoves } from '../../server/src/features/refactor/move';
import { rename } from '../../server/src/features/refactor/rename';
import { FAILURES } from '../../server/src/model/calls';
import { checkDocument } from '../../server/src/rules';
import { groupBy } from '../../server/src/text/collections';
import { Refusal } from '../../server/src/text/refusal';
import { applyEdits } from '../../server/src/text/span';
import { readDocument } from '../../server/src/workspace/files/document';
import { unescapeText } from '../../server/src/xml/escaping';
import { textsAfter } from '../support/changes';
import { indexed, memoryHost } from '../support/core';

const corpus = resolve(process.env.CORPUS);
const SLOW = 900_000;

/** A copy in memory, so that it can be changed. */
function worldOf(contents) {
  const project = indexed(memoryHost(contents), corpus);
  const documents = project
    .all()
    .filter(({ isJob, isDamaged }) => isJob && !isDamaged)
    .map(({ path }) => project.files.document(path));
  // A rename reads each file anew, and here there are thousands of them.
  const byPath = new Map(documents.map((document) => [document.path, document]));
  project.files.document = (path) => byPath.get(path);
  return { contents, project, documents, textOf: (path) => project.files.textOf(path) };
}

function changed({ contents, textOf }, change) {
  const all = Object.entries({ ...contents, ...Object.fromEntries(textsAfter(change, textOf)) });
  return worldOf(Object.fromEntries(all.filter(([, content]) => content !== undefined)));
}

const original = worldOf(
  Object.fromEntries(
    readdirSync(corpus, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !/[/\\]\.git[/\\]/.test(`${entry.parentPath}/`))
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [path, readFileSync(path)]),
  ),
);

const callsOf = ({ project }) =>
  project
    .all()
    .flatMap((job) =>
      job.calls
        .filter(({ runs }) => runs === 'job')
        .map((call) => ({ job, call, ...project.resolve(call, job) })),
    );

test('each call resolves, or has a reason not to', () => {
  const calls = callsOf(original);
  const unresolved = calls.filter(({ callees }) => callees.length === 0);
  const guessed = calls.filter(({ callees }) => callees[0]?.match === 'guess');
  const reasons = [...groupBy(unresolved, ({ failure }) => failure)].flatMap(([failure, own]) => [
    `${own.length}: ${FAILURES[failure]}`,
    ...new Set(own.map(({ job, call }) => `    ${relative(corpus, job.path)}  ${call.shown}`)),
  ]);
  const resolved = calls.length - unresolved.length;
  console.log(
    [
      `${resolved} of ${calls.length} calls resolve, ${guessed.length} of them by a guess.`,
      ...reasons,
    ].join('\n'),
  );
  expect(unresolved.filter(({ failure }) => !failure || failure === 'unindexed')).toEqual([]);
  expect(
    calls.flatMap(({ callees }) => callees).filter(({ path }) => !original.contents[path]),
  ).toEqual([]);
});

const PREFIXES = { kettle: '名&<', talend: 'zq' };
const withoutPrefixes = (text) => text.replace(/名&<|zq/g, '');

/** Renames every name of every job, each on the unchanged files, and joins the results. */
function renameAll({ project, documents, textOf }, newNameOf) {
  const edits = new Map();
  const moves = new Map();
  const refusals = [];
  let count = 0;
  for (const document of documents) {
    const { job, path } = document;
    const names = [
      ...definitionsOf(job).map((definition) => ({ ...definition, span: definition.nameSpan })),
      ...job.references.filter(
        ({ symbol, target, isBuiltIn }) =>
          !target && !isBuiltIn && job.terms.hasFreeVariables && symbol !== 'step',
      ),
    ].filter(({ name, symbol }) => name.trim() && !['key', 'local'].includes(symbol));
    for (const { name, symbol, span } of names) {
      const newName = newNameOf(name, job.format);
      // An old version is not changed with the others, so it must not change them either.
      const isRetired = job.revision?.isSuperseded || job.revision?.isDeleted;
      if (newName === name || edits.get(path)?.has(span.start)) continue;
      try {
        const change = rename(document, span.start, newName, project);
        for (const file of change.files.filter((each) => !isRetired || each.path === path)) {
          const own = edits.get(file.path) ?? edits.set(file.path, new Map()).get(file.path);
          for (const edit of file.edits) {
            const old = unescapeText(textOf(file.path).slice(edit.span.start, edit.span.end));
            const isName = (text) => text.trim().toLowerCase() === name.trim().toLowerCase();
            if (
              !isName(old) &&
              !isName(
                old.replace(/\\u(\w{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
              )
            )
              expect.fail(`${file.path}: renaming ${symbol} ${name} touches ${old}`);
            own.set(edit.span.start, edit);
          }
        }
        for (const move of change.moves) moves.set(move.from, move);
        count++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(error.message.replace(/"[^"]*"|^\S+\.k\w+/g, '…'));
      }
    }
  }
  const files = [...edits].map(([path, own]) => ({ path, edits: [...own.values()] }));
  return { files, moves: [...moves.values()], count, refusals };
}

/** What a rename must keep, for each file. Uses in other letter case take on that of the definition. */
function meaningsOf({ project, documents }) {
  const meaningOf = (document) => {
    const findings = checkDocument(document, project).filter(({ severity }) => severity !== 'hint');
    const { nodes, edges, ties, groups } = graphOf(document, [], project).graph;
    const indexOf = (id) => nodes.findIndex((node) => node.id === id);
    const definitions = new Map(
      definitionsOf(document.job).map((definition, index) => [definition, index]),
    );
    const meaning = {
      nodes: nodes.map(({ name, typeName, state, opens }) => [
        withoutPrefixes(name).slice(0, 100),
        typeName,
        state,
        opens,
      ]),
      edges: [...edges, ...ties].map(({ from, to, kind, label, enabled }) => [
        indexOf(from),
        indexOf(to),
        kind,
        label,
        enabled,
      ]),
      groups: groups.map(({ title, members }) => [title, members.map(indexOf)]),
      findings: findings.map(({ rule, severity, message }) => [
        rule.id,
        severity,
        message.replace(/ Did you mean.*/, ''),
      ]),
      references: document.job.references.map(({ symbol, name, target }) => [
        symbol,
        name.trim(),
        definitions.get(target),
      ]),
      columns: document.job.hops.map((hop) => hop.columns?.()?.length),
      calls: project
        .at(document.path)
        .flatMap((job) =>
          job.calls.map((call) => project.resolve(call, job).callees.map(({ id }) => id)),
        ),
    };
    return JSON.parse(withoutPrefixes(JSON.stringify(meaning)).toLowerCase());
  };
  return new Map(documents.map((document) => [document.path, meaningOf(document)]));
}

function expectSame(actual, expected) {
  expect([...actual.keys()].sort()).toEqual([...expected.keys()].sort());
  for (const [path, meaning] of expected) expect.soft(actual.get(path), path).toEqual(meaning);
}

test(
  'renaming every name keeps each graph and finding, and renaming back restores each file',
  () => {
    const before = meaningsOf(original);
    const forth = renameAll(original, (name, format) => PREFIXES[format] + name);
    const reasons = [...groupBy(forth.refusals, (reason) => reason)].map(
      ([reason, { length }]) => `${length} refused: ${reason}`,
    );
    console.log(
      [`${forth.count} names renamed in ${forth.files.length} files.`, ...reasons].join('\n'),
    );
    const renamed = changed(original, forth);
    expectSame(meaningsOf(renamed), before);

    const restored = changed(renamed, renameAll(renamed, withoutPrefixes));
    const decoded = ({ textOf }, path) => unescapeText(textOf(path)).toLowerCase();
    const differing = forth.files
      .map(({ path }) => path)
      .filter(
        (path) => !restored.contents[path] || decoded(restored, path) !== decoded(original, path),
      );
    expect(differing).toEqual([]);
  },
  SLOW,
);

test(
  'saving embedded code unchanged makes no edit, and a changed one reads back as it was typed',
  () => {
    let count = 0;
    for (const document of original.documents) {
      const blocks = codeBlocksOf(document);
      expect(
        blocks.flatMap(({ code }) => code.write(code.read())),
        document.path,
      ).toEqual([]);
      expect(new Set(blocks.map(({ key }) => key)).size, document.path).toBe(blocks.length);
      const addition = ' "a" <b> & \'名\' \\ ]]>\n\tc ';
      const typings = [
        (text) => addition + text,
        (text) => text + addition,
        (text) => text.replace(/\s/, addition).replace(/\s(?=\S*$)/, addition),
      ];
      for (const type of blocks.length > 0 ? typings : []) {
        const typed = blocks.map(({ code }) => type(code.read()));
        const edits = blocks.flatMap(({ code }, index) => code.write(typed[index]));
        const saved = readDocument(applyEdits(document.text, edits), { path: document.path });
        const keys = new Map(codeBlocksOf(saved).map((block) => [block.key, block]));
        // A query that opens as Java may turn into another kind of expression.
        blocks.forEach(({ key, language }, index) => {
          if (keys.get(key)?.language === language || language === 'sql')
            expect.soft(keys.get(key)?.code.read(), `${document.path} ${key}`).toBe(typed[index]);
        });
      }
      count += blocks.length;
    }
    console.log(`${count} blocks of code`);
  },
  SLOW,
);

test(
  'moving every called job keeps each call, unless the move says that it cannot',
  () => {
    const calls = callsOf(original).filter(
      ({ callees, failure }) => callees.length === 1 && !failure,
    );
    const paths = [...new Set(calls.map(({ callees }) => callees[0].path))];
    const moves = paths.map((from) => ({
      from,
      to: from.replace(/([^/\\]*)$/, (name) => join('moved', `m_${name}`)),
    }));
    const change = followMoves(moves, original.project);
    const after = changed(original, { ...change, moves: [...moves, ...change.moves] });
    const moved = (path) => moves.find(({ from }) => from === path)?.to ?? path;
    const broken = calls.filter(({ job, call, callees }) => {
      const [caller] = after.project.at(moved(job.path));
      const [callee] = after.project.resolve(caller.calls[job.calls.indexOf(call)], caller).callees;
      return (
        callee?.path !== moved(callees[0].path) ||
        (callee.match === 'guess' && callees[0].match !== 'guess')
      );
    });
    console.log(
      `${moves.length} jobs moved; ${broken.length} of ${calls.length} calls could not follow.`,
    );
    const isAnnounced = ({ call }) =>
      change.remarks.some(({ message }) => message.includes(`"${call.owner.name}"`));
    expect(
      broken
        .filter((each) => !isAnnounced(each))
        .map(({ job, call }) => `${job.path} ${call.shown}`),
    ).toEqual([]);
  },
  SLOW,
);
