// Gives a column of a query's result another name.
import { Refusal } from '../text/refusal';
import type { TextEdit } from '../text/span';
import { isName, itemsFrom, keyAt, tokenize, wordSet } from './tokens';

const LIST_ENDS = wordSet('from into where order union intersect except minus limit');

/** What can stand between SELECT and its first column. */
const MODIFIERS =
  /^(?:(?:all|distinct(?: on \( [^()]* \))?|(?:top|first|skip) (?:\( [^()]* \)|[^\s,.(]+)(?: percent)?(?: with ties)?|sql_\w+) (?!, |from |as |\. ))*/;

/** Most databases refuse these as a bare name, and they quote names in different ways. */
const RESERVED =
  wordSet(`all and as asc between by case check column create default delete desc distinct drop else end
  exists false for foreign from grant group having in index inner insert into is join key left like limit
  not null on or order outer primary references right select set table then to true union unique update
  user using values when where with`);

export function aliasEdit(sql: string, name: string, newName: string): TextEdit {
  const tokens = tokenize(sql);
  const isCalled = (word: string, token = tokens[-1]): boolean =>
    isName(token) && token?.text.toLowerCase() === word.toLowerCase();
  let depth = 0;
  const select = tokens.findIndex(({ key }) => {
    depth += key === '(' ? 1 : key === ')' ? -1 : 0;
    return depth === 0 && key === 'select';
  });
  const head = tokens.slice(select + 1, select + 40).map(({ key }) => `${key || '?'} `);
  const start = select + (MODIFIERS.exec(head.join(''))?.[0] ?? '').split(' ').length;
  const [item, second] = itemsFrom(tokens, start, LIST_ENDS).filter((each) =>
    isCalled(name, each.at(-1)),
  );
  const last = item?.at(-1);
  if (select < 0 || !item || !last || second)
    throw new Refusal(
      `The query does not list ${name} by itself. Rename it in a Select values step.`,
    );
  if (!/^[a-z_]\w*$/i.test(newName))
    throw new Refusal(
      'A query gives this field, so its name can only have letters, digits and underscores.',
    );
  if (RESERVED.has(newName.toLowerCase()))
    throw new Refusal(`A query gives this field, and SQL reserves the word ${newName}.`);
  // GROUP BY, ORDER BY and HAVING can go by the alias.
  const clause = tokens.findIndex(
    ({ key, start: at }) => at > last.end && /^(?:by|having)$/.test(key),
  );
  const isUsedLater = (word: string): boolean =>
    clause >= 0 &&
    tokens.some(
      (token, index) => index > clause && isCalled(word, token) && keyAt(tokens, index - 1) !== '.',
    );
  if (newName.toLowerCase() !== name.toLowerCase() && isUsedLater(newName))
    throw new Refusal(`The query uses ${newName} further on, which would then mean this field.`);
  if (item.length === 1 || item.at(-2)?.key === '.')
    return { span: { start: last.end, end: last.end }, text: ` AS ${newName}` };
  if (isUsedLater(name))
    throw new Refusal(`The query may use its alias ${name} further on. Rename it there first.`);
  const column = item.at(-3);
  const isOwnName =
    item.at(-2)?.key === 'as' &&
    column?.text === newName &&
    item.slice(0, -2).every((token) => token.key === '.' || isName(token));
  if (isOwnName) return { span: { start: column.end, end: last.end }, text: '' };
  const quote = Number(last.kind === 'name');
  return { span: { start: last.start + quote, end: last.end - quote }, text: newName };
}
