// Components of the newer framework save an object graph, in which each setting has a `storedValue`.
import { code, type Detail, fact } from '../../../model/details';
import { readable } from './java';

type Json = { readonly [name: string]: Json | string | boolean | null | undefined };

const MAX_DEPTH = 6;

export function describeJsonSettings(json: string): Detail[] {
  try {
    return describeGroup(JSON.parse(json) as Json, 0);
  } catch {
    return fact('Settings', 'cannot be read: they are not valid JSON');
  }
}

function describeGroup(group: Json, depth: number): Detail[] {
  // With an existing connection, the component's own connection settings are stale.
  const reference = childOf(group, 'referencedComponent');
  const isReferenced = storedIn(childOf(reference, 'referenceType')) === 'COMPONENT_INSTANCE';
  if (isReferenced) return fact('Connection', storedIn(childOf(reference, 'componentInstanceId')));

  return Object.keys(group).flatMap((name) => {
    const child = childOf(group, name);
    if (!child || /schema|^referencedComponent$|^form/i.test(name)) return [];
    if (!('storedValue' in child)) return depth < MAX_DEPTH ? describeGroup(child, depth + 1) : [];
    const flags = JSON.stringify(child.flags ?? '');
    const text = /ENCRYPT|HIDDEN/.test(flags) ? '' : readable(storedIn(child));
    return text.startsWith('{')
      ? []
      : name === 'query'
        ? code(name, 'sql', text)
        : fact(name, text);
  });
}

function childOf(group: Json | undefined, name: string): Json | undefined {
  const child = group?.[name];
  return typeof child === 'object' && child ? child : undefined;
}

/** A choice from a list is stored as an object with a name. */
function storedIn(setting: Json | undefined): string {
  const stored = childOf(setting, 'storedValue')?.name ?? setting?.storedValue;
  return typeof stored === 'string' ? stored : '';
}
