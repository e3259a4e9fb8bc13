import type { Step } from '../../model/job';
import type { Field } from '../../model/rows';
import type { MappingView, StepView } from '../../protocol/views';
import { rangeIn } from '../../text/lines';
import { listed, quoted } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import { linesIn } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { shownName } from '../cards/cards';
import { shownExpression } from '../cards/field-list';

export function viewsOfStep({ hasMapping, readsXml }: Step): StepView[] {
  return [
    ...(hasMapping ? (['mapping'] as const) : []),
    ...(readsXml ? (['preview'] as const) : []),
  ];
}

export function mappingViewOf(
  document: JobDocument,
  id: string,
  project: Project,
): MappingView | undefined {
  const step = document.job?.steps.find((each) => each.id === id);
  const rows = rowsOf(document, project);
  const tables = step && rows?.of(step).mapping?.().tables;
  if (!rows || !tables) return undefined;
  const lines = linesIn(document);
  const all = tables.flatMap(({ entries }) => entries);
  const ids = new Map(all.map((entry, index) => [entry, index]));
  const idOfField = new Map<Field | undefined, number>(
    all.flatMap(({ field }, index) => (field ? [[field, index] as const] : [])),
  );
  return {
    title: shownName(step),
    tables: tables.map(({ side, name, notes, span, entries }) => ({
      side,
      name,
      notes,
      range: rangeIn(lines, span),
      entries: entries.map((entry) => {
        const { span: entrySpan, field, reads, ...shown } = entry;
        const unknown = reads.filter((read) => !read.field).map((read) => quoted(read.name));
        return {
          ...shown,
          id: ids.get(entry) ?? 0,
          expression: shownExpression(
            {
              name: field?.name ?? entry.name,
              expression: entry.expression,
            },
            redactorOf(project),
          ),
          range: rangeIn(lines, entrySpan),
          from: [...new Set(reads.flatMap((read) => idOfField.get(read.field) ?? []))],
          problem: unknown.length > 0 ? `There is no ${listed(unknown)}.` : undefined,
        };
      }),
    })),
  };
}
