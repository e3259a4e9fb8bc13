// The source of kettle.tmLanguage.json; `npm run grammar` writes that file.
import { embeddedPatterns, type Language } from './embedded';
import { captures, include, type Pattern, spelled } from './pattern';
import { BRACKET, COMMENT, ENTITY, TAG_NAME, tagPatterns } from './xml';

const LANGUAGES: readonly Language[] = ['sql', 'js', 'java'];
const PERCENTS = spelled('%').repeat(2);

// Any tag ends escaped code, not only its own end tag. The editor skips very long lines, and the
// end tag may have been on one.
const END_OF_TEXT = '<';
const END_OF_CDATA = String.raw`\]\]>|^\s*</(?:step|entry)>`;

function cdata(patterns: readonly Pattern[]): Pattern {
  return {
    begin: String.raw`(<!\[CDATA\[)`,
    end: String.raw`(\]\]>)|(?=${END_OF_CDATA})`,
    captures: captures('punctuation.definition.string.cdata.xml'),
    patterns,
  };
}

function codeElement(tags: string, language: Language): Pattern {
  return {
    begin: `(<)(${tags})(>)`,
    beginCaptures: captures(BRACKET, TAG_NAME, BRACKET),
    end: String.raw`(?=<(?!!\[CDATA\[))`,
    contentName: `meta.embedded.block.${language}`,
    patterns: [cdata([include(`${language}-in-cdata`)]), include(language)],
  };
}

/** For tags whose language depends on the type of their step, which Kettle saves before them. */
function afterType(types: string, code: Pattern): Pattern {
  return {
    begin: `(?=<type>(?:${types})</type>)`,
    end: '(?=</(?:step|entry)>)',
    patterns: [code, include('xml')],
  };
}

const repository: Record<string, Pattern> = {
  xml: {
    patterns: [
      COMMENT,
      cdata([include('variable')]),
      codeElement('sql|custom_sql', 'sql'),
      codeElement('jsScript_script', 'js'),
      codeElement('class_source', 'java'),
      ...tagPatterns([]),
      include('variable'),
      include('entity'),
    ],
  },
  variable: {
    name: 'variable.other.constant.kettle',
    match: [
      `${spelled('$')}${spelled('{')}[^<}'"]{1,200}?${spelled('}')}`,
      String.raw`${PERCENTS}[\w.-]{1,200}+${PERCENTS}`,
    ].join('|'),
  },
  entity: ENTITY,
};

for (const language of LANGUAGES) {
  repository[language] = { patterns: embeddedPatterns(language, END_OF_TEXT) };
  repository[`${language}-in-cdata`] = { patterns: embeddedPatterns(language, END_OF_CDATA) };
}

export const kettle = {
  name: 'Kettle',
  scopeName: 'text.xml.kettle',
  patterns: [
    afterType('EVAL|ScriptValueMod|ScriptValue', codeElement('script', 'js')),
    afterType('Janino', codeElement('formula_string', 'java')),
    afterType('JavaFilter', codeElement('condition', 'java')),
    include('xml'),
  ],
  repository,
};
