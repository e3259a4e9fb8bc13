import type { JobEditor } from '../../../model/editor';
import type { Hop, Step } from '../../../model/job';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { attribute, attributeSpan } from '../../../xml/attributes';
import { emptied, removeElement, setAttribute } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { writeValues } from '../../../xml/values';
import type { Component, Configured, Design, Link } from '../read/design';
import { addColumn, renameColumn } from './columns';
import { removeComponent, removeLink } from './removal';
import type { Renaming } from './renaming';
import { addParameter, changeRows, settingsOf, writeSetting } from './setting';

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
  const activate = ({ element, settings }: Configured, isOn: boolean): TextEdit[] => {
    const flag = settings.get('ACTIVATE')?.element;
    if (!flag)
      return [
        addParameter(element, `<elementParameter field="CHECK" name="ACTIVATE" value="${isOn}"/>`),
      ];
    // Studio saves it among the first, so the last place means that the file did without it.
    return isOn && [...settings.keys()].at(-1) === 'ACTIVATE' && !attribute(flag, 'show')
      ? [element.children.length > 1 ? removeElement(flag) : emptied(element)]
      : setAttribute(flag, 'value', String(isOn));
  };
  /** A link is only active while both its ends are. */
  const canBeActive = (link: Link, also?: Component): boolean =>
    [link.source, link.target]
      .map((name) => design.byName.get(name))
      .every((end) => end && (end.isActive || end === also));

  return {
    settingsOf: (step) => (step ? settingsOf(componentOf(step)) : []),
    set: (step, address, stored) => writeSetting(root, componentOf(step), address, stored),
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
    switchHop(hop, isOn) {
      const link = linkOf(hop);
      if (link.isActive === isOn) return [];
      if (!isOn || !canBeActive(link))
        throw new Refusal(
          'In Talend, a link is active while both its components are. Switch one of those.',
        );
      return activate(link, true);
    },
    switchStep(step, isOn) {
      const component = componentOf(step);
      const links = [...new Set([...component.inputs, ...component.outputs])].filter(
        (link) => link.isActive !== isOn && (!isOn || canBeActive(link, component)),
      );
      return component.isActive === isOn
        ? []
        : [component, ...links].flatMap((each) => activate(each, isOn));
    },
  };
}
