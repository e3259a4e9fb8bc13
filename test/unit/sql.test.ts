import { describe, expect, test } from 'vitest';
import { analyseSql, definitionsIn, statementsIn } from '../../server/src/sql/statements';

const names = (tables) =>
  tables
    .map(({ schema, name }) => (schema ? `${schema}.${name}` : name))
    .sort()
    .join(' ');
const effects = (sql) => {
  const { reads, writes } = analyseSql(sql);
  return `${names(reads)} > ${names(writes)}`.trim();
};
const flows = (sql) =>
  analyseSql(sql).assignments.map(({ table, column, sources }) =>
    `${table.name}.${column} < ${sources.map((each) => `${each.table.name}.${each.column}`).join(' ')}`.trim(),
  );

// prettier-ignore
test.each([
  ['merge into t a using u on (a.k = u.k) when matched then update set a.x = u.y', 'u > t'],
  ["copy t (a, b) from '/data/t.csv' with csv", '> t'],
  ["copy (select a from t) to '/data/t.csv'", 't >'],
  ['rename table a to b, c to d', 'a c > a b c d'],
  ['alter table s.a rename to b', 's.a > s.a s.b'],
  ['delete t where a = 1', '> t'],
  ['delete from t partition (p1) where a in (select a from u)', 'u > t'],
  ['delete x from t x join u on x.k = u.k', 'u > t'],
  ['select a from t start with p is null connect by prior a = p', 't >'],
  ['select a from (t left join (u join v on u.k = v.k) on t.k = u.k)', 't u v >'],
  ['update a join b on a.k = b.k set b.v = a.v', 'a > b'],
  ['update x set v = u.v from t x join u on x.k = u.k', 'u > t'],
  ['insert into t select a from t', 't > t'],
  ['with w as (select a from u) insert into t select a from w', 'u > t'],
  ['insert into t (a) select a from u on duplicate key update a = 1', 'u > t'],
  ['select a into t from u', 'u > t'],
  ['truncate table a, s.b; drop table if exists s.c', '> a s.b s.c'],
  ['select extract(year from d), t.a from t, u where t.k = u.k(+)', 't u >'],
  ['select * from [sales].[dbo].[Order Lines] with (nolock)', 'dbo.Order Lines >'],
  ["select 'from x' from `t` # from y\n-- from z", 't >'],
  ['select a from ${SCHEMA}.t_${N} ${WHERE}', '${SCHEMA}.t_${N} >'],
  ['select a，b from t@far', 't >'],
  ['/*!50001 create view v as select a from t */;', 't >'],
])('%s', (sql, expected) => {
  expect([effects(sql), analyseSql(sql).gaps]).toEqual([expected, []]);
});

test('a statement that cannot be parsed costs only itself, and its tables are less sure', () => {
  const { unsure, gaps, reads, writes } = analyseSql(
    'insert into t select a ?? ! b from u, w join v on 1; select a from x',
  );
  expect([names(reads), names(writes), names(unsure)]).toEqual(['u v w x', 't', 't u v w']);
  expect(gaps).toMatchObject([{ reason: 'could not be parsed' }]);
});

test('a statement that is too deep still gives its tables', () => {
  expect(effects(`select ${'(select '.repeat(500)}x${' from u)'.repeat(500)} from t`)).toBe(
    't u >',
  );
});

test.each(['a + ', 'a = ', 'a is null or ', 'a from t union select ', '- '])(
  'a long chain of %s leaves the parser working',
  (link) => {
    expect(effects(`select ${link.repeat(3000)}a from t`)).toBe('t >');
    expect(analyseSql(`select ${link.length} as a from u`).result.columns).toHaveLength(1);
  },
);

// prettier-ignore
test.each([
  ['insert into t (a, b) select x, y + z from u', ['t.a < u.x', 't.b < u.y u.z']],
  ['insert into t select * from u', ['t.* < u.*']],
  ['update t set (a, b) = (select x, y from u)', ['t.a < u.x', 't.b < u.y']],
  ['merge into t using u on 1 = 1 when not matched then insert (a) values (x)', ['t.a < u.x']],
  ['create view v (a) as select x from u union select y from w', ['v.a < u.x w.y']],
  ['create trigger g after insert on u for each row insert into t (a) values (new.x);', ['t.a < u.x']],
])('columns: %s', (sql, expected) => expect(flows(sql)).toEqual(expected));

describe('the body of a procedure is read statement by statement', () => {
  // prettier-ignore
  test.each(Object.entries({
    MySQL: `DELIMITER $$
      CREATE DEFINER=\`root\`@\`%\` PROCEDURE p(IN n INT) BEGIN
        DECLARE c CURSOR FOR SELECT a FROM r1;
        IF n > 0 THEN DELETE FROM w1 WHERE a = 'it\\'s'; ELSE CALL q(n); END IF;
        SELECT count(*) INTO n FROM r2;
        SET @s = CONCAT('TRUNCATE TABLE w2', ''); PREPARE s FROM @s; EXECUTE s;
      END$$
      DELIMITER ;
      DELETE FROM outside;`,
    PostgreSQL: `CREATE OR REPLACE FUNCTION s.p(n int) RETURNS void AS $body$
      DECLARE r record; text_to_run text;
      BEGIN
        FOR r IN SELECT a FROM r1 LOOP UPDATE w1 SET a = CASE WHEN n > 0 THEN 1 ELSE 2 END; END LOOP;
        IF EXISTS (SELECT 1 FROM r2) THEN PERFORM q(n); END IF;
        text_to_run := 'truncate table w2'; EXECUTE text_to_run;
      END; $body$ LANGUAGE plpgsql;
      ALTER FUNCTION s.p(int) OWNER TO etl;
      DELETE FROM outside;`,
    Oracle: `create or replace package body loads as procedure p(n in number) as
        v varchar2(10); cursor c is select a from r1;
      begin
        select a into v from r2; delete w1 where a = v; q(n);
        log('Insert into nothing'); execute immediate('truncate table w2');
      exception when others then rollback; end; end loads;
      /
      delete from outside;`.replace(/^ +/gm, ''),
    'SQL Server': `CREATE PROC dbo.p @n int AS
      SET NOCOUNT ON
      SELECT @n = count(*) FROM r1
      IF @n > 0 BEGIN
      UPDATE w1
      SET a = 1
      EXEC q @n
      END
      INSERT INTO w2 (a)
      SELECT a FROM r2
      GO
      DELETE FROM outside`,
  }))('%s', (_, sql) => {
    const statements = statementsIn(sql);
    const all = (key) => names(statements.filter(({ routine }) => routine?.name === 'p').flatMap(({ query }) => query[key] ?? []));
    expect([all('reads'), all('writes'), `${all('calls')} ${all('mayCall')}`]).toEqual(['r1 r2', 'w1 w2', expect.stringMatching(/\bq\b/)]);
    expect(statements.at(-1)).toMatchObject({ routine: undefined, query: { writes: [{ name: 'outside' }] } });
    expect(statements.flatMap(({ query }) => query.gaps ?? [])).toEqual([]);
  });

  test('a text that comes from outside is a gap', () => {
    expect(
      analyseSql('create procedure p(s varchar2) as begin execute immediate s; end;').gaps,
    ).toEqual([{ reason: 'runs SQL that is put together at run time' }]);
  });
});

// prettier-ignore
test.each([
  ['create table t (`id` int(11) not null, key varchar(5), primary key (id), key by_key (key)) engine=InnoDB', ['id int(11)', 'key varchar(5)'], undefined],
  ['CREATE TABLE "S"."T" ("A" NUMBER(18,0) DEFAULT 0, CONSTRAINT c CHECK (a > 0)) PCTFREE 10', ['A NUMBER(18,0)'], undefined],
  ['alter table t add column a int, drop column b, change c d text, add constraint k unique (a)', ['a int', 'd text'], ['b', 'c']],
  ['alter table t add (a number, b date)', ['a number', 'b date'], []],
  ['alter table only t rename column a to b', ['b '], ['a']],
])('definition: %s', (sql, columns, drops) => {
  const [definition] = definitionsIn(sql);
  expect([definition.columns.map(({ name, type }) => `${name} ${type}`), definition.drops]).toEqual([columns, drops]);
});

test('the rows of a dump are no SQL', () => {
  expect(effects("COPY t (a) FROM stdin;\nit's; delete from x\n\\.\ndelete from u;")).toBe('> t u');
});

test.each([
  ['grant select, update on "S"."T" to u', ['T']],
  ['revoke all on table a, b from u', ['a', 'b']],
  ["comment on column s.t.c is 'x'", ['t']],
  ['grant usage on schema s to u', []],
  ['grant select on all tables in schema s to u', []],
  ['grant admin to u', []],
])('%s names its tables', (sql, names) => {
  expect(analyseSql(sql).uses.map(({ name }) => name)).toEqual(names);
});
