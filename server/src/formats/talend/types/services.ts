// Components that call or offer web services, or use a queue.
import { raw } from '../read/design';
import {
  always,
  type Catalogue,
  choose,
  type ComponentType,
  connectionOf,
  dataset,
  firstOf,
  is,
  joined,
  kind,
  list,
  literal,
  ofConnection,
  off,
  on,
  phrased,
  type Scope,
  show,
  showCode,
  showOptions,
  showTable,
  type Text,
  usedConnection,
  when,
} from './parts';
import { NAME_AND_VALUE, ticked, unticked } from './settings';

const PROPERTY = { PROP_NAME: kind.text('Name'), PROP_VALUE: kind.text('Value') };

const ESB = {
  SERVICE_LOCATOR: unticked('Use the Service Locator'),
  SERVICE_NAME: kind.text('Service name'),
  SERVICE_ACTIVITY_MONITOR: unticked('Use the Service Activity Monitor'),
  NEED_AUTH: unticked('Use authentication'),
  NEED_AUTHORIZATION: unticked('Use authorization'),
  USE_BUSINESS_CORRELATION: unticked('Use a correlation id'),
  LOG_MESSAGES: unticked('Log messages'),
  SERVICE_LOCATOR_CUSTOM_PROPERTIES: kind.list('Service Locator property', PROPERTY),
};

const HTTP_CLIENT = {
  AUTH_USERNAME: kind.text('User'),
  AUTH_PASSWORD: kind.secret('Password'),
  ROLE: kind.text('Role'),
  CORRELATION_VALUE: kind.text('Correlation id'),
  DIE_ON_ERROR: ticked('Die on error'),
  FOLLOW_REDIRECTS: unticked('Follow redirects'),
  REDIRECT_NON_SAME_HOST: unticked('Follow redirects to other hosts'),
  CONNECTION_TIMEOUT: kind.number('Connection timeout (s)', { absent: '30' }),
  RECEIVE_TIMEOUT: kind.number('Receive timeout (s)', { absent: '60' }),
  USE_PROXY: unticked('Use a proxy'),
  PROXY_HOST: kind.text('Proxy host'),
  PROXY_PORT: kind.number('Proxy port', { absent: '8080' }),
  PROXY_USERNAME: kind.text('Proxy user'),
  PROXY_PASSWORD: kind.secret('Proxy password'),
};

const headers = showTable('Headers', 'HEADERS', { Header: 'NAME', Value: 'VALUE' });
const signIn = show('Authentication', choose(on('NEED_AUTH'), 'AUTH_TYPE'));
const restUrl = (scope: Scope): string =>
  joined('/', 'URL', 'PATH')(scope).replace(/(?<!:)\/{2,}/g, '/');
const hasBody = is('METHOD', 'POST', 'PUT', 'PATCH');

const soapEndpoint = dataset('endpoint', 'read', firstOf('ESB_ENDPOINT', 'ENDPOINT'));

function request(url: Text): ComponentType['dataset'] {
  const sends = (scope: Scope): boolean => /^(?:PUT|POST|DELETE|PATCH)$/.test(raw(scope, 'METHOD'));
  return (scope) => dataset('endpoint', sends(scope) ? 'write' : 'read', url)(scope);
}

const broker = [
  usedConnection,
  show(
    'Broker',
    ofConnection(
      joined(' at ', 'SERVER', choose(off('FAILOVER'), joined(':', 'SERVERADDRESS', 'SERVERPORT'))),
    ),
  ),
  show(
    'Transacted',
    ofConnection(
      choose(
        on('IS_TRANSACTED'),
        literal('yes: messages only count once they are committed'),
        literal('no'),
      ),
    ),
  ),
];

/** With a shared connection, its kind of server decides which setting holds the destination. */
function queue(setting: string, access: 'read' | 'write'): ComponentType {
  const isWebSphere = (scope: Scope): boolean => raw(connectionOf(scope), 'SERVER') === 'WebSphere';
  const destination = choose(isWebSphere, 'QUEUE', setting);
  const isTopic = (scope: Scope): boolean => !isWebSphere(scope) && is('MSGTYPE', 'Topic')(scope);
  return {
    category: 'queue',
    summary: destination,
    shows: [
      show('Queue', choose(isTopic, literal(''), destination)),
      show('Topic', choose(isTopic, destination)),
      ...broker,
      show('Body', 'MESSAGE_BODY_TYPE'),
      showOptions({ 'keeps listening': 'KEEPLISTENING' }),
    ],
    dataset: dataset('queue', access, destination),
  };
}

function endsSession(action: string): ComponentType {
  return {
    category: 'queue',
    summary: 'CONNECTION',
    shows: [
      show('Action', literal(action)),
      ...broker,
      showOptions({ 'closes the connection afterwards': 'CLOSE' }),
    ],
    hidesSchema: true,
  };
}

export const SERVICES: Catalogue = {
  tREST: {
    summary: joined(' ', 'METHOD', 'URL'),
    shows: [
      show('Method', 'METHOD'),
      show('URL', 'URL'),
      headers,
      when(hasBody, showCode('Body', 'text', 'BODY')),
    ],
    dataset: request('URL'),
  },
  tRESTClient: {
    settings: {
      ...ESB,
      ...HTTP_CLIENT,
      URL: kind.text('URL'),
      PATH: kind.text('Path'),
      METHOD: kind.choice('HTTP method', ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], {
        absent: 'GET',
      }),
      CONTENT_TYPE: kind.choice(
        'Content type',
        ['application/xml', 'application/json', 'application/x-www-form-urlencoded'],
        { absent: 'application/xml' },
      ),
      ACCEPT_TYPE: kind.choice(
        'Accept type',
        ['application/xml', 'application/json', 'multipart/mixed', '*/*'],
        { absent: 'application/xml' },
      ),
      QUERY: kind.list('Query parameter', NAME_AND_VALUE),
      SERVICE_NAMESPACE: kind.text('Service namespace'),
      AUTH_TYPE: kind.choice(
        'Authentication type',
        ['BASIC', 'HTTP Digest', 'SAML', 'OAUTH2_BEARER', 'OIDC_PASSWORD_GRANT'],
        { absent: 'BASIC' },
      ),
      AUTH_BEARER_TOKEN: kind.secret('Bearer token', { widget: 'TEXT' }),
      CHECK_SERVER_IDENTITY: ticked("Check the server's identity"),
      ENABLE_WEBCLIENT_OPERATION_REPORTING: ticked('Report client operations'),
      CONVERT_RESPONSE_TO_DOM: ticked('Convert the response to a document'),
      UNWRAP_JSON_REQUEST: unticked('Unwrap the JSON request'),
      WRAP_JSON_RESPONSE: ticked('Wrap the JSON response'),
      CONVERT_TYPES_TO_STRINGS: unticked('Send JSON values as strings'),
      HEADERS: kind.list('HTTP header', NAME_AND_VALUE),
      SERVICE_ACTIVITY_MONITOR_CUSTOM_PROPERTIES: kind.list('Activity Monitor property', PROPERTY),
      DISABLE_CHUNKED_ENCODING: unticked('Disable chunking'),
      ARRAY_KEYS: kind.text('Keys that are JSON arrays'),
    },
    summary: joined(' ', 'METHOD', restUrl),
    shows: [
      show('Method', 'METHOD'),
      show('URL', restUrl),
      show('Sends', choose(hasBody, 'CONTENT_TYPE')),
      show('Accepts', 'ACCEPT_TYPE'),
      signIn,
      showTable('Query', 'QUERY', { Parameter: 'NAME', Value: 'VALUE' }),
      headers,
    ],
    dataset: request(joined('', 'URL', 'PATH')),
  },
  tRESTRequest: {
    settings: {
      ...ESB,
      REST_ENDPOINT: kind.text('Endpoint'),
      SCHEMAS: kind.list('Operation', {
        SCHEMA: kind.text('Output'),
        HTTP_VERB: kind.choice('HTTP method', [
          'GET',
          'POST',
          'PUT',
          'PATCH',
          'DELETE',
          'OPTIONS',
          'HEAD',
        ]),
        URI_PATTERN: kind.text('URI pattern'),
        CONSUMES: kind.choice('Consumes', [
          'NONE',
          'XML-JSON',
          'XML',
          'JSON',
          'FORM',
          'MULTIPART',
          'ANY',
        ]),
        PRODUCES: kind.choice('Produces', [
          'NONE',
          'XML-JSON',
          'XML',
          'JSON',
          'HTML',
          'ANY',
          'ONEWAY',
        ]),
        STREAMING: kind.flag('Streaming'),
      }),
      SERVICE_NAMESPACE: kind.text('Service namespace'),
      AUTH_TYPE: kind.choice('Authentication type', ['BASIC', 'SAML', 'OIDC_PASSWORD_GRANT'], {
        absent: 'BASIC',
      }),
      WRAP_JSON_REQUEST: unticked('Wrap the JSON request'),
      SERVICE_ACTIVITY_MONITOR_CUSTOM_PROPERTIES: kind.list('Activity Monitor property', PROPERTY),
      CONVERT_JSON_VALUES_TO_STRING: unticked('Send JSON values as strings'),
      EXPOSE_SWAGGER_SPEC: unticked('Publish the Swagger specification'),
      INCLUDE_DOC_INTO_SWAGGER_SPEC: ticked('Add documentation to Swagger'),
    },
    summary: 'REST_ENDPOINT',
    shows: [
      show('Listens at', 'REST_ENDPOINT'),
      signIn,
      showTable('Operations', 'SCHEMAS', {
        Output: 'SCHEMA',
        Method: 'HTTP_VERB',
        Path: 'URI_PATTERN',
      }),
    ],
    hidesSchema: true,
  },
  tRESTResponse: {
    settings: {
      STATUS_CODE: kind.choice('Status code', ['200', '400', '404', '500', 'CUSTOM'], {
        absent: '200',
      }),
      CUSTOM_STATUS_CODE: kind.number('Custom status code', { absent: '200' }),
      RESPONSE_HEADERS: kind.list('Response header', NAME_AND_VALUE),
      UNWRAP_JSON_RESPONSE: unticked('Unwrap the JSON response'),
      JSON_ARRAY_KEYS: kind.text('Keys that are JSON arrays'),
    },
    summary: phrased(
      'status $',
      choose(is('STATUS_CODE', 'CUSTOM', 'custom'), 'CUSTOM_STATUS_CODE', 'STATUS_CODE'),
    ),
    shows: [
      show(
        'Status',
        choose(is('STATUS_CODE', 'CUSTOM', 'custom'), 'CUSTOM_STATUS_CODE', 'STATUS_CODE'),
      ),
      showTable('Headers', 'RESPONSE_HEADERS', { Header: 'NAME', Value: 'VALUE' }),
    ],
  },
  tSOAP: {
    summary: 'ACTION',
    shows: [
      show('Endpoint', 'ENDPOINT'),
      show('Operation', 'ACTION'),
      show('Version', 'SOAP_VERSION'),
      when(on('USE_MESSAGE_FROM_SCHEMA'), show('Message in', 'SOAPMESSAGE_FROM_SCHEMA')),
      when(off('USE_MESSAGE_FROM_SCHEMA'), showCode('Message', 'text', 'SOAPMESSAGE')),
    ],
    dataset: soapEndpoint,
  },
  tESBConsumer: {
    settings: {
      ...ESB,
      ...HTTP_CLIENT,
      USE_SR: unticked('Use the Service Registry'),
      AUTH_PROPAGATE: unticked('Propagate credentials'),
      AUTH_TYPE: kind.choice('Authentication type', ['BASIC', 'DIGEST', 'TOKEN', 'SAML'], {
        absent: 'SAML',
      }),
      PROPAGATE_TYPE: kind.choice(
        'Propagation',
        { NONE: 'none', U_P: 'user and password', CERT: 'certificate' },
        { absent: 'NONE' },
      ),
      AUTH_ALIAS: kind.text('Certificate alias'),
      NEED_ENCRYPTION: unticked('Encrypt the body'),
      ENABLE_CXF_MESSAGE_GZIP: unticked('Compress with GZip'),
      ESB_ENDPOINT: kind.text('Endpoint'),
      SERVICE_ACTIVITY_CUSTOM_PROPERTIES: kind.list('Activity Monitor property', PROPERTY),
      DISABLE_CHUNKING: unticked('Disable chunking'),
      NEED_SSL_TO_TRUSTSERVER: unticked('Use a trust store'),
      SSL_TRUSTSERVER_TRUSTSTORE: kind.file('Trust store', { widget: 'TEXT' }),
      SSL_TRUSTSERVER_PASSWORD: kind.secret('Trust store password'),
      HEADERS: kind.list('HTTP header', {
        NAME: kind.text('Name'),
        VALUE: kind.text('Value'),
        PROPAGATE: kind.flag('Propagate'),
      }),
      ENDPOINT: kind.text('WSDL'),
      PORT_NAME: kind.text('Port name'),
      METHOD: kind.text('Operation'),
      SOAP_ACTION: kind.text('SOAP action'),
    },
    summary: 'METHOD',
    shows: [
      show('Endpoint', 'ESB_ENDPOINT'),
      show('Operation', 'METHOD'),
      show('Service', joined(', port ', 'SERVICE_NAME', 'PORT_NAME')),
      show('WSDL', 'ENDPOINT'),
      show('SOAP action', 'SOAP_ACTION'),
      signIn,
    ],
    dataset: soapEndpoint,
  },
  tESBProviderRequest: {
    settings: {
      KEEPLISTENING: ticked('Keep listening'),
      LOG_MESSAGES: unticked('Log messages'),
      EXCHANGE_TIMEOUT: kind.number('Exchange timeout', { absent: '50' }),
      MAX_PARALLEL_REQUESTS: kind.number('Most parallel requests', { absent: '1000' }),
      REQUEST_PROCESSING_TIMEOUT: kind.number('Request timeout', { absent: '120' }),
      ENDPOINT_URI: kind.text('Endpoint'),
      SERVICE_NAME: kind.text('Service name'),
      PORT_NAME: kind.text('Port name'),
      OPERATION_NAME: kind.text('Operation'),
    },
    summary: 'OPERATION_NAME',
    shows: [
      show('Listens at', 'ENDPOINT_URI'),
      show('Operation', 'OPERATION_NAME'),
      show('Service', 'SERVICE_NAME'),
    ],
  },
  tESBProviderResponse: {
    shows: [show('Action', literal('answers the SOAP request with its payload'))],
  },
  tFileFetch: {
    summary: 'URI',
    shows: [
      show('URL', 'URI'),
      show('Saves to', choose(off('USE_CACHE'), joined('/', 'DIRECTORY', 'FILENAME'))),
    ],
    switches: { URI: always },
    dataset: request('URI'),
  },
  tSendMail: {
    category: 'mail',
    summary: phrased('to $', 'TO'),
    shows: [
      show('To', 'TO'),
      show('Server', joined(':', 'SMTP_HOST', 'SMTP_PORT')),
      show('Subject', 'SUBJECT'),
      show('Attaches', list('ATTACHMENTS', 'FILE')),
      showCode('Message', 'text', 'MESSAGE'),
    ],
    hidesSchema: true,
    switches: { ATTACHMENTS: always, SUBJECT: always },
  },
  tMomConnection: {
    category: 'queue',
    summary: joined(', ', 'SERVER', choose(on('IS_TRANSACTED'), literal('transacted'))),
    shows: broker,
    transactionSwitch: 'IS_TRANSACTED',
  },
  tMomInput: queue('FROM', 'read'),
  tMomOutput: queue('TO', 'write'),
  tMomCommit: endsSession('commits the messages of the session'),
  tMomRollback: endsSession('rolls the session back'),
  tHttpRequest: { dataset: request('URI') },
  tWebServiceInput: { dataset: soapEndpoint },
  tKafkaInput: { dataset: dataset('queue', 'read', 'KAFKA_TOPIC') },
  tKafkaOutput: { dataset: dataset('queue', 'write', 'KAFKA_TOPIC') },
  tESBProviderFault: { settings: { ESB_FAULT_TITLE: kind.text('Fault title') } },
};
