import type { IconNode } from 'lucide';
import { h, type VNode } from 'preact';

interface Props {
  readonly icon: IconNode;
  readonly size: number;
  readonly x?: number;
  readonly y?: number;
}

/** Works both in HTML and inside the picture. */
export function Icon({ icon, size, x, y }: Props): VNode {
  return (
    <svg class="icon" x={x} y={y} width={size} height={size} viewBox="0 0 24 24" aria-hidden="true">
      {icon.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
