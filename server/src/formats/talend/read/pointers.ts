// tXMLMap points at elements by their position, as in "//@node.3/@nodeData/@inputTrees.0", or by
// their id. Both change when something else moves, so a pointer is compared by the names of its target.
import { groupBy, lazy, perObject } from '../../../text/collections';
import { attribute, attributesOf, localName } from '../../../xml/attributes';
import { walk, type XmlElement } from '../../../xml/element';
import { raw, readSettings } from './design';

const POINTER_ATTRIBUTE =
  /^(?:source|target|inputloopnodes|inputLoopNodesTable|\w*(?:[iI]ncoming|[oO]utgoing)Connections)$/;

const USUAL_PREFIXES = new Map([
  ['http://www.omg.org/XMI', 'xmi'],
  ['http://www.w3.org/2001/XMLSchema-instance', 'xsi'],
]);

/** Returns a function that gives an element's attributes with Studio's prefixes, whatever tool saved the file. */
export function attributeReader(root: XmlElement): (element: XmlElement) => [string, string][] {
  const prefixes = new Map(
    attributesOf(root)
      .filter(([name]) => name.startsWith('xmlns:'))
      .map(([name, namespace]) => [name.slice('xmlns:'.length), USUAL_PREFIXES.get(namespace)]),
  );
  return (element) =>
    attributesOf(element).map(([name, value]) => [
      name.replace(/^[^:]+(?=:)/, (prefix) => prefixes.get(prefix) ?? prefix),
      value,
    ]);
}

/** Returns a function that gives an attribute's value with names in place of its pointers. */
export function pointerReader(
  root: XmlElement,
): (holder: XmlElement, name: string, value: string) => string {
  const index = lazy(() => {
    const [parents, byId] = [new Map<XmlElement, XmlElement>(), new Map<string, XmlElement>()];
    const usualAttributesOf = attributeReader(root);
    walk(root, (element, parent) => {
      parents.set(element, parent);
      const id = usualAttributesOf(element).find(([name]) => name === 'xmi:id')?.[1];
      if (id) byId.set(id, element);
    });
    return { parents, byId };
  });
  const childrenByTag = perObject((element: XmlElement) => groupBy(element.children, localName));

  const targetOf = (pointer: string): XmlElement | undefined => {
    const [, top, path] = /^\/(\d*)\/(@.*)$/.exec(pointer) ?? [];
    if (!path) return index().byId.get(pointer);
    return path.split('/').reduce(
      (element, segment) => {
        const [tag = '', position = '0'] = segment.slice(1).split('.');
        return element && childrenByTag(element).get(tag)?.[Number(position)];
      },
      localName(root) === 'XMI' ? root.children[Number(top)] : root,
    );
  };

  /** From the component down. */
  const chainOf = (element: XmlElement | undefined): XmlElement[] =>
    !element || localName(element) === 'node'
      ? [element ?? root]
      : [...chainOf(index().parents.get(element)), element];

  const nameOf = (pointer: string, holder: XmlElement): string => {
    const target = targetOf(pointer);
    if (!target) return pointer;
    const [component = root, , ...inner] = chainOf(target);
    const names = inner.map((element) => {
      const siblings = childrenByTag(index().parents.get(element) ?? root).get(localName(element));
      const name = attribute(element, 'name');
      const sign = attribute(element, 'nodeType') === 'ATTRIBUT' ? '@' : '';
      return name ? sign + name : `${localName(element)} ${siblings?.indexOf(element)}`;
    });
    const isForeign = component !== chainOf(holder)[0];
    return [...(isForeign ? [raw(readSettings(component), 'UNIQUE_NAME')] : []), ...names].join(
      '/',
    );
  };

  return (holder, name, value) => {
    if (!POINTER_ATTRIBUTE.test(name) || localName(holder) === 'connection') return value;
    // Both ends of a line point back at it, which says nothing that the line does not.
    const isEchoed = (pointer: string): boolean => {
      const line = name.endsWith('Connections') && targetOf(pointer);
      return (
        !!line && ['source', 'target'].some((end) => targetOf(attribute(line, end)) === holder)
      );
    };
    return value
      .split(' ')
      .filter((pointer) => !isEchoed(pointer))
      .map((pointer) => nameOf(pointer, holder))
      .join(' ');
  };
}
