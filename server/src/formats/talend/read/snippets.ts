// The pieces of Java that surely are compiled, and what each must be by itself.
import type { Snippet, Step } from '../../../model/job';
import { perObject } from '../../../text/collections';
import { attribute } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { decodedAttribute } from '../../../xml/values';
import type { Component } from './design';
import { tokenize } from './java';
import { entriesOf, filterOf, mapOf } from './maps';
import { useOf } from './switches';

interface Java {
  readonly element: XmlElement;
  readonly attributeName: string;
  readonly code: string;
  readonly form: Snippet['form'];
}

/** The templates make `query = …;` of these. */
const ASSIGNED = ['QUERY', 'FILENAME'];
const STATEMENTS = ['CODE', 'CODE_START', 'CODE_MAIN', 'CODE_END'];
const PLAIN = /^\s*[\w.]*\s*$/;

export const javaOf = perObject((component: Component): Java[] => {
  const at = (
    element: XmlElement,
    attributeName: string,
    form: Java['form'] = 'expression',
  ): Java[] => {
    const code = attribute(element, attributeName);
    return form !== 'statements' && PLAIN.test(code)
      ? []
      : [{ element, attributeName, code, form }];
  };
  const settings = (names: readonly string[], form: Java['form']): Java[] =>
    names.flatMap((name) => {
      const setting = component.settings.get(name);
      return setting &&
        /^(?:MEMO_(?:SQL|JAVA)|FILE)$/.test(setting.field) &&
        useOf(component, setting) === 'used'
        ? at(setting.element, 'value', form)
        : [];
    });
  const map = component.type === 'tMap' ? mapOf(component) : undefined;
  const linked = new Set(
    [...component.inputs, ...component.outputs]
      .filter(({ isActive }) => isActive)
      .map(({ label }) => label),
  );
  const tables = [...(map?.inputs ?? []), ...(map?.outputs ?? [])].filter((table) =>
    linked.has(attribute(table, 'name')),
  );
  const conditions = component.outputs.flatMap(
    ({ connector, isActive, settings: own }) =>
      (connector === 'RUN_IF' && isActive && own.get('CONDITION')?.element) || [],
  );
  return [
    ...settings(ASSIGNED, 'assigned'),
    ...settings(['ADVANCED_COND'], 'expression'),
    ...(component.type.startsWith('tJava') ? settings(STATEMENTS, 'statements') : []),
    ...[...(map?.variables ?? []), ...tables.flatMap(entriesOf)].flatMap((entry) =>
      at(entry, 'expression', 'assigned'),
    ),
    ...tables.filter(filterOf).flatMap((table) => at(table, 'expressionFilter')),
    ...conditions.flatMap((element) => at(element, 'value')),
  ];
});

export function snippetsOf(stepOf: ReadonlyMap<Component, Step>): Snippet[] {
  const all = [...stepOf].flatMap(([component, step]) =>
    step.idle ? [] : javaOf(component).map((java) => ({ ...java, step })),
  );
  const surplusOf = ({ code, form }: Java): number =>
    form === 'statements'
      ? tokenize(code).reduce(
          (sum, { text }) => sum + Number(text === '{') - Number(text === '}'),
          0,
        )
      : 0;
  // One piece may open a block that another closes.
  const closeEachOther = all.reduce((sum, java) => sum + surplusOf(java), 0) === 0;
  const isPart = (java: (typeof all)[0]): boolean =>
    closeEachOther
      ? surplusOf(java) !== 0 || /^\s*\}/.test(java.code)
      : java.form === 'statements' &&
        all
          .filter(({ step }) => step === java.step)
          .reduce((sum, each) => sum + surplusOf(each), 0) === 0 &&
        surplusOf(java) !== 0;
  return all
    .filter((java) => !isPart(java))
    .map(({ step, form, code, element, attributeName }) => ({
      step,
      form,
      language: 'java',
      read: () => code,
      locate: (span) => decodedAttribute(element, attributeName)?.sourceSpan(span) ?? step.nameSpan,
    }));
}
