import { masked } from '../model/secrets';
import type { JobDocument } from '../workspace/document';
import type { Workspace } from '../workspace/workspace';
import { brokenErrorHandling } from './broken-error-handling';
import { danglingHop } from './dangling-hop';
import { disabledHop } from './disabled-hop';
import { disabledStep } from './disabled-step';
import { duplicateHop } from './duplicate-hop';
import { duplicateName } from './duplicate-name';
import { isolatedStep } from './isolated-step';
import { lookupWithoutKey } from './lookup-without-key';
import { loop } from './loop';
import { malformedXml } from './malformed-xml';
import { mergeConflict } from './merge-conflict';
import { misplacedTrigger } from './misplaced-trigger';
import { missingHop } from './missing-hop';
import { missingInput } from './missing-input';
import { missingStart } from './missing-start';
import { schemaMismatch } from './schema-mismatch';
import { storedPassword } from './stored-password';
import { uncommittedTransaction } from './uncommitted-transaction';
import { unknownConnection } from './unknown-connection';
import { unknownStep } from './unknown-step';
import { unknownVariable } from './unknown-variable';
import { unreachableStep } from './unreachable-step';
import { xmlMapping } from './xml-mapping';
import type { Finding, Rule } from './rule';

export const RULES: readonly Rule[] = [
  malformedXml,
  mergeConflict,
  danglingHop,
  disabledHop,
  disabledStep,
  unreachableStep,
  isolatedStep,
  missingStart,
  duplicateName,
  duplicateHop,
  loop,
  unknownStep,
  missingHop,
  brokenErrorHandling,
  unknownConnection,
  storedPassword,
  unknownVariable,
  schemaMismatch,
  missingInput,
  misplacedTrigger,
  lookupWithoutKey,
  xmlMapping,
  uncommittedTransaction,
];

/** In file order. A damaged file gets its one syntax finding: the rest would be guesses. */
export function checkDocument(document: JobDocument, workspace: Workspace): Finding[] {
  const job = document.xml.problem ? undefined : document.job;
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const reports = job ? rule.check?.({ job, document, workspace }) : rule.checkSyntax?.(document);
    for (const report of reports ?? []) {
      const severity = report.severity ?? rule.severity;
      findings.push({ ...report, rule, severity, message: masked(report.message) });
    }
  }
  return findings.sort((a, b) => a.span.start - b.span.start);
}
