// Each environment repeats every context variable, so a variable has several definitions.
import { dataTable, type Detail, fact, table } from '../../../model/details';
import type { Parameter, ValueReference } from '../../../model/job';
import { groupBy } from '../../../text/collections';
import type { Span } from '../../../text/span';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { spanOf, type XmlElement } from '../../../xml/element';
import { spanAt } from './design';
import { typeName } from './schemas';

export interface Context {
  /** The variables of the default environment, which are the ones that get compiled. */
  readonly parameters: readonly Parameter[];
  /** Their definitions in the other environments. */
  readonly repeats: readonly ValueReference[];
  readonly variables: readonly ContextVariable[];
  readonly describe: () => Detail[];
}

export interface ContextVariable {
  readonly element: XmlElement;
  readonly name: string;
  readonly span: Span;
  readonly environment: string;
  /** The context group that it is a copy from. */
  readonly groupId: string | undefined;
}

export function readContext(process: XmlElement): Context {
  const environments = childrenNamed(process, 'context');
  const names = environments.map((element) => attribute(element, 'name'));
  const chosen = names.find((name) => name === attribute(process, 'defaultContext')) ?? names[0];
  const variables = variablesOf(environments);
  const byName = groupBy(variables, ({ name }) => name);
  const heading = (environment: string): string =>
    environment === chosen && names.length > 1 ? `${environment} (default)` : environment;

  const parameters = variables
    .filter(({ environment }) => environment === chosen)
    .map(({ element, name, span, groupId }): Parameter => ({
      symbol: 'parameter',
      name,
      key: name,
      span: spanOf(element),
      nameSpan: span,
      groupId,
      environment: chosen,
      defaultValue: valueOf(element),
      description: attribute(element, 'comment'),
      describe: () => [
        ...fact('Type', typeName(attribute(element, 'type'))),
        // With its own name over the values, a secret is masked like any other.
        ...table(
          'Values',
          ['Environment', name],
          (byName.get(name) ?? []).map((each) => [
            heading(each.environment),
            valueOf(each.element),
          ]),
        ),
      ],
    }));

  const compiled = new Map(parameters.map((parameter) => [parameter.name, parameter]));
  return {
    parameters,
    variables,
    repeats: variables
      .filter(({ environment }) => environment !== chosen)
      .map(({ element, name, span, environment, groupId }) => ({
        symbol: 'parameter',
        name,
        key: name,
        span,
        sets: { isDeclaration: true, value: valueOf(element), note: environment, groupId },
        target: compiled.get(name),
        purpose: 'context variable',
        isDefinition: true,
      })),
    describe: () =>
      dataTable(
        'Context',
        ['Variable', ...names.map(heading)],
        [...byName].map(([name, all]) => [
          name,
          ...names.map(
            (environment) =>
              all
                .filter((each) => each.environment === environment)
                .map(({ element }) => valueOf(element))[0] ?? '',
          ),
        ]),
      ),
  };
}

export function variablesOf(environments: readonly XmlElement[]): ContextVariable[] {
  return environments.flatMap((parent) =>
    childrenNamed(parent, 'contextParameter').map((element) => ({
      element,
      name: attribute(element, 'name'),
      span: spanAt(element, 'name'),
      environment: attribute(parent, 'name'),
      groupId:
        attribute(element, 'repositoryContextId').replace(/^built-in$|^.*:/, '') || undefined,
    })),
  );
}

export function isPasswordType(variable: XmlElement): boolean {
  return attribute(variable, 'type') === 'id_Password';
}

export function valueOf(variable: XmlElement): string {
  return attribute(variable, 'value');
}
