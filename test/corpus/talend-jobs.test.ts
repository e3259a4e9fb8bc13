// What a reader must be able to learn about some well-known public jobs. Skipped where they are absent.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stepCard } from '../../server/src/features/cards/cards';
import { cardToMarkdown } from '../../server/src/lsp/markdown';
import { open, ruleIds } from '../support/core';

const files = readdirSync(process.env.CORPUS, { recursive: true });

function read(name, skip) {
  const file = files.find((each) => each.endsWith(`${name}_0.1.item`));
  return file ? readFileSync(join(process.env.CORPUS, file), 'utf8') : skip();
}

test.for([
  [
    'readXMLFileCompleted',
    'tXMLMap_1',
    /customer \(loop\)[^]*row1\.payload:\/customer\/addresses\/home\/town/,
  ],
  ['writeXMLFileCompleted', 'tXMLMap_1', /home\n\s+line1 ← row1\.homeAddressLine1/],
  [
    'readComplexXMLCompleted',
    'tFileInputXML_3',
    /\/customer\/orders\/order\/items\/item[^]*orderNumber \| \.\.\/\.\.\/orderNumber/,
  ],
  [
    'writeComplexXMLCompleted',
    'tWriteXMLField_2',
    /orders\n {2}order \(loop\)\n {4}orderId ← orderId/,
  ],
  ['consumeSOAPCompleted', 'tESBConsumer_1', /cookbookWeatherService[^]*Operation:\*\* GetWeather/],
  ['consumeRestServiceCompleted', 'tRESTClient_1', /Method:\*\* GET[^]*geocode\/xml/],
  [
    'readWriteQueueCompleted',
    'tMomInput_1',
    /customerData[^]*ActiveMQ at localhost:61616[^]*Transacted:\*\* no/,
  ],
  ['losslessQueuesCompleted', 'tMomOutput_1', /losslessQueue[^]*ActiveMQ[^]*Transacted:\*\* yes/],
  ['extract_customers', 'tMap_1', /MD5\.getHashString\(/],
  ['extract_customers', 'tMap_2', /the rows that failed the inner join with row4 \(bk yesterday/],
  ['extract_json', 'tJSONDocSave_1', /customer_number\n {2}oder_info: .*\n(?: {4}\w+\n){6} {2}\}/],
])('%s: %s', ([name, component, expected], { skip }) => {
  const { job } = open(read(name, skip));
  const step = job.steps.find((each) => each.name === component);
  expect(cardToMarkdown(stepCard(job, step), () => '')).toMatch(expected);
});

test('the lossless queue is clean, until its commit is taken out', ({ skip }) => {
  const text = read('losslessQueuesCompleted', skip);
  expect(ruleIds(text)).toEqual([]);
  const withoutCommit = text
    .replace(/<node componentName="tMomCommit"[^]*?<\/node>/, '')
    .replace(/<connection [^>]*target="tMomCommit_1"[^]*?<\/connection>/, '');
  expect(ruleIds(withoutCommit)).toEqual(['uncommitted-transaction']);
});
