import type { Rule } from './rule';

export const mergeConflict: Rule = {
  id: 'merge-conflict',
  severity: 'error',
  checkSyntax: ({ xml: { problem } }) => (problem?.kind === 'conflict' ? [problem] : []),
};
