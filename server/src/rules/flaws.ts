// The rules about a step's own settings. Its format finds the flaws.
import type { Flaw } from '../model/behaviour';
import type { Step } from '../model/job';
import type { JobRows } from '../model/rows';
import { groupBy, perObject } from '../text/collections';
import { quoted } from '../text/wording';
import { remedyFixes, respellFixes } from './fixes';
import type { Report, Rule } from './rule';

const flawsIn = perObject((rows: JobRows) =>
  groupBy<string, { step?: Step; flaw: Flaw }>(
    [
      ...(rows.job.flaws?.() ?? []).map((flaw) => ({ flaw })),
      ...rows.job.steps.flatMap((step) =>
        step.idle ? [] : (step.flaws?.(rows) ?? []).map((flaw) => ({ step, flaw })),
      ),
    ],
    ({ flaw }) => flaw.rule,
  ),
);

export function flawReports(id: string, rows: JobRows): Report[] {
  return (flawsIn(rows).get(id) ?? []).map(({ step, flaw }) => reportOn(flaw, step));
}

function reportOn(flaw: Flaw, step: Step | undefined): Report {
  const { span, text, isFatal, isHarmless, atStart, remedy, correction } = flaw;
  const mildSeverity = isHarmless ? 'information' : 'warning';
  return {
    span,
    message: step ? `${quoted(step.name)} ${text}` : text,
    severity: isFatal ? 'error' : mildSeverity,
    needs: atStart ? 'start' : 'rows',
    subject: step,
    fixes: [
      ...(step ? remedyFixes(step, remedy) : []),
      ...respellFixes(
        span,
        correction ? { candidate: { name: correction }, isNear: true } : undefined,
      ),
    ],
  };
}

const ruleFor = (id: string): Rule => ({
  id,
  severity: 'warning',
  check: ({ rows }) => flawReports(id, rows),
});

export const invalidSetting = ruleFor('invalid-setting');
export const datePattern = ruleFor('date-pattern');
export const unexpandedVariable = ruleFor('unexpanded-variable');
export const placeholderCount = { ...ruleFor('placeholder-count'), sparesTemplates: true };
export const typeMismatch = ruleFor('type-mismatch');
export const stringIdentity = ruleFor('string-identity');
