// A list to choose from by mouse or keys, for the picker, the menu and the boxes of a form.
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Category } from '../../../server/src/protocol/views';
import { CATEGORIES } from '../drawing/categories';
import { Icon } from '../drawing/icon';

export interface Choice {
  readonly text: string;
  readonly label?: string;
  readonly keywords?: string;
  readonly category?: Category;
}

/** Those that have all the words, and first those that start with them. */
export function matching<Item extends Choice>(choices: readonly Item[], typed: string): Item[] {
  const wanted = typed.trim().toLowerCase();
  const rank = ({ text }: Choice): number =>
    text.toLowerCase() === wanted ? 0 : text.toLowerCase().startsWith(wanted) ? 1 : 2;
  return choices
    .filter(({ text, keywords = '' }) =>
      wanted.split(/\s+/).every((word) => `${text} ${keywords}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** Where an arrow key leads. Nothing for another key. */
export function indexAfter(event: KeyboardEvent, index: number, count: number): number | undefined {
  if (count === 0 || !/^Arrow(?:Up|Down)$/.test(event.key)) return undefined;
  event.preventDefault();
  return event.key === 'ArrowDown' ? (index + 1) % count : (Math.max(index, 0) + count - 1) % count;
}

interface Props<Item> {
  readonly id: string;
  readonly choices: readonly Item[];
  readonly active: number;
  readonly onChoose: (choice: Item) => void;
  readonly role?: 'option' | 'menuitem';
}

export function Choices<Item extends Choice>({
  id,
  choices,
  active,
  onChoose,
  role = 'option',
}: Props<Item>): VNode {
  const list = useRef<HTMLUListElement | null>(null);
  useEffect(() => list.current?.children[active]?.scrollIntoView({ block: 'nearest' }), [active]);
  return (
    // The focus stays in the box that is typed in.
    <ul
      class="choices"
      id={id}
      role={role === 'option' ? 'listbox' : 'group'}
      ref={list}
      tabindex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.map((choice, index) => (
        <li
          id={`${id}-${index}`}
          role={role as 'option'}
          class={index === active ? 'active' : ''}
          aria-selected={role === 'option' ? index === active : undefined}
          onClick={() => onChoose(choice)}
        >
          {choice.category && (
            <span class={`hue-${CATEGORIES[choice.category][1]}`}>
              <Icon icon={CATEGORIES[choice.category][0]} size={15} />
            </span>
          )}
          <span class="text">{choice.text}</span>
          {choice.label && <small>{choice.label}</small>}
        </li>
      ))}
    </ul>
  );
}
