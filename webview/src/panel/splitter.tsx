import type { VNode } from 'preact';
import { detailsShare, isDetailsSized } from '../state/details';

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowUp: 5,
  ArrowLeft: 5,
  ArrowDown: -5,
  ArrowRight: -5,
};

/** The edge of the details pane, which is below the canvas or beside it as the panel's width allows. */
export function Splitter(): VNode {
  return (
    <div
      class="splitter"
      role="separator"
      aria-label="Resize the details"
      aria-valuenow={detailsShare.value}
      tabindex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={({ key }) => KEY_STEPS[key] && resize(detailsShare.value + KEY_STEPS[key])}
    />
  );
}

function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
  const splitter = currentTarget as HTMLElement;
  const stage = splitter.parentElement?.getBoundingClientRect();
  if (!stage || !splitter.hasPointerCapture(pointerId)) return;
  const isBeside = splitter.clientHeight > splitter.clientWidth;
  resize(
    100 *
      (isBeside ? (stage.right - clientX) / stage.width : (stage.bottom - clientY) / stage.height),
  );
}

function resize(share: number): void {
  isDetailsSized.value = true;
  detailsShare.value = Math.min(85, Math.max(15, Math.round(share)));
}
