import { TriangleAlert } from 'lucide';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Icon } from '../drawing/icon';
import { Popup } from '../editing/popup';
import { dropSecondClick, keepUndoToItself } from '../editing/slips';
import { send } from '../host';
import { showsDetails } from '../state/details';
import { notice, isConflicted } from '../state/graph';
import { review } from '../state/review';
import { setPanelSize } from '../state/viewport';
import { Canvas } from './canvas';
import { ChangeList } from './change-list';
import { DetailsPane } from './details-pane';
import { handleShortcut } from './keyboard';
import { Sheet } from './sheet';
import { Splitter } from './splitter';
import { StatusBar } from './status-bar';
import { Toolbar } from './toolbar';
import { Trail } from './trail';
import { useSize } from './use-size';

/** Dragging a panel's edge should cause one layout, not one per pixel. */
const RESIZE_DELAY_MS = 150;

export function App(): VNode {
  const stage = useSize<HTMLElement>(setPanelSize, RESIZE_DELAY_MS);
  useEffect(() => {
    document.addEventListener('keydown', keepUndoToItself);
    document.addEventListener('keydown', handleShortcut);
    for (const type of ['mousedown', 'click'] as const)
      window.addEventListener(type, dropSecondClick, { capture: true });
  }, []);
  return (
    <>
      <Trail />
      <Toolbar />
      <main class="stage" ref={stage}>
        <Canvas />
        {(showsDetails.value || review.value) && <Splitter />}
        {review.value && <ChangeList review={review.value} />}
        {showsDetails.value && <DetailsPane />}
        {notice.value && (
          <div class="notice" role="alert">
            <Icon icon={TriangleAlert} size={16} />
            <span>{notice.value}</span>
            {isConflicted.value && (
              <button class="button" onClick={() => send({ type: 'resolveConflicts' })}>
                Resolve Job Conflicts
              </button>
            )}
            <button
              class="link"
              onClick={() => send({ type: 'reveal', id: undefined, mayOpen: true })}
            >
              Show in XML
            </button>
          </div>
        )}
      </main>
      <StatusBar />
      <Sheet />
      <Popup />
    </>
  );
}
