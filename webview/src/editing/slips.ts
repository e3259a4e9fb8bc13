// Guards against gestures that would change the file although nobody meant that.
import { isEditable } from '../state/graph';

export const TEXT_BOXES = 'input:not([type=checkbox]), textarea';

/** What changes the file, or the way of working, with each click. */
const ACTS_ON_CLICK =
  '.form :is(button, label, [type=checkbox]), .choices, .remark, .edit-switch, .adds, .port, .placeholder, .fields .icon-button';

let isAfterAction = false;

/** The second click of a double-click is dropped wherever it lands, since the first may have moved things. */
export function dropSecondClick(event: MouseEvent): void {
  // A label passes its click on to its box, and a key makes one too. Those have no count of their own.
  if (event.type === 'mousedown' && event.detail < 2)
    isAfterAction = !!(event.target as Element).closest(ACTS_ON_CLICK);
  if (event.detail < 2 || !isAfterAction) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The editor takes Undo and Redo for the whole file, wherever they are pressed. */
export function keepUndoToItself(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  // On a keyboard without Latin letters, the editor goes by the place of the key.
  const letter = /^[a-z]$/.test(key) ? key : event.code.replace('Key', '').toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !/^[yz]$/.test(letter)) return;
  const isInBox = (event.target as Element).matches(TEXT_BOXES);
  if (isEditable.value && !isInBox) return;
  event.preventDefault();
  event.stopPropagation();
  // Nothing else reaches the history of a box.
  if (isInBox) document.execCommand(letter === 'y' || event.shiftKey ? 'redo' : 'undo');
}
