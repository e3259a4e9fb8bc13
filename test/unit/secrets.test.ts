import { describe, expect, test } from 'vitest';
import { Redactor } from '../../server/src/secrets/gate';
import { hover, open, ruleIds } from '../support/core';
import { connection, info, parameters, step, transformation } from '../support/kettle';
import { NAMES, SHAPES } from '../support/secret-forms';

const shown = (text) => new Redactor().text(text);
const withDefault = (name, value) => transformation(info('▮t', parameters({ [name]: value })));

describe('a name', () => {
  test.each([...NAMES, 'senhaBanco', 'PASSWORD_DB', 'DBPASS', 'CLAVE_BD', 'Mot de passe', 'hasło'])(
    '%s is masked and reported',
    (name) => {
      expect(hover(withDefault(name, 'plainword'))).not.toContain('plainword');
      expect(ruleIds(withDefault(name, 'plainword'))).toEqual(['stored-password']);
    },
  );

  test.each(['CLAVE', 'chave', 'KEY', 'CLAVE_CLIENTE', 'API_TOKEN'])(
    '%s is masked on doubt, but not reported',
    (name) => {
      expect(hover(withDefault(name, 'plainword'))).not.toContain('plainword');
      expect(ruleIds(withDefault(name, 'plainword'))).toEqual([]);
    },
  );

  test('in doubt is reported if its value looks like a password', () => {
    expect(ruleIds(withDefault('CLAVE', 'Verano2024'))).toEqual(['stored-password']);
    expect(ruleIds(withDefault('CLAVE_CLIENTE', 'Verano2024'))).toEqual([]);
  });

  test.each([
    'PASSENGERS',
    'BYPASS',
    'RESENHA',
    'CMD_PATH',
    'IPSWICH',
    'KEYBOARD',
    'TOKEN_TYPE',
    'PASSWORD_FILE',
  ])('%s hides nothing', (name) =>
    expect(hover(withDefault(name, 'plainword'))).toContain('plainword'),
  );
});

test.each(SHAPES)('the secret is masked in %s', (shape) => {
  const text = shown(shape.replace('§', 'plainword'));
  expect(text).not.toContain('plainword');
  expect(shown(text)).toBe(text);
});

test.each([
  'Senha do banco: §',
  'The password is §.',
  'Password:\n§',
  '// old password was "§"',
  'ftp -n h <<EOF\nuser etl §\nEOF',
  'echo "h:5432:dw:etl:§" > ~/.pgpass',
  'var auth = "Basic " + Base64.encode("etl:§");',
  'var passwords = {\n prod: "§"\n};',
  'db2 connect to DW user etl using §',
  '.LOGON td/etl,§;',
  'beeline -n etl -p §',
  'echo "§" | sudo -S reboot',
  "select aes_decrypt(card, '§')",
])('what looks like a password is masked in %j', (shape) =>
  expect(shown(shape.replace('§', 'Winter1234'))).not.toContain('Winter'),
);

test.each([
  'var k = "q7Zp2Lx9Vb4Nc8Rt";',
  'https://hooks.example.org/services/T0AAA/xK3v9QpL2mZ8rT5wY7bN4cJd',
  "select decrypt(x, 'a3f19c7e5b2d48f6a0c1e9d7b5f3a2c4')",
  'z#4Tq!8mW@2p',
])('what looks random is masked in %s', (text) => expect(shown(text)).toContain('••••'));

test.each([
  "select id from orders where status = 'ACTIVE' and sort_key = 'order_date'",
  "select * from clientes where clave_estado = 'ACTIVO'",
  'select "id", "password" from "users" where u.password = s.password',
  "select 1 from concept where uuid = '3cd6f600-26fe-102b-80cb-0017a47871b2'",
  "select to_char(changed, 'yyyy-MM-dd'), password from users",
  'var pwd = getVariable("DB_PASSWORD", "");\nvar table = "customers";',
  'http://host:8080/users/a@b.org',
  'ftp://etl:${PASSWORD}@host/in',
  'TalendDate.formatDate("yyyyMMddHHmmssSSS", i2b2DemoData2Stage)',
  'A password of step "Get token" is stored, like that of "a", "b", "c" and "d".',
  "Don't change the user's password, and click 'Create'.",
  'mysql -p -u etl shop',
  'psql -U etl -p 5432 -w -d shop',
  'step "Get token: Salesforce": Dummy',
  'writeToLog("e", "Invalid password: authentication failed")',
  "select id, password_changed_at from users where status = 'open'",
  "select 1 from runs where stepsWaiting = 'none' and result = 'PASS' and course = 'maths'",
  'select 1 from u, stage where u.password=stage.password_hash',
  'var sortKey = "name";',
])('nothing is masked in %s', (text) => expect(shown(text)).toBe(text));

describe('a known secret', () => {
  const project = (password, username = 'etl') => ({
    'other.ktr': transformation(connection('db', { username, password })),
  });
  const query = (sql) => transformation(step('▮Read', 'TableInput', { sql }));

  test('is hidden wherever it recurs, also as a URL spells it', () => {
    expect(
      hover(query('select 1 -- try Tr0ub&amp;dor or Tr0ub%26dor'), project('Tr0ub&amp;dor')),
    ).toContain('try •••• or ••••');
  });

  test('that is also a user’s name leaves the queries readable', () => {
    const sql = "select 'staging' from staging.orders";
    expect(hover(query(sql), project('staging', 'staging'))).toContain(sql);
  });

  test('is found through the variables of a script', () => {
    const script = 'var a = "plainword"; var b = a; setVariable("DBX", b, "r");';
    const text = transformation(
      step('▮Set', 'ScriptValueMod', { jsScripts: { jsScript: { jsScript_script: script } } }),
    );
    expect(hover(text)).toContain('plainword');
    expect(hover(text, project('${DBX}'))).toContain(
      'var a = "••••"; var b = a; setVariable("DBX", b, "r")',
    );
  });

  test.each([
    ['TableInput', { sql: "select 'plainword' as word from dual" }],
    ['Formula', { formula: { field_name: 'word', formula_string: '"plainword"' } }],
    [
      'ValueMapper',
      { target_field: 'word', fields: { field: { source_value: 'a', target_value: 'plainword' } } },
    ],
  ])('is followed from a %s step through a variable', (type, settings) => {
    const text = transformation(
      step('▮Make', type, settings),
      step('Set', 'SetVariable', {
        fields: { field: { field_name: 'word', variable_name: 'DBX' } },
      }),
    );
    expect(hover(text)).toContain('plainword');
    expect(hover(text, project('${DBX}'))).not.toContain('plainword');
  });

  test('stays true in the model', () => {
    const { job } = open(
      transformation(
        info('t', parameters({ DBX: 'plainword' })),
        connection('db', { password: '${DBX}' }),
      ),
    );
    expect(job.parameters[0].defaultValue).toBe('plainword');
  });
});
