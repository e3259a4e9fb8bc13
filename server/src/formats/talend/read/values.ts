// The names that a job's Java can use, and the places that use them.
import { code, type Detail, fact } from '../../../model/details';
import type { Hop, Parameter, Reference, Step, Value } from '../../../model/job';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { spanOf, type XmlElement } from '../../../xml/element';
import { decodedAttribute } from '../../../xml/values';
import { type KeyUse, localKey, resolveKey, scanExpression, type Scope } from '../edit/java-names';
import { typeOf } from '../types';
import { type Component, type Design, type Link, rowsOf, spanAt } from './design';
import { compiledExpressions, type Expression } from './expressions';
import { tokenize } from './java';
import { carriesRows } from './links';
import { mapOf } from './maps';
import { typeName } from './schemas';
import { useOf } from './switches';

export function readValues(
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  hops: ReadonlyMap<Link, Hop>,
  known: Pick<Scope, 'steps'> & { parameters: readonly Parameter[] },
  /** By default, the Java that the job compiles. */
  expressions: readonly Expression[] = compiledExpressions(stepOf, hops),
): { values: Value[]; references: Reference[] } {
  const links = [...hops]
    .filter(([link]) => carriesRows(link) && link.label)
    .map(([link, hop]) => linkValue(link, hop));
  const locals = [...stepOf].flatMap(
    ([component, step]) =>
      mapOf(component)?.variables.map((entry) => localValue(entry, step)) ?? [],
  );
  const scope: Scope = {
    steps: known.steps,
    parameters: new Map(known.parameters.map((parameter) => [parameter.name, parameter])),
    links: new Map(links.map((link) => [link.name, link])),
    locals: new Map(locals.map((local) => [local.key, local])),
    isPartial: design.isPartial,
  };

  const references: Reference[] = [];
  const keyUses: KeyUse[] = [];
  for (const expression of expressions) scanExpression(expression, scope, references, keyUses);
  for (const [component, step] of stepOf) {
    keyUses.push(...keysSetBy(component, step));
    references.push(...linksNamedBy(component, step, scope));
  }
  keyUses.sort((a, b) => a.span.start - b.span.start);

  const keys = new Map<string, Value>();
  for (const { key, span, owner, isWrite, code: value } of keyUses) {
    if (!isWrite || !owner || keys.has(key)) continue;
    const describe = (): Detail[] => code(key, 'java', value ?? '');
    keys.set(key, {
      symbol: 'key',
      noun: 'globalMap key',
      name: key,
      key,
      span,
      nameSpan: span,
      owner,
      describe,
    });
  }
  for (const use of keyUses) {
    const own = keys.get(use.key);
    if (own?.span !== use.span) references.push(resolveKey(use, scope, own));
  }
  return { values: [...links, ...locals, ...keys.values()], references };
}

function linkValue(link: Link, hop: Hop): Value {
  // Studio wants the names of rows to differ in more than case.
  const key = link.label.toLowerCase();
  return {
    symbol: 'link',
    noun: 'row link',
    name: link.label,
    key,
    span: hop.span,
    nameSpan: spanAt(link.element, 'label'),
    owner: hop,
  };
}

function localValue(entry: XmlElement, owner: Step): Value {
  const name = attribute(entry, 'name');
  return {
    symbol: 'local',
    noun: 'map variable',
    name,
    key: localKey(owner, name),
    span: spanOf(entry),
    nameSpan: spanAt(entry, 'name'),
    owner,
    describe: () => [
      ...fact('Type', typeName(attribute(entry, 'type'))),
      ...code(`Var.${name}`, 'java', attribute(entry, 'expression')),
    ],
  };
}

/** Keys that a table sets, without any `globalMap.put`. */
function keysSetBy(component: Component, owner: Step): KeyUse[] {
  const { setsKeys } = typeOf(component);
  const table = setsKeys && component.settings.get(setsKeys.table);
  const rows = table?.field === 'TABLE' && useOf(component, table) === 'used' ? rowsOf(table) : [];
  const reloads =
    mapOf(component)?.inputs.flatMap((input) => childrenNamed(input, 'globalMapKeysValues')) ?? [];
  const keyIn = (
    element: XmlElement | undefined,
    name: string,
    value: string | undefined,
  ): KeyUse[] => {
    const java = element && decodedAttribute(element, name);
    const [literal, extra] = tokenize(java?.text ?? '');
    if (!java || literal?.kind !== 'string' || extra) return [];
    const span = java.sourceSpan({ start: literal.start + 1, end: literal.end - 1 });
    return [
      { key: literal.text.slice(1, -1), span, isWrite: true, owner, isCertain: false, code: value },
    ];
  };
  return [
    ...rows.flatMap((row) => keyIn(row.get('KEY')?.element, 'value', row.get('VALUE')?.value)),
    ...reloads.flatMap((entry) => keyIn(entry, 'name', attribute(entry, 'expression'))),
  ];
}

/** A map names its links in its tables, and a few components pick one from a list. */
function linksNamedBy(component: Component, owner: Step, scope: Scope): Reference[] {
  const map = mapOf(component);
  const places = [
    ...[...(map?.inputs ?? []), ...(map?.outputs ?? [])].map((element) => ({
      element,
      name: 'name',
    })),
    ...[...component.settings.values()]
      .filter(({ field }) => field === 'CONNECTION_LIST')
      .map(({ element }) => ({ element, name: 'value' })),
  ];
  return places.flatMap(({ element, name }): Reference[] => {
    const target = scope.links.get(attribute(element, name));
    return target
      ? [
          {
            symbol: 'link',
            name: target.name,
            key: target.key,
            span: spanAt(element, name),
            target,
            owner,
            purpose: 'row',
          },
        ]
      : [];
  });
}
