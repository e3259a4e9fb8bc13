import type { Connection } from 'vscode-languageserver';
import { cardOf, graphOf, spanOfItem } from '../features/graph';
import { itemAt } from '../features/symbols';
import type { OpenDocument, OpenDocuments } from './open-documents';
import type { CustomRequests, ParamsOf, ResultOf } from './requests';

export function serveGraphRequests(connection: Connection, documents: OpenDocuments): void {
  const serve = <Method extends keyof CustomRequests>(
    method: Method,
    handle: (open: OpenDocument, params: ParamsOf<Method>) => ResultOf<Method> | undefined,
  ): void => {
    connection.onRequest(method, (params: ParamsOf<Method>): unknown => {
      const open = documents.get(params.uri);
      return (open && handle(open, params)) ?? null;
    });
  };

  serve('etlLens/graph', (open) => graphOf(open.document, open.findings));

  serve('etlLens/card', ({ document: { job } }, { id }) => job && cardOf(job, id));

  serve('etlLens/rangeOfItem', (open, { id }) => {
    const { job, xml } = open.document;
    const span = id === undefined ? xml.problem?.span : job && spanOfItem(job, id);
    return span && open.rangeOf(span);
  });

  serve('etlLens/itemAt', (open, { position }) => {
    const { job } = open.document;
    return job && itemAt(job, open.offsetAt(position))?.id;
  });
}
