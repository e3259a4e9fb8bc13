import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countPaths, edgesBetween, shortestPaths } from '../../server/src/analysis/paths';
import { open } from '../support/core';
import { diamonds } from '../support/kettle';

function bruteForce(edges, path, end) {
  if (path.at(-1) === end) return [path.join()];
  const next = new Set(
    edges.filter(({ from, to }) => from === path.at(-1) && !path.includes(to)).map(({ to }) => to),
  );
  return [...next].flatMap((node) => bruteForce(edges, [...path, node], end));
}

const edgesOf = (text) =>
  open(text).job.hops.map(({ from, to }) => ({ from: from.name, to: to.name }));

test('counts and lists agree with brute force, with loops and repeated hops', () => {
  const node = fc.constantFrom(...'abcdef');
  fc.assert(
    fc.property(
      fc.array(fc.record({ from: node, to: node }), { maxLength: 24, size: 'max' }),
      (edges) => {
        const expected = bruteForce(edges, ['a'], 'f');
        const listed = [...shortestPaths(edges, 'a', 'f')];
        expect(listed.map((path) => path.join()).sort()).toEqual(expected.sort());
        expect(listed.map(({ length }) => length)).toEqual(
          listed.map(({ length }) => length).sort(),
        );
        expect(countPaths(edges, 'a', 'f')).toEqual({
          count: BigInt(expected.length),
          isExact: true,
        });
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('2^60 paths are counted exactly, and the first is found without listing them', () => {
  const edges = edgesOf(diamonds(60));
  expect(countPaths(edges, 'n0', 'n60')).toEqual({ count: 2n ** 60n, isExact: true });
  expect(shortestPaths(edges, 'n0', 'n60').next().value).toHaveLength(121);
  expect(edgesBetween(edges, 'n1', 'n2')).toHaveLength(4);
});

test('with a loop among too many paths, the count is a lower bound', () => {
  const edges = [...edgesOf(diamonds(40)), { from: 'n20', to: 'n10' }];
  expect(countPaths(edges, 'n0', 'n40')).toEqual({ count: 2n ** 40n, isExact: false });
});
