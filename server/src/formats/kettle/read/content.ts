// Sorts the settings of a file into the parts that a diff compares.
import {
  type Content,
  group,
  hopPart,
  isEmpty,
  notePart,
  type Part,
  type Sequence,
  type Setting,
  stepPart,
} from '../../../model/content';
import type { Hop, HopKind, Job, Step } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { settingsOfFile } from './content-settings';
import { copyNumberOf, foldCase } from './names';

/** The model has these already, with their defaults filled in. */
const HOP_TAGS = /^(?:from|to)(?:_nr)?$|^(?:enabled|evaluation|unconditional)$/i;

const ROLES: Partial<Record<HopKind, string>> = {
  main: 'rows',
  error: 'error rows',
  true: 'when true',
  false: 'when false',
  success: 'on success',
  failure: 'on failure',
};

export function contentOf(root: XmlElement, job: Job | undefined): Content {
  // In an export, the job is one element among many.
  const whole = settingsOfFile((job && elementsAround(root, job.span).at(-1)) ?? root);
  const own = {
    subject: 'job',
    noun: job?.kind ?? 'file',
    key: '',
    name: job?.name ?? '',
  } as const;
  if (!job) return { parts: [{ ...own, body: whole }], sequences: [] };

  const byStart = new Map<number, Setting>();
  const note = (setting: Setting, depth: number): void => {
    // A setting that the file lacks has the place of its step.
    if (!byStart.has(setting.span.start)) byStart.set(setting.span.start, setting);
    if (depth < 3) for (const child of setting.children) note(child, depth + 1);
  };
  note(whole, 0);
  const taken = new Set<Setting | undefined>();
  const take = ({ span }: { span: Span }, known: RegExp): Setting[] => {
    const setting = byStart.get(span.start);
    taken.add(setting);
    return setting?.children.filter(({ name }) => !known.test(name)) ?? [];
  };

  const handlers = groupBy(
    whole.children
      .filter(({ name }) => name.toLowerCase() === 'step_error_handling')
      .flatMap(({ children }) => children),
    ({ children }) => foldCase(children.find(({ name }) => name === 'source_step')?.value ?? ''),
  );
  const errorHandlingOf = ({ key }: Step): Setting[] =>
    (handlers.get(key) ?? []).map((handler) =>
      group('error handling', handler.span, take(handler, /^source_step$/)),
    );

  const { terms } = job;
  const parts: Part[] = [
    ...job.steps.map((step) => {
      const settings = [...take(step, /^(?:name|nr)$/i), ...errorHandlingOf(step)];
      return {
        ...stepPart(step, terms.step, group('', step.span, settings)),
        copies: [copyOf(step)],
      };
    }),
    ...job.hops.map((hop) => ({
      ...hopPart(hop, terms.hop, roleOf(hop), group('', hop.span, take(hop, HOP_TAGS))),
      copies: [hop.from, hop.to].map(copyOf),
    })),
    ...[...job.connections, ...job.parameters].map((named): Part => {
      const { symbol, key, name, span } = named;
      const isVariable = symbol === 'parameter';
      const body = group(isVariable ? name : '', span, take(named, /^name$/i));
      return {
        subject: symbol,
        noun: symbol,
        key,
        name,
        body: { ...body, setsVariable: isVariable },
      };
    }),
    ...job.notes.map((each) =>
      notePart(each.text, each.position, each.span, take(each, /^note$/i)),
    ),
  ];
  const rest = (settings: readonly Setting[]): Setting[] =>
    settings
      .filter((setting) => !taken.has(setting))
      .map((setting) => ({ ...setting, children: rest(setting.children) }))
      .filter((setting) => !isEmpty(setting));
  const settings = rest(whole.children).flatMap((setting) =>
    setting.name === 'info' ? setting.children : setting,
  );
  const body = group('', job.nameSpan, settings);
  return { parts: [{ ...own, body }, ...parts], sequences: sequencesOf(job) };
}

function roleOf({ kind }: Hop): string {
  return ROLES[kind] ?? kind;
}

function copyOf({ key }: { key: string }): string {
  const number = copyNumberOf(key);
  return number === '0' ? '' : ` (copy ${number})`;
}

function sequencesOf({ flow, hops, references }: Job): Sequence[] {
  const enabled = hops.filter((hop) => hop.enabled);
  const sequencesAt = (end: 'from' | 'to', among: readonly Hop[]): Sequence[] =>
    [...groupBy(among, (hop) => hop[end].target)].flatMap(([step, own]) => {
      if (!step || own.length < 2) return [];
      const items = own.map((hop) => {
        const other = end === 'to' ? hop.from : hop.to;
        const label = (other.target ?? other).name + copyOf(other);
        const key = `${other.key}\n${hop.variant ?? ''}`;
        return { key, label, remark: roleOf(hop), span: hop.span };
      });
      // The first input gives the row its layout. Join rows puts the fields of all inputs in a row.
      const onlyFirstCounts = end === 'to' && step.type.toLowerCase() !== 'joinrows';
      const title = `the hops ${end === 'to' ? 'into' : 'out of'} ${quoted(step.name)}${copyOf(step)}`;
      return { key: `${end} ${step.key}`, title, items, onlyFirstCounts, step };
    });
  if (flow === 'control') return sequencesAt('from', enabled);
  // A step finds the inputs that it names wherever their hops are.
  const named = new Set(
    references.flatMap((each) =>
      each.symbol === 'step' && each.needsHop?.direction === 'in'
        ? `${each.key}\n${each.owner?.key}`
        : [],
    ),
  );
  return [
    ...sequencesAt(
      'to',
      enabled.filter(({ from, to }) => !named.has(`${from.key}\n${to.key}`)),
    ),
    ...sequencesAt(
      'from',
      enabled.filter(({ takesTurns }) => takesTurns),
    ),
  ];
}
