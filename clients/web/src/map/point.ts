import type { Point, Rect } from "@prowl/client";

/**
 * A point is a cell, a place on the plane that the map is drawn on, or a pixel. Only cells have a
 * `z`, and one that has none is on level 0.
 */
export type { Point, Rect };

export const levelOf = ({ z = 0 }: Point): number => z;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const length = (a: Point): number => Math.hypot(a.x, a.y);
export const unit = (a: Point): Point => times(a, 1 / (length(a) || 1));
export const same = (a: Point, b: Point): boolean =>
  a.x === b.x && a.y === b.y && levelOf(a) === levelOf(b);
export const nameOf = ({ x, y, z }: Point): string => (z ? `${x}, ${y}, ${z}` : `${x}, ${y}`);

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function contains(rect: Rect, { x, y, z = 0 }: Point): boolean {
  if (z !== levelOf(rect)) return false;
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

export function middleOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function grown(rect: Rect, by: number): Rect {
  const { x, y, z, width, height } = rect;
  return { x: x - by, y: y - by, z, width: width + 2 * by, height: height + 2 * by };
}

/** What two rectangles share, which may have no width or height. It is on the level of the second. */
export function overlap(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, z: b.z, width, height };
}

export function boxAround(points: readonly Point[]): Rect {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Clockwise from the top left. */
export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function* cellsOf(rect: Rect): Generator<Point> {
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) yield { x, y, z: rect.z };
  }
}

/** The item of the greatest score, or the first of several. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let winner: T | undefined;
  let top = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > top) [winner, top] = [item, value];
  }
  return winner;
}
