import type { Hop, Step } from '../../../model/job';
import type { Span } from '../../../text/span';
import { rawContent } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { foldCase, type Kind } from '../read/names';
import { rows, value } from '../read/settings';
import type { ReadStep, StepTable } from '../read/steps';

/** What the editors work on. */
export class KettleFile {
  constructor(
    readonly root: XmlElement,
    readonly kind: Kind,
    readonly steps: StepTable,
    readonly hops: readonly Hop[],
  ) {}

  at(span: Span): XmlElement {
    return elementsAround(this.root, span).at(-1) ?? this.root;
  }

  read(step: Step): ReadStep {
    return this.steps.all.find((each) => each.step === step) as ReadStep;
  }

  /** Copying a name as it is written keeps the escaping of the Kettle version that saved the file. */
  written({ nameSpan }: { nameSpan: Span }): string {
    return rawContent(this.at(nameSpan));
  }

  get handlers(): XmlElement[] {
    return rows(this.root, 'step_error_handling/error');
  }

  handlerOf(step: Step | undefined): XmlElement | undefined {
    return this.handlers.find((each) => foldCase(value(each, 'source_step')) === step?.key);
  }
}
