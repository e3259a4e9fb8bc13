import { type IconNode, Minus, Pencil, Plus } from 'lucide';
import type { VNode } from 'preact';
import type { Mark } from '../../../server/src/protocol/diff-wording';
import type { Point } from '../layout/geometry';
import { Icon } from './icon';

export const CHANGE_ICONS: Readonly<Record<Mark, IconNode>> = {
  added: Plus,
  removed: Minus,
  changed: Pencil,
};

/** Square, where problems are round or triangular, and with a sign that needs no colour. */
export function ChangeBadge({ change, x, y }: { change: Mark | undefined } & Point): VNode | null {
  if (!change) return null;
  return (
    <g class="change-badge" transform={`translate(${x} ${y})`}>
      <rect x="-8" y="-8" width="16" height="16" rx="3" />
      <Icon icon={CHANGE_ICONS[change]} size={12} x={-6} y={-6} />
    </g>
  );
}

export function changeClass({ change }: { change?: Mark }): string {
  return change ? ` is-${change}` : '';
}
