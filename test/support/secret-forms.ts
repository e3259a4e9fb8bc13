// Ways to name and to write a secret, and a project that holds many of them at random.
import fc from 'fast-check';
import {
  connection,
  entry,
  HERE,
  hop,
  info,
  parameters,
  runs,
  started,
  step,
  tag,
  tags,
  transformation,
} from './kettle';
import { context, element, item, node, PROJECT, saved } from './talend';

export const NAMES =
  'PASSWORD SENHA CONTRASENA MDP PASSWORT KENNWORT HASLO WACHTWOORD пароль パスワード 密码 비밀번호 PSW PSWD FTPPW APPKEY'.split(
    ' ',
  );

/** "§" stands for the secret. */
export const SHAPES = [
  'ftp://me@corp.example:§@host/x',
  's3://ID:ab/§@s3/bucket/x',
  'https://me:ab/§@host',
  'jdbc:sqlserver://h;password={a;§}',
  'var p = getVariable("DB_PASSWORD", "§");',
  'c.addRequestProperty("X-API-Key", "§");',
  "INSERT INTO users (login, password)\nVALUES ('a', '§')",
  "update usuarios set senha = md5(concat('salt', '§'))",
  'String clave = "§";',
  'Password : §',
  'Пароль: §',
  'login(user, "§");',
  'new PasswordAuthentication(user, "§".toCharArray())',
  'run("insert into u (pwd) values (\'§\')");',
  'lftp -u etl,§ host',
  '7z a -p§ out.7z in.csv',
  'zip -r -P § out.zip in',
  'net use Z: \\\\host\\share § /user:etl',
  'net use \\\\host\\share /user:etl §',
  'smbclient //host/share -U etl%§',
  'mongodump -u etl -p § --db shop',
  'redis-cli -h host -a § ping',
  'exp etl/§@db file=a.dmp',
  'imp etl/§ file=a.dmp',
];

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const script = (name, code) =>
  step(name, 'ScriptValueMod', {
    jsScripts: { jsScript: { jsScript_type: 0, jsScript_script: escaped(code) } },
  });
const constant = (name, field, nullif) =>
  step(name, 'Constant', { fields: { field: { name: field, type: 'String', nullif } } });

/** Each puts a text somewhere. */
const PLACES = [
  (text, id, to) => to.load.push(script(`Script ${id}`, text)),
  (text, id, to) => to.load.push(step(`Query ${id}`, 'ExecSQL', { sql: escaped(text) })),
  (text, id, to) =>
    to.load.push(step(`File ${id}`, 'TextFileOutput', { file: { name: escaped(text) } })),
  (text, id, to) => to.load.push(step(`Plug-in ${id}`, 'Unheard', { option: escaped(text) })),
  (text, id, to) => to.load.push(step(`Described ${id}`, 'Dummy', { description: escaped(text) })),
  (text, id, to) => to.notes.push(escaped(text)),
  (text, id, to) =>
    to.main.push(entry(`Shell ${id}`, 'SHELL', { insertScript: 'Y', script: escaped(text) })),
  (text, id, to) => to.item.push(node(`tJava_${id}`, { CODE: text })),
  (text, id, to) => to.item.push(element('note', { text })),
];

/** Each gives a value to a name. */
const GIVINGS = [
  (name, value, id, to) => (to.parameters[name] = value),
  (name, value, id, to) => to.main.push(runs(`Pass ${id}`, `${HERE}/load.ktr`, { [name]: value })),
  (name, value, id, to) =>
    to.load.push(script(`Set ${id}`, `setVariable("${name}", "${value}", "r");`)),
  (name, value, id, to) =>
    to.load.push(
      constant(`Value ${id}`, `f${id}`, value),
      step(`Hand ${id}`, 'SetVariable', {
        fields: { field: { field_name: `f${id}`, variable_name: name } },
      }),
      hop(`Value ${id}`, `Hand ${id}`),
    ),
  (name, value, id, to) => to.context.push({ name, value }),
  (name, value, id, to) =>
    to.item.push(node(`tJava_${id}`, { CODE: `context.${name} = "${value}";` })),
];

const CASINGS = [
  (name) => name,
  (name) => name.toLowerCase(),
  (name) => name[0] + name.slice(1).toLowerCase(),
];

const plants = fc.record({
  // Letters alone, so that no rule on random text can find it.
  value: fc.stringMatching(/^[bcfgjlmnv][aeiou][bcfgjlmnv][aeiou]$/),
  how: fc.constantFrom('by name', 'by use', 'by shape'),
  word: fc.constantFrom(...NAMES),
  casing: fc.constantFrom(...CASINGS),
  compound: fc.constantFrom('§', 'DB_§', 'ftp§', '§_PROD', 'etl_§_2'),
  shape: fc.constantFrom(...SHAPES),
  place: fc.constantFrom(...PLACES),
  giving: fc.constantFrom(...GIVINGS),
  recurrence: fc.option(fc.constantFrom(...PLACES)),
});

/** Every secret starts with the marker. `kinds` says how each was planted. */
export function projectWithRandomSecrets(marker, seed, count) {
  const to = {
    load: [],
    main: [],
    item: [],
    notes: [],
    context: [],
    parameters: {},
    users: [],
    components: [],
  };
  const kinds = new Map();
  for (const [id, plant] of fc.sample(plants, { seed, numRuns: count }).entries()) {
    const { how, word, casing, compound, shape, place, giving, recurrence } = plant;
    const value = marker + plant.value + [...`${id}`].map((digit) => 'abcdefghij'[digit]).join('');
    const name = how === 'by name' ? `n${id}_${compound.replace('§', casing(word))}` : `v${id}`;
    if (how === 'by shape') place(shape.replace('§', value), id, to);
    else giving(name, value, id, to);
    if (how === 'by use' && id % 2)
      to.users.push(connection(`db ${id}`, { password: `\${${name}}` }));
    else if (how === 'by use')
      to.components.push(
        node(`tMysqlConnection_${id}`, { PASS: { field: 'PASSWORD', value: `context.${name}` } }),
      );
    if (how !== 'by shape') recurrence?.(`as before, ${value} works`, 1000 + id, to);
    kinds.set(
      value,
      how === 'by shape'
        ? `${shape} in place ${PLACES.indexOf(place)}`
        : `${name} by giving ${GIVINGS.indexOf(giving)}`,
    );
  }
  const files = {
    'load.ktr': transformation(
      info('load', parameters(to.parameters)),
      tag('notepads', tags({ notepad: to.notes.map((note) => ({ note })) })),
      ...to.load,
    ),
    'main.kjb': started(...to.main),
    'user.ktr': transformation(...to.users),
    ...PROJECT,
    ...saved('giver', item(context('Default', ...to.context), ...to.item)),
    ...saved('user', item(...to.components)),
  };
  return { files, kinds };
}
