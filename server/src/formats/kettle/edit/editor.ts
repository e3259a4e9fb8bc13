import type { Definition, JobEditor } from '../../../model/job';
import type { Span, TextEdit } from '../../../text/span';
import { appendChild, rawContent, removeElement, replaceContent } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { writeValues } from '../../../xml/values';
import { copyNumberOf, type Kind } from '../read/names';
import { isTag, section, setting, value } from '../read/settings';
import type { StepTable } from '../read/steps';
import { renaming } from './renaming';
import { writeSetting } from './setting';

export function editorFor(root: XmlElement, kind: Kind, steps: StepTable): JobEditor {
  const elementAt = (span: Span): XmlElement => elementsAround(root, span).at(-1) ?? root;
  // Copying a name as it is written keeps the escaping of the Kettle version that saved the file.
  const writtenName = (definition: Definition): string =>
    rawContent(elementAt(definition.nameSpan));

  return {
    ...renaming(kind, steps),

    set: (step, address, stored) => writeSetting(root, elementAt(step.span), address, stored),

    write: (edits) => writeValues(root, edits),

    closerAt(offset) {
      const isOpen =
        /(?:\$|&#x24;)(?:\{|&#x7b;)[^\s<>{}]*$/i.test(
          root.source.slice(Math.max(0, offset - 200), offset),
        ) && !/^[^\s<>{}$]*(?:\}|&#x7d;)/i.test(root.source.slice(offset, offset + 200));
      return isOpen ? '}' : '';
    },

    retarget(reference, target) {
      if (reference.symbol === 'parameter')
        return writeValues(root, [{ span: reference.span, text: target.name }]);
      const [parent, element] = elementsAround(root, reference.span).slice(-2);
      // A name whose tag is missing points at its parent, and there is nothing to rewrite.
      if (!parent || !element || element.children.length > 0) return [];
      const edits = [replaceContent(element, writtenName(target))];
      if (kind === 'job' && reference.symbol === 'step') {
        edits.push(...setCopyNumber(parent, `${element.name}_nr`, copyNumberOf(target.key)));
      }
      return edits;
    },

    addHop(from, to) {
      const hop = [
        '<hop>',
        `\t<from>${writtenName(from)}</from>`,
        `\t<to>${writtenName(to)}</to>`,
        '\t<enabled>Y</enabled>',
        '</hop>',
      ];
      const order = section(root, 'order');
      if (order) return [appendChild(order, hop)];
      return [appendChild(root, ['<order>', ...hop.map((line) => `\t${line}`), '</order>'])];
    },

    removeStep: (step) => [removeElement(elementAt(step.span))],

    clear(reference) {
      const element = elementAt(reference.span);
      return element.children.length > 0 ? [] : [replaceContent(element, '')];
    },

    disableErrorHandling({ source }) {
      const handler = elementsAround(root, source.span).find((each) => isTag(each, 'error'));
      const enabled = handler && setting(handler, 'is_enabled');
      return enabled ? [replaceContent(enabled, 'N')] : [];
    },

    removeHop: (hop) => [removeElement(elementAt(hop.span))],

    enableHop(hop) {
      const enabled = setting(elementAt(hop.span), 'enabled');
      return enabled ? [replaceContent(enabled, 'Y')] : [];
    },
  };
}

function setCopyNumber(hop: XmlElement, tag: string, copyNumber: string): TextEdit[] {
  if ((value(hop, tag) || '0') === copyNumber) return [];
  const element = section(hop, tag);
  return [
    element
      ? replaceContent(element, copyNumber)
      : appendChild(hop, [`<${tag}>${copyNumber}</${tag}>`]),
  ];
}
