import { parse } from 'node:path';
import { valuesAt } from '../../xml/paths';
import type { Format } from '../format';
import { resolveCall } from './callees';
import { contentOf } from './content';
import { keysOf } from './document';
import { expandName } from './expansion';
import { readJob } from './job';
import { EXTENSIONS } from './names';
import { doubtAboutCall, followMove, pointCall } from './relinking';
import { isTag, rows, section } from './settings';
import { readShared } from './shared-files';
import { readTransformation } from './transformation';
import { BUILT_IN_VARIABLES } from './variables';

export const kettle: Format = {
  name: 'kettle',
  extensions: Object.values(EXTENSIONS),
  repeatedTags: [
    'log',
    'job-log-table',
    'jobentry-log-table',
    'channel-log-table',
    'connection',
    'slaveservers',
    'clusterschemas',
  ],
  readJobs(root, place) {
    if (isTag(root, 'transformation')) return [readTransformation(root, place)];
    if (isTag(root, 'job')) return [readJob(root, place)];
    if (!isTag(root, 'repository') || !(section(root, 'transformations') ?? section(root, 'jobs')))
      return undefined;
    return [
      ...rows(root, 'transformations/transformation').map((each) =>
        readTransformation(each, place),
      ),
      ...rows(root, 'jobs/job').map((each) => readJob(each, place)),
    ].map((job) => ({ ...job, isExported: true }));
  },
  identify(place) {
    const { name, ext } = parse(place.path ?? '');
    const kind = ext.toLowerCase() === EXTENSIONS.job ? 'job' : 'transformation';
    return { kind, name, address: { keys: keysOf(place) } };
  },
  contentOf,
  valuesAt,
  readShared,
  layout: {
    rootMarker: /\.kdb$|^(?:repository\.log|\.kettle|kettle\.properties)$/i,
    sharedFile: /\.kdb$|^(?:shared\.xml|kettle\.properties)$/i,
  },
  builtInVariables: BUILT_IN_VARIABLES,
  resolveCall,
  pointCall,
  doubtAboutCall,
  followMove,
  expandName,
};
