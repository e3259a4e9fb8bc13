import type { JobEditor } from '../../../model/editor';
import type { Name } from '../../../model/job';
import { applyEdits } from '../../../text/span';
import { asVariable, hasVariable } from '../../../text/variables';
import { listed, quoted } from '../../../text/wording';
import { leadingText, walk } from '../../../xml/element';
import { codeElementsOf } from '../read/code';
import { foldCase, type Kind, START_KEY } from '../read/names';
import type { ReadStep, StepTable } from '../read/steps';
import { BUILT_IN_VARIABLES, variablesInCode } from '../read/variables';

export function renaming(
  kind: Kind,
  steps: StepTable,
): Pick<JobEditor, 'refuseRename' | 'tracesOf' | 'keyOf'> {
  return {
    keyOf: (symbol, name) =>
      symbol === 'parameter' ? name : foldCase(symbol === 'connection' ? name.trim() : name),

    refuseRename({ symbol, name }, newName = 'a') {
      if (symbol === 'step' && kind === 'job' && foldCase(name) === START_KEY)
        return 'Kettle finds the start of a job by the name START, so this entry must keep it.';
      if (symbol !== 'parameter') return undefined;
      const builtIn = [name, newName].find((each) => BUILT_IN_VARIABLES.includes(each));
      if (builtIn) return `${quoted(builtIn)} is a variable of Kettle itself.`;
      return /[${}%"',\\]|^\s|\s$/.test(newName)
        ? 'The name of a variable cannot hold $, {, }, %, a comma, a quote or a backslash, nor start or end with a blank.'
        : undefined;
    },

    tracesOf(name) {
      const doubt = (test: (read: ReadStep, name: Name) => boolean, sentence: string): string[] => {
        const users = steps.all.filter((read) => test(read, name));
        const names = listed(users.map(({ step }) => quoted(step.name)));
        return users.length > 0 ? [sentence.replace('…', () => names)] : [];
      };
      return {
        spans: [],
        doubts: [
          ...doubt(isInCode, `The code of … holds ${quoted(name.name)} as text, which stays.`),
          ...doubt(isInUnknownSettings, 'The plug-in … has a setting with this name, which stays.'),
        ],
      };
    },
  };
}

/** A script can look up anything by name, or hand `${…}` on to be expanded later. */
function isInCode(read: ReadStep, { symbol, name }: Name): boolean {
  const quotedIn = (code: string, text: string): boolean =>
    code.includes(`"${text}"`) || code.includes(`'${text}'`);
  return codeElementsOf(read).some(({ element, row, tag }) => {
    if (tag.language === 'sql') return false;
    const code = leadingText(element);
    const isExpanded = !!tag.expands?.(row);
    if (symbol !== 'parameter') return !isExpanded && quotedIn(foldCase(code), foldCase(name));
    // A shell gets Kettle's variables as its environment.
    if (tag.language === 'shell')
      return [...code.matchAll(/\$(\w+)|(?<!%)%(\w+)%/g)].some(
        ([, posix, windows]) => (posix ?? windows) === name,
      );
    if (isExpanded) return quotedIn(code, name);
    const renamed = variablesInCode(code).map(({ span }) => ({ span, text: '' }));
    const rest = applyEdits(code, renamed);
    return (quotedIn(rest, name) && callsAnything(read)) || rest.includes(asVariable(name));
  });
}

/** Without a call, other than a look-up by a written name, text cannot reach a variable. */
function callsAnything(read: ReadStep): boolean {
  return codeElementsOf(read).some(({ element }) =>
    leadingText(element)
      .replace(/\bgetVariable\s*\(\s*(["'])[^"'\n]*\1\s*[,)]/g, '')
      .includes('('),
  );
}

function isInUnknownSettings({ element, type }: ReadStep, { symbol, name }: Name): boolean {
  if (type.isKnown || hasVariable(name)) return false;
  const tags =
    { step: /step/i, connection: /.conn|conn.*n.|database/i }[symbol as string] ?? /var/i;
  let isFound = false;
  walk(element, (setting) => {
    isFound ||=
      tags.test(setting.name) &&
      setting.name !== 'SUB_STEP' &&
      foldCase(leadingText(setting)) === foldCase(name);
  });
  return isFound;
}
