// The library. Everything that is exported here is a promise; see docs/library.md.
export type { Connection, Hop, Job, Parameter, ParseOptions, Step } from './library/job';
export { JobGraph } from './library/job-graph';
export { parse, parseFile } from './library/parse';
export { check, diff, diffGit, edit, explain, fields, impact, lineage } from './library/project';
export type { CheckResult as Finding, Impact, LineageField, Unanalysed } from './model/results';
export type { Operation } from './model/operations';
export type { Change, Consequence, Diff, EditResult } from './protocol/diff';
export type { Explanation } from './protocol/explanation';
export { Refusal as EtlLensError } from './text/refusal';
