import type { Definition } from '../model/job';
import { capitalized, quoted } from '../text/wording';
import type { Report, Rule, Severity } from './rule';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  *check({ job }) {
    yield* repeats(job.steps, job.stepNoun, 'error', 'so this one replaces it');
    yield* repeats(job.connections, 'connection', 'warning', 'so this one replaces it');
    yield* repeats(job.parameters, 'parameter', 'error', 'so the file fails to load');
  },
};

function* repeats(
  definitions: readonly Definition[],
  noun: string,
  severity: Severity,
  effect: string,
): Iterable<Report> {
  const latest = new Map<string, Definition>();
  for (const definition of definitions) {
    const earlier = latest.get(definition.key);
    latest.set(definition.key, definition);
    if (!earlier || !definition.name) continue;
    yield {
      span: definition.nameSpan,
      message: `${capitalized(noun)} ${quoted(definition.name)} has the same name as an earlier one, ${effect}.`,
      severity,
      subject: definition.symbol === 'step' ? definition : undefined,
      related: { span: earlier.nameSpan, message: `The earlier ${noun}` },
    };
  }
}
