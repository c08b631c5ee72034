import { cellsOf, nameOf, overlap } from "../map/point.js";
import type { Listed } from "../world/spawners.js";
import { INK } from "./colors.js";
import { DETAILED_SCALE } from "./pen.js";
import type { Pen } from "./pen.js";

const LABEL_SCALE = 14;

/** Each one's area, with its name above it. One that has the whole level is left out. */
export function drawSpawners(pen: Pen, spawners: readonly Listed[]): void {
  if (pen.scale < DETAILED_SCALE) return;
  const { bounds } = pen.board.grid;
  for (const { spawner, area, alive } of spawners) {
    const rects = area.filter((rect) => pen.board.has(rect));
    const [first] = rects;
    if (!first || (first.width >= bounds.width && first.height >= bounds.height)) continue;
    const cells = rects.flatMap((rect) => [...cellsOf(overlap(rect, pen.cells))]);
    const inside = new Set(cells.map(nameOf));
    pen.fillCells(cells, `${INK.spawner}1c`, 1);
    pen.border(cells, (cell) => !inside.has(nameOf(cell)), `${INK.spawner}b0`, 1.25);
    if (pen.scale < LABEL_SCALE) continue;
    const { x, y } = pen.pixelOf({ ...first, x: first.x + (first.width >> 1) });
    const words = `${spawner.name}: ${alive} of ${spawner.count ?? 1}`;
    pen.caption(words, { x, y: y - pen.scale / 2 - 8 }, INK.spawner);
  }
}
