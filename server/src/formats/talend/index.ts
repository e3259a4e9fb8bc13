import { childrenNamed, localName } from '../../xml/attributes';
import type { Format } from '../format';
import { mergeRules } from './edit/merging';
import { followMove, pointCall, resolveCall } from './project/callees';
import { readShared } from './project/shared-items';
import { contentOf } from './read/content';
import { expandName } from './read/datasets';
import { addressOf, companionOf, isJobItem, readItem } from './read/item';
import { readJob } from './read/job';
import { logReader } from './read/log';
import { valuesAt } from './read/setting-paths';

const JOB_ELEMENT = /<(?:\w+:)?(?:ProcessType|JobletProcess)\b/;

export const talend: Format = {
  name: 'talend',
  extensions: ['.item'],
  // Java routines, SQL templates, metadata and other programs' files are called .item too.
  claims: (text, place) =>
    (/^\s*</.test(text) && JOB_ELEMENT.test(text)) || (isJobItem(place) ?? hasLostItsKind(text)),
  whyUnread(text) {
    if (!/^\s*</.test(text)) return undefined;
    if (/<(?:\w+:)?Test(?:Container|Case)\w*[\s/>]/i.test(text))
      return 'it is a test case, which ETL Lens does not read';
    return /<\w+ componentName=/.test(text)
      ? 'ETL Lens does not read this kind of design'
      : undefined;
  },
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
  mergeRules,
  logReader,
  valuesAt,
  readShared,
  layout: {
    rootMarker: /^talend\.project$/,
    supportFile: /\.properties$/i,
    generatedFolders: ['poms', '.Java', '.JETEmitters', '.metadata'],
    companionOf,
    pictureExtension: '.screenshot',
  },
  builtInVariables: [],
  resolveCall,
  pointCall,
  followMove,
  expandName,
};

/** Empty, a pointer of Git LFS, or cut off before the first tag that would tell. */
function hasLostItsKind(text: string): boolean {
  if (/^\s*<(?:[?\w]|$)/.test(text)) return !/<(?![?!]|xmi:XMI\b)[\w:.-]+[\s/>]|<\/|\/>/.test(text);
  return !text.trim() || text.startsWith('version https://git-lfs');
}
