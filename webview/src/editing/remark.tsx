import { Check, Info, TriangleAlert, X } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../drawing/icon';
import { send } from '../host';
import { IconButton } from '../panel/icon-button';
import { isEditable } from '../state/graph';
import { remark } from './edits';

export function Remark(): VNode | null {
  if (!remark.value || !isEditable.value) return null;
  const { text, notes = [], isRefusal, canUndo } = remark.value;
  const icon = notes.length > 0 ? Info : Check;
  return (
    <div
      class={isRefusal ? 'notice remark' : 'notice remark informs'}
      role={isRefusal ? 'alert' : 'status'}
      // The focus stays on the step or in the box that the user works on.
      onMouseDown={(event) => event.preventDefault()}
    >
      <Icon icon={isRefusal ? TriangleAlert : icon} size={16} />
      <span>{[text, ...notes].join('\n')}</span>
      {canUndo && (
        <button class="link" onClick={() => send({ type: 'undo' })}>
          Undo
        </button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => (remark.value = undefined)} />
    </div>
  );
}
