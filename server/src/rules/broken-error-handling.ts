import { closest, nameableSteps } from '../analysis/near-misses';
import { didYouMean, quoted } from '../text/wording';
import { findGap, retargetFixes } from './fixes';
import type { Fix, Rule } from './rule';

const ERRORS_STOP_THE_RUN = 'so a bad row stops the run';

export const brokenErrorHandling: Rule = {
  id: 'broken-error-handling',
  severity: 'warning',
  needs: 'rows',
  *check({ job }) {
    for (const handler of job.errorHandlers) {
      const { source, target, enabled, isSupported } = handler;
      const step = source.target;
      if (!enabled || !step) continue;
      const handling = `Error handling of ${quoted(step.name)}`;
      const place = { span: target.span, subject: step };
      const switchOff: Fix = {
        title: 'Switch the error handling off',
        edits: (editor) => editor.disableErrorHandling?.(handler) ?? [],
      };
      if (!target.name) {
        yield {
          ...place,
          fact: `${handling} is on but has no target step.`,
          message: `${handling} is on but has no target step, ${ERRORS_STOP_THE_RUN}.`,
          // Spoon leaves this behind when the hop is deleted, and the step works as any other.
          severity: 'information',
          fixes: [switchOff],
        };
      } else if (!target.target) {
        const suggestion = closest(
          target.name,
          nameableSteps(job).filter((other) => other !== step),
        );
        yield {
          ...place,
          fact: `${handling} leads to ${quoted(target.name)}, but there is no such step.`,
          message: `${handling} leads to ${quoted(target.name)}, but there is no such step, ${ERRORS_STOP_THE_RUN}.${didYouMean(suggestion)}`,
          fixes: [
            ...retargetFixes(job, target, suggestion?.isNear ? suggestion : undefined),
            switchOff,
          ],
        };
      } else if (!step.idle) {
        const gap = findGap(job, step, target.target);
        if (!gap) continue;
        const effect = isSupported
          ? 'so rejected rows reach no step'
          : 'and this type of step cannot reject rows anyway';
        const title = gap.fix.title + (isSupported ? '' : ', for ordinary rows');
        yield {
          ...place,
          fact: `${handling} leads to ${quoted(target.name)}, but ${gap.fault}.`,
          message: `${handling} leads to ${quoted(target.name)}, but ${gap.fault}, ${effect}.`,
          fixes: [{ ...gap.fix, title }, switchOff],
        };
      }
    }
  },
};
