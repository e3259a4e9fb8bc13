import type { SettingChange, Diff } from '../protocol/diff';
import { markOf, phraseOf, SIGNS } from '../protocol/diff-wording';
import { groupBy } from '../text/collections';
import { counted } from '../text/wording';
import type { Style, StyledLine } from './output';

const COLOURS: Readonly<Record<string, Style>> = {
  '+': 'green',
  '-': 'red',
  '~': 'yellow',
  '…': 'dim',
};

/** The changes and consequences of each job, under its heading. */
export function sectionsOf({ changes, consequences }: Diff): (Diff & { heading: string })[] {
  const filesWithSeveralJobs = new Set(
    [...groupBy(changes, ({ file }) => file)]
      .filter(([, own]) => new Set(own.flatMap(({ job }) => job ?? [])).size > 1)
      .map(([file]) => file),
  );
  const headingOf = ({ file, job }: { file: string; job?: string }): string =>
    job && filesWithSeveralJobs.has(file) ? `${file}: ${job}` : file;
  const results = groupBy(consequences, headingOf);
  return [...groupBy(changes, headingOf)].map(([heading, own]) => ({
    heading,
    changes: own,
    consequences: results.get(heading) ?? [],
  }));
}

export function totalOf({ changes }: Diff): string {
  const files = counted(new Set(changes.map(({ file }) => file)).size, 'file');
  return changes.length > 0 ? `${counted(changes.length, 'change')} in ${files}.` : 'No changes.';
}

export function diffAsText(diff: Diff, showsAll = false): StyledLine[] {
  return [
    ...sectionsOf(diff).flatMap((section): StyledLine[] => [
      [['bold', section.heading]],
      ...sectionAsText(section, showsAll),
      [],
    ]),
    [totalOf(diff)],
  ];
}

export function sectionAsText({ changes, consequences }: Diff, showsAll = false): StyledLine[] {
  return [
    ...changes.flatMap((change): StyledLine[] => {
      if (change.kind === 'resaved' && !showsAll)
        return [['  ', ['dim', `? ${change.message}. "etl-lens diff --all" lists them.`]]];
      const sign = SIGNS[markOf(change)];
      return [
        ['  ', [COLOURS[sign], `${sign} ${change.message}`]],
        ...(showsAll ? (change.lostSettings ?? []) : []).flatMap(settingLines),
        ...change.settings.flatMap(settingLines),
      ];
    }),
    ...consequences.map(({ severity, rule, message }): StyledLine => [
      '  ',
      severity ? [severity === 'error' ? 'red' : 'yellow', `! New ${severity}: `] : '> ',
      message,
      rule ? ['dim', ` [${rule}]`] : '',
    ]),
  ];
}

function settingLines(change: SettingChange): StyledLine[] {
  const { label, remark, old, new: now, pieces = [] } = phraseOf(change);
  const hasValue = old !== undefined || now !== undefined || pieces.length > 0;
  return [
    [
      `      ${label}${remark ? `${hasValue || /^(?:added|removed)$/.test(remark) ? '' : ':'} ${remark}` : ''}${hasValue ? ': ' : ''}`,
      ['red', old ?? ''],
      old !== undefined && now !== undefined ? ' → ' : '',
      ['green', now ?? ''],
      // As Git marks words, which needs no colour.
      ...pieces.map(({ text, mark }): StyledLine[number] =>
        mark === 'added' ? ['green', `{+${text}+}`] : mark ? ['red', `[-${text}-]`] : text,
      ),
    ],
    ...(change.lines ?? []).map((line): StyledLine => [
      '        ',
      [COLOURS[line.charAt(0)], line],
    ]),
  ];
}
