import { ArrowUpRight } from 'lucide';
import type { VNode } from 'preact';
import { capitalized } from '../../../server/src/text/wording';
import type { Size } from '../layout/geometry';
import { CARD, type SizedNode } from '../layout/scene';
import { FONTS } from '../layout/text';
import { ProblemBadge } from './badge';
import { CATEGORIES } from './categories';
import { ChangeBadge } from './change-badge';
import { Icon } from './icon';
import { TextLines } from './text-lines';

export function StepCard({
  node,
  size: { width, height },
}: {
  node: SizedNode;
  size: Size;
}): VNode {
  const { nameLines, captionLines, copies } = node;
  const [icon, hue] = CATEGORIES[node.category];
  const tagWidth = 14 + 5.6 * (node.tag?.text.length ?? 0);
  const nameHeight = nameLines.length * FONTS.name.lineHeight;
  const top = (height - nameHeight - captionLines.length * FONTS.caption.lineHeight) / 2;
  return (
    <>
      <title>{describeNode(node, '\n')}</title>
      <rect class="halo" x="-4" y="-4" width={width + 8} height={height + 8} rx="11" />
      {copies && <rect class="card" x="5" y="4" width={width - 10} height={height} rx="8" />}
      <rect class="card" width={width} height={height} rx="8" />
      <g class={`content hue-${hue}`}>
        <rect class="icon-tile" x="8" y={height / 2 - 14} width="28" height="28" rx="6" />
        <Icon icon={icon} size={18} x={13} y={height / 2 - 9} />
        <TextLines lines={nameLines} textStyle="name" x={CARD.textLeft} top={top} />
        <TextLines
          lines={captionLines}
          textStyle="caption"
          x={CARD.textLeft}
          top={top + nameHeight}
        />
      </g>
      {copies && (
        <g class="copies" transform="translate(22 0)">
          <rect x="-15" y="-8" width="30" height="15" rx="7.5" />
          <text y="3" font-size="10" text-anchor="middle">
            ×{/^\d{1,3}$/.test(copies) ? copies : 'n'}
          </text>
        </g>
      )}
      {!!node.hidden && (
        <g class="copies more" transform={`translate(${width / 2} ${height})`}>
          <rect x="-17" y="-8" width="34" height="16" rx="8" />
          <text y="3.5" font-size="10" text-anchor="middle">
            +{node.hidden}
          </text>
        </g>
      )}
      {node.tag && (
        <g
          class={`copies tag ${node.tag.tone ?? ''}`}
          transform={`translate(${width / 2} ${height})`}
        >
          <rect x={-tagWidth / 2} y="-7" width={tagWidth} height="15" rx="7.5" />
          <text y="4" font-size="10" text-anchor="middle">
            {node.tag.text}
          </text>
        </g>
      )}
      {node.opens && (
        <g class="opens">
          <circle cx={width - 6} cy={height - 1} r="7.5" />
          <Icon icon={ArrowUpRight} size={11} x={width - 11.5} y={height - 6.5} />
        </g>
      )}
      <ChangeBadge change={node.change} x={2} y={1} />
      <ProblemBadge problems={node.problems} x={width - 6} y={1} />
    </>
  );
}

/** The whole name and all that the card shortens, for the tooltip and for screen readers. */
export function describeNode(node: SizedNode, separator: string): string {
  return [
    node.name,
    node.identifier,
    [node.typeName, node.summary].filter(Boolean).join(' · '),
    node.change && capitalized(node.change),
    node.tag && capitalized(node.tag.text),
    node.state === 'idle' && 'Does not run',
    node.copies && `${node.copies} copies`,
    node.hidden && `${node.hidden} more neighbours, which E shows`,
    node.opens && 'Double-click to open',
    ...node.problems.map(({ message }) => message),
  ]
    .filter(Boolean)
    .join(separator);
}
