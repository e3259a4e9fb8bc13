import type { Span } from '../text/span';

/** How a step makes rows from an XML file. */
export interface XmlReading {
  readonly span: Span;
  /** The file, with `${…}` for what is computed. Empty when the XML comes from a field. */
  readonly file: string;
  /** Absent when it is computed at run time. */
  readonly loop: string | undefined;
  readonly columns: readonly XmlColumn[];
  /** The most rows that it gives. */
  readonly limit?: number;
  readonly ignoresNamespaces?: boolean;
  /** An XPath can hold the value of an earlier column. */
  readonly usesTokens?: boolean;
  /** What a run does that a preview cannot, as sentences. */
  readonly caveats: readonly string[];
}

export interface XmlColumn {
  readonly name: string;
  readonly xpath: string | undefined;
  /** It gives the node as XML, not its text. */
  readonly isMarkup: boolean;
  readonly trim?: 'left' | 'right' | 'both';
  /** Where it is empty, it has the value of the row before. */
  readonly repeats?: boolean;
}
