import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../../package.json';
import type * as Mcp from '../mcp/main';
import { cache, usualCacheFolder } from '../node/cache-folder';
import { progress } from '../node/progress';
import { TABLE_NAMES } from '../protocol/inventory-tables';
import { Refusal } from '../text/refusal';
import { type GateOptions, runCheck } from './check';
import { type DiffOptions, runDiff } from './diff';
import { runDocs, runGraph } from './drawing';
import { runEdit, runExtractSecrets, runSettings } from './edit';
import { runExplain, runLog } from './explain';
import { runDiffDriver, runTextconv } from './git-driver';
import { runInspect } from './inspect';
import { type InventoryOptions, runInventory } from './inventory';
import { runFields, runImpact, runLineage } from './lineage';
import { runMerge } from './merge';
import { EXIT, guardOutput, passThrough, printNotice, printProgress } from './output';
import { runPaths } from './paths';

const PATHS = 'job files, or folders to search for them';
const JOB = 'which job of a repository export';

export async function runProgram(): Promise<void> {
  const program = new Command('etl-lens')
    .description('Check, edit, merge and document Pentaho Kettle and Talend job files.')
    .version(version)
    .option('--no-cache', 'neither use nor keep the results of earlier runs')
    .hook('preAction', (self) => {
      if (self.opts().cache) cache.folder = usualCacheFolder();
    })
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: passThrough })
    .showHelpAfterError('Run "etl-lens --help" for the usage.')
    .addHelpText(
      'after',
      examples(
        'check etl',
        'docs etl -o report',
        'diff --git HEAD',
        'graph load.ktr -o load.svg',
        'help check',
      ),
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.clean : EXIT.trouble));

  program
    .command('check')
    .description('report problems; exits with 1 if there are errors')
    .argument('<path...>', PATHS)
    .addOption(formatOption('text', 'json', 'sarif', 'github'))
    .option('--max-warnings <count>', 'exit with 1 if there are more warnings', wholeNumber)
    .option('--fix', 'apply the fixes that cannot change what a job does')
    .option('--baseline <file>', 'leave out the findings that this file holds')
    .option('--write-baseline <file>', 'record the present findings in this file')
    .addOption(configOption())
    .addHelpText(
      'after',
      examples(
        'check etl',
        'check etl --write-baseline baseline.json',
        'check etl --baseline baseline.json --max-warnings 0',
        'check etl --format sarif > etl.sarif',
      ),
    )
    .action(async (paths: string[], options: GateOptions) => {
      process.exitCode = await runCheck(paths, options);
    });

  program
    .command('docs')
    .description('write a report that opens in any browser, with a page for each job')
    .argument('<path...>', PATHS)
    .requiredOption('-o, --output <folder>', 'where to write it')
    .addOption(configOption())
    .addHelpText('after', examples('docs etl -o report'))
    .action(async (paths: string[], options: { output: string }) => {
      process.exitCode = await runDocs(paths, options);
    });

  program
    .command('inventory')
    .description('count jobs, entry points, step types, connections and datasets')
    .argument('<path...>', PATHS)
    .addOption(formatOption('text', 'csv', 'json'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .addOption(
      new Option('--table <name>', 'print only this list; CSV has the jobs by default').choices(
        TABLE_NAMES,
      ),
    )
    .addOption(configOption())
    .addHelpText(
      'after',
      examples('inventory etl', 'inventory etl --format csv --table stepTypes > types.csv'),
    )
    .action(async (paths: string[], options: InventoryOptions) => {
      process.exitCode = await runInventory(paths, options);
    });

  program
    .command('graph')
    .description('draw a job')
    .argument('<file>')
    .option('-o, --output <file>', 'where to write it; without it, it is printed')
    .addOption(
      new Option('--format <format>', "by default as the output's name says, or svg").choices([
        'svg',
        'mermaid',
        'dot',
      ]),
    )
    .addOption(
      new Option('--layout <layout>', 'the direction, or for SVG the saved positions')
        .choices(['right', 'down', 'saved'])
        .default('right'),
    )
    .option('--job <name>', JOB)
    .addHelpText('after', examples('graph load.ktr -o load.svg', 'graph load.ktr --format mermaid'))
    .action(runGraph);

  program
    .command('paths')
    .description('list the paths from one step to another')
    .argument('<file>')
    .argument('<from>')
    .argument('<to>')
    .option('--count', 'print only how many there are')
    .option('--disabled', 'follow disabled hops too')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('paths load.ktr "Read orders" "Write facts"'))
    .action(runPaths);

  program
    .command('inspect')
    .description('list the steps and hops of each job')
    .argument('<path...>', PATHS)
    .option('--json', 'print one line of JSON per job')
    .addHelpText('after', examples('inspect etl --json'))
    .action(async (paths: string[], { json = false }: { json?: boolean }) => {
      process.exitCode = await runInspect(paths, json);
    });

  program
    .command('fields')
    .description('list the fields that a step gives out')
    .argument('<file>')
    .argument('<step>')
    .option('--json', 'print JSON')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('fields load.ktr "Write facts"'))
    .action(runFields);

  program
    .command('lineage')
    .description('show what a field is made from, back to its tables and files')
    .argument('<file>')
    .argument('<step>')
    .argument('<field>')
    .option('--json', 'print JSON')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('lineage load.ktr "Write facts" margin'))
    .action(runLineage);

  program
    .command('impact')
    .description('show what is affected if a table, or one of its columns, changes')
    .argument('<table>', 'TABLE or TABLE.COLUMN; the name of a file or queue works too')
    .argument('<path...>', PATHS)
    .option('--json', 'print JSON')
    .addHelpText('after', examples('impact orders.amount etl'))
    .action(runImpact);

  program
    .command('diff')
    .description('show what changed between two versions; exits with 1 if anything did')
    .usage('OLD NEW [options]\n       etl-lens diff --git REV [PATH...] [options]')
    .argument('[path...]', 'two files or two folders; with --git, the paths to look at')
    .option('--git <rev>', 'compare a commit with the working tree, or A..B, or A...B')
    .option('--all', 'also list what may differ only because a tool saved the job')
    .addOption(formatOption('text', 'markdown', 'json'))
    .addHelpText(
      'after',
      examples('diff old.ktr new.ktr', 'diff --git main...HEAD --format markdown'),
    )
    .action(async (paths: string[], options: DiffOptions) => {
      process.exitCode = await runDiff(paths, options);
    });

  program
    .command('settings')
    .description('list the settings of a job or a step, by the names that "edit" takes')
    .argument('<file>')
    .option('--step <name>', 'those of this step, with their values')
    .addOption(new Option('--type <type>', 'those of a new step of this type').conflicts('step'))
    .option('--json', 'print JSON')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('settings load.ktr --type TableOutput'))
    .action(runSettings);

  program
    .command('explain')
    .description('write a specification of a job, in Markdown')
    .argument('<file>')
    .option('--step <name>', 'only this step')
    .option('--json', 'print JSON')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('explain load.ktr > load.md'))
    .action(runExplain);

  program
    .command('log')
    .description('name the first real failure in the log of a run; exits with 1 if there is one')
    .argument('<logfile>', 'of Kitchen, Pan or a Talend job, or - for standard input')
    .argument('<path...>', PATHS)
    .option('--json', 'print JSON')
    .addHelpText('after', examples('log nightly.log etl'))
    .action(async (log: string, paths: string[], options: object) => {
      process.exitCode = await runLog(log, paths, options);
    });

  program
    .command('mcp')
    .description('serve the Model Context Protocol over standard input and output')
    .argument('[folder...]', 'the only folders that it reads', ['.'])
    .option('--allow-writes', 'let the edit tool write files')
    .action(async (folders: string[], { allowWrites = false }: { allowWrites?: boolean }) => {
      const { serveMcp } = createRequire(__filename)('./mcp.js') as typeof Mcp;
      await serveMcp(folders, allowWrites, cache.folder);
    });

  program
    .command('edit')
    .description('change a job by a list of operations, and show what that changes')
    .argument('<file>')
    .argument('<operations>', 'a JSON file, or - for standard input')
    .option('--write', 'write the file; without it, nothing changes')
    .option('--create', 'start from an empty job')
    .option('--json', 'print JSON')
    .option('--job <name>', JOB)
    .addHelpText('after', examples('edit load.ktr operations.json --write'))
    .action(runEdit);

  program
    .command('merge')
    .description("merge two people's changes to a job; exits with 1 if they conflict")
    .argument('<base>')
    .argument('<ours>')
    .argument('<theirs>')
    .option('-o, --output <file>', 'where to write the result; as in Git, by default over ours')
    .option('--path <file>', "the file's real name, where Git gives temporary ones")
    .option('--marker-size <count>', 'the length of conflict markers', wholeNumber)
    .option('--json', 'print one line of JSON per file')
    .addHelpText('after', examples('merge base.ktr ours.ktr theirs.ktr -o load.ktr'))
    .action(async (base: string, ours: string, theirs: string, options: object) => {
      process.exitCode = await runMerge([base, ours, theirs], options);
    });

  program
    .command('extract-secrets')
    .description('put a variable in the place of each password that a Kettle job stores')
    .argument('<path...>', PATHS)
    .requiredOption('--to <file>', 'where the values go, in the form of kettle.properties')
    .option('--write', 'write the files; without it, nothing changes')
    .addHelpText('after', examples('extract-secrets etl --to ~/.kettle/kettle.properties --write'))
    .action(async (paths: string[], options: { to: string }) => {
      process.exitCode = await runExtractSecrets(paths, options);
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

  guardOutput();
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') progress.show = printProgress;

  await program.parseAsync().catch((error: unknown) => {
    // Another bundle has a class of its own.
    if (!(error instanceof Error) || error.name !== new Refusal().name) throw error;
    if (error.message) printNotice(error.message);
    process.exitCode = EXIT.trouble;
  });
}

function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(formats)
    .default(formats[0]);
}

function configOption(): Option {
  return new Option('--config <file>', 'use this in place of the nearest etl-lens.json');
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 0 up.');
  return Number(text);
}

function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  etl-lens ${command}`).join('\n')}`;
}
