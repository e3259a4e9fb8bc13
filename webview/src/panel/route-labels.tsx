// What a lit field is called at each step. It hangs under the card: above are the titles of groups.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { TextLines } from '../drawing/text-lines';
import { canvasMeasure } from '../layout/measure';
import { routeLines } from '../layout/route-label';
import { FONTS } from '../layout/text';
import { fieldRoute } from '../state/field-route';
import { nodeBoxes } from '../state/picture';

const PADDING = 6;
/** How far it reaches into the card, and past its sides into the gap to the next. */
const OVERLAP = 5;
const OVERHANG = 20;

export function RouteLabels(): VNode {
  const measure = useMemo(canvasMeasure, []);
  const labels = [...(fieldRoute.value?.names ?? [])].map(([id, names]) => {
    const box = nodeBoxes.value.get(id);
    if (!box) return null;
    const widthOf = (text: string): number => measure(text, 'caption');
    const lines = routeLines(names, box.width + 2 * (OVERHANG - PADDING), widthOf);
    const width = Math.max(...lines.map(widthOf)) + 2 * PADDING;
    return (
      <g
        key={id}
        class="field-name"
        transform={`translate(${box.x + (box.width - width) / 2} ${box.y + box.height - OVERLAP})`}
      >
        <title>{names.join('\n')}</title>
        <rect width={width} height={lines.length * FONTS.caption.lineHeight + 1} rx="5" />
        <TextLines lines={lines} textStyle="caption" x={PADDING} top={0} />
      </g>
    );
  });
  return <>{labels}</>;
}
