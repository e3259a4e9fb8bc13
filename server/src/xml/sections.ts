// A keystroke changes one step, and projects copy steps from file to file. What follows from a
// section's text alone is therefore worked out once for each text.
import { cached, perObject, perText } from '../text/collections';
import { movedTo, type XmlElement } from './element';

interface Section {
  readonly text: string;
  readonly results: Map<unknown, unknown>;
  /** A copy whose source is `text`, so that no result keeps a file alive. */
  alone?: XmlElement;
}

const withText = perText((text): Section => ({ text, results: new Map() }), 1_000_000);
const sectionOf = perObject(({ source, start, end }: XmlElement) =>
  withText(source.slice(start, end)),
);

/** `compute` gets a copy that stands alone, so its result must hold no offset. */
export function perSection<Result>(
  compute: (element: XmlElement) => Result,
): (element: XmlElement) => Result {
  return (element) => {
    const section = sectionOf(element);
    return cached(section.results, compute, () =>
      compute((section.alone ??= movedTo(element, section.text, -element.start))),
    ) as Result;
  };
}
