/** Takes the markers out of a fixture: «…» around each range of interest, and ▮ at the cursor. */
export function unmark(marked) {
  const spans = [];
  let text = '';
  let cursor;
  for (const piece of marked.split(/([«»▮])/)) {
    if (piece === '«') spans.push({ start: text.length });
    else if (piece === '»') spans.at(-1).end = text.length;
    else if (piece === '▮') cursor = text.length;
    else text += piece;
  }
  return { text, spans, cursor };
}

/** Zero-based, as in the protocol. */
export function positionOf(text, needle, shift = 0) {
  const offset = text.indexOf(needle);
  if (offset < 0) throw new Error(`${needle} is not in the text`);
  const lines = text.slice(0, offset + shift).split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
}
