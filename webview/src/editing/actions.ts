// All that can be done to a step, a hop or the job. The menu and the keys both come from this list.
import type { Form, Operation } from '../../../server/src/protocol/form';
import type { GraphEdge, GraphNode } from '../../../server/src/protocol/views';
import { send } from '../host';
import type { Point } from '../layout/geometry';
import { detailsMode } from '../state/details';
import { edgesById, graph, isEditable, nodesById } from '../state/graph';
import { second, select, selected, wantedInView } from '../state/selection';
import { isInSight } from '../state/viewport';
import { edit, remark } from './edits';
import { askFor, choose } from './popup';
import { canGrow, formFor, stepTypes } from './state';

interface Action {
  readonly text: string;
  /** Its key. */
  readonly label: string;
  readonly run: () => unknown;
}

const COLUMN_TYPES = 'String Integer Long Double BigDecimal Boolean Date'.split(' ');

/** Returns whether the key is that of an action. It acts on what is selected, and only while that is in sight. */
export function runKey(event: KeyboardEvent): boolean {
  const [element, id] = [event.target as SVGElement, selected.value];
  if (
    !isEditable.value ||
    element.closest('.details') ||
    (id && element === (document.body as Element))
  )
    return false;
  if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) {
    const { left, bottom } = element.getBoundingClientRect();
    void showMenu(isMeant(id, element) ? id : element.dataset.id, { x: left, y: bottom });
    return true;
  }
  const key =
    event.key.length === 1
      ? event.key.toUpperCase()
      : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
  const action = actionsFor(id).find(({ label }) => label === key);
  if (!action || event.repeat) return !!action;
  if (!id || isMeant(id, element)) action.run();
  else
    remark.value = {
      text: 'Nothing is changed. Click what you mean, or select it with Enter.',
      isRefusal: true,
    };
  return true;
}

/** Not once the arrow keys have moved on, or while the selection is that of a path. */
function isMeant(id: string | undefined, focus: SVGElement): boolean {
  if (!id || second.value || !isInSight(id)) return false;
  // A hop cannot have the focus, and a new card gets it a moment after it is selected.
  return (focus.dataset.id ?? id) === id || wantedInView.value?.id === id;
}

export async function showMenu(id: string | undefined, at: Point): Promise<void> {
  select(id);
  (await choose('Actions', actionsFor(id), at))?.run();
}

function actionsFor(id: string | undefined): Action[] {
  const [node, edge] = [nodesById.value.get(id ?? ''), edgesById.value.get(id ?? '')];
  const all =
    node && node.state !== 'ghost' ? stepActions(node) : edge ? hopActions(edge) : jobActions();
  const reveal = {
    text: 'Show in XML',
    label: '',
    run: () => send({ type: 'reveal', id, mayOpen: true }),
  };
  return [...all.filter((action) => !!action), ...(id ? [reveal] : [])];
}

function jobActions(): (Action | false)[] {
  return [
    canGrow.value && { text: `Add ${stepNoun()}…`, label: 'A', run: () => addStep() },
    { text: 'Settings of the job', label: 'S', run: () => showForm(undefined) },
  ];
}

function stepActions({ id, name, state }: GraphNode): (Action | false)[] {
  const grows = canGrow.value;
  const hops = graph.value?.edges.filter(({ from, to }) => from === id || to === id) ?? [];
  const nameOf = (other: string): string => nodesById.value.get(other)?.name ?? '';
  return [
    { text: 'Settings', label: 'S', run: () => showForm(id) },
    grows && { text: `Add ${stepNoun()} after it…`, label: 'A', run: () => addStep(id) },
    grows && {
      text: 'Connect to…',
      label: 'C',
      async run() {
        const others = [...nodesById.value.values()].filter(
          (node) => node.id !== id && node.state !== 'ghost',
        );
        const to = await choose(
          `Connect ${name} to`,
          others.map((node) => ({ ...node, text: node.name, label: node.typeName })),
        );
        if (to) await edit({ op: 'connect', from: id, to: to.id });
      },
    },
    hops.length > 0 && {
      text: `Select a ${graph.value?.hopNoun}…`,
      label: 'H',
      async run() {
        const hop = await choose(
          `At ${name}`,
          hops.map((each) => ({ ...each, text: `${nameOf(each.from)} → ${nameOf(each.to)}` })),
        );
        if (hop) select(hop.id);
      },
    },
    graph.value?.stepNoun !== 'entry' && {
      text: grows ? 'Bring a field here…' : 'Add a column…',
      label: 'B',
      run: async () => (grows ? carryField : addColumn)(id, await formFor(id)),
    },
    {
      text: 'Rename…',
      label: 'F2',
      run: () => rename('New name', name, { op: 'renameStep', step: id, name }),
    },
    grows && { text: 'Duplicate', label: 'D', run: () => edit({ op: 'duplicateStep', step: id }) },
    {
      text: state === 'idle' ? 'Switch on' : 'Switch off',
      label: 'T',
      run: () => edit({ op: 'switchStep', step: id, enabled: state === 'idle' }),
    },
    { text: 'Delete', label: 'Delete', run: () => edit({ op: 'deleteStep', step: id }) },
    {
      text: 'Delete and bridge the gap',
      label: 'Shift+Delete',
      run: () => edit({ op: 'deleteStep', step: id, bridge: true }),
    },
  ];
}

function hopActions({ id, enabled }: GraphEdge): (Action | false)[] {
  const ends = { from: id, to: '' };
  return [
    canGrow.value && {
      text: `Insert ${stepNoun()}…`,
      label: 'A',
      async run() {
        const type = await chooseType();
        if (type) await edit({ op: 'insertStep', ...ends, type });
      },
    },
    canGrow.value && { text: 'Choose its kind', label: 'S', run: () => showForm(id) },
    canGrow.value && {
      text: enabled ? 'Disable' : 'Enable',
      label: 'T',
      run: () => edit({ op: 'switchHop', ...ends, enabled: !enabled }),
    },
    { text: 'Delete', label: 'Delete', run: () => edit({ op: 'disconnect', ...ends }) },
  ];
}

export async function addStep(after?: string): Promise<void> {
  const type = await chooseType();
  if (type) await edit({ op: 'addStep', type, after });
}

export function renameField(step: string, field: string): Promise<void> {
  const operation = { op: 'renameField', step, field, name: field } as const;
  return rename('New name of the field, wherever it is used', field, operation);
}

/** A name that is refused comes back in its box, with the reason. */
async function rename(
  title: string,
  old: string,
  operation: Extract<Operation, { op: `rename${string}` }>,
): Promise<void> {
  let name = await askFor(title, old);
  while (name && name !== old) {
    const refusal = await edit({ ...operation, name });
    if (!refusal) return;
    remark.value = undefined;
    name = await askFor(title, name, refusal);
  }
}

async function chooseType(): Promise<string | undefined> {
  const choices = stepTypes.value.map((type) => ({ ...type, text: type.name }));
  return (await choose(`Add ${stepNoun()}`, choices))?.id;
}

async function carryField(to: string, { carriable }: Form): Promise<void> {
  const field = await choose('A field that an earlier step drops', carriable);
  if (field) await edit({ op: 'carryField', field: field.text, to });
}

async function addColumn(step: string, { outputs }: Form): Promise<void> {
  const asChoices = (texts: readonly string[]): { text: string }[] =>
    texts.map((text) => ({ text }));
  const output =
    outputs.length > 1 ? (await choose('To which output', asChoices(outputs)))?.text : outputs[0];
  const name = output !== undefined && (await askFor('Name of the column'));
  const type = name && (await choose('Its type', asChoices(COLUMN_TYPES)));
  if (name && type)
    await edit({ op: 'addColumn', step, name, type: type.text, output: output || undefined });
}

async function showForm(id: string | undefined): Promise<void> {
  if (!id) detailsMode.value = 'open';
  await formFor(id);
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>('.form :is(input, select)')?.focus(),
  );
}

function stepNoun(): string {
  const noun = graph.value?.stepNoun ?? '';
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}
