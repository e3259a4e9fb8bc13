// The settings in which a step names another file.
import type { Call, CalleeStep, CallTarget, Pass } from '../../../model/calls';
import { ownerOf } from '../../../model/job';
import type { XmlElement } from '../../../xml/element';
import { streamingCall } from '../types/shared-parts';
import { callee, targetOf, writtenAt } from '../types/callee';
import type { CallTags } from '../types/step-type';
import { foldCase, nameAt } from './names';
import { holders, value } from './settings';
import type { ReadStep, StepTable } from './steps';
import { reachOf } from './variables';

export function readCalls(steps: StepTable): Call[] {
  return steps.all.flatMap((read) => {
    const tags = read.type.calls ?? streamingCall(read.element);
    return tags ? jobCall(read, tags) : fileCall(read);
  });
}

export function generatedFiles(steps: StepTable): string[] {
  return steps.all.flatMap(
    ({ element, type }) => (type.calls?.generates && value(element, type.calls.generates)) || [],
  );
}

function jobCall({ step, element }: ReadStep, tags: CallTags): Call {
  const target = targetOf(element, tags);
  return {
    owner: ownerOf(step),
    runs: 'job',
    target,
    shown: callee(tags)(element),
    spans: spansOf(target) ?? [step.typeSpan],
    passes: passesOf(element, tags),
    inherits: tags.inherits(element),
    dropsUndeclared: !!tags.dropsUndeclared,
    calleeSteps: calleeStepsOf(element, tags),
    injects: tags.injects,
  };
}

function fileCall({ step, element, type: { loads } }: ReadStep): Call[] {
  const path = loads && (loads.when?.(element) ?? true) && writtenAt(element, loads.tag);
  if (!path || !path.text) return [];
  return [
    {
      owner: ownerOf(step),
      runs: loads.runs,
      target: { by: 'path', path, extension: '' },
      shown: path.text,
      spans: [path.span],
      passes: [],
      inherits: 'none',
      dropsUndeclared: false,
      calleeSteps: [],
      reach: loads.scopeTag ? reachOf(value(element, loads.scopeTag)) : undefined,
    },
  ];
}

function spansOf(target: CallTarget): Call['spans'] | undefined {
  if (target.by === 'path') return [target.path.span];
  if (target.by !== 'repository') return undefined;
  return target.folder.text ? [target.name.span, target.folder.span] : [target.name.span];
}

function passesOf(element: XmlElement, { passes }: CallTags): Pass[] {
  if (!passes) return [];
  return holders(element, passes.each).flatMap((row) => {
    const { name, span } = nameAt(row, passes.tag);
    const [field, text] = [value(row, passes.fieldTag).trim(), value(row, passes.valueTag)];
    if (!name) return [];
    return field
      ? { name, span, shown: `from field ${field}` }
      : { name, span, value: text, shown: text };
  });
}

function calleeStepsOf(element: XmlElement, { calleeSteps = [] }: CallTags): CalleeStep[] {
  return calleeSteps.flatMap(({ each, tag, purpose, ifUnknown }) =>
    holders(element, each).flatMap((row) => {
      const { name, span } = nameAt(row, tag);
      return name ? { name, key: foldCase(name), span, purpose, ifUnknown } : [];
    }),
  );
}
