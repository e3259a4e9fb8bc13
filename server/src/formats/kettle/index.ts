import { parse } from 'node:path';
import { valuesAt } from '../../xml/paths';
import type { Format } from '../format';
import { mergeRules } from './edit/merging';
import { followMove, isTouchedByMove, survivesMove } from './edit/moving';
import { newFile } from './edit/new-steps';
import { doubtAboutCall, pointCall } from './edit/relinking';
import { resolveCall } from './project/callees';
import { expandName } from './project/expansion';
import { readShared } from './project/shared-files';
import { contentOf } from './read/content';
import { keysOf } from './read/document';
import { readJob } from './read/job';
import { logReader } from './read/log';
import { EXTENSIONS, type Kind } from './read/names';
import { isTag, rows, section } from './read/settings';
import { readTransformation } from './read/transformation';
import { BUILT_IN_VARIABLES } from './read/variables';

export const kettle: Format = {
  name: 'kettle',
  extensions: Object.values(EXTENSIONS),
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
    const { path = '' } = place;
    return { kind: kindOf(path), name: parse(path).name, address: { keys: keysOf(place) } };
  },
  newFile: (path) => newFile(kindOf(path), parse(path).name),
  contentOf,
  mergeRules,
  logReader,
  valuesAt,
  readShared,
  layout: {
    rootMarker: /\.kdb$|^(?:repository\.log|\.kettle|kettle\.properties)$/i,
    supportFile: /\.properties$/i,
    sharedFile: /\.kdb$|^(?:shared\.xml|kettle\.properties)$/i,
  },
  builtInVariables: BUILT_IN_VARIABLES,
  resolveCall,
  pointCall,
  doubtAboutCall,
  survivesMove,
  isTouchedByMove,
  followMove,
  expandName,
};

function kindOf(path: string): Kind {
  return path.toLowerCase().endsWith(EXTENSIONS.job) ? 'job' : 'transformation';
}
