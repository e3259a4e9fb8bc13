const collator = new Intl.Collator(undefined, { numeric: true });

/** A click on a heading sorts by its column: numbers from the largest, text from the start. */
export function makeSortable(table: HTMLTableElement): void {
  const [body, headings] = [table.tBodies[0], [...table.querySelectorAll('th')]];
  for (const [column, heading] of headings.entries()) {
    heading.addEventListener('click', () => {
      const rows = [...(body?.rows ?? [])].map((row) => {
        const cell = row.cells[column];
        return { row, key: cell?.dataset.sort ?? cell?.textContent ?? '' };
      });
      const isDescending = heading.ariaSort
        ? heading.ariaSort === 'ascending'
        : rows.every(({ key }) => /^\d+$/.test(key));
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isDescending ? 'descending' : 'ascending';
      rows.sort((a, b) => collator.compare(a.key, b.key) * (isDescending ? -1 : 1));
      for (const { row } of rows) body?.append(row);
    });
  }
}
