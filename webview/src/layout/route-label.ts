const MAX_LINES = 2;

/** No name is cut: a line breaks between two, or after a table's name, and the rest is counted. */
export function routeLines(
  names: readonly string[],
  width: number,
  widthOf: (text: string) => number,
): string[] {
  const linesOf = (count: number): string[] => {
    const rest = count < names.length ? ` +${names.length - count}` : '';
    const lines: string[] = [];
    for (const piece of (names.slice(0, count).join(', ') + rest).split(/(?<=, |: |\.| as )/)) {
      if (lines.length > 0 && widthOf(lines.at(-1) + piece) <= width)
        lines.push(lines.pop() + piece);
      else lines.push(piece);
    }
    return lines.map((line) => line.trimEnd());
  };
  let count = Math.min(names.length, 8);
  while (count > 1 && linesOf(count).length > MAX_LINES) count--;
  return linesOf(count);
}
