// The parts of a picture. They hold no state, so the command line draws them too.
import type { ComponentChildren, VNode } from 'preact';
import { hopRole } from '../../../server/src/protocol/hop-role';
import type { GraphNode } from '../../../server/src/protocol/views';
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
  readonly attributes?: object;
  readonly children?: ComponentChildren;
}

export function NodeShape({ node, box, attributes, children }: NodeProps): VNode {
  return (
    <g class={nodeClasses(node)} transform={`translate(${box.x} ${box.y})`} {...attributes}>
      <StepCard node={node} size={box} />
      {children}
    </g>
  );
}

interface EdgeProps {
  readonly edge: SizedEdge;
  readonly route: Route;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly attributes?: object;
}

export function EdgeShape({ edge, route, nodes, attributes }: EdgeProps): VNode {
  const [from, to] = [nodes.get(edge.from), nodes.get(edge.to)];
  const role = [hopRole(edge), !edge.enabled && 'disabled', edge.change].filter(Boolean).join(', ');
  // The ghost at the end of a dangling hop already has the badge.
  const isDangling = from?.state === 'ghost' || to?.state === 'ghost';
  return (
    <g class={edgeClasses(edge)} role="img" {...attributes}>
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

export function nodeClasses(node: SizedNode): string {
  return `node ${node.state}${changeClass(node)}`;
}

export function edgeClasses(edge: SizedEdge): string {
  return hopClasses(lookOf(edge), edge.enabled) + changeClass(edge);
}
