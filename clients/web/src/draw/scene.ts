import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import type { Rect } from "../map/point.js";
import { INK } from "./colors.js";
import { drawFigures } from "./figures.js";
import { drawGround } from "./ground.js";
import type { Drawing, Scene } from "./layer.js";
import type { Pen } from "./pen.js";
import { drawSpawners } from "./spawners.js";

/** Dims the map where entities are not followed, so that it is not taken for empty. */
function drawVeil(pen: Pen, area: Rect): void {
  const { context, view, board } = pen;
  context.beginPath();
  context.rect(0, 0, view.width, view.height);
  pen.trace(board.layout.outline(area).map((corner) => view.toPixel(corner)));
  context.fillStyle = `${INK.night}90`;
  context.fill("evenodd");
}

function drawCursor(pen: Pen, { cursor, tool }: Desk): void {
  if (!cursor.value) return;
  const cells = tool.footprint?.(cursor.value) ?? [cursor.value];
  const inside = new Set(cells.map(nameOf));
  pen.border(cells, (cell) => !inside.has(nameOf(cell)), `${INK.text}90`, 1.25);
}

/** The picture in three layers, from the one that changes least to the one that changes most. */
export function sceneOf(desk: Desk): Scene {
  const { session, camera, timeline } = desk;
  const { inspect, play } = desk.tools;

  const ground: Drawing = (pen) => drawGround(pen, session.thumbnails, session.places.value);

  const marks: Drawing = (pen) => {
    drawSpawners(pen, session.spawners.all.value);
    inspect.drawSight(pen);
    desk.tool.draw?.(pen);
  };

  const figures: Drawing = (pen, now) => {
    const still = timeline.still.value;
    // One's own player is predicted, and ripples when it is hit, with no change to any entity.
    const frames = play.id.value === undefined ? session.visibleFrames : session.frames;
    if (!still && frames.value === 0) return false;
    const { replica } = timeline;
    const { area } = still ?? replica;
    const time = timeline.time(now);
    drawFigures(pen, replica, time, play.id.value, () => {
      if (area && pen.board.has(area)) drawVeil(pen, area);
      drawCursor(pen, desk);
      if (!still) play.drawDanger(pen, time);
      inspect.drawIntent(pen, time);
      desk.tool.drawOver?.(pen, time);
    });
    return !still && session.clock.isRunning(now);
  };

  const aim = (now: number): void => {
    if (timeline.still.value) return;
    const pose = play.entity && session.clock.time(now).pose(play.entity);
    if (pose?.moving && session.board.value?.has(pose) && session.clock.isRunning(now))
      camera.keepInView(pose);
  };

  return { aim, layers: [ground, marks, figures] };
}
