import type { ReadonlySignal, Signal } from "@preact/signals";

import type { Tool } from "../tools/tool.js";
import type { Board } from "./board.js";
import type { Camera } from "./camera.js";
import type { Point } from "./point.js";

/** A map on the page, which can be looked at and pointed at: a world's, or a preview's. */
export interface Surface {
  readonly board: ReadonlySignal<Board | undefined>;
  readonly camera: Camera;
  /** The cell under the pointer, or the one that the arrow keys have reached. */
  readonly cursor: Signal<Point | undefined>;
  readonly tool: Tool;
  readonly closed: AbortSignal;
}
