// Design tools write the same settings into every file. Each distinct one is checked
// and parsed once. From then on it is left out of the text that the libraries get, as is an
// element that holds nothing else and whose two tags they have seen together.
import { detached } from '../text/detached';
import { movedTo, type XmlElement } from './element';
import { OPAQUE_SECTION } from './problem';
import { buildTree, MAX_DEPTH } from './tree';
import { validate } from './validate';

const MAX_LEAF_LENGTH = 400;
const MAX_REMEMBERED_LENGTH = 8_000_000;

/** These only find candidates. Whether one is well-formed, the validator says. */
const START_TAG = String.raw`<[^<>"'!?/][^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,999}>`;
const LEAF_OR_START = new RegExp(String.raw`${START_TAG}(?:(?<=/>)|[^<]*</[^<>]*>|)`, 'y');
const END_TAG = /<\/[^<>]*>/y;
const TEXT = new RegExp(String.raw`${OPAQUE_SECTION}|<\?[^]*?(?:\?>|$)|[^<]+`, 'y');

/** By their text. Offsets count from the start of that. */
const remembered = new Map<string, XmlElement>();
let rememberedLength = 0;

/** The root of a well-formed text, or nothing. */
export function readWellFormed(text: string): XmlElement | undefined {
  const shortening = new Shortening(text);
  if (!shortening.run()) return parse(text);
  const root = parse(shortening.rest);
  return root && restored(root, shortening.pieces, text);
}

/** A stretch of the text that the libraries get. */
interface Piece {
  /** Where it is in the shortened text, and how much later in the whole. */
  readonly offset: number;
  readonly shift: number;
  /** The elements that were left out before it. */
  readonly after: readonly XmlElement[];
}

/** An element whose end tag is still to come. */
interface Unfinished {
  readonly start: number;
  readonly tag: string;
  /** Its children since the last piece. */
  known: XmlElement[];
}

class Shortening {
  rest = '';
  readonly pieces: Piece[] = [];
  private readonly open: Unfinished[] = [];
  /** How many of those have their start tag in the rest. */
  private kept = 0;
  private readonly newLeaves = new Map<string, number>();

  constructor(private readonly text: string) {}

  /** False for markup that these patterns cannot follow. */
  run(): boolean {
    const { text, open } = this;
    for (let start = 0, end; start < text.length; start = end) {
      const from = start;
      if (open.length > 0) while (isBlank(text.charCodeAt(start))) start++;
      if (text[start + 1] === '/' && text[start] === '<') {
        if (!(end = endOf(END_TAG, text, start)) || open.length === 0) return false;
        this.close(start, end);
      } else if ((end = endOf(LEAF_OR_START, text, start))) {
        const slice = text.slice(start, end);
        const known = open.length > 0 && slice.length <= MAX_LEAF_LENGTH && remembered.get(slice);
        if (known) this.leaveOut(movedTo(known, text, start));
        else if (slice.endsWith('/>') || slice.includes('</')) this.addLeaf(start, slice);
        else open.push({ start, tag: slice, known: [] });
        if (open.length >= MAX_DEPTH - 1) return false;
      } else if ((end = endOf(TEXT, text, start))) {
        // The blank keeps two texts from forming an entity or a "]]>".
        this.keep(from, text.slice(from, end) + (open.length > 0 ? ' ' : ''));
      } else return false;
    }
    return open.length === 0;
  }

  private addLeaf(start: number, slice: string): void {
    const known = this.open.length > 0 && this.learnt(slice);
    if (known) this.leaveOut(movedTo(known, this.text, start));
    else this.keep(start, slice);
  }

  private close(contentEnd: number, end: number): void {
    const { text: source, open } = this;
    const { start, tag, known: children } = open.at(-1) as Unfinished;
    const endTag = source.slice(contentEnd, end);
    const hollow =
      open.length > Math.max(1, this.kept) &&
      (remembered.get(tag + endTag) ?? this.learnt(tag + endTag));
    if (!hollow) this.keep(contentEnd, endTag);
    open.pop();
    this.kept = Math.min(this.kept, open.length);
    if (!hollow) return;
    const contentStart = start + tag.length;
    this.leaveOut({ name: hollow.name, start, end, contentStart, contentEnd, children, source });
  }

  private leaveOut(element: XmlElement): void {
    this.open[this.open.length - 1]?.known.push(element);
  }

  private keep(start: number, slice: string): void {
    const { open } = this;
    for (; this.kept < open.length; this.kept++) {
      const { start, tag } = open[this.kept] as Unfinished;
      this.addPiece(start, tag, open[this.kept - 1]);
    }
    this.addPiece(start, slice, open.at(-1));
  }

  private addPiece(start: number, slice: string, parent: Unfinished | undefined): void {
    const offset = this.rest.length;
    this.pieces.push({ offset, shift: start - offset, after: parent?.known ?? [] });
    this.rest += slice;
    if (parent) parent.known = [];
  }

  /** A new leaf is read with the rest of its file, unless it keeps coming up there. */
  private learnt(slice: string): XmlElement | undefined {
    if (slice.length > MAX_LEAF_LENGTH) return undefined;
    const count = (this.newLeaves.get(slice) ?? 0) + 1;
    this.newLeaves.set(slice, count);
    const element = count === 3 ? parse(slice) : undefined;
    return element && remember(element);
  }
}

function isBlank(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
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

/** Puts back what was left out, and learns the leaves that were new. */
function restored(root: XmlElement, pieces: readonly Piece[], source: string): XmlElement {
  let [next, shift] = [0, 0];
  const passTo = (offset: number, siblings: XmlElement[]): void => {
    for (let piece; (piece = pieces[next]) && piece.offset <= offset; next++) {
      for (const element of piece.after) siblings.push(element);
      shift = piece.shift;
    }
  };
  const place = (element: XmlElement, siblings: XmlElement[]): XmlElement => {
    passTo(element.start, siblings);
    const [start, contentStart] = [element.start + shift, element.contentStart + shift];
    const children: XmlElement[] = [];
    for (const child of element.children) children.push(place(child, children));
    passTo(element.end - 1, children);
    if (element.children.length === 0 && element.end - element.start <= MAX_LEAF_LENGTH)
      remember(element);
    const [end, contentEnd] = [element.end + shift, element.contentEnd + shift];
    return { name: element.name, start, end, contentStart, contentEnd, children, source };
  };
  return place(root, []);
}
