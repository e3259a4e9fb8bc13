// The opposite of the planted secrets: what is no secret stays readable.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Redactor } from '../../server/src/secrets/gate';
import { etlLens, folderWith } from '../support/cli';
import { open } from '../support/core';
import { compare } from '../support/diff';
import { connection, hop, step, transformation } from '../support/kettle';

const shown = (text) => new Redactor().text(text);

/** The literals in «» are secrets, and no other is. */
test.each([
  "select decode(sex, 'M', 'MALE') from s join a on s.enrol_cred = a.cred where level in ('FIRST')",
  "select 1 from users where password = '«plainword»' and state = 'active'",
  "select 1 from users where '«plainword»' = u.password or kind like 'admin%'",
  "select 1 from users where password in ('«plainword»', '«otherword»') and role in ('guest')",
  "select password, 'north' as region, '«plainword»' as senha from users",
  "update users set password = md5(concat('«plainword»', salt)), state = 'reset'",
  "insert into users (login, password, role) values ('clerk', '«plainword»', 'sales')",
  "update config set value = '«plainword»' where name = 'db_password'",
  "select case when password is null then 'missing' else 'present' end as state from users",
  "select 1 from results where pass = 'Y' and subject = 'maths'",
  'var password = stage == "live" ? "«plainword»" : "«otherword»"; var table = "orders";',
  'if (password.equals("«plainword»")) outcome = "welcome";',
  'headers.put("X-Api-Key", "«plainword»"); headers.put("Accept", "anything");',
  'var login = { user: "clerk", password: "«plainword»", realm: "shop" };',
  'password = row.get("column").replace("first", "second");',
  'call = "fetch " & [url] & " -H " & [api_key] in "Build call"',
  'connection_key = "name=" + name + ";server=" + server',
  "update facts set date_key = '19000101'",
  "declare @password varchar(20) = '«plainword»', @mode varchar(5) = 'quick'",
  "create table u (password varchar(20) default '«plainword»', role varchar(9) default 'guest')",
  "update users set (login, password) = ('clerk', '«plainword»')",
  "select coalesce(password, '«plainword»'), coalesce(city, 'nowhere') from users",
  "select case password when '«plainword»' then 'weak' else 'other' end from users",
  "select login, password from users union all select 'clerk', '«plainword»'",
  'ok = ((String) globalMap.get("password")).equals("«plainword»") && name.trim().equals("clerk");',
  'ok = user.getPassword().equals("«plainword»") || password.trim().equals("«otherword»");',
  'ok = Objects.equals(password, "«plainword»");',
  'String getPassword() { return "«plainword»"; } String getName() { return "clerk"; }',
  'switch (password) { case "«plainword»": return "weak"; }',
  'EXACT([password];"«plainword»")',
  "url = base + '?password=' + '«plainword»' + '&mode=' + 'quick';",
  'PASSWORD=$(echo «plainword» | base64)',
  'PASSWORD=$(cat /etc/word.txt)',
  'DB_PASSWORD=${1:-«plainword»}',
  ': ${DB_PASSWORD:=«plainword»}',
  'if "%PASSWORD%"=="«plainword»" goto done',
  'setx DB_PASSWORD «plainword»',
  'keytool -list -storepass «plainword»',
  'echo «plainword» | docker login --password-stdin',
  'psql --no-password warehouse',
  'PWD=/opt/etl/jobs',
  "select 1 from t where pass_fail = 'FAIL' and password_reset = 'PENDING' and pwd_algo = 'bcrypt'",
  'password = new String(bytes, "ISO-8859-1"); passwordError = "Too short"; key = "customer_" + id;',
  "select * from (values ('clerk', '«plainword»'), ('guest', '«otherword»')) as t (login, password)",
  "url = base + '&api_key=' + encodeURIComponent('«plainword»');",
  'password = settings.getOrDefault("p", "«plainword»"); mode = settings.getOrDefault("m", "quick");',
  'new SecretKeySpec("«plainword»".getBytes(), "AES");',
  'token = prefix + suffix in "Sign"',
])('%s', (marked) => {
  expect(shown(marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*?»/g, '••••'));
});

test('a changed filter beside a password column is told as it is', () => {
  const reading = (level) =>
    transformation(
      step('Read', 'TableInput', { sql: `select password from s where level = '${level}'` }),
    );
  const told = JSON.stringify(compare(reading('FIRST'), reading('SECOND')).changes);
  expect(told).toMatch(/FIRST.*SECOND/);
  expect(told).not.toContain('••••');
});

test('a description that mentions a password hides no default', () => {
  const rows = [['TOPIC', 'orders.log', 'The consumer cannot pass this value on']];
  const table = { kind: 'table', label: 'Parameters', columns: ['Name', 'Default', 'Note'], rows };
  expect(new Redactor().show(table)).toEqual(table);
});

test('a literal that is hidden in its statement is hidden without it too', () => {
  const sql = "update config set value = 'walrusplum' where name = 'smtp_password'";
  const { show } = open(transformation(step('Set', 'ExecSQL', { sql })));
  expect(show("value = 'walrusplum'")).toBe("value = '••••'");
});

describe('the gate', () => {
  const withPassword = (password, at) =>
    open(transformation(connection('db', { password }), step('a')), {}, { at });

  test.each(['code', 'key', 'path', 'uri', 'id', 'newText'])(
    'spares nothing for being called %s',
    (name) => {
      const { show } = withPassword('walrusplum');
      expect(show({ [name]: 'try walrusplum' })).toEqual({ [name]: 'try ••••' });
    },
  );

  test('keeps the path of a file whose folder is also a password', () => {
    const { show } = withPassword('walrusplum', 'walrusplum/load.ktr');
    const paths = ['walrusplum/load.ktr', 'file:///project/walrusplum/load.ktr'];
    expect(show([...paths, 'try walrusplum'])).toEqual([...paths, 'try ••••']);
  });

  test('keeps its own words if one is also a password', () => {
    expect(withPassword('warning').show({ severity: 'warning' })).toEqual({ severity: 'warning' });
  });

  test('finds each of thousands of secrets', () => {
    const stored = Array.from({ length: 5000 }, (_, index) => `walrus${index}plum`);
    const clues = { stored, used: [], gifts: [], publicNames: [] };
    const redactor = new Redactor([{ variables: [], calls: [], clues }]);
    expect(redactor.text(stored.join(' or '))).toBe(stored.map(() => '••••').join(' or '));
  });
});

test('a report has no mask where the project has no secret', () => {
  const formula = { field_name: 'call', formula_string: '"fetch "&amp;[api_key]' };
  const folder = folderWith({
    'a.ktr': transformation(
      connection('Shop'),
      step('Read', 'TableInput', { connection: 'Shop', sql: 'select api_key from partners' }),
      step('Build', 'Formula', { formula }),
      step('Write', 'TableOutput', {
        connection: 'Shop',
        table: 'calls',
        specify_fields: 'Y',
        fields: { field: { column_name: 'call', stream_name: 'call' } },
      }),
      hop('Read', 'Build'),
      hop('Build', 'Write'),
    ),
  });
  etlLens(['docs', '.', '--output', 'site'], folder);
  const pages = readdirSync(join(folder, 'site'), { recursive: true })
    .filter((name) => name.endsWith('.html'))
    .map((name) => readFileSync(join(folder, 'site', name), 'utf8'));
  expect(pages.join()).toContain('fetch');
  expect(pages.join().match(/.{0,60}••••/g)).toBeNull();
});
