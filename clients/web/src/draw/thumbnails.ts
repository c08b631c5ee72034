import type { Grid } from "@prowl/client";
import type { GridEdit } from "@prowl/client/v1";

import type { Board } from "../map/board.js";
import { cellsOf, grown, minus, nameOf, overlap, times } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { terrainColors } from "./colors.js";
import type { Pen } from "./pen.js";

/** In cells. */
const SIDE = 256;

type Rgba = readonly [number, number, number, number];

const ownColors = (board: Board): Rgba[] =>
  Array.from(terrainColors(board).values(), (color) => [...color, 255]);

function blocksUnder({ x, y, width, height }: Rect): Generator<Point> {
  const first = { x: Math.floor(x / SIDE), y: Math.floor(y / SIDE) };
  const end = { x: Math.ceil((x + width) / SIDE), y: Math.ceil((y + height) / SIDE) };
  return cellsOf({ ...first, width: end.x - first.x, height: end.y - first.y });
}

/** A block takes in a rim of its neighbours' cells, so that no seam shows between them. */
function cellsIn(block: Point, bounds: Rect): Rect {
  return overlap(grown({ ...times(block, SIDE), width: SIDE, height: SIDE }, 2), bounds);
}

/** A pixel for each cell, or two where lines are shifted by half of one. */
function render({ grid, layout }: Board, cells: Rect, colors: Rgba[]): HTMLCanvasElement {
  const wide = layout.shifts === "rows" ? 2 : 1;
  const high = layout.shifts === "columns" ? 2 : 1;
  const image = new ImageData(cells.width * wide + wide - 1, cells.height * high + high - 1);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = new Uint32Array(Uint8Array.from(colors.flat()).buffer);
  const toSecond = wide - 1 + (high - 1) * image.width;
  for (let y = 0; y < cells.height; y++) {
    const first = (cells.y + y - grid.bounds.y) * grid.bounds.width + cells.x - grid.bounds.x;
    for (let x = 0; x < cells.width; x++) {
      const isShifted = layout.shiftOf(wide > 1 ? cells.y + y : cells.x + x) > 0;
      const at = y * high * image.width + x * wide + (isShifted ? toSecond : 0);
      pixels[at] = pixels[at + toSecond] = palette[grid.cells[first + x] ?? 0] ?? 0;
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The map as small pictures, block by block, for when its cells are too many to draw one by one. */
export class Thumbnails {
  readonly #pictures = new Map<string, HTMLCanvasElement>();
  #grid: Grid | undefined;

  /** `colorsOf` gives one for each terrain. */
  constructor(private readonly colorsOf = ownColors) {}

  forget({ terrains, paints }: GridEdit): void {
    if (terrains.length > 0) this.#pictures.clear();
    for (const { area } of paints) {
      for (const block of area ? blocksUnder(grown(area, 2)) : [])
        this.#pictures.delete(nameOf(block));
    }
  }

  draw(pen: Pen): void {
    const { context, board, view, scale } = pen;
    const { grid, layout } = board;
    if (grid !== this.#grid) this.#pictures.clear();
    this.#grid = grid;
    const column = times(layout.column, scale / (layout.shifts === "rows" ? 2 : 1));
    const row = times(layout.row, scale / (layout.shifts === "columns" ? 2 : 1));
    for (const block of blocksUnder(pen.cells)) {
      const cells = cellsIn(block, grid.bounds);
      const picture =
        this.#pictures.get(nameOf(block)) ?? render(board, cells, this.colorsOf(board));
      this.#pictures.set(nameOf(block), picture);
      const corner = view.toPixel(layout.project(minus(cells, { x: 0.5, y: 0.5 })));
      context.save();
      context.imageSmoothingEnabled = scale < 2;
      context.imageSmoothingQuality = "medium";
      context.transform(column.x, column.y, row.x, row.y, corner.x, corner.y);
      context.drawImage(picture, 0, 0);
      context.restore();
    }
  }
}
