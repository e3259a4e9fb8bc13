import type { Field } from '../../../../model/rows';
import { leadingText, type XmlElement } from '../../../../xml/element';
import { isOn, rows, value } from '../../read/settings';
import { choose, firstOf, fromField, is, joined, list, off, on, show, showTable } from '../parts';
import type { RowBuilder } from '../row-builder';
import { at, named, readIf } from '../row-parts';
import { kind, type KettleSetting } from '../settings';
import { ENCODING, password, unticked } from '../shared-parts';
import type { Catalogue, Part, StepType } from '../step-type';

const url = choose(on('urlInField'), fromField('urlField'), 'url');

function request(...parts: Part[]): StepType {
  return {
    category: 'network',
    summary: url,
    shows: [
      show('URL', url),
      ...parts,
      show('Adds', joined(', ', 'result/name', 'result/code', 'result/response_time')),
    ],
  };
}

const queryParameters = showTable('Parameters', 'lookup/arg', {
  Parameter: 'parameter',
  Field: 'name',
});

/** These plug-ins send each kind of record to the step that a `…StepName` tag names. */
function zendeskInput(name: string): StepType {
  return {
    name: `Zendesk ${name}`,
    category: 'network',
    steps: (step) =>
      step.children
        .filter((child) => child.name.endsWith('StepName'))
        .map((child) => ({
          tag: child.name,
          role: 'name',
          purpose: 'target step',
          ifUnknown: 'the plug-in cannot send it rows',
        })),
  };
}

function webService(readLists: (row: RowBuilder, step: XmlElement) => Field[]): StepType {
  return {
    behaves: () => ({ order: 'kept' }),
    data: (step) =>
      named(
        'endpoint',
        /^(?:PUT|POST|DELETE|PATCH)$/.test(value(step, 'method')) ? 'write' : 'read',
        at('url'),
        { when: 'urlInField', field: 'urlField' },
      )(step),
    rows(row, step) {
      const from = [
        ...(isOn(step, 'urlInField') ? row.read(row.at('urlField')) : []),
        ...row.read(row.at('bodyField'), {
          ifUnknown:
            /^(?:POST|PUT|PATCH)$/.test(value(step, 'method')) && !isOn(step, 'dynamicMethod')
              ? undefined
              : '',
        }),
        ...readLists(row, step),
      ];
      row.add(row.at('result/name'), 'String', { from, origins: row.column('response') });
      row.addTags({
        'result/code': 'Integer',
        'result/response_time': 'Integer',
        'result/response_header': 'String',
      });
    },
  };
}

/** Kettle gives any other type, even "float" and "long", as text. */
const XSD_TYPES = new Map([
  ['date', 'Date'],
  ['time', 'Date'],
  ['datetime', 'Date'],
  ['int', 'Integer'],
  ['integer', 'Integer'],
  ['short', 'Integer'],
  ['boolean', 'Boolean'],
  ['double', 'Number'],
  ['decimal', 'BigNumber'],
  ['base64binary', 'Binary'],
]);

const HTTP_ACCESS = {
  httpLogin: kind.text('User'),
  httpPassword: password('Password'),
  proxyHost: kind.text('Proxy host'),
  proxyPort: kind.number('Proxy port'),
};

const ADDRESS = {
  url: kind.text('URL', { when: off('urlInField'), isMain: true }),
  urlInField: kind.flag('Take the URL from a field'),
  urlField: kind.field('Field with the URL', { when: on('urlInField') }),
};

const RESPONSE = {
  'result/name': kind.newField('Response', { isMain: true }),
  'result/code': kind.newField('Status code'),
  'result/response_time': kind.newField('Response time'),
  'result/response_header': kind.newField('Response headers'),
};

const TRANSPORT = {
  encoding: ENCODING,
  connectionTimeout: kind.number('Connection timeout (ms)'),
  socketTimeout: kind.number('Read timeout (ms)'),
  closeIdleConnectionsTime: kind.number('Close idle connections after (ms)'),
};

const METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'HEAD', 'OPTIONS', 'PATCH'];

const CONTENT_TYPES = [
  'TEXT PLAIN',
  'JSON',
  'XML',
  'FORM URLENCODED',
  'OCTET STREAM',
  'XHTML',
  'ATOM XML',
  'SVG XML',
  'TEXT XML',
];

const namedFields = (label: string, nameTag: string, fieldTag: string): KettleSetting =>
  kind.list(label, { [nameTag]: kind.text('Name'), [fieldTag]: kind.field('From field') });

const KAFKA_CONNECTION = {
  connectionType: kind.choice('Connection', { DIRECT: 'direct', CLUSTER: 'by a cluster' }),
  directBootstrapServers: kind.text('Bootstrap servers'),
  clusterName: kind.text('Cluster', { when: (step) => !is('connectionType', 'DIRECT')(step) }),
};

const kafkaServers = choose(
  is('connectionType', 'DIRECT'),
  'directBootstrapServers',
  firstOf('clusterName', 'directBootstrapServers'),
);

export const SERVICE_STEPS: Catalogue = {
  Rest: {
    insistsOnFields: true,
    settings: {
      ...ADDRESS,
      method: kind.choice('Method', METHODS, { takesOthers: true, when: off('dynamicMethod') }),
      bodyField: kind.field('Body'),
      applicationType: kind.choice('Content type', CONTENT_TYPES, { takesOthers: true }),
      dynamicMethod: kind.flag('Take the method from a field'),
      methodFieldName: kind.field('Field with the method', { when: on('dynamicMethod') }),
      ...RESPONSE,
      'headers/header': namedFields('Header', 'name', 'field'),
      'parameters/parameter': namedFields('Parameter', 'name', 'field'),
      'matrixParameters/matrixParameter': namedFields('Matrix parameter', 'name', 'field'),
      ...HTTP_ACCESS,
      preemptive: kind.flag('Log in before being asked'),
      trustStoreFile: kind.file('Trust store'),
      trustStorePassword: password('Password of the trust store'),
    },
    ...request(
      show('Method', choose(on('dynamicMethod'), fromField('methodFieldName'), 'method')),
      show('Body', fromField('bodyField')),
      showTable('Headers', 'headers/header', { Header: 'name', Field: 'field' }),
      showTable('Parameters', 'parameters/parameter', { Parameter: 'name', Field: 'field' }),
    ),
    ...webService((row, step) => [
      ...row.readAll('headers/header', 'field'),
      // With other methods, it depends on the version whether the parameters are looked up.
      ...row.readAll('parameters/parameter', 'field', {
        ifUnknown: /^(?:POST|PUT)$/.test(value(step, 'method')) ? undefined : '',
      }),
    ]),
  },
  HTTP: {
    settings: {
      ...ADDRESS,
      ...RESPONSE,
      'lookup/arg': namedFields('Parameter', 'parameter', 'name'),
      'lookup/header': namedFields('Header', 'parameter', 'name'),
      ...HTTP_ACCESS,
      ...TRANSPORT,
    },
    ...request(queryParameters),
    ...webService((row) => [...row.readAll('lookup/arg'), ...row.readAll('lookup/header')]),
  },
  HTTPPOST: {
    settings: {
      ...ADDRESS,
      requestEntity: kind.field('Body'),
      postafile: kind.flag('The body names a file to send'),
      ...RESPONSE,
      'lookup/query': namedFields('Query parameter', 'parameter', 'name'),
      ...HTTP_ACCESS,
      ...TRANSPORT,
      'lookup/arg': kind.list('Body parameter', {
        parameter: kind.text('Name'),
        name: kind.field('From field'),
        header: unticked('Send as a header'),
      }),
    },
    ...request(show('Body', fromField('requestEntity')), queryParameters),
    data: named('endpoint', 'write', at('url'), { when: 'urlInField', field: 'urlField' }),
    rows(row, step) {
      const url = readIf(row, isOn(step, 'urlInField'), 'urlField');
      const parameters = [...row.readAll('lookup/arg'), ...row.readAll('lookup/query')];
      const from = [...url, ...parameters, ...row.read(row.at('requestEntity'))];
      row.add(row.at('result/name'), 'String', { from });
      row.addTags({
        'result/code': 'Integer',
        'result/response_time': 'Integer',
        'result/response_header': 'String',
      });
    },
  },
  WebServiceLookup: {
    settings: HTTP_ACCESS,
    category: 'network',
    summary: 'wsOperation',
    shows: [
      show('URL', 'wsURL'),
      show('Operation', 'wsOperation'),
      show('Sends', list('fieldsIn/field')),
      show('Adds', list('fieldsOut/field')),
    ],
    data: named('endpoint', 'read', at('wsURL')),
    rows(row, step) {
      const from = row.readAll('fieldsIn/field');
      if (!isOn(step, 'passingInputData')) row.reset();
      for (const each of rows(step, 'fieldsOut/field')) {
        const type = XSD_TYPES.get(value(each, 'xsdType').toLowerCase()) ?? 'String';
        row.add(row.at('name', each), type, { from, origins: row.column(value(each, 'wsName')) });
      }
    },
  },
  KafkaProducerOutput: {
    name: 'Kafka producer',
    settings: {
      topic: kind.text('Topic'),
      keyField: kind.field('Key'),
      messageField: kind.field('Message'),
      ...KAFKA_CONNECTION,
      clientId: kind.text('Client id'),
    },
    category: 'network',
    summary: 'topic',
    shows: [
      show('Topic', 'topic'),
      show('Servers', kafkaServers),
      show('Key', fromField('keyField')),
      show('Message', fromField('messageField')),
    ],
    data: named('queue', 'write', at('topic')),
    rows(row) {
      row.write(
        row.read(row.at('keyField'), { ifUnknown: 'the messages go out without a key' }),
        'key',
      );
      row.write(row.read(row.at('messageField')), 'message');
    },
  },
  KafkaConsumerInput: {
    name: 'Kafka consumer',
    settings: KAFKA_CONNECTION,
    category: 'network',
    summary: 'topic',
    usefulAlone: true,
    shows: [
      show('Topics', list('topic', leadingText)),
      show('Servers', kafkaServers),
      show('Consumer group', 'consumerGroup'),
      show('Runs per batch', 'transformationPath'),
      show('Returns the rows of', 'SUB_STEP'),
    ],
    data: named('queue', 'read', (step) => rows(step, 'topic').map(leadingText)),
  },
  ZendeskInputTicketAudit: zendeskInput('ticket audits'),
  ZendeskInputOrganizations: zendeskInput('organizations'),
  ZendeskInputGroups: zendeskInput('groups'),
  ZendeskInputUsers: zendeskInput('users'),
  ZendeskInputTicketFields: zendeskInput('ticket fields'),
};
