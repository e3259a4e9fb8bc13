import type { Format } from '../format';
import { readSharedConnections, sharingOf } from './connections';
import { readJob } from './job';
import { isTag } from './settings';
import { readTransformation } from './transformation';

export const kettle: Format = {
  extensions: ['.ktr', '.kjb'],
  repeatedTags: [
    'log',
    'job-log-table',
    'jobentry-log-table',
    'channel-log-table',
    'connection',
    'slaveservers',
    'clusterschemas',
  ],
  readJob(root) {
    if (isTag(root, 'transformation')) {
      return {
        job: readTransformation(root),
        sharing: sharingOf(root, 'info/shared_objects_file'),
      };
    }
    if (isTag(root, 'job')) {
      return { job: readJob(root), sharing: sharingOf(root, 'shared_objects_file') };
    }
    return undefined;
  },
  readSharedConnections,
};
