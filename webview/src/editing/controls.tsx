// The control for one value. What is typed counts when it is confirmed or left.
import { SquareArrowOutUpRight } from 'lucide';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cell, Control, Operation, Option } from '../../../server/src/protocol/form';
import { Icon } from '../drawing/icon';
import { send } from '../host';
import { CodeBlock } from '../panel/code-block';
import { Choices, indexAfter, matching } from './choices';
import { edit, refusals } from './state';

const PREVIEW_LINES = 12;

interface Props {
  readonly control: Control;
  readonly cell: Cell;
  readonly id?: string;
  readonly isInTable?: boolean;
}

export function commit({ verbatim: { operation, into } }: Cell, value: string | boolean): void {
  edit({ ...operation, [into]: value } as Operation);
}

export function ValueControl({ control, cell, id, isInTable }: Props): VNode {
  const { kind, label, options = [] } = control;
  const { text, opens, problems } = cell;
  const common = { id, 'aria-label': label, 'aria-invalid': !!problems };
  // A value that was refused goes back to what the file has.
  void refusals.value;
  if (cell.isReadOnly) return <span>{text}</span>;
  if (opens)
    return (
      <>
        <button
          {...common}
          aria-label={`Edit ${label}`}
          class="link"
          onClick={() => send({ type: 'openCode', code: opens })}
        >
          Edit <Icon icon={SquareArrowOutUpRight} size={12} />
        </button>
        {!isInTable && <CodePreview cell={cell} />}
      </>
    );
  if (kind === 'flag')
    return (
      <input
        {...common}
        type="checkbox"
        checked={text === 'on'}
        onChange={({ currentTarget }) => commit(cell, currentTarget.checked)}
      />
    );
  if (kind === 'choice')
    return (
      <select
        {...common}
        value={text}
        onChange={({ currentTarget }) => commit(cell, currentTarget.value)}
      >
        {!options.some((option) => option.text === text) && <option value={text}>{text}</option>}
        {options.map((option) => (
          <option value={option.text}>{option.label}</option>
        ))}
      </select>
    );
  return (
    <TextBox
      attributes={{
        ...common,
        placeholder: cell.isMasked ? `${text} (type to replace)` : undefined,
      }}
      text={cell.isMasked ? '' : text}
      options={kind === 'condition' ? [] : options}
      shape={
        kind === 'secret'
          ? 'secret'
          : kind === 'condition' || kind === 'code' || text.includes('\n')
            ? 'lines'
            : 'line'
      }
      onCommit={(value) => commit(cell, value)}
    />
  );
}

export function CodePreview({ cell: { text, opens } }: { cell: Cell }): VNode | null {
  const lines = text.trim().split('\n');
  const shown =
    lines.slice(0, PREVIEW_LINES).join('\n') + (lines.length > PREVIEW_LINES ? '\n…' : '');
  return opens && shown ? (
    <CodeBlock code={{ kind: 'code', label: '', language: opens.language, text: shown }} />
  ) : null;
}

interface BoxProps {
  readonly attributes: object;
  readonly text: string;
  readonly options?: readonly Option[];
  readonly shape?: 'line' | 'lines' | 'secret';
  readonly onCommit: (text: string) => void;
}

export function TextBox({
  attributes,
  text,
  options = [],
  shape = 'line',
  onCommit,
}: BoxProps): VNode {
  const [id, box] = [useId(), useRef<HTMLInputElement & HTMLTextAreaElement>(null)];
  const [list, setList] = useState<{ typed: string; active: number }>();
  const isDirty = useRef(false);
  // A new version of the form must not wipe what is being typed.
  useLayoutEffect(() => {
    if (box.current && !isDirty.current) box.current.value = text;
  }, [text, refusals.value]);
  const shown = list ? matching(options, list.typed) : [];
  const finish = (chosen?: Option): void => {
    const input = box.current as HTMLInputElement;
    if (chosen) input.value = chosen.text;
    if ((isDirty.current || chosen) && input.value !== text) onCommit(input.value);
    if (shape === 'secret') input.value = text;
    isDirty.current = false;
    setList(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next =
      options.length > 0
        ? indexAfter(event, list?.active ?? -1, list ? shown.length : 1)
        : undefined;
    if (next !== undefined) setList({ typed: list?.typed ?? '', active: next });
    else if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      finish(shown[list?.active ?? -1]);
    } else if (event.key === 'Escape' && (isDirty.current || list)) {
      event.stopPropagation();
      isDirty.current = false;
      (event.target as HTMLInputElement).value = text;
      setList(undefined);
    } else if (event.key === 's' && (event.ctrlKey || event.metaKey) && isDirty.current) {
      finish();
      send({ type: 'save' });
    }
  };
  const common = {
    ...attributes,
    ref: box,
    spellcheck: false,
    onKeyDown,
    onBlur: () => finish(),
    onClick: () => setList({ typed: '', active: -1 }),
    onInput(): void {
      isDirty.current = true;
      setList({ typed: box.current?.value ?? '', active: -1 });
    },
  };
  const combobox = options.length > 0 && {
    role: 'combobox' as const,
    'aria-expanded': shown.length > 0,
    'aria-controls': id,
    'aria-activedescendant': `${id}-${list?.active}`,
  };
  const place = shown.length > 0 ? box.current?.getBoundingClientRect() : undefined;
  return (
    <>
      {shape === 'lines' ? (
        <textarea {...common} />
      ) : shape === 'secret' ? (
        <input {...common} type="password" />
      ) : (
        <input {...common} {...combobox} type="text" />
      )}
      {place && (
        <div
          class="popup"
          style={{
            left: `${Math.min(place.left, innerWidth - 220)}px`,
            minWidth: `${place.width}px`,
            ...(place.bottom < innerHeight - 200
              ? { top: `${place.bottom}px` }
              : { bottom: `${innerHeight - place.top}px` }),
          }}
        >
          <Choices id={id} choices={shown} active={list?.active ?? -1} onChoose={finish} />
        </div>
      )}
    </>
  );
}
