import type { ErrorHandler, Hop, Job } from '../../../model/job';
import type { XmlElement } from '../../../xml/element';
import type { Place } from '../../format';
import { readSharedParts, termsFor } from './document';
import { readRowHops } from './row-hops';
import { integer, isOn, rows, value } from './settings';
import { logCounterReferences, referencesInSteps, stepReference } from './step-references';
import { hasRemoteSteps, readSteps, type StepTable } from './steps';

const RUN_FAILS = 'the run fails at start';

export function readTransformation(root: XmlElement, place: Place): Job {
  const steps = readSteps(root, 'step');
  const named = referencesInSteps(steps);
  const errorHandlers = readErrorHandlers(root, steps);
  const hops = readRowHops(rows(root, 'order/hop'), steps, named, errorHandlers);
  markIdleSteps(steps, hops);
  const references = [
    ...hops.flatMap((hop) => [hop.from, hop.to]),
    ...errorHandlers.flatMap(({ source, target }) => [source, target]),
    ...logCounterReferences(root, steps),
  ]
    .filter(({ name }) => name)
    .concat(named.map(({ reference }) => reference));
  return {
    ...readSharedParts(root, 'transformation', place, steps, hops, references),
    kind: 'transformation',
    flow: 'rows',
    terms: termsFor('step', { from: RUN_FAILS, to: RUN_FAILS }),
    hopCapacity: /single/i.test(value(root, 'info/trans_type'))
      ? undefined
      : integer(root, 'info/size_rowset') || 10_000,
    hops,
    errorHandlers,
  };
}

function readErrorHandlers(root: XmlElement, steps: StepTable): ErrorHandler[] {
  return rows(root, 'step_error_handling/error').map((element) => {
    // This one switch needs a capital Y.
    const enabled = value(element, 'is_enabled') === 'Y';
    const ifUnknown = enabled ? { fatal: false, effect: 'the handler is ignored' } : undefined;
    const source = stepReference(element, 'source_step', steps, 'source of error handling', {
      ifUnknown,
    });
    const read = steps.all.find(({ step }) => step === source.target);
    return {
      enabled,
      source,
      isSupported: !!read?.type.handlesErrors && (read.type.rejects?.(read.element) ?? true),
      target: stepReference(element, 'target_step', steps, 'target of error handling'),
    };
  });
}

/** Kettle has no switch for a step; its hops decide (TransMeta.getTransHopSteps). */
function markIdleSteps(steps: StepTable, hops: readonly Hop[]): void {
  const endsOf = (some: readonly Hop[]): Set<unknown> =>
    new Set(some.flatMap((hop) => [hop.from.target, hop.to.target]));
  const withHop = endsOf(hops);
  const withEnabledHop = endsOf(hops.filter((hop) => hop.enabled));
  for (const { step, element } of steps.all) {
    if (step.idle || withEnabledHop.has(step) || hasRemoteSteps(element)) continue;
    if (withHop.has(step)) {
      step.idle = { cause: 'disabled', reason: 'all its hops are disabled' };
    } else if (!isOn(element, 'GUI/draw')) {
      step.idle = { cause: 'disabled', reason: 'it has no hop and is hidden from the canvas' };
    }
  }
}
