import { childrenNamed, localName } from '../../xml/attributes';
import type { Format } from '../format';
import { followMove, pointCall, resolveCall } from './callees';
import { contentOf } from './content';
import { addressOf, companionOf, isJobItem, readItem } from './item';
import { readJob } from './job';
import { expandName } from './rows/datasets';
import { valuesAt } from './setting-paths';
import { readShared } from './shared-items';

const JOB_ELEMENT = /<(?:\w+:)?(?:ProcessType|JobletProcess)\b/;

export const talend: Format = {
  name: 'talend',
  extensions: ['.item'],
  repeatedTags: ['parameters'],
  // Java routines, SQL templates, metadata and other programs' files are called .item too.
  claims: (text, place) => (/^\s*</.test(text) && JOB_ELEMENT.test(text)) || isJobItem(place),
  readJobs(root, place) {
    const [process] =
      localName(root) === 'ProcessType' ? [root] : childrenNamed(root, 'JobletProcess');
    return process && [readJob(root, process, place)];
  },
  identify(place) {
    const item = readItem(place);
    return { kind: 'job', name: item.label, address: addressOf(item, place, true) };
  },
  contentOf,
  valuesAt,
  readShared,
  layout: {
    rootMarker: /^talend\.project$/,
    generatedFolders: ['poms', '.Java', '.JETEmitters', '.metadata'],
    companionOf,
  },
  builtInVariables: [],
  resolveCall,
  pointCall,
  followMove,
  expandName,
};
