import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { graphOf } from '../../server/src/features/graph/graph';
import { zoomToFit } from '../../webview/src/layout/geometry';
import { wrapText } from '../../webview/src/layout/text';
import { open } from '../support/core';
import { hop, step, transformation } from '../support/kettle';
import { flawsOf, HALF_PANEL, layOut, measure } from '../support/layout';

function graph(text) {
  const { document, findings, project } = open(text);
  return graphOf(document, findings, project).graph;
}

const names = (count) => Array.from({ length: count }, (_, index) => `A step called ${index}`);
const chain = (count) =>
  names(count).flatMap((name, index, all) => [
    step(name),
    ...(index ? [hop(all[index - 1], name)] : []),
  ]);

describe.each(['RIGHT', 'DOWN', 'SAVED'])('%s', (mode) => {
  test.each([
    ...['faults.ktr', 'load_fact_orders.ktr', 'load_warehouse.kjb'].map((name) => [
      name,
      readFileSync(`examples/${name}`, 'utf8'),
    ]),
    ['no steps', transformation()],
    [
      'loops and repeats',
      transformation(
        ...chain(12),
        hop(names(12)[11], names(1)[0]),
        step('A'),
        step('a'),
        hop('A', 'A'),
        hop('A', 'x'),
        hop('A', 'x'),
      ),
    ],
  ])('%s has no flaw', async (_, text) => {
    expect(flawsOf(await layOut(graph(text), mode), mode)).toEqual([]);
  });
});

test.each([
  ['a long chain', chain(18)],
  ['unconnected steps', names(24).map((name) => step(name))],
])('%s can be read whole in a half-width panel', async (_, parts) => {
  const { placement } = await layOut(graph(transformation(...parts)), 'RIGHT');
  expect(zoomToFit(placement.bounds, HALF_PANEL)).toBeGreaterThan(0.8);
});

test('a dangling hop ends in a ghost that carries its problem', () => {
  const { nodes, edges } = graph(transformation(step('A'), hop('A', 'Gone')));
  expect(nodes[1]).toMatchObject({
    id: edges[0].to,
    name: 'Gone',
    state: 'ghost',
    problems: [{ severity: 'error' }],
  });
});

test.each([
  ['Sort rows by key', ['Sort rows', 'by key']],
  ['tFileInputXML', ['tFileInput', 'XML']],
  ['tMapperFactory', ['tMapper', 'Factory']],
  ['load_dim_customer', ['load_dim_', 'customer']],
  ['阻塞数据直到步骤都完成', ['阻塞数据直', '到步骤都…']],
])('%s wraps as %j', (text, lines) => {
  expect(wrapText(text, measure, 70, 2)).toEqual(lines);
});
