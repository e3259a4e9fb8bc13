// What an item can hold, but Studio would not have let anybody draw.
import { quoted } from '../../../text/wording';
import { attribute, childrenNamed } from '../../../xml/attributes';
import type { XmlElement } from '../../../xml/element';
import { readDesign } from '../read/design';
import { carriesRows } from '../read/links';
import { mapOf } from '../read/maps';

export function odditiesIn(process: XmlElement): string[] {
  const { components } = readDesign(process);
  const isRepeated = (keys: readonly string[]): boolean => new Set(keys).size < keys.length;
  const inLinks = components.flatMap(({ name, type, inputs, outputs }) => {
    const flows = outputs
      .filter(carriesRows)
      .map(({ element, connector }) => connector + attribute(element, 'metaname'));
    const triggers = inputs.filter(({ connector }) =>
      /^(?:SUBJOB|COMPONENT)_|^RUN_IF$/.test(connector),
    );
    return [
      ...(type !== 'tReplicate' && /^t/.test(type) && isRepeated(flows)
        ? [`two links would take one output of ${name}`]
        : []),
      ...(triggers.length > 1 ? [`${triggers.length} triggers would lead to ${name}`] : []),
    ];
  });
  const contexts = childrenNamed(process, 'context').map((context) => ({
    name: attribute(context, 'name'),
    variables: childrenNamed(context, 'contextParameter').map((each) => attribute(each, 'name')),
  }));
  const all = [...new Set(contexts.flatMap(({ variables }) => variables))];
  const inContexts = contexts.flatMap(({ name, variables }) =>
    all
      .filter((each) => !variables.includes(each))
      .map((each) => `the context ${quoted(name)} would lack ${quoted(each)}`),
  );
  const inMaps = components.flatMap((component) => {
    const variables = mapOf(component)?.variables ?? [];
    const names = variables.map((each) => attribute(each, 'name'));
    return variables.flatMap((variable, index) =>
      Array.from(attribute(variable, 'expression').matchAll(/\bVar\s*\.\s*(\w+)/g))
        .filter(([, name = '']) => names.indexOf(name) > index)
        .map(([, name]) => `in ${component.name}, Var.${name} would be read before it is set`),
    );
  });
  return [...inLinks, ...inContexts, ...inMaps];
}
