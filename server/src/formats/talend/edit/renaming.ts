import { isIdentifier } from '../../../scripts/identifiers';
import type { JobEditor } from '../../../model/editor';
import type { Name, Reference, Step } from '../../../model/job';
import { perObject } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { listed, quoted } from '../../../text/wording';
import { attribute, localName } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import type { Component, Design } from '../read/design';
import { allExpressions, type Expression } from '../read/expressions';
import { carriesRows } from '../read/links';
import { mapOf } from '../read/maps';
import { isEncrypted } from '../read/passwords';
import { useOf } from '../read/switches';
import { bareNames, stillHolding, usesIdentifier } from './java-copies';
import { copiesOf } from './name-copies';

export type Renaming = Pick<JobEditor, 'refuseRename' | 'tracesOf' | 'keyOf'>;

/** Words that the generated code, or Studio's templates, use for something else. */
const TAKEN = new Set(
  `context globalMap Var input_row output_row log pid routines java org com jobName projectName
  resourceMap currentComponent errorCode System String Object Exception Math Boolean Byte Character
  Short Integer Long Float Double BigDecimal Date List DataOperation Mathematical Numeric Relational
  StringHandling TalendDataGenerator TalendDate TalendString ParserUtils FormatterUtils`.split(
    /\s+/,
  ),
);

export function renaming(
  process: XmlElement,
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  scan: (expressions: readonly Expression[]) => { references: readonly Reference[] },
): Renaming {
  const javaOf = perObject((element: XmlElement) => {
    const expressions = allExpressions(element, stepOf);
    return {
      expressions,
      references: scan(expressions).references,
    };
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
      const component = symbol === 'step' ? design.byName.get(name) : undefined;
      if (component && !keepsPrefix(component, newName))
        return `Studio tells what a component is by the start of its unique name, so that must begin with ${prefixOf(component)}. To call it ${quoted(newName)}, give it that label.`;
      if (symbol !== 'link') return undefined;
      if (TAKEN.has(newName)) return `The job’s code uses ${quoted(newName)} for something else.`;
      const map = design.components.find((component) =>
        mapOf(component)?.outputs.some((output) => {
          const other = attribute(output, 'name');
          return other !== name && other.toLowerCase() === newName.toLowerCase();
        }),
      );
      if (map) return `${map.name} already has an output named ${quoted(newName)}.`;
      // A clash with another link has a message of its own.
      if (design.links.some((link) => link.label === newName && carriesRows(link)))
        return undefined;
      const user = javaOf(process).expressions.find((each) => usesIdentifier(each, newName));
      return user && `The code of ${ownersOf([user])} uses ${quoted(newName)} for something else.`;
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
        ...bareNames(expressions, name, design),
        ...copiesOf(name, design, process),
      ];
      return { spans, doubts: doubtsAbout(name, design, expressions, spans) };
    },
  };
}

/** Studio's code templates test how a unique name begins. */
export function keepsPrefix(component: Component, name: string): boolean {
  return (
    isIdentifier(name) &&
    [prefixOf(component), `${component.type}_`].some((prefix) => name.startsWith(prefix))
  );
}

/** Since Studio 7, it need not be the type: tDBInput_1 may be a tMysqlInput. */
function prefixOf({ name, type }: Component): string {
  return /^[tc][A-Z][^_]*_/.exec(name)?.[0] ?? `${type.replace(/^.*:/, '')}_`;
}

function ownersOf(expressions: readonly Expression[]): string {
  return listed([...new Set(expressions.map(({ owner }) => owner?.name ?? 'the job'))]);
}

function doubtsAbout(
  { symbol, name }: Name,
  design: Design,
  expressions: readonly Expression[],
  changed: readonly Span[],
): string[] {
  const hasEncrypted = design.components.some((component) =>
    [...component.settings.values()].some(
      (setting) => isEncrypted(setting) && useOf(component, setting) !== 'unused',
    ),
  );
  const holding = stillHolding(expressions, { symbol, name }, design, changed);
  return [
    symbol === 'parameter' &&
      hasEncrypted &&
      'Studio has encrypted the password settings in …, which may use this name.',
    holding.length > 0 &&
      `The code of ${ownersOf(holding)} holds ${quoted(name)} as text or in a longer name, which stays.`,
    symbol === 'step' && design.isJoblet && 'A job that uses this joblet may name its components.',
  ].filter((doubt) => doubt !== false);
}
