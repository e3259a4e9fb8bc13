import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import type { PlacedFinding } from '../node/findings';
import { nodeHost } from '../node/host';
import type { Notice } from '../node/notices';
import { RULES } from '../rules';
import type { Severity } from '../rules/rule';
import { isMasked } from '../secrets/values';
import { groupBy } from '../text/collections';
import { isInside, routeFrom } from '../text/paths';
import { counted, listed, widthOf } from '../text/wording';
import { repositoryAround } from '../workspace/files/boundary';
import type { Style, StyledLine } from './output';

const LOOKS: Readonly<Record<Severity, { colour: Style; sarif: string; github: string }>> = {
  error: { colour: 'red', sarif: 'error', github: 'error' },
  warning: { colour: 'yellow', sarif: 'warning', github: 'warning' },
  information: { colour: 'blue', sarif: 'note', github: 'notice' },
  hint: { colour: 'dim', sarif: 'note', github: 'notice' },
};

/** A password is often copied into every job, and would bury the other findings. */
export function asGroupedText(findings: readonly PlacedFinding[]): StyledLine[] {
  const groups = [...groupBy(findings, (finding) => finding.cause ?? finding).values()];
  const lines = groups.flatMap(([first, ...others]): StyledLine[] => {
    const places = others.map(({ result: { file, line } }) => `${file}:${line}`);
    const more: StyledLine = [
      [
        'dim',
        `       The same one is in ${counted(others.length, 'more place')}: ${listed(places)}`,
      ],
    ];
    return [...asText(first as PlacedFinding), ...(others.length > 0 ? [more] : [])];
  });
  const counts = [...groupBy(findings, ({ result }) => result.rule)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return [
    ...lines,
    ...(counts.length > 1
      ? [
          [''],
          ...counts.map(([rule, { length }]): StyledLine => [
            `${`${length}`.padStart(6)}  ${rule}`,
          ]),
        ]
      : []),
  ];
}

function asText({ result, excerpt }: PlacedFinding): StyledLine[] {
  const { file, line, column, rule, severity, message } = result;
  const { colour } = LOOKS[severity];
  const head: StyledLine = [
    ['bold', `${file}:${line}:${column}:`],
    ' ',
    [colour, `${severity}:`],
    ` ${message} `,
    ['dim', `[${rule}]`],
  ];
  if (!excerpt || isMasked(excerpt.whole)) return [head];
  const { before, marked, after } = excerpt;
  const gutter = `${line}`.padStart(6);
  return [
    head,
    [['dim', `${gutter} | `], before + marked + after],
    [
      ['dim', `${' '.repeat(gutter.length)} | `],
      ' '.repeat(widthOf(before)),
      [colour, '^'.repeat(widthOf(marked) || 1)],
    ],
  ];
}

/** A workflow command of GitHub Actions, with the escapes that its runner undoes. */
export function asAnnotation({ result, end }: PlacedFinding): string {
  const { file, line, column, rule, severity, message } = result;
  const escaped = (text: string, special: RegExp): string =>
    text.replace(special, encodeURIComponent);
  const place = end.line === line ? { col: column, endColumn: end.column } : { endLine: end.line };
  const properties = Object.entries({
    file: fromCheckout(file) ?? file,
    line,
    ...place,
    title: rule,
  })
    .map(([name, value]) => `${name}=${escaped(`${value}`, /[%\r\n:,]/g)}`)
    .join(',');
  return `::${LOOKS[severity].github} ${properties}::${escaped(message, /[%\r\n]/g)}`;
}

export function asSarif(findings: readonly PlacedFinding[], notices: readonly Notice[]): object {
  const rules = RULES.map(({ id, severity }) => ({
    id,
    defaultConfiguration: { level: LOOKS[severity].sarif },
  }));
  const results = findings.map(
    ({ result: { file, line, column, rule, severity, message }, end }) => ({
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LOOKS[severity].sarif,
      message: plainMessage(message),
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(file) },
            region: {
              startLine: line,
              startColumn: column,
              endLine: end.line,
              endColumn: end.column,
            },
          },
        },
      ],
    }),
  );
  const invocation = {
    executionSuccessful: notices.every(({ kind }) => kind !== 'trouble'),
    toolExecutionNotifications: notices.map(({ kind, message }) => ({
      level: kind === 'trouble' ? 'error' : 'note',
      message: plainMessage(message),
    })),
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'ETL Lens', version, rules } },
        invocations: [invocation],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

/** Even a plain message of SARIF can hold a link, as in Markdown, and placeholders in braces. */
function plainMessage(text: string): { text: string } {
  return { text: text.replaceAll('](', '] (').replace(/[{}]/g, '$&$&') };
}

function uriOf(file: string): string {
  return (
    fromCheckout(file)?.split('/').map(encodeURIComponent).join('/') ??
    pathToFileURL(resolve(file)).href
  );
}

/** Services that show findings take paths from the repository's root, wherever the command ran. */
function fromCheckout(file: string): string | undefined {
  const bases = [
    repositoryAround(resolve(), nodeHost),
    repositoryAround(resolve(file, '..'), nodeHost),
    resolve(),
  ];
  const base = bases.find((each) => each && isInside(each, resolve(file)));
  return base && routeFrom(base, file);
}
