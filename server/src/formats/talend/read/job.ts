import type { Call } from '../../../model/calls';
import { fact } from '../../../model/details';
import type { Job, Note, Step, Terms } from '../../../model/job';
import type { BlindSpot } from '../../../model/summary';
import { lazy } from '../../../text/collections';
import { attribute, childrenNamed } from '../../../xml/attributes';
import { spanOf, type XmlElement } from '../../../xml/element';
import type { Place } from '../../format';
import { editorFor } from '../edit/editor';
import { renaming } from '../edit/renaming';
import { typeOf } from '../types';
import { callOf, itemLinksOf } from './calls';
import { cluesInJob } from './clues';
import { embeddedCode } from './code';
import { componentReferences, tiesOf } from './component-references';
import { readContext } from './context';
import { definitionsOf } from './datasets';
import { type Design, isOn, readDesign, readSettings } from './design';
import { addressOf, readItem, signatureWarning } from './item';
import { readHops } from './links';
import { findPasswords } from './passwords';
import { snippetsOf } from './snippets';
import { readSteps } from './steps';
import { markUnstarted, readSubjobs } from './subjobs';
import { readTransactions } from './transactions';
import { readValues } from './values';

const DROPPED = 'Studio silently drops it on opening the job';
const RENAMED = { fatal: true, effect: 'what uses that name may get the wrong one' };

const TERMS: Terms = {
  step: 'component',
  hop: 'link',
  parameter: 'context variable',
  ifDangling: { from: DROPPED, to: DROPPED },
  ifDuplicate: { step: RENAMED, link: RENAMED, parameter: { ...RENAMED, fatal: false } },
  ifDuplicateHop: 'removing one leaves the other in force',
  passwordAdvice: 'Take it out of the file, and supply it at run time.',
  variableQualifier: 'context.',
  hasFreeVariables: false,
  ifRecursive: 'Studio reports the loop, and a run may never end',
};

export function readJob(root: XmlElement, process: XmlElement, place: Place): Job {
  const item = readItem(place);
  const context = readContext(process);
  const design = readDesign(process);
  const stepOf = readSteps(design);
  const steps = [...stepOf.values()];
  const byName = new Map(
    [...design.byName].map(([name, component]) => [name, stepOf.get(component) as Step]),
  );
  const hopOf = readHops(design, byName);
  const hops = [...hopOf.values()];
  const isRoute =
    item.isRoute || (steps.length > 0 && steps.every(({ type }) => /^c[A-Z]/.test(type)));
  if (!isRoute) markUnstarted(steps, hops);

  const named = [...stepOf].flatMap(([component, step]) =>
    componentReferences(component, step, byName),
  );
  const known = { steps: byName, parameters: context.parameters };
  const inJava = readValues(design, stepOf, hopOf, known);
  const calls = [...stepOf].flatMap(([component, step]) => callOf(component, step));
  const ends = hops.flatMap(({ from, to }) => [from, to]).filter(({ name }) => name);
  const references = [...ends, ...named, ...context.repeats, ...inJava.references];
  const editWarning = signatureWarning([root, process]);
  const state = [
    item.isDeleted && 'deleted (in the recycle bin)',
    item.isSuperseded && 'superseded by a later version',
    editWarning && 'signed',
  ];
  return {
    format: 'talend',
    kind: design.isJoblet ? 'joblet' : isRoute ? 'route' : 'job',
    name: item.label,
    description: item.description,
    span: spanOf(process),
    // The name is in another file, so the root's tag stands in for it.
    nameSpan: { start: process.start + 1, end: process.start + 1 + process.name.length },
    flow: 'subjobs',
    terms: TERMS,
    steps,
    hops,
    connections: [],
    parameters: context.parameters,
    values: inJava.values,
    notes: childrenNamed(process, 'note').map(readNote),
    references,
    errorHandlers: [],
    passwords: findPasswords(design, context.variables),
    clues: () => cluesInJob(process, design, context.variables),
    groups: isRoute ? undefined : readSubjobs(process, steps, hops),
    ties: tiesOf(named),
    transactions: readTransactions(design, stepOf, references),
    describe: () => [
      ...fact('Version', item.version),
      ...fact('State', state.filter(Boolean).join(', ')),
      ...context.describe(),
    ],
    calls,
    outside: {
      address: addressOf(item, place, design.isJoblet),
      itemLinks: itemLinksOf(design.components, context.variables),
      blindSpots: blindSpotsOf(process, design),
      definitions: [...stepOf].flatMap(([component, step]) => definitionsOf(component, step)),
    },
    code: lazy(() => embeddedCode(root, stepOf)),
    snippets: () => snippetsOf(stepOf),
    editor: {
      ...editorFor(root, process, design, stepOf, hopOf),
      ...renaming(process, design, stepOf, (expressions) =>
        readValues(design, stepOf, hopOf, known, expressions),
      ),
    },
    editWarning,
    revision: {
      isDeleted: item.isDeleted,
      isSuperseded: item.isSuperseded,
      key: `${design.isJoblet ? item.label : item.id} ${item.version}`,
      pins: pinnedVersions(calls),
    },
  };
}

function blindSpotsOf(process: XmlElement, design: Design): BlindSpot[] {
  const isImplicit = childrenNamed(process, 'parameters').some((element) =>
    isOn(readSettings(element), 'IMPLICIT_TCONTEXTLOAD'),
  );
  return [
    ...design.components
      .filter((component) => component.isActive && typeOf(component).loadsContext)
      .map(({ name }) => `what ${name} loads at run time`),
    ...(isImplicit ? ['the implicit context load'] : []),
  ].map((cause) => ({ cause, reach: 0 }));
}

function pinnedVersions(calls: readonly Call[]): string[] {
  return calls.flatMap(({ owner, target }) =>
    owner.isActive && 'items' in target && target.version
      ? target.items.map(({ key }) => `${key} ${target.version}`)
      : [],
  );
}

function readNote(element: XmlElement): Note {
  const [x = 0, y = 0] = ['posX', 'posY'].map((name) => Number(attribute(element, name)) || 0);
  return { text: attribute(element, 'text'), position: { x, y }, span: spanOf(element) };
}
