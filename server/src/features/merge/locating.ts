// Finds a node of the merge among the parts and settings of its version, which have the labels and know the secrets.
import type { Trail } from '../../analysis/diff/settings';
import type { Part, Setting } from '../../model/content';
import { append, groupBy, perObject } from '../../text/collections';
import { attribute } from '../../xml/attributes';
import { elementsAround, type XmlElement } from '../../xml/element';
import type { Side } from '../diff/sides';
import type { Node } from './tree';

export interface Located {
  readonly part: Part | undefined;
  /** The node is all of the part. */
  readonly isPart: boolean;
  /** Absent where the version has a default there. */
  readonly trail: Trail | undefined;
}

const partsByStart = perObject(({ content }: Side) =>
  groupBy(content.parts, ({ body }) => body.span.start),
);

const trailsByStart = perObject(({ body }: Part) => {
  const trails = new Map<number, Trail[]>();
  const visit = (trail: readonly Setting[]): void => {
    const { span, children } = trail.at(-1) as Setting;
    append(trails, span.start, trail);
    for (const child of children) visit([...trail, child]);
  };
  visit([body]);
  return trails;
});

/** With `value`, the setting that holds the node's text, or that attribute. */
export function locate(side: Side, node: Node, value?: { attribute: string | undefined }): Located {
  const around = elementsAround(side.document.xml.root as XmlElement, node);
  const holds = (each: Part): boolean => trailsByStart(each).has(node.start);
  // A step's error handling is stored apart from it.
  const part =
    around
      .flatMap(
        ({ start }) =>
          partsByStart(side)
            .get(start)
            ?.filter(({ subject }) => subject !== 'job') ?? [],
      )
      .at(-1) ??
    side.content.parts.find(holds) ??
    side.content.parts.find(({ subject }) => subject === 'job');
  const trails = (part && trailsByStart(part).get(node.start)) ?? [];
  const { element } = node;
  const names = element
    ? [value?.attribute, attribute(element, 'name'), attribute(element, 'elementRef'), element.name]
    : [];
  const trail = value
    ? (names.map((name) => trails.findLast((each) => each.at(-1)?.name === name)).find(Boolean) ??
      trails.at(-1))
    : trails[0];
  return { part, isPart: !value && part?.body.span.start === node.start, trail };
}
