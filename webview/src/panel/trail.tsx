import { ArrowLeft, ChevronRight } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../drawing/icon';
import { send } from '../host';
import { graph, partNames, shownPart, trail } from '../state/graph';
import { select } from '../state/selection';
import { IconButton } from './icon-button';

/** Says which job this is, where that is a choice: the way back to its callers, and the jobs of an export. */
export function Trail(): VNode | null {
  if (trail.value.length === 0 && partNames.value.length === 0) return null;
  const goBack = (index: number): void => send({ type: 'goBack', index });
  const choose = (part: number): void => {
    select(undefined);
    send({ type: 'ready', part });
  };
  return (
    <nav class="toolbar trail" aria-label="Callers">
      {trail.value.length > 0 && (
        <IconButton
          icon={ArrowLeft}
          label="Back to the caller"
          onClick={() => goBack(trail.value.length - 1)}
        />
      )}
      {trail.value.map((name, index) => (
        <>
          <button class="link" onClick={() => goBack(index)}>
            {name}
          </button>
          <Icon icon={ChevronRight} size={14} />
        </>
      ))}
      {partNames.value.length > 0 ? (
        <select
          aria-label="Job"
          value={shownPart.value}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {partNames.value.map((name, part) => (
            <option value={part}>{name}</option>
          ))}
        </select>
      ) : (
        <strong>{graph.value?.name}</strong>
      )}
    </nav>
  );
}
