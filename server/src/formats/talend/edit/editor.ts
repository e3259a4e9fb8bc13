import type { JobEditor } from '../../../model/editor';
import type { Hop, Step } from '../../../model/job';
import { Refusal } from '../../../text/refusal';
import { attribute, attributeSpan } from '../../../xml/attributes';
import { setAttribute } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { writeValues } from '../../../xml/values';
import type { Component, Design, Link } from '../read/design';
import { switchComponent, switchLink } from './activation';
import { addColumn, renameColumn } from './columns';
import { removeComponent, removeLink } from './removal';
import { keepsPrefix, type Renaming } from './renaming';
import { changeRows, setEverywhere, settingsOf, writeSetting } from './setting';
import { verdictsOnChoices } from './twins';

export function editorFor(
  root: XmlElement,
  process: XmlElement,
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  hops: ReadonlyMap<Link, Hop>,
): Omit<JobEditor, keyof Renaming> {
  const linkOf = (hop: Hop): Link => [...hops].find(([, each]) => each === hop)?.[0] as Link;
  const componentOf = (step: Step | undefined): Component => {
    const [component] = [...stepOf].find(([, each]) => each === step) ?? [];
    if (!component)
      throw new Refusal(
        'In a Talend job, only the settings of a component can be changed. Name one.',
      );
    return component;
  };

  return {
    settingsOf: (step) => (step ? settingsOf(componentOf(step)) : []),
    set: (step, ...given) => setEverywhere(root, componentOf(step), ...given),
    verdictsOn: (step) => (step ? verdictsOnChoices(componentOf(step)) : []),
    changeRows: (step, list, change) => changeRows(root, componentOf(step), list, change),
    renameField: (_, step, name, newName) =>
      renameColumn(root, process, stepOf, componentOf(step), name, newName),
    addColumn: (step, column) => addColumn(root, componentOf(step), column),
    write: (edits) => writeValues(root, edits),
    retarget({ name, span }, target) {
      const text = root.source.slice(target.nameSpan.start, target.nameSpan.end);
      const element = elementsAround(root, span).at(-1);
      if (!element) return [];
      if (!name) {
        const empty = attributeSpan(element, 'value');
        return empty ? [{ span: empty, text }] : [];
      }
      // A link finds its schema by the name of its source.
      const isSource = attributeSpan(element, 'source')?.start === span.start;
      const schemaName =
        isSource && attribute(element, 'metaname') === name
          ? attributeSpan(element, 'metaname')
          : undefined;
      return [span, ...(schemaName ? [schemaName] : [])].map((each) => ({ span: each, text }));
    },
    removeStep: (step, bridges = false) => removeComponent(process, componentOf(step), bridges),
    moveStep: (step, { x, y }) => [
      ...setAttribute(componentOf(step).element, 'posX', String(x)),
      ...setAttribute(componentOf(step).element, 'posY', String(y)),
    ],
    removeHop: (hop) => removeLink(linkOf(hop), design),
    switchHop: (hop, isOn) => switchLink(linkOf(hop), design, isOn),
    switchStep: (step, isOn) => switchComponent(componentOf(step), isOn),
    relabel(step, name) {
      const component = componentOf(step);
      if (name === component.name)
        return step.label ? writeSetting(root, component, ['LABEL'], '__UNIQUE_NAME__') : [];
      return keepsPrefix(component, name)
        ? undefined
        : writeSetting(root, component, ['LABEL'], name);
    },
  };
}
