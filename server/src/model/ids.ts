/** Returns a function that turns keys into ids, numbering a key that comes up again. */
export function idMaker(prefix: string): (key: string) => string {
  const seen = new Map<string, number>();
  return (key) => {
    const repeats = seen.get(key) ?? 0;
    seen.set(key, repeats + 1);
    return idOf(prefix, key) + (repeats > 0 ? `~${repeats}` : '');
  };
}

/** Holds no text from the file, so it is safe in markup and gives no secret away. */
export function idOf(prefix: string, key: string): string {
  // FNV-1a with two primes: a digest would cost more than reading the step.
  let [first, second] = [0x811c9dc5, 0x811c9dc5];
  for (let index = 0; index < key.length; index++) {
    first = Math.imul(first ^ key.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ key.charCodeAt(index), 0x5bd1e995);
  }
  return `${prefix}-${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`;
}
