/** Counts on from the number that the name ends in, or adds one. `taken` is in any case, and gets the new name. */
export function takeNextName(name: string, taken: Set<string>, separator = '_'): string {
  // In "Sales 2024" the number is no count.
  const [, stem = name + separator, last = '1'] = /^(.*\D)([1-9]\d{0,2})$/s.exec(name) ?? [];
  const folded = new Set([...taken].map((each) => each.toLowerCase()));
  let number = Number(last) + 1;
  while (folded.has(`${stem}${number}`.toLowerCase())) number++;
  taken.add(`${stem}${number}`);
  return `${stem}${number}`;
}
