// Steps that talk to web services and queues.
import { leadingText } from '../../../xml/element';
import { choose, fromField, joined, list, on, show, showTable } from './parts';
import type { Catalogue, Part, StepType } from './step-type';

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

export const SERVICE_STEPS: Catalogue = {
  Rest: request(
    show('Method', choose(on('dynamicMethod'), fromField('methodFieldName'), 'method')),
    show('Body', fromField('bodyField')),
    showTable('Headers', 'headers/header', { Header: 'name', Field: 'field' }),
    showTable('Parameters', 'parameters/parameter', { Parameter: 'name', Field: 'field' }),
  ),
  HTTP: request(queryParameters),
  HTTPPOST: request(show('Body', fromField('requestEntity')), queryParameters),
  WebServiceLookup: {
    category: 'network',
    summary: 'wsOperation',
    shows: [
      show('URL', 'wsURL'),
      show('Operation', 'wsOperation'),
      show('Sends', list('fieldsIn/field')),
      show('Adds', list('fieldsOut/field')),
    ],
  },
  KafkaProducerOutput: {
    name: 'Kafka producer',
    category: 'network',
    summary: 'topic',
    shows: [
      show('Topic', 'topic'),
      show('Servers', joined(' ', 'directBootstrapServers', 'clusterName')),
      show('Key', fromField('keyField')),
      show('Message', fromField('messageField')),
    ],
  },
  KafkaConsumerInput: {
    name: 'Kafka consumer',
    category: 'network',
    summary: 'topic',
    usefulAlone: true,
    shows: [
      show('Topics', list('topic', leadingText)),
      show('Servers', joined(' ', 'directBootstrapServers', 'clusterName')),
      show('Consumer group', 'consumerGroup'),
      show('Runs per batch', 'transformationPath'),
      show('Returns the rows of', 'SUB_STEP'),
    ],
  },
  ZendeskInputTicketAudit: zendeskInput('ticket audits'),
  ZendeskInputOrganizations: zendeskInput('organizations'),
  ZendeskInputGroups: zendeskInput('groups'),
  ZendeskInputUsers: zendeskInput('users'),
  ZendeskInputTicketFields: zendeskInput('ticket fields'),
};
