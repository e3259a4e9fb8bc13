import { nodeHost } from '../node/host';
import { checkDocument } from '../rules';
import type { Severity } from '../rules/rule';
import { rangeFinder } from '../text/lines';
import { counted } from '../text/wording';
import { type Versioned, withoutRetired } from '../workspace/revisions';
import { Workspace } from '../workspace/workspace';
import { forEachJobFile } from './job-files';
import { EXIT, print } from './output';

/** The keys are a contract with users' scripts. Lines and columns count from 1. */
interface Result {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

interface Checked extends Versioned {
  readonly results: readonly Result[];
}

export function runCheck(paths: readonly string[], format: 'text' | 'json'): number {
  const workspace = new Workspace(nodeHost);
  const checked: Checked[] = [];
  const { hadTrouble } = forEachJobFile(paths, workspace, (file, document) => {
    const rangeOf = rangeFinder(document.text);
    const results = checkDocument(document, workspace).map(({ span, rule, severity, message }) => {
      const { line, character } = rangeOf(span).start;
      return { file, line: line + 1, column: character + 1, rule: rule.id, severity, message };
    });
    checked.push({ results, revision: document.job?.revision, isRequested: paths.includes(file) });
  });
  const inUse = withoutRetired(checked);
  const results = inUse.flatMap((file) => file.results);
  const fileCount = inUse.length;

  if (format === 'json') print(JSON.stringify(results, undefined, 2).split('\n'));
  else if (fileCount > 0 || !hadTrouble)
    print([...results.map(toLine), summary(results, fileCount)]);

  if (hadTrouble) return EXIT.trouble;
  return results.some(({ severity }) => severity === 'error') ? EXIT.errors : EXIT.clean;
}

function toLine({ file, line, column, rule, severity, message }: Result): string {
  return `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`;
}

function summary(results: readonly Result[], fileCount: number): string {
  const count = (...severities: Severity[]): number =>
    results.filter(({ severity }) => severities.includes(severity)).length;
  const totals = [
    counted(count('error'), 'error'),
    counted(count('warning'), 'warning'),
    counted(count('information', 'hint'), 'note'),
  ];
  return `${counted(fileCount, 'file')} checked: ${totals.join(', ')}.`;
}
