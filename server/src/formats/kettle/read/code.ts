import type { EmbeddedCode } from '../../../model/job';
import { valueSpan, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { codeAccess } from '../../embedded-code';
import { read } from '../types/parts';
import type { CodeTag } from '../types/step-type';
import { holders, section, setting } from './settings';
import type { ReadStep, StepTable } from './steps';

export interface CodeElement {
  readonly element: XmlElement;
  readonly row: XmlElement;
  readonly tag: CodeTag;
}

const USUAL_CODE: readonly CodeTag[] = [{ tag: 'sql', language: 'sql', expands: () => true }];

export function embeddedCode(root: XmlElement, steps: StepTable): EmbeddedCode[] {
  return steps.all.flatMap((each) =>
    codeElementsOf(each)
      .filter(({ tag, row }) => tag.when?.(row) ?? true)
      .map(({ element, row, tag }, index, all) => {
        const label = tag.label ? read(tag.label, row) : '';
        const isUnique = all.every(
          (other) => other.row === row || !tag.label || read(tag.label, other.row) !== label,
        );
        return {
          step: each.step,
          key: `${tag.tag} ${isUnique ? label : index}`,
          label: all.length > 1 ? label : '',
          language: tag.language,
          span: valueSpan(element),
          // In a plug-in, <sql> may hold any language.
          form: each.type.code && (tag.form ? tag.form(row) : 'statements'),
          ...codeAccess(root, () => decodedText(element)),
        };
      }),
  );
}

/** Also those that are switched off. */
export function codeElementsOf({ element: step, type }: Omit<ReadStep, 'step'>): CodeElement[] {
  return (type.code ?? USUAL_CODE).flatMap((tag) =>
    holders(step, tag.each).flatMap((row) => {
      const element = setting(row, tag.tag) ?? section(row, tag.tag);
      return element && element.children.length === 0 ? { element, row, tag } : [];
    }),
  );
}
