// Deactivates and activates components as Studio does: rows pass through one that leaves their columns alone.
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { attribute } from '../../../xml/attributes';
import { emptied, removeElement, setAttribute } from '../../../xml/edits';
import { type Component, type Configured, type Design, isOn, type Link } from '../read/design';
import { carriesRows } from '../read/links';
import { layoutOf } from '../read/schemas';
import { addParameter } from './setting';

const USUAL = { ACTIVATE: true, DUMMY: false };

export function switchComponent(component: Component, isActive: boolean): TextEdit[] {
  if (component.isActive === isActive) return [];
  const { design } = component;
  const runs = (each: Component): boolean => (each === component ? isActive : each.isActive);
  const affected = new Set([component]);
  for (const each of affected)
    for (const link of [...each.inputs, ...each.outputs].filter(carriesRows))
      for (const end of endsOf(link, design)) if (!runs(end)) affected.add(end);

  /** Whether rows reach a component that runs, along these links and through others that are deactivated. */
  const leadsOn = (from: Component, side: 'inputs' | 'outputs', seen = new Set([from])): boolean =>
    from[side].filter(carriesRows).some((link) => {
      const next = design.byName.get(side === 'inputs' ? link.source : link.target);
      if (!next || seen.has(next)) return false;
      return runs(next) || (keepsColumns(next) && leadsOn(next, side, seen.add(next)));
    });
  const passes = (each: Component): boolean =>
    affected.has(each)
      ? !runs(each) && keepsColumns(each) && leadsOn(each, 'inputs') && leadsOn(each, 'outputs')
      : isOn(each, 'DUMMY');
  const links = new Set(
    [...affected].flatMap((each) =>
      [...each.inputs, ...each.outputs].filter((link) => each === component || carriesRows(link)),
    ),
  );
  const carriesOn = (link: Link): boolean => {
    const ends = endsOf(link, design);
    return ends.length === 2 && ends.every((end) => runs(end) || passes(end));
  };
  return [
    ...[...affected].flatMap((each) =>
      flagged(each, { ACTIVATE: runs(each), DUMMY: passes(each) }),
    ),
    ...[...links].flatMap((link) => flagged(link, { ACTIVATE: carriesOn(link) })),
  ];
}

export function switchLink(link: Link, design: Design, isActive: boolean): TextEdit[] {
  if (link.isActive === isActive) return [];
  if (!isActive || endsOf(link, design).filter((end) => end.isActive).length < 2)
    throw new Refusal(
      'In Talend, a link is active while both its components are. Switch one of those.',
    );
  return flagged(link, { ACTIVATE: true });
}

function endsOf({ source, target }: Link, design: Design): Component[] {
  return [source, target].flatMap((name) => design.byName.get(name) ?? []);
}

function keepsColumns({ inputs, outputs, design }: Component): boolean {
  const [input, other] = inputs.filter(carriesRows);
  return (
    !!input &&
    !other &&
    outputs.filter(carriesRows).every((link) => layoutOf(link, design) === layoutOf(input, design))
  );
}

function flagged(owner: Configured, flags: Partial<typeof USUAL>): TextEdit[] {
  const { element, settings } = owner;
  const changes = Object.entries(flags)
    .map(([name, value]) => ({
      name,
      value,
      usual: USUAL[name as keyof typeof USUAL],
      old: settings.get(name),
    }))
    .filter(({ value, usual, old }) => String(value) !== (old?.value ?? String(usual)));
  const added = changes
    .filter(({ old }) => !old)
    .map(({ name, value }) => `<elementParameter field="CHECK" name="${name}" value="${value}"/>`);
  // Studio saves these among the first, so the last places mean that the file did without them.
  const last = [...settings.keys()].slice(
    settings.has('DUMMY') && settings.has('ACTIVATE') ? -2 : -1,
  );
  return [
    ...(added.length > 0 ? [addParameter(element, ...added)] : []),
    ...changes.flatMap(({ name, value, usual, old }) => {
      if (!old) return [];
      if (value !== usual || !last.includes(name) || attribute(old.element, 'show'))
        return setAttribute(old.element, 'value', String(value));
      return element.children.length > 1 ? removeElement(old.element) : emptied(element);
    }),
  ];
}
