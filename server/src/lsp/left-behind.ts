// Words what a refactoring left for the user to look at, with a link to each place.
import { basename } from 'node:path';
import { URI } from 'vscode-uri';
import { type Remark, targetOf } from '../features/navigation/places';
import { linkTarget, urlOf } from './markdown';
import type { Outlet } from './outlet';
import type { LeftBehind } from '../protocol/requests';

/** VS Code cuts a message off at 1,000 characters, the addresses of links included. */
const MAX_MESSAGE_LENGTH = 900;
const MAX_LINKS = 3;

export function leftBehindOf(
  leadIn: string,
  remarks: readonly Remark[],
  moved: (path: string) => string,
  outlet: Outlet,
): LeftBehind | undefined {
  if (remarks.length === 0) return undefined;
  const items = remarks.map(({ message, places }) => ({
    text: outlet.inert(message),
    targets: places.map(targetOf).map((target) => ({ ...target, path: moved(target.path) })),
  }));
  const linked = items.map(({ text, targets }) => {
    const links = targets.slice(0, MAX_LINKS).map(({ path, range }) => {
      const url = linkTarget(urlOf(URI.file(path).toString(), range));
      return `[${basename(path).replace(/[[\]]/g, '_')}](${url})`;
    });
    return [text, ...links].join(' ');
  });
  const head = `${outlet.inert(leadIn)} Left to check:`;
  let { length } = head;
  const fitting = linked.filter((text) => (length += text.length + 1) < MAX_MESSAGE_LENGTH);
  const isWhole =
    fitting.length === items.length && items.every(({ targets }) => targets.length <= MAX_LINKS);
  return {
    message: [head, ...fitting, ...(isWhole ? [] : ['The ETL Lens output lists all.'])].join(' '),
    list: [
      head,
      ...items.flatMap(({ text, targets }) => [
        `- ${text}`,
        ...targets.map(({ path, range }) => `    ${path}:${range.start.line + 1}`),
      ]),
    ].join('\n'),
  };
}
