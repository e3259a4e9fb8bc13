import { readFileSync } from 'node:fs';
import { settingLines } from '../features/edit/listing';
import { editFile, type EditOptions } from '../node/edit';
import { extractSecrets } from '../node/extract-secrets';
import { trouble } from '../node/notices';
import { settingsIn } from '../node/settings';
import type { EditResult } from '../protocol/diff';
import { Refusal } from '../text/refusal';
import { counted } from '../text/wording';
import { diffAsText } from './diff-text';
import { EXIT, print, printJson, reportNotices, type StyledLine } from './output';

export async function runEdit(
  file: string,
  source: string,
  options: EditOptions & { json?: boolean },
): Promise<void> {
  const result = await editFile(file, jsonIn(source), options);
  if (options.json) return printJson(result);
  print(result, (shown) => [
    ...editLines(shown),
    ...(shown.written
      ? [`Wrote ${file}.`]
      : options.write
        ? []
        : ['Nothing is written without --write.']),
  ]);
}

export function editLines(result: EditResult): StyledLine[] {
  return [...diffAsText(result), ...result.notes.map((note) => [`Note: ${note}`])];
}

function jsonIn(source: string): unknown {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(source === '-' ? 0 : source));
  } catch (error) {
    throw new Refusal(trouble(source, error).message);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a password.
    const position = /position \d+(?: \(line \d+)?/.exec(String(error))?.[0].replace('(', 'in ');
    throw new Refusal(
      `${source === '-' ? 'The input' : source} is not JSON in UTF-8${position ? `: see ${position}` : ''}.`,
    );
  }
}

export async function runExtractSecrets(
  paths: readonly string[],
  options: { to: string; write?: boolean },
): Promise<number> {
  const result = await extractSecrets(paths, options.to, options.write);
  print(result, ({ replaced, left }) => {
    const count = (items: readonly unknown[], noun: string): string =>
      counted(new Set(items).size, noun);
    const total = `${counted(replaced.length, 'password')} in ${count(
      replaced.map(({ file }) => file),
      'file',
    )} by ${count(
      replaced.map(({ key }) => key),
      'variable',
    )}`;
    return [
      ...replaced.map(({ file, line, holder, key }) => `${file}:${line}: ${holder} → \${${key}}`),
      ...left.map(
        ({ file, line, holder, reason, advice }) =>
          `${file}:${line}: left in ${holder}, because ${reason}. ${advice}`,
      ),
      replaced.length === 0
        ? 'There is no password that a variable can replace.'
        : options.write
          ? `Replaced ${total}. Their values are in ${options.to}: add them to kettle.properties wherever the jobs run, and change them, since old versions still hold them.`
          : `--write would replace ${total}.`,
      ...(left.length > 0
        ? [
            `${counted(left.length, 'password')} ${options.write ? 'left' : 'would stay'}. The lines above say where, and what to do.`,
          ]
        : []),
    ];
  });
  return result.notices.length > 0 ? reportNotices(result.notices) : EXIT.clean;
}

export async function runSettings(
  file: string,
  options: { step?: string; type?: string; job?: string; json?: boolean },
): Promise<void> {
  const listing = await settingsIn(file, options);
  if (options.json) printJson(listing);
  else print(listing, settingLines);
}
