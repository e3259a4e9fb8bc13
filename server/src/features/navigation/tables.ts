// The table, column or procedure that a word in a step's settings or SQL names.
import { fact } from '../../model/details';
import type { Card } from '../../protocol/views';
import { type Span, touches } from '../../text/span';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import { settledDatasetsOf } from '../../workspace/queries/datasets';
import type { Project } from '../../workspace/queries/project';
import { definitionsOfDataset, layoutOfDataset } from '../../workspace/queries/tables';
import { linkGroup } from '../cards/cards';
import { datasetCard } from '../cards/data-cards';
import { type Place, targetOf } from './places';

const REACH = 200;
const MAX_LINKS = 8;

export function storedAt(
  document: JobDocument,
  offset: number,
  project: Project,
): { span: Span; places: Place[]; card: () => Card } | undefined {
  const { text, job } = document;
  const [summary, step] = [
    summaryOf(document),
    job?.steps.find(({ span }) => touches(span, offset)),
  ];
  const before = text.slice(Math.max(0, offset - REACH), offset);
  const start = before.search(/[\p{L}\p{N}_$]*$/u);
  const word =
    before.slice(start) + (/^[\p{L}\p{N}_$]*/u.exec(text.slice(offset, offset + REACH))?.[0] ?? '');
  if (!summary || !step || !word || /<\/?$/.test(before.slice(0, start))) return undefined;
  const span = {
    start: offset - before.length + start,
    end: offset - before.length + start + word.length,
  };
  const isNamed = ({ name }: { name: string }): boolean =>
    name.toLowerCase() === word.toLowerCase();
  const datasets = (step.datasets?.() ?? []).flatMap((use) =>
    /table|procedure/.test(use.kind) ? settledDatasetsOf(project).of(summary, use) : [],
  );

  const named = datasets.find(isNamed);
  if (named) {
    const all = definitionsOfDataset(named);
    const creations = all.filter(({ definition }) => !definition.drops);
    return {
      span,
      places: (creations.length > 0 ? creations : all).map(({ file, definition }) => ({
        file,
        span: definition.span,
      })),
      card() {
        const card = datasetCard(named, project);
        const cut = ({ label, links }: Card['links'][number]): Card['links'][number] => ({
          label,
          links:
            links.length > MAX_LINKS
              ? [
                  ...links.slice(0, MAX_LINKS),
                  { text: `${links.length - MAX_LINKS} more in the data graph` },
                ]
              : links,
        });
        return { ...card, links: card.links.map(cut) };
      },
    };
  }
  const columns = [...new Set(datasets)].flatMap((dataset) =>
    layoutOfDataset(dataset)
      .columns.filter(isNamed)
      .map((column) => ({ ...column, table: dataset.name })),
  );
  const [first] = columns;
  const links = columns.map((column) => ({
    text: column.table,
    note: column.file.name,
    target: targetOf(column),
  }));
  return (
    first && {
      span,
      places: columns,
      card: () => ({
        title: first.name,
        subtitle: 'Column',
        links: linkGroup('Of', links),
        details: fact('Type', first.type),
      }),
    }
  );
}
