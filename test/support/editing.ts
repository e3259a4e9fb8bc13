// Applies operations in memory, and makes up random ones with their inverses.
import { edited } from '../../server/src/features/edit/operations';
import { isList, valuesIn } from '../../server/src/model/editor';
import { readDocument } from '../../server/src/workspace/files/document';
import { indexed, memoryHost } from './core';

const project = indexed(memoryHost({}));

export function documentOf(text) {
  const name = /<\w*:?ProcessType|<xmi:/.test(text) ? 'test_0.1.item' : 'test.ktr';
  return readDocument(text, { path: `/project/${name}`, files: project.files });
}

export const draftOf = (text, ...operations) => edited(documentOf(text), operations, project);
export const after = (text, ...operations) => draftOf(text, ...operations).document.text;

/**
 * By name, a function that gives `{ operation, inverse, kinds, touches }`, or nothing where the job has no
 * place for it. `kinds` are the changes that the diff must list, and `touches` the steps that it is about.
 */
export function randomOperations(job, random, word = 'zq') {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const { builder } = job.editor;
  const isUnique = (step) =>
    job.steps.filter(({ name }) => name.toLowerCase() === step.name.toLowerCase()).length === 1;
  const steps = job.steps.filter((step) => step.name && isUnique(step));
  const between = (a, b) => job.hops.filter(({ from, to }) => from.target === a && to.target === b);
  const hops = job.hops.filter(
    ({ from, to }) =>
      [from, to].every(({ target }) => steps.includes(target)) &&
      from.target !== to.target &&
      between(from.target, to.target).length === 1,
  );
  const endsOf = ({ from, to }) => ({ from: from.target.name, to: to.target.name });
  const withEntries = (test) =>
    [pick(steps), pick(steps), pick(steps)].flatMap((step) =>
      step
        ? job.editor
            .settingsOf(step)
            .filter(test)
            .map((entry) => ({ step: step.name, entry }))
        : [],
    );
  const lists = (least) =>
    withEntries(
      (entry) =>
        isList(entry) &&
        !entry.isFixed &&
        entry.label &&
        entry.rows.flat().every(({ span }) => span || !entry.columns[0][1].repeats) &&
        entry.rows.length >= least,
    );
  const name = `${word} <&> é`;
  const adding = (operation, kinds, touches, bridge) => ({
    operation: { ...operation, name },
    inverse: { op: 'deleteStep', step: name, bridge },
    kinds,
    touches,
  });
  const newNameOf = (step) => (builder ? `${word}_1` : `${step.name}_${word}`);
  const using = (choice, make) => choice && make(choice);
  return {
    addStep: () =>
      builder &&
      adding(
        {
          op: 'addStep',
          type: pick(builder.types().filter(({ category }) => category !== 'start')).id,
        },
        ['step-added'],
        [],
      ),
    insertStep: () =>
      builder &&
      using(pick(hops), (hop) =>
        adding(
          { op: 'insertStep', ...endsOf(hop), type: 'Dummy' },
          ['step-added', 'hop-added', 'hop-added', 'hop-removed'],
          Object.values(endsOf(hop)),
          true,
        ),
      ),
    duplicateStep: () =>
      builder &&
      using(pick(steps.filter(({ category }) => category !== 'start')), (step) =>
        adding({ op: 'duplicateStep', step: step.name }, ['step-added'], [step.name]),
      ),
    connect: () =>
      builder &&
      using(
        [pick(steps), pick(steps.filter(({ category }) => !/join|start|flow/.test(category)))],
        ([from, to]) =>
          from &&
          to && {
            operation: {
              op: 'connect',
              from: from.name,
              to: to.name,
              kind: job.flow === 'rows' ? 'main' : 'always',
            },
            inverse: { op: 'disconnect', from: from.name, to: to.name },
            kinds: ['hop-added'],
            touches: [from.name, to.name],
          },
      ),
    switchHop: () =>
      builder &&
      using(pick(hops), (hop) => ({
        operation: { op: 'switchHop', ...endsOf(hop), enabled: !hop.enabled },
        inverse: { op: 'switchHop', ...endsOf(hop), enabled: hop.enabled },
        kinds: [hop.enabled ? 'hop-disabled' : 'hop-enabled'],
        touches: Object.values(endsOf(hop)),
      })),
    renameStep: () =>
      using(pick(steps), (step) => ({
        operation: { op: 'renameStep', step: step.name, name: newNameOf(step) },
        inverse: { op: 'renameStep', step: newNameOf(step), name: step.name },
        kinds: ['step-renamed'],
        touches: [step.name],
      })),
    moveStep: () =>
      using(pick(steps.filter(({ position }) => position)), (step) => ({
        operation: { op: 'moveStep', step: step.name, x: 7, y: 9 },
        inverse: { op: 'moveStep', step: step.name, ...step.position },
        kinds: [],
        touches: [step.name],
      })),
    set: () =>
      using(
        pick(
          withEntries(() => true).flatMap(({ step, entry }) =>
            valuesIn([entry])
              .filter(
                ({ type, span, address, isIdle }) =>
                  span &&
                  !isIdle &&
                  type.label &&
                  /^(?:text|file|code)$/.test(type.kind) &&
                  !String(address).includes('/filter'),
              )
              .map((value) => ({ step, value })),
          ),
        ),
        ({ step, value: { address: setting, stored } }) => ({
          operation: { op: 'set', step, setting, value: stored + name },
          inverse: { op: 'set', step, setting, value: stored },
          kinds: ['step-changed'],
          touches: [step],
        }),
      ),
    addRow: () =>
      using(pick(lists(1)), ({ step, entry: { path: list, rows, columns } }) => {
        const [index, [key] = []] = [
          Math.floor(random() * (rows.length + 1)),
          columns.find(([, { kind }]) => /text|field|file/.test(kind)),
        ];
        return (
          key !== undefined && {
            operation: { op: 'addRow', step, list, index, values: { [key]: word } },
            inverse: { op: 'removeRow', step, list, index },
            kinds: ['step-changed'],
            touches: [step],
          }
        );
      }),
    moveRow: () =>
      using(pick(lists(2)), ({ step, entry: { path: list, rows } }) => ({
        operation: { op: 'moveRow', step, list, index: 0, to: rows.length - 1 },
        inverse: { op: 'moveRow', step, list, index: rows.length - 1, to: 0 },
        touches: [step],
      })),
    switchStep: () =>
      !builder &&
      job.hops.every(({ enabled }) => enabled) &&
      using(pick(steps.filter(({ idle }) => !idle)), ({ name: step }) => ({
        operation: { op: 'switchStep', step, enabled: false },
        inverse: { op: 'switchStep', step, enabled: true },
        touches: [step],
      })),
  };
}
