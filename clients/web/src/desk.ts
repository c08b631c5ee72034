import type { Client } from "@prowl/client";
import { signal } from "@preact/signals";

import { putShotInAddress, shotInAddress } from "./address.js";
import { Draft } from "./brain/draft.js";
import { Camera } from "./map/camera.js";
import { contains } from "./map/point.js";
import type { Point } from "./map/point.js";
import { Steering } from "./map/steering.js";
import { attempt } from "./notices.js";
import { Brush } from "./tools/brush.js";
import { Inspector } from "./tools/inspector.js";
import { Pathfinder } from "./tools/pathfinder.js";
import { Player } from "./tools/player.js";
import { Spawner } from "./tools/spawner.js";
import type { Tool } from "./tools/tool.js";
import { repeat } from "./world/repeat.js";
import { Session } from "./world/session.js";

const ADDRESS_MS = 400;

export const TOOL_NAMES = ["inspect", "play", "paint", "spawn", "path"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** All that the user has in hand for one world: its session, the camera, the cursor and the tools. */
export class Desk {
  readonly camera = new Camera();
  readonly session: Session;
  readonly tools: {
    inspect: Inspector;
    play: Player;
    paint: Brush;
    spawn: Spawner;
    path: Pathfinder;
  };
  readonly toolName = signal<ToolName>("inspect");
  /** The cell under the pointer, or the one that the arrow keys have reached. */
  readonly cursor = signal<Point | undefined>(undefined);
  readonly showsBrain = signal(true);
  readonly showsKeys = signal(false);

  readonly #drafts = new Map<string, Draft>();
  readonly #cursorSteering = new Steering();
  readonly #closing = new AbortController();

  constructor(client: Client, worldId: string) {
    const closed = this.#closing.signal;
    this.camera.chosen.value = shotInAddress();
    const session = (this.session = new Session(client, worldId, this.camera, closed));
    this.tools = {
      inspect: new Inspector(session),
      play: new Player(session),
      paint: new Brush(session),
      spawn: new Spawner(session),
      path: new Pathfinder(session),
    };
    repeat(ADDRESS_MS, closed, () => putShotInAddress(worldId, this.camera.chosen.peek()));
  }

  get tool(): Tool {
    return this.tools[this.toolName.value];
  }

  allows(name: ToolName): boolean {
    if (name === "inspect" || name === "path" || this.session.canEdit.value) return true;
    return name === "play" && this.session.role.value?.name === "player";
  }

  take(name: ToolName): void {
    if (!this.allows(name)) return;
    this.toolName.value = name;
    const middle = this.#middleCell;
    const { play } = this.tools;
    if (name === "play" && middle && !play.entity && this.session.canEdit.value)
      attempt(play.enter(middle));
  }

  /** The same one each time, so that changes outlast a look at another NPC. */
  draftOf(brain: string): Draft {
    const draft = this.#drafts.get(brain) ?? new Draft(this.session, brain);
    this.#drafts.set(brain, draft);
    return draft;
  }

  /** Undefined off the map. */
  cellAt(spot: Point): Point | undefined {
    const board = this.session.board.value;
    const cell = board?.layout.cellAt(spot);
    return board && cell && contains(board.grid.bounds, cell) ? cell : undefined;
  }

  moveCursor(heading: Point): void {
    const board = this.session.board.value;
    const from = this.cursor.value;
    if (!board) return;
    const steps = from ? board.steps(from).filter(({ to }) => contains(board.grid.bounds, to)) : [];
    const to =
      this.#cursorSteering.choose(board.layout, heading, steps)?.to ?? from ?? this.#middleCell;
    this.cursor.value = to;
    if (to) this.camera.keepInView(board.layout.center(to));
  }

  /** What a click on the cursor's cell would do. */
  useTool(): void {
    const cell = this.cursor.value;
    const spot = cell && this.session.board.value?.layout.center(cell);
    if (cell && spot && !this.tool.grab?.(cell)) this.tool.click?.(cell, spot);
  }

  close(): void {
    this.#closing.abort();
  }

  get #middleCell(): Point | undefined {
    return this.cellAt(this.camera.view.center);
  }
}
