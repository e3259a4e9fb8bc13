// Times the built product through the interfaces that people use. See docs/performance.md.
import { resolve } from 'node:path';
import { benchCommands } from './commands';
import { benchFrames, benchLayout } from './drawing';
import { benchEditor } from './editor';
import { benchCopies, benchGrowth, benchHeap } from './growth';
import { scratchFolder } from './measuring';
import { benchMerging } from './merging';
import { benchSql } from './sql';

const PARTS: Readonly<Record<string, (folder: string) => Promise<void>>> = {
  commands: benchCommands,
  editor: benchEditor,
  layout: benchLayout,
  sql: benchSql,
  merging: benchMerging,
  frames: benchFrames,
  growth: benchGrowth,
  heap: benchHeap,
  copies: benchCopies,
};

async function main([folder, ...chosen]: readonly string[]): Promise<void> {
  const names = Object.keys(PARTS);
  if (!folder || chosen.some((name) => !names.includes(name))) {
    console.error(
      `Usage: npm run bench -- DIR [${names.join('|')}…], where DIR is a folder of real job files.`,
    );
    process.exit(2);
  }
  process.setMaxListeners(0);
  process.env.ETL_LENS_CACHE = scratchFolder();
  for (const name of chosen.length > 0 ? chosen : names)
    await PARTS[name]?.(resolve(process.env.INIT_CWD ?? '.', folder));
}

void main(process.argv.slice(2));
