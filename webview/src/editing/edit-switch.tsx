import type { VNode } from 'preact';
import { isEditSwitchOn, isWritable } from '../state/graph';

export function EditSwitch(): VNode | null {
  if (!isWritable.value) return null;
  const isOn = isEditSwitchOn.value;
  return (
    <button
      class="edit-switch"
      role="switch"
      aria-checked={isOn}
      title={
        isOn
          ? 'Go back to reading'
          : 'Turn on the forms, the menu and the keys that change this file'
      }
      onClick={() => (isEditSwitchOn.value = !isOn)}
    >
      <span class="track" />
      Edit
    </button>
  );
}
