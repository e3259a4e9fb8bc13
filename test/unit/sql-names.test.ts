import { expect, test } from 'vitest';
import { plainHeadingOf } from '../../server/src/sql/names';
import { analyseSql } from '../../server/src/sql/statements';

test.each([
  ['select a, t.b, "c d" from t', ['a', 'b', 'c d']],
  ['SELECT DISTINCT max(a, (b)) AS m, lower(c) n, d e -- , f\nFROM t;', ['m', 'n', 'e']],
  ["select 'x, y from z' as a, case when b then 1 end c from t", ['a', 'c']],
  ['with w as (select a, b from t) select a from w union select c from u', ['a']],
  ['select a, t.* from ${SCHEMA}.t where b in (1)', ['a']],
])('%s is read without the parser, which agrees', (sql, names) => {
  const { columns, star } = analyseSql(sql).result;
  expect(plainHeadingOf(sql)).toEqual({ names, hasStar: !!star });
  expect(columns.map(({ name }) => name)).toEqual(names);
});

test.each([
  'select a + b from t',
  'select not a from t',
  'select top 5 a from t',
  'select null, a from t',
  'select case when a then b end from t',
  'select a is distinct from b from t',
  'select ${COLUMNS} from t',
  'select * from (select a from t) x',
  'select a into b from t',
  'select a from t; select b from t',
  'select a from t for xml auto',
  'select [a, b] from t',
])('%s is left to the parser', (sql) => expect(plainHeadingOf(sql)).toBeUndefined());
