import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasJobExtension } from '../../server/src/formats';
import { type JobDocument, readDocumentFromBytes } from '../../server/src/workspace/files/document';

export function jobFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(hasJobExtension)
    .map((file) => join(folder, file));
}

/** The most steps first. */
export function jobsIn(folder: string): JobDocument[] {
  return jobFilesIn(folder)
    .map((path) => readDocumentFromBytes(readFileSync(path), { path }))
    .filter(({ job, xml }) => job?.steps.length && !xml.problem)
    .sort((a, b) => (b.job?.steps.length ?? 0) - (a.job?.steps.length ?? 0));
}

/** A folder that goes when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'etl-lens-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A run that fails would pass for a quick one. */
export function node(args: readonly string[], input?: string): void {
  const { status, stderr } = spawnSync(process.execPath, args, {
    input,
    stdio: ['pipe', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if ((status !== 0 && status !== 1) || /^\s+at /m.test(stderr))
    throw new Error(`${args.join(' ')} failed: ${stderr}`);
}

export function cli(...args: string[]): void {
  node(['dist/cli.js', ...args]);
}

export function percentileOf(share: number, times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor((times.length * share) / 100)] ?? NaN;
}

export async function percentile(
  share: number,
  rounds: number,
  run: (round: number) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await run(round);
    times.push(performance.now() - start);
  }
  return percentileOf(share, times);
}

export function report(what: string, value: number, baseline: number, unit = 'ms'): void {
  console.log(
    `  ${what.padEnd(52)} ${value.toFixed(1).padStart(9)} ${unit}  ${(value / baseline).toFixed(2)} × ${baseline.toFixed(1)}`,
  );
}
