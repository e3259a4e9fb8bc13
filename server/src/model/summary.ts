// What the index keeps of a file: the names that matter to other files. It is plain data, so it can
// cross threads, and it holds neither the text nor its tree.
import type { Lines } from '../text/lines';
import type { Span } from '../text/span';
import type { Call, Owner, Written } from './calls';
import type { ColumnDemand, DatasetUse, Server } from './datasets';
import type { Detail } from './details';
import type { Job } from './job';
import type { Definition, Statement } from './sql';

export interface Summary extends Outline {
  /** The path; for a job in a file of several, with its number. */
  readonly id: string;
  readonly path: string;
  readonly format: string;
  readonly lines: Lines;
  readonly isJob: boolean;
  /** Finding them takes an SQL parser, so they are left out where nothing needs them. */
  datasets?: readonly DatasetUse[];
  /** For a file of SQL. They come with the datasets, and each is the owner of some of those. */
  readonly statements?: readonly Statement[];
  /** Known once the job has been checked. */
  columnDemands?: readonly ColumnDemand[];
  /** The lists then hold only what is intact. */
  readonly isDamaged: boolean;
}

export interface Outline {
  readonly kind: string;
  readonly flow?: Job['flow'];
  readonly terms?: Pick<Job['terms'], 'step' | 'parameter' | 'hasFreeVariables' | 'ifRecursive'>;
  readonly name: string;
  readonly nameSpan: Span;
  readonly description: string;
  readonly address: Address;
  readonly steps: readonly StepName[];
  readonly calls: readonly Call[];
  readonly variables: readonly Mention[];
  readonly connections: readonly ConnectionMention[];
  readonly itemLinks: readonly ItemLink[];
  readonly sharing?: Sharing;
  readonly blindSpots: readonly BlindSpot[];
  /** The settings, other than calls, whose value starts at the job's own folder. */
  readonly ownPaths: readonly OwnPath[];
  /** The job files that its steps write. */
  readonly generates: readonly string[];
  readonly clues: SecretClues;
  /** The tables and views that it creates or alters. */
  readonly definitions: readonly Definition[];
  /** For a file that is not a job: what it defines. */
  readonly details: readonly Detail[];
}

/** How calls and links can ask for a file, besides by its path. */
export interface Address {
  /** What the index finds it under. */
  readonly keys: readonly string[];
  readonly id?: string;
  readonly version?: string;
  /** Its folder in a repository. */
  readonly folder?: Written;
  /** The name of the project that it belongs to, and where that starts. */
  readonly project?: { readonly name: string; readonly path: string };
  readonly isDeleted?: boolean;
}

export interface OwnPath extends Written {
  /** It is the value of a variable, and the folder is put in right here, not where that is used. */
  readonly isHandedOn: boolean;
}

export interface StepName {
  readonly name: string;
  readonly key: string;
  readonly typeName: string;
  readonly span: Span;
}

/** A place where the name of a variable is written. */
export interface Mention {
  readonly name: string;
  readonly span: Span;
  readonly owner?: Owner;
  /** Absent where it is only read. */
  readonly sets?: Assignment;
  /** The engine gives it its value. */
  readonly isBuiltIn?: boolean;
  /** It may not be meant as a variable at all. */
  readonly isDoubtful?: boolean;
}

export interface Assignment {
  /** A declaration gives the default, and hides a variable of that name from outside. */
  readonly isDeclaration?: boolean;
  /** Absent when it is only known at run time. */
  readonly value?: string;
  /** How many callers up it is set too. */
  readonly reach?: number;
  /** Such as the environment that the value is for. */
  readonly note?: string;
  readonly description?: string;
  /** The id of the shared item that the declaration is a copy of. */
  readonly groupId?: string;
}

/** What a file tells about secrets, besides the values of its variables. See secrets/clues.ts. */
export interface SecretClues {
  /** Values that stand where a secret does. */
  readonly stored: readonly string[];
  /** Variables and fields that do. */
  readonly used: readonly string[];
  readonly gifts: readonly Gift[];
  /** Its users, hosts and databases. */
  readonly publicNames: readonly string[];
}

/** A variable or field gets these values, and those of others. */
export interface Gift {
  readonly to: string;
  readonly values: readonly string[];
  readonly from: readonly string[];
}

/** Something that may set any variable at run time. */
export interface BlindSpot {
  /** Completes "… may set it". */
  readonly cause: string;
  /** How many callers up it does so. */
  readonly reach: number;
}

export interface ConnectionMention {
  readonly name: string;
  readonly key: string;
  readonly span: Span;
  readonly isDefinition: boolean;
  readonly server?: Server;
}

/** A setting that names a shared item by its id. */
export interface ItemLink {
  readonly id: string;
  readonly span: Span;
  readonly noun: string;
}

/** Where, besides the job's own file, its connections and variables may be defined. */
export interface Sharing {
  /** Paths tried in the job's folder and each folder above it; `*` may start a file name. */
  readonly nearby: readonly string[];
  /** The user's own files, and the environment variable that stands in for the home folder. */
  readonly personal?: { readonly paths: readonly string[]; readonly homeVariable: string };
  /** The file that the job itself names. Without a `path`, only a run can tell which file it is. */
  readonly named?: { readonly path?: string };
}

export const EMPTY_OUTLINE = {
  nameSpan: { start: 0, end: 0 },
  description: '',
  address: { keys: [] },
  steps: [],
  calls: [],
  variables: [],
  connections: [],
  itemLinks: [],
  blindSpots: [],
  ownPaths: [],
  generates: [],
  definitions: [],
  clues: { stored: [], used: [], gifts: [], publicNames: [] },
  details: [],
} as const satisfies Partial<Outline>;

export function declarationsOf({ variables }: Outline): Mention[] {
  return variables.filter(({ sets }) => sets?.isDeclaration);
}

export function declares({ variables }: Outline, name: string): boolean {
  return variables.some((mention) => mention.name === name && mention.sets?.isDeclaration);
}

/** Where a job reads a variable that must come from outside it. */
export function undeclaredReads(job: Outline): Mention[] {
  if (!job.terms?.hasFreeVariables) return [];
  const own = new Set(job.variables.filter(({ sets }) => sets).map(({ name }) => name));
  return job.variables.filter(
    ({ name, isBuiltIn, isDoubtful }) => !isBuiltIn && !isDoubtful && !own.has(name),
  );
}

/** Versions are numbers with dots between them, so 0.10 is later than 0.9. */
export function isLater(version = '', other = ''): boolean {
  const [[major = 0, minor = 0], [otherMajor = 0, otherMinor = 0]] = [
    version.split('.').map(Number),
    other.split('.').map(Number),
  ];
  return (major - otherMajor || minor - otherMinor) > 0;
}
