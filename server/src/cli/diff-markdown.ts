// For a comment on a pull request. Text from a file only ever stands in code, where nothing is markup.
import type { SettingChange, Diff } from '../protocol/diff';
import { markOf, phraseOf } from '../protocol/diff-wording';
import { sectionsOf, totalOf } from './diff-text';

const BULLETS = { added: '➕', removed: '➖', changed: '✏️' };

export function diffAsMarkdown(diff: Diff): string[] {
  return [
    `**${totalOf(diff)}**`,
    ...sectionsOf(diff).flatMap(({ heading, changes, consequences }) => [
      '',
      `### ${inCode(heading)}`,
      '',
      ...changes.flatMap((change) => [
        `- ${BULLETS[markOf(change)]} ${inProse(change.message)}`,
        ...change.settings.flatMap(settingLines),
      ]),
      ...(consequences.length > 0 ? ['', '**Consequences**', ''] : []),
      ...consequences.map(
        ({ severity, rule, message }) =>
          `- ${severity ? `**New ${severity}** (${rule}): ` : ''}${inProse(message)}`,
      ),
    ]),
  ];
}

function settingLines(change: SettingChange): string[] {
  const { label, remark, old, new: now } = phraseOf(change);
  const values = [old, now]
    .flatMap((value) => (value === undefined ? [] : inCode(value)))
    .join(' → ');
  const head = `  - ${inCode(label)}${remark ? `${change.secret ? ':' : ''} ${remark}` : ''}${values && `: ${values}`}`;
  if (!change.lines) return [head];
  const fence = fenceFor(change.lines.join(' '), 3);
  return [head, ...[`${fence}diff`, ...change.lines, fence].map((line) => `    ${line}`)];
}

/** Names in quotes become code, and so does any word that could be markup, a mention or a link. */
function inProse(sentence: string): string {
  const words = sentence.match(/"[^"]+"[.,:;?]*(?= |$)|[^ ]+/g) ?? [];
  return words
    .map((word) => {
      const [, name, punctuation] = /^"([^"]+)"([.,:;?]*)$/.exec(word) ?? [];
      if (name) return inCode(name) + punctuation;
      return /^\(?[\p{L}\p{N}→·…’'-]*[).,:;?]*$/u.test(word) ? word : inCode(word);
    })
    .join(' ');
}

function inCode(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return fence + padding + text + padding + fence;
}

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}
