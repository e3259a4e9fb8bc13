// For a comment on a pull request. Text from a file only ever stands in code, where nothing is markup.
import type { Change, Diff, SettingChange } from '../protocol/diff';
import { markOf, phraseOf } from '../protocol/diff-wording';
import { counted } from '../text/wording';
import { sectionsOf, totalOf } from './diff-text';

const BULLETS = { added: '➕', removed: '➖', changed: '✏️' };

const MARKUP = { added: '**', removed: '~~' };

/** GitHub takes 65,536 characters in a comment. The rest is room for a pipeline's own words. */
const MAX_LENGTH = 60_000;

type Section = ReturnType<typeof sectionsOf>[number];

/** What is too long loses its settings, the longest file first, and then its last files. */
export function diffAsMarkdown(diff: Diff): string[] {
  const sections = sectionsOf(diff);
  const blocks = sections.map(sectionLines);
  let length = lengthOf(blocks.flat());
  let foldedCount = 0;
  const longestFirst = [...blocks.entries()].sort(([, a], [, b]) => lengthOf(b) - lengthOf(a));
  for (const [index, lines] of longestFirst) {
    if (length <= MAX_LENGTH) break;
    const section = sections[index] as Section;
    if (section.changes.every(({ settings }) => settings.length === 0)) continue;
    const changes = section.changes.map((change) => ({ ...change, settings: [] }));
    const short = [...sectionLines({ ...section, changes }), '', '*Settings are folded.*'];
    length += lengthOf(short) - lengthOf(lines);
    blocks[index] = short;
    foldedCount++;
  }
  while (length > MAX_LENGTH) length -= lengthOf(blocks.pop() ?? []);
  const left = sections.length - blocks.length;
  const folded = [
    foldedCount > 0 && `the settings in ${counted(foldedCount, 'file')}`,
    left > 0 && `all of the last ${counted(left, 'file')}`,
  ].filter(Boolean);
  const notice = `To fit a comment, this leaves out ${folded.join(', and ')}. \`etl-lens diff\` prints all as text.`;
  return [`**${totalOf(diff)}**`, ...(folded.length > 0 ? ['', notice] : []), ...blocks.flat()];
}

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

function sectionLines({ heading, changes, consequences }: Section): string[] {
  return [
    '',
    `### ${inCode(heading)}`,
    '',
    ...changes.flatMap(changeLines),
    ...(consequences.length > 0 ? ['', '**Consequences**', ''] : []),
    ...consequences.map(
      ({ severity, rule, message }) =>
        `- ${severity ? `**New ${severity}** (${rule}): ` : ''}${inProse(message, changes.flatMap(namesIn))}`,
    ),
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
