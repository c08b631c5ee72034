import { INK } from "../draw/colors.js";
import { drawGround, drawMarkings, isCloseUp } from "../draw/ground.js";
import type { Drawing, Scene } from "../draw/layer.js";
import type { Pen } from "../draw/pen.js";
import { Thumbnails } from "../draw/thumbnails.js";
import { boxAround, cellsOf } from "../map/point.js";
import type { Art } from "./art.js";
import type { Preview } from "./preview.js";

const BLOCKED = [235, 16, 32, 150] as const;

function drawArt({ context, view, board }: Pen, art: Art): void {
  const { canvas, extent = boxAround(board.layout.outline(board.grid.bounds)) } = art;
  const { x, y } = view.toPixel(extent);
  context.imageSmoothingEnabled = extent.width * view.scale < canvas.width;
  // A little dim, so that the marks stand out on it.
  context.globalAlpha = 0.8;
  context.drawImage(canvas, x, y, extent.width * view.scale, extent.height * view.scale);
  context.globalAlpha = 1;
}

function drawBlocked(pen: Pen): void {
  const { board } = pen;
  const cells = [...cellsOf(pen.cells)].filter((cell) => !board.isOpen(cell));
  // As one path, so that no seams show between the cells.
  pen.context.beginPath();
  for (const cell of cells) pen.traceCell(cell);
  pen.context.fillStyle = `rgb(${BLOCKED.slice(0, 3).join(" ")} / ${BLOCKED[3] / 255})`;
  pen.context.fill();
  pen.border(cells, (cell) => board.isOpen(cell), INK.goal, 1.5);
}

/** The map's own art with what blocks in red, or without art, the map as a world shows it. */
export function sceneOf(preview: Preview): Scene {
  const terrains = new Thumbnails();
  const blocked = new Thumbnails(({ grid }) =>
    grid.terrains.map(({ blocksMovement }) => (blocksMovement ? BLOCKED : [0, 0, 0, 0])),
  );

  const ground: Drawing = (pen) => {
    const art = preview.showsArt.value ? preview.survey.value?.art : undefined;
    const places = preview.trial.value?.places ?? [];
    if (!art) {
      drawGround(pen, terrains, places);
      return;
    }
    drawArt(pen, art);
    if (isCloseUp(pen)) drawBlocked(pen);
    else blocked.draw(pen);
    drawMarkings(pen, places);
  };

  const cursor: Drawing = (pen) => {
    if (preview.cursor.value) pen.border([preview.cursor.value], () => true, INK.text, 1.5);
  };

  return { layers: [ground, cursor] };
}
