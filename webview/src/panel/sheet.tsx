import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Preview } from '../../../server/src/protocol/views';
import { counted } from '../../../server/src/text/wording';
import { send } from '../host';
import { closeSheet, sheet, sheetContent } from '../state/sheet';
import { Grid } from './grid';
import { focusGraph } from './keyboard';
import { Mapping } from './mapping';

export function Sheet(): VNode | null {
  const [shown, content] = [sheet.value, sheetContent.value];
  const back = useRef<HTMLButtonElement | null>(null);
  useEffect(() => back.current?.focus(), [shown]);
  if (!shown) return null;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    leave();
  };
  return (
    <section class="sheet" role="dialog" aria-label={shown.view} onKeyDown={onKeyDown}>
      <header>
        <button class="link" ref={back} onClick={leave}>
          ← Graph
        </button>
        <h2>{content?.data?.title}</h2>
      </header>
      {!content && <p role="status">Working…</p>}
      {content?.data === null && <p>This step cannot be read at the moment.</p>}
      {content?.view === 'mapping' && content.data && (
        <Mapping key={shown.id} view={content.data} />
      )}
      {content?.view === 'preview' && content.data && <Rows id={shown.id} preview={content.data} />}
    </section>
  );
}

function leave(): void {
  closeSheet();
  focusGraph();
}

function Rows({ id, preview }: { id: string; preview: Preview }): VNode {
  const { sample, table, rowCount = 0, notice } = preview;
  const first = table && table.rows.length < rowCount ? `The first ${table.rows.length} of ` : '';
  return (
    <>
      <p>
        {table
          ? `${first}${counted(rowCount, 'row')} at ${table.label}`
          : (notice ?? 'The file that this step reads is not in the workspace.')}
      </p>
      {table && notice && <p class="problem warning">{notice}</p>}
      <p>
        {sample && <small title={sample}>{sample.split(/[/\\]/).at(-1)} </small>}
        <button class="link" onClick={() => send({ type: 'chooseSample', id })}>
          Choose a sample file…
        </button>
      </p>
      {table && (
        <div class="details preview" tabindex={0}>
          <Grid table={table} />
        </div>
      )}
    </>
  );
}
