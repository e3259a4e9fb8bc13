// Finds room for a step on the canvas of the design tool.
import type { Job, Point } from '../model/job';

const GRID = 16;
/** An icon with its caption. */
const CELL = { width: 112, height: 64 };
const NOTE_LETTER = { width: 7, height: 16 };

export function besideStep({ x, y }: Point): Point {
  return { x: x + CELL.width + 2 * GRID, y };
}

export function belowAll({ steps }: Job): Point {
  const lowest = steps.reduce((y, { position }) => Math.max(y, position?.y ?? 0), 0);
  return { x: 6 * GRID, y: lowest + 6 * GRID };
}

/** The nearest place, in the same column, that covers no step and no note. */
export function freePlace({ steps, notes }: Job, wanted: Point): Point {
  const boxes = [
    ...steps.flatMap(({ position }) => (position ? { ...position, ...CELL } : [])),
    ...notes.map(({ position, text }) => ({
      ...position,
      width:
        text.split('\n').reduce((most, { length }) => Math.max(most, length), 0) *
          NOTE_LETTER.width +
        3 * GRID,
      height: (text.split('\n').length + 1) * NOTE_LETTER.height,
    })),
  ];
  const [x = 0, start = 0] = [wanted.x, wanted.y].map((each) => Math.round(each / GRID) * GRID);
  const inColumn = boxes.filter((box) => box.x < x + CELL.width && x < box.x + box.width);
  const isFree = (y: number): boolean =>
    y >= Math.min(GRID, start) &&
    !inColumn.some((box) => box.y < y + CELL.height && y < box.y + box.height);
  const heights = inColumn.flatMap(({ y, height }) => [
    Math.ceil((y + height) / GRID) * GRID,
    Math.floor((y - CELL.height) / GRID) * GRID,
  ]);
  const y = [start, ...heights]
    .sort((a, b) => Math.abs(a - start) - Math.abs(b - start))
    .find(isFree);
  return { x, y: y ?? start };
}
