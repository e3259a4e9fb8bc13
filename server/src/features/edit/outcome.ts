// Looks at the result of all operations, for what the engine would stumble over or never see.
import { type Verdict, valueWithAddress } from '../../model/editor';
import type { Step } from '../../model/job';
import { quoted } from '../../text/wording';
import type { Draft } from './draft';

/** As sentences. A fault that the job had before is no reason to refuse an edit. */
export function newFaults(before: Draft, after: Draft): string[] {
  const verdictsOn = (draft: Draft, step: Step | undefined): Verdict[] =>
    draft.job.editor.verdictsOn(step, draft.contextOf(step));
  const found = [undefined, ...changedSteps(before, after)].flatMap((step) =>
    verdictsOn(after, step)
      .filter(({ fault }) => fault)
      .map((verdict) => ({ ...verdict, step })),
  );
  const oldOf = (step: Step | undefined): (Step | undefined)[] => {
    if (!step) return [undefined];
    const same = before.job.steps.filter(({ id }) => id === step.id);
    // It may be one that was renamed or copied.
    return same.length > 0 ? same : before.job.steps.filter(({ type }) => type === step.type);
  };
  return found
    .filter(
      ({ about, step }) =>
        !oldOf(step).some((old) => verdictsOn(before, old).some((each) => each.about === about)),
    )
    .map(({ fault = '', step }) => (step ? `In ${quoted(step.name)}: ${fault}` : fault));
}

/** Notes on the settings that were given a value which the other settings keep from counting. */
export function idleSettings(after: Draft): string[] {
  return after.assigned.flatMap(({ stepId, address }) => {
    const step = after.job.steps.find(({ id }) => id === stepId);
    if (stepId !== undefined && !step) return [];
    const entry = valueWithAddress(after.job.editor.settingsOf(step), address);
    const name = quoted(entry?.type.label || String(address.at(-1)));
    return entry?.isIdle && entry.stored
      ? `${name} of ${quoted((step ?? after.job).name)} has no effect while the other settings are as they are.`
      : [];
  });
}

function changedSteps(before: Draft, after: Draft): Step[] {
  const textOf = ({ document }: Draft, { span }: Step): string =>
    document.text.slice(span.start, span.end);
  const old = new Map(before.job.steps.map((step) => [step.id, textOf(before, step)]));
  return after.job.steps.filter((step) => old.get(step.id) !== textOf(after, step));
}
