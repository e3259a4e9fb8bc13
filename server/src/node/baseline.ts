// The findings that a project has agreed to live with, so that only new ones fail its build.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Severity } from '../rules/rule';
import type { Redactor, Shown } from '../secrets/gate';
import { groupBy } from '../text/collections';
import { routeFrom } from '../text/paths';
import { Refusal } from '../text/refusal';
import type { PlacedFinding } from './findings';
import { trouble } from './notices';
import { bytesOnDisk, writeWhole } from './write';

const VERSION = 2;

/** Users keep these in their repositories, so every later release must read them. */
interface Entry {
  /** From the baseline's folder, with forward slashes. */
  readonly file: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly about: readonly string[];
}

/** Version 1 may have these findings as warnings, although they are errors now. */
const ONCE_WARNINGS = new Set(['unknown-field', 'row-mismatch', 'unknown-step', 'missing-hop']);
/** An entry does not tell which of the two it is. */
const FORMER_IDS: Readonly<Record<string, string>> = { 'unknown-connection': 'unknown-step' };

const MILDEST_FIRST: readonly Severity[] = ['hint', 'information', 'warning', 'error'];

/**
 * Each entry excuses one finding, unless that has become more severe. `stale` counts those that
 * excuse none, of the jobs that were checked or are gone.
 */
export function withoutKnown(
  findings: readonly PlacedFinding[],
  checked: readonly string[],
  path: string,
  redactor: Redactor,
): { left: PlacedFinding[]; stale: number } {
  const rank = ({ severity }: Pick<Entry, 'severity'>): number => MILDEST_FIRST.indexOf(severity);
  // A name may have become known as a secret since the entry was written.
  const keyOf = ({ file, rule, about }: Entry): string =>
    JSON.stringify([file.normalize(), FORMER_IDS[rule] ?? rule, redactor.show(about).toSorted()]);
  const known = groupBy(
    readBaseline(path).sort((a, b) => rank(a) - rank(b)),
    keyOf,
  );
  const left = findings.filter((finding) => {
    const entry = entryOf(finding, path);
    const candidates = known.get(keyOf(entry)) ?? [];
    const index = candidates.findIndex((candidate) => rank(candidate) >= rank(entry));
    if (index >= 0) candidates.splice(index, 1);
    return index < 0;
  });
  return { left, stale: [...known.values()].flat().filter(isSettledBy(checked, path)).length };
}

/** Keeps what the file has on jobs that still exist but were not checked this time. */
export function writeBaseline(
  findings: Shown<readonly PlacedFinding[]>,
  checked: readonly string[],
  path: string,
): void {
  const isSettled = isSettledBy(checked, path);
  const replacing = bytesOnDisk(path);
  const kept = (existsSync(path) ? readBaseline(path) : []).filter((entry) => !isSettled(entry));
  // One sorted line each, so that a change to the file reads and merges well.
  const lines = [...kept, ...findings.map((finding) => entryOf(finding, path))]
    .map((entry) => `\n    ${JSON.stringify(entry)}`)
    .sort();
  writeWhole(path, `{\n  "version": ${VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`, {
    replacing,
  });
}

/** Whether this run can judge the entry: its job was checked, or is gone. */
function isSettledBy(checked: readonly string[], path: string): (entry: Entry) => boolean {
  const files = new Set(checked.map((file) => resolve(file)));
  return ({ file }) => {
    const job = resolve(dirname(path), file);
    return files.has(job) || !existsSync(job);
  };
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
    (content?.version !== 1 && content?.version !== VERSION) ||
    !Array.isArray(content.findings) ||
    !content.findings.every(isEntry)
  )
    throw new Refusal(`${path} is not a baseline.`);
  return content.version === 1 ? content.findings.map(fromVersion1) : content.findings;
}

function fromVersion1(entry: Entry): Entry {
  return entry.severity === 'warning' && ONCE_WARNINGS.has(entry.rule)
    ? { ...entry, severity: 'error' }
    : entry;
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
