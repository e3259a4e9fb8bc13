// The parts of a picture. They hold no state, so the command line draws them too.
import type { ComponentChildren, VNode } from 'preact';
import { hopRole } from '../../../server/src/features/hop-role';
import type { GraphNode } from '../../../server/src/features/views';
import type { Box } from '../layout/geometry';
import type { Placement, Route, Scene, SizedEdge, SizedNode } from '../layout/scene';
import { changeClass } from './change-badge';
import { GroupFrame } from './group-frame';
import { hopClasses, HopLine, lookOf } from './hop-line';
import { Note } from './note';
import { StepCard } from './step-card';

export function Backdrop({ scene, placement }: { scene: Scene; placement: Placement }): VNode {
  return (
    <>
      {scene.groups.map((group, index) => (
        <GroupFrame group={group} box={placement.groups[index] ?? placement.bounds} />
      ))}
      {scene.notes.map((note, index) => {
        const at = placement.notes[index];
        return at && <Note note={note} x={at.x} y={at.y} />;
      })}
    </>
  );
}

interface NodeProps {
  readonly node: SizedNode;
  readonly box: Box;
  readonly mark?: string;
  readonly attributes?: object;
  readonly children?: ComponentChildren;
}

export function NodeShape({ node, box, mark, attributes, children }: NodeProps): VNode {
  return (
    <g
      class={`node ${node.state}${changeClass(node)}${litClass(mark)}`}
      transform={`translate(${box.x} ${box.y})`}
      {...attributes}
    >
      <StepCard node={node} size={box} />
      {children}
    </g>
  );
}

interface EdgeProps {
  readonly edge: SizedEdge;
  readonly route: Route;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly mark?: string;
  readonly attributes?: object;
}

export function EdgeShape({ edge, route, nodes, mark, attributes }: EdgeProps): VNode {
  const [from, to] = [nodes.get(edge.from), nodes.get(edge.to)];
  const role = [hopRole(edge), !edge.enabled && 'disabled', edge.change].filter(Boolean).join(', ');
  // The ghost at the end of a dangling hop already has the badge.
  const isDangling = from?.state === 'ghost' || to?.state === 'ghost';
  return (
    <g
      class={hopClasses(lookOf(edge), edge.enabled) + changeClass(edge) + litClass(mark)}
      role="img"
      {...attributes}
    >
      <title>
        {[
          `${from?.name} → ${to?.name} ${role && `(${role})`}`,
          ...edge.problems.map(({ message }) => message),
        ].join('\n')}
      </title>
      <HopLine
        edge={isDangling ? { ...edge, problems: [] } : edge}
        look={lookOf(edge)}
        route={route}
      />
    </g>
  );
}

function litClass(mark: string | undefined): string {
  return mark ? ` lit ${mark}` : '';
}
