// Saves a job again as a design tool might, through a DOM that shares no code with the product.
import { DOMParser, XMLSerializer } from '@xmldom/xmldom';

/** Numbers from 0 to 1 that depend on the seed alone. */
export function randomFrom(seed) {
  let state = [...seed].reduce((hash, each) => (hash * 31 + each.charCodeAt(0)) >>> 0, 7);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function domOf(text) {
  const xmlns = { xsi: 'http://www.w3.org/2001/XMLSchema-instance' };
  const normalizeLineEndings = (source) => source.replace(/\r\n?/g, '\n');
  return new DOMParser({ xmlns, normalizeLineEndings, onError: () => undefined }).parseFromString(
    text.replace(/^\ufeff/, ''),
    'text/xml',
  );
}

export const textOf = (dom) => new XMLSerializer().serializeToString(dom).replaceAll('\r', '&#13;');

export const childrenOf = (element, tag = undefined) =>
  [...(element?.childNodes ?? [])].filter(
    (node) => node.nodeType === 1 && (!tag || node.localName === tag),
  );

export const valueOf = (element, tag) => childrenOf(element, tag)[0]?.textContent ?? '';

export const parameterOf = (node, name) =>
  childrenOf(node, 'elementParameter').find((each) => each.getAttribute('name') === name);

/** Elements with the same key keep their order among themselves. */
function shuffle(elements, random, keyOf) {
  const keys = elements.map(keyOf);
  const queues = new Map(keys.map((key) => [key, []]));
  keys.forEach((key, index) => queues.get(key).push(elements[index]));
  const order = keys.map((key) => ({ key, rank: random() })).sort((a, b) => a.rank - b.rank);
  for (const { key } of order) {
    const element = queues.get(key).shift();
    element.parentNode.appendChild(element);
  }
}

const isSame = (first, second, tag) =>
  valueOf(first, tag).toLowerCase() === valueOf(second, tag).toLowerCase();

export function shuffleKettle(root, random) {
  const named = (element) => valueOf(element, 'name').toLowerCase();
  for (const element of [root, ...root.getElementsByTagName('*')])
    shuffle(childrenOf(element), random, (child) =>
      element === root && /^(?:step|connection)$/.test(child.tagName)
        ? child.tagName + named(child)
        : child.tagName.toLowerCase(),
    );
  const listIn = (parent, list) => childrenOf(childrenOf(parent, list)[0]);
  const header = childrenOf(root, 'info')[0] ?? root;
  shuffle(listIn(root, 'entries'), random, named);
  shuffle(listIn(header, 'parameters'), random, named);
  shuffle(listIn(root, 'notepads'), random, (note) => note);
  shuffle(listIn(root, 'step_error_handling'), random, (error) => valueOf(error, 'source_step'));
  // Hops into one step keep their order, and so do those out of one, which may take turns.
  const hops = listIn(root, 'order');
  const isFork = (hop) => hops.some((other) => other !== hop && isSame(other, hop, 'from'));
  const afterForks = new Set(hops.filter(isFork).map((hop) => valueOf(hop, 'to').toLowerCase()));
  shuffle(hops, random, (hop) => {
    const to = valueOf(hop, 'to').toLowerCase();
    return afterForks.has(to) ? afterForks : to;
  });
  shuffle(listIn(root, 'hops'), random, (hop) => valueOf(hop, 'from').toLowerCase());
  for (const connection of childrenOf(root, 'connection'))
    shuffle(listIn(connection, 'attributes'), random, (each) => valueOf(each, 'code'));
  for (const position of ['xloc', 'yloc'].flatMap((tag) => [...root.getElementsByTagName(tag)]))
    position.textContent = `${Math.floor(random() * 900)}`;
  for (const date of root.getElementsByTagName('modified_date'))
    date.textContent = '2031/01/01 00:00:00.000';
}

export function shuffleTalend(root, random) {
  const process = childrenOf(root, 'JobletProcess')[0] ?? root;
  const [nodes, links] = ['node', 'connection'].map((tag) => childrenOf(process, tag));
  const isActive = (element) => parameterOf(element, 'ACTIVATE')?.getAttribute('value') !== 'false';
  const fed = new Set(
    links
      .filter((link) => isActive(link) && link.getAttribute('lineStyle') !== '8')
      .map((link) => link.getAttribute('target')),
  );
  const nameOf = (node) => parameterOf(node, 'UNIQUE_NAME')?.getAttribute('value');
  shuffle(nodes, random, (node) => (fed.has(nameOf(node)) ? node : 'may start the job'));
  shuffle(links, random, (link) => link.getAttribute('source'));
  for (const tag of ['note', 'subjob', 'context'])
    shuffle(childrenOf(process, tag), random, (each) => each);
  const byName = (element) => element.getAttribute('name');
  for (const context of childrenOf(process, 'context'))
    shuffle(childrenOf(context), random, byName);
  for (const node of nodes) {
    shuffle(childrenOf(node, 'elementParameter'), random, byName);
    node.setAttribute('posX', `${Math.floor(random() * 900)}`);
  }
  // tXMLMap's pointers count the nodes.
  const now = childrenOf(process, 'node');
  for (const element of process.getElementsByTagName('*'))
    for (const { name, value } of [...element.attributes].filter((each) =>
      each.value.includes('/@node.'),
    ))
      element.setAttribute(
        name,
        value.replace(/@node\.(\d+)/g, (_, at) => `@node.${now.indexOf(nodes[at])}`),
      );
}

/** With other escapes, other indentation, no empty tags at the end of an element, and CRLF. */
export function restyled(dom) {
  const escaped = (text) =>
    text.replace(/[^\w ,.-]/gu, (each) => `&#x${each.codePointAt(0).toString(16)};`);
  const write = (element, depth) => {
    const attributes = [...element.attributes].map(
      ({ name, value }) => ` ${name}='${escaped(value)}'`,
    );
    const children = childrenOf(element);
    // A calculation without this tag gets the formats of an old version.
    const isBare = (child) =>
      !child.hasChildNodes() && !child.hasAttributes() && child.tagName !== 'conversion_mask';
    const kept = children.filter(
      (child) =>
        !isBare(child) ||
        children.some((other) => other !== child && other.tagName === child.tagName),
    );
    const content = children.length
      ? `${kept.map((child) => `\r\n${'\t'.repeat(depth + 1)}${write(child, depth + 1)}`).join('')}\r\n${'\t'.repeat(depth)}`
      : escaped(element.firstChild?.nodeValue ?? '');
    return `<${element.tagName}${attributes.reverse().join('')}>${content}</${element.tagName}>`;
  };
  return write(dom.documentElement, 0);
}
