// The words of the product's own types and rule ids, which no password may turn into a mask.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { RULES } from '../server/src/rules';
import { LEAST_LENGTH } from '../server/src/secrets/recurrences';

/** Those of the Language Server Protocol. */
const OF_THE_PROTOCOL = ['quickfix', 'refactor', 'rewrite', 'extract', 'markdown', 'plaintext'];

export function ownWords(): string[] {
  const paths = ['server/src/model', 'server/src/protocol'].flatMap((folder) =>
    readdirSync(folder).map((name) => `${folder}/${name}`),
  );
  const members = paths.flatMap((path) =>
    membersIn(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest)),
  );
  const words = [...members, ...RULES.map(({ id }) => id), ...OF_THE_PROTOCOL].flatMap(
    (member) => member.toLowerCase().match(/[a-z]+/g) ?? [],
  );
  return [...new Set(words)].filter(({ length }) => length >= LEAST_LENGTH).sort();
}

/** The strings of literal types, and of the lists that such types are made from. */
function membersIn(node: ts.Node): string[] {
  const own = ts.isLiteralTypeNode(node)
    ? [node.literal]
    : ts.isArrayLiteralExpression(node)
      ? [...node.elements]
      : [];
  const members = own.filter(ts.isStringLiteral).map(({ text }) => text);
  node.forEachChild((child) => void members.push(...membersIn(child)));
  return members;
}
