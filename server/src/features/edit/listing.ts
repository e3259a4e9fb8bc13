// The settings of a step by the names that operations use for them.
import { isList } from '../../model/editor';
import type { Step } from '../../model/job';
import type { SettingKind, SettingType } from '../../model/settings';
import { oneLine, shortened } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import type { Project } from '../../workspace/queries/project';
import { valueShower } from './shown-values';

export interface SettingsListing {
  readonly settings: readonly (ListedValue | ListedRows)[];
  /** For a job: the types of step that it can get. */
  readonly types?: readonly { readonly id: string; readonly name: string }[];
}

interface Declared {
  readonly path: string;
  readonly label: string;
  readonly kind: SettingKind;
  readonly choices?: readonly string[];
}

interface ListedValue extends Declared {
  readonly value: string;
  readonly inEffect: boolean;
}

interface ListedRows extends Declared {
  readonly cells: readonly Declared[];
  readonly rows: readonly (readonly string[])[];
}

const MAX_VALUE_LENGTH = 200;

export function listedSettings(
  document: JobDocument,
  step: Step | undefined,
  project: Project,
): SettingsListing['settings'] {
  const show = valueShower(document, step, project);
  return (document.job?.editor.settingsOf(step) ?? []).map((entry) =>
    isList(entry)
      ? {
          path: entry.path,
          label: entry.label,
          kind: 'list',
          cells: entry.columns.map(([key, type]) => declared(key, type)),
          rows: entry.rows.map((row) => row.map((cell) => show(cell))),
        }
      : {
          ...declared(String(entry.address), entry.type),
          value: show(entry),
          inEffect: !entry.isIdle,
        },
  );
}

function declared(path: string, { label, kind, choices }: SettingType): Declared {
  return { path, label, kind, choices: kind === 'choice' ? Object.keys(choices ?? {}) : undefined };
}

/** It cuts long values, so it takes what has passed the gate. */
export function settingLines({ settings, types }: SettingsListing): string[] {
  const short = (text: string): string => shortened(oneLine(text), MAX_VALUE_LENGTH);
  const head = ({ path, label, kind, choices }: Declared): string =>
    `${path} (${[label, choices ? `one of ${choices.join(', ')}` : kind].filter(Boolean).join('; ')})`;
  const lines = settings.flatMap((each) =>
    'rows' in each
      ? [
          `${each.path} (list) with the cells ${each.cells.map(head).join(', ')}`,
          ...each.rows.map((row, index) => `  row ${index}: ${row.map(short).join(' | ')}`),
        ]
      : head(each) +
        (each.value && ` → ${short(each.value)}${each.inEffect ? '' : ' (not in effect)'}`),
  );
  const offered = types?.map(({ id, name }) => `${id} (${name})`).join(', ');
  return types ? [...lines, `Types: ${offered || 'none can be added'}`] : lines;
}
