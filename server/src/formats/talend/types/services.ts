// Components that call or offer web services, or use a queue.
import { raw } from '../read/design';
import {
  type Catalogue,
  choose,
  type ComponentType,
  connectionOf,
  is,
  joined,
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
  usedConnection,
  when,
} from './parts';

const headers = showTable('Headers', 'HEADERS', { Header: 'NAME', Value: 'VALUE' });
const signIn = show('Authentication', choose(on('NEED_AUTH'), 'AUTH_TYPE'));
const restUrl = (scope: Scope): string =>
  joined('/', 'URL', 'PATH')(scope).replace(/(?<!:)\/{2,}/g, '/');
const hasBody = is('METHOD', 'POST', 'PUT', 'PATCH');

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
function queue(setting: string): ComponentType {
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
  },
  tRESTClient: {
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
  },
  tRESTRequest: {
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
  },
  tESBConsumer: {
    summary: 'METHOD',
    shows: [
      show('Endpoint', 'ESB_ENDPOINT'),
      show('Operation', 'METHOD'),
      show('Service', joined(', port ', 'SERVICE_NAME', 'PORT_NAME')),
      show('WSDL', 'ENDPOINT'),
      show('SOAP action', 'SOAP_ACTION'),
      signIn,
    ],
  },
  tESBProviderRequest: {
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
  },
  tMomConnection: {
    category: 'queue',
    summary: joined(', ', 'SERVER', choose(on('IS_TRANSACTED'), literal('transacted'))),
    shows: broker,
  },
  tMomInput: queue('FROM'),
  tMomOutput: queue('TO'),
  tMomCommit: endsSession('commits the messages of the session'),
  tMomRollback: endsSession('rolls the session back'),
};
