import type { Span } from '../text/span';

/** How a step makes rows from an XML file. */
export interface XmlReading {
  readonly span: Span;
  /** The file, with `${…}` for what is computed. Empty when the XML comes from a field. */
  readonly file: string;
  /** Absent when it is computed at run time. */
  readonly loop: string | undefined;
  readonly columns: readonly {
    readonly name: string;
    readonly xpath: string | undefined;
    /** It gives the node as XML, not its text. */
    readonly isMarkup: boolean;
  }[];
}
