import { type Span, touches } from '../text/span';
import type { JobDocument } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';
import { connectionCard, hopCard, jobCard, stepCard, valueCard } from './cards';
import { nameAt } from './symbols';
import type { Card } from './views';

export function hoverAt(
  document: JobDocument,
  offset: number,
  workspace: Workspace,
): { span: Span; card: Card } | undefined {
  const { job } = document;
  if (!job) return undefined;

  const name = nameAt(job, offset);
  const definition = name?.definition;
  if (name && definition?.symbol === 'step')
    return { span: name.span, card: stepCard(job, definition) };
  if (name?.symbol === 'connection') {
    const shared = workspace
      .sharedConnections(document)
      .all.filter(({ connection }) => connection.key === name.key);
    const card = connectionCard(
      job,
      definition?.symbol === 'connection' ? definition : undefined,
      shared,
    );
    return card && { span: name.span, card };
  }
  if (name && definition && definition.symbol !== 'connection' && definition.symbol !== 'step') {
    const named =
      'owner' in definition && !('symbol' in definition.owner) ? definition.owner : undefined;
    return { span: name.span, card: named ? hopCard(job, named) : valueCard(job, definition) };
  }

  const hop = job.hops.find(({ span }) => touches(span, offset));
  if (hop) return { span: hop.span, card: hopCard(job, hop) };
  const step = job.steps.find(({ typeSpan }) => touches(typeSpan, offset));
  if (step) return { span: step.typeSpan, card: stepCard(job, step) };
  return touches(job.nameSpan, offset) ? { span: job.nameSpan, card: jobCard(job) } : undefined;
}
