import ELK from 'elkjs/lib/elk.bundled';
import {
  boundsOf,
  crossing,
  distance,
  grown,
  intersects,
  nearestPointIn,
  segments,
} from '../../webview/src/layout/geometry';
import { placeAutomatically } from '../../webview/src/layout/place';
import { placeAsSaved } from '../../webview/src/layout/saved';
import { sceneOf } from '../../webview/src/layout/scene';

export const HALF_PANEL = { width: 720, height: 700 };

const elk = new ELK();

export const measure = (text) =>
  [...text].reduce((width, character) => width + (character > '\u2e80' ? 13 : 7), 0);

export async function layOut(graph, mode) {
  const scene = sceneOf(graph, measure);
  if (mode === 'SAVED') return { scene, placement: placeAsSaved(scene) };
  return { scene, placement: (await placeAutomatically(elk, scene, mode, HALF_PANEL)).placement };
}

/** Everything that would make the picture wrong or ugly. The saved layout cannot route round cards. */
export function flawsOf({ scene, placement }, mode) {
  const flaws = [];
  const cardOf = new Map(scene.nodes.map(({ id }, index) => [id, placement.nodes[index]]));
  const boxes = [
    ...placement.nodes,
    ...placement.notes,
    ...placement.edges.flatMap(({ label }) => label ?? []),
  ];
  boxes.forEach((box, index) => {
    if (boxes.slice(0, index).some((other) => intersects(grown(box, -0.5), other)))
      flaws.push('boxes overlap');
  });
  scene.nodes.forEach(({ id, name, width, height }) => {
    if (!(cardOf.get(id).width >= width && cardOf.get(id).height >= height))
      flaws.push(`${name} is too small`);
  });
  const frameOf = new Map(
    scene.groups.flatMap(({ members }, index) =>
      members.map((id) => [id, placement.groups[index]]),
    ),
  );
  for (const [id, frame] of frameOf) {
    if (
      boundsOf([frame, cardOf.get(id)]).width * boundsOf([frame, cardOf.get(id)]).height >
      frame.width * frame.height + 1
    )
      flaws.push(`${id} is outside its frame`);
  }
  scene.edges.forEach(({ id, from, to, shownLabel }, index) => {
    const { points, label } = placement.edges[index];
    const ends = mode !== 'SAVED' && frameOf.get(from) !== frameOf.get(to) ? frameOf : cardOf;
    const isAt = (point, node) => distance(point, nearestPointIn(ends.get(node), point)) < 2;
    if (points.length < 2 || !isAt(points[0], from) || !isAt(points.at(-1), to))
      flaws.push(`${id} is loose`);
    if (!!shownLabel !== !!label) flaws.push(`${id} lost its label`);
    if (mode === 'SAVED') return;
    for (const [a, b] of segments(points)) {
      if (Math.abs(a.x - b.x) > 1 && Math.abs(a.y - b.y) > 1) flaws.push(`${id} runs at a slant`);
      if (placement.nodes.some((card) => crossing(a, b, grown(card, -1))))
        flaws.push(`${id} runs through a card`);
    }
  });
  return flaws;
}
