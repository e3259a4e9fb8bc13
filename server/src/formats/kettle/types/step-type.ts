import type { Behaviour, Flaw } from '../../../model/behaviour';
import type { Call } from '../../../model/calls';
import type { CodeLanguage } from '../../../model/details';
import type { Category, EmbeddedCode, HopKind, Step } from '../../../model/job';
import type { JobRows, StepRows } from '../../../model/rows';
import type { Transfer } from '../../../model/sql';
import type { XmlReading } from '../../../model/xml-reading';
import type { XmlElement } from '../../../xml/element';
import type { UseOf } from '../../queries';
import type * as vocabulary from '../../vocabulary';
import type { RowBuilder } from './row-builder';
import type { KettleSettings } from './settings';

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
  /** Those that it leaves out are known by their paths alone. References and code follow from these. */
  readonly settings?: KettleSettings;
  /** The second line of the step's card. */
  readonly summary?: Text;
  /** Without this, the settings are listed as they are saved. */
  readonly shows?: readonly Part[];
  /** What it does that its settings do not say, in a sentence or two. */
  readonly unsaid?: Phrase;
  /** For a type that numbers the tags which name its steps. The others declare them as settings. */
  readonly steps?: (element: XmlElement) => readonly StepTag[];
  /** Does its work without any hop, so having none is no sign of a mistake. */
  readonly usefulAlone?: boolean;
  readonly calls?: CallTags;
  /** A file that it loads, other than a job. */
  readonly loads?: NameTag & { readonly runs: Call['runs']; readonly scopeTag?: string };
  /** Takes `${…}` in its settings as plain text. */
  readonly isLiteral?: boolean;
  /** How it reads its connection's password, if it does not replace variables and then decode. */
  readonly takesPasswordAs?: 'stored' | 'plain variable';
  /** What it does to the row. Without this, its output is not known. */
  readonly rows?: (row: RowBuilder, step: XmlElement) => void;
  /** What it does to the order and number of rows, where its category does not tell. */
  readonly behaves?: (step: XmlElement) => Behaviour;
  /** It fails on a field that it names and does not get. */
  readonly insistsOnFields?: boolean;
  /** For a type that drops fields: the list whose rows name those that it passes on. */
  readonly passesListed?: string;
  /** For a type that only rejects rows when it is told to. */
  readonly rejects?: Test;
  /** Mistakes beyond those that the kinds of its settings show. */
  readonly flaws?: (
    step: XmlElement,
    rows: StepRows,
    around: { job: JobRows; step: Step },
  ) => Flaw[];
  /** The tables, files, queues and endpoints that it reads and writes. */
  readonly data?: (step: XmlElement) => UseOf[];
  /** The files that it has the database load into a table. */
  readonly transfers?: (step: XmlElement) => Transfer[];
  readonly exchanges?: Step['exchanges'];
  readonly readsXml?: (step: XmlElement) => XmlReading;
}

export interface CallTags {
  readonly extension: '.ktr' | '.kjb';
  readonly file: string;
  readonly repository?: { readonly folder: string; readonly name: string; readonly id: string };
  readonly passes?: NameTag & { readonly valueTag: string; readonly fieldTag: string };
  readonly inherits: (step: XmlElement) => Call['inherits'];
  readonly dropsUndeclared?: boolean;
  /** Tags that name a step of the called file. */
  readonly calleeSteps?: readonly CalleeStepTag[];
  readonly injects?: boolean;
  /** The tag that names a job file which the step writes. */
  readonly generates?: string;
}

export interface CalleeStepTag extends NameTag {
  readonly purpose: string;
  readonly ifUnknown: string;
}

export interface CodeTag extends NameTag {
  readonly language: CodeLanguage;
  readonly label?: Text;
  /** Whether Kettle replaces the variables in it. Without this, it does not. */
  readonly expands?: Test;
  /** Without this, statements. */
  readonly form?: (row: XmlElement) => EmbeddedCode['form'];
}

export interface VariableTag extends NameTag {
  /** Absent when the variable is read. Without a `valueTag`, the value comes from a row. */
  readonly sets?: { readonly valueTag?: string; readonly scopeTag: string };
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
