import { code, type Detail } from '../../../model/details';
import { idMaker } from '../../../model/ids';
import type { Hop, Step, StepReference } from '../../../model/job';
import { oneLine } from '../../../text/wording';
import { attribute } from '../../../xml/attributes';
import { spanOf, type XmlElement } from '../../../xml/element';
import { type Design, isOn, type Link, raw, spanAt, spanOfSetting } from './design';
import { readable } from './java';
import { isSet, mapOf } from './maps';
import { columnsOf, describeSchema, schemaOfLink } from './schemas';

type Role = Pick<Hop, 'kind' | 'label' | 'meaning' | 'trigger' | 'mergeOrder'>;

const STYLE = { runIf: 6, iterate: 7, lookup: 8, merge: 10, routeWhen: 15 };

function trigger(label: string, scope: 'group' | 'step', onFailure: boolean): Role {
  const subject = scope === 'group' ? 'the whole subjob' : 'the component';
  const meaning = `Starts the next subjob once ${subject} has ${onFailure ? 'failed' : 'succeeded'}.`;
  return { kind: 'trigger', label, meaning, trigger: { scope, onFailure } };
}

const ROLES_BY_STYLE: Readonly<Record<number, Role>> = {
  1: trigger('OnSubjobOk', 'group', false),
  3: trigger('OnComponentOk', 'step', false),
  4: trigger('OnSubjobError', 'group', true),
  5: trigger('OnComponentError', 'step', true),
  2: { kind: 'trigger', label: 'RunAfter', meaning: 'Orders the two subjobs.' },
  11: { kind: 'trigger', label: 'OnRowsEnd', meaning: 'Fires when the rows end.' },
  12: {
    kind: 'trigger',
    label: 'Synchronize',
    meaning: 'Starts the subjob after the parallel ones.',
  },
  13: { kind: 'trigger', label: 'Parallelize', meaning: 'Starts the subjob beside the others.' },
  21: { kind: 'trigger', label: 'Starts', meaning: 'Starts the next subjob.' },
  14: { kind: 'main', meaning: 'Carries messages.' },
  16: {
    kind: 'case',
    label: 'otherwise',
    meaning: 'Carries the messages that meet no other condition.',
  },
  17: { kind: 'main', label: 'try', meaning: 'Carries messages into the guarded part.' },
  18: { kind: 'error', label: 'catch', meaning: 'Carries the messages that failed.' },
  19: { kind: 'main', label: 'finally', meaning: 'Carries every message, failed or not.' },
  20: { kind: 'main', label: 'end of block', meaning: 'Carries messages on after the block.' },
};

export function readHops(design: Design, steps: ReadonlyMap<string, Step>): Map<Link, Hop> {
  const makeId = idMaker('hop');
  const endOf = (link: Link, end: 'source' | 'target'): StepReference => ({
    symbol: 'step',
    name: link[end],
    key: link[end],
    span: spanAt(link.element, end),
    target: steps.get(link[end]),
    purpose: `${end} of a link`,
  });
  return new Map(
    design.links.map((link): [Link, Hop] => [
      link,
      {
        id: makeId(`${link.source}\0${link.target}`),
        from: endOf(link, 'source'),
        to: endOf(link, 'target'),
        enabled: link.isActive,
        span: spanOf(link.element),
        switchSpan: spanOfSetting(link, 'ACTIVATE'),
        variant: `${link.style} ${link.label} ${raw(link, 'CONDITION')}`,
        ...roleOf(link, design),
        columns: carriesRows(link)
          ? () => {
              const schema = schemaOfLink(link, design);
              return schema && columnsOf(schema);
            }
          : undefined,
        describe: () => describeLink(link, design),
      },
    ]),
  );
}

/** Only these have a name that Java code can use. Studio reads an unknown style as a main link. */
export function carriesRows({ style }: Link): boolean {
  return [0, STYLE.lookup, STYLE.merge].includes(style) || style > 22;
}

function roleOf(link: Link, design: Design): Role {
  const { style, label } = link;
  const condition = oneLine(raw(link, 'CONDITION'));
  if (style === STYLE.runIf) {
    const meaning = 'Starts the next subjob once the component has ended, if the condition holds.';
    return {
      kind: 'run-if',
      label: `if ${shortCondition(condition)}`,
      meaning,
      trigger: { scope: 'step', onFailure: false },
    };
  }
  if (style === STYLE.routeWhen) {
    return {
      kind: 'case',
      label: readable(condition) || 'when',
      meaning: 'Carries the messages that meet the condition.',
    };
  }
  if (style === STYLE.iterate) {
    const threads = isOn(link, 'ENABLE_PARALLEL') ? ` ×${raw(link, 'NUMBER_PARALLEL')}` : '';
    return {
      kind: 'iterate',
      label: `iterate${threads}`,
      meaning: `Runs the next component once for each item${threads && ', in parallel'}.`,
    };
  }
  if (style === STYLE.lookup)
    return { kind: 'lookup', label, meaning: 'Carries the rows to look up in.' };
  if (style === STYLE.merge) {
    const mergeOrder = Number(attribute(link.element, 'mergeOrder')) || 1;
    return {
      kind: 'main',
      label: `${label} (${mergeOrder})`,
      mergeOrder,
      meaning: `Carries rows, as input ${mergeOrder} of the merge.`,
    };
  }
  const rejects = rejectedRows(link, design);
  return (
    ROLES_BY_STYLE[style] ?? {
      kind: rejects ? 'reject' : 'main',
      label,
      meaning: `Carries ${rejects ?? 'rows'}.`,
    }
  );
}

/** A map's reject outputs leave by its ordinary port; only the map says what they are. */
function rejectedRows({ connector, label, source }: Link, design: Design): string | undefined {
  if (/^(?:REJECT|FAULT|DUPLICATE)$/.test(connector))
    return connector === 'DUPLICATE' ? 'the duplicates' : 'the rejected rows';
  const component = design.byName.get(source);
  const output =
    component && mapOf(component)?.outputs.find((table) => attribute(table, 'name') === label);
  return output && rejectsOf(output);
}

export function rejectsOf(output: XmlElement): string | undefined {
  const kinds = [
    isSet(output, 'rejectInnerJoin') && 'that failed the inner join',
    isSet(output, 'reject') && 'that no filtered output took',
    (isSet(output, 'isErrorRejectTable') || isSet(output, 'errorReject')) &&
      'whose expression threw an error',
  ].filter(Boolean);
  return kinds.length > 0 ? `the rows ${kinds.join(', or ')}` : undefined;
}

function shortCondition(condition: string): string {
  return condition.replace(/\(\([\w.]+\)\s*globalMap\.get\("([^"]*)"\)\)/g, '$1');
}

function describeLink(link: Link, design: Design): Detail[] {
  if (carriesRows(link)) return describeSchema('Schema', schemaOfLink(link, design));
  return code('Condition', 'java', raw(link, 'CONDITION'));
}
