// Text from files, as Markdown that cannot be taken for anything else.
import { oneLine } from './wording';

const FENCE_LANGUAGES: Readonly<Record<string, string>> = {
  shell: 'shellscript',
  text: 'plaintext',
};

/** Escapes whatever Markdown, HTML, autolinking or VS Code's `$(icon)` could act on. */
export function asText(text: string): string {
  return oneLine(text)
    .replace(
      /[\\`*[\]<~@]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=\/\/)|(?<=www)\.|(?<=\$)\(|^[#>+=-]/gi,
      '\\$&',
    )
    .replace(/^(\d+)([.)])(?!\S)/, '$1\\$2');
}

export function codeBlock(language: string, text: string): string {
  const fence = ticksBeyond(text, 3);
  return `${fence}${FENCE_LANGUAGES[language] ?? language}\n${text}\n${fence}`;
}

/** Blanks within it stay, since they can be a value. */
export function codeSpan(text: string): string {
  const [ticks, line] = [ticksBeyond(text, 1), text.replace(/\s*[\r\n]\s*/g, ' ')];
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

/** The cells must be Markdown already. */
export function tableLines(
  columns: readonly string[],
  rows: readonly (readonly string[])[],
): string[] {
  const row = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [row(columns), `|${columns.map(() => ':--').join('|')}|`, ...rows.map(row)];
}

function ticksBeyond(text: string, least: number): string {
  return '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least),
  );
}
