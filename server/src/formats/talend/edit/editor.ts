import type { Hop, JobEditor, Step } from '../../../model/job';
import type { TextEdit } from '../../../text/span';
import { attribute, attributeSpan, childrenNamed } from '../../../xml/attributes';
import { removeElement } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { writeValues } from '../../../xml/values';
import {
  type Component,
  type Configured,
  type Design,
  type Link,
  raw,
  readSettings,
  spanOfSetting,
} from '../read/design';
import type { Renaming } from './renaming';
import { writeSetting } from './setting';

export function editorFor(
  root: XmlElement,
  design: Design,
  stepOf: ReadonlyMap<Component, Step>,
  hops: ReadonlyMap<Link, Hop>,
): Omit<JobEditor, keyof Renaming> {
  const linkOf = (hop: Hop): Link[] =>
    [...hops].filter(([, each]) => each === hop).map(([link]) => link);
  const activate = (configured: Configured): TextEdit => ({
    span: spanOfSetting(configured, 'ACTIVATE'),
    text: 'true',
  });
  /** A link is only active while both its ends are. */
  const canBeActive = (link: Link, also?: Component): boolean =>
    !link.isActive &&
    [link.source, link.target]
      .map((name) => design.byName.get(name))
      .every((end) => end && (end.isActive || end === also));

  return {
    set: (step, address, stored) =>
      [...stepOf].flatMap(([component, each]) =>
        each === step ? writeSetting(root, component, address, stored) : [],
      ),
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
    removeStep: (step) => [
      removeElement(elementsAround(root, step.span).at(-1) as XmlElement),
      // The frame that Studio draws around it.
      ...childrenNamed(elementsAround(root, step.span).at(-2), 'subjob')
        .filter((subjob) => raw(readSettings(subjob), 'UNIQUE_NAME') === step.name)
        .map(removeElement),
    ],
    removeHop: (hop) => linkOf(hop).map(({ element }) => removeElement(element)),
    enableHop: (hop) =>
      linkOf(hop)
        .filter((link) => canBeActive(link))
        .map(activate),
    enableStep: (step) =>
      [...stepOf]
        .filter(([component, each]) => each === step && !component.isActive)
        .flatMap(([component]) => [
          component,
          ...new Set(
            [...component.inputs, ...component.outputs].filter((link) =>
              canBeActive(link, component),
            ),
          ),
        ])
        .map(activate),
  };
}
