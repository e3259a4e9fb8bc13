// JavaScript as Rhino reads it: whether it parses, and the names that it sets and reads.
import type * as Acorn from 'acorn';
import { lazy, perText } from '../text/collections';
import { type Decoded, decodedAgain, escapesIn } from '../text/decoded';
import type { Span, SyntaxFault } from '../text/span';

export interface Script {
  readonly fault?: SyntaxFault;
  /** Absent where they cannot all be known. */
  readonly names?: {
    readonly set: ReadonlySet<string>;
    /** Every place that names a variable. */
    readonly all: readonly (Span & { readonly name: string })[];
    readonly read: readonly (Span & { readonly name: string; readonly isCertain: boolean })[];
  };
}

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Most files have no script.
const acorn = lazy(() => require('acorn') as typeof Acorn);

/** XML literals and their operators, currency signs in names, and other forms that only Rhino has. */
const RHINO_ONLY =
  /[=(,:?]\s*<[\w>!?]|return\s+<|\.@|\w\.\.\w|\w::[\w*]|\.[*(]|\bxml\s+namespace|catch\s*\(\s*\w+\s+if\b|\blet\s*\(|\bnew\s+[\w.]+\s*(?:\([^()]*\)\s*)?\{|\[[^[\];]*\bfor\b|\byield\b|function\s*\([^)]*\)\s*[\w(]|(?:^|[;{}])\s*function\s*\(|(?!\$)\p{Sc}|\b(?:for|while)\s*\(.*\)\s*function\b/mu;
const HIDES_NAMES =
  /\b(?:eval|with|importPackage|importClass|JavaImporter|LoadScript\w+)\s*\(|\bthis\s*[[.]/;
const MAX_LENGTH = 200_000;

export const readScript = perText((code): Script => {
  if (code.length > MAX_LENGTH) return {};
  const { text, sourceSpan } = asScanned(code);
  let failure: { pos?: number; message: string } | undefined;
  for (const ecmaVersion of ['latest', 5] as const) {
    try {
      const tree = acorn().parse(text, {
        ecmaVersion,
        allowReturnOutsideFunction: true,
        allowReserved: ecmaVersion === 5,
      });
      return HIDES_NAMES.test(text) ? {} : { names: namesIn(tree, sourceSpan) };
    } catch (error) {
      failure ??= error as SyntaxError;
    }
  }
  const { pos, message = '' } = failure ?? {};
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*/g, '""');
  if (pos === undefined || !/^(?:Unexpected|Unterminated)/.test(message) || RHINO_ONLY.test(bare))
    return {};
  const start = Math.min(pos, text.trimEnd().length - 1);
  const word = /^(?:\w+|\S)/.exec(text.slice(pos))?.[0];
  const cause = message.startsWith('Unterminated')
    ? `a ${message.split(' ')[1] === 'regular' ? 'regular expression' : message.split(' ')[1]} is never closed`
    : word
      ? `${/^\W$/.test(word) ? `"${word}"` : 'this word'} is not expected here`
      : 'it ends too early';
  const span = sourceSpan({ start, end: start + (word?.length ?? 1) });
  return { fault: { ...span, text: `does not compile: ${cause}` } };
});

/** Rhino drops format characters before it scans, and has `for each`. */
function asScanned(code: string): Decoded {
  const text = code.replace(/\b(for\s+)each\b/g, '$1    ');
  const dropped = escapesIn(text, /(?!\ufeff)\p{Cf}/gu, () => '');
  return decodedAgain({ text, sourceSpan: (span) => span }, dropped);
}

type Node = Acorn.Node & Record<string, unknown>;

const BRANCHES = /^(?:consequent|alternate|cases|block|handler|body)$/;

function namesIn(tree: Acorn.Program, sourceSpan: Decoded['sourceSpan']): Script['names'] {
  const set = new Set<string>();
  const read: (Span & { name: string; isCertain: boolean })[] = [];
  const all: (Span & { name: string })[] = [];
  const stack = tree.body.map((node) => ({
    node: node as unknown as Node,
    sets: false,
    isCertain: true,
    isTried: false,
  }));
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, sets, isCertain } = next;
    if (node.type === 'Identifier') {
      const place = {
        name: String(node.name),
        ...sourceSpan({ start: node.start, end: node.end }),
      };
      all.push(place);
      if (sets) set.add(String(node.name));
      else if (!next.isTried) read.push({ ...place, isCertain });
    }
    for (const [key, value] of Object.entries(node)) {
      // A script can try for a name on purpose.
      const isTried = next.isTried || (key === 'block' && !!node.handler);
      if (key === 'label' || ((key === 'property' || key === 'key') && !node.computed)) continue;
      const isTarget =
        /^(?:id|params?)$/.test(key) ||
        (key === 'left' && /^(?:Assignment|ForIn|ForOf)/.test(node.type)) ||
        node.operator === 'typeof' ||
        (sets && node.type.endsWith('Pattern'));
      const isSkipped =
        BRANCHES.test(key) || (key === 'right' && node.type === 'LogicalExpression');
      for (const child of [value].flat())
        if (typeof (child as Node | null)?.type === 'string')
          stack.push({
            node: child as Node,
            sets: isTarget,
            isCertain: isCertain && !isSkipped,
            isTried,
          });
    }
  }
  return { set, all, read: read.reverse() };
}
