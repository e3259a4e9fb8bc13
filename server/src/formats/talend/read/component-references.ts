// Settings in which one component names another.
import type { Consequence, Step, StepReference, Tie } from '../../../model/job';
import { decodedAttribute } from '../../../xml/values';
import { longestStepName } from '../edit/java-names';
import { traitsOf } from '../types';
import { type Component, type Setting, spanAt } from './design';
import { useOf } from './switches';

const COMPONENT_FIELDS = ['COMPONENT_LIST', 'ROUTE_COMPONENT_TYPE'];
const JSON_REFERENCE = /"componentInstanceId":\{[^{}]*?"storedValue":"([^"]+)"/d;

/** What each setting is for, and the types that it can name. */
const PURPOSES: readonly [setting: RegExp, purpose: string, types: RegExp][] = [
  [/CONNECTION|PROPERTIES/, 'connection', /Connection/],
  [/^LIST$/, 'hash', /^tHashOutput$/],
  [/JSON_/, 'JSON document', /^tJSONDoc/],
  [/^STARTER$/, 'chronometer', /^tChronometerStart$/],
  [/ENDPOINT/, 'endpoint', /^c/],
];

export function componentReferences(
  component: Component,
  owner: Step,
  steps: ReadonlyMap<string, Step>,
): StepReference[] {
  return [...component.settings.values()].flatMap((setting): StepReference[] => {
    const named = nameIn(setting);
    const use = named && useOf(component, setting);
    if (!named || use === 'unused') return [];
    // From outside, a component in a joblet is called "<joblet>_<component>".
    const holder = steps.has(named.name) ? undefined : longestStepName(named.name, steps);
    const name = holder && component.design.byName.get(holder)?.isJobletCall ? holder : named.name;
    const [, purpose = 'partner', types = /./] =
      PURPOSES.find(([pattern]) => pattern.test(setting.name)) ?? [];
    const isNeeded =
      use === 'used' &&
      !owner.idle &&
      !component.design.isJoblet &&
      !component.isJobletCall &&
      purpose !== 'endpoint';
    if (!name && !(isNeeded && /^(?:CONNECTION|LIST|JSON_DOCUMENT)/.test(setting.name))) return [];
    const target = steps.get(name);
    const ownKind = setting.name === 'CONNECTION' ? connectionTypeFor(component.type) : undefined;
    return [
      {
        symbol: 'step',
        name,
        key: name,
        span:
          name === named.name
            ? named.span
            : { start: named.span.start, end: named.span.start + name.length },
        target,
        owner,
        purpose,
        accepts: ({ type }) => (ownKind ? type === ownKind : types.test(type)),
        // Only where it is plain: some databases do take each other's connections.
        isWrongKind: !!target && !!traitsOf(target.type) && !types.test(target.type),
        ...(isNeeded && {
          ifUnknown: consequenceFor(component),
          ifUnusable: consequenceFor(component),
          namesConnection: purpose === 'connection',
        }),
      },
    ];
  });
}

/** tMysqlRow and tELTMysqlMap both take a tMysqlConnection. */
function connectionTypeFor(type: string): string | undefined {
  const name = type.replace(/^tELT/, 't');
  const candidates = Array.from(name, (_, length) => `${name.slice(0, length)}Connection`);
  return candidates.findLast(traitsOf);
}

/** A close, commit or rollback tests for a missing connection and then does nothing. */
function consequenceFor({ type }: Component): Consequence {
  if (type.endsWith('Close')) return { fatal: false, effect: 'nothing is closed' };
  if (type.endsWith('Commit')) return { fatal: true, effect: 'nothing is committed' };
  return {
    fatal: true,
    effect: type.endsWith('Rollback') ? 'nothing is rolled back' : 'the job fails',
  };
}

export function tiesOf(references: readonly StepReference[]): Tie[] {
  return references.flatMap(({ owner, target, purpose }) =>
    owner && target && purpose !== 'partner' && owner !== target
      ? [{ from: target, to: owner, label: purpose }]
      : [],
  );
}

export function nameIn({
  element,
  name,
  field,
  value,
}: Setting): Pick<StepReference, 'name' | 'span'> | undefined {
  if (COMPONENT_FIELDS.includes(field)) return { name: value, span: spanAt(element) };
  // Components of the newer framework keep all their settings as JSON.
  if (name !== 'PROPERTIES' || !value.startsWith('{') || !value.includes('COMPONENT_INSTANCE'))
    return undefined;
  const [match, json] = [JSON_REFERENCE.exec(value), decodedAttribute(element, 'value')];
  const [start, end] = match?.indices?.[1] ?? [];
  if (!match?.[1] || !json || start === undefined || end === undefined) return undefined;
  return { name: match[1], span: json.sourceSpan({ start, end }) };
}
