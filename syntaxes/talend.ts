// The source of talend.tmLanguage.json. In an item, all code is in attribute values.
import { embeddedPatterns } from './embedded';
import { captures, include, type Pattern } from './pattern';
import { ATTRIBUTE_NAME, ATTRIBUTES, COMMENT, ENTITY, tagPatterns } from './xml';

const END_OF_VALUE = '["<]';
const QUOTE = '&(?:quot|#34|#x22);';
const JAVA_FIELDS = 'TEXT|FILE|DIRECTORY|DBTABLE|MEMO_JAVA|MEMO_IMPORT|MEMO_MESSAGE';

function javaAttribute(names: string, ...inner: Pattern[]): Pattern {
  return {
    begin: `(${names})=(")`,
    beginCaptures: captures(ATTRIBUTE_NAME, 'string.quoted.xml'),
    end: '(")|(?=<)',
    endCaptures: captures('string.quoted.xml'),
    contentName: 'meta.embedded.block.java',
    patterns: [...inner, include('java')],
  };
}

/** The field attribute comes first in its tag, and tells what the value holds. */
function afterField(fields: string, value: Pattern): Pattern {
  return { begin: `(?=field="(?:${fields})")`, end: '(?=/?>|<)', patterns: [value, ...ATTRIBUTES] };
}

/** A query is a Java expression whose string literals hold the SQL. */
const SQL_LITERAL: Pattern = {
  begin: `(${QUOTE})`,
  end: `(?=${END_OF_VALUE})|(${QUOTE})`,
  captures: captures('string.quoted.double.java'),
  contentName: 'meta.embedded.block.sql',
  patterns: [
    { name: 'constant.character.escape.java', match: String.raw`\\(?:${QUOTE}|[\\a-z])` },
    include('sql'),
  ],
};

export const talend = {
  name: 'Talend',
  scopeName: 'text.xml.talend',
  patterns: [
    COMMENT,
    ...tagPatterns([
      afterField('MEMO_SQL', javaAttribute('value', SQL_LITERAL)),
      afterField(JAVA_FIELDS, javaAttribute('value')),
      javaAttribute('expression|expressionFilter'),
    ]),
    include('entity'),
  ],
  repository: {
    entity: ENTITY,
    variable: {
      name: 'variable.other.constant.talend',
      match: String.raw`(?<![\w.])(?:(?:context|Var)\.\w++(?!\()|globalMap\b)`,
    },
    java: { patterns: embeddedPatterns('java', END_OF_VALUE) },
    sql: { patterns: embeddedPatterns('sql', String.raw`${END_OF_VALUE}|(?<!\\)${QUOTE}`) },
  },
};
