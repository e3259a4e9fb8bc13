import type { Detail } from '../../model/details';
import type { ExplainedStep, Explanation } from '../../protocol/explanation';
import { groupBy } from '../../text/collections';
import { asText, codeBlock, codeSpan, tableLines } from '../../text/markdown';
import { ruleOf } from './targets';

/** It escapes, so it takes what has passed the gate. */
export function explanationLines({
  name,
  kind,
  file,
  description,
  inputs,
  outputs,
  callers,
  details,
  steps,
  unknown,
}: Explanation): string[] {
  const item = (label: string, texts: readonly string[], ifNone: string): string[] =>
    texts.length > 1
      ? [`- **${label}:**`, ...texts.map((text) => `  - ${asText(text)}`)]
      : [`- **${label}:** ${asText(texts[0] ?? ifNone)}`];
  const idle = steps.length > 1 ? steps.filter(({ runs }) => !runs) : [];
  const shown = steps.filter((step) => !idle.includes(step));
  const titleOf = (step: ExplainedStep): string => `${asText(step.name)} (${asText(step.type)})`;
  return tidied([
    `# ${asText(name || file)}`,
    '',
    `The ${kind} in ${codeSpan(file)}. ${asText(description)}`.trimEnd(),
    '',
    ...item('Reads', inputs, 'no table or file'),
    ...item('Writes', outputs, 'no table or file'),
    ...item('Called by', callers, 'nothing in this project'),
    ...details.flatMap(detailLines),
    ...shown.flatMap((step, index) => [
      '',
      `## ${steps.length > 1 ? `${index + 1}. ` : ''}${titleOf(step)}`,
      '',
      ...stepLines(step, step.group !== shown[index - 1]?.group),
    ]),
    ...(idle.length > 0 ? ['', '## Does not run', '', idle.map(titleOf).join(', ')] : []),
    ...(unknown.length > 0
      ? ['', '## Not known', '', ...unknown.map((text) => `- ${asText(text)}`)]
      : []),
  ]);
}

function stepLines(
  { description, group, details, columns }: ExplainedStep,
  startsGroup: boolean,
): string[] {
  return [
    ...(description ? [asText(description), ''] : []),
    ...(group && startsGroup ? [`- **From here on:** ${asText(group)}`] : []),
    ...details.flatMap(detailLines),
    ...[...groupBy(columns, ({ dataset }) => dataset)].flatMap(([dataset, own]) => [
      '',
      `**Writes to ${asText(dataset)}**`,
      '',
      ...tableLines(
        ['Column', 'Type', 'Rule', 'Sources'],
        own.map((each) => [
          asText(each.column),
          asText(each.type),
          ruleOf(each, codeSpan, asText),
          asText(each.sources.join(', ')),
        ]),
      ),
    ]),
  ];
}

function detailLines(detail: Detail): string[] {
  const label = `- **${asText(detail.label)}:**`;
  const cell = (text: string): string =>
    /[*_<\\`[|]|^\s|\s$|\s\s/.test(text.replace(/\B_\B/g, '')) ? codeSpan(text) : asText(text);
  if (detail.kind === 'fact') return [`${label} ${cell(detail.value)}`];
  if (detail.kind === 'code')
    return detail.text.includes('\n')
      ? [label, '', ...codeBlock(detail.language, detail.text).split('\n'), '']
      : [`${label} ${codeSpan(detail.text)}`];
  const { columns, rows, isData } = detail;
  if (
    (isData && columns.length > 1) ||
    (columns.length > 2 && detail.label !== 'Schema' && rows.length > 1)
  )
    return [
      label,
      '',
      ...tableLines(
        columns.map(asText),
        rows.map((row) => row.map(cell)),
      ),
      '',
    ];
  const entry = ([first = '', ...rest]: readonly string[]): string => {
    const more = rest.filter(Boolean).map(cell).join(', ');
    return cell(first) + (more && ` (${more})`);
  };
  const legend = columns.length > 1 && detail.label !== 'Schema' ? ` *${entry(columns)}*:` : '';
  return [`${label}${legend} ${rows.map(entry).join(', ')}`];
}

/** Outside code, one blank line is enough, and a preview takes what lies between two $ for a formula. */
function tidied(lines: readonly string[]): string[] {
  let fence = '';
  return lines.flatMap((line, index) => {
    const ticks = /^`{3,}/.exec(line)?.[0];
    if (ticks && (!fence || line === fence)) fence = fence ? '' : ticks;
    if (fence) return line;
    if (!line && !lines[index - 1]) return [];
    return /\$.*\$/.test(line)
      ? line.replace(/\\.|(`+).*?\1|\$/g, (found) => (found === '$' ? '\\$' : found))
      : line;
  });
}
