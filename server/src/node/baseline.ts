// The findings that a project has agreed to live with, so that only new ones fail its build.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Severity } from '../rules/rule';
import { groupBy } from '../text/collections';
import { routeFrom } from '../text/paths';
import { Refusal } from '../text/refusal';
import type { PlacedFinding } from './findings';
import { trouble } from './notices';

const VERSION = 1;

/** Users keep these in their repositories, so every later release must read them. */
interface Entry {
  /** From the baseline's folder, with forward slashes. */
  readonly file: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly about: readonly string[];
}

const MILDEST_FIRST: readonly Severity[] = ['hint', 'information', 'warning', 'error'];

/** Each entry excuses one finding, unless that has become more severe. */
export function withoutKnown(findings: readonly PlacedFinding[], path: string): PlacedFinding[] {
  const rank = ({ severity }: Pick<Entry, 'severity'>): number => MILDEST_FIRST.indexOf(severity);
  const known = groupBy(
    readBaseline(path).sort((a, b) => rank(a) - rank(b)),
    keyOf,
  );
  return findings.filter((finding) => {
    const entry = entryOf(finding, path);
    const candidates = known.get(keyOf(entry)) ?? [];
    const index = candidates.findIndex((candidate) => rank(candidate) >= rank(entry));
    if (index >= 0) candidates.splice(index, 1);
    return index < 0;
  });
}

/** Keeps what the file has on jobs that still exist but were not checked this time. */
export function writeBaseline(
  findings: readonly PlacedFinding[],
  checked: readonly string[],
  path: string,
): void {
  const replaced = new Set(checked.map((file) => resolve(file)));
  const kept = (existsSync(path) ? readBaseline(path) : []).filter(({ file }) => {
    const job = resolve(dirname(path), file);
    return !replaced.has(job) && existsSync(job);
  });
  // One sorted line each, so that a change to the file reads and merges well.
  const lines = [...kept, ...findings.map((finding) => entryOf(finding, path))]
    .map((entry) => `\n    ${JSON.stringify(entry)}`)
    .sort();
  try {
    writeFileAtomic.sync(
      path,
      `{\n  "version": ${VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`,
    );
  } catch (error) {
    throw new Refusal(trouble(path, error).message);
  }
}

function readBaseline(path: string): Entry[] {
  let content: { version?: unknown; findings?: unknown } | null;
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(path))) as typeof content;
  } catch (error) {
    throw new Refusal(
      error instanceof SyntaxError
        ? `${path} is not a baseline: it is not valid JSON.`
        : trouble(path, error).message,
    );
  }
  if (typeof content?.version === 'number' && content.version > VERSION)
    throw new Refusal(`${path} was written by a later release of ETL Lens.`);
  if (
    content?.version !== VERSION ||
    !Array.isArray(content.findings) ||
    !content.findings.every(isEntry)
  )
    throw new Refusal(`${path} is not a baseline.`);
  return content.findings;
}

function isEntry(value: unknown): value is Entry {
  const { file, rule, severity, about } = (value ?? {}) as Partial<Entry>;
  return (
    typeof file === 'string' &&
    typeof rule === 'string' &&
    MILDEST_FIRST.includes(severity as Severity) &&
    Array.isArray(about)
  );
}

function entryOf(
  { result: { file, rule, severity }, about }: PlacedFinding,
  baseline: string,
): Entry {
  return { file: routeFrom(dirname(resolve(baseline)), resolve(file)), rule, severity, about };
}

function keyOf({ file, rule, about }: Entry): string {
  return JSON.stringify([file.normalize(), rule, about]);
}
