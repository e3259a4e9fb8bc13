// For a comment on a pull request. Text from a file only ever stands in code, where nothing is markup.
import type { Change, Diff, SettingChange } from '../protocol/diff';
import { markOf, phraseOf } from '../protocol/diff-wording';
import { sectionsOf, totalOf } from './diff-text';

const BULLETS = { added: '➕', removed: '➖', changed: '✏️' };

const MARKUP = { added: '**', removed: '~~' };

export function diffAsMarkdown(diff: Diff): string[] {
  return [
    `**${totalOf(diff)}**`,
    ...sectionsOf(diff).flatMap(({ heading, changes, consequences }) => [
      '',
      `### ${inCode(heading)}`,
      '',
      ...changes.flatMap(changeLines),
      ...(consequences.length > 0 ? ['', '**Consequences**', ''] : []),
      ...consequences.map(
        ({ severity, rule, message }) =>
          `- ${severity ? `**New ${severity}** (${rule}): ` : ''}${inProse(message, changes.flatMap(namesIn))}`,
      ),
    ]),
  ];
}

function changeLines(change: Change): string[] {
  const settings = change.settings.flatMap(settingLines);
  return change.kind === 'resaved'
    ? [
        '',
        `<details><summary>${change.message}</summary>`,
        '',
        ...settings.map((line) => line.slice(2)),
        '',
        '</details>',
        '',
      ]
    : [`- ${BULLETS[markOf(change)]} ${inProse(change.message, namesIn(change))}`, ...settings];
}

function namesIn({ name, oldName, from, to }: Change): string[] {
  return [name, oldName, from, to].filter((each) => each !== undefined);
}

function settingLines(change: SettingChange): string[] {
  const { label, remark, old, new: now, pieces } = phraseOf(change);
  const values = pieces
    ? pieces
        .map(({ text, mark }) => (mark ? MARKUP[mark] + inCode(text) + MARKUP[mark] : inCode(text)))
        .join(' ')
    : [old, now].flatMap((value) => (value === undefined ? [] : inCode(value))).join(' → ');
  const colon = values || /^(?:added|removed)$/.test(remark ?? '') ? '' : ':';
  const head = `  - ${inCode(label)}${remark ? `${colon} ${remark}` : ''}${values && `: ${values}`}`;
  if (!change.lines) return [head];
  const fence = fenceFor(change.lines.join(' '), 3);
  return [head, ...[`${fence}diff`, ...change.lines, fence].map((line) => `    ${line}`)];
}

/** Names in quotes become code, and so does any word that could be markup, a mention or a link. */
function inProse(sentence: string, names: readonly string[]): string {
  // A name can hold quotes itself, and then only knowing it tells where it ends.
  const known = names.find((name) => name.includes('"') && sentence.includes(`"${name}"`));
  if (known)
    return sentence
      .split(`"${known}"`)
      .map((part) => part.replace(/\S(?:.*\S)?/s, (rest) => inProse(rest, names)))
      .join(inCode(known));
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
