/** Returns a function that turns keys into ids, numbering a key that comes up again. */
export function idMaker(prefix: string): (key: string) => string {
  const seen = new Map<string, number>();
  return (key) => {
    const repeats = seen.get(key) ?? 0;
    seen.set(key, repeats + 1);
    return idOf(prefix, key) + (repeats > 0 ? `~${repeats}` : '');
  };
}

/** Has no punctuation from the file, so that an id is safe in markup and never looks like a secret. */
export function idOf(prefix: string, key: string): string {
  return `${prefix}-${key.replace(/[^a-z\d]/gi, (character) => `_${character.charCodeAt(0).toString(36)}_`)}`;
}
