// A save by another version of the tool touches every step. What may be no more than that is folded
// into one change, so that the real edits stand out.
import type { Doubt } from '../../analysis/diff/settings';
import type { Change, Drawn, SettingChange } from '../../protocol/diff';
import { groupBy } from '../../text/collections';
import { counted } from '../../text/wording';
import type { Judged } from './setting-changes';

const REASONS: Readonly<Record<Doubt, (count: number) => string>> = {
  encrypted: (count) => `${counted(count, 'password')} encrypted anew`,
  version: (count) => `${counted(count, 'setting')} that only one version has`,
  dormant: (count) => `${counted(count, 'setting')} not in use`,
};

export function withResavingFolded(changes: readonly Drawn<Change>[]): Drawn<Change>[] {
  const folded: [Doubt, SettingChange][] = [];
  const kept = changes.flatMap((change) => {
    const owner = change.message.replace(/ changed$/, '');
    const settings = change.settings.filter(({ doubt, ...setting }: Judged) => {
      const words = setting.words && {
        ...setting.words,
        setting: `${owner} › ${setting.words.setting}`,
      };
      if (doubt)
        folded.push([doubt, { ...setting, setting: `${owner} › ${setting.setting}`, words }]);
      return !doubt;
    });
    return settings.length === 0 && change.settings.length > 0 ? [] : { ...change, settings };
  });
  if (folded.length === 0) return kept;
  const reasons = [...groupBy(folded, ([doubt]) => doubt)].map(([doubt, { length }]) =>
    REASONS[doubt](length),
  );
  const message = `Perhaps only from saving: ${reasons.join(', ')}`;
  return [...kept, { kind: 'resaved', message, settings: folded.map(([, setting]) => setting) }];
}
