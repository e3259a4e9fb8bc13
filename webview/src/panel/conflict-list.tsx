import type { VNode } from 'preact';
import type { Conflict, Side } from '../../../server/src/protocol/merge';
import type { Graph } from '../../../server/src/protocol/views';
import { counted } from '../../../server/src/text/wording';
import { send } from '../host';
import { select } from '../state/selection';

export function ConflictList({ conflicts, choices, notes }: NonNullable<Graph['merge']>): VNode {
  const open = conflicts.filter(({ key }) => !choices[key]).length;
  return (
    <section class="conflicts" aria-label="Conflicts">
      <div class="verdict">
        <h2 aria-live="polite">
          {open > 0
            ? `${counted(open, 'conflict')} to settle`
            : conflicts.length > 0
              ? 'All settled'
              : 'Nothing clashes'}
        </h2>
        <button class="button" disabled={open > 0} onClick={() => send({ type: 'finishMerge' })}>
          Finish
        </button>
      </div>
      {notes.map((note) => (
        <p class="status">{note}</p>
      ))}
      {conflicts.map((conflict) => (
        <div class={choices[conflict.key] ? 'conflict' : 'conflict open'} key={conflict.key}>
          <button class="link" onClick={() => select(conflict.id)}>
            {conflict.message}
          </button>
          <div class="sides">
            {(['ours', 'theirs'] as const).map((side) => (
              <Version conflict={conflict} side={side} isTaken={choices[conflict.key] === side} />
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}

function Version({
  conflict: { key, values },
  side,
  isTaken,
}: {
  conflict: Conflict;
  side: Side;
  isTaken: boolean;
}): VNode {
  return (
    <div class={isTaken ? 'side taken' : 'side'}>
      {values.map((value) => (
        <>
          <small>{value.label}</small>
          <pre>{value[side]}</pre>
        </>
      ))}
      <button
        class="button"
        aria-pressed={isTaken}
        onClick={() => send({ type: 'take', key, side })}
      >
        Take {side}
      </button>
    </div>
  );
}
