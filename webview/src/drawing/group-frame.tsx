import type { VNode } from 'preact';
import type { Box } from '../layout/geometry';
import { FRAME, type SizedGroup } from '../layout/scene';
import { TextLines } from './text-lines';

export function GroupFrame({ group, box }: { group: SizedGroup; box: Box }): VNode {
  return (
    <g class="frame" role="img" transform={`translate(${box.x} ${box.y})`}>
      <title>{group.title}</title>
      <rect width={box.width} height={box.height} rx="12" />
      <TextLines
        lines={[group.titleWithin(box.width - 2 * FRAME.side)]}
        textStyle="title"
        x={FRAME.side}
        top={7}
      />
    </g>
  );
}
