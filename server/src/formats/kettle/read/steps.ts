import { fingerprintOf } from '../../../analysis/diff/settings';
import type { Behaviour } from '../../../model/behaviour';
import type { Demands } from '../../../model/demands';
import { idMaker } from '../../../model/ids';
import type { Point, Step } from '../../../model/job';
import { lazy } from '../../../text/collections';
import { spanOf, withTexts, type XmlElement } from '../../../xml/element';
import { type ResolvedType, resolveType } from '../types';
import { settingsOfStep } from './content-settings';
import { describeStep } from './describe';
import { flawsOf } from './flaws';
import { byKey, entryKey, nameAt } from './names';
import { integer, isOn, rows, setting, value } from './settings';
import { datasetsOf, entryRows, stepRows } from './step-rows';

/** A step of a transformation or an entry of a job, with what it was read from. */
export interface ReadStep {
  readonly step: Step;
  readonly element: XmlElement;
  readonly type: ResolvedType;
}

export interface StepTable {
  readonly all: readonly ReadStep[];
  /** The steps that the engine keeps, by key. */
  readonly kept: ReadonlyMap<string, Step>;
}

export function readSteps(root: XmlElement, kind: 'step' | 'entry'): StepTable {
  const elements = rows(root, kind === 'step' ? 'step' : 'entries/entry');
  const makeId = idMaker('step');
  const originals = new Map<string, XmlElement>();
  const all = elements.map((ownElement): ReadStep => {
    const { name, span: nameSpan } = nameAt(ownElement, 'name');
    const copyNumber = kind === 'entry' ? integer(ownElement, 'nr') : 0;
    const key = entryKey(name, copyNumber);
    if (copyNumber === 0) originals.set(key, ownElement);
    // A copy of an entry that was loaded earlier uses that one's settings; its own are discarded.
    const settings = originals.get(entryKey(name, 0)) ?? ownElement;
    const typeId = value(settings, 'type');
    const type = resolveType(kind, typeId, settings);
    const copies = value(settings, 'copies');
    const step: Step = {
      symbol: 'step',
      id: makeId(key),
      name,
      key,
      span: spanOf(ownElement),
      nameSpan,
      type: typeId,
      typeSpan: nameAt(ownElement, 'type').span,
      typeName: type.name,
      isStock: type.isStock,
      category: type.category,
      description: value(settings, 'description'),
      copies: copies && copies !== '1' ? copies : undefined,
      position: positionOf(ownElement, kind === 'step' ? 'GUI/' : ''),
      idle: undefined,
      alone: hasRemoteSteps(ownElement) ? 'normal' : type.usefulAlone ? 'useful' : 'suspect',
      describe: (supposing) =>
        describeStep(supposing ? withTexts(settings, supposing) : settings, type),
      rows: (job) =>
        kind === 'step'
          ? stepRows(step, settings, type, job, root)
          : entryRows(step, settings, type, job),
      datasets: lazy(() => datasetsOf(step, settings, type)),
      demands: kind === 'step' && needsRows(settings, type) ? ONE_INPUT : undefined,
      behaviour: () => behaviourOf(settings, type),
      flaws: (job) =>
        settings === ownElement ? flawsOf({ step, element: settings, type }, job) : [],
      exchanges: type.exchanges,
      readsXml: type.readsXml?.bind(undefined, settings),
    };
    return { step, element: ownElement, type };
  });

  const kept = byKey(all.map(({ step }) => step));
  for (const { step } of all) {
    if (step.name && kept.get(step.key) !== step) {
      step.idle = { cause: 'replaced', reason: `a later ${kind} with the same name replaces it` };
    }
  }
  return { all, kept };
}

const NEEDS_INPUT = /^(?:aggregate|calculate|database-output|fields|file-output|filter|sort|text)$/;
const ONE_INPUT: Demands = { leastInputs: 1, lookups: [], xpaths: [], treesWithoutLoop: [] };

function needsRows(element: XmlElement, type: ResolvedType): boolean {
  if (!type.needsInput && !(type.rows && NEEDS_INPUT.test(type.category))) return false;
  return !hasRemoteSteps(element) && !type.behaves?.(element).startsAlone;
}

function behaviourOf(element: XmlElement, type: ResolvedType): Behaviour {
  return {
    ...(!type.rows && { order: 'unknown' }),
    ...(type.category === 'file-input' && { order: 'unsorted' }),
    isPartitioned: !/^(?:none)?$/i.test(value(element, 'partitioning/method')),
    copiesRows: !isOn(element, 'distribute', true),
    fingerprint() {
      const all = settingsOfStep(element, type.allSettings());
      const children = all.children.filter(({ name }) => !/^(?:name|description|gui)$/i.test(name));
      return fingerprintOf({ ...all, children });
    },
    ...type.behaves?.(element),
  };
}

/** Such a step exchanges rows with another server, so it runs even without a hop. */
export function hasRemoteSteps(element: XmlElement): boolean {
  return (
    setting(element, 'remotesteps')?.children.some((side) => side.children.length > 0) ?? false
  );
}

function positionOf(element: XmlElement, prefix: string): Point | undefined {
  if (!setting(element, `${prefix}xloc`)) return undefined;
  return { x: integer(element, `${prefix}xloc`), y: integer(element, `${prefix}yloc`) };
}
