import { mergeFiles, type MergeOptions } from '../node/merge';
import { describeSide, type MergeReport } from '../protocol/merge';
import { counted } from '../text/wording';
import { EXIT, print, type StyledLine } from './output';
import { isInnerMerge } from '../node/merge-history';

export async function runMerge(
  files: [string, string, string],
  options: MergeOptions & { json?: boolean },
): Promise<number> {
  const reports = await mergeFiles(files, options);
  // The user has no part in a merge of two common ancestors.
  const isInner = !!options.path && isInnerMerge(options.path, options.markerSize);
  for (const report of isInner ? [] : reports) {
    if (options.json) print(report, (shown) => [JSON.stringify(shown)]);
    else print(report, asText);
  }
  return reports.every(({ isClean }) => isClean) ? EXIT.clean : EXIT.errors;
}

function asText({ file, sides, conflicts, notes, isClean }: MergeReport): StyledLine[] {
  const state = isClean
    ? 'merged'
    : conflicts.length > 0
      ? counted(conflicts.length, 'conflict')
      : 'conflicts';
  const titles = {
    base: 'base',
    ours: sides?.ours.title ?? 'ours',
    theirs: sides?.theirs.title ?? 'theirs',
  };
  const width = Math.max(...Object.values(titles).map(({ length }) => length)) + 2;
  const versionLines = (title: string, text: string): StyledLine[] =>
    text
      .split('\n')
      .map((line, index) => [`      ${(index === 0 ? `${title}:` : '').padEnd(width)}`, line]);
  return [
    [['bold', file], `: ${state}`],
    ...(sides && !isClean
      ? [[`  Ours is ${describeSide(sides.ours)}. Theirs is ${describeSide(sides.theirs)}.`]]
      : []),
    ...conflicts.flatMap(({ message, values }): StyledLine[] => [
      ['  ', ['red', message]],
      ...values.flatMap((value) => [
        [`    ${value.label}`],
        ...(['base', 'ours', 'theirs'] as const).flatMap((version) =>
          versionLines(titles[version], value[version]),
        ),
      ]),
    ]),
    ...notes.map((note) => [`  ${note}`]),
  ];
}
