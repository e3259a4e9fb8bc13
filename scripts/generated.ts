// The files that are made from the source. A test keeps them current.
import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { toJSONSchema } from 'zod/mini';
import { OPERATION_LIST } from '../server/src/features/edit/schema';
import { RULE_GROUPS, RULES } from '../server/src/rules';
import { CONFIG_KEYS } from '../server/src/workspace/files/config';
import { kettle } from '../syntaxes/kettle';
import { talend } from '../syntaxes/talend';
import { ownWords } from './own-words';

export async function generatedFiles(): Promise<Record<string, string>> {
  const tidy = async (filepath: string, text: string): Promise<Record<string, string>> => ({
    [filepath]: await format(text, { ...(await resolveConfig(filepath)), filepath }),
  });
  return {
    'syntaxes/kettle.tmLanguage.json': asJson(kettle),
    'syntaxes/talend.tmLanguage.json': asJson(talend),
    ...(await tidy('schemas/etl-lens.schema.json', asJson(configSchema()))),
    ...(await tidy(
      'schemas/operations.schema.json',
      asJson({
        title: 'ETL Lens operations',
        ...toJSONSchema(OPERATION_LIST, { target: 'draft-7' }),
      }),
    )),
    ...(await tidy('server/src/secrets/own-words.json', asJson(ownWords()))),
    ...(await tidy('docs/rules.md', rulesPage())),
  };
}

function configSchema(): object {
  const ids = RULES.map(({ id }) => id).sort();
  const rules = {
    ...CONFIG_KEYS.rules,
    additionalProperties: false,
    properties: Object.fromEntries(ids.map((id) => [id, { $ref: '#/definitions/level' }])),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'ETL Lens configuration',
    type: 'object',
    additionalProperties: false,
    properties: { ...CONFIG_KEYS, rules },
    definitions: { level: CONFIG_KEYS.rules.additionalProperties },
  };
}

function rulesPage(): string {
  const rowOf = ({ id }: { id: string }): string => {
    const [, finds, severity] =
      /^(.+) Severity: (.+)\.$/m.exec(readFileSync(`docs/rules/${id}.md`, 'utf8')) ?? [];
    if (!finds) throw new Error(`The page of ${id} must start with "… Severity: …."`);
    return `| [${id}](rules/${id}.md) | ${finds} | ${severity} |`;
  };
  const introduction = /^[^]*?-->/.exec(readFileSync('docs/rules.md', 'utf8'))?.[0];
  const tables = Object.entries(RULE_GROUPS).flatMap(([heading, rules]) => [
    '',
    `## ${heading}`,
    '',
    '| Rule | Finds | Severity |',
    '| - | - | - |',
    ...rules.map(rowOf),
  ]);
  return [introduction, ...tables].join('\n');
}

function asJson(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
