// The few calls through which tests reach the core.
import { basename, dirname, resolve } from 'node:path';
import { expect } from 'vitest';
import { hoverAt } from '../../server/src/features/hover';
import { quickFixesAt } from '../../server/src/features/quick-fixes';
import { cardToMarkdown } from '../../server/src/lsp/markdown';
import { checkDocument } from '../../server/src/rules';
import { applyEdits } from '../../server/src/text/span';
import { readDocument } from '../../server/src/workspace/document';
import { Workspace } from '../../server/src/workspace/workspace';
import { unmark } from './markers';

/** Opens a fixture in /project/jobs, among the other files given by path. */
export function open(marked, files = {}) {
  const { text, spans, cursor } = unmark(marked);
  const contents = new Map(
    Object.entries(files).map(([path, content]) => [resolve(path), content]),
  );
  const reads = [];
  const workspace = new Workspace({
    listFolder: (folder) =>
      [...contents.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path)),
    readFile: (path) => (
      reads.push(path),
      contents.has(path) ? Buffer.from(contents.get(path)) : undefined
    ),
    homeFolder: () => resolve('/home'),
  });
  workspace.folders = [resolve('/project')];
  const document = readDocument(text, {
    path: resolve(
      text.includes('<talendfile:') ? '/project/jobs/test_0.1.item' : '/project/jobs/test.ktr',
    ),
    files: workspace,
  });
  const findings = checkDocument(document, workspace);
  return { text, spans, cursor, document, job: document.job, workspace, findings, reads };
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
  const { document, findings, cursor, text } = open(marked);
  const offered = quickFixesAt(document, findings, { start: cursor, end: cursor });
  return Object.fromEntries(offered.map(({ title, edits }) => [title, applyEdits(text, edits)]));
}

export function hover(marked, files = {}) {
  const { document, cursor, workspace } = open(marked, files);
  const found = hoverAt(document, cursor, workspace);
  return found && cardToMarkdown(found.card, ({ start }) => `link:${start}`);
}
