// Mistakes that show in the settings of one step or entry.
import { closest, isSlip } from '../../../analysis/near-misses';
import type { Flaw } from '../../../model/behaviour';
import type { JobRows } from '../../../model/rows';
import { tokensOf } from '../../../sql/mistakes';
import { cached, perObject } from '../../../text/collections';
import { hasVariable } from '../../../text/variables';
import { didYouMean, listed, quoted } from '../../../text/wording';
import { leadingText, startTagSpan, valueSpan, type XmlElement } from '../../../xml/element';
import { perSection } from '../../../xml/sections';
import { decodedText } from '../../../xml/values';
import { flawsInPattern, patternFlawsInCode } from '../../date-patterns';
import { resolveType, typeIdsOf } from '../types';
import type { KettleSetting, KettleSettings } from '../types/settings';
import { codeElementsOf } from './code';
import { nameAt } from './names';
import { isOn, isTag, rows, section, value } from './settings';
import type { ReadStep } from './steps';

export function flawsOf(read: ReadStep, job: JobRows): Flaw[] {
  const { step, element, type } = read;
  if (!type.isKnown) return mistypedType(read, job.job.flow === 'rows' ? 'step' : 'entry');
  return [
    ...(hasOwnFlaws(element) ? ownFlaws(read) : []),
    ...(type.flaws?.(element, job.of(step), { job, step }) ?? []),
  ];
}

/** Those that do not depend on the rest of the job. */
function ownFlaws({ element, type }: Typed): Flaw[] {
  return [
    ...flawsIn(element, type.settings ?? {}),
    ...emptyButRequired(element, type.settings ?? {}, element),
    ...mistypedTags(element, type.allSettings()),
    ...flawsInCode({ element, type }),
  ];
}

const hasOwnFlaws = perSection((element) => {
  const kind = isTag(element, 'step') ? 'step' : 'entry';
  return ownFlaws({ element, type: resolveType(kind, value(element, 'type'), element) }).length > 0;
});

type Typed = Omit<ReadStep, 'step'>;

function mistypedType(
  { step: { type, typeSpan: span }, element }: ReadStep,
  kind: 'step' | 'entry',
): Flaw[] {
  // A plug-in often takes a stock type's name with a number after it.
  const meant = /\d$/.test(type)
    ? undefined
    : typeIdsOf(kind).find(
        (id) => Math.abs(id.length - type.length) < 2 && type.length > 5 && isSlip(type, id),
      );
  // Its tags tell it from a plug-in with a similar name.
  const known = meant && tagsIn(resolveType(kind, meant, element).allSettings()).known;
  const foreign = element.children.filter(
    (child) => known && !known.has(child.name.toLowerCase()) && !USUAL_TAGS.test(child.name),
  );
  return meant && foreign.length === 0
    ? [
        {
          rule: 'invalid-setting',
          span,
          text: `has the type ${quoted(type)}, which Kettle does not have, so the run fails at start. Did you mean ${quoted(meant)}?`,
          isFatal: true,
          atStart: true,
          correction: meant,
        },
      ]
    : [];
}

const USUAL_TAGS =
  /^(?:name|type|fields|compare|lookup|attributes\w*|remotesteps|custom_distribution|[xy]loc)$/;

const tagsIn = perObject((settings: KettleSettings) => ({
  known: new Set(Object.keys(settings).map((path) => path.replace(/\/.*/, '').toLowerCase())),
  meant: new Map<string, string | undefined>(),
}));

function mistypedTags(element: XmlElement, settings: KettleSettings): Flaw[] {
  const { known, meant } = tagsIn(settings);
  return element.children.flatMap((child) => {
    const tag = cached(meant, child.name, () => {
      const name = child.name.toLowerCase();
      return known.has(name) || /\d|^(?:name|type)$/.test(name)
        ? undefined
        : [...known].find(
            (each) =>
              each.length > 4 && Math.abs(each.length - name.length) < 2 && isSlip(name, each),
          );
    });
    if (!tag || rows(element, tag).length > 0 || !leadingText(child).trim()) return [];
    const span = { start: child.start + 1, end: child.start + 1 + child.name.length };
    return {
      rule: 'invalid-setting',
      span,
      text: `has the tag <${child.name}>, which Kettle passes over. Did you mean <${tag}>?`,
    };
  });
}

const requiredIn = perObject((settings: KettleSettings) =>
  Object.entries(settings).filter(
    ([, { isRequired, cells = {} }]) =>
      isRequired || Object.values(cells).some((cell) => cell.isRequired),
  ),
);

function emptyButRequired(holder: XmlElement, settings: KettleSettings, step: XmlElement): Flaw[] {
  return requiredIn(settings).flatMap(([path, { kind, label, cells, when, ifEmpty }]): Flaw[] => {
    if (cells) return rows(holder, path).flatMap((row) => emptyButRequired(row, cells, step));
    if (value(holder, path) || !(when?.(holder) ?? true)) return [];
    const element = section(holder, path);
    return [
      {
        rule: 'missing-setting',
        span: element ? startTagSpan(element) : nameAt(step, 'name').span,
        text: `has nothing for ${quoted(label)}, so ${ifEmpty ?? 'it fails'}.`,
        isFatal: !ifEmpty,
        atStart: kind === 'connection',
      },
    ];
  });
}

const checkedIn = perObject((settings: KettleSettings) =>
  Object.entries(settings).filter(
    ([path, { kind, isExcelFormat }]) =>
      /^(?:list|choice|flag|date-pattern)$/.test(kind) ||
      (/format$|_mask$/.test(path) && !isExcelFormat),
  ),
);

function flawsIn(holder: XmlElement, settings: KettleSettings): Flaw[] {
  const flaws: Flaw[] = [];
  for (const [path, setting] of checkedIn(settings)) {
    for (const element of rows(holder, path)) {
      const text = setting.cells ? '' : leadingText(element);
      if (setting.cells) flaws.push(...flawsIn(element, setting.cells));
      else if (text && !hasVariable(text))
        flaws.push(...flawsInValue(text, element, setting, holder));
    }
  }
  return flaws;
}

function flawsInValue(
  text: string,
  element: XmlElement,
  { kind, label, choices, synonyms, spelling, takesOthers }: KettleSetting,
  holder: XmlElement,
): Flaw[] {
  const invalid = (effect: string, correction?: string): Flaw[] => [
    {
      rule: 'invalid-setting',
      span: valueSpan(element),
      text: `has ${quoted(text)} for ${quoted(label)}, ${effect}`,
      correction,
    },
  ];
  if (synonyms && Object.hasOwn(synonyms, text)) return [];
  if (kind === 'flag')
    return spelling?.[0] === 'Y' && /^true$/i.test(text)
      ? invalid('which Kettle reads as off. It writes Y for on.', 'Y')
      : [];
  if (choices) {
    const values = Object.keys(choices);
    // Some settings take the words of the dialog too, and those may be in any language.
    const isKnown =
      [...values, ...Object.values(choices)].some(
        (each) => each.toLowerCase() === text.toLowerCase(),
      ) || /[^ -~]/.test(text);
    // A number that was never set is saved as -1.
    if (isKnown || takesOthers || text === '-1') return [];
    const near = closest(
      text,
      values.map((name) => ({ name })),
    );
    return invalid(
      `which is none of its choices${values.length <= 6 ? ` (${listed(values, 6)})` : ''}.${didYouMean(near)}`,
      near?.isNear ? near.candidate.name : undefined,
    );
  }
  const isUsed =
    kind === 'date-pattern'
      ? isOn(holder, 'file/SpecifyFormat') || isOn(holder, 'SpecifyFormat')
      : !/^(?:Integer|(?:Big)?Number|Boolean)$/.test(value(holder, 'type'));
  return isUsed ? flawsInPattern(text, valueSpan(element)) : [];
}

function flawsInCode(read: Typed): Flaw[] {
  return codeElementsOf(read).flatMap(
    ({ element, row, tag: { language, when, expands } }): Flaw[] => {
      const code = (when?.(row) ?? true) ? leadingText(element) : '';
      if (language !== 'sql') return patternFlawsInCode(code, () => decodedText(element));
      const [path, toggle] =
        Object.entries(read.type.settings ?? {}).find(
          ([, { label }]) => label === 'Replace variables',
        ) ?? [];
      const token =
        path &&
        !expands?.(row) &&
        code.includes('${') &&
        tokensOf(code).find(({ text }) => /\$\{[^}]+\}/.test(text));
      if (!token) return [];
      const { 0: variable = '', index = 0 } = /\$\{[^}]+\}/.exec(code.slice(token.start)) ?? {};
      const start = token.start + index;
      return [
        {
          rule: 'unexpanded-variable',
          span: decodedText(element).sourceSpan({ start, end: start + variable.length }),
          text: `does not replace variables, so the database gets ${variable} as it is written.`,
          remedy: {
            title: 'Switch "Replace variables" on',
            address: [path],
            stored: toggle?.spelling?.[0] ?? 'Y',
          },
        },
      ];
    },
  );
}
