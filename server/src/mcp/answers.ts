// All that the tools say. It takes only what has passed the gate.
import type { StyledLine } from '../cli/output';
import type { Shown } from '../secrets/gate';
import { Refusal } from '../text/refusal';

const PAGE_LENGTH = 12_000;

export interface Answer {
  readonly lines: readonly string[];
}

export function answer<Data>(
  data: Shown<Data>,
  asLines: (data: Data) => readonly (string | StyledLine)[],
): Answer {
  const plain = (line: string | StyledLine): string =>
    typeof line === 'string'
      ? line
      : line.map((piece) => (typeof piece === 'string' ? piece : piece[1])).join('');
  return { lines: asLines(data).map(plain) };
}

export function pageOf({ lines }: Answer, number = 1): string {
  const pages = [''];
  for (const line of lines.flatMap(
    (each) => each.match(new RegExp(`[^]{1,${PAGE_LENGTH}}`, 'gu')) ?? '',
  )) {
    if (pages.at(-1) && (pages.at(-1) ?? '').length + line.length > PAGE_LENGTH) pages.push('');
    pages[pages.length - 1] += `${line}\n`;
  }
  const page = pages[number - 1];
  if (page === undefined) throw new Refusal(`The answer ends at page ${pages.length}.`);
  return pages.length > 1
    ? `${page}\n(Page ${number} of ${pages.length}. Ask again with "page" for another.)`
    : page.trimEnd() || 'Nothing found.';
}
