// However a file was saved, the editor and the command line say the same as for the clean one.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { startServer } from '../../scripts/lsp-client';
import { decodeXml } from '../../server/src/xml/encoding';
import { etlLens, folderWith } from '../support/cli';

const server = await startServer();
afterAll(() => server.stop());

const declared = (text, encoding) => text.replace('UTF-8', encoding);
const FORMS = {
  'a byte order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'no declaration': (text) => text.replace(/^<\?xml.*\n/, ''),
  'one line': (text) => text.replace(/>\s*\n\s*</g, '><'),
  tabs: (text) => text.replace(/^ +(?=<)/gm, '\t'),
  CDATA: (text) => text.replace(/>([^<>&\n]+)<\//g, '><![CDATA[$1]]></'),
  comments: (text) => text.replace(/>\n(?= *<)/g, '><!-- <step> -->\n'),
  'single quotes': (text) => text.replace(/(?<=\s[\w:]+=)"([^"'<]*)"/g, "'$1'"),
  'Latin-1': (text) => Buffer.from(declared(text, 'ISO-8859-1'), 'latin1'),
  'UTF-16': (text) => Buffer.from(`\ufeff${declared(text, 'UTF-16')}`, 'utf16le'),
};

describe.each([
  ['examples/faults.ktr', (text) => text.replaceAll('Sort order', 'Trié order')],
  [
    'examples/talend/process/snapshot_customers_0.1.item',
    (text) => text.replace('target="tMap_1"', 'target="tMäp_1"'),
  ],
])('%s', (path, spoil) => {
  const [name, clean] = [basename(path), spoil(readFileSync(path, 'utf8'))];
  const checked = (folder) =>
    JSON.parse(etlLens(['check', name, '--format', 'json'], folder).stdout);

  test.each(Object.keys(FORMS))('with %s', async (form) => {
    const saved = FORMS[form](clean);
    const [original, folder] = [folderWith({ [name]: clean }), folderWith({ [name]: saved })];
    const [expected, found] = [checked(original), checked(folder)];
    expect(JSON.stringify(expected)).toMatch(/[éä]/);
    expect(found.map(({ message }) => message)).toEqual(expected.map(({ message }) => message));
    expect(etlLens(['diff', join(original, name), name], folder).status).toBe(0);

    const diagnostics = await server.open(
      pathToFileURL(join(folder, name)).href,
      decodeXml(Buffer.from(saved)),
    );
    expect(
      diagnostics.map(({ range: { start }, message }) => [
        start.line + 1,
        start.character + 1,
        message,
      ]),
    ).toEqual(found.map(({ line, column, message }) => [line, column, message]));
  });
});
