import type { TraceEvent } from "@prowl/client/v1";

import { contains, minus, nameOf, same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { INK } from "./colors.js";
import type { Pen } from "./pen.js";

/** In pixels to a cell: the room for an arrow to the parent, for f, and for g and h too. */
const ARROW_SCALE = 12;
const F_SCALE = 26;
const ALL_SCALE = 50;

const short = (value: number): string => String(Number(value.toFixed(value < 100 ? 1 : 0)));

function drawNumbers(pen: Pen, { cell, parent, f, g, h }: TraceEvent, route: Set<string>): void {
  if (!cell || !parent || !contains(pen.cells, cell)) return;
  const { scale } = pen;
  const { x, y } = pen.pixelOf(cell);
  const isOnRoute = route.has(nameOf(cell));
  const write = (words: string, down: number, size: number): void => {
    if (isOnRoute) pen.label(words, { x, y: y + down }, INK.light, size);
    else pen.text(words, { x, y: y + down }, down < 0 ? INK.text : INK.player, size);
  };
  if (scale >= ALL_SCALE) {
    const size = Math.min(13, scale * 0.16);
    write(short(f), -size * 0.9, size * 1.35);
    write(`${short(g)}+${short(h)}`, size * 0.9, size);
  } else if (scale >= F_SCALE) {
    write(short(f), 0, Math.min(12, scale * 0.31));
  } else if (!same(cell, parent) && pen.board.has(parent) && !isOnRoute) {
    pen.chevron({ x, y }, minus(pen.pixelOf(parent), { x, y }), scale * 0.13, `${INK.text}70`, 1);
  }
}

/** Takes the latest event of each cell. */
export function drawSearch(pen: Pen, events: readonly TraceEvent[]): void {
  const cellsThatAre = (closed: boolean): Point[] =>
    events.flatMap((event) => (event.closed === closed && event.cell ? event.cell : []));
  pen.fillCells(cellsThatAre(true), `${INK.closed}48`, 1);
  pen.fillCells(cellsThatAre(false), `${INK.open}60`, 1);
}

export function annotateSearch(
  pen: Pen,
  events: readonly TraceEvent[],
  route: readonly Point[],
): void {
  if (pen.scale < ARROW_SCALE) return;
  const names = new Set(route.map(nameOf));
  for (const event of events) drawNumbers(pen, event, names);
}

export function drawRoute(
  pen: Pen,
  cells: readonly Point[],
  color: string,
  dashes?: number[],
): void {
  const width = Math.min(4, Math.max(1.5, pen.scale / 8));
  for (const stretch of pen.board.stretchesOf(cells)) {
    const pixels = stretch.map((cell) => pen.pixelOf(cell));
    pen.line(pixels, color, dashes ? width / 2 : width, dashes);
  }
}

export function drawPin(pen: Pen, cell: Point, letter: string, color: string): void {
  if (!pen.board.has(cell)) return;
  const at = pen.pixelOf(cell);
  const radius = Math.min(13, Math.max(8, pen.scale * 0.4));
  pen.disc(at, radius + 2, INK.night);
  pen.disc(at, radius, color);
  pen.text(letter, { x: at.x, y: at.y + 0.5 }, INK.night, radius * 1.2);
}
