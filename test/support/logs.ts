// A small project whose step names repeat, and logs of it in the form that Kitchen writes.
import { always, entry, HERE, hop, info, job, runs, START, step, transformation } from './kettle';

const load = transformation(
  info('load'),
  step('Read', 'DataGrid', { fields: { field: { name: 'amount', type: 'String' } } }),
  step('Convert', 'SelectValues', { fields: { meta: { name: 'amount', type: 'Integer' } } }),
  step('Write'),
  hop('Read', 'Convert'),
  hop('Convert', 'Write'),
);
const onSuccess = (from, to) => hop(from, to, 'Y', { evaluation: 'Y', unconditional: 'N' });
const named = (name, ...parts) => job(START, ...parts).replace('>test<', `>${name}<`);

export const SHOP = {
  'customers.ktr': load,
  'orders.ktr': load,
  'all.kjb': named(
    'Load all',
    runs('Customers', `${HERE}/customers.ktr`),
    runs('Orders', `${HERE}/orders.ktr`),
    entry('Done'),
    always('START', 'Customers'),
    onSuccess('Customers', 'Orders'),
    onSuccess('Orders', 'Done'),
  ),
  'nightly.kjb': named('nightly', runs('Load', `${HERE}/all.kjb`), always('START', 'Load')),
};

export const kettleLog = (...lines) =>
  lines.map((line, index) => `2024/05/06 02:00:${10 + index} - ${line}\n`).join('');

const ended = (name, read, written, errors = 0) =>
  `${name}.0 - Finished processing (I=0, O=0, R=${read}, W=${written}, U=0, E=${errors})`;
const ERROR = 'Convert.0 - ERROR (version 9.3, build 1 from 2022-04-12 by ci) :';
const FAILURE = [
  `${ERROR} Unexpected error`,
  `${ERROR} org.example.ConversionException: `,
  'Convert.0 - "n/a" is no number',
  'Convert.0 - \tat org.example.Step.run(Step.java:331)',
].join('\n2024/05/06 02:00:19 - ');

const transformationRun = (fails) => [
  'load - Dispatching started for transformation [load]',
  ended('Read', 0, 5),
  ...(fails
    ? [FAILURE, ended('Convert', 5, 4, 1), ended('Write', 4, 4)]
    : [ended('Convert', 5, 5), ended('Write', 5, 5)]),
];

export const logOfLoad = (fails) =>
  kettleLog(
    'nightly - Starting entry [Load]',
    'Load all - Starting entry [Customers]',
    ...transformationRun(false),
    'Load all - Starting entry [Orders]',
    ...transformationRun(fails),
    `Load all - Finished job entry [Orders] (result=[${!fails}])`,
    `Load all - Finished job entry [Customers] (result=[${!fails}])`,
    `nightly - Finished job entry [Load] (result=[${!fails}])`,
  );

export const FAILED = logOfLoad(true);
