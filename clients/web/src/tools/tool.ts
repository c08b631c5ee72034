import type { Pen } from "../draw/pen.js";
import type { Point, Rect } from "../map/point.js";
import type { Moment } from "../world/clock.js";

/** What the pointer and the Enter key do on the map. The cells that a tool is given are on the map. */
export interface Tool {
  /** A press and release in one place. `spot` is where exactly, on the plane. */
  click?(cell: Point, spot: Point): void;
  /** Starts a drag of the tool's own. If it gives none, the drag pans the map. */
  grab?(cell: Point): Drag | undefined;
  /** Makes a drag a box on the plane, and not a pan. `adds` is whether Shift is held. */
  sweep?(box: Rect, isDone: boolean, adds: boolean): void;
  /** Draws between the ground and the figures. */
  draw?(pen: Pen): void;
  /** Draws what moves with the figures. */
  drawOver?(pen: Pen, time: Moment): void;
  /** The cells that it would act on, if those are more than the one under the cursor. */
  footprint?(cell: Point): Point[];
  /** Escape was pressed. */
  cancel?(): void;
}

export type Drag = (cell: Point) => void;
