import { columnDemandsOf } from '../analysis/column-demands';
import { getsNoRows } from '../analysis/reach';
import type { Job } from '../model/job';
import type { Summary } from '../model/summary';
import { withInvisiblesNamed } from '../text/wording';
import { type Config, unknownKey } from '../workspace/files/config';
import { type JobDocument, viewsOf } from '../workspace/files/document';
import { summariesOf, summaryOf } from '../workspace/index/summary';
import type { Project } from '../workspace/queries/project';
import { provenRowsOf } from '../workspace/queries/rows';
import { absolutePath } from './absolute-path';
import { brokenErrorHandling } from './broken-error-handling';
import { calleeVersionConflict } from './callee-version-conflict';
import { danglingHop } from './dangling-hop';
import { deadlock } from './deadlock';
import { disabledHop } from './disabled-hop';
import { disabledStep } from './disabled-step';
import { duplicateHop } from './duplicate-hop';
import { duplicateName } from './duplicate-name';
import {
  datePattern,
  invalidSetting,
  placeholderCount,
  stringIdentity,
  typeMismatch,
  unexpandedVariable,
} from './flaws';
import { isolatedStep } from './isolated-step';
import { lookupWithoutKey } from './lookup-without-key';
import { loop } from './loop';
import { malformedXml } from './malformed-xml';
import { mergeConflict } from './merge-conflict';
import { misplacedTrigger } from './misplaced-trigger';
import { missingCallee } from './missing-callee';
import { missingHop } from './missing-hop';
import { missingInput } from './missing-input';
import { missingSetting } from './missing-setting';
import { missingStart } from './missing-start';
import { pathCase } from './path-case';
import { recursiveCall } from './recursive-call';
import { rowMismatch } from './row-mismatch';
import type { Finding, Report, Rule } from './rule';
import { schemaMismatch } from './schema-mismatch';
import { splitRows } from './split-rows';
import { staleVariable } from './stale-variable';
import { stepCopies } from './step-copies';
import { storedPassword } from './stored-password';
import { scriptSyntax, sqlSyntax } from './syntax';
import { tooManyRows } from './too-many-rows';
import { uncommittedTransaction } from './uncommitted-transaction';
import { unknownColumn } from './unknown-column';
import { unknownConnection } from './unknown-connection';
import { unknownField } from './unknown-field';
import { unknownParameter } from './unknown-parameter';
import { unknownStep } from './unknown-step';
import { unknownVariable } from './unknown-variable';
import { unreachableStep } from './unreachable-step';
import { unreadInput } from './unread-input';
import { unsortedInput } from './unsorted-input';
import { xmlMapping } from './xml-mapping';

/** By the headings of docs/rules.md. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  'Kettle and Talend': [
    malformedXml,
    mergeConflict,
    danglingHop,
    disabledHop,
    disabledStep,
    isolatedStep,
    duplicateName,
    duplicateHop,
    loop,
    unknownStep,
    unknownConnection,
    missingInput,
    storedPassword,
    unknownVariable,
  ],
  'Kettle only': [unreachableStep, missingStart, missingHop, brokenErrorHandling],
  'Talend only': [
    schemaMismatch,
    misplacedTrigger,
    lookupWithoutKey,
    xmlMapping,
    uncommittedTransaction,
  ],
  'Rows that come out wrong, or never': [
    unsortedInput,
    deadlock,
    splitRows,
    stepCopies,
    unreadInput,
    tooManyRows,
  ],
  'Code and values': [
    scriptSyntax,
    sqlSyntax,
    placeholderCount,
    unexpandedVariable,
    staleVariable,
    missingSetting,
    invalidSetting,
    datePattern,
    typeMismatch,
    stringIdentity,
  ],
  Fields: [unknownField, unknownColumn, rowMismatch],
  'Calls between files': [
    missingCallee,
    pathCase,
    absolutePath,
    unknownParameter,
    recursiveCall,
    calleeVersionConflict,
  ],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();

const SPARING_TEMPLATES = new Set(RULES.filter((rule) => rule.sparesTemplates).map(({ id }) => id));

/** In file order. A damaged file gets its one syntax finding: the rest would be guesses. */
export function checkDocument(
  document: JobDocument,
  project: Project,
  own = checkFile(document, project),
): Finding[] {
  const jobs = summariesOf(document, project.files);
  const links = jobs.flatMap((job) => checkLinks(job, project));
  const standing = own.filter(({ rule }) => !isLeftToCaller(rule.id, jobs, project));
  return [...standing, ...links].sort((a, b) => a.span.start - b.span.start);
}

/** A template is unfinished on purpose: the step that runs it fills in its settings. */
export function isLeftToCaller(rule: string, jobs: readonly Summary[], project: Project): boolean {
  return (
    SPARING_TEMPLATES.has(rule) &&
    jobs.some((job) => project.callersOf(job).some(({ call }) => call.injects))
  );
}

/** The findings that do not depend on other jobs. */
export function checkFile(file: JobDocument, project: Project): Finding[] {
  return (file.xml.problem ? [file] : viewsOf(file)).flatMap((document) => {
    const rows = document.xml.problem ? undefined : provenRowsOf(document, project);
    const summary = rows && summaryOf(document);
    if (summary) summary.columnDemands ??= columnDemandsOf(rows, document.text);
    return findingsOf(file.path, project, rows?.job, (rule) =>
      rows
        ? rule.check?.({ job: rows.job, document, project, rows })
        : rule.checkSyntax?.(document),
    );
  });
}

export function checkLinks(job: Summary, project: Project): Finding[] {
  return job.isDamaged
    ? []
    : findingsOf(job.path, project, undefined, (rule) => rule.checkLinks?.(job, project));
}

/** A consequence needs a run that gets there. What keeps the run away has a finding of its own. */
function asFarAsReached(report: Report, rule: Rule, job: Job | undefined): Report | undefined {
  const { subject, needs = rule.needs, fact } = report;
  if (!needs || !subject || 'from' in subject) return report;
  const isOff = 'isActive' in subject ? !subject.isActive : !!subject.idle;
  const isStarved = needs === 'rows' && !!job && 'symbol' in subject && getsNoRows(job, subject);
  if (!isOff && !isStarved) return report;
  const reason = isOff ? 'does not run' : 'gets no rows';
  return fact
    ? {
        ...report,
        message: `${fact} That does no harm while it ${reason}.`,
        severity: 'information',
      }
    : undefined;
}

/** What is wrong with a config file, each as a sentence that starts with its path. */
export function faultsOf({ path, faults, rules }: Config): string[] {
  const ids = RULES.map(({ id }) => id);
  const unknown = [...rules.keys()].filter((id) => !ids.includes(id));
  return [...faults, ...unknown.map((id) => unknownKey('rule', id, ids))].map(
    (fault) => `${path}: ${fault}`,
  );
}

function findingsOf(
  path: string | undefined,
  { files }: Project,
  job: Job | undefined,
  run: (rule: Rule) => Iterable<Report> | undefined,
): Finding[] {
  const config = files.configOf(path);
  if (path && config?.excludes(path)) return [];
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const level = config?.rules.get(rule.id);
    if (level === 'off') continue;
    for (const whole of run(rule) ?? []) {
      const report = asFarAsReached(whole, rule, job);
      if (!report) continue;
      findings.push({
        rule,
        ...report,
        message: withInvisiblesNamed(report.message),
        about: whole.about ?? namesIn(whole.message),
        severity: level ?? report.severity ?? rule.severity,
      });
    }
  }
  return findings;
}

function namesIn(message: string): string[] {
  const quoted = message.replace(/ Did you mean .*/s, '').match(/"[^"]*"/g) ?? [];
  return [...new Set(quoted.map((name) => name.slice(1, -1)))].sort();
}
