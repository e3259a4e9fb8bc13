import { type JobEditor, type SettingsEditor, valuesIn } from '../../../model/editor';
import type { Step } from '../../../model/job';
import { removeElement, replaceContent } from '../../../xml/edits';
import { elementsAround, type XmlElement } from '../../../xml/element';
import { writeValues } from '../../../xml/values';
import { foldCase } from '../read/names';
import { isTag, setting } from '../read/settings';
import { ERROR_HANDLING, jobSettings } from '../types/file-settings';
import type { KettleSettings } from '../types/settings';
import { writeCondition } from './condition';
import { entriesOf, typesOf } from './entries';
import { passField, renameField } from './fields';
import type { KettleFile } from './file';
import { addHop, assign, pointEnd, release, removeStep, rolesBetween, splitHop } from './hops';
import { addStep, copyStep, moveStep, typesFor } from './new-steps';
import { renaming } from './renaming';
import { changeRows, writeEverywhere, writeSetting } from './setting';
import { switchHop, switchStep } from './switching';
import { verdictsOn } from './verdicts';

/** Kettle saves these apart from the step. */
const ON_ERROR = 'errors/';

export function editorFor(file: KettleFile): JobEditor {
  const { root, kind, steps } = file;
  return {
    ...renaming(kind, steps),
    ...settingsEditor(file),

    builder: {
      types: () => typesFor(kind),
      // Joins and groups compare with regard to case.
      sorter: (keys) => ({
        type: 'SortRows',
        settings: { 'fields/field': keys.map((name) => ({ name, case_sensitive: true })) },
      }),
      addStep: (...given) => addStep(file, ...given),
      copyStep: (...given) => copyStep(file, ...given),
      addHop: (...given) => addHop(file, ...given),
      splitHop: (...given) => splitHop(file, ...given),
      rolesBetween: (...given) => rolesBetween(file, ...given),
      release: (...given) => release(file, ...given),
      assign: (...given) => assign(file, ...given),
    },
    removeStep: (...given) => removeStep(file, ...given),
    moveStep: (...given) => moveStep(file, ...given),
    renameField: (...given) => renameField(file, ...given),
    passField: (...given) => passField(file, ...given),
    removeHop: (hop) => [removeElement(file.at(hop.span))],
    switchHop: (...given) => switchHop(file, ...given),
    switchStep: (...given) => switchStep(file, ...given),

    write: (edits) => writeValues(root, edits),

    closerAt(offset) {
      const isOpen =
        /(?:\$|&#x24;)(?:\{|&#x7b;)[^\s<>{}]*$/i.test(
          root.source.slice(Math.max(0, offset - 200), offset),
        ) && !/^[^\s<>{}$]*(?:\}|&#x7d;)/i.test(root.source.slice(offset, offset + 200));
      return isOpen ? '}' : '';
    },

    retarget(reference, target) {
      if (reference.symbol === 'parameter')
        return writeValues(root, [{ span: reference.span, text: target.name }]);
      const [parent, element] = elementsAround(root, reference.span).slice(-2);
      // A name whose tag is missing points at its parent, and there is nothing to rewrite.
      if (!parent || !element || element.children.length > 0) return [];
      const end = (['from', 'to'] as const).find((tag) => setting(parent, tag) === element);
      return end && isTag(parent, 'hop')
        ? pointEnd(file, parent, end, file.written(target), target.key)
        : [replaceContent(element, file.written(target))];
    },

    clear(reference) {
      const element = file.at(reference.span);
      return element.children.length > 0 ? [] : [replaceContent(element, '')];
    },

    disableErrorHandling({ source }) {
      const handler = elementsAround(root, source.span).find((each) => isTag(each, 'error'));
      const enabled = handler && setting(handler, 'is_enabled');
      return enabled ? [replaceContent(enabled, 'N')] : [];
    },
  };
}

function settingsEditor(file: KettleFile): SettingsEditor {
  const { root, kind, steps } = file;
  const typesIn = (step: Step | undefined): KettleSettings =>
    step ? typesOf(file.read(step)) : jobSettings(kind === 'job' ? '' : 'info/');
  // The copies of an entry each save all its settings, and the first one's count.
  const holdersOf = (step: Step | undefined): XmlElement[] =>
    !step
      ? [root]
      : steps.all
          .filter(
            ({ step: other }) =>
              other === step ||
              (kind === 'job' &&
                other.key !== step.key &&
                other.type === step.type &&
                foldCase(other.name) === foldCase(step.name)),
          )
          .map(({ element }) => element);

  return {
    settingsOf(step) {
      const handler = file.handlerOf(step);
      const onError = (handler ? valuesIn(entriesOf(handler, ERROR_HANDLING)) : []).map(
        (entry) => ({
          ...entry,
          address: [ON_ERROR + entry.address.join()],
          type: { ...entry.type, label: `On error: ${entry.type.label.toLowerCase()}` },
        }),
      );
      return [...entriesOf(holdersOf(step)[0] as XmlElement, typesIn(step)), ...onError];
    },

    set(step, address, stored, context) {
      const [path, handler] = [String(address[0]), file.handlerOf(step)];
      if (handler && path.startsWith(ON_ERROR))
        return writeSetting(root, handler, [path.slice(ON_ERROR.length)], stored);
      return holdersOf(step).flatMap((holder) =>
        typesIn(step)[path]?.kind === 'condition'
          ? writeCondition(root, holder, stored ?? '', (name) => context?.typeOfField(name))
          : writeEverywhere(root, holder, typesIn(step), address, stored),
      );
    },

    verdictsOn: (step, context) =>
      verdictsOn(holdersOf(step)[0] as XmlElement, typesIn(step), context),

    changeRows: (step, list, change) =>
      holdersOf(step).flatMap((holder) => changeRows(root, holder, typesIn(step), list, change)),
  };
}
