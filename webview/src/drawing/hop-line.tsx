import { Check, type IconNode, Repeat, X } from 'lucide';
import type { VNode } from 'preact';
import { bestBy } from '../../../server/src/text/collections';
import { distance, type Point, towards } from '../layout/geometry';
import type { Route, SizedEdge } from '../layout/scene';
import { ProblemBadge } from './badge';
import { ChangeBadge } from './change-badge';
import { Icon } from './icon';
import { TextLines } from './text-lines';

const CORNER_RADIUS = 10;
const ARROW = { length: 8, halfWidth: 4 };

/** A sign where the hop starts, so that these kinds differ by more than colour. */
const START_SIGNS: Partial<Record<Look, IconNode>> = {
  success: Check,
  failure: X,
  error: X,
  reject: X,
  trigger: Check,
  'failure-trigger': X,
  iterate: Repeat,
};

export type Look = SizedEdge['kind'] | 'failure-trigger';

export function lookOf({ kind, trigger }: SizedEdge): Look {
  return trigger?.onFailure ? 'failure-trigger' : kind;
}

export function hopClasses(look: Look, enabled: boolean): string {
  return `hop kind-${look}${enabled ? '' : ' disabled'}`;
}

export function HopLine({
  edge,
  look,
  route,
}: {
  edge: Pick<SizedEdge, 'shownLabel' | 'problems' | 'change'>;
  look: Look;
  route: Route;
}): VNode | null {
  const { points, label } = route;
  const [start, afterStart] = points;
  const [beforeEnd, end] = points.slice(-2);
  if (!start || !afterStart || !beforeEnd || !end) return null;
  const arrowBase = towards(end, beforeEnd, ARROW.length);
  const path = roundedPath([...points.slice(0, -1), arrowBase]);
  const sign = START_SIGNS[look];
  const signCenter = towards(start, afterStart, 7.5);
  return (
    <>
      <path class="glow" d={path} />
      <path class="line" d={path} />
      <path class="arrow" d={arrowPath(arrowBase, end)} />
      {sign && (
        <g class="sign">
          <circle cx={signCenter.x} cy={signCenter.y} r="6" />
          <Icon icon={sign} size={8} x={signCenter.x - 4} y={signCenter.y - 4} />
        </g>
      )}
      {label && edge.shownLabel && (
        <g class="hop-label" transform={`translate(${label.x} ${label.y})`}>
          <rect width={edge.shownLabel.width} height={edge.shownLabel.height} rx="9" />
          <TextLines lines={[edge.shownLabel.text]} textStyle="label" x={7} top={2} />
        </g>
      )}
      {edge.change && <ChangeBadge change={edge.change} {...badgePlace(route)} />}
      <ProblemBadge problems={edge.problems} {...towards(end, beforeEnd, 20)} />
    </>
  );
}

/** On the corner of the label, or else in the middle of the longest stretch. */
function badgePlace({ points, label }: Route): Point {
  if (label) return { x: label.x - 3, y: label.y };
  const stretches = points.slice(1).map((end, index) => [points[index] ?? end, end] as const);
  const [[from, to] = [points[0] as Point, points[0] as Point]] = bestBy(stretches, (ends) =>
    distance(...ends),
  );
  return towards(from, to, distance(from, to) / 2 - 2);
}

function roundedPath(points: readonly Point[]): string {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${written(point)}`;
      const radius = Math.min(
        CORNER_RADIUS,
        distance(before, point) / 2,
        distance(point, after) / 2,
      );
      return `L${written(towards(point, before, radius))}Q${written(point)} ${written(towards(point, after, radius))}`;
    })
    .join('');
}

function arrowPath(base: Point, tip: Point): string {
  const share = ARROW.halfWidth / ARROW.length;
  const [acrossX, acrossY] = [(base.y - tip.y) * share, (tip.x - base.x) * share];
  const corner = (side: number): string =>
    written({ x: base.x + side * acrossX, y: base.y + side * acrossY });
  return `M${written(towards(tip, base, 1))}L${corner(1)}L${corner(-1)}Z`;
}

function written({ x, y }: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}
