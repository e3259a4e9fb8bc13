import type { Definition, Hop, Job } from '../model/job';
import { masked } from '../model/secrets';
import type { Span } from '../text/span';
import { oneLine } from '../text/wording';
import { hopRole } from './hop-role';
import { definitionsOf } from './symbols';

export interface OutlineItem {
  readonly kind: Definition['symbol'] | 'hop' | 'group';
  readonly name: string;
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

export function outlineOf(job: Job): OutlineItem[] {
  const items = [...definitionsOf(job).map(definitionItem), ...groupHops(job)];
  return masked(items.sort((a, b) => a.span.start - b.span.start));
}

function definitionItem(definition: Definition): OutlineItem {
  const { symbol, name, span, nameSpan } = definition;
  const detail =
    symbol === 'step' ? definition.typeName + (definition.idle ? ', does not run' : '') : symbol;
  return { kind: symbol, name: oneLine(name) || '(unnamed)', detail, span, nameSpan, children: [] };
}

/** Hops outnumber steps, so they are folded into one item. */
function groupHops({ hops }: Job): OutlineItem[] {
  const [first] = hops;
  const last = hops.at(-1);
  if (!first || !last) return [];
  const span = { start: first.span.start, end: last.span.end };
  const children = hops.map(hopItem);
  return [
    { kind: 'group', name: 'Hops', detail: `${hops.length}`, span, nameSpan: first.span, children },
  ];
}

function hopItem(hop: Hop): OutlineItem {
  const { from, to, enabled, span } = hop;
  const detail = [hopRole(hop), !enabled && 'disabled'].filter(Boolean).join(', ');
  const name = oneLine(`${from.name} → ${to.name}`);
  return { kind: 'hop', name, detail, span, nameSpan: from.span, children: [] };
}
