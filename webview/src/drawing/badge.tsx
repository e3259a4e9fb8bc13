import type { VNode } from 'preact';
import type { Problem } from '../../../server/src/protocol/views';
import type { Point } from '../layout/geometry';

/** Errors are round and warnings are triangular, so they differ without colour. */
export function ProblemBadge({
  problems,
  x,
  y,
}: { problems: readonly Problem[] } & Point): VNode | null {
  if (problems.length === 0) return null;
  const isError = problems.some(({ severity }) => severity === 'error');
  return (
    <g class={`badge ${isError ? 'error' : 'warning'}`} transform={`translate(${x} ${y})`}>
      {isError ? (
        <circle class="badge-shape" r="9" />
      ) : (
        <path class="badge-shape" d="M0 -11L11 8H-11Z" />
      )}
      <text y={isError ? 4 : 6} font-size="11" font-weight="700" text-anchor="middle">
        {problems.length > 1 && problems.length < 10 ? problems.length : '!'}
      </text>
    </g>
  );
}
