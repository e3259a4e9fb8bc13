import type { Consequence, HopKind, StepReference } from '../../../model/job';
import type { XmlElement } from '../../../xml/element';
import { say } from '../types/parts';
import type { StepTag } from '../types/step-type';
import { foldCase, nameAt } from './names';
import { holders, isOn, rows, section } from './settings';
import type { StepTable } from './steps';

/** A step named in another step's settings. */
export interface NamedStep {
  readonly reference: StepReference;
  readonly tag: StepTag;
  /** How to draw the hop between the two. */
  readonly hopKind: HopKind;
  readonly label: string | undefined;
}

export function stepReference(
  parent: XmlElement,
  path: string,
  steps: StepTable,
  purpose: string,
  extras?: Pick<StepReference, 'owner' | 'ifUnknown' | 'needsHop'>,
): StepReference {
  const { name, span } = nameAt(parent, path);
  const key = foldCase(name);
  return { symbol: 'step', name, key, span, target: steps.kept.get(key), purpose, ...extras };
}

export function referencesInSteps(steps: StepTable): NamedStep[] {
  const named: NamedStep[] = [];
  for (const { step: owner, element, type } of steps.all) {
    const tags = type.steps?.(element) ?? [];
    for (const tag of tags) {
      for (const row of holders(element, tag.each)) {
        // A name behind a switch that is off still leads to its step, but demands nothing.
        const demands = (tag.when?.(row) ?? true) ? demandsOf(tag, row) : undefined;
        const reference = stepReference(row, tag.tag, steps, tag.purpose, { owner, ...demands });
        const hopKind =
          typeof tag.hopKind === 'function' ? tag.hopKind(row) : (tag.hopKind ?? 'main');
        // With its first <compare> empty, Merge rows reads the blanks in its second one as a name.
        if (
          reference.target ??
          (reference.name.trim() || (tag.isRequired && section(row, tag.tag)))
        )
          named.push({ reference, tag, hopKind, label: say(tag.label, row) });
      }
    }
  }
  return named;
}

function demandsOf(tag: StepTag, row: XmlElement): Pick<StepReference, 'ifUnknown' | 'needsHop'> {
  const direction = tag.role === 'target' ? 'out' : 'in';
  return {
    ifUnknown: consequence(say(tag.ifUnknown, row)),
    needsHop:
      tag.role === 'name'
        ? undefined
        : { direction, ifMissing: consequence(say(tag.ifUnconnected, row)) },
  };
}

function consequence(milderEffect: string | undefined): Consequence {
  return { fatal: !milderEffect, effect: milderEffect ?? 'the step fails when it runs' };
}

const OLD_LOG_COUNTERS = ['read', 'write', 'input', 'output', 'update', 'rejected'];

/** The log table can take each of its row counts from a step. */
export function logCounterReferences(root: XmlElement, steps: StepTable): StepReference[] {
  const log = section(root, 'info/log');
  if (!log) return [];
  const counter = (parent: XmlElement, tag: string, isLogged: boolean): StepReference =>
    stepReference(parent, tag, steps, 'step counted in the log table', {
      ifUnknown: isLogged ? { fatal: false, effect: 'that count is not logged' } : undefined,
    });
  return [
    ...OLD_LOG_COUNTERS.map((tag) => counter(log, tag, true)),
    ...rows(log, 'trans-log-table/field').map((field) =>
      counter(field, 'subject', isOn(field, 'enabled')),
    ),
  ];
}
