import { ArrowDown, ArrowUp, X } from 'lucide';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type {
  Form,
  FormList,
  FormValue,
  Operation,
  Option,
} from '../../../server/src/protocol/form';
import type { Problem } from '../../../server/src/protocol/views';
import { problemLine } from '../panel/detail';
import { IconButton } from '../panel/icon-button';
import { CodePreview, TextBox, useCommit, ValueControl } from './controls';
import { edit } from './edits';
import { askFor } from './popup';

const FIRST_ROWS = 30;

/** Those that the form shows beside a setting. */
export function problemsInForm({ items }: Form): Problem[] {
  return items
    .flatMap((item) => ('rows' in item ? item.rows.flat() : item))
    .flatMap(({ problems }) => problems ?? []);
}

export function FormView({ form, step }: { form: Form; step: string | undefined }): VNode {
  // A setting stays where it was first seen, so that it does not leave from under the hand.
  const wasRare = useMemo(() => new Map<string, boolean | undefined>(), []);
  for (const { key, isRare } of form.items) if (!wasRare.has(key)) wasRare.set(key, isRare);
  const view = (item: FormValue | FormList): VNode =>
    'rows' in item ? (
      <List key={item.key} list={item} step={step} />
    ) : (
      <Value key={item.key} item={item} inputs={form.inputs} />
    );
  const rare = form.items.filter(({ key }) => wasRare.get(key));
  return (
    <div class="form">
      <div class="settings">{form.items.filter(({ key }) => !wasRare.get(key)).map(view)}</div>
      {rare.length > 0 && (
        <details>
          <summary>More settings</summary>
          <div class="settings">{rare.map(view)}</div>
        </details>
      )}
    </div>
  );
}

function Value({ item, inputs }: { item: FormValue; inputs: readonly Option[] }): VNode {
  const id = `setting-${item.key}`;
  if (item.kind === 'flag')
    return (
      <>
        <label class="switch">
          <ValueControl control={item} cell={item} id={id} /> {item.label}
        </label>
        {item.problems?.map(problemLine)}
      </>
    );
  return (
    <>
      <label for={id}>{item.label}</label>
      <div class={item.opens ? 'value code' : 'value'}>
        <ValueControl control={item} cell={item} id={id} />
      </div>
      {item.kind === 'condition' && !item.isHidden && <TestBuilder item={item} inputs={inputs} />}
      {item.problems?.map(problemLine)}
    </>
  );
}

/** Adds one test to a condition, for those who would rather pick than type. */
function TestBuilder({ item, inputs }: { item: FormValue; inputs: readonly Option[] }): VNode {
  const [test, setTest] = useState({ field: '', comparison: '=', value: '' });
  const field = test.field || (inputs[0]?.text ?? '');
  const needsValue = !test.comparison.startsWith('IS ');
  const { commit, refusal } = useCommit(item);
  const add = async (): Promise<void> => {
    const name = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(field)
      ? field
      : `"${field.replaceAll('"', '""')}"`;
    const value = /^-?\d+(?:\.\d+)?$/.test(test.value)
      ? test.value
      : `'${test.value.replaceAll("'", "''")}'`;
    const before = item.text && `${/\bX?OR\b/.test(item.text) ? `(${item.text})` : item.text} AND `;
    if (await commit(`${before}${name} ${test.comparison} ${needsValue ? value : ''}`))
      setTest((now) => ({ ...now, value: '' }));
  };
  return (
    <div class="test-builder">
      <TextBox
        attributes={{ 'aria-label': 'Field to test' }}
        text={field}
        options={inputs}
        onCommit={(text) => {
          setTest({ ...test, field: text });
          return true;
        }}
      />
      <select
        aria-label="Comparison"
        value={test.comparison}
        onChange={({ currentTarget }) => setTest({ ...test, comparison: currentTarget.value })}
      >
        {item.options?.map(({ text }) => (
          <option>{text}</option>
        ))}
      </select>
      <input
        type="text"
        aria-label="Value to compare with"
        disabled={!needsValue}
        value={test.value}
        onInput={({ currentTarget }) => setTest({ ...test, value: currentTarget.value })}
        onKeyDown={({ key }) => key === 'Enter' && test.value && void add()}
      />
      <button class="button" disabled={!field} onClick={() => void add()}>
        Add test
      </button>
      {refusal}
    </div>
  );
}

function List({ list, step }: { list: FormList; step: string | undefined }): VNode {
  const { key, label, columns, rows, rowCount, offered, isFixed } = list;
  const [showsAllColumns, setShowsAllColumns] = useState(false);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [changeRows, generation] = useRowChanges(list);
  const where = { step, list: key };
  const shown = [...columns.entries()].filter(([, { isRare }]) => showsAllColumns || !isRare);
  const move = (index: number, to: number): void => {
    if (!isFixed && to >= 0 && to < rowCount) changeRows({ op: 'moveRow', ...where, index, to });
  };
  const add = async (): Promise<void> => {
    const values: Record<string, string> = {};
    for (const { label: title, neededAs } of columns) {
      if (!neededAs) continue;
      const typed = await askFor(title);
      if (!typed) return;
      values[neededAs] = typed;
    }
    setLimit(Infinity);
    changeRows({ op: 'addRow', ...where, values });
  };
  return (
    <section class="list" aria-label={label}>
      <header>
        <h3>{label}</h3>
        {!isFixed && (
          <button class="link" onClick={() => void add()}>
            Add
          </button>
        )}
        {offered && (
          <button
            class="link"
            aria-disabled={offered.length === 0}
            title={
              offered.length > 0
                ? undefined
                : 'No further field is known. A file must be in the project.'
            }
            onClick={() =>
              changeRows(...offered.map((values) => ({ op: 'addRow' as const, ...where, values })))
            }
          >
            Get fields
          </button>
        )}
        {rows.length > 0 && columns.some(({ isRare }) => isRare) && (
          <button class="link" onClick={() => setShowsAllColumns(!showsAllColumns)}>
            {showsAllColumns ? 'Fewer columns' : 'All columns'}
          </button>
        )}
      </header>
      {rows.length > 0 && (
        <div class="scroller">
          <table>
            <thead>
              <tr>
                {shown.map(([, column]) => (
                  <th class={column.kind}>{column.label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, limit).map((row, index) => (
                <tr>
                  {shown.map(([column, control]) => (
                    <td key={`${generation} ${column}`} class={control.kind}>
                      {row[column] && (
                        <ValueControl control={control} cell={row[column]} isInTable />
                      )}
                    </td>
                  ))}
                  {!isFixed && (
                    <td class="row-buttons">
                      <IconButton
                        icon={ArrowUp}
                        label="Move up"
                        isDisabled={index === 0}
                        onClick={() => move(index, index - 1)}
                      />
                      <IconButton
                        icon={ArrowDown}
                        label="Move down"
                        isDisabled={index === rowCount - 1}
                        onClick={() => move(index, index + 1)}
                      />
                      <IconButton
                        icon={X}
                        label="Remove the row"
                        onClick={() => changeRows({ op: 'removeRow', ...where, index })}
                      />
                    </td>
                  )}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {rows.length > limit ? (
        <button class="link" onClick={() => setLimit(Infinity)}>
          Show all {rowCount} rows
        </button>
      ) : (
        rowCount > rows.length && <p>The other {rowCount - rows.length} rows are in the XML.</p>
      )}
      {rows
        .flat()
        .flatMap(({ problems }) => problems ?? [])
        .map(problemLine)}
      {rows
        .slice(0, 3)
        .flat()
        .map((cell) => (
          <CodePreview cell={cell} />
        ))}
    </section>
  );
}

/** Rows go by their places, so the next change waits for the list that shows this one. */
function useRowChanges(list: FormList): [(...operations: Operation[]) => void, generation: number] {
  const state = useRef<{ list: FormList; isBusy?: boolean; outdated?: FormList }>({ list }).current;
  state.list = list;
  // A refused value must not stay behind in the place of a row that has moved.
  const [generation, setGeneration] = useState(0);
  const change = async (operations: Operation[]): Promise<void> => {
    if (operations.length === 0 || state.isBusy || state.outdated === state.list) return;
    state.isBusy = true;
    const refusal = await edit(...operations);
    state.isBusy = false;
    if (refusal) return;
    state.outdated = state.list;
    if (operations.some(({ op }) => op !== 'addRow')) setGeneration((old) => old + 1);
  };
  return [(...operations) => void change(operations), generation];
}
