import { hopsInto } from '../analysis/hops';
import type { Column, Mirror } from '../model/demands';
import type { Span } from '../text/span';
import { counted, quoted } from '../text/wording';
import { flawReports } from './flaws';
import type { Rule } from './rule';

interface Difference {
  readonly text: string;
  readonly span: Span;
  readonly isOnlySize?: boolean;
}

export const schemaMismatch: Rule = {
  id: 'schema-mismatch',
  severity: 'warning',
  *check({ job, rows }) {
    yield* flawReports('schema-mismatch', rows);
    for (const step of job.steps) {
      const mirror = step.demands?.mirror;
      if (!mirror || step.idle) continue;
      for (const hop of hopsInto(job, step)) {
        const input = hop.enabled && hop.kind !== 'lookup' ? hop.columns?.() : undefined;
        // A source that is saved without columns gets them in a way that we cannot see.
        if (!input?.length) continue;
        const differences = compare(input, mirror, hop.mergeOrder !== undefined);
        const first = differences.find(({ isOnlySize }) => !isOnlySize) ?? differences[0];
        if (!first) continue;
        const works = hop.mergeOrder === undefined && findsAllByName(input, mirror);
        const harm = mirror.isStrict ? 'error' : 'warning';
        const more =
          differences.length > 1
            ? ` (and ${counted(differences.length - 1, 'more difference')})`
            : '';
        yield {
          span: first.span,
          message: `The schema of ${quoted(step.name)} differs from its input from ${quoted(hop.from.name)}: ${first.text}${more}.`,
          severity: first.isOnlySize || works ? 'information' : harm,
          subject: step,
          related: { span: hop.from.span, message: 'The input' },
        };
        // The other inputs of a merge usually differ in the same way.
        break;
      }
    }
  },
};

/** The generated code takes each of its own columns by name, so order and surplus do no harm. */
function findsAllByName(input: readonly Column[], mirror: Mirror): boolean {
  const types = new Map(input.map(({ name, type }) => [name, type]));
  const own = mirror.columns().filter(({ name }) => !mirror.mayAddColumns || types.has(name));
  return own.length > 0 && own.every(({ name, type }) => types.get(name) === type);
}

/** Equally many columns are compared by position, as the design tool does, and others by name. */
function compare(input: readonly Column[], mirror: Mirror, isMerge: boolean): Difference[] {
  const own = mirror.columns();
  const ownByName = new Map(own.map((column) => [column.name, column]));
  const inputNames = new Set(input.map(({ name }) => name));
  const byPosition = own.length === input.length && !mirror.matchesByName;
  const differences = input.flatMap((column, index): Difference[] => {
    const partner = byPosition ? own[index] : ownByName.get(column.name);
    if (!partner) return [{ text: `it lacks column ${quoted(column.name)}`, span: mirror.span }];
    if (partner.name === column.name) return compareColumns(column, partner, isMerge);
    return [
      {
        text: `column ${index + 1} is ${quoted(partner.name)} here but ${quoted(column.name)} there`,
        span: partner.span,
      },
    ];
  });
  const extras =
    byPosition || mirror.mayAddColumns ? [] : own.filter(({ name }) => !inputNames.has(name));
  return [
    ...extras.map(({ name, span }) => ({ text: `the input has no column ${quoted(name)}`, span })),
    ...differences,
  ];
}

function compareColumns(input: Column, own: Column, isMerge: boolean): Difference[] {
  const differs = (here: string, there: string, isOnlySize = false): Difference[] => [
    { text: `${quoted(own.name)} is ${here} here but ${there} there`, span: own.span, isOnlySize },
  ];
  const flag = (property: 'isUsed' | 'isKey' | 'isNullable', word: string): Difference[] =>
    own[property] === input[property]
      ? []
      : differs(own[property] ? word : `not ${word}`, input[property] ? word : `not ${word}`);
  if (own.type !== input.type) return differs(own.type, input.type);

  const sizes = (['length', 'precision'] as const).flatMap((size) => {
    const [here = 0, there = 0] = [own[size], input[size]];
    // A larger size of its own holds all that comes in, and no size sets no limit.
    const isFine = isMerge ? here === there : here >= there || here === 0;
    return isFine ? [] : differs(`of ${size} ${here}`, `${there}`, true);
  });
  const patterns =
    own.type === 'Date' && own.pattern !== input.pattern
      ? differs(own.pattern || 'without a pattern', input.pattern || 'without a pattern')
      : [];
  const strict = isMerge
    ? [...flag('isKey', 'a key'), ...flag('isNullable', 'nullable'), ...patterns]
    : [];
  return [...flag('isUsed', 'in use'), ...strict, ...sizes].slice(0, 1);
}
