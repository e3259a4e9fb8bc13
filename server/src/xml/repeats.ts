// Design tools write the same settings and sections into every file. Each distinct one is checked
// and parsed once; from then on, a short stand-in takes the place of a whole run of them.
import { detached } from '../text/detached';
import { movedTo, type XmlElement } from './element';
import { OPAQUE_SECTION } from './problem';
import { buildTree } from './tree';
import { validate } from './validate';

/** Known elements with only blanks between them. */
interface Run {
  /** Where its stand-in is in the shortened text. */
  readonly offset: number;
  readonly elements: XmlElement[];
  /** Where it ends in the whole text. */
  end: number;
}

const STAND_IN = '<a/>';
const MAX_LEAF_LENGTH = 400;
const MAX_REMEMBERED_LENGTH = 8_000_000;

/** These only find candidates. Whether one is well-formed, the validator has said. */
const LEAF = /<[^<>!?/][^<>]*(?:(?<=\/)>|>[^<]*<\/[^<>]*>)/y;
const NO_MARKUP = new RegExp(String.raw`${OPAQUE_SECTION}|<\?[^]*?(?:\?>|$)`, 'y');
const BLANKS = /[ \t\r\n]*/y;

/** By their text. Offsets count from the start of that. */
const remembered = new Map<string, XmlElement>();
let rememberedLength = 0;

/** The root of a well-formed text, or nothing. `tags` are those of the sections that tend to repeat. */
export function readWellFormed(text: string, tags: readonly string[] = []): XmlElement | undefined {
  const runs: Run[] = [];
  const newLeaves = new Map<string, number>();
  const sectionStart = new RegExp(`<(${tags.join('|')})>`, 'y');
  let [shortened, copiedUpTo, sectionsEnd] = ['', 0, 0];
  for (let start = text.indexOf('<'), end; start >= 0; start = text.indexOf('<', end)) {
    let known: XmlElement | undefined;
    if ((end = endOf(LEAF, text, start))) {
      if (end - start <= MAX_LEAF_LENGTH) known = leafOf(text.slice(start, end), newLeaves);
    } else if (start >= sectionsEnd && endOf(sectionStart, text, start)) {
      const endTag = `</${text.slice(start + 1, sectionStart.lastIndex)}`;
      const found = text.indexOf(endTag, start);
      sectionsEnd = found < 0 ? text.length : found + endTag.length;
      known = found < 0 ? undefined : sectionOf(text.slice(start, sectionsEnd));
      end = known ? sectionsEnd : start + 1;
    } else {
      end = endOf(NO_MARKUP, text, start) || start + 1;
    }
    if (!known) continue;
    let run = runs.at(-1);
    if (!run || endOf(BLANKS, text, copiedUpTo) !== start) {
      shortened += text.slice(copiedUpTo, start);
      runs.push((run = { offset: shortened.length, elements: [], end }));
      shortened += STAND_IN;
    }
    run.elements.push(movedTo(known, text, start));
    run.end = copiedUpTo = end;
  }
  const root = parse(shortened + text.slice(copiedUpTo));
  const [whole, second] = root ? withRuns([root], runs, text) : [];
  return second ? undefined : whole;
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** A new leaf is read with the rest of its file, unless it keeps coming up there. */
function leafOf(slice: string, counts: Map<string, number>): XmlElement | undefined {
  const known = remembered.get(slice);
  if (known) return known;
  const count = (counts.get(slice) ?? 0) + 1;
  counts.set(slice, count);
  const element = count === 3 ? parse(slice) : undefined;
  return element && remember(element);
}

function sectionOf(slice: string): XmlElement | undefined {
  const known = remembered.get(slice);
  if (known) return known;
  const element = readWellFormed(slice);
  return element && remember(element);
}

function remember(element: XmlElement): XmlElement {
  if ((rememberedLength += element.end - element.start) > MAX_REMEMBERED_LENGTH) {
    remembered.clear();
    rememberedLength = 0;
  }
  const text = detached(element.source.slice(element.start, element.end));
  const copy = movedTo(element, text, -element.start);
  remembered.set(text, copy);
  return copy;
}

function parse(text: string): XmlElement | undefined {
  try {
    return validate(text) ? undefined : buildTree(text)[0];
  } catch {
    return undefined;
  }
}

/** Puts the runs in the place of their stand-ins, and learns the leaves that were new. */
function withRuns(
  roots: readonly XmlElement[],
  runs: readonly Run[],
  source: string,
): readonly XmlElement[] {
  let [next, shift] = [0, 0];
  const place = (elements: readonly XmlElement[]): readonly XmlElement[] => {
    const placed: XmlElement[] = [];
    for (const element of elements) {
      const run = runs[next];
      if (run?.offset === element.start) {
        for (const each of run.elements) placed.push(each);
        shift = run.end - element.end;
        next++;
      } else if (element.children.length === 0) {
        const leaf = movedTo(element, source, shift);
        placed.push(leaf);
        if (leaf.end - leaf.start <= MAX_LEAF_LENGTH) remember(leaf);
      } else {
        const [start, contentStart] = [element.start + shift, element.contentStart + shift];
        const children = place(element.children);
        placed.push({
          name: element.name,
          start,
          end: element.end + shift,
          contentStart,
          contentEnd: element.contentEnd + shift,
          children,
          source,
        });
      }
    }
    return placed;
  };
  return place(roots);
}
