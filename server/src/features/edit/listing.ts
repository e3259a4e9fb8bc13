// The settings of a step by the names that operations use for them.
import { isList } from '../../model/editor';
import type { Step } from '../../model/job';
import type { SettingType } from '../../model/settings';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { valueShower } from './shown-values';

const MAX_VALUE_LENGTH = 200;

export function settingLines(
  document: JobDocument,
  step: Step | undefined,
  project: Project,
): string[] {
  const show = valueShower(document, step, project);
  const short = (text: string): string => redactorOf(project).short(text, MAX_VALUE_LENGTH);
  const declared = (path: string, { label, kind, choices }: SettingType): string =>
    `${path} (${[label, kind === 'choice' ? `one of ${Object.keys(choices ?? {}).join(', ')}` : kind].filter(Boolean).join('; ')})`;
  return (document.job?.editor.settingsOf(step) ?? []).flatMap((entry) =>
    isList(entry)
      ? [
          `${entry.path} (list) with the cells ${entry.columns.map(([key, type]) => declared(key, type)).join(', ')}`,
          ...entry.rows.map(
            (row, index) => `  row ${index}: ${row.map((cell) => short(show(cell))).join(' | ')}`,
          ),
        ]
      : `${declared(String(entry.address), entry.type)}${entry.stored && ` → ${short(show(entry))}`}`,
  );
}
