import type { Span } from '../text/span';
import { blanked, OPAQUE_SECTION, type SyntaxProblem } from './problem';

const MARKER_LINES = /^(?:[<|>]{7}(?: .*)?|={7})$/gm;
const STRAY_MARKER = new RegExp(`${OPAQUE_SECTION}|^(<{7}(?: .*)?|>{7} .*)$`, 'gm');

/** Finds Git's conflict markers. `ourSide` is the text without them and without the other side. */
export function findConflict(
  text: string,
): { problem: SyntaxProblem; ourSide: string } | undefined {
  if (!/<<<<<<<|>>>>>>>/.test(text)) return undefined;
  const dropped = wholeConflicts(text);
  const span = dropped[0] ?? strayMarker(text);
  if (!span) return undefined;
  const message =
    'Unresolved merge conflict. The file cannot be loaded until it is resolved, as Resolve Job Conflicts does.';
  return {
    problem: { kind: 'conflict', span, message },
    ourSide: blanked(text, [span, ...dropped]),
  };
}

function wholeConflicts(text: string): Span[] {
  const dropped: Span[] = [];
  let opener: Span | undefined;
  let otherSideStart: number | undefined;
  for (const { 0: line, index } of text.matchAll(MARKER_LINES)) {
    const end = index + line.length;
    if (line.startsWith('<')) {
      opener = { start: index, end };
      otherSideStart = undefined;
    } else if (!line.startsWith('>')) {
      otherSideStart ??= index;
    } else if (opener && otherSideStart !== undefined) {
      dropped.push(opener, { start: otherSideStart, end });
      opener = undefined;
    }
  }
  return dropped;
}

/** What a half-finished resolution leaves. In code or a comment, a lone marker may be a banner. */
function strayMarker(text: string): Span | undefined {
  for (const { 1: marker, index } of text.matchAll(STRAY_MARKER)) {
    if (marker) return { start: index, end: index + marker.length };
  }
  return undefined;
}
