import type { Point } from '../../../server/src/protocol/views';

export type { Point };

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

export function centerOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function boxAround({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function grown({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function intersects(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(items: readonly (Point & Partial<Size>)[]): Box {
  if (items.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of items) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** The point that lies `length` away from `from`, on the way to `to`. */
export function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The zoom at which `content` just fills `frame`. */
export function zoomToFit(content: Size, frame: Size): number {
  return Math.min(frame.width / (content.width || 1), frame.height / (content.height || 1));
}

/** Where the segment enters and leaves the box, as shares of its length; nothing if it misses. */
export function crossing(from: Point, to: Point, box: Box): [number, number] | undefined {
  const slab = (start: number, end: number, low: number, size: number): [number, number] => {
    const [a, b] = [(low - start) / (end - start), (low + size - start) / (end - start)];
    return [Math.min(a, b), Math.max(a, b)];
  };
  const [enterX, leaveX] = slab(from.x, to.x, box.x, box.width);
  const [enterY, leaveY] = slab(from.y, to.y, box.y, box.height);
  const [enter, leave] = [Math.max(0, enterX, enterY), Math.min(1, leaveX, leaveY)];
  return enter < leave ? [enter, leave] : undefined;
}

export function nearestPointIn({ x, y, width, height }: Box, point: Point): Point {
  return {
    x: Math.min(Math.max(point.x, x), x + width),
    y: Math.min(Math.max(point.y, y), y + height),
  };
}

/** Takes a point or a box. Spreading it would be many times slower. */
export function moved<Item extends Point | Box>(item: Item, by: Point): Item {
  const { width, height } = item as Partial<Box>;
  const [x, y] = [item.x + by.x, item.y + by.y];
  return (width === undefined ? { x, y } : { x, y, width, height }) as Item;
}

export function segments(points: readonly Point[]): [Point, Point][] {
  return points.slice(1).map((point, index) => [points[index] ?? point, point]);
}
