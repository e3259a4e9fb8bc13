// One question at a time: a choice from a list, a typed answer, or an action from a menu.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '../layout/geometry';
import { keepUndoToItself } from './slips';
import { type Choice, Choices, indexAfter, matching } from './choices';

interface Question {
  readonly title: string;
  readonly choices?: readonly Choice[];
  readonly initial?: string;
  /** Why the initial text was not taken. */
  readonly refusal?: string;
  /** For a menu. */
  readonly at?: Point;
  readonly answer: (choice: Choice | undefined) => void;
}

const question = signal<Question | undefined>(undefined);

export function choose<Item extends Choice>(
  title: string,
  choices: readonly Item[],
  at?: Point,
): Promise<Item | undefined> {
  return put({ title, choices, at }) as Promise<Item | undefined>;
}

export async function askFor(
  title: string,
  initial = '',
  refusal?: string,
): Promise<string | undefined> {
  return (await put({ title, initial, refusal }))?.text;
}

function put(asked: Omit<Question, 'answer'>): Promise<Choice | undefined> {
  const before = document.activeElement as HTMLElement | null;
  return new Promise((resolve) => {
    const answer = (choice: Choice | undefined): void => {
      if (question.value?.answer !== answer) return;
      question.value = undefined;
      if (document.hasFocus()) before?.focus({ preventScroll: true });
      resolve(choice);
    };
    question.value = { ...asked, answer };
  });
}

export function Popup(): VNode | null {
  return question.value ? <Asking key={question.value.title} {...question.value} /> : null;
}

function Asking({ title, choices, initial = '', refusal, at, answer }: Question): VNode {
  const [[typed, active], setState] = useState([initial, 0] as readonly [string, number]);
  const box = useRef<HTMLDivElement | null>(null);
  useLayoutEffect(() => {
    const [element, input] = [box.current, box.current?.querySelector('input')];
    if (element && at) {
      element.style.left = `${Math.max(0, Math.min(at.x, innerWidth - element.offsetWidth - 4))}px`;
      element.style.top = `${Math.max(0, Math.min(at.y, innerHeight - element.offsetHeight - 4))}px`;
    }
    (input ?? element)?.focus();
    input?.select();
  }, []);
  const shown = choices && matching(choices, typed);
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    keepUndoToItself(event);
    const next = indexAfter(event, active, shown?.length ?? 0);
    if (next !== undefined) setState([typed, next]);
    else if (event.key === 'Escape') answer(undefined);
    else if (event.key === 'Enter' && !event.isComposing && shown?.length !== 0) {
      event.preventDefault();
      answer(shown ? shown[active] : { text: typed });
    }
  };
  const current = shown && `popup-${active}`;
  return (
    <div
      class={at ? 'popup menu' : 'popup picker'}
      role={at ? 'menu' : 'dialog'}
      aria-label={title}
      aria-activedescendant={at && current}
      tabindex={-1}
      ref={box}
      onKeyDown={onKeyDown}
      onFocusOut={() => answer(undefined)}
    >
      {!at && (
        <label>
          {title}
          <input
            role="combobox"
            aria-expanded={!!shown}
            aria-controls="popup"
            aria-activedescendant={current}
            value={typed}
            spellcheck={false}
            onInput={(event) => setState([event.currentTarget.value, 0])}
          />
        </label>
      )}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
      {shown && (
        <Choices
          id="popup"
          choices={shown}
          active={active}
          onChoose={answer}
          role={at ? 'menuitem' : 'option'}
        />
      )}
      {shown?.length === 0 && <p>There is nothing like this.</p>}
    </div>
  );
}
