// The Camel components of routes.
import { javaCode } from './flow';
import {
  type Catalogue,
  choose,
  type ComponentType,
  firstOf,
  is,
  joined,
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

const endpointName = choose(on('INPUT_ENDPOINT_NAME'), 'NAME', firstOf('EXIST_ENDPOINT', 'NAME'));
const IN_MEMORY: ComponentType = {
  category: 'flow',
  summary: endpointName,
  shows: [show('Endpoint', endpointName)],
};

const JMS: ComponentType = {
  category: 'queue',
  summary: 'DESTINATION',
  // Studio's own spelling.
  shows: [
    show('Destination', joined(' ', 'TYPE', 'DESTINATION')),
    show('Connection', 'CONNECTION_FACOTRY_CONFIGURATION'),
  ],
};

const calledJob = choose(on('FROM_EXTERNAL_JAR'), 'JOB', 'SELECTED_JOB_NAME');

export const ROUTES: Catalogue = {
  cTimer: {
    category: 'wait',
    summary: phrased('every $ ms', 'PERIOD'),
    shows: [
      show('Fires', phrased('every $ ms', 'PERIOD')),
      show('Times', choose(is('REPEATCOUNT', '0'), literal('without end'), 'REPEATCOUNT')),
    ],
  },
  cLog: {
    category: 'log',
    summary: choose(on('USE_LOGEIP'), 'MESSAGE'),
    shows: [
      show('Level', 'LEVEL_TYPE'),
      show('Message', choose(on('USE_LOGEIP'), 'MESSAGE', literal('the exchange'))),
    ],
  },
  cSetBody: {
    category: 'transform',
    summary: 'EXPRESSION',
    shows: [show('Language', 'LANGUAGES'), showCode('Body', 'text', 'EXPRESSION')],
  },
  cSetHeader: {
    category: 'transform',
    summary: shortList('VALUES', 'NAME'),
    shows: [
      showTable('Headers', 'VALUES', { Header: 'NAME', Language: 'LANGUAGE', Value: 'EXPRESSION' }),
    ],
  },
  cProcessor: {
    category: 'script',
    shows: [javaCode('Code', 'CODE'), javaCode('Imports', 'IMPORT')],
  },
  cDirect: IN_MEMORY,
  cSEDA: IN_MEMORY,
  cJMS: JMS,
  cAMQP: JMS,
  cMessagingEndpoint: { category: 'network', summary: 'URI', shows: [show('URI', 'URI')] },
  cMQConnectionFactory: {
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
};
