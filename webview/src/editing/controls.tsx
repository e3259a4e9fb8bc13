// The control for one value. What is typed counts when it is confirmed or left.
import { SquareArrowOutUpRight } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cell, Control, Operation, Option } from '../../../server/src/protocol/form';
import { Icon } from '../drawing/icon';
import { send } from '../host';
import { CodeBlock } from '../panel/code-block';
import { Choices, indexAfter, matching } from './choices';
import { afterEdits, edit, remark } from './edits';

const PREVIEW_LINES = 12;

interface Props {
  readonly control: Control;
  readonly cell: Cell;
  readonly id?: string;
  readonly isInTable?: boolean;
}

/** Resolves to whether the value was taken. */
type Commit = (value: string | boolean) => Promise<boolean>;

/** The reason for a refusal stands at the control, or else below the graph if that is gone by then. */
export function useCommit({ edit: { operation, into }, text }: Cell): {
  commit: Commit;
  refusal: VNode | undefined;
  forget: () => void;
} {
  const [reason, setReason] = useState<{ text: string }>();
  const isShown = useRef(true);
  useEffect(() => () => void (isShown.current = false), []);
  useEffect(() => setReason(undefined), [text]);
  return {
    async commit(value) {
      const refusal = await edit({ ...operation, [into]: value } as Operation);
      if (refusal && isShown.current) remark.value = undefined;
      // A new object renders a switch again, which puts it back.
      setReason(refusal ? { text: refusal } : undefined);
      return !refusal;
    },
    refusal: reason && (
      <p class="refusal" role="alert">
        {reason.text}
      </p>
    ),
    forget: () => setReason(undefined),
  };
}

export function ValueControl(props: Props): VNode {
  const committing = useCommit(props.cell);
  return (
    <>
      <Widget {...props} {...committing} />
      {committing.refusal}
    </>
  );
}

function Widget({
  control,
  cell,
  id,
  isInTable,
  commit,
  refusal,
  forget,
}: Props & ReturnType<typeof useCommit>): VNode {
  const { kind, label, options = [] } = control;
  const { text, opens, problems } = cell;
  const common = { id, 'aria-label': label, 'aria-invalid': !!(problems ?? refusal) };
  if (cell.isReadOnly && opens) return <CodePreview cell={cell} />;
  if (cell.isReadOnly) return <span title={cell.lock}>{text}</span>;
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
        onChange={({ currentTarget }) => void commit(currentTarget.checked)}
      />
    );
  if (kind === 'choice')
    return (
      <select
        {...common}
        value={text}
        onChange={({ currentTarget }) => void commit(currentTarget.value)}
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
        placeholder: cell.isHidden ? `${text} (type to replace)` : undefined,
      }}
      text={cell.isHidden ? '' : text}
      options={kind === 'condition' ? [] : options}
      shape={
        kind === 'secret'
          ? 'secret'
          : kind === 'condition' || kind === 'code' || text.includes('\n')
            ? 'lines'
            : 'line'
      }
      onCommit={commit}
      onRevert={forget}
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
  /** A text that is not taken stays in the box. */
  readonly onCommit: (text: string) => boolean | Promise<boolean>;
  readonly onRevert?: () => void;
}

export function TextBox({
  attributes,
  text,
  options = [],
  shape = 'line',
  onCommit,
  onRevert,
}: BoxProps): VNode {
  const [id, box] = [useId(), useRef<HTMLInputElement & HTMLTextAreaElement>(null)];
  const [list, setList] = useState<{ typed: string; active: number }>();
  const isDirty = useRef(false);
  // A new version of the form must not wipe what is being typed.
  useLayoutEffect(() => {
    if (box.current && !isDirty.current && box.current.value !== text) box.current.value = text;
  }, [text]);
  const shown = list ? matching(options, list.typed) : [];
  const finish = (chosen?: Option): void => {
    const input = box.current as HTMLInputElement;
    if (chosen) input.value = chosen.text;
    if ((isDirty.current || chosen) && input.value !== text) void submit(input);
    else if (isDirty.current) onRevert?.();
    isDirty.current = false;
    setList(undefined);
  };
  const submit = async (input: HTMLInputElement): Promise<void> => {
    const typed = input.value;
    if (!(await onCommit(typed))) isDirty.current = true;
    else if (shape === 'secret' && input.value === typed) input.value = text;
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
      onRevert?.();
      setList(undefined);
    } else if (event.key === 's' && (event.ctrlKey || event.metaKey) && isDirty.current) {
      finish();
      void afterEdits(() => send({ type: 'save' }));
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
