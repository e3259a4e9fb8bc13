import { definitionsOf, nounOf } from '../../analysis/definitions';
import type { Definition, Hop, Job } from '../../model/job';
import { hopRole } from '../../protocol/hop-role';
import { groupBy } from '../../text/collections';
import type { Span } from '../../text/span';
import { capitalized, oneLine } from '../../text/wording';

export interface OutlineItem {
  readonly kind: Definition['symbol'] | 'hop' | 'group' | 'job';
  readonly name: string;
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

export function outlineOf(job: Job): OutlineItem[] {
  const byOwner = groupBy(definitionsOf(job), (definition) =>
    'owner' in definition ? definition.owner : undefined,
  );
  const itemOf = (definition: Definition): OutlineItem => {
    const { symbol, name, span, nameSpan } = definition;
    const isStep = symbol === 'step';
    const parts = isStep
      ? [definition.typeName, definition.label, definition.idle && 'does not run']
      : [nounOf(job, definition)];
    const children = isStep ? (byOwner.get(definition) ?? []).map(itemOf) : [];
    return {
      kind: symbol,
      name: oneLine(name) || '(unnamed)',
      detail: parts.filter(Boolean).join(', '),
      span,
      nameSpan,
      children,
    };
  };
  const hops = job.hops.map((hop) => hopItem(hop, byOwner.get(hop)?.[0]));
  const items = [
    ...(byOwner.get(undefined) ?? []).map(itemOf),
    ...grouped(`${capitalized(job.terms.hop)}s`, hops),
  ];
  return items.sort((a, b) => a.span.start - b.span.start);
}

/** In an export, each job is one item. */
export function outlineOfPart(job: Job): OutlineItem {
  const { span, nameSpan, kind: detail } = job;
  const name = oneLine(job.name) || '(unnamed)';
  return { kind: 'job', name, detail, span, nameSpan, children: outlineOf(job) };
}

/** Hops outnumber steps, so they are folded into one item. */
function grouped(name: string, children: readonly OutlineItem[]): OutlineItem[] {
  const [first, last] = [children[0], children.at(-1)];
  if (!first || !last) return [];
  const span = { start: first.span.start, end: last.span.end };
  return [
    { kind: 'group', name, detail: `${children.length}`, span, nameSpan: first.span, children },
  ];
}

function hopItem(hop: Hop, named: Definition | undefined): OutlineItem {
  const { from, to, enabled, span } = hop;
  const ends = oneLine(`${from.name} → ${to.name}`);
  const detail = [named ? ends : hopRole(hop), !enabled && 'disabled'].filter(Boolean).join(', ');
  return {
    kind: 'hop',
    name: oneLine(named?.name ?? '') || ends,
    detail,
    span,
    nameSpan: (named ?? { nameSpan: from.span }).nameSpan,
    children: [],
  };
}
