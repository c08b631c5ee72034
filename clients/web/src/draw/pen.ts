import type { Board } from "../map/board.js";
import type { View } from "../map/camera.js";
import { contains, minus, overlap, plus, times, unit } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { INK } from "./colors.js";

/** In pixels to a cell. Below this, the shape of a cell cannot be made out. */
export const DETAILED_SCALE = 9;

const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';
const LABEL_SIZE = 11;
const CAPTION_MARGIN = 100;

/** Draws one view of a board on a canvas. Its points are pixels, unless they are called cells. */
export class Pen {
  /** The cells of the map that may show. */
  readonly cells: Rect;
  readonly scale: number;
  readonly #captions: Rect[] = [];

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly board: Board,
  ) {
    this.cells = overlap(board.layout.cellsUnder(view.visible), board.grid.bounds);
    this.scale = view.scale;
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  pixelOf(cell: Point): Point {
    return this.view.toPixel(this.board.layout.center(cell));
  }

  shows({ x, y }: Point, margin: number): boolean {
    const { width, height } = this.view;
    return x > -margin && y > -margin && x < width + margin && y < height + margin;
  }

  /** Adds to the current path. */
  trace(points: readonly Point[]): void {
    points.forEach(({ x, y }, index) =>
      index ? this.context.lineTo(x, y) : this.context.moveTo(x, y),
    );
  }

  /** Adds a cell's outline to the current path, smaller by a gap in pixels. */
  traceCell(cell: Point, gap = 0): void {
    const center = this.pixelOf(cell);
    const corners = this.board.layout.corners.map((corner) =>
      plus(center, times(corner, this.scale - gap)),
    );
    // `closePath` takes time in proportion to the whole path.
    this.trace([...corners, ...corners.slice(0, 1)]);
  }

  fillCells(cells: Iterable<Point>, color: string, gap = 0): void {
    const { context, scale } = this;
    const isSquare = this.board.layout.column.y === 0 && !this.board.layout.shifts;
    const side = Math.max(1, scale - (scale < DETAILED_SCALE ? 0 : gap));
    context.fillStyle = color;
    for (const cell of cells) {
      if (!contains(this.cells, cell)) continue;
      if (isSquare || scale < DETAILED_SCALE) {
        const { x, y } = this.pixelOf(cell);
        context.fillRect(x - side / 2, y - side / 2, side, side);
      } else {
        context.beginPath();
        this.traceCell(cell, gap);
        context.fill();
      }
    }
  }

  /** Draws the sides of these cells that lead to a cell for which `isOutside` holds. */
  border(
    cells: Iterable<Point>,
    isOutside: (cell: Point) => boolean,
    color: string,
    width: number,
  ): void {
    const { layout } = this.board;
    this.context.beginPath();
    for (const cell of cells) {
      if (!contains(this.cells, cell)) continue;
      const center = this.pixelOf(cell);
      for (const { from, to, across } of layout.sides) {
        if (!isOutside(layout.beyond(cell, across))) continue;
        this.trace([from, to].map((corner) => plus(center, times(corner, this.scale))));
      }
    }
    this.stroke(color, width);
  }

  stroke(color: string, width: number, dashes: number[] = []): void {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.setLineDash(dashes);
    context.stroke();
  }

  line(points: readonly Point[], color: string, width: number, dashes?: number[]): void {
    this.context.beginPath();
    this.trace(points);
    this.stroke(color, width, dashes);
  }

  /** The head of an arrow, with its tip at a point. */
  chevron(tip: Point, way: Point, size: number, color: string, width: number): void {
    const ahead = times(unit(way), size);
    const wing = { x: -ahead.y, y: ahead.x };
    const base = minus(tip, ahead);
    this.line([plus(base, wing), tip, minus(base, wing)], color, width);
  }

  disc(center: Point, radius: number, color: string): void {
    this.#traceCircle(center, radius);
    this.context.fillStyle = color;
    this.context.fill();
  }

  ring(center: Point, radius: number, color: string, width: number, dashes?: number[]): void {
    this.#traceCircle(center, radius);
    this.stroke(color, width, dashes);
  }

  text(words: string, { x, y }: Point, color: string, size: number): void {
    this.context.font = `500 ${size}px ${FONT}`;
    this.context.fillStyle = color;
    this.context.fillText(words, x, y);
  }

  /** Text with a dark edge, which reads on any ground. */
  label(words: string, at: Point, color: string, size = LABEL_SIZE): void {
    const { context } = this;
    context.font = `500 ${size}px ${FONT}`;
    context.strokeStyle = INK.night;
    context.lineWidth = 3;
    context.setLineDash([]);
    context.strokeText(words, at.x, at.y);
    this.text(words, at, color, size);
  }

  /** A label that is left out if it would be off the stage, or over an earlier one. */
  caption(words: string, at: Point, color: string): void {
    if (!this.shows(at, CAPTION_MARGIN)) return;
    this.context.font = `500 ${LABEL_SIZE}px ${FONT}`;
    const width = this.context.measureText(words).width + LABEL_SIZE / 2;
    const box = { x: at.x - width / 2, y: at.y - LABEL_SIZE / 2, width, height: LABEL_SIZE };
    const parts = this.#captions.map((other) => overlap(box, other));
    if (parts.some((part) => part.width * part.height > 0)) return;
    this.#captions.push(box);
    this.label(words, at, color);
  }

  #traceCircle({ x, y }: Point, radius: number): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}
