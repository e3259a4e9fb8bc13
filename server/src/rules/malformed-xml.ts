import type { Rule } from './rule';

export const malformedXml: Rule = {
  id: 'malformed-xml',
  severity: 'error',
  checkSyntax: ({ xml: { problem } }) => (problem?.kind === 'malformed' ? [problem] : []),
};
