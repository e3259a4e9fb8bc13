// Removes components and links, where Studio would be left with a job that it can open.
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { attribute, attributeSpan, childrenNamed } from '../../../xml/attributes';
import { markupOf, removeElement, setAttribute } from '../../../xml/edits';
import { spanOf, type XmlElement } from '../../../xml/element';
import { type Component, type Design, type Link, raw, readSettings } from '../read/design';
import { carriesRows } from '../read/links';
import { mapOf } from '../read/maps';
import { layoutOf } from '../read/schemas';
import { repointing } from './pointers';

export function removeComponent(
  process: XmlElement,
  component: Component,
  bridges: boolean,
): TextEdit[] {
  const { design, element, name, inputs, outputs } = component;
  const bridge = bridges ? bridgeOver(component) : undefined;
  const links = [...new Set([...inputs, ...outputs])].filter((link) => link !== bridge?.input);
  return [
    removeElement(element),
    // The frame that Studio draws around it.
    ...childrenNamed(process, 'subjob')
      .filter((subjob) => raw(readSettings(subjob), 'UNIQUE_NAME') === name)
      .map(removeElement),
    ...links.flatMap((link) =>
      link.target === name || link === bridge?.output
        ? [removeElement(link.element)]
        : removeLink(link, design),
    ),
    ...(bridge?.edits ?? []),
    ...repointing(process, element),
  ];
}

/** Among the inputs of a merge, counted from 1. */
function placeOf({ element }: Link): number {
  return Math.max(Number(attribute(element, 'mergeOrder') ?? 0), 0);
}

export function removeLink(link: Link, design: Design): TextEdit[] {
  const target = design.byName.get(link.target);
  const others = target?.inputs.filter((other) => other !== link && carriesRows(other)) ?? [];
  const isRepeat = others.some(({ label }) => label === link.label);
  const tables =
    (target && !isRepeat && design.byName.has(link.source) && mapOf(target)?.inputs) || [];
  const table = tables.find((each) => attribute(each, 'name') === link.label);
  // Studio renumbers the other inputs, and tXMLMap points at them by their places.
  const isOrdered =
    others.length > 0 && !placeOf(link) && (table === tables[0] || target?.type === 'tXMLMap');
  if (
    carriesRows(link) &&
    !isRepeat &&
    design.byName.has(link.source) &&
    (isOrdered || (table && target?.type === 'tXMLMap'))
  )
    throw new Refusal(
      `Without ${link.label}, the inputs of ${link.target} would have to be rearranged, which only Studio can do safely.`,
    );
  // A merge starts at its first input, so the later ones move up.
  const renumbered = others
    .filter(
      (other) =>
        placeOf(link) > 0 &&
        placeOf(other) > placeOf(link) &&
        !others.some((each) => placeOf(each) === placeOf(link)),
    )
    .flatMap((other) => setAttribute(other.element, 'mergeOrder', String(placeOf(other) - 1)));
  return [...[link.element, ...(table ? [table] : [])].map(removeElement), ...renumbered];
}

function bridgeOver({
  name,
  design,
  ...component
}: Component): { input: Link; output: Link; edits: TextEdit[] } | undefined {
  const hasRows = component.inputs.some(carriesRows);
  const [inputs = [], outputs = []] = [component.inputs, component.outputs].map((links) =>
    links.filter(
      (link) => carriesRows(link) === hasRows && !/REJECT|DUPLICATE|ERROR/.test(link.connector),
    ),
  );
  const [[input], [output]] = [inputs, outputs];
  if (!input || !output) return undefined;
  const refuse = (reason: string): never => {
    throw new Refusal(
      `The gap at ${name} cannot be bridged, because ${reason}. Delete it without a bridge.`,
    );
  };
  if (inputs.length > 1 || outputs.length > 1) refuse('it has several inputs or outputs');
  if (hasRows && layoutOf(input, design) !== layoutOf(output, design))
    refuse('its columns differ from those of its input');
  if (raw(input, 'CONDITION') !== raw(output, 'CONDITION'))
    refuse('its links have different conditions');
  if (!hasRows && input.connector !== output.connector) refuse('its links are of different kinds');
  const copy = (names: string[], from: Link, to: Link): TextEdit[] =>
    names.flatMap((each) => {
      const span = attributeSpan(from.element, each);
      return setAttribute(
        to.element,
        each,
        span && from.element.source.slice(span.start, span.end),
      );
    });
  const [source, target] = [design.byName.get(input.source), design.byName.get(output.target)];
  // The link that results takes the place of the input, since the links of a source run in file order.
  const bridged = (edits: TextEdit[], kept: Link): ReturnType<typeof bridgeOver> => {
    const off = kept.isActive && [input, output].find(({ isActive }) => !isActive);
    if (off && component.isActive) refuse('one of its links is not active');
    return {
      input,
      output,
      edits: [{ span: spanOf(input.element), text: markupOf(kept.element, edits) }],
    };
  };
  if (!hasRows) return bridged(copy(['target'], output, input), input);
  // What follows knows its input by the link's name, and a map knows its output by it.
  const isNamedInCode = ({ label }: Link): boolean =>
    design.components.some(
      (each) =>
        each.name !== name &&
        [...each.settings.values()].some(({ value }) =>
          value.split(/[^\w.]/).some((word) => word.startsWith(`${label}.`)),
        ),
    );
  if (!source || !(mapOf(source) ?? isNamedInCode(input)))
    return bridged(
      copy(['source', 'metaname', 'connectorName', 'outputId'], input, output),
      output,
    );
  if (
    target &&
    (mapOf(target) ?? (target.inputs.filter(carriesRows).length > 1 || isNamedInCode(output)))
  )
    refuse(`${input.source} and ${output.target} each need the link to keep its name`);
  return bridged(copy(['target'], output, input), input);
}
