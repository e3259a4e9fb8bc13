import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, Option } from 'commander';
import { version } from '../../../package.json';
import { runCheck } from './check';
import { runInspect } from './inspect';
import { EXIT } from './output';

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
    .addOption(
      new Option('--format <format>', 'how to print the findings')
        .choices(['text', 'json'])
        .default('text'),
    )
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

  await program.parseAsync();
}
