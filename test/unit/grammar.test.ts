import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, describe, expect, test } from 'vitest';
import { unmark } from '../support/markers';

const require = createRequire(import.meta.url);
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');
const shipped = (name) => JSON.parse(readFileSync(`syntaxes/${name}.tmLanguage.json`, 'utf8'));
const grammars = {};

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => shipped(scope.split('.').at(-1)),
  });
  for (const name of ['kettle', 'talend'])
    grammars[name] = await registry.loadGrammar(`text.xml.${name}`);
});

/** The scopes at the cursor. Like VS Code, it skips lines that are longer than `maxLineLength`. */
function scopes(marked, maxLineLength = 20_000, grammar = grammars.kettle) {
  const { text, cursor } = unmark(marked);
  let [state, lineStart] = [textmate.INITIAL, 0];
  for (const line of text.split('\n')) {
    const result =
      line.length > maxLineLength ? { ruleStack: state } : grammar.tokenizeLine(line, state);
    if (cursor <= lineStart + line.length) {
      return result.tokens
        .findLast(({ startIndex }) => startIndex <= cursor - lineStart)
        .scopes.slice(1)
        .join(' ');
    }
    [state, lineStart] = [result.ruleStack, lineStart + line.length + 1];
  }
}

test.each([
  ['<▮name>x</name>', 'entity.name.tag'],
  ['<a b="▮c"/>', 'string.quoted'],
  ['<a>x/$▮{DIR}</a>', 'variable.other'],
  ['<a>%%▮java.io.tmpdir%%</a>', 'variable.other'],
  ['<a>&#x24;&#x7b;▮DIR&#x7d;</a>', 'variable.other'],
  ['<sql>▮select 1</sql>', 'keyword.other.sql'],
  ['<sql>a = &apos;▮from&apos;</sql>', 'string.quoted.single.sql'],
  ['<sql>a = &#x27;x&#x27; ▮and b</sql>', 'keyword.other.sql'],
  ["<sql>a = '$▮{X}'</sql>", 'variable.other'],
  ['<sql>-- note&#xa;▮FROM t</sql>', 'keyword.other.sql'],
  ['<sql>&#47;* a\n▮from *&#47;</sql>', 'comment.block.sql'],
  ['<jsScript_script>a = "\\""; ▮var b</jsScript_script>', 'keyword.other.js'],
  [
    '<class_source><![CDATA[s = "</a>"; if (a < b) ▮return;]]></class_source>',
    'keyword.other.java',
  ],
  ['<entry><type>EVAL</type>\n<script>▮var a</script></entry>', 'keyword.other.js'],
  [
    '<step><type>Janino</type>\n<formula><formula_string>▮new A()</formula_string>',
    'keyword.other.java',
  ],
])('%j is %s', (marked, scope) => {
  expect(scopes(marked)).toContain(scope);
});

test('a script is only JavaScript in the types that run it as such', () => {
  expect(
    scopes(
      '<entry><type>EVAL</type></entry><entry><type>SHELL</type><script>▮var</script></entry>',
    ),
  ).toBe('');
});

describe('embedded code never leaks', () => {
  const openers = ["'", '"', '&apos;', '-- x', '// x', '/*', '"\\', '${', '%%'];
  const wrappers = [
    '<sql>$</sql>',
    '<jsScript_script>$</jsScript_script>',
    '<class_source><![CDATA[$]]></class_source>',
  ];
  test.each(
    wrappers.flatMap((wrapper) =>
      openers.map((opener) => wrapper.replace('$', () => `a ${opener}`)),
    ),
  )('%s', (element) => {
    expect(scopes(`${element}<name>▮select</name>`)).toBe('');
    expect(scopes(`${element}\n<name>▮select</name>`)).toBe('');
  });

  test('even when its end tag is on a line that the editor skips', () => {
    expect(scopes(`<sql>'open\n${'x'.repeat(100_000)}</sql>\n<name>▮select</name>`)).toBe('');
  });

  test.each(['select a, ', '${', '%%a', "'", 'x', '&#x24;'])(
    'a 100 kB line of %j is tokenized to its end',
    (piece) => {
      expect(
        scopes(`<sql>${piece.repeat(100_000 / piece.length)}</sql><name>▮select</name>`, Infinity),
      ).toBe('');
    },
  );
});

describe('Talend', () => {
  const inItem = (marked) => scopes(marked, Infinity, grammars.talend);
  const setting = (field, value) =>
    `<elementParameter field="${field}" name="N" value="${value}"/>`;

  test.each([
    [setting('MEMO_SQL', '&quot;a \\&quot;b\\&quot;&#xA;▮FROM t&quot;'), 'keyword.other.sql'],
    [
      setting('MEMO_SQL', "&quot;a = '&quot; + context.▮day + &quot;'&quot;"),
      'java variable.other',
    ],
    [setting('MEMO_JAVA', '// note&#xA;▮if (a > b)'), 'keyword.other.java'],
    [setting('FILE', '&quot;▮if&quot;'), 'string.quoted.double.java'],
    [setting('CLOSED_LIST', '▮new'), 'string.quoted.xml'],
    ['<mapperTableEntries expression="▮Var.sum"/>', 'variable.other'],
  ])('%j is %s', (marked, scope) => {
    expect(inItem(marked)).toContain(scope);
  });

  test.each(['&quot;', "&quot;'", '&quot;-- a', '/*', '&quot;\\', 'x'.repeat(300_000)])(
    'code never leaks past its attribute: %#',
    (value) => {
      expect(
        inItem(`${setting('MEMO_SQL', value)}${setting('MEMO_JAVA', value)}<a>▮select</a>`),
      ).toBe('');
    },
  );
});
