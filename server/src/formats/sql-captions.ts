/** Only for a caption: the first name after a FROM that is outside brackets, or else inside them. */
export function queriedTable(query: string): string {
  let depth = 0;
  let nested = '';
  const tokens = /[()]|'[^']*'|\bfrom\s+((?:"[^"]*"|\[[^\]]*\]|[^\s,;()'])+)/gi;
  for (const [token, name] of withoutComments(query).matchAll(tokens)) {
    if (name && depth === 0) return unquoted(name);
    nested ||= name ?? '';
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  }
  return unquoted(nested);
}

/** On a card, a leading comment would hide the statement. */
export function withoutComments(statement: string): string {
  return statement.replace(/--.*|\/\*[^]*?(?:\*\/|$)/g, ' ');
}

function unquoted(name: string): string {
  return name.replace(/["`[\]]/g, '');
}
