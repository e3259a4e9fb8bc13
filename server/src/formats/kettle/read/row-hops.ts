import { idMaker } from '../../../model/ids';
import type { ErrorHandler, Hop, Step } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import { listed, quoted } from '../../../text/wording';
import type { XmlElement } from '../../../xml/element';
import { readHopSwitch } from './document';
import { isOn } from './settings';
import { type NamedStep, stepReference } from './step-references';
import type { StepTable } from './steps';

type BareHop = Omit<Hop, keyof HopRole>;
type HopRole = Pick<Hop, 'takesTurns' | 'carriesNothing' | 'kind' | 'label' | 'meaning'>;

/** A transformation's hops are all written alike; the steps at their ends say what each is for. */
export function readRowHops(
  elements: readonly XmlElement[],
  steps: StepTable,
  named: readonly NamedStep[],
  errorHandlers: readonly ErrorHandler[],
): Hop[] {
  const makeId = idMaker('hop');
  const bareHops = elements.map((element): BareHop => {
    const from = stepReference(element, 'from', steps, 'start of a hop');
    const to = stepReference(element, 'to', steps, 'end of a hop');
    return { id: makeId(pairKey(from.key, to.key)), from, to, ...readHopSwitch(element) };
  });

  const sources = new Map(steps.all.map((read) => [read.step, read]));
  const errorPairs = new Set(
    errorHandlers
      .filter(({ enabled, isSupported }) => enabled && isSupported)
      .map(({ source, target }) => pairKey(source.key, target.key)),
  );
  const active = named.filter(({ reference }) => reference.needsHop);
  const namedByPair = groupBy(active, ({ reference: { owner, key, needsHop } }) =>
    needsHop?.direction === 'out' ? pairKey(owner?.key, key) : pairKey(key, owner?.key),
  );
  const routers = new Set<Step | undefined>(
    active
      .filter(({ tag, reference }) => tag.exclusive && reference.target)
      .map(({ reference }) => reference.owner),
  );
  const isPlain = (hop: BareHop): boolean =>
    !errorPairs.has(pairOf(hop)) && !namedByPair.get(pairOf(hop))?.some(isTarget);
  const plainOutputs = groupBy(
    bareHops.filter((hop) => hop.enabled && isPlain(hop)),
    (hop) => hop.from.target,
  );

  const roleAtSource = (hop: BareHop): HopRole => {
    const targets = namedByPair.get(pairOf(hop))?.filter(isTarget) ?? [];
    if (targets.length > 0) return targetRole(targets);
    if (errorPairs.has(pairOf(hop))) {
      return { kind: 'error', label: 'error', meaning: 'Carries the rows that the step rejects.' };
    }
    const source = hop.from.target && sources.get(hop.from.target);
    if (routers.has(hop.from.target)) {
      const meaning = 'Carries no rows: the step only sends rows to the targets that it names.';
      return { kind: 'main', label: 'no rows', meaning, carriesNothing: true };
    }
    const outputCount = plainOutputs.get(hop.from.target)?.length ?? 0;
    if (!source || !hop.enabled || outputCount < 2)
      return { kind: 'main', meaning: 'Carries rows.' };
    if (!isOn(source.element, 'distribute', true)) {
      return { kind: 'main', meaning: 'Carries a copy of every row.' };
    }
    if (plainOutputs.get(hop.from.target)?.some(({ to }) => to.target?.copies)) {
      return {
        kind: 'main',
        label: 'in turn',
        takesTurns: true,
        meaning: 'Carries a share of the rows: the step deals them out in turn.',
      };
    }
    const meaning = `Carries one row in ${outputCount}: the step deals its rows out in turn.`;
    return { kind: 'main', label: `1 in ${outputCount}`, meaning, takesTurns: true };
  };

  return bareHops.map((hop) => {
    const input = namedByPair.get(pairOf(hop))?.find((use) => !isTarget(use));
    const role = roleAtSource(hop);
    return Object.assign(hop, input ? withInputRole(role, input) : role);
  });
}

function targetRole(targets: readonly NamedStep[]): HopRole {
  const kinds = new Set(targets.map(({ hopKind }) => hopKind));
  const [kind = 'main'] = kinds.size === 1 ? kinds : [];
  const labels = [...new Set(targets.flatMap(({ label }) => (label ? [label] : [])))];
  const meanings: Partial<Record<Hop['kind'], string>> = {
    true: 'Carries the rows that meet the condition.',
    false: 'Carries the rows that do not meet the condition.',
    case: `Carries the rows of case ${listed(labels.map(quoted), 20)}.`,
  };
  const purposes = listed([...new Set(targets.map(({ tag }) => tag.purpose))]);
  return {
    kind,
    label: labels.join(', ') || undefined,
    meaning: meanings[kind] ?? `Carries rows to the ${purposes}.`,
  };
}

function withInputRole(role: HopRole, { tag, hopKind, label }: NamedStep): HopRole {
  return {
    carriesNothing: role.carriesNothing,
    kind: role.kind === 'main' ? hopKind : role.kind,
    label: [role.label, label].filter(Boolean).join(' · ') || undefined,
    meaning: `${role.meaning} The next step names it as its ${tag.purpose}.`,
  };
}

function isTarget({ tag }: NamedStep): boolean {
  return tag.role === 'target';
}

function pairOf(hop: BareHop): string {
  return pairKey(hop.from.key, hop.to.key);
}

function pairKey(from: string | undefined, to: string | undefined): string {
  return `${from}\0${to}`;
}
