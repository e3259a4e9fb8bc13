// The Camel components of routes.
import { javaCode } from './flow';
import {
  type Catalogue,
  choose,
  type ComponentType,
  dataset,
  firstOf,
  is,
  joined,
  kind,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
} from './parts';
import { NAME_AND_VALUE, radio, SCRIPT, ticked, unticked } from './settings';

const JAR = { JAR_NAME: kind.text('JAR') };

const NAMESPACES = {
  USE_NAMESPACES: unticked('Use namespaces'),
  NAMESPACES: kind.list('Namespace', { PREFIX: kind.text('Prefix'), URI: kind.text('URI') }),
};

const CXF = {
  SERVICE_NAME: kind.text('Service name'),
  ENABLE_SECURITY: unticked('Use authentication'),
  USERNAME: kind.text('User'),
  PASSWORD: kind.secret('Password'),
  USE_AUTHORIZATION: unticked('Use authorization'),
  ROLE_NAME: kind.text('Role'),
  ENABLE_CORRELATION: unticked('Use a correlation id'),
  CORRELATION_VALUE: kind.text('Correlation id'),
  LOG_MESSAGES: kind.flag('Log messages'),
  ADVARGUMENTS: kind.list('Argument', NAME_AND_VALUE),
  SL_META_DATA: kind.list('Service Locator property', NAME_AND_VALUE),
};

const endpointName = choose(on('INPUT_ENDPOINT_NAME'), 'NAME', firstOf('EXIST_ENDPOINT', 'NAME'));
const IN_MEMORY: ComponentType = {
  category: 'flow',
  summary: endpointName,
  shows: [show('Endpoint', endpointName)],
};

const JMS: ComponentType = {
  settings: {
    TYPE: kind.choice('Type', ['queue', 'topic'], { absent: 'queue' }),
    DESTINATION: kind.text('Destination'),
    CONNECTION_FACOTRY_CONFIGURATION: kind.connection('Connection factory', {
      widget: 'ROUTE_COMPONENT_TYPE',
    }),
    URI_OPTIONS: kind.list('URI option', NAME_AND_VALUE),
  },
  category: 'queue',
  summary: 'DESTINATION',
  // Studio's own spelling.
  shows: [
    show('Destination', joined(' ', 'TYPE', 'DESTINATION')),
    show('Connection', 'CONNECTION_FACOTRY_CONFIGURATION'),
  ],
  dataset: (scope) =>
    dataset('queue', scope.component.inputs.length > 0 ? 'write' : 'read', 'DESTINATION')(scope),
};

const calledJob = choose(on('FROM_EXTERNAL_JAR'), 'JOB', 'SELECTED_JOB_NAME');

export const ROUTES: Catalogue = {
  cTimer: {
    settings: {
      PERIOD: kind.number('Period (ms)', { absent: '1000' }),
      REPEATCOUNT: kind.number('Repeats', { absent: '0' }),
      DELAY: kind.number('Delay (ms)', { absent: '1000' }),
      FIXEDRATE: unticked('Fixed rate'),
      DAEMON: ticked('Daemon thread'),
      SET_TIME: unticked('Set a start time'),
      TIME: kind.text('Start time'),
    },
    category: 'wait',
    summary: phrased('every $ ms', 'PERIOD'),
    shows: [
      show('Fires', phrased('every $ ms', 'PERIOD')),
      show('Times', choose(is('REPEATCOUNT', '0'), literal('without end'), 'REPEATCOUNT')),
    ],
  },
  cLog: {
    settings: {
      LOGGING_CATEGORY: kind.text('Logging category'),
      LEVEL_TYPE: kind.choice('Level', ['ERROR', 'WARN', 'INFO', 'DEBUG', 'TRACE', 'OFF'], {
        absent: 'WARN',
      }),
      NOTHING: radio('No options', 'true'),
      GROUP_SIZE: radio('Log throughput by count', 'false'),
      SIZE: kind.number('Messages per group', { absent: '1' }),
      GROUP_INTERVAL: radio('Log throughput by time', 'false'),
      INTERVAL: kind.number('Interval (ms)', { absent: '1' }),
      DELAY: kind.number('Delay (ms)', { absent: '0' }),
      ACTIVE_ONLY: ticked('Only while messages arrive'),
      FORMAT: radio('Format the output', 'false'),
      ARGUMENTS: kind.list('Argument', NAME_AND_VALUE),
      USE_LOGEIP: radio('Log a message of its own', 'false'),
      MESSAGE: kind.text('Message'),
    },
    category: 'log',
    summary: choose(on('USE_LOGEIP'), 'MESSAGE'),
    shows: [
      show('Level', 'LEVEL_TYPE'),
      show('Message', choose(on('USE_LOGEIP'), 'MESSAGE', literal('the exchange'))),
    ],
  },
  cSetBody: {
    settings: {
      ...NAMESPACES,
      LANGUAGES: kind.text('Language', { widget: 'CLOSED_LIST' }),
      EXPRESSION: kind.text('Expression'),
    },
    category: 'transform',
    summary: 'EXPRESSION',
    shows: [show('Language', 'LANGUAGES'), showCode('Body', 'text', 'EXPRESSION')],
  },
  cSetHeader: {
    settings: {
      ...NAMESPACES,
      VALUES: kind.list('Header', {
        NAME: kind.text('Name'),
        LANGUAGE: kind.text('Language'),
        EXPRESSION: kind.text('Value'),
      }),
    },
    category: 'transform',
    summary: shortList('VALUES', 'NAME'),
    shows: [
      showTable('Headers', 'VALUES', { Header: 'NAME', Language: 'LANGUAGE', Value: 'EXPRESSION' }),
    ],
  },
  cProcessor: {
    settings: SCRIPT,
    category: 'script',
    shows: [javaCode('Code', 'CODE'), javaCode('Imports', 'IMPORT')],
  },
  cDirect: {
    settings: {
      INPUT_ENDPOINT_NAME: unticked('Type the endpoint name'),
      EXIST_ENDPOINT: kind.step('Existing endpoint', { widget: 'ROUTE_COMPONENT_TYPE' }),
      NAME: kind.text('Name'),
    },
    ...IN_MEMORY,
  },
  cSEDA: IN_MEMORY,
  cJMS: JMS,
  cAMQP: JMS,
  cMessagingEndpoint: {
    settings: {
      URI: kind.text('URI'),
      HOTLIBS: kind.list('Camel component', { LIBPATH: kind.text('Name') }),
      USE_CUSTOM_COMPONENT: unticked('Use a custom component'),
      LIBRARY: kind.text('Library', { widget: 'MODULE_LIST' }),
    },
    category: 'network',
    summary: 'URI',
    shows: [show('URI', 'URI')],
  },
  cMQConnectionFactory: {
    settings: {
      MQ_TYPE: kind.choice(
        'MQ server',
        ['ActiveMQ', 'WebSphere MQ Jms', 'WebSphere MQ Native', 'AMQP', 'MQTT', 'Other'],
        { absent: 'ActiveMQ' },
      ),
      USE_TRANSACTION: unticked('Use transactions'),
      AMQ_BROKER_URI: kind.text('ActiveMQ broker URI'),
      IS_AMQ_HTTP_BROKER: unticked('Use HTTP transport'),
      AMQ_POOL: unticked('Pool connections'),
      AMQ_POOL_MAX_CONNECTIONS: kind.number('Most connections', { absent: '1' }),
      AMQ_POOL_MAX_ACTIVE: kind.number('Most active sessions', { absent: '500' }),
      AMQ_POOL_IDLE_TIMEOUT: kind.number('Idle timeout (ms)', { absent: '30000' }),
      AMQ_POOL_EXPIRY_TIMEOUT: kind.number('Expiry timeout (ms)', { absent: '60000' }),
      AMQ_AUTH: unticked('ActiveMQ authentication'),
      AMQ_USERNAME: kind.text('ActiveMQ user'),
      AMQ_PASSWORD: kind.secret('ActiveMQ password'),
      AMQ_USE_RETROACTIVE_CONSUMER: unticked('Retroactive consumer'),
      WQM_SEVER: kind.text('WebSphere host'),
      WMQ_PORT: kind.number('WebSphere port', { absent: '1414' }),
      WMQ_TRANSPORT_TYPE: kind.choice(
        'WebSphere transport',
        { 0: 'bindings', 1: 'client', 8: 'bindings, then client' },
        { absent: '1' },
      ),
      WMQ_QUEUE_MANAGER: kind.text('WebSphere queue manager'),
      WMQ_CHANNEL: kind.text('WebSphere channel'),
      WMQ_AUTH: unticked('WebSphere authentication'),
      WMQ_USERNAME: kind.text('WebSphere user'),
      WMQ_PASSWORD: kind.secret('WebSphere password'),
      WMQ_DRIVER_JAR: kind.list('WebSphere library', JAR),
      WMQ_N_SEVER: kind.text('Native WebSphere host'),
      WMQ_N_PORT: kind.text('Native WebSphere port'),
      WMQ_N_CHANNEL: kind.text('Native WebSphere channel'),
      WMQ_N_NAME: kind.text('Native WebSphere queue manager'),
      WMQ_N_AUTH: unticked('Native WebSphere authentication'),
      WMQ_N_CCSID: kind.text('Native WebSphere CCSID'),
      WMQ_N_USERNAME: kind.text('Native WebSphere user'),
      WMQ_N_PASSWORD: kind.secret('Native WebSphere password'),
      WMQ_N_DRIVER_JAR: kind.list('Native WebSphere library', JAR),
      AMQP_BROKER_URI: kind.text('AMQP host'),
      AMQP_PORT: kind.text('AMQP port'),
      AMQP_SSL: unticked('AMQP over SSL'),
      AMQP_USE_AUTH: unticked('AMQP authentication'),
      AMQP_USERNAME: kind.text('AMQP user'),
      AMQP_PASSWORD: kind.secret('AMQP password'),
      MQTT_HOST: kind.text('MQTT host'),
      MQTT_PORT: kind.number('MQTT port', { absent: '1883' }),
      MQTT_SSL: unticked('MQTT over SSL'),
      MQTT_SSL_TRUST_STORE: kind.file('MQTT trust store'),
      MQTT_SSL_TRUST_STORE_PASSWORD: kind.secret('MQTT trust store password'),
      MQTT_SSL_KEY_STORE: kind.file('MQTT key store'),
      MQTT_SSL_KEY_STORE_PASSWORD: kind.secret('MQTT key store password'),
      MQTT_AUTO_RECONNECT: kind.flag('MQTT reconnects'),
      MQTT_CONNECTION_TIMEOUT: kind.number('MQTT connection timeout'),
      MQTT_RECONNECT_DELAY: kind.number('MQTT reconnect delay'),
      MQTT_VERSION: kind.choice('MQTT version', { 3: '3.1', 4: '3.1.1' }),
      MQTT_QOS: kind.text('MQTT quality of service', { widget: 'CLOSED_LIST' }),
      OTHER_CODE: kind.code('Code that makes the factory', 'java'),
      OTHER_DRIVER_JAR: kind.list('Library', JAR),
      MQTT_AUTH: unticked('MQTT authentication'),
      MQTT_USERNAME: kind.text('MQTT user'),
      MQTT_PASSWORD: kind.secret('MQTT password'),
      MQTT_CONNECT_ATTEMPTS: kind.number('MQTT connect attempts'),
      MQTT_RECONNECT_ATTEMPTS: kind.number('MQTT reconnect attempts'),
      MQTT_CONNECT_WAIT_IN_SECONDS: kind.number('MQTT connect wait (s)', { absent: '10' }),
      MQTT_DISCONNECT_WAIT_IN_SECONDS: kind.number('MQTT disconnect wait (s)', { absent: '5' }),
      MQTT_SEND_WAIT_IN_SECONDS: kind.number('MQTT send wait (s)', { absent: '5' }),
    },
    category: 'connection',
    summary: 'MQ_TYPE',
    shows: [
      show(
        'Broker',
        joined(' at ', 'MQ_TYPE', choose(is('MQ_TYPE', 'ActiveMQ'), 'AMQ_BROKER_URI')),
      ),
      showOptions({ transacted: 'USE_TRANSACTION' }),
    ],
  },
  cREST: {
    settings: {
      ...CXF,
      URL: kind.text('URL'),
      SERVICE_TYPE: kind.choice(
        'Service type',
        { MANUAL: 'manual', RESOURCECLASS: 'resource class' },
        { absent: 'MANUAL' },
      ),
      PATH: kind.text('Path'),
      HTTP_METHOD: kind.choice('HTTP method', ['GET', 'POST', 'PUT', 'DELETE'], { absent: 'GET' }),
      CONTENT_TYPE: kind.choice(
        'Content type',
        ['application/xml', 'application/json', 'application/x-www-form-urlencoded'],
        { absent: 'application/xml' },
      ),
      ACCEPT_TYPE: kind.choice(
        'Accept type',
        ['application/xml', 'application/json', 'text/plain', '*/*'],
        { absent: 'application/xml' },
      ),
      RESPONSE_BEAN: kind.text('Response class'),
      SCHEMAS: kind.list('Operation', {
        SCHEMA: kind.text('Output'),
        HTTP_VERB: kind.choice('HTTP method', ['GET', 'POST', 'PUT', 'DELETE', 'OPTIONS', 'HEAD']),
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
        PRODUCES: kind.choice('Produces', ['NONE', 'XML-JSON', 'XML', 'JSON', 'HTML', 'ANY']),
        BEAN: kind.text('Bean class'),
      }),
      RESOURCE_CLASS: kind.text('Resource class'),
      RESOURCE_OPERATION: kind.text('Operation'),
      SKIP_UNMARSHALLING: kind.flag('Leave the body unparsed'),
      SERVICE_LOCATOR: unticked('Use the Service Locator'),
      SERVICE_NAMESPACE: kind.text('Service namespace'),
      SERVICE_ACTIVITY_MONITOR: unticked('Use the Service Activity Monitor'),
      SECURITY_TYPE: kind.choice('Authentication type', ['BASIC', 'SAML', 'OIDC'], {
        absent: 'BASIC',
      }),
      EXPOSE_SWAGGER_SPEC: unticked('Publish the Swagger specification'),
      INCLUDE_DOC_INTO_SWAGGER_SPEC: ticked('Add documentation to Swagger'),
    },
    summary: 'URL',
    shows: [
      show('URL', 'URL'),
      showTable('Operations', 'SCHEMAS', {
        Name: 'SCHEMA',
        Method: 'HTTP_VERB',
        Path: 'URI_PATTERN',
      }),
      show(
        'Calls',
        choose(({ component }) => component.inputs.length > 0, joined(' ', 'HTTP_METHOD', 'PATH')),
      ),
    ],
  },
  cSOAP: {
    settings: {
      ...CXF,
      ADDRESS: kind.text('Address'),
      SERVICE_TYPE: kind.choice(
        'Service type',
        { wsdlURL: 'WSDL', serviceClass: 'service class' },
        { absent: 'wsdlURL' },
      ),
      WSDL_TYPE: kind.choice(
        'WSDL source',
        { file: 'file', repo: 'repository' },
        { absent: 'file' },
      ),
      WSDL_FILE: kind.file('WSDL file'),
      WSDL_FILE_REPO: kind.text('WSDL resource', { widget: 'ROUTE_RESOURCE_TYPE' }),
      SERVICE_CLASS: kind.text('Service class'),
      DATAFORMAT: kind.choice('Data format', ['POJO', 'PAYLOAD', 'RAW', 'CXF_MESSAGE'], {
        absent: 'PAYLOAD',
      }),
      ALLOW_STREAMING: unticked('Allow streaming'),
      ENABLE_CXF_MESSAGE_GZIP: unticked('Compress with GZip'),
      PORT_NAME: kind.text('Port name'),
      OPERATION_NAME: kind.text('Operation'),
      ENABLE_REGISTRY: unticked('Use the Service Registry'),
      ENABLE_SL: unticked('Use the Service Locator'),
      ENABLE_SAM: unticked('Use the Service Activity Monitor'),
      ENABLE_SAM_MESSAGE: unticked('Monitor message content'),
      SECURITY_TYPE: kind.choice('Authentication type', ['USER', 'SAML', 'BASIC', 'DIGEST'], {
        absent: 'USER',
      }),
      SAML_SECURITY_TYPES: kind.choice(
        'SAML propagation',
        { NO_PROPAGATE: 'none', PROPAGATE_UP: 'user and password', PROPAGATE_AP: 'certificate' },
        { absent: 'NO_PROPAGATE' },
      ),
      USE_PROPAGATE_CREDENTIAL: unticked('Propagate credentials'),
      ALIASNAME: kind.text('Certificate alias'),
    },
    summary: 'ADDRESS',
    shows: [
      show('Address', 'ADDRESS'),
      show('Service', 'SERVICE_NAME'),
      show('Operation', 'OPERATION_NAME'),
      show('Data format', 'DATAFORMAT'),
    ],
  },
  cTalendJob: {
    category: 'call',
    summary: calledJob,
    shows: [
      show('Runs', calledJob),
      show('Version', choose(off('FROM_EXTERNAL_JAR'), 'SELECTED_JOB_NAME:PROCESS_TYPE_VERSION')),
    ],
  },
  cMQTT: {
    settings: {
      CONNECTION_FACTORY_CONFIGURATION: kind.connection('Connection factory', {
        widget: 'ROUTE_COMPONENT_TYPE',
      }),
      TOPIC_NAME: kind.text('Topic'),
      URI_OPTIONS: kind.list('URI option', NAME_AND_VALUE),
    },
  },
  cMulticast: {
    settings: {
      URIS: kind.list('Destination', { URI: kind.text('URI') }),
      USE_AGGREGATION_STRATEGY: unticked('Use an aggregation strategy'),
      AGGREGATION_STRATEGY: kind.text('Aggregation strategy'),
      PARALLEL_PROCESSING: unticked('Send in parallel'),
      USE_TIMEOUT: unticked('Use a timeout'),
      TIMEOUT: kind.number('Timeout (ms)', { absent: '1000' }),
      STOP_ON_EXCEPTION: unticked('Stop on an exception'),
      STOP_ON_AGGREGATE_EXCEPTION: ticked('Stop if aggregation fails'),
    },
  },
};
