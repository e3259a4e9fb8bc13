import { ChevronDown, ChevronUp, CodeXml } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type {
  Change,
  Consequence,
  Drawn,
  FileDiff,
  SettingChange,
} from '../../../server/src/protocol/diff';
import { markOf, phraseOf } from '../../../server/src/protocol/diff-wording';
import { counted } from '../../../server/src/text/wording';
import { CHANGE_ICONS } from '../drawing/change-badge';
import { Icon } from '../drawing/icon';
import { detailsShare } from '../state/details';
import { graph } from '../state/graph';
import { currentChange, goToChange, showLines, stepThroughChanges } from '../state/review';
import { select } from '../state/selection';
import { ConflictList } from './conflict-list';
import { problemLine } from './detail';
import { IconButton } from './icon-button';

const LINE_CLASSES: Readonly<Record<string, string>> = {
  '+': 'inserted',
  '-': 'deleted',
  '…': 'skipped',
};

export function ChangeList({ review: { changes, consequences } }: { review: FileDiff }): VNode {
  const current = currentChange.value;
  const total = changes.length > 0 ? counted(changes.length, 'change') : 'No changes';
  return (
    <aside
      class="details changes"
      aria-label="Changes"
      style={{ flexBasis: `${detailsShare.value}%` }}
    >
      {graph.value?.merge && <ConflictList {...graph.value.merge} />}
      <header>
        <h2 aria-live="polite">{current < 0 ? total : `${current + 1} of ${total}`}</h2>
        <IconButton
          icon={ChevronUp}
          label="Previous change (P)"
          isDisabled={changes.length === 0}
          onClick={() => stepThroughChanges(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next change (N)"
          isDisabled={changes.length === 0}
          onClick={() => stepThroughChanges(1)}
        />
      </header>
      {changes.length === 0 && (
        <p class="status">
          Positions, save dates, escaping and order that has no effect do not count.
        </p>
      )}
      {consequences.length > 0 && (
        <section class="consequences" aria-label="Consequences">
          <h3>Consequences</h3>
          {consequences.map(consequenceLine)}
        </section>
      )}
      <ol>
        {changes.map((change, index) => (
          <ChangeItem change={change} index={index} isCurrent={index === current} />
        ))}
      </ol>
    </aside>
  );
}

function consequenceLine({ severity, message, id, line }: Drawn<Consequence>): VNode {
  return (
    <button onClick={() => (id ? select(id) : showLines({ line }))}>
      {severity ? problemLine({ severity, message }) : <p>{message}</p>}
    </button>
  );
}

function ChangeItem({
  change,
  index,
  isCurrent,
}: {
  change: Change;
  index: number;
  isCurrent: boolean;
}): VNode {
  const item = useRef<HTMLLIElement | null>(null);
  useEffect(() => {
    if (isCurrent) item.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  if (change.kind === 'resaved')
    return (
      <li ref={item} aria-current={isCurrent}>
        <details>
          <summary>{change.message}</summary>
          {change.settings.map((setting) => settingLine(setting, change))}
        </details>
      </li>
    );
  const mark = markOf(change);
  return (
    <li ref={item} class={`is-${mark}`} aria-current={isCurrent}>
      <div class="headline">
        <button onClick={() => goToChange(index)}>
          <Icon icon={CHANGE_ICONS[mark]} size={14} />
          {change.message}
        </button>
        <IconButton
          icon={CodeXml}
          label="Show in the XML diff"
          onClick={() => showLines(change.settings.find(({ line }) => line) ?? change)}
        />
      </div>
      {change.settings.map((setting) => settingLine(setting, change))}
    </li>
  );
}

function settingLine(setting: SettingChange, change: Change): VNode {
  const { label, remark, old, new: now, pieces } = phraseOf(setting);
  return (
    <div class="setting">
      <button
        class="link"
        title="Show in the XML diff"
        onClick={() => showLines((setting.line ?? setting.oldLine) ? setting : change)}
      >
        {label}
      </button>{' '}
      {remark && <em>{remark} </em>}
      {old !== undefined && <del>{old}</del>}
      {old !== undefined && now !== undefined && ' → '}
      {now !== undefined && <ins>{now}</ins>}
      {pieces?.map(({ text, mark }) =>
        mark === 'added' ? <ins>{text}</ins> : mark ? <del>{text}</del> : <samp>{text}</samp>,
      )}
      {setting.lines && (
        <pre>
          {setting.lines.map((line) => (
            <div class={LINE_CLASSES[line.charAt(0)]}>{line}</div>
          ))}
        </pre>
      )}
    </div>
  );
}
