// Fixes and phrases that several rules share.
import { hopsBetween } from '../analysis/hops';
import { intendedHops, type Suggestion } from '../analysis/near-misses';
import type { Remedy } from '../model/behaviour';
import type {
  Consequence,
  Definition,
  Hop,
  Job,
  Reference,
  Step,
  StepReference,
} from '../model/job';
import type { Span } from '../text/span';
import { quoted } from '../text/wording';
import type { Fix, Need, Severity } from './rule';

export function hopName(hop: Hop): string {
  return `from ${quoted(hop.from.name)} to ${quoted(hop.to.name)}`;
}

export function circleOf(names: readonly string[]): string {
  return (names.length > 6 ? [...names.slice(0, 3), '…', ...names.slice(-2)] : names).join(' → ');
}

export function severityOf({ fatal }: Consequence): Severity {
  return fatal ? 'error' : 'warning';
}

/** A step looks for its inputs when it starts, and for its targets when it has a row for them. */
export function needOf({ needsHop }: StepReference): Need {
  return needsHop?.direction === 'out' ? 'rows' : 'start';
}

export function retargetFixes(
  job: Job,
  reference: Reference,
  suggestion: Suggestion<Definition> | undefined,
): Fix[] {
  if (!suggestion) return [];
  return [
    {
      title: `Change to ${quoted(suggestion.candidate.name)}`,
      edits: () => job.editor.retarget(reference, suggestion.candidate),
      isPreferred: suggestion.isNear,
    },
  ];
}

/** For a name that is written at `span`, where nothing else has to change with it. */
export function respellFixes(
  span: Span,
  suggestion: Suggestion<{ name: string }> | undefined,
): Fix[] {
  if (!suggestion?.isNear) return [];
  const text = suggestion.candidate.name;
  return [
    {
      title: `Change to ${quoted(text)}`,
      edits: (editor) => editor.write([{ span, text }]),
      isPreferred: true,
    },
  ];
}

export function removeHopFix(job: Job, hop: Hop): Fix {
  return { title: `Remove the ${job.terms.hop}`, edits: () => job.editor.removeHop(hop) };
}

export function enableHopFix(job: Job, hop: Hop): Fix {
  return {
    title: `Enable the ${job.terms.hop} ${hopName(hop)}`,
    edits: () => job.editor.switchHop(hop, true),
  };
}

/** What is wrong with a hop that must exist, and its fix. Nothing if it exists, or is only mistyped. */
export function findGap(job: Job, from: Step, to: Step): { fault: string; fix: Fix } | undefined {
  const hops = hopsBetween(job, from, to);
  if (hops.some((hop) => hop.enabled)) return undefined;
  if (intendedHops(job).some((hop) => hop.from === from && hop.to === to)) return undefined;
  const [disabled] = hops;
  if (disabled)
    return { fault: 'the hop between them is disabled', fix: enableHopFix(job, disabled) };
  const title = `Add a hop from ${quoted(from.name)} to ${quoted(to.name)}`;
  return {
    fault: 'no hop connects them',
    fix: { title, edits: () => (from !== to && job.editor.builder?.addHop(from, to)) || [] },
  };
}

export function remedyFixes(step: Step, remedy: Remedy | undefined): Fix[] {
  return remedy
    ? [{ title: remedy.title, edits: (editor) => editor.set(step, remedy.address, remedy.stored) }]
    : [];
}
