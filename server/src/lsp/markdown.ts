import { URI } from 'vscode-uri';
import type { Code, Detail, Table } from '../model/details';
import type { Card, FieldItem, FieldList, Link } from '../protocol/views';
import type { Range } from '../text/lines';
import { asText, codeBlock, tableLines } from '../text/markdown';
import type { Span } from '../text/span';
import { counted, listed, oneLine, shortened } from '../text/wording';

// A hover is for a quick look; the graph's details pane has room for everything.
const MAX_ROWS = 25;
const MAX_FIELDS = 30;
const MAX_TEXT_LENGTH = 600;
const MAX_CODE_LENGTH = 12_000;
/** VS Code cuts a longer hover off wherever it is, even inside a code block. */
const MAX_HOVER_LENGTH = 90_000;

export function cardToMarkdown(card: Card, linkTo: (span: Span) => string): string {
  const link = ({ text, note, span, target }: Link): string => {
    const url = span
      ? linkTo(span)
      : target?.path && urlOf(URI.file(target.path).toString(), target.range);
    return (
      (url ? `[${linkText(text)}](${linkTarget(url)})` : plain(text)) +
      (note ? ` (${plain(note)})` : '')
    );
  };
  const blocks = [
    `**${plain(card.title)}** · ${plain(card.subtitle)}`,
    plain(card.description ?? ''),
    card.isIdle ? `**${plain(card.status ?? '')}**` : plain(card.status ?? ''),
    lines(
      card.links.map(
        ({ label, links }) =>
          `**${label}:** ${limited(links).map(link).join(', ')}${rest(links, ' and')}`,
      ),
    ),
    card.fields ? fieldLines(card.fields) : '',
    card.details.length > 0 ? '---' : '',
    ...detailBlocks(card.details),
  ];
  let length = 0;
  return blocks
    .filter((block) => block && (length += block.length) < MAX_HOVER_LENGTH)
    .join('\n\n');
}

/** For a client that shows no Markdown. */
export function cardToPlainText({
  title,
  subtitle,
  description,
  status,
  links,
  fields,
  details,
}: Card): string {
  const textOf = (detail: Detail): string => {
    if (detail.kind === 'fact') return `${detail.label}: ${detail.value}`;
    if (detail.kind === 'code')
      return `${detail.label}:\n${shortened(detail.text, MAX_CODE_LENGTH)}`;
    const rows = [detail.columns, ...limited(detail.rows)].map((row) => `  ${row.join(' | ')}`);
    return `${detail.label}:\n${rows.join('\n')}${rest(detail.rows, '\n  … and')}`;
  };
  const names =
    fields?.items.flatMap(({ name, change }) => (change === 'dropped' ? [] : name)) ?? [];
  return [
    `${title} · ${subtitle}`,
    description,
    status,
    ...links.map(
      ({ label, links: all }) =>
        `${label}: ${listed(
          all.map(({ text, note }) => (note ? `${text} (${note})` : text)),
          MAX_ROWS,
        )}`,
    ),
    names.length > 0 && `Fields: ${listed(names, MAX_FIELDS)}`,
    fields?.opening,
    ...details.map(textOf),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A bracket would end the link. */
export function linkTarget(url: string): string {
  return url.replace(/[()]/g, percentEncoded);
}

export function urlOf(uri: string, { start }: Range): string {
  return `${uri}#L${start.line + 1},${start.character + 1}`;
}

/** What the step does to a field is never cut off for the sake of one that it only passes on. */
function fieldLines({ input, items, opening }: FieldList): string {
  const line = (label: string, names: readonly string[]): string[] => {
    const [shown, total] = [names.slice(0, MAX_FIELDS), names.length];
    return total > 0
      ? [
          `**${label}:** ${shown.join(', ')}${total > shown.length ? ` and ${total - shown.length} more` : ''}`,
        ]
      : [];
  };
  const having = (change: FieldItem['change']): FieldItem[] =>
    items.filter((item) => item.change === change);
  const names = (some: readonly FieldItem[]): string[] => some.map(({ name }) => plain(name));
  const output = items.filter(({ change }) => change !== 'dropped');
  const isSame = input?.length === output.length && items.every(({ change }) => !change);
  return lines([
    ...(isSame ? [] : line('Fields in', input?.map(plain) ?? [])),
    ...line(isSame ? 'Fields in and out' : input ? 'Fields out' : 'Fields', [
      ...new Set(names(output)),
    ]),
    ...(input ? line('Adds', [...new Set(names(having('added')))]) : []),
    ...line(
      'Renames',
      having('renamed').map(({ name, note = '' }) => `${plain(note)} → ${plain(name)}`),
    ),
    ...line('Changes', names(having('changed'))),
    ...line('Drops', names(having('dropped'))),
    ...(opening ? [`*${plain(opening)}*`] : []),
  ]);
}

function detailBlocks(details: readonly Detail[]): string[] {
  const blocks: string[] = [];
  for (const [index, detail] of details.entries()) {
    if (detail.kind !== 'fact') {
      blocks.push(
        `**${plain(detail.label)}**\n\n${detail.kind === 'code' ? fenced(detail) : grid(detail)}`,
      );
      continue;
    }
    const line = `**${plain(detail.label)}:** ${plain(detail.value)}`;
    blocks.push(details[index - 1]?.kind === 'fact' ? lines([blocks.pop() ?? '', line]) : line);
  }
  return blocks;
}

function grid({ columns, rows }: Table): string {
  return (
    tableLines(
      columns.map(plain),
      limited(rows).map((row) => row.map(plain)),
    ).join('\n') + rest(rows, '\n\n… and')
  );
}

function fenced({ language, text }: Code): string {
  const hidden = text.length - MAX_CODE_LENGTH;
  const note = hidden > 0 ? `\n\n… and ${counted(hidden, 'more character')}` : '';
  return codeBlock(language, text.slice(0, MAX_CODE_LENGTH)) + note;
}

function plain(text: string): string {
  return asText(shortened(oneLine(text), MAX_TEXT_LENGTH));
}

/** VS Code's renderer drops the backslash before a bracket in a link, and then parses it again. */
function linkText(text: string): string {
  return plain(text).replace(/\\([[\]])/g, (_, bracket: string) => `&#${bracket.charCodeAt(0)};`);
}

function lines(texts: readonly string[]): string {
  return texts.join('  \n');
}

function limited<Item>(items: readonly Item[]): readonly Item[] {
  return items.slice(0, MAX_ROWS);
}

function rest(items: readonly unknown[], leadIn: string): string {
  return items.length > MAX_ROWS ? `${leadIn} ${items.length - MAX_ROWS} more` : '';
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16)}`;
}
