// The columns of a table, as the definitions in the project give them.
import type { ColumnDefinition, Definition, Table } from '../../model/sql';
import type { Summary } from '../../model/summary';
import { groupBy, perObject } from '../../text/collections';
import type { Dataset } from './datasets';
import type { Project } from './project';

export interface Defined {
  readonly file: Summary;
  readonly definition: Definition;
}

export interface Layout {
  readonly columns: readonly (ColumnDefinition & { readonly file: Summary })[];
  /** All definitions agree, and nothing changes the table in a way that cannot be read. */
  readonly isCertain: boolean;
}

export function definitionsOfDataset({ uses }: Dataset): Defined[] {
  return uses.flatMap(({ job: file, use: { definition } }) =>
    definition ? { file, definition } : [],
  );
}

export const layoutOfDataset = perObject((dataset: Dataset) =>
  layoutOf(definitionsOfDataset(dataset)),
);

/** By name alone, which takes no SQL parser. */
export function definitionsNamed(
  { name, schema }: Table,
  root: string | undefined,
  project: Project,
): Defined[] {
  const byName = project.derive(definitionsNamed, () =>
    groupBy(
      project
        .all()
        .flatMap((file) =>
          project.isRetired(file)
            ? []
            : file.definitions.map((definition) => ({ file, definition })),
        ),
      ({ definition }) => definition.table.name.toLowerCase(),
    ),
  );
  return (byName.get(name.toLowerCase()) ?? []).filter(
    ({ file, definition: { table } }) =>
      project.rootOf(file.path) === root &&
      (!schema ||
        !table.schema ||
        /[$%]/.test(schema + table.schema) ||
        schema.toLowerCase() === table.schema.toLowerCase()),
  );
}

/** Changes apply in the order of their files' names, as upgrade scripts do. */
export function layoutOf(all: readonly Defined[]): Layout {
  const order = new Intl.Collator('en', { numeric: true });
  const changes = all
    .filter(({ definition }) => definition.drops)
    .sort((a, b) => order.compare(a.file.path, b.file.path));
  const versions = all
    .filter(({ definition }) => !definition.drops)
    .map((creation) => {
      const columns = new Map<string, Layout['columns'][number]>();
      for (const { file, definition } of [creation, ...changes]) {
        for (const name of definition.drops ?? []) columns.delete(name.toLowerCase());
        for (const column of definition.columns)
          columns.set(column.name.toLowerCase(), { ...column, file });
      }
      return columns;
    });
  const agree = new Set(versions.map((columns) => [...columns.keys()].sort().join())).size === 1;
  return {
    columns: [...new Map(versions.flatMap((columns) => [...columns])).values()],
    isCertain: agree && all.every(({ definition }) => !definition.isOpen),
  };
}
