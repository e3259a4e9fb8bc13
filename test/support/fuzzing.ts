// Edits a job at random through the real server, and asks it everything after each edit.
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { LSPErrorCodes } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { randomFrom } from './resaving';

const ODD_VALUES = [
  '',
  ' ',
  '${',
  '${A}',
  '%%',
  '"',
  '&quot;',
  '-1',
  '99999999999',
  'N',
  'Y',
  'true',
  '../..',
  '\\',
  '(',
  '*',
  '😀',
  '\r',
  '\r\n',
  '__proto__',
  'constructor',
];
const ODD_MARKUP = [
  '<',
  '>',
  '</',
  '/>',
  '&',
  '<!--',
  '-->',
  '<![CDATA[',
  ']]>',
  '<?',
  '\0',
  '\n<<<<<<< a\n',
  '\n=======\n',
  '\n>>>>>>> b\n',
];

const AT_CURSOR = {
  hover: {},
  definition: {},
  documentHighlight: {},
  completion: {},
  prepareRename: {},
  prepareCallHierarchy: {},
  references: { context: { includeDeclaration: true } },
  rename: { newName: 'renamed_1' },
};
const ON_DOCUMENT = ['documentSymbol', 'foldingRange', 'documentLink', 'codeLens'];

/** Most edits keep the XML whole, or nothing behind the parser would be reached. */
function editOf(text, original, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const place = () => Math.floor(random() * (text.length + 1));
  const matchOf = (pattern, source = text) => {
    pattern.lastIndex = Math.floor(random() * source.length);
    const { index = 0, 0: found = '' } = pattern.exec(source) ?? pattern.exec(source) ?? {};
    return { start: index, end: index + found.length, found };
  };
  const value = (source) => matchOf(/(?<=>)[^<>\s][^<>]*(?=<\/)|(?<==")[^"<]*(?=")/g, source);
  const element = (source) =>
    matchOf(/<([\w:-]+)(?:\s[^<>]*)?(?:\/>|(?<!\/)>[^]{0,20000}?<\/\1>)/g, source);
  const before = ({ start }) => ({ start, end: start });
  return pick([
    () => ({ ...value(text), text: value(original).found }),
    () => ({ ...value(text), text: pick(ODD_VALUES) }),
    () => ({ ...before(value(text)), text: pick(ODD_VALUES) }),
    () => ({
      ...matchOf(/(?<=<(?:name|type|from|to)>|(?:componentName|source|target)=")[^<"]*/g),
      text: matchOf(/(?<=<(?:name|type)>|(?:componentName|source)=")[^<"]*/g, original).found,
    }),
    () => ({ ...element(text), text: '' }),
    (chosen = element(text)) => ({ ...before(chosen), text: chosen.found }),
    () => ({ ...before(element(text)), text: element(original).found }),
    (start = place()) =>
      pick([
        { start, end: text.length, text: '' },
        { start, end: Math.min(text.length, start + 3), text: pick(ODD_MARKUP) },
        { start, end: start, text: original.substr(place(), 300) },
      ]),
  ])();
}

/** `fresh` is a second server, which only ever sees whole texts. */
export async function fuzz({ server, fresh }, path, original, seed, rounds) {
  const [uri, random] = [pathToFileURL(path).href, randomFrom(`${seed}`)];
  const close = (each) => each.notify(uri, 'textDocument/didClose', { textDocument: { uri } });
  let text = original;
  await server.open(uri, text);
  for (let round = 0; round < rounds; round++) {
    const previous = TextDocument.create(uri, '', 0, text);
    const edit = editOf(text, original, random);
    const range = { start: previous.positionAt(edit.start), end: previous.positionAt(edit.end) };
    // The library's own update miscounts lines where an edit joins a CR and an LF.
    const isSplit = /\r/.test(edit.text + text.charAt(edit.start - 1)) || text[edit.end] === '\n';
    text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
    const where = `${path}, seed ${seed}, round ${round}: ${JSON.stringify(edit).slice(0, 300)}`;
    await server.change(uri, isSplit ? { text } : { range, text: edit.text });
    await fresh.open(uri, text);
    const document = TextDocument.create(uri, '', 0, text);

    const ask = async (method, params) => {
      const [answer, freshAnswer] = await Promise.all(
        [server, fresh].map(({ connection }) =>
          connection
            .sendRequest(method, { uri, textDocument: { uri }, ...params })
            .catch((error) => {
              expect(error.code, `${where}: ${error.message}`).toBe(LSPErrorCodes.RequestFailed);
            }),
        ),
      );
      const plain = (result) =>
        JSON.stringify(result, (key, value) => (key === 'version' ? 0 : value));
      expect(plain(answer), `${method} after ${where}`).toBe(plain(freshAnswer));
      expect(strayPositions(answer, document), `${method} after ${where}`).toEqual([]);
      return answer;
    };
    for (const method of ON_DOCUMENT) await ask(`textDocument/${method}`);
    const whole = { start: document.positionAt(0), end: document.positionAt(text.length) };
    await ask('textDocument/codeAction', { range: whole, context: { diagnostics: [] } });
    for (const offset of [edit.start, edit.start + edit.text.length, random() * text.length])
      for (const [method, params] of Object.entries(AT_CURSOR))
        await ask(`textDocument/${method}`, {
          position: document.positionAt(Math.floor(offset)),
          ...params,
        });

    const { graph, notice } = await ask('etlLens/graph');
    const items = [...(graph?.nodes ?? []), ...(graph?.edges ?? [])];
    for (const { id } of items.filter(() => random() < 6 / items.length)) {
      const card = await ask('etlLens/card', { id });
      await ask('etlLens/fieldRoute', { id, name: card?.fields?.items[0]?.name ?? '' });
      for (const method of ['form', 'mapping', 'preview', 'rangeOfItem', 'callees'])
        await ask(`etlLens/${method}`, { id });
    }
    await ask('etlLens/review', { path, old: { text: original }, now: { text } });
    await close(fresh);
    if (notice) await server.change(uri, { text: (text = previous.getText()) });
  }
  await close(server);
}

function strayPositions(value, document) {
  if (typeof value !== 'object' || !value) return [];
  const uri =
    value.uri ??
    value.targetUri ??
    value.textDocument?.uri ??
    (value.path && pathToFileURL(value.path).href);
  if (uri && uri !== document.uri) return [];
  if (typeof value.character === 'number') {
    const { line, character } = document.positionAt(document.offsetAt(value));
    return line === value.line && character === value.character ? [] : [value];
  }
  const isBackwards =
    value.start?.line !== undefined &&
    document.offsetAt(value.start) > document.offsetAt(value.end);
  const parts = Object.entries(value).filter(
    ([key]) => !key.startsWith('file:') || key === document.uri,
  );
  return isBackwards ? [value] : parts.flatMap(([, part]) => strayPositions(part, document));
}
