// A card is what a hover shows, and what the graph's details pane shows.
import { basename } from 'node:path';
import { nounOf } from '../../analysis/definitions';
import { hopsInto, hopsOutOf } from '../../analysis/hops';
import { type Detail, fact, table } from '../../model/details';
import type { Connection, Hop, Job, Parameter, Step, Value } from '../../model/job';
import { hopRole } from '../../protocol/hop-role';
import type { Card, Link, LinkGroup } from '../../protocol/views';
import { capitalized, counted, listed } from '../../text/wording';
import type { SharedConnection } from '../../workspace/queries/sharing';

export function stepCard(job: Job, step: Step): Card {
  const copies = step.copies ? ` in ${step.copies} copies` : '';
  const group = job.groups?.find(({ steps }) => steps.includes(step));
  const runs =
    job.flow === 'control'
      ? 'Runs when the job reaches it.'
      : `Runs${copies}${group ? ` in ${group.title}` : ''}.`;
  const [inputs, outputs] =
    job.flow === 'control' ? ['Comes after', 'Leads to'] : ['Inputs', 'Outputs'];
  const tied = (job.ties ?? []).filter(({ from }) => from === step).map(({ to }) => stepLink(to));
  return {
    title: shownName(step) || '(unnamed)',
    subtitle: [step.typeName, step.label && step.name].filter(Boolean).join(' · '),
    status: step.idle ? `Does not run: ${step.idle.reason}.` : runs,
    isIdle: !!step.idle,
    description: step.description,
    links: [
      ...linkGroup(
        inputs,
        hopsInto(job, step).map((hop) => hopEndLink(hop, 'from')),
      ),
      ...linkGroup(
        outputs,
        hopsOutOf(job, step).map((hop) => hopEndLink(hop, 'to')),
      ),
      ...linkGroup('Used by', tied),
    ],
    details: step.describe().details,
  };
}

export function hopCard(job: Job, hop: Hop): Card {
  const link = (end: 'from' | 'to'): Link[] => [
    { ...hopEndLink(hop, end), note: hop[end].target?.label && hop[end].name },
  ];
  return {
    title: `${shownName(hop.from.target ?? hop.from) || '?'} → ${shownName(hop.to.target ?? hop.to) || '?'}`,
    subtitle: `${capitalized(hop.kind === 'always' ? 'unconditional' : hop.kind)} ${job.terms.hop}${hop.label && hop.describe && hop.kind !== 'run-if' ? ` · ${hop.label}` : ''}`,
    status: hop.enabled ? hop.meaning : `Disabled. When enabled: ${hop.meaning}`,
    isIdle: !hop.enabled,
    links: [...linkGroup('From', link('from')), ...linkGroup('To', link('to'))],
    details: hop.describe?.() ?? [],
  };
}

/** `own` is the file's definition, and `shared` are those of the same name in shared files. */
export function connectionCard(
  job: Job,
  own: Connection | undefined,
  shared: readonly SharedConnection[],
): Card | undefined {
  const connection = own ?? shared[0]?.connection;
  if (!connection) return undefined;
  const shown = own ?? shared.find(({ isPrivate }) => !isPrivate)?.connection;
  const files = [...new Set(shared.map(({ summary }) => basename(summary.path)))].join(', ');
  const users = job.references.flatMap(({ symbol, key, owner }) =>
    symbol === 'connection' && key === connection.key && owner ? [owner] : [],
  );
  const origin = own
    ? `Also defined in ${files}, which wins wherever that file is loaded.`
    : `Defined in ${files}.`;
  return {
    title: connection.name,
    subtitle: 'Database connection',
    status: files && origin,
    links: linkGroup('Used by', [...new Set(users)].map(stepLink)),
    details: shown?.describe().details ?? [],
  };
}

export function valueCard(job: Job, value: Parameter | Value): Card {
  const users = job.references.flatMap(({ target, owner }) =>
    target === value && owner ? [owner] : [],
  );
  const setter = 'owner' in value && 'symbol' in value.owner ? [stepLink(value.owner)] : [];
  const isParameter = value.symbol === 'parameter';
  return {
    title: value.name,
    subtitle: capitalized(nounOf(job, value)),
    description: isParameter ? value.description : undefined,
    links: [
      ...linkGroup('Set in', setter),
      ...linkGroup('Used by', [...new Set(users)].map(stepLink)),
    ],
    details: value.describe?.() ?? (isParameter ? parameterTable([value]) : []),
  };
}

function parameterTable(parameters: readonly Parameter[]): Detail[] {
  return table(
    'Parameters',
    ['Name', 'Default', 'Description'],
    parameters.map(({ name, defaultValue, description }) => [name, defaultValue, description]),
  );
}

export function jobCard(job: Job): Card {
  const used = new Set(job.references.map(({ target }) => target));
  const details: Detail[] = [
    ...(job.describe?.() ?? parameterTable(job.parameters)),
    ...table(
      'Order of execution',
      ['Group', 'Members'],
      (job.groups ?? []).map(({ title, steps }) => [title, listed(steps.map(shownName), 4)]),
    ),
    ...table(
      'Connections in use',
      ['Name', 'Database'],
      job.connections
        .filter((each) => used.has(each))
        .map((each) => [each.name, each.describe().summary]),
    ),
    ...job.notes.flatMap(({ text }) => fact('Note', text)),
  ];
  return {
    title: job.name || '(unnamed)',
    subtitle: capitalized(job.kind),
    status: `${counted(job.steps.length, job.terms.step)}, ${counted(job.hops.length, job.terms.hop)}.`,
    description: job.description,
    links: [],
    details,
  };
}

function hopEndLink(hop: Hop, end: 'from' | 'to'): Link {
  const { name, target } = hop[end];
  const role = hopRole(hop);
  const note = [
    target?.label && target.name,
    role,
    !hop.enabled && 'disabled',
    !target && 'missing',
  ]
    .filter(Boolean)
    .join(', ');
  return { ...(target ? stepLink(target) : { text: name || '?' }), note: note || undefined };
}

/** As on its card in the graph. */
export function shownName({ name, label }: Pick<Step, 'name' | 'label'>): string {
  return label ?? name;
}

export function stepLink(step: Step): Link {
  return { text: shownName(step), note: step.label && step.name, id: step.id, span: step.nameSpan };
}

export function linkGroup(label: string, links: readonly Link[]): LinkGroup[] {
  return links.length > 0 ? [{ label, links }] : [];
}
