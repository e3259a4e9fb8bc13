/** V8 keeps a slice as a view of the whole text. Joining makes it copy only the slice. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}
