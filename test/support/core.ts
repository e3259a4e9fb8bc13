// The few calls through which tests reach the core.
import { basename, dirname, resolve } from 'node:path';
import { expect } from 'vitest';
import { hoverAt } from '../../server/src/features/cards/hover';
import { quickFixesAt } from '../../server/src/features/refactor/quick-fixes';
import { cardToMarkdown } from '../../server/src/lsp/markdown';
import { checkDocument } from '../../server/src/rules';
import { applyEdits } from '../../server/src/text/span';
import { readDocument, viewAt } from '../../server/src/workspace/files/document';
import { Workspace } from '../../server/src/workspace/files/workspace';
import { indexFolder, summariesAt } from '../../server/src/workspace/index/indexing';
import { fullSummariesOf } from '../../server/src/workspace/index/summary';
import { LinkedProject } from '../../server/src/workspace/queries/linked-project';
import { redactorOf } from '../../server/src/workspace/queries/secrets';
import { unmark } from './markers';

export function memoryHost(files, reads = []) {
  const contents = new Map(
    Object.entries(files).map(([path, content]) => [resolve('/project', path), content]),
  );
  const folders = new Map();
  for (const file of contents.keys()) {
    for (let path = file; path !== dirname(path); path = dirname(path)) {
      const entries = folders.get(dirname(path)) ?? new Map();
      folders.set(
        dirname(path),
        entries.set(path, { name: basename(path), isFolder: path !== file }),
      );
    }
  }
  return {
    entriesOf: (folder) => [...(folders.get(folder)?.values() ?? [])],
    readFile: (path) => (
      reads.push(path),
      contents.has(path) ? Buffer.from(contents.get(path)) : undefined
    ),
    stampOf: (path) => (contents.has(path) ? 'there' : ''),
    realPath: (path) => path,
    homeFolder: () => resolve('/home'),
  };
}

export function indexed(host, root = resolve('/project'), settings = {}) {
  const project = new LinkedProject(new Workspace(host));
  const disk = new Workspace(host);
  const read = (path) => summariesAt(path, disk);
  for (const { files } of indexFolder(disk, { root, known: new Map(), ...settings }, read))
    for (const { path, summaries } of files) project.setSaved(path, summaries);
  project.roots = [{ path: root, isIndexed: true, ...settings }];
  return project;
}

/** Opens a fixture, by default in /project/jobs, among the other files given by their paths from /project. */
export function open(marked, files = {}, { at, ...settings } = {}) {
  const { text, spans, cursor } = unmark(marked);
  const path = resolve(
    '/project',
    at ?? (text.includes('<talendfile:') ? 'jobs/test_0.1.item' : 'jobs/test.ktr'),
  );
  const reads = [];
  const project = indexed(memoryHost({ ...files, [path]: text }, reads), undefined, settings);
  const whole = readDocument(text, { path, files: project.files });
  project.setOpen(path, fullSummariesOf(whole, project.files));
  const show = (data) => redactorOf(project).show(data);
  const findings = checkDocument(whole, project).map((each) => ({
    ...each,
    message: show(each.message),
  }));
  const document = viewAt(whole, cursor ?? 0);
  return { text, spans, cursor, document, job: document.job, project, findings, reads, show };
}

/** Opens the one file of the project that has markers in it. */
export function openIn(files, settings = {}) {
  const at = Object.keys(files).find((name) => /[«▮]/.test(files[name])) ?? Object.keys(files)[0];
  return open(files[at], files, { at, ...settings });
}

/** Asserts that the rule reports the marked ranges and no others, and returns those findings. */
export function checkRule(rule, marked, files = {}) {
  const { findings, spans } = open(marked, files);
  const own = findings.filter((finding) => finding.rule.id === rule);
  expect(own.map(({ span: { start, end } }) => ({ start, end }))).toEqual(spans);
  return own;
}

export const ruleIds = (text, files = {}) => open(text, files).findings.map(({ rule }) => rule.id);

/** The text after each fix that is offered at the cursor, by title. */
export function fixes(marked) {
  const { document, findings, cursor, text, project } = open(marked);
  const offered = quickFixesAt(document, findings, { start: cursor, end: cursor }, project);
  return Object.fromEntries(offered.map(({ title, edits }) => [title, applyEdits(text, edits)]));
}

export function hover(marked, files = {}) {
  const { document, cursor, project, show } = open(marked, files);
  const found = hoverAt(document, cursor, project);
  return found && cardToMarkdown(show(found.card), ({ start }) => `link:${start}`);
}
