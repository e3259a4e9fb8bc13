import { Info, TriangleAlert, X } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../drawing/icon';
import { IconButton } from '../panel/icon-button';
import { remark } from './state';

export function Remark(): VNode | null {
  if (!remark.value) return null;
  const { isRefusal, lines } = remark.value;
  return (
    <div class={isRefusal ? 'notice remark' : 'notice remark informs'} role="alert">
      <Icon icon={isRefusal ? TriangleAlert : Info} size={16} />
      <span>{lines.join('\n')}</span>
      <IconButton icon={X} label="Dismiss" onClick={() => (remark.value = undefined)} />
    </div>
  );
}
