// Rows, lineage and previews on a folder of real files. The named cases run where their files are.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mappingViewOf } from '../../server/src/features/graph/step-views';
import { dataGraph } from '../../server/src/features/lineage/data-graph';
import { nodeHost } from '../../server/src/node/host';
import { groupBy } from '../../server/src/text/collections';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { selectRows } from '../../server/src/xml/sample';
import { etlLens } from '../support/cli';
import { indexed } from '../support/core';

const corpus = resolve(process.env.CORPUS);
const SLOW = 300_000;
const paths = readdirSync(corpus, { recursive: true }).map((path) => join(corpus, path));
const find = (pattern) => paths.find((path) => pattern.test(basename(path)));
const project = indexed(nodeHost, corpus);
const documentsOf = (extension) =>
  paths
    .filter((path) => path.endsWith(extension))
    .map((path) => project.files.document(path))
    .filter((document) => document?.job && !document.xml.problem);

/** Prints the figures of docs/lineage.md. */
function knownShare(label, rows) {
  const open = rows.filter(({ opening }) => opening);
  const reasons = [...groupBy(open, ({ opening }) => opening.reason)]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 10)
    .map(([reason, own]) => `${own.length} ${reason}`);
  console.log(
    [`${label}: ${rows.length - open.length} of ${rows.length} known`, ...reasons].join('\n'),
  );
  return rows.length > 0 ? 1 - open.length / rows.length : 1;
}

test(
  'nearly all Talend row links are fully known, and every map has a view',
  { timeout: SLOW },
  () => {
    const documents = documentsOf('.item').filter(({ job }) => job.kind !== 'route');
    const rows = documents.flatMap((document) =>
      document.job.hops
        .filter(({ kind }) => ['main', 'lookup', 'reject'].includes(kind))
        .map(
          (hop) => rowsOf(document, project).on(hop) ?? { opening: { reason: 'it has no row' } },
        ),
    );
    expect(knownShare('Talend row links', rows)).toBeGreaterThanOrEqual(0.98);
    const withoutView = documents.flatMap((document) =>
      document.job.steps
        .filter(({ id, hasMapping }) => hasMapping && !mappingViewOf(document, id, project))
        .map(({ name }) => `${document.path}: ${name}`),
    );
    expect(withoutView).toEqual([]);
  },
);

const extractJson = find(/^extract_json_.*\.item$/);
describe.runIf(extractJson)('Olist', { timeout: SLOW }, () => {
  const root = extractJson?.replace(/[/\\]process[/\\].*/, '');

  test('its jobs are linked by their data', () => {
    const { nodes, edges } = dataGraph(indexed(nodeHost, root)).graph;
    const after = (starts) =>
      nodes.filter(({ id }) =>
        edges.some(({ from, to }) => to === id && starts.some((start) => start.id === from)),
      );
    const written = (job) => after(nodes.filter(({ name }) => name === job));
    const fed = (job) =>
      after(written(job).filter(({ name }) => name.endsWith('.csv'))).map(({ name }) => name);
    expect(written('import_data').map(({ name }) => name)).toEqual(
      expect.arrayContaining(['olist_customers_dataset', 'olist_order_reviews_dataset']),
    );
    expect(fed('extract_cif')).toContain('extract_customers');
    expect(fed('extract_customers')).toContain('extract_json');
  });

  test('a field is traced to its columns', () => {
    const { stdout } = etlLens(
      ['lineage', extractJson, 'tJSONDocOutput_2', 'review_content'],
      dirname(extractJson),
    );
    expect(stdout).toContain('olist_order_reviews_dataset.review_comment_title');
    expect(stdout).toContain('olist_order_reviews_dataset.review_comment_message');
  });

  test('a column is followed into a checksum', () => {
    const { impacts } = JSON.parse(
      etlLens(['impact', 'olist_customers_dataset.customer_city', root, '--json']).stdout,
    );
    expect(
      impacts.filter(({ field }) => field === 'md5').map(({ file }) => basename(file)),
    ).toContain('extract_customers_0.1.item');
  });
});

const orders = find(/^chapter09_jo_0040_orderData\.xml$/);
test.runIf(orders)(
  'the hierarchical recipe previews a customer, its orders and their items',
  () => {
    const document = project.files.document(find(/^jo_cook_ch09_0040.*Completed.*\.item$/));
    const tables = document.job.steps
      .filter(({ readsXml }) => readsXml)
      .map(
        ({ id }) =>
          selectRows(
            readFileSync(orders),
            document.job.steps.find((each) => each.id === id).readsXml(),
            500,
          ).rows,
      );
    expect(tables.map((rows) => rows.length)).toEqual([1, 2, 4]);
    expect(tables[1].map((row) => row.slice(0, 2).join())).toEqual(['1,1', '1,2']);
    expect(tables[2].map((row) => row.slice(0, 2).join())).toEqual(['1,1', '1,1', '1,2', '1,2']);
  },
);
