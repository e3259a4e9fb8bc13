// What ETL Lens adds to the protocol, for the graphs, the project view and embedded code.
import type { Location, Position, Range, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import type { CodeLanguage } from '../model/details';
import type { Severity } from '../model/results';
import type { EditOutcome, Form, Operation, StepTypeOffer } from './form';
import type { MergedFiles, MergeParams } from './merge';
import type {
  Card,
  FieldRoute,
  GraphResult,
  MappingView,
  Preview,
  StepView,
  Target,
  TreeItem,
} from './views';

/** `part` chooses among the jobs of an export. */
export interface JobParams {
  uri: string;
  part?: number;
}

export interface DocumentRequests {
  /** The findings within the code if it had this text, with their offsets in that. */
  'etlLens/codeFindings': {
    params: CodeParams & { text: string };
    result: CodeFinding[];
  };
  /** `before` and `after` are the text of the line on either side of the cursor. */
  'etlLens/codeCompletions': {
    params: CodeParams & { before: string; after: string };
    result: CodeCompletion[];
  };
  /** Without an id, the form of the whole job. */
  'etlLens/form': { params: JobParams & { id?: string }; result: Form };
  /** In Markdown. */
  'etlLens/explain': { params: JobParams; result: { text: string } };
  'etlLens/stepTypes': { params: JobParams; result: readonly StepTypeOffer[] };
  /** The edits hold for this version of the document. The user must agree to a warning. */
  'etlLens/edit': {
    params: JobParams & { operations: readonly Operation[] };
    result: EditOutcome & { edits: TextEdit[]; version: number; warning?: string };
  };
  'etlLens/graph': { params: JobParams; result: GraphResult };
  /** Without an id, the card of the whole job. */
  'etlLens/card': { params: JobParams & { id?: string }; result: Card };
  /** Without an id, the range of the syntax problem. */
  'etlLens/rangeOfItem': { params: JobParams & { id?: string }; result: Range };
  'etlLens/itemAt': {
    params: JobParams & { position: Position };
    result: { id: string; part?: number };
  };
  'etlLens/callees': { params: JobParams & { id: string }; result: Target[] };
  'etlLens/fieldRoute': { params: JobParams & { id: string; name: string }; result: FieldRoute };
  'etlLens/mapping': { params: JobParams & { id: string }; result: MappingView };
  /** Without a sample, on the step's own file if the project has it. */
  'etlLens/preview': { params: JobParams & { id: string; sample?: string }; result: Preview };
  /** The code as it is now, and with `text` the edits that put that in its place. */
  'etlLens/code': {
    params: CodeParams & { text?: string };
    result: {
      block: { key: string; trace: CodeTrace; text: string };
      edits: TextEdit[];
      warning?: string;
    };
  };
}

/** If no code has the key any more, as after a rename of its step, `lastSeen` finds it again. */
interface CodeParams extends JobParams {
  key: string;
  lastSeen?: CodeTrace;
}

export interface CodeCompletion {
  label: string;
  detail: string;
  /** What to write after the label. */
  closer: string;
  /** How many characters before the cursor the label takes the place of. */
  replaces: number;
}

export interface RunParams {
  log: string;
  /** Without them, the job in which the run failed. */
  calls?: readonly string[];
}

export interface CodeFinding {
  start: number;
  end: number;
  rule: string;
  severity: Severity;
  message: string;
}

/** A file's text or its bytes. The companion is in Base64. */
export type SentVersion = ({ text: string } | { base64: string }) & { companion?: string };

export interface ProjectRequests {
  'etlLens/projectGraph': { params: { of: 'calls' | 'data'; focus?: string }; result: GraphResult };
  'etlLens/projectCard': { params: { id?: string }; result: Card };
  'etlLens/projectJob': { params: { id: string }; result: Target };
  /** Both versions are read as if they lay at the path. */
  'etlLens/review': {
    params: { path: string; old?: SentVersion; now?: SentVersion; part?: number };
    result: GraphResult;
  };
  /** `revision` is a commit, or `A..B`. */
  'etlLens/predecessor': { params: { path: string; revision: string }; result: { path?: string } };
  /** Where the file is that holds the name and version of the job at the path. */
  'etlLens/companion': { params: { path: string }; result: { path?: string } };
  /** From the three versions of a file that is in conflict. */
  'etlLens/merge': { params: MergeParams; result: GraphResult };
  /** With the job's other files, if those are in conflict too and merge cleanly. */
  'etlLens/mergedFiles': { params: MergeParams; result: MergedFiles };
  /** `calls` are the ids of the steps that lead from the run's outermost job to the one that is wanted. */
  'etlLens/runGraph': { params: RunParams; result: GraphResult };
  'etlLens/runCard': {
    params: RunParams & { id?: string };
    result: { card?: Card; target: Target };
  };
  'etlLens/newJob': { params: { path: string }; result: { text: string } };
  'etlLens/projectTree': { params: { keys: string[] }; result: TreeItem[] };
}

export const RUNS_GIT: readonly (keyof ProjectRequests)[] = [
  'etlLens/predecessor',
  'etlLens/merge',
  'etlLens/mergedFiles',
];

export type CustomRequests = DocumentRequests & ProjectRequests;

export type ParamsOf<Method extends keyof CustomRequests> = CustomRequests[Method]['params'];

/** Null when the document is not open, or holds no such thing. */
export type ResultOf<Method extends keyof CustomRequests> = CustomRequests[Method]['result'] | null;

/** The code's digest, and the keys of all other code in the file. */
export interface CodeTrace {
  digest: string;
  others: string[];
}

export interface ClientOptions {
  /** It asks for a plan in place of `workspace/willRenameFiles`, and shows what is left behind. */
  isOwnClient?: boolean;
}

export const PLAN_MOVE = 'etlLens/planMove';
export const LEFT_BEHIND = 'etlLens/leftBehind';

export interface MovePlan {
  /** For the files at their old paths. */
  edit: WorkspaceEdit | null;
  /** Set when the user must agree. Its first paragraph is the question, and the rest are reasons. */
  question?: string;
  leftBehind?: LeftBehind;
}

/** A message with links, and the whole list for the log. */
export interface LeftBehind {
  message: string;
  list: string;
}

export const PROJECT_CHANGED = 'etlLens/projectChanged';

/** The commands that lenses run, which the client must have. */
export const COMMANDS = {
  editCode: 'etlLens.editCode',
  resolveConflicts: 'etlLens.resolveJobConflicts',
  showCallers: 'etlLens.showCallers',
  showStepView: 'etlLens.showStepView',
};

export interface StepAddress extends JobParams {
  id: string;
  view: StepView;
}

export interface Callers {
  uri: string;
  position: Position;
  sites: Location[];
}

export interface CodeAddress {
  uri: string;
  key: string;
  title: string;
  language: CodeLanguage;
}
