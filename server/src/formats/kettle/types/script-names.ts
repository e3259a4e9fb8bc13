// The names that a script step reads or gives out, and that nothing defines.
import { closest } from '../../../analysis/near-misses';
import type { Flaw } from '../../../model/behaviour';
import type { Field, StepRows } from '../../../model/rows';
import { readScript } from '../../../scripts/javascript';
import { uniqueBy } from '../../../text/collections';
import { didYouMean, quoted } from '../../../text/wording';
import { leadingText, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import { foldCase, nameAt } from '../read/names';
import { rows, setting, value } from '../read/settings';
import { FIELDS } from './parts';

/** Of Kettle, and then of JavaScript and Rhino. */
const BUILT_IN = new Set(
  `appendToFile getTransformationName writeToLog getFiscalDate getProcessCount ceil floor abs getDayNumber isWorkingDay
  fireToDB getNextWorkingDay quarter dateDiff dateAdd fillString isCodepage ltrim rtrim lpad rpad week month year
  str2RegExp fileExists touch isRegExp date2str str2date sendMail replace decode isNum isDate lower upper str2num num2str
  setEnvironmentVar getEnvironmentVar print println resolveIP trim substr getVariable setVariable getDigitsOnly indexOf
  getOutputRowMeta getInputRowMeta createRowCopy putRow deleteFile createFolder copyFile getFileSize isFile isFolder
  getShortFilename getFileExtension getParentFoldername getLastModifiedTime trunc truncDate moveFile execProcess isEmpty
  isMailValid escapeXml removeDigits initCap protectXMLCDATA unEscapeXml escapeSQL escapeHtml unEscapeHtml
  loadFileContent getOcuranceString removeCRLF _step_ _TransformationName_ row rowMeta trans_Status
  undefined arguments parseInt parseFloat isNaN isFinite escape unescape encodeURI encodeURIComponent decodeURI
  decodeURIComponent uneval isXMLName getClass java javax org com net edu`.split(/\s+/),
);
const CLASS =
  /^(?:[A-Z]+_TRANSFORMATION|Alert|LuhnCheck|Packages|JavaAdapter|Math|Date|String|Number|Boolean|Array|Object|Function|RegExp|JSON|XML\w*|QName|Namespace|NaN|Infinity|Map|Set|Weak\w+|Symbol|Promise|BigInt|ArrayBuffer|DataView|Iterator|StopIteration|Continuation|Script|With|Call|\w*Error|\w+Array|\w+Exception)$/;

export function scriptFlaws(step: XmlElement, { input }: StepRows): Flaw[] {
  const row = input();
  const scripts = [...rows(step, 'jsScripts/jsScript'), step].flatMap((holder) => {
    const element = setting(holder, 'jsScript_script') ?? setting(holder, 'script');
    return element
      ? {
          element,
          isMain: /^0?$/.test(value(holder, 'jsScript_type')),
          ...readScript(leadingText(element)),
        }
      : [];
  });
  if (!row || row.opening || scripts.length === 0 || scripts.some(({ names }) => !names)) return [];
  const known = new Set([
    ...row.fields.flatMap(({ name }) => [name, name.replace(/\W/g, '_')]),
    ...scripts.flatMap(({ names }) => [...(names?.set ?? [])]),
  ]);
  // This follows fields back into their queries, so it comes last.
  const fitsInAnyCase = (name: string): boolean =>
    row.fields.some((field) => foldCase(field.name) === foldCase(name) && isNamedByDatabase(field));
  const isUnknown = ({ name }: { name: string }): boolean =>
    !!name && !known.has(name) && !BUILT_IN.has(name) && !CLASS.test(name) && !fitsInAnyCase(name);
  const flaw = (name: string, span: Flaw['span'], text: string, isFatal: boolean): Flaw => {
    const near = closest(
      name,
      [...known].map((each) => ({ name: each })),
    );
    return {
      rule: 'unknown-field',
      span,
      text: text + didYouMean(near),
      isFatal,
      correction: near?.isNear ? near.candidate.name : undefined,
    };
  };
  const reads = scripts.flatMap(({ element, isMain, names }) =>
    uniqueBy((isMain && names?.read.filter(isUnknown)) || [], ({ name }) => name).map(
      ({ name, isCertain, ...span }) =>
        flaw(
          name,
          decodedText(element).sourceSpan(span),
          `reads ${quoted(name)} in its script, which is no field, variable or built-in, so it fails ${isCertain ? 'on its first row' : 'when it gets there'}.`,
          isCertain,
        ),
    ),
  );
  // Such a script fills its rows by position.
  const makesRows = scripts.some(({ element }) => /\bputRow\b/.test(leadingText(element)));
  const outputs = (makesRows ? [] : rows(step, FIELDS)).flatMap((each) => {
    const { name, span } = nameAt(each, 'name');
    const isFatal = /Integer|Number/.test(value(each, 'type'));
    return isUnknown({ name })
      ? flaw(
          name,
          span,
          `gives out ${quoted(name)}, which its script never sets${isFatal ? ', so it fails on its first row' : ''}.`,
          isFatal,
        )
      : [];
  });
  return [...reads, ...outputs];
}

function isNamedByDatabase(field: Field): boolean {
  let earliest = field;
  for (let next: Field | undefined = field; next;) {
    earliest = next;
    next = next.sources().find(({ name }) => foldCase(name) === foldCase(field.name));
  }
  return !!earliest.isOfAnyCase;
}
