import { basename, dirname } from 'node:path';
import { isLater, type Summary } from '../../model/summary';
import { append, bestBy, cached, groupBy } from '../../text/collections';
import { isInside } from '../../text/paths';
import type { Workspace } from '../files/workspace';
import { summariesAt } from './indexing';

export interface Root {
  readonly path: string;
  /** Values that the user gives for variables. They beat all others. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly isIndexed?: boolean;
}

/** The summaries of all files. It reads a file that it lacks when asked for it. */
export class FileIndex {
  /** Goes up whenever anything in the index changes. */
  version = 0;
  private currentRoots: readonly Root[] = [];
  private readonly saved = new Map<string, readonly Summary[]>();
  private readonly open = new Map<string, readonly Summary[]>();
  private readonly unindexed = new Map<string, readonly Summary[]>();
  private readonly rootsByFolder = new Map<string, Root | undefined>();
  /** All that is derived holds ids, so it outlives edits that leave the links between files alone. */
  private derived = new Map<unknown, unknown>();
  private passing = { version: 0, values: new Map<unknown, unknown>() };

  constructor(readonly files: Workspace) {}

  get roots(): readonly Root[] {
    return this.currentRoots;
  }

  set roots(roots: readonly Root[]) {
    this.currentRoots = roots;
    this.rootsByFolder.clear();
    this.invalidate();
  }

  setSaved(path: string, summaries: readonly Summary[] | undefined): void {
    this.put(this.saved, path, summaries);
  }

  /** What an editor has in place of the saved file. */
  setOpen(path: string, summaries: readonly Summary[] | undefined): void {
    this.put(this.open, path, summaries);
  }

  forgetFiles(): void {
    this.files.forgetFiles();
    this.unindexed.clear();
    this.invalidate();
  }

  /** Computes a value once for as long as the links between files stay as they are. */
  derive<Value>(key: unknown, compute: () => Value): Value {
    return cached(this.derived, key, compute) as Value;
  }

  /** Computes a value once for as long as no file changes at all. */
  whileUnchanged<Value>(key: unknown, compute: () => Value): Value {
    if (this.passing.version !== this.version)
      this.passing = { version: this.version, values: new Map() };
    return cached(this.passing.values, key, compute) as Value;
  }

  at(path: string): readonly Summary[] {
    return (
      this.open.get(path) ??
      this.saved.get(path) ??
      cached(this.unindexed, path, () => summariesAt(path, this.files))
    );
  }

  byId(id: string): Summary | undefined {
    const isPart = !this.open.has(id) && !this.saved.has(id) && /#\d+$/.test(id);
    return this.at(isPart ? id.replace(/#\d+$/, '') : id).find((summary) => summary.id === id);
  }

  all(): Summary[] {
    return [...new Set([...this.saved.keys(), ...this.open.keys()])].flatMap((path) =>
      this.at(path),
    );
  }

  isRetired({ address: { id, version, isDeleted, project } }: Summary): boolean {
    const isSuperseded = (): boolean =>
      this.withKey(id ?? '').some(
        ({ address: other }) =>
          other.project?.path === project?.path &&
          !other.isDeleted &&
          isLater(other.version, version),
      );
    return !!isDeleted || (!!id && isSuperseded());
  }

  withKey(key: string): Summary[] {
    const ids = this.derive('keys', () => {
      const byKey = new Map<string, string[]>();
      for (const { id, address } of this.all())
        for (const each of address.keys) append(byKey, each, id);
      return byKey;
    });
    return ids.get(key)?.flatMap((id) => this.byId(id) ?? []) ?? [];
  }

  generators(): Summary[] {
    return this.derive('generators', () =>
      this.all().filter(({ generates }) => generates.length > 0),
    );
  }

  /** The innermost, where roots lie within each other. */
  rootAround(path: string): Root | undefined {
    return cached(this.rootsByFolder, dirname(path), () => {
      const around = this.roots.filter((root) => isInside(root.path, dirname(path)));
      return bestBy(around, (root) => root.path.length)[0];
    });
  }

  /** The values that the user gives: in the config file, and over those in the editor's settings. */
  givenVariables(path: string): Readonly<Record<string, string>> {
    return { ...this.files.configOf(path)?.variables, ...this.rootAround(path)?.variables };
  }

  rootOf(path: string): string | undefined {
    return this.rootAround(path)?.path;
  }

  isIndexed(path: string): boolean {
    return !!this.rootAround(path)?.isIndexed;
  }

  find(path: string, from: string): string | undefined {
    return this.files.find(path, from);
  }

  /** Symbolic links give a file several paths, and the index has it under one. */
  protected indexedPathOf(path: string): string {
    if (this.saved.has(path) || this.open.has(path)) return path;
    const real = this.files.realPath(path);
    const byName = this.derive('file names', () =>
      groupBy([...this.saved.keys()], (each) => basename(each)),
    );
    return byName.get(basename(real))?.find((each) => this.files.realPath(each) === real) ?? path;
  }

  private put(
    layer: Map<string, readonly Summary[]>,
    path: string,
    summaries: readonly Summary[] | undefined,
  ): void {
    const before = this.open.get(path) ?? this.saved.get(path);
    if (summaries) layer.set(path, summaries);
    else layer.delete(path);
    const after = this.open.get(path) ?? this.saved.get(path);
    if (before === after) return;
    this.version++;
    if (!before || !after || linksOf(before) !== linksOf(after)) this.invalidate();
  }

  private invalidate(): void {
    this.version++;
    this.derived = new Map();
  }
}

/** All of a file that can change what a call or a table's name leads to, or what is a secret. */
function linksOf(summaries: readonly Summary[]): string {
  const links = summaries.map(
    ({
      name,
      address,
      calls,
      variables,
      blindSpots,
      generates,
      sharing,
      clues,
      definitions,
      datasets,
      connections,
    }) => [
      connections,
      definitions,
      datasets?.map((use) => ({ ...use, owner: use.owner.isActive })),
      name,
      address,
      calls,
      variables.filter(({ sets }) => sets),
      blindSpots,
      generates,
      sharing,
      clues,
    ],
  );
  return JSON.stringify(links, (key, value: unknown) => (/spans?$/i.test(key) ? undefined : value));
}
