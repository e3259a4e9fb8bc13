// Projects with a marker in every kind of secret, and with markup in every kind of name.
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
import {
  context,
  element,
  item,
  link,
  mapData,
  mapTable,
  node,
  PROJECT,
  runJob,
  saved,
  schema,
} from './talend';

/** Hexadecimal, so that it also passes for an encrypted value. No part of it names a secret. */
export const MARKER = '5ec2e7c0de';

const constants = (values) => ({
  fields: {
    field: Object.entries(values).map(([name, nullif]) => ({ name, type: 'String', nullif })),
  },
});
const chained = (...steps) => {
  const names = steps.map((each) => /<name>(.*?)</s.exec(each)[1]);
  return [...steps, ...names.slice(1).map((name, index) => hop(names[index], name))];
};
/** As the tools save it, which is what decides what shares a line with a finding. */
const lineByLine = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      text.replace(/(<\/[\w:]+>|\/>)</g, '$1\n<'),
    ]),
  );

/** `secret(kind)` gives the marker for that kind of secret. `harmless` is a constant that is none. */
export function projectWithSecrets(secret, harmless) {
  const load = transformation(
    info(
      'load',
      parameters({
        DB_PASSWORD: secret('parameter with a secret name'),
        LOGIN: secret('parameter used as a password'),
        HANDED: secret('default of a parameter that is also passed'),
        IN_URL: secret('parameter used in a URL'),
        IN_PAIR: secret('parameter used as an option'),
        IN_FIELD: secret('parameter read into a password field'),
      }),
      tag('description', `password=${secret('description')}`),
    ),
    tag('notepads', tags({ notepad: { note: `Log in with password: ${secret('note')}` } })),
    connection('plain', {
      password: secret('plain connection password'),
      attributes: {
        attribute: [
          { code: 'EXTRA_OPTION_MYSQL.password', attribute: secret('connection attribute') },
          { code: 'EXTRA_OPTION_MYSQL.sslpassword', attribute: '${IN_PAIR}' },
        ],
      },
    }),
    connection('encrypted', { password: `Encrypted 2be98afc86${secret('encrypted password')}` }),
    connection('url', {
      type: 'GENERIC',
      attributes: {
        attribute: {
          code: 'CUSTOM_URL',
          attribute: `jdbc:mysql://db/shop?user=etl&amp;password=${secret('connection URL')}`,
        },
      },
    }),
    ...['LOGIN', 'HANDED', 'FROM_HOME', 'FROM_FILE', 'FROM_ENTRY', 'FROM_CONFIG'].map((name) =>
      connection(`by ${name}`, { password: `\${${name}}` }),
    ),
    tag('slaveservers', tags({ slaveserver: { name: 'carte', password: secret('slave server') } })),
    ...chained(
      step('Query', 'TableInput', {
        connection: 'url',
        sql: `select id, '${secret('SQL column named as a password')}' as password from users where pwd = '${secret('SQL condition')}'`,
      }),
      step('Named', 'Constant', constants({ api_token: secret('constant with a secret name') })),
      step(
        'Pair',
        'Constant',
        constants({ name: 'password', value: secret('constant in a pair') }),
      ),
      step('Harmless', 'Constant', constants({ region: harmless })),
      step('Header value', 'Constant', constants({ auth: secret('constant sent as a header') })),
      step('Neutral', 'Constant', constants({ code: secret('constant renamed to a password') })),
      step('Rename', 'SelectValues', {
        fields: { field: { name: 'code', rename: 'db_password' }, select_unspecified: 'Y' },
      }),
      step('Read', 'GetVariable', {
        fields: { field: { name: 'ftp_password', variable: '${IN_FIELD}' } },
      }),
      step('Calculate', 'Calculator', {
        calculation: { field_name: 'secret', calc_type: 'CONSTANT', field_a: secret('calculator') },
      }),
      step('Set', 'SetValueConstant', {
        fields: { field: { name: 'password', value: secret('set value') } },
      }),
      step('Script', 'ScriptValueMod', {
        jsScripts: {
          jsScript: { jsScript_type: 0, jsScript_script: `var pwd = "${secret('script')}";` },
        },
        fields: { field: { name: 'pwd', type: 'String' } },
      }),
      step('Filter', 'FilterRows', {
        compare: {
          condition: {
            leftvalue: 'password',
            function: '=',
            value: { name: 'constant', type: 'String', text: secret('filter') },
          },
        },
      }),
      step('Call', 'Rest', {
        url: `https://etl:${secret('step URL')}@example.org/v1?api_key=${secret('key in a URL')}&amp;token=\${IN_URL}`,
        httpPassword: secret('step password'),
        headers: { header: { name: 'Authorization', field: 'auth' } },
      }),
      step('Plug-in', 'Unheard', {
        accessToken: secret('token of an unknown step'),
        options: { option: { key: 'client_secret', value: secret('option of an unknown step') } },
        config: `sasl.jaas.config=Plain required username="etl" password="${secret('JAAS')}";`,
      }),
      step('Grant', 'ExecSQL', {
        connection: 'shared',
        sql: `create user etl identified by '${secret('SQL statement')}'`,
      }),
      step('Store', 'TableOutput', { connection: 'plain', table: 'settings' }),
    ),
    ...chained(
      step('Generate', 'RowGenerator', constants({ key: 'db.pwd', val: secret('generated pair') })),
      step('Upload', 'TextFileOutput', {
        file: { name: `sftp://etl:${secret('file URL')}@example.org/out` },
      }),
    ),
    step('Grid', 'DataGrid', {
      fields: { field: [{ name: 'name' }, { name: 'value' }] },
      data: { line: { item: ['password', secret('data grid pair')] } },
    }),
    step('Accounts', 'DataGrid', {
      fields: { field: [{ name: 'user' }, { name: 'password' }] },
      data: { line: { item: ['etl', secret('data grid column')] } },
    }),
  );
  const main = started(
    parameters({ OUTER: secret('parameter handed on as a password') }),
    entry('Variables', 'SET_VARIABLES', {
      filename: `${HERE}/job.properties`,
      file_variable_type: 'JVM',
      fields: {
        field: {
          variable_name: 'FROM_ENTRY',
          variable_value: secret('variable set by an entry'),
          variable_type: 'JVM',
        },
      },
    }),
    runs('Load', `${HERE}/load.ktr`, { HANDED: secret('passed value'), LOGIN: '${OUTER}' }),
    runs('Lost', `${HERE}/lost.ktr`, { PASSWORD: secret('value passed to a missing job') }),
    runs('Remote', `ftp://etl:${secret('URL of a callee')}@example.org/a.ktr`),
    entry('Fetch', 'SFTP', { servername: 'example.org', password: secret('entry password') }),
    entry('Shell', 'SHELL', {
      insertScript: 'Y',
      script: `export PGPASSWORD=${secret('shell variable')}\nmysql -p${secret('shell option')}\ncurl -H "X-Api-Key: ${secret('shell header')}" -H "X-Auth-Token: ${secret('shell token')}" example.org`,
    }),
    entry('Tool', 'SHELL', {
      filename: '/opt/tool.sh',
      argument0: '--password',
      argument1: secret('shell argument'),
    }),
    entry('Get', 'HTTP', {
      url: 'https://example.org',
      headers: { header: { header_name: 'Authorization', header_value: secret('entry header') } },
    }),
  );

  const java = (kind) => `"${secret(kind)}"`;
  const password = (value) => ({ field: 'PASSWORD', value });
  const variables = (environment) => [
    { name: 'typed', type: 'id_Password', value: secret(`typed variable in ${environment}`) },
    { name: 'db_password', value: secret(`named variable in ${environment}`) },
    { name: 'login', value: secret(`variable used as a password in ${environment}`) },
    {
      name: 'grouped',
      value: secret(`copy of a group in ${environment}`),
      repositoryContextId: '_group',
    },
    { name: 'sent', value: secret(`variable sent as a header in ${environment}`) },
    { name: 'in_url', value: secret(`variable used in a URL in ${environment}`) },
  ];
  const child = item(
    context('Default', ...variables('Default')),
    context('Live', ...variables('Live')),
    node('tMysqlConnection_1', { HOST: '"db"', PASS: password('context.login') }),
    node('tMysqlConnection_2', { PASS: password(`enc:system.encryption.key.v1:${secret('enc')}`) }),
    node('tMysqlConnection_3', { PASS: 'context.grouped' }),
    node('tFTPConnection_1', { PASSWORD: password(java('component password')) }),
    node('tJDBCConnection_1', { URL: `"jdbc:oracle:thin:etl/${secret('component URL')}@db"` }),
    node('tJDBCConnection_2', { URL: '"jdbc:mysql://db/shop?password=" + context.in_url' }),
    node('tREST_1', {
      URL: '"https://example.org"',
      HEADERS: [
        { NAME: '"Authorization"', VALUE: java('component header') },
        { NAME: '"X-Api-Key"', VALUE: 'context.sent' },
      ],
    }),
    node('tJava_1', {
      CODE: `String token = ${java('Java')};\ncontext.login = ${java('Java assignment')};\nglobalMap.put("pwd", ${java('globalMap')});`,
    }),
    node('tJava_2', {
      CODE: `context.login = ${java('Java beside a finding')}; use(context.unknown);`,
    }),
    node('tSetGlobalVar_1', { VARIABLES: [{ KEY: '"password"', VALUE: java('global variable') }] }),
    node(
      'tFixedFlowInput_1',
      {
        USE_SINGLEMODE: true,
        VALUES: [
          { SCHEMA_COLUMN: 'key', VALUE: '"password"' },
          { SCHEMA_COLUMN: 'value', VALUE: java('fixed pair') },
        ],
      },
      schema(['key', 'value'], { name: 'tFixedFlowInput_1' }),
    ),
    node(
      'tMap_1',
      {},
      schema(['key', 'value', 'token'], { name: 'out' }),
      mapData(
        mapTable(
          'output',
          { name: 'out' },
          { key: '"db_password"', value: java('mapped pair'), token: java('mapped constant') },
        ),
        mapTable('input', { name: 'row1' }),
      ),
    ),
    node('tLogRow_1', {}, schema([{ name: 'password', defaultValue: java('column default') }])),
    node('tSalesforceInput_1', {
      PROPERTIES: {
        field: undefined,
        value: JSON.stringify({ password: { name: 'password', storedValue: secret('JSON') } }),
      },
    }),
    link('tFixedFlowInput_1', 'tMap_1', 'row1', 'main', { metaname: 'tFixedFlowInput_1' }),
    link('tJava_1', 'tJava_2', 'OnSubjobOk', 'subjobOk'),
    link('tMap_1', 'tLogRow_1', 'out', 'main', { metaname: 'out' }),
    link('tJava_1', 'tREST_1', 'If1', 'runIf', {
      settings: { CONDITION: `context.db_password.equals(${java('condition')})` },
    }),
    element('note', { text: `pwd=${secret('Talend note')}` }),
  );
  const parent = item(
    context('Default', { name: 'outer', value: secret('variable handed on as a password') }),
    runJob('tRunJob_1', '_child', {
      CONTEXTPARAMS: [
        { PARAM_NAME_COLUMN: 'typed', PARAM_VALUE_COLUMN: java('passed to a typed variable') },
        { PARAM_NAME_COLUMN: 'grouped', PARAM_VALUE_COLUMN: java('passed to a used variable') },
        { PARAM_NAME_COLUMN: 'login', PARAM_VALUE_COLUMN: 'context.outer' },
      ],
    }),
  );
  const group = element(
    'talendfile:ContextType',
    { name: 'Default' },
    element('contextParameter', { name: 'grouped', value: secret('used variable of a group') }),
    element('contextParameter', {
      name: 'p',
      type: 'id_Password',
      value: secret('group password'),
    }),
  );

  return lineByLine({
    'load.ktr': load,
    'main.kjb': main,
    'damaged.ktr': `<transformation>\n<connection><password>${secret('damaged file')}&</pass>\n`,
    'kettle.properties': `FROM_HOME=${secret('kettle.properties')}\nFTP_PWD=${secret('named property')}\n`,
    'job.properties': `FROM_FILE=${secret('loaded properties')}\n`,
    'etl-lens.json': JSON.stringify({ variables: { FROM_CONFIG: secret('config') } }),
    'shared.xml': tag('sharedobjects', connection('shared', { password: secret('shared.xml') })),
    ...PROJECT,
    ...saved('child', child),
    ...saved('parent', parent),
    ...saved('group', group, { folder: 'context' }),
  });
}

/** The files beside a project, by name, and a project that names each of them under `way`. */
export function projectThatReachesOut(marker, way) {
  const outside = {
    'shared.xml': tag(
      'sharedobjects',
      connection('db', { server: marker('shared objects') }),
      connection(`dwh ${marker('name of a shared connection')}`),
    ),
    'kettle.properties': `HOST=${marker('value of a property')}\nHOST_${marker('name of a property')}=1\n`,
    'script.sql': `select * from t_${marker('SQL file')}`,
    'sample.xml': tags({ rows: { row: { id: marker('XML sample') } } }),
    'called.ktr': transformation(
      info(
        marker('name of a job'),
        parameters({ DAY: marker('default of a job') }),
        tag('description', marker('description of a job')),
      ),
      ...chained(
        step('Make', 'RowGenerator', constants({ [marker('field of a job')]: '1' })),
        step('Out', 'MappingOutput'),
      ),
    ),
  };
  const project = {
    'main.kjb': started(
      entry('Variables', 'SET_VARIABLES', {
        filename: way('kettle.properties'),
        file_variable_type: 'JVM',
      }),
      entry('Script', 'SQL', { sqlfromfile: 'T', sqlfilename: way('script.sql') }),
      runs('Called', way('called.ktr'), { DAYS: '${HOST}' }),
      runs('Load', `${HERE}/load.ktr`),
    ),
    'load.ktr': transformation(
      info('load', tag('shared_objects_file', way('shared.xml'))),
      ...chained(
        step('Read', 'getXMLData', {
          file: { name: way('sample.xml').replace(HERE, '.') },
          loopxpath: '/rows/row',
          fields: { field: { name: 'id', xpath: 'id' } },
        }),
        step('Map', 'Mapping', { specification_method: 'filename', filename: way('called.ktr') }),
        step('Write', 'TableOutput', { connection: 'db', table: '${HOST}' }),
        step('Copy', 'TableOutput', { connection: `dwh ${MARKER}`, table: `\${HOST_${MARKER}}` }),
      ),
    ),
  };
  return { outside, project };
}

/** Whatever comes alive shows as a tag, a link, an icon, a formula or an escape that holds "alive". */
export const MARKUP =
  '=alive(1) </script><img src=x onerror=alive()> [alive](command:alive) $(alive) \u009b31m\u202e`|\'"';

export function projectWithMarkup(version = '') {
  const xml = MARKUP.replaceAll('<', '&lt;');
  const named = (kind) => `${xml} ${kind}${kind === 'target' ? version : ''}`;
  const file = '=alive() <img src=x onerror=alive()> [alive](command:alive) \u001b[31m#%';
  const load = transformation(
    info(named('job'), parameters({ [named('parameter')]: xml }), tag('description', xml)),
    tag('notepads', tags({ notepad: { note: `${xml}\n::error::alive` } })),
    connection(named('connection'), { server: xml, database: xml, password: 'x' }),
    ...chained(
      step(named('source'), 'Constant', constants({ [named('field')]: xml + version })),
      step(named('switch'), 'SwitchCase', {
        fieldname: named('unknown field'),
        cases: { case: { value: xml, target_step: named('target') } },
      }),
      step(named('target'), 'TableOutput', { connection: named('connection'), table: xml }),
    ),
    step('Two&#10;::error::alive', named('type'), { sql: `\`\`\`\n${xml}${version}` }),
    step(named('query'), 'TableInput', { sql: `select\n\`\`\`\n${xml}${version}` }),
    hop(named('source'), named('missing')),
  );
  const job = item(
    context('Default', { name: MARKUP, value: MARKUP, comment: MARKUP }),
    node('tRowGenerator_1', { LABEL: MARKUP }, schema([MARKUP], { name: 'tRowGenerator_1' })),
    node(
      'tMap_1',
      {},
      schema([MARKUP], { name: MARKUP }),
      mapData(mapTable('output', { name: MARKUP }, { [MARKUP]: MARKUP })),
    ),
    link('tRowGenerator_1', 'tMap_1', MARKUP),
    element('note', { text: MARKUP }),
  );
  // Windows allows few of these signs in the name of a file.
  const name = process.platform === 'win32' ? '=alive() [alive](alive) #%' : file;
  return {
    [`${name}.ktr`]: load,
    'main.kjb': started(
      runs(
        named('entry'),
        `${HERE}/${name.replaceAll('<', '&lt;').replace('\u001b[31m#%', '${X}')}.ktr`,
        {
          [named('passed')]: xml,
        },
      ),
    ),
    ...PROJECT,
    ...saved('marked', job, { label: MARKUP, description: MARKUP }),
  };
}
