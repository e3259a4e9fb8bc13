import { basename } from 'node:path';
import type { Hop, Job, Note, Parameter, StepReference, Terms } from '../../../model/job';
import { lazy } from '../../../text/collections';
import { spanOf, startTagSpan, type XmlElement } from '../../../xml/element';
import type { Place } from '../../format';
import { definitionsInStep } from '../../queries';
import { editorFor } from '../edit/editor';
import { KettleFile } from '../edit/file';
import { sharingOf } from '../project/shared-files';
import { writtenAt } from '../types/callee';
import { generatedFiles, readCalls } from './calls';
import { cluesIn } from './clues';
import { embeddedCode } from './code';
import { connectionReferences, mistypedDatabases, readConnections } from './connections';
import { EXTENSIONS, foldCase, type Kind, nameAt } from './names';
import { ownPathsIn } from './own-paths';
import { findPasswords } from './passwords';
import { integer, isOn, rows, section, setting, value } from './settings';
import { statementsOf } from './step-rows';
import type { StepTable } from './steps';
import { readVariables } from './variables';

type SharedParts = Omit<Job, 'kind' | 'flow' | 'terms' | 'hops' | 'errorHandlers' | 'missingStart'>;

/** What transformations and jobs have in common. `named` are the references to steps. */
export function readSharedParts(
  root: XmlElement,
  kind: Kind,
  place: Place,
  steps: StepTable,
  hops: readonly Hop[],
  named: readonly StepReference[],
): SharedParts {
  const header = kind === 'job' ? '' : 'info/';
  const { name, span: nameSpan } = nameAt(root, `${header}name`);
  const parameters = rows(root, `${header}parameters/parameter`).map(readParameter);
  const connections = readConnections(rows(root, 'connection'));
  const calls = readCalls(steps);
  const names = [...named, ...connectionReferences(root, steps, connections)];
  const variables = readVariables(root, steps, parameters, names);
  const folder = section(root, `${header}directory`) && writtenAt(root, `${header}directory`);
  return {
    format: 'kettle',
    name,
    nameSpan,
    description: value(root, `${header}description`),
    span: spanOf(root),
    steps: steps.all.map(({ step }) => step),
    connections,
    parameters,
    references: [...names, ...variables.references],
    notes: rows(root, 'notepads/notepad').map(readNote),
    passwords: findPasswords(root),
    flaws: () => mistypedDatabases(rows(root, 'connection')),
    clues: () => cluesIn(root),
    calls,
    outside: {
      address: { keys: keysOf(place, name && name + EXTENSIONS[kind]), folder },
      sharing: sharingOf(value(root, `${header}shared_objects_file`)),
      blindSpots: variables.blindSpots,
      ownPaths: ownPathsIn(root, calls),
      generates: generatedFiles(steps),
      definitions: steps.all.flatMap(({ step, element, type }) =>
        statementsOf(element, type).flatMap((sql) => definitionsInStep(step, sql)),
      ),
    },
    code: lazy(() => embeddedCode(root, steps)),
    editor: editorFor(new KettleFile(root, kind, steps, hops)),
  };
}

/** A job is found by its file's name, and by its own, which a repository goes by. */
export function keysOf({ path }: Place, ...names: string[]): string[] {
  return [...new Set([...(path ? [basename(path)] : []), ...names].filter(Boolean).map(foldCase))];
}

export function termsFor(step: string, ifDangling: Terms['ifDangling']): Terms {
  const effect = 'this one replaces it';
  return {
    step,
    hop: 'hop',
    parameter: 'parameter',
    ifDangling,
    ifDuplicate: {
      step: { fatal: true, effect },
      connection: { fatal: false, effect },
      parameter: { fatal: true, effect: 'the file fails to load' },
    },
    ifDuplicateHop: 'disabling one leaves the other in force',
    copying:
      step === 'step'
        ? { title: 'Copy the rows to each step', address: ['distribute'], stored: 'N' }
        : undefined,
    passwordAdvice: 'Use a variable instead.',
    hasFreeVariables: true,
    ifRecursive:
      'Kettle stops a job that it finds among its own callers, and a transformation may never end',
  };
}

export function readHopSwitch(hop: XmlElement): Pick<Hop, 'enabled' | 'span' | 'switchSpan'> {
  const enabledTag = setting(hop, 'enabled');
  return {
    enabled: isOn(hop, 'enabled', true),
    span: spanOf(hop),
    switchSpan: enabledTag ? spanOf(enabledTag) : startTagSpan(hop),
  };
}

function readParameter(element: XmlElement): Parameter {
  const { name, span: nameSpan } = nameAt(element, 'name');
  return {
    symbol: 'parameter',
    name,
    // Unlike other names, those of parameters are case-sensitive.
    key: name,
    span: spanOf(element),
    nameSpan,
    defaultValue: value(element, 'default_value'),
    description: value(element, 'description'),
  };
}

function readNote(element: XmlElement): Note {
  return {
    text: value(element, 'note'),
    position: { x: integer(element, 'xloc'), y: integer(element, 'yloc') },
    span: spanOf(element),
  };
}
