import { basename } from 'node:path';
import { declarationsOf, type Summary } from '../../model/summary';
import { uniqueBy } from '../../text/collections';
import type { Span } from '../../text/span';
import type { Project } from '../../workspace/queries/project';
import type { Place } from './places';

export interface ProjectSymbol extends Place {
  readonly name: string;
  readonly kind: 'job' | 'step' | 'connection' | 'parameter';
  readonly container: string;
}

const MAX_SYMBOLS = 500;

/** The letters of the query must come in order. Closer matches come first, and jobs before what is in them. */
export function findSymbols(query: string, project: Project): ProjectSymbol[] {
  const wanted = query.toLowerCase().replace(/\s+/g, '');
  const ranked: ProjectSymbol[][] = Array.from({ length: 6 }, () => []);
  const offer = (
    file: Summary,
    kind: ProjectSymbol['kind'],
    { name, span }: { name: string; span: Span },
  ): void => {
    const closeness = closenessOf(name.toLowerCase().replace(/\s+/g, ''), wanted);
    const list =
      name.trim() && closeness !== undefined && ranked[closeness * 2 + Number(kind !== 'job')];
    if (list && list.length < MAX_SYMBOLS)
      list.push({ file, span, name, kind, container: basename(file.path) });
  };
  for (const file of [...project.jobs(), ...project.all().filter(({ isJob }) => !isJob)]) {
    if (file.isJob || file.address.id) offer(file, 'job', { name: file.name, span: file.nameSpan });
    for (const step of file.steps) offer(file, 'step', step);
    for (const each of file.connections) if (each.isDefinition) offer(file, 'connection', each);
    for (const each of uniqueBy(declarationsOf(file), ({ name }) => name))
      offer(file, 'parameter', each);
  }
  return ranked
    .flat()
    .slice(0, MAX_SYMBOLS)
    .map((symbol) => ({ ...symbol, name: symbol.name }));
}

function closenessOf(name: string, wanted: string): number | undefined {
  if (name.includes(wanted)) return name.startsWith(wanted) ? 0 : 1;
  let position = 0;
  for (const letter of wanted)
    if ((position = name.indexOf(letter, position) + 1) === 0) return undefined;
  return 2;
}
