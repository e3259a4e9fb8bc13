import { childrenNamed, localName } from '../../xml/attributes';
import type { Format } from '../format';
import { isJobItem } from './item';
import { readJob } from './job';

const JOB_ELEMENT = /<(?:\w+:)?(?:ProcessType|JobletProcess)\b/;

export const talend: Format = {
  extensions: ['.item'],
  repeatedTags: ['parameters'],
  // Java routines, SQL templates, metadata and other programs' files are called .item too.
  claims: (text, place) => (/^\s*</.test(text) && JOB_ELEMENT.test(text)) || isJobItem(place),
  readJob(root, place) {
    const [process] =
      localName(root) === 'ProcessType' ? [root] : childrenNamed(root, 'JobletProcess');
    return process && { job: readJob(root, process, place) };
  },
};
