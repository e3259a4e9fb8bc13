import type { XmlElement } from '../../../xml/element';
import { type Reader, vocabulary } from '../../vocabulary';
import { isOn, rows, value } from '../read/settings';
import type { Phrase } from './step-type';

export const FIELDS = 'fields/field';

export const {
  read,
  on,
  off,
  is,
  show,
  showCode,
  showTable,
  showOptions,
  when,
  choose,
  literal,
  firstOf,
  joined,
  phrased,
  decoded,
  eachOf,
  list,
  shortList,
  count,
  baseName,
} = vocabulary({ value, isOn, rows });

export function say(phrase: Phrase | undefined, element: XmlElement): string | undefined {
  return (typeof phrase === 'function' ? phrase(element) : phrase) || undefined;
}

export function fromField(path: string): Reader<XmlElement> {
  return phrased('from field $', path);
}

/** Kettle saves "no limit" as 0. */
export function unlessZero(path: string): Reader<XmlElement> {
  return decoded(path, { '0': '', '-1': '' });
}

export const typeOf = (path: string): Reader<XmlElement> => decoded(path, { None: '', '-': '' });

/** How a field is written in a file, where that is not the usual. Spoon fills in much that has no effect. */
export const textForm = joined(
  ', ',
  choose(is('type', 'String'), literal(''), phrased('format $', decoded('format', { '#': '' }))),
  choose(
    is('type', 'Number', 'BigNumber'),
    phrased('decimal sign "$"', decoded('decimal', { '.': '' })),
  ),
  decoded('trim_type', { none: '', both: 'trimmed', left: 'trimmed left', right: 'trimmed right' }),
  phrased('null as "$"', 'nullif'),
  phrased('default "$"', 'ifnull'),
);

export const typedFields = showTable('Fields', FIELDS, {
  Name: 'name',
  Type: typeOf('type'),
  Form: textForm,
});

export const connection = show('Connection', 'connection');
