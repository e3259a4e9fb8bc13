import type { Hop, Job, Note, Parameter, Terms } from '../../model/job';
import { spanOf, startTagSpan, type XmlElement } from '../../xml/element';
import { nameAt } from './names';
import { findPasswords } from './passwords';
import { integer, isOn, rows, setting, value } from './settings';

type SharedParts = Pick<
  Job,
  'format' | 'name' | 'nameSpan' | 'description' | 'span' | 'parameters' | 'notes' | 'passwords'
>;

/** What transformations and jobs have in common. A transformation keeps its header in `info/`. */
export function readSharedParts(root: XmlElement, header: '' | 'info/'): SharedParts {
  const { name, span: nameSpan } = nameAt(root, `${header}name`);
  return {
    format: 'kettle',
    name,
    nameSpan,
    description: value(root, `${header}description`),
    span: spanOf(root),
    parameters: rows(root, `${header}parameters/parameter`).map(readParameter),
    notes: rows(root, 'notepads/notepad').map(readNote),
    passwords: findPasswords(root),
  };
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
    passwordAdvice: 'Use a variable instead.',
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
