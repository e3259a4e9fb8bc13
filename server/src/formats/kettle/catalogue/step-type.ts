import type { Category, HopKind } from '../../../model/job';
import type { XmlElement } from '../../../xml/element';
import type * as vocabulary from '../../vocabulary';

export type Text = vocabulary.Text<XmlElement>;
export type Test = vocabulary.Test<XmlElement>;
export type Part = vocabulary.Part<XmlElement>;

/** Our own words, fixed or depending on the settings. */
export type Phrase = string | ((element: XmlElement) => string);

/** All that is particular to one type of step or job entry. */
export interface StepType {
  /** Overrides the name and the category that known-types.json gives. */
  readonly name?: Phrase;
  readonly category?: Category | ((element: XmlElement) => Category);
  /** The second line of the step's card. */
  readonly summary?: Text;
  /** Without this, the settings are listed as they are saved. */
  readonly shows?: readonly Part[];
  /** Tags that name a step of this file. Those that name a step of a called file do not belong here. */
  readonly steps?: readonly StepTag[] | ((element: XmlElement) => readonly StepTag[]);
  /** Tags that name a connection, when it is not simply `<connection>`. */
  readonly connections?: readonly NameTag[];
  /** Does its work without any hop, so having none is no sign of a mistake. */
  readonly usefulAlone?: boolean;
}

export interface NameTag {
  /** The path of a list whose rows each hold the tag. */
  readonly each?: string;
  readonly tag: string;
  /** The switch, tested on the element that holds the tag. */
  readonly when?: Test;
}

export interface StepTag extends NameTag {
  /** A source needs a hop from the named step, a target needs one to it, a name needs none. */
  readonly role: 'source' | 'target' | 'name';
  readonly purpose: string;
  readonly hopKind?: HopKind | ((row: XmlElement) => HopKind);
  readonly label?: Phrase;
  /** Once this target is set, hops to steps that are not targets get no rows. */
  readonly exclusive?: boolean;
  /** The step fails when the tag is empty. */
  readonly isRequired?: boolean;
  /** What happens if the step does not exist, or has no hop. Where empty, the step fails. */
  readonly ifUnknown?: Phrase;
  readonly ifUnconnected?: Phrase;
}

export type Catalogue = Readonly<Record<string, StepType>>;
