// The places that read or set a variable. Which text Kettle expands is decided tag by tag.
import type { Parameter, Reference, Step, ValueReference } from '../../../model/job';
import type { BlindSpot } from '../../../model/summary';
import type { Span } from '../../../text/span';
import { hasVariable, variablesIn, type WrittenVariable } from '../../../text/variables';
import { quoted } from '../../../text/wording';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { codeElementsOf } from './code';
import { nameAt } from './names';
import { holders, value } from './settings';
import type { ReadStep, StepTable } from './steps';

export const BUILT_IN_VARIABLES = Object.entries({
  Kettle: 'Version Build.Version Build.Date',
  Job: 'Name Filename.Directory Filename.Name Repository.Directory Run.ID Run.AttemptNr',
  Transformation: 'Name Filename.Directory Filename.Name Repository.Directory',
  Entry: 'Current.Directory',
  Step: 'Name CopyNr Partition.ID Partition.Number Unique.Number Unique.Count',
  Slave: 'Transformation.Number Server.Name',
  Cluster: 'Size Master Run.ID',
})
  .flatMap(([group, names]) => names.split(' ').map((name) => `Internal.${group}.${name}`))
  .concat('user.home user.dir user.name java.io.tmpdir java.home os.name'.split(' '))
  .concat('file.separator path.separator line.separator'.split(' '));

const BUILT_IN = new Set(BUILT_IN_VARIABLES);

/** True, before decoding, of all text that can name a variable. */
const MAY_NAME_VARIABLE = /\$\{|%%|&#(?:x24|36);|&#(?:x25|37);&#|etVariable|ParameterValue/gi;
/** Comments, other strings and regular expressions are matched as well, so that what is in them is passed over. */
const SCRIPT_CALL =
  /\b(?<method>[gs]etVariable|getParameterValue|environmentSubstitute)\s*\(\s*(?:(?<quote>["'])(?<text>[^"'\\\n]*)\k<quote>(?=\s*[,)]))?|\/\/.*|\/\*[^]*?\*\/|\/(?<=(?:^|[(,=:[!&|?{};+]|\breturn|\bcase)\s*\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/dg;
const PROSE = /^(?:description|extended_description|note)$/i;

const REACH: Readonly<Record<string, number>> = { CURRENT_JOB: 0, PARENT_JOB: 1, GP_JOB: 2 };

/** How many callers up a variable of this scope is set. */
export function reachOf(scope: string): number {
  return REACH[scope] ?? Infinity;
}

export interface FoundVariable {
  readonly name: string;
  readonly span: Span;
  readonly isDoubtful?: boolean;
  readonly sets?: ValueReference['sets'];
}

/** `names` are the references to steps and connections, in which `${…}` is plain text. */
export function readVariables(
  root: XmlElement,
  steps: StepTable,
  parameters: readonly Parameter[],
  names: readonly Reference[],
): { references: ValueReference[]; blindSpots: BlindSpot[] } {
  const declared = new Map(parameters.map((parameter) => [parameter.name, parameter]));
  const stepOf = new Map(steps.all.map((read) => [read.element, read]));
  const literalStarts = new Set(
    names
      .filter(({ name, owner, symbol }) => hasVariable(name) && (owner ?? symbol === 'step'))
      .map(({ span }) => span.start),
  );
  const references: ValueReference[] = [];
  const blindSpots: BlindSpot[] = [];
  const add = (found: readonly FoundVariable[], owner?: Step): void => {
    for (const { name, span, sets, isDoubtful } of found) {
      if (sets && (!name || hasVariable(name))) {
        blindSpots.push({
          cause: `a computed name in ${quoted(owner?.name ?? '')}`,
          reach: sets.reach ?? 0,
        });
        continue;
      }
      references.push({
        symbol: 'parameter',
        name,
        key: name,
        span,
        target: declared.get(name),
        owner,
        purpose: 'variable',
        isDefinition: !!sets,
        sets,
        isDoubtful,
        isBuiltIn: BUILT_IN.has(name),
      });
    }
  };

  for (const chain of elementsWithVariables(root)) {
    const [parent, element] = chain.slice(-2) as [XmlElement, XmlElement];
    const read = chain.map((each) => stepOf.get(each)).find(Boolean);
    const isName = element.name === 'name' && (read ? parent === read.element : true);
    if (isName || PROSE.test(element.name) || literalStarts.has(element.contentStart)) continue;
    add(read ? variablesInStep(element, read) : variablesInElement(element), read?.step);
  }
  for (const read of steps.all) add(bareNames(read), read.step);
  return { references, blindSpots };
}

/** Each with the elements around it. Searching the source is far quicker than visiting every element. */
export function* elementsWithVariables(root: XmlElement): Generator<XmlElement[]> {
  const text = root.source.slice(0, root.end);
  const pattern = new RegExp(MAY_NAME_VARIABLE);
  pattern.lastIndex = root.start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const chain = elementsAround(root, { start: match.index, end: match.index + 1 });
    const element = chain.at(-1);
    if (!element || element === root || element.children.length > 0) continue;
    pattern.lastIndex = element.end;
    yield chain;
  }
}

export function variablesInElement(element: XmlElement): FoundVariable[] {
  const { text, sourceSpan } = decodedText(element);
  return variablesInText(text).map((found) => ({ ...found, span: sourceSpan(found.span) }));
}

export function variablesInText(text: string, start = 0): FoundVariable[] {
  return expandedIn(text).map(({ name, nameSpan, hasBraces }) => ({
    name,
    span: { start: start + nameSpan.start, end: start + nameSpan.end },
    isDoubtful: !hasBraces,
  }));
}

/** Percent signs are wildcards and format codes too. */
export function expandedIn(text: string): WrittenVariable[] {
  return variablesIn(text).filter(
    ({ name, hasBraces }) => hasBraces || !/["',]|^\s|\s$/.test(name),
  );
}

function variablesInStep(element: XmlElement, read: ReadStep): FoundVariable[] {
  const code = codeElementsOf(read).find((each) => each.element === element);
  if (!code) return read.type.isLiteral ? [] : variablesInElement(element);
  const { language, expands } = code.tag;
  // A shell has variables of its own, which are written the same way.
  if (expands?.(code.row))
    return variablesInElement(element).map((found) => ({
      ...found,
      isDoubtful: found.isDoubtful || language === 'shell',
    }));
  return language === 'sql' ? [] : variablesInScript(element);
}

function variablesInScript(element: XmlElement): FoundVariable[] {
  const { text, sourceSpan } = decodedText(element);
  return variablesInCode(text).map((found) => ({ ...found, span: sourceSpan(found.span) }));
}

export function variablesInCode(text: string): FoundVariable[] {
  return [...text.matchAll(SCRIPT_CALL)].flatMap(({ groups, indices, index }): FoundVariable[] => {
    const { method, text: name = '' } = groups ?? {};
    const [start, end] = indices?.groups?.text ?? [index, index];
    if (method === 'environmentSubstitute') return variablesInText(name, start);
    if (method === 'setVariable')
      return [{ name, span: { start, end }, sets: { reach: Infinity } }];
    return name ? [{ name, span: { start, end } }] : [];
  });
}

function bareNames({ element, type }: ReadStep): FoundVariable[] {
  return (type.variables ?? []).flatMap(({ each, tag, sets }) =>
    holders(element, each).flatMap((row): FoundVariable[] => {
      const { name, span } = nameAt(row, tag);
      if (!name || (!sets && hasVariable(name))) return [];
      const assignment = sets && {
        value: sets.valueTag && value(row, sets.valueTag),
        reach: reachOf(value(row, sets.scopeTag)),
      };
      return [{ name, span, sets: assignment }];
    }),
  );
}
