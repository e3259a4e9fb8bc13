// Sorts the settings of an item into the parts that a diff compares.
import {
  type Content,
  group,
  hopPart,
  leaf,
  notePart,
  type Part,
  type Sequence,
  type Setting,
  stepPart,
} from '../../../model/content';
import type { Hop, Job, Step } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { spanOf, startTagSpan, type XmlElement } from '../../../xml/element';
import type { Place } from '../../format';
import { settingsReader } from './content-settings';
import { variablesOf } from './context';
import { raw, readSettings } from './design';
import { readItem } from './item';
import { rootSubjobs } from './subjobs';

export function contentOf(root: XmlElement, job: Job | undefined, place: Place): Content {
  const settingsOf = settingsReader(root, job);
  const own = {
    subject: 'job',
    noun: job?.kind ?? 'file',
    key: '',
    name: job?.name ?? '',
  } as const;
  const span = startTagSpan(root);
  if (!job) return { parts: [{ ...own, body: group('', span, settingsOf(root)) }], sequences: [] };

  const process = root.children.find(({ start }) => start === job.span.start) ?? root;
  const byStart = new Map(process.children.map((child) => [child.start, child]));
  const taken = new Set<XmlElement>();
  const take = (element: XmlElement, known: RegExp): Setting[] => {
    taken.add(element);
    return settingsOf(element).filter(({ name }) => !known.test(name));
  };
  const at = (item: { span: Span }): XmlElement => byStart.get(item.span.start) as XmlElement;

  // A subjob's element only holds its title, so one that has lost its component says nothing.
  const subjobs = groupBy(childrenNamed(process, 'subjob'), (subjob) => {
    taken.add(subjob);
    return raw(readSettings(subjob), 'UNIQUE_NAME');
  });
  const steps = job.steps.map((step) => {
    const titles = subjobs.get(step.name)?.flatMap((subjob) => take(subjob, /^UNIQUE_NAME$/));
    const settings = [...take(at(step), /^UNIQUE_NAME$/), ...(titles ?? [])];
    return stepPart(step, job.terms.step, group('', step.span, settings));
  });

  const hops = job.hops.map((hop) => {
    const element = at(hop);
    const known = hop.columns
      ? /^(?:source|target|lineStyle|ACTIVATE|UNIQUE_NAME|label)$/
      : /^(?:source|target|lineStyle|ACTIVATE|UNIQUE_NAME)$/;
    const body = group('', hop.span, take(element, known));
    const name = hop.columns && attribute(element, 'label');
    return hopPart(hop, job.terms.hop, roleOf(hop, element), body, name);
  });

  const environments = childrenNamed(process, 'context');
  const contexts = environments.map((element): Part => {
    const name = attribute(element, 'name');
    const body = group('', startTagSpan(element), take(element, /^(?:name|variable)$/));
    return { subject: 'context', noun: 'context', key: name, name, body };
  });
  const variables = [...groupBy(variablesOf(environments), ({ name }) => name)].map(
    ([name, all]): Part => {
      const values = all.map(({ element, environment }) => ({
        ...group(environment, spanOf(element), take(element, /^name$/)),
        isRow: true,
      }));
      const body = { ...group(name, values[0]?.span ?? span, values), setsVariable: true };
      return { subject: 'parameter', noun: job.terms.parameter, key: name, name, body };
    },
  );

  const notes = job.notes.map((note) =>
    notePart(note.text, note.position, note.span, take(at(note), /^text$/)),
  );
  const rest = (element: XmlElement): Setting[] =>
    settingsOf({
      ...element,
      children: element.children.filter((child) => !taken.has(child) && child !== process),
    });
  const settings = [...new Set([root, process])]
    .flatMap(rest)
    .flatMap((setting) => (setting.name === 'parameters' ? setting.children : setting));
  return {
    parts: [
      { ...own, body: group('', span, settings) },
      ...steps,
      ...hops,
      ...contexts,
      ...variables,
      ...notes,
    ],
    sequences: sequencesOf(job, process),
    about: aboutOf(place, span),
  };
}

function roleOf({ kind, label, mergeOrder, columns }: Hop, link: XmlElement): string {
  if (kind === 'trigger') return label ?? kind;
  if (columns) return mergeOrder ? 'merged rows' : kind === 'main' ? 'rows' : kind;
  return /^(?:iterate|run-if)$/.test(kind) ? kind : `style ${attribute(link, 'lineStyle')}`;
}

function aboutOf(place: Place, span: Span): Setting | undefined {
  const { id, label, description, isDeleted } = readItem(place);
  if (!id) return undefined;
  return group('', span, [
    ...leaf('name', label, span),
    ...leaf('description', description, span),
    ...leaf('in the recycle bin', isDeleted ? 'yes' : 'no', span),
  ]);
}

function sequencesOf({ steps, hops, groups }: Job, process: XmlElement): Sequence[] {
  const itemOf = ({ key, name, span }: Step): Sequence['items'][number] => ({
    key,
    label: name,
    span,
  });
  const roots = [...(groups ? rootSubjobs(process, steps, hops) : [])].map(([phase, starts]) => ({
    key: `\n${phase}`,
    title: `the ${phase === 'Subjob' ? '' : `${phase.toLowerCase()} `}subjobs that no trigger starts`,
    items: starts.map(itemOf),
  }));
  const outputs = groupBy(
    hops.filter(({ enabled }) => enabled),
    ({ from }) => from.target,
  );
  const links = [...outputs].flatMap(([step, own]): Sequence | [] => {
    if (!step) return [];
    const items = own.map(({ to, variant = '', label, kind, span }) => ({
      key: `${to.key}\n${variant.split(' ', 2).join(' ')}`,
      label: to.name,
      remark: label ?? kind,
      span,
    }));
    return { key: step.key, title: `the links out of ${quoted(step.name)}`, items, step };
  });
  return [...roots, ...links].filter(({ items }) => items.length > 1);
}
