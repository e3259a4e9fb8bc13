import { runKey } from '../editing/actions';
import { TEXT_BOXES } from '../editing/slips';
import { isInEditor, send } from '../host';
import { centerOf, intersects, type Point } from '../layout/geometry';
import { graph, isEditable, nodesById, showNeighbours, trail } from '../state/graph';
import { matches, searchText } from '../state/highlight';
import { nodeBoxes, picture } from '../state/picture';
import { review, stepThroughChanges } from '../state/review';
import { focused, open, select, selected, selectSecond, wantedInView } from '../state/selection';
import { sheet } from '../state/sheet';
import { fit, visibleBox, zoomBy } from '../state/viewport';

export const ZOOM_STEP = 1.25;

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const SHORTCUTS: Readonly<Record<string, () => void>> = {
  '+': () => zoomBy(ZOOM_STEP),
  '=': () => zoomBy(ZOOM_STEP),
  '-': () => zoomBy(1 / ZOOM_STEP),
  '0': fit,
  '/': focusSearch,
  Backspace: () => send({ type: 'goBack', index: trail.value.length - 1 }),
};

const REVIEW_SHORTCUTS: typeof SHORTCUTS = {
  ...SHORTCUTS,
  n: () => stepThroughChanges(1),
  p: () => stepThroughChanges(-1),
};

/** The keys that work anywhere in the panel. */
export function handleShortcut(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isTyping = target.matches(`${TEXT_BOXES}, select`);
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (!isInEditor || event.key !== 'f' || event.altKey) return;
    event.preventDefault();
    return focusSearch();
  }
  if (event.key === 'Escape') return escape(target, isTyping);
  if (isTyping || event.defaultPrevented) return;
  const shortcut = (review.value ? REVIEW_SHORTCUTS : SHORTCUTS)[event.key];
  if (!sheet.value && runKey(event)) {
    event.preventDefault();
  } else if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (/^\S$|^Process$/u.test(event.key) && !sheet.value && !target.closest('.form')) {
    // The character then lands in the box.
    focusSearch();
  }
}

function escape(target: Element, isTyping: boolean): void {
  if (target.closest('.form')) return focusGraph();
  const found = matches.value.find((id) => id === selected.value) ?? matches.value[0];
  if (searchText.value) searchText.value = '';
  else select(undefined);
  if (found && isTyping) focusNode(found);
  else if (isTyping) focusGraph();
}

/** The keys that work on a focused step. */
export function handleGraphKey(event: KeyboardEvent): void {
  const { id } = (event.target as SVGElement).dataset;
  const hasControl = event.ctrlKey || event.metaKey;
  if (!id || event.altKey || (hasControl && event.key !== 'Enter')) return;
  const arrow = ARROWS[event.key];
  if (hasControl) {
    open(id);
    event.stopPropagation();
  } else if (arrow) {
    focusNode(nearestNode(id, arrow));
  } else if (event.key === 'PageDown' || event.key === 'PageUp') {
    const ids = [...nodeBoxes.value.keys()];
    focusNode(ids.at((ids.indexOf(id) + (event.key === 'PageDown' ? 1 : -1)) % ids.length));
  } else if (event.key === 'Enter' || event.key === ' ') {
    (event.shiftKey ? selectSecond : select)(id);
  } else if (event.key.toLowerCase() === 'e' && nodesById.value.get(id)?.hidden) {
    showNeighbours(id);
  } else {
    return;
  }
  event.preventDefault();
}

/** Gives the focus to a step that is in sight, so that the view stays. */
export function focusGraph(): void {
  const inSight = [...nodeBoxes.value].flatMap(([id, box]) =>
    intersects(box, visibleBox.value) ? id : [],
  );
  const id =
    [focused.value, selected.value].find((each) => each && inSight.includes(each)) ?? inSight[0];
  if (id) focusElement(id);
  else if (picture.value) focusNode(graph.value?.nodes[0]?.id);
}

let wasFocusInDetails = false;

export function noteFocus({ target }: FocusEvent): void {
  wasFocusInDetails = !!(target as Element).closest('.details');
}

/** The editor gives a new tab the focus, but nothing in it. A button in the details can vanish with its row. */
export function takeIdleFocus(): void {
  if (
    !isInEditor ||
    !document.hasFocus() ||
    document.activeElement !== document.body ||
    sheet.value
  )
    return;
  const details = wasFocusInDetails && document.querySelector<HTMLElement>('.details');
  if (details) details.focus({ preventScroll: true });
  else focusGraph();
}

let drawnBefore: ReadonlyMap<string, unknown> | undefined;

/** A step that was just made gets the focus once it is drawn, unless that is in a form or a box. */
export function followFocus(): void {
  const [id = '', drawn] = [selected.value, nodeBoxes.value];
  const isNew = isEditable.value && drawn.has(id) && drawnBefore?.has(id) === false;
  if (picture.value && (!drawnBefore || drawn.has(id) || !isEditable.value)) drawnBefore = drawn;
  if (
    isNew &&
    !wasFocusInDetails &&
    document.hasFocus() &&
    document.activeElement?.matches('body, .node, .adds, .canvas > svg')
  )
    focusElement(id);
  else takeIdleFocus();
}

function focusSearch(): void {
  document.querySelector<HTMLInputElement>('.search input')?.select();
}

function focusNode(id: string | undefined): void {
  if (!id) return;
  wantedInView.value = { id };
  focusElement(id);
}

function focusElement(id: string): void {
  focused.value = id;
  const element = document.querySelector<SVGElement>(`[data-id="${CSS.escape(id)}"]`);
  element?.focus({ preventScroll: true });
  // A card that was out of sight is only displayed again in the next frame.
  if (document.activeElement !== element)
    requestAnimationFrame(() => element?.focus({ preventScroll: true }));
}

/** Prefers a step that is connected, and one that lies straight ahead. */
function nearestNode(id: string, direction: Point): string | undefined {
  const box = nodeBoxes.value.get(id);
  if (!box) return undefined;
  const origin = centerOf(box);
  const neighbours = new Set(
    picture.value?.scene.edges.flatMap(({ from, to }) =>
      from === id ? [to] : to === id ? [from] : [],
    ),
  );
  const candidates = [...nodeBoxes.value].flatMap(([other, otherBox]) => {
    const [dx, dy] = [centerOf(otherBox).x - origin.x, centerOf(otherBox).y - origin.y];
    const ahead = dx * direction.x + dy * direction.y;
    const aside = Math.abs(dx * direction.y + dy * direction.x);
    const isAhead = ahead > (direction.x ? box.width : box.height) / 2;
    return isAhead ? [{ other, cost: (ahead + 3 * aside) / (neighbours.has(other) ? 2 : 1) }] : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.other;
}
