import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type {
  Choice,
  Choices,
  Conflict,
  MergeState,
  Side,
  SideNames,
} from '../../../server/src/protocol/merge';
import { counted } from '../../../server/src/text/wording';
import { send } from '../host';
import { select } from '../state/selection';
import { problemLine } from './detail';

const SIDES = ['ours', 'theirs'] as const;

/** `choices` of the state come with the next graph, so those made since are kept here. */
export function ConflictList({ id, sides, conflicts, notes, faults, ...state }: MergeState): VNode {
  const [own, setOwn] = useState<Choices>({});
  useEffect(() => setOwn({}), [id]);
  const choices = { ...state.choices, ...own };
  const take = (key: string, choice: Choice): void => {
    setOwn((old) => ({ ...old, [key]: choice }));
    send({ type: 'take', key, choice });
  };
  const open = conflicts.filter(({ key }) => !choices[key]).length;
  const isChecked = JSON.stringify(choices) === JSON.stringify(state.choices);
  const verdict = (): string => {
    if (open > 0) return `${counted(open, 'conflict')} to settle`;
    if (!isChecked) return 'Checking the job…';
    if (faults.length > 0) return `These choices bring ${counted(faults.length, 'fault')}`;
    return conflicts.length > 0 ? 'All settled' : 'Nothing clashes';
  };
  return (
    <section class="conflicts" aria-label="Conflicts">
      <div class="verdict">
        <h2 aria-live="polite">{verdict()}</h2>
        <button class="button" disabled={open > 0} onClick={() => send({ type: 'finishMerge' })}>
          Finish
        </button>
      </div>
      {isChecked && faults.map((message) => problemLine({ severity: 'error', message }))}
      {sides.ours.commit && (
        <div class="sides who">
          {SIDES.map((side) => (
            <p>
              <strong>{sides[side].title}</strong>
              <small>
                {sides[side].commit} by {sides[side].author}
              </small>
              <small>{sides[side].subject}</small>
            </p>
          ))}
        </div>
      )}
      {notes.map((note) => (
        <p class="status">{note}</p>
      ))}
      {conflicts.map((conflict) => (
        <Clash
          key={id + conflict.key}
          conflict={conflict}
          sides={sides}
          choice={choices[conflict.key]}
          take={(choice) => take(conflict.key, choice)}
        />
      ))}
    </section>
  );
}

interface ClashProps {
  readonly conflict: Conflict;
  readonly sides: SideNames;
  readonly choice: Choice | undefined;
  readonly take: (choice: Choice) => void;
}

function Clash({ conflict, sides, choice, take }: ClashProps): VNode {
  const { id, message, values, canTakeBoth, draft } = conflict;
  const text = typeof choice === 'object' ? choice.text : undefined;
  const button = (label: string, isTaken: boolean, wanted: Choice): VNode => (
    <button class="button" aria-pressed={isTaken} onClick={() => take(wanted)}>
      {label}
    </button>
  );
  const isTaken = (side: Side): boolean => choice === side || choice === 'both';
  return (
    <div class={choice ? 'conflict' : 'conflict open'}>
      <button class="link" onClick={() => select(id)}>
        {message}
      </button>
      {values.map((value) => (
        <div class="value">
          <strong>{value.label}</strong>
          <div class="base">
            <small>Before</small>
            <pre>{value.base}</pre>
          </div>
          <div class="sides">
            {SIDES.map((side) => (
              <div class={isTaken(side) ? 'side taken' : 'side'}>
                <small>{sides[side].title}</small>
                <pre>{value[side]}</pre>
              </div>
            ))}
          </div>
        </div>
      ))}
      <div class="sides">
        {SIDES.map((side) => button(`Take ${sides[side].title}`, choice === side, side))}
        {canTakeBoth && button('Take both', choice === 'both', 'both')}
        {draft !== undefined &&
          button('Edit the text', text !== undefined, { text: text ?? draft })}
      </div>
      {text !== undefined && (
        <textarea
          aria-label="The text that takes their place"
          spellcheck={false}
          rows={Math.min(12, text.split('\n').length + 1)}
          value={text}
          onInput={({ currentTarget }) => take({ text: currentTarget.value })}
        />
      )}
    </div>
  );
}
