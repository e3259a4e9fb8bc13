import { mergeFiles, type MergeOptions } from '../node/merge';
import type { MergeReport } from '../protocol/merge';
import { counted } from '../text/wording';
import { EXIT, print, type StyledLine } from './output';

export async function runMerge(
  files: [string, string, string],
  options: MergeOptions & { json?: boolean },
): Promise<number> {
  const reports = await mergeFiles(files, options);
  for (const report of reports) {
    if (options.json) print(report, (shown) => [JSON.stringify(shown)]);
    else print(report, asText);
  }
  return reports.every(({ isClean }) => isClean) ? EXIT.clean : EXIT.errors;
}

function asText({ file, conflicts, notes, isClean }: MergeReport): StyledLine[] {
  const state = isClean
    ? 'merged'
    : conflicts.length > 0
      ? counted(conflicts.length, 'conflict')
      : 'conflicts';
  const sideLines = (side: string, text: string): StyledLine[] =>
    text
      .split('\n')
      .map((line, index) => [`      ${(index === 0 ? `${side}:` : '').padEnd(8)}`, line]);
  return [
    [['bold', file], `: ${state}`],
    ...conflicts.flatMap(({ message, values }): StyledLine[] => [
      ['  ', ['red', message]],
      ...values.flatMap(({ label, ours, theirs }) => [
        [`    ${label}`],
        ...sideLines('ours', ours),
        ...sideLines('theirs', theirs),
      ]),
    ]),
    ...notes.map((note) => [`  ${note}`]),
  ];
}
