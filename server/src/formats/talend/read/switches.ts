// Studio saves every setting, also those that are switched off and hold stale or sample values.
import { typeOf } from '../types';
import { always, scopeOf } from '../types/parts';
import { type Component, isMarkedHidden, isOn, raw, type Setting } from './design';

/** `unknown` is for a setting that may have a switch that we do not know. */
export type Use = 'used' | 'unused' | 'unknown';

type Switch = (component: Component, name: string) => boolean | undefined;

const on =
  (name: string): Switch =>
  (component) =>
    component.settings.has(name) ? isOn(component, name) : undefined;
const off =
  (name: string): Switch =>
  (component) =>
    !isOn(component, name);

const opensOwnConnection: Switch = (component) =>
  !isOn(component, 'USE_EXISTING_CONNECTION') && !isOn(component, 'USE_CONNECTION');

/** A commit or close has no switch: it always names its connection. */
const namesConnection: Switch = (component) => {
  const switchName = ['USE_EXISTING_CONNECTION', 'USE_CONNECTION'].find((name) =>
    component.settings.has(name),
  );
  return switchName
    ? isOn(component, switchName)
    : /(?:Commit|Rollback|Close)$/.test(component.type) || undefined;
};

/** tCreateTable and the SQL templates have one list of connections per kind of database. */
const namesConnectionOfKind: Switch = (component, name) => {
  if (
    component.settings.has('USE_EXISTING_CONNECTION') &&
    !isOn(component, 'USE_EXISTING_CONNECTION')
  )
    return false;
  const kind = raw(component, 'DBTYPE')
    .replace(/^DB(?=ORACLE)/, '')
    .toUpperCase();
  return kind ? name.replace(/^CONNECTION_(?:DB(?=ORACLE))?/, '') === kind : undefined;
};

const usesFileName: Switch = (component) =>
  /^t(?:Advanced)?File(?:In|Out)put(?!JSON)|^tFile(?:Exist|Delete|Touch|RowCount|Properties)$|OutputBulk$/.test(
    component.type,
  )
    ? !isOn(component, 'USESTREAM') && !isOn(component, 'FOLDER')
    : undefined;

const readsJsonPath = (component: Component): boolean =>
  raw(component, 'READ_BY').startsWith('JSONPATH');

const SWITCHES = new Map<string, Switch>();

function declare(names: string, test: Switch): void {
  for (const name of names.split(' ')) SWITCHES.set(name, test);
}

declare('CODE', (component) => raw(component, 'ADVANCED_USE') !== 'false');
declare('CODE_START CODE_MAIN CODE_END NB_ROWS CONTEXTPARAMS VARIABLES ROOT GROUP LOOP', always);
declare('JSON_DOCUMENT CONNECTION_FACOTRY_CONFIGURATION AWS_CONNECTION_CLIENT', always);
declare(
  'DIRECTORY',
  (component, name) => !isOn(component, 'USE_DEFAULT_DIR') && on('ROOTDIR')(component, name),
);
declare('DOMAIN', on('WIN_AUTH'));
declare('TIMEOUT', on('USE_TIMEOUT'));
declare(
  'PRIVATEKEY PASSPHRASE',
  (component) => raw(component, 'AUTH_METHOD') !== 'PASSWORD' && undefined,
);
declare('QUERY', ({ settings }) => settings.get('QUERY')?.field === 'MEMO_SQL' || undefined);
// On an input or a row component, the table only helps Studio to guess a query.
declare('TABLE', (component) =>
  component.settings.has('QUERY') ? false : /Output$/.test(component.type) || undefined,
);
declare(
  'HOST PORT DBNAME USER PASS SERVERADDRESS SERVERPORT',
  (component, name) =>
    opensOwnConnection(component, name) &&
    (/^t(?:Mysql|Postgresql|MSSql|JDBC|Mom)/.test(component.type) || undefined),
);
declare(
  'PROPERTIES DRIVER_CLASS',
  (component, name) =>
    opensOwnConnection(component, name) && (/^t(?:Mysql|JDBC)/.test(component.type) || undefined),
);
declare(
  'SCHEMA_DB TABLESCHEMA DB_SCHEMA DRIVER_JAR',
  (component, name) => opensOwnConnection(component, name) && undefined,
);
declare(
  'URL',
  (component, name) =>
    opensOwnConnection(component, name) && (/^t(?:JDBC|REST)/.test(component.type) || undefined),
);
/** Oracle's components keep an address for each way to connect. */
const ORACLE_WAYS: Readonly<Record<string, string>> = {
  JDBC_URL: 'ORACLE_WALLET',
  RAC_URL: 'ORACLE_RAC',
  LOCAL_SERVICE_NAME: 'ORACLE_OCI',
};
declare(Object.keys(ORACLE_WAYS).join(' '), (component, name) => {
  const way = raw(component, 'CONNECTION_TYPE');
  const isOtherWay = way.startsWith('ORACLE_') && way !== ORACLE_WAYS[name];
  return opensOwnConnection(component, name) && !isOtherWay && undefined;
});
declare('CONNECTION', namesConnection);
declare('FILENAME', usesFileName);
declare('STREAMNAME', on('USESTREAM'));
declare('LIST', on('LINK_WITH'));
declare('STARTER', on('SINCE_STARTER'));
declare('DYNAMIC', on('USE_EXISTING_DYNAMIC'));
declare('PIPE', on('USE_EXISTING_PIPE'));
declare('KERBEROS_CONFIGURATION', on('USE_KERBEROS'));
declare('INSTANCE', on('USE_EXISTING_INSTANCE'));
declare('TRANSACTION_PROVIDER', on('USE_TRANSACTION'));
declare(
  'EXIST_ENDPOINT',
  (component, name) => off('INPUT_ENDPOINT_NAME')(component, name) && undefined,
);
declare('ADVANCED_COND', on('USE_ADVANCED'));
declare('VALUES', on('USE_SINGLEMODE'));
declare('INTABLE', on('USE_INTABLE'));
declare('INLINECONTENT', on('USE_INLINECONTENT'));
declare('MAP', () => false);
declare('CONTEXT_JOB CONTEXT_NAME', on('USE_DYNAMIC_JOB'));
declare('SHARED_CONNECTION_NAME', on('USE_SHARED_CONNECTION'));
declare('DATASOURCE_ALIAS', on('SPECIFY_DATASOURCE_ALIAS'));
declare('SET_PREPAREDSTATEMENT_PARAMETERS', on('USE_PREPAREDSTATEMENT'));
declare('OUTPUT_FILE_PATH', on('OUTPUT_AS_FILE'));
declare(
  'AUTH_USERNAME AUTH_PASSWORD AUTH_BEARER_TOKEN',
  (component, name) =>
    on('NEED_AUTH')(component, name) && (isChosenCredential(component, name) || undefined),
);
declare(
  'PROXY_HOST PROXY_PORT PROXY_USERNAME PROXY_PASSWORD',
  (component, name) =>
    // Some descriptors misspell the switch.
    on('USE_PROXY')(component, name) ?? on('UES_PROXY')(component, name),
);
declare(
  'SSL_TRUSTSERVER_TRUSTSTORE SSL_TRUSTSERVER_KEYSTORE SSL_TRUSTSERVER_PASSWORD',
  on('NEED_SSL_TO_TRUSTSERVER'),
);
declare('LOOP_QUERY', (component) => !readsJsonPath(component));
declare('JSON_LOOP_QUERY MAPPING_4_JSONPATH MAPPING_JSONPATH', readsJsonPath);
// What Studio keeps for its own use.
declare(
  'LABEL HINT COMMENT NOTE HELP FAMILY TEMP_DIR TMP_FILENAME JAVA_LIBRARY_PATH IREPORT_PATH WSDL_CONTENT',
  () => false,
);
declare('DESTINATION', ({ type }) => /^c|Copy$/.test(type) && undefined);

/** Components with an editor of their own hide the settings that this editor fills. */
export const FILLED_BY_EDITOR = /^(?:ROOT|GROUP|LOOP|VALUES|NB_ROWS)$/;

export function useOf(component: Component, setting: Setting): Use {
  const { name } = setting;
  const isUsed = isSwitchedOn(component, setting);
  if (isUsed === false) return 'unused';
  if (isMarkedHidden(setting)) return isUsed && FILLED_BY_EDITOR.test(name) ? 'used' : 'unused';
  return isUsed || component.design.marksHidden ? 'used' : 'unknown';
}

/** By the other settings alone. Nothing where its switch is not known. */
export function isSwitchedOn(component: Component, { name, field }: Setting): boolean | undefined {
  const { switches = {} } = typeOf(component);
  if (Object.hasOwn(switches, name)) return switches[name]?.(scopeOf(component));
  const isOfKind = field === 'COMPONENT_LIST' && name.startsWith('CONNECTION_');
  return (SWITCHES.get(name) ?? (isOfKind ? namesConnectionOfKind : undefined))?.(component, name);
}

function isChosenCredential(component: Component, name: string): boolean {
  return raw(component, 'AUTH_TYPE').includes('BEARER') === (name === 'AUTH_BEARER_TOKEN');
}
