import { relative, resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod/mini';
import { diffAsText } from '../cli/diff-text';
import { editLines } from '../cli/edit';
import { logLines } from '../cli/explain';
import { answerLines, lineageLines } from '../cli/lineage';
import { BY_SHAPE } from '../cli/output';
import { settingLines } from '../features/edit/listing';
import { about, OPERATION_LIST } from '../features/edit/schema';
import { explanationLines } from '../features/explain/markdown';
import { checkPaths } from '../node/check';
import { diffPaths } from '../node/diff';
import { editFile } from '../node/edit';
import { explainFile } from '../node/explain';
import { gateOf } from '../node/gate';
import { diffRevision } from '../node/git';
import { allowed } from '../node/host';
import { fieldsOfStep, impactOfTable, lineageOfField } from '../node/lineage';
import { readLog } from '../node/log';
import { search } from '../node/search';
import { settingsIn } from '../node/settings';
import { Refusal } from '../text/refusal';
import { counted } from '../text/wording';
import { type Answer, answer, pageOf } from './answers';

const text = z.string();
const maybe = (description: string): z.ZodMiniOptional<typeof text> =>
  z.optional(about(description, z.string()));
const inFile = {
  file: about('A .ktr, .kjb or .item file.', z.string()),
  job: maybe('Only for a repository export: which job.'),
};
const paths = z.optional(about('Files or folders. By default, all.', z.array(text)));

export function addTools(server: McpServer, folders: readonly string[], mayWrite: boolean): void {
  const within = (given: readonly string[] | undefined): string[] =>
    given?.length ? given.map(allowed) : folders.map((folder) => relative('', folder) || '.');
  /** Two edits of one file must not overtake each other. */
  let queue: Promise<unknown> = Promise.resolve();

  function tool<Shape extends z.core.$ZodShape>(
    name: string,
    description: string,
    shape: Shape,
    work: (input: z.infer<z.ZodMiniObject<Shape>>) => Promise<Answer>,
  ): void {
    const inputSchema: z.core.$ZodShape = {
      ...shape,
      page: z.optional(z.int().check(z.positive())),
    };
    const annotations = { readOnlyHint: name !== 'edit' || !mayWrite, openWorldHint: false };
    server.registerTool(
      name,
      { description, inputSchema, annotations },
      async (input: Record<string, unknown>) => {
        const running = queue.then(async () => {
          if (typeof input.file === 'string') allowed(input.file);
          return pageOf(
            await work(input as z.infer<z.ZodMiniObject<Shape>>),
            input.page as number | undefined,
          );
        });
        queue = running.catch(() => undefined);
        try {
          return { content: [{ type: 'text', text: await running }] };
        } catch (error) {
          return {
            isError: true,
            content: [{ type: 'text', text: BY_SHAPE.text((error as Error).message) }],
          };
        }
      },
    );
  }

  tool(
    'search',
    'Finds jobs, steps, connections, variables, tables and files by a part of their name. An empty query lists jobs and data.',
    { query: text },
    async ({ query }) =>
      answer(await search(query, folders), (hits) =>
        hits.map(({ kind, name, where }) => `${kind} ${name}: ${where}`),
      ),
  );

  tool(
    'explain',
    'Says what a job does: its data, its steps in flow order with their settings and code, and the rule of each column that it writes. Start here.',
    { ...inFile, step: maybe('Only this step.') },
    async ({ file, ...options }) => answer(await explainFile(file, options), explanationLines),
  );

  tool(
    'fields',
    'Lists the fields that a step gives out, with their types.',
    { ...inFile, step: text },
    async ({ file, step, job }) =>
      answer(await fieldsOfStep(file, step, job), ({ fields, opening }) => [
        ...fields.map(({ name, type }) => `${name} ${type}`.trimEnd()),
        ...(opening ? [opening] : []),
      ]),
  );

  tool(
    'lineage',
    'Follows a field back through steps, jobs and SQL to the columns that it starts from.',
    { ...inFile, step: text, field: text },
    async ({ file, step, field, job }) =>
      answer(await lineageOfField(file, step, field, job), lineageLines),
  );

  tool(
    'impact',
    'Lists every step and SQL statement that reads or writes a table, column or file, what follows from it, and what could not be analysed.',
    { table: about('TABLE or TABLE.COLUMN, or the name of a file.', z.string()), paths },
    async (input) =>
      answer(await impactOfTable(input.table, within(input.paths)), (result) =>
        answerLines(result, input.table),
      ),
  );

  tool('check', 'Reports errors and warnings. Run it after an edit.', { paths }, async (input) => {
    const { files, findings, notices, project } = await checkPaths('check', within(input.paths));
    const trouble = notices.find(({ kind }) => kind === 'trouble');
    if (trouble && files.length === 0) throw new Refusal(trouble.message);
    const results = findings
      .map(({ result }) => result)
      .filter(({ severity }) => severity === 'error' || severity === 'warning');
    return answer((await gateOf(project)).show({ results, notices }), (shown) => [
      ...['error', 'warning'].map((wanted) =>
        counted(shown.results.filter(({ severity }) => severity === wanted).length, wanted),
      ),
      ...shown.notices.map(({ message }) => message),
      ...shown.results
        .toSorted((a, b) => a.severity.localeCompare(b.severity))
        .map(
          ({ file, line, severity, message, rule }) =>
            `${file}:${line}: ${severity}: ${message} [${rule}]`,
        ),
    ]);
  });

  tool(
    'diff',
    'Says what changed, by step and setting: between "old" and "new", or else since a Git revision.',
    {
      old: maybe('A file or folder.'),
      new: maybe('A file or folder.'),
      revision: maybe('A commit or A..B. By default, HEAD.'),
      paths,
    },
    async (input) => {
      if (!input.old !== !input.new) throw new Refusal('Give both "old" and "new", or neither.');
      const diff =
        input.old && input.new
          ? diffPaths(allowed(input.old), allowed(input.new))
          : diffRevision(input.revision ?? 'HEAD', within(input.paths));
      return answer(await diff, diffAsText);
    },
  );

  tool(
    'log',
    "Names the first real failure in a log of Kitchen, Pan or a Talend job: the calls that led to it, the step, the message and the step's settings.",
    { log: text, paths },
    async (input) =>
      answer(await readLog(resolve(allowed(input.log)), within(input.paths)), logLines),
  );

  tool(
    'settings',
    'Lists settings by the names that "edit" takes: those of a step with their values, or of a new step of a type. With neither, those of the job, and all types that it can get.',
    { ...inFile, step: maybe('An existing step.'), type: maybe('Such as FilterRows.') },
    async ({ file, ...options }) => answer(await settingsIn(file, options), settingLines),
  );

  tool(
    'edit',
    `Changes a job by operations, all or none, and gives the changes and any new findings. The "condition" of a filter is text, as in: amount > 0 AND city = 'Oslo'. ${mayWrite ? 'The file only changes with "write".' : 'This server may not write, so it only shows what would change.'}`,
    {
      ...inFile,
      operations: OPERATION_LIST,
      write: z.optional(z.boolean()),
      create: z.optional(about('Starts a new, empty Kettle file.', z.boolean())),
    },
    async ({
      file,
      operations,
      page,
      ...options
    }: {
      file: string;
      operations: unknown;
      write?: boolean;
      page?: number;
    }) => {
      if (options.write && !mayWrite)
        throw new Refusal('Nothing is written: the server was started without --allow-writes.');
      if (options.write && (page ?? 1) > 1)
        throw new Refusal('That would make the edit again. Use "diff" to see the rest.');
      return answer(await editFile(file, operations, options), (result) => [
        result.written ? 'Written.' : 'Not written.',
        ...editLines(result),
      ]);
    },
  );
}
