import type { JobEditor, Name, Reference, Step } from '../../model/job';
import { perObject } from '../../text/collections';
import { listed, quoted } from '../../text/wording';
import { attribute, localName } from '../../xml/attributes';
import type { XmlElement } from '../../xml/element';
import type { Component, Design } from './design';
import { allExpressions, type Expression } from './expressions';
import { isIdentifier } from './java';
import { mapOf } from './maps';
import { bareNames, copiesOf } from './name-copies';
import { isEncrypted } from './passwords';
import { useOf } from './switches';

export type Renaming = Pick<JobEditor, 'refuseRename' | 'tracesOf' | 'keyOf'>;

/** Words that the generated code, or Studio's templates, use for something else. */
const TAKEN =
  /^(?:context|globalMap|Var|input_row|output_row|log|pid|routines|java|System|String)$/;

export function renaming(
  process: XmlElement,
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  scan: (expressions: readonly Expression[]) => { references: readonly Reference[] },
): Renaming {
  const javaOf = perObject((element: XmlElement) => {
    const expressions = allExpressions(element, stepOf);
    return { expressions, references: scan(expressions).references };
  });
  return {
    keyOf: (symbol, name) => (symbol === 'link' ? name.toLowerCase() : name),

    refuseRename({ symbol, name }, newName) {
      if (
        symbol === 'step' &&
        localName(design.byName.get(name)?.element ?? process) === 'jobletNodes'
      )
        return 'Studio names the ports of a joblet, and the jobs that use it rely on those names.';
      if (newName === undefined) return undefined;
      if (!isIdentifier(newName))
        return `${quoted(newName)} is not a Java identifier: use letters, digits and underscores, no digit first, and no keyword.`;
      if (symbol !== 'link') return undefined;
      if (TAKEN.test(newName)) return `The job’s code uses ${quoted(newName)} for something else.`;
      const map = design.components.find((component) =>
        mapOf(component)?.outputs.some((output) => {
          const other = attribute(output, 'name');
          return other !== name && other.toLowerCase() === newName.toLowerCase();
        }),
      );
      return map && `${map.name} already has an output named ${quoted(newName)}.`;
    },

    tracesOf(name) {
      const { expressions, references } = javaOf(process);
      const inJava = references.filter(
        (each) =>
          each.symbol === name.symbol &&
          each.name === name.name &&
          !('isAlias' in each && each.isAlias),
      );
      const spans = [
        ...inJava.map(({ span }) => span),
        ...expressions.flatMap((expression) => bareNames(expression, name)),
        ...copiesOf(name, design, process),
      ];
      return { spans, doubts: doubtsAbout(name, design, expressions) };
    },
  };
}

function doubtsAbout(
  { symbol, name }: Name,
  design: Design,
  expressions: readonly Expression[],
): string[] {
  const hasEncrypted = design.components.some((component) =>
    [...component.settings.values()].some(
      (setting) => isEncrypted(setting) && useOf(component, setting) !== 'unused',
    ),
  );
  const quoting = expressions.filter(
    ({ code }) => code.includes(`"${name}"`) && code.includes('('),
  );
  const names = (steps: readonly ({ name: string } | undefined)[]): string =>
    listed([...new Set(steps.map((step) => step?.name ?? 'the job'))]);
  return [
    symbol === 'parameter' &&
      hasEncrypted &&
      'Studio has encrypted the password settings in …, which may use this name.',
    symbol === 'step' &&
      quoting.length > 0 &&
      `The code of ${names(quoting.map(({ owner }) => owner))} holds ${quoted(name)} as text, which stays.`,
    symbol === 'step' && design.isJoblet && 'A job that uses this joblet may name its components.',
  ].filter((doubt) => doubt !== false);
}
