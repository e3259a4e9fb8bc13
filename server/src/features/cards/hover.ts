import type { Job } from '../../model/job';
import type { Summary } from '../../model/summary';
import type { Card } from '../../protocol/views';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { sharedConnectionsOf } from '../../workspace/queries/sharing';
import { cardOf } from '../graph/graph';
import { fieldAt, fieldCard } from '../lineage/fields';
import { linkAt, type NameAt, nameAt } from '../navigation/symbols';
import { storedAt } from '../navigation/tables';
import { callCard, itemCard } from './call-cards';
import { connectionCard, hopCard, linkGroup, valueCard } from './cards';
import { variableCard } from './variable-card';

export function hoverAt(
  document: JobDocument,
  offset: number,
  project: Project,
): { span: Span; card: Card } | undefined {
  const [{ job }, summary] = [document, summaryOf(document)];
  if (!job || !summary) return undefined;
  const at = (span: Span, card: Card | undefined): ReturnType<typeof hoverAt> =>
    card && { span, card };

  const name = nameAt(job, offset);
  const field = name ? undefined : fieldAt(document, offset, project);
  const stored = name ? undefined : storedAt(document, offset, project);
  if (field) {
    const card = fieldCard(field, summary, project);
    const column = linkGroup(
      'Column of',
      stored?.card().links.find(({ label }) => label === 'Of')?.links ?? [],
    );
    return at(field.span, card && { ...card, links: [...card.links, ...column] });
  }
  const link = linkAt(job, offset);
  if (name?.definition?.symbol === 'step')
    return at(name.span, cardOf(document, name.definition.id, project));
  // In a path, the file says more than a variable that stands for the job's own folder.
  const isBuiltIn = !!name?.reference && 'isBuiltIn' in name.reference && name.reference.isBuiltIn;
  const named =
    name && !(link && isBuiltIn) && at(name.span, nameCard(job, summary, name, project));
  if (named) return named;
  if (link)
    return at(
      link.span,
      link.call ? callCard(link.call, summary, project) : itemCard(link.item, summary, project),
    );

  const hop = job.hops.find(({ span }) => touches(span, offset));
  if (hop) return at(hop.span, cardOf(document, hop.id, project));
  const step = job.steps.find(({ typeSpan }) => touches(typeSpan, offset));
  if (step) return at(step.typeSpan, cardOf(document, step.id, project));
  if (stored && !job.steps.some(({ nameSpan }) => touches(nameSpan, offset)))
    return at(stored.span, stored.card());
  return touches(job.nameSpan, offset)
    ? at(job.nameSpan, cardOf(document, undefined, project))
    : undefined;
}

function nameCard(job: Job, summary: Summary, name: NameAt, project: Project): Card | undefined {
  const { symbol, key, definition } = name;
  if (symbol === 'connection') {
    const own = definition?.symbol === 'connection' ? definition : undefined;
    return connectionCard(job, own, sharedConnectionsOf(summary, key, project));
  }
  if (symbol === 'parameter' && (definition ?? job.terms.hasFreeVariables))
    return variableCard(job, summary, name, project);
  if (!definition || !('owner' in definition)) return undefined;
  return 'symbol' in definition.owner ? valueCard(job, definition) : hopCard(job, definition.owner);
}
