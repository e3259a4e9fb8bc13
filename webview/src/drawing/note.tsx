import type { VNode } from 'preact';
import type { Point } from '../layout/geometry';
import { NOTE_PADDING, type SizedNote } from '../layout/scene';
import { TextLines } from './text-lines';

export function Note({ note, x, y }: { note: SizedNote } & Point): VNode {
  return (
    <g class="sticky-note" role="note" transform={`translate(${x} ${y})`}>
      <rect width={note.width} height={note.height} rx="3" />
      <TextLines lines={note.lines} textStyle="note" x={NOTE_PADDING} top={NOTE_PADDING} />
    </g>
  );
}
