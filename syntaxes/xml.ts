import { captures, include, type Pattern } from './pattern';

const NAME = String.raw`[\w:.-]++`;
export const BRACKET = 'punctuation.definition.tag.xml';
export const TAG_NAME = 'entity.name.tag.xml';
export const ATTRIBUTE_NAME = 'entity.other.attribute-name.xml';

export const COMMENT: Pattern = { name: 'comment.block.xml', begin: '<!--', end: '-->' };
export const ENTITY: Pattern = {
  name: 'constant.character.entity.xml',
  match: String.raw`&#?\w{1,20};`,
};

export const ATTRIBUTES: readonly Pattern[] = [
  { name: ATTRIBUTE_NAME, match: NAME },
  ...['"', "'"].map((quote) => ({
    name: 'string.quoted.xml',
    begin: quote,
    end: `${quote}|(?=<)`,
    patterns: [include('variable'), include('entity')],
  })),
];

export function tagPatterns(specialAttributes: readonly Pattern[]): Pattern[] {
  return [
    // Most tags are this simple, and one match is quicker than a region.
    {
      name: 'meta.tag.xml',
      match: `(</?)(${NAME})(/?>)`,
      captures: captures(BRACKET, TAG_NAME, BRACKET),
    },
    {
      begin: `(<[/?]?)(${NAME})`,
      beginCaptures: captures(BRACKET, TAG_NAME),
      end: '([/?]?>)|(?=<)',
      endCaptures: captures(BRACKET),
      patterns: [...specialAttributes, ...ATTRIBUTES],
    },
  ];
}
