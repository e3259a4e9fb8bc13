import { fact } from '../../model/details';
import type { Job, Note, Step, Terms } from '../../model/job';
import { attribute, childrenNamed } from '../../xml/attributes';
import { spanOf, type XmlElement } from '../../xml/element';
import type { Place } from '../format';
import { componentReferences, tiesOf } from './component-references';
import { isPasswordType, readContext } from './context';
import { type Design, raw, readDesign } from './design';
import { editorFor } from './editor';
import { readItem } from './item';
import { readHops } from './links';
import { findPasswords } from './passwords';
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
};

export function readJob(root: XmlElement, process: XmlElement, place: Place): Job {
  const item = readItem(place);
  const context = readContext(process);
  const secrets = context.variables.filter(({ element }) => isPasswordType(element));
  const design = readDesign(process, new Set(secrets.map(({ name }) => name)));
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
  const inJava = readValues(design, stepOf, hopOf, {
    steps: byName,
    parameters: context.parameters,
  });
  const ends = hops.flatMap(({ from, to }) => [from, to]).filter(({ name }) => name);
  const references = [...ends, ...named, ...context.repeats, ...inJava.references];
  const isSigned = [root, process].some(
    (element) => childrenNamed(element, 'Signature').length > 0,
  );
  const state = [
    item.isDeleted && 'deleted (in the recycle bin)',
    item.isSuperseded && 'superseded by a later version',
    isSigned && 'signed',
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
    groups: isRoute ? undefined : readSubjobs(process, steps, hops),
    ties: tiesOf(named),
    transactions: readTransactions(design, stepOf, references),
    describe: () => [
      ...fact('Version', item.version),
      ...fact('State', state.filter(Boolean).join(', ')),
      ...context.describe(),
    ],
    editor: editorFor(root, design, stepOf, hopOf),
    editWarning: isSigned ? 'An edit breaks this item’s signature.' : undefined,
    revision: {
      isDeleted: item.isDeleted,
      isSuperseded: item.isSuperseded,
      key: `${design.isJoblet ? item.label : item.id} ${item.version}`,
      pins: pinnedVersions(design),
    },
  };
}

/** A job is called by its id and a joblet by its label; either may have a project in front. */
function pinnedVersions({ components }: Design): string[] {
  return components
    .filter(({ isActive }) => isActive)
    .flatMap((component) =>
      [...component.settings.values()]
        .filter(({ name, value }) => name.endsWith('PROCESS_TYPE_VERSION') && /^\d/.test(value))
        .flatMap(({ name, value: version }) => {
          const targets = component.isJobletCall
            ? component.type
            : raw(component, name.replace(/VERSION$/, 'PROCESS'));
          return targets
            .split(';')
            .map((target) => `${target.slice(target.indexOf(':') + 1)} ${version}`);
        }),
    );
}

function readNote(element: XmlElement): Note {
  const [x = 0, y = 0] = ['posX', 'posY'].map((name) => Number(attribute(element, name)) || 0);
  return { text: attribute(element, 'text'), position: { x, y }, span: spanOf(element) };
}
