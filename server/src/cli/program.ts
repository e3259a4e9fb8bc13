import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, Option } from 'commander';
import { version } from '../../../package.json';
import { masked } from '../model/secrets';
import { Refusal } from '../text/refusal';
import { runCheck } from './check';
import { type DiffOptions, runDiff } from './diff';
import { runDiffDriver, runTextconv } from './git-driver';
import { runInspect } from './inspect';
import { runFields, runImpact, runLineage } from './lineage';
import { EXIT, printNotice } from './output';

export async function runProgram(): Promise<void> {
  const program = new Command('etl-lens')
    .description('Check and inspect Pentaho Kettle and Talend job files.')
    .version(version)
    .showHelpAfterError('Run "etl-lens --help" for the usage.')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.clean : EXIT.trouble));

  program
    .command('check')
    .description('report problems; exits with 1 if there are errors')
    .argument('<path...>', 'job files, or folders to search for them')
    .addOption(formatOption('text', 'json'))
    .action(async (paths: string[], { format }: { format: 'text' | 'json' }) => {
      process.exitCode = await runCheck(paths, format);
    });

  program
    .command('inspect')
    .description('list the steps and hops of each job')
    .argument('<path...>', 'job files, or folders to search for them')
    .option('--json', 'print one line of JSON per job')
    .action(async (paths: string[], { json = false }: { json?: boolean }) => {
      process.exitCode = await runInspect(paths, json);
    });

  type Json = { json?: boolean };
  program
    .command('fields')
    .description('list the fields that a step gives out')
    .argument('<file>')
    .argument('<step>')
    .option('--json', 'print JSON')
    .action(async (file: string, step: string, { json = false }: Json) => {
      process.exitCode = await runFields(file, step, json);
    });

  program
    .command('lineage')
    .description('show what a field is made from, back to its tables and files')
    .argument('<file>')
    .argument('<step>')
    .argument('<field>')
    .option('--json', 'print JSON')
    .action(async (file: string, step: string, field: string, { json = false }: Json) => {
      process.exitCode = await runLineage(file, step, field, json);
    });

  program
    .command('impact')
    .description('show what is affected if a table, or one of its columns, changes')
    .argument('<table>', 'TABLE or TABLE.COLUMN; the name of a file or queue works too')
    .argument('<path...>', 'job files, or folders to search for them')
    .option('--json', 'print JSON')
    .action(async (table: string, paths: string[], { json = false }: Json) => {
      process.exitCode = await runImpact(table, paths, json);
    });

  program
    .command('diff')
    .description('show what changed between two versions; exits with 1 if anything did')
    .usage('OLD NEW [options]\n       etl-lens diff --git REV [PATH...] [options]')
    .argument('[path...]', 'two files or two folders; with --git, the paths to look at')
    .option('--git <rev>', 'compare a commit with the working tree, or A..B, or A...B')
    .addOption(formatOption('text', 'markdown', 'json'))
    .action(async (paths: string[], options: DiffOptions) => {
      process.exitCode = await runDiff(paths, options);
    });

  program
    .command('git-diff')
    .description('for Git to call as diff.<driver>.command')
    .argument('<argument...>')
    .action(async (given: string[]) => {
      await runDiffDriver(given);
    });

  program
    .command('git-textconv')
    .description('for Git to call as diff.<driver>.textconv')
    .argument('<file>')
    .action(runTextconv);

  program
    .command('lsp')
    .description('run the language server, for other editors')
    .requiredOption('--stdio', 'talk over standard input and output')
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => {
      // A bundle of its own, so that the other commands do not pay for loading it.
      await import(pathToFileURL(join(__dirname, 'server.js')).href);
    });

  // A reader such as `head` may close the pipe early, which is not a failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  await program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    if (error.message) printNotice(masked(error.message));
    process.exitCode = EXIT.trouble;
  });
}

function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(formats)
    .default(formats[0]);
}
