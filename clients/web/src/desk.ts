import type { Client } from "@prowl/client";
import type { BreakpointHit } from "@prowl/client/v1";
import { effect, signal } from "@preact/signals";

import { levelInAddress, putShotInAddress, shotInAddress, tickInAddress } from "./address.js";
import { Draft } from "./brain/draft.js";
import { Camera } from "./map/camera.js";
import { contains } from "./map/point.js";
import type { Point } from "./map/point.js";
import { Steering } from "./map/steering.js";
import type { Surface } from "./map/surface.js";
import { attempt } from "./notices.js";
import { Breakpoints } from "./past/breakpoints.js";
import { Lane } from "./past/lane.js";
import { Timeline } from "./past/timeline.js";
import { Brush } from "./tools/brush.js";
import { Commander } from "./tools/commander.js";
import { Inspector } from "./tools/inspector.js";
import { Linker } from "./tools/linker.js";
import { Pathfinder } from "./tools/pathfinder.js";
import { Player } from "./tools/player.js";
import { Spawner } from "./tools/spawner.js";
import type { Tool } from "./tools/tool.js";
import { History } from "./world/history.js";
import { repeat } from "./world/repeat.js";
import { Session } from "./world/session.js";
import { followOnStairs } from "./world/stairs.js";

const ADDRESS_MS = 400;

export const TOOL_NAMES = ["inspect", "play", "paint", "spawn", "path", "link", "order"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** All that the user has in hand for one world: its session, the camera, the cursor and the tools. */
export class Desk implements Surface {
  readonly camera = new Camera();
  readonly session: Session;
  readonly history: History;
  readonly timeline: Timeline;
  readonly lane: Lane;
  readonly breakpoints: Breakpoints;
  readonly tools: {
    inspect: Inspector;
    play: Player;
    paint: Brush;
    spawn: Spawner;
    path: Pathfinder;
    link: Linker;
    order: Commander;
  };
  readonly toolName = signal<ToolName>("inspect");
  readonly cursor = signal<Point | undefined>(undefined);
  readonly showsBrain = signal(true);
  readonly showsKeys = signal(false);

  /** The brain that stays on show whatever becomes of the chosen NPC. */
  readonly #heldBrain = signal<string | undefined>(undefined);
  readonly #drafts = new Map<string, Draft>();
  readonly #cursorSteering = new Steering();
  readonly #closing = new AbortController();

  constructor(client: Client, worldId: string) {
    const closed = this.#closing.signal;
    this.camera.chosen.value = shotInAddress();
    const session = (this.session = new Session(client, worldId, this.camera, closed));
    session.level.value = levelInAddress();
    const history = (this.history = new History(session));
    const timeline = (this.timeline = new Timeline(session, tickInAddress()));
    this.tools = {
      inspect: new Inspector(session, timeline, history, () => this.openBrain(undefined)),
      play: new Player(session),
      paint: new Brush(session, history),
      spawn: new Spawner(session, history, this.cursor),
      path: new Pathfinder(session),
      link: new Linker(session, history, this.cursor),
      order: new Commander(session),
    };
    this.lane = new Lane(session, timeline, this.tools.inspect.chosen);
    this.breakpoints = new Breakpoints(session, timeline, (hit) => this.#showHit(hit));
    // The past can be inspected, but not changed.
    const stop = effect(() => {
      if (timeline.tick.value !== undefined) this.toolName.value = "inspect";
    });
    closed.addEventListener("abort", stop);
    closed.addEventListener(
      "abort",
      session.level.subscribe(() => (this.cursor.value = undefined)),
    );
    followOnStairs(this);
    repeat(ADDRESS_MS, closed, () =>
      putShotInAddress(worldId, session.level.peek(), this.camera.chosen.peek()),
    );
  }

  get board(): Surface["board"] {
    return this.timeline.board;
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  get tool(): Tool {
    return this.tools[this.toolName.value];
  }

  allows(name: ToolName): boolean {
    if (["inspect", "path", "link"].includes(name) || this.session.canEdit.value) return true;
    return name === "play" && this.session.role.value?.name === "player";
  }

  take(name: ToolName): void {
    if (!this.allows(name)) return;
    if (name !== "inspect") this.timeline.goToPresent();
    this.toolName.value = name;
    const middle = this.#middleCell;
    const { play } = this.tools;
    if (name === "play" && middle && !play.entity && this.session.canEdit.value)
      attempt(play.enter(middle));
  }

  /** Whoever resumes the world, or steps it, wants to see it go on. */
  togglePaused(): void {
    const paused = this.session.isTicking;
    if (!paused) this.timeline.goToPresent();
    attempt(this.session.update({ paused }));
  }

  step(): void {
    this.timeline.goToPresent();
    attempt(this.session.step());
  }

  /** Goes to the chosen NPC's next decision or event, or to the one before. */
  goToMark(direction: 1 | -1): void {
    const tick = this.lane.beside(this.timeline.tick.value ?? Infinity, direction);
    if (tick !== undefined) this.timeline.goTo(tick);
  }

  get shownBrain(): string | undefined {
    return this.#heldBrain.value ?? this.tools.inspect.brain;
  }

  /** With no name, the chosen NPC's brain shows again. */
  openBrain(name: string | undefined): void {
    this.#heldBrain.value = name;
    if (name !== undefined) this.showsBrain.value = true;
  }

  /** A brain's text never goes from under the user's fingers, nor with its NPC while it has changes. */
  workOnBrain(name: string, isTyping: boolean): void {
    if (isTyping) this.#heldBrain.value = name;
    else if (
      this.#heldBrain.peek() === name &&
      this.tools.inspect.brain === name &&
      !this.draftOf(name).isChanged
    )
      this.#heldBrain.value = undefined;
  }

  /** The same one each time, so that changes outlast a look at another NPC. */
  draftOf(brain: string): Draft {
    const draft = this.#drafts.get(brain) ?? new Draft(this.session, brain);
    this.#drafts.set(brain, draft);
    return draft;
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

  #showHit({ entityId }: BreakpointHit): void {
    const entity = this.session.replica.entities.get(entityId);
    this.timeline.goToPresent();
    this.take("inspect");
    if (entityId !== this.tools.inspect.chosen.value) this.tools.inspect.choose(entityId);
    if (entity) this.session.showCell(entity.cell);
  }

  get #middleCell(): Point | undefined {
    return this.board.value?.cellAt(this.camera.view.center);
  }
}
