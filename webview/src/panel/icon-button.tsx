import type { IconNode } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../drawing/icon';

interface Props {
  readonly icon: IconNode;
  readonly label: string;
  readonly onClick: () => void;
  /** Set for a button that switches something on and off. */
  readonly isPressed?: boolean;
  readonly isDisabled?: boolean;
}

export function IconButton({ icon, label, onClick, isPressed, isDisabled }: Props): VNode {
  return (
    <button
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={onClick}
    >
      <Icon icon={icon} size={16} />
    </button>
  );
}
