import { Code, unpackCells } from "@prowl/client";
import type { Entity } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";
import type { Explanation } from "@prowl/client/v1";
import { batch, effect, signal } from "@preact/signals";

import { claimedId } from "../brain/picks.js";
import { actionColor, INK } from "../draw/colors.js";
import { radiusOf } from "../draw/figures.js";
import { drawOrders } from "../draw/orders.js";
import { DETAILED_SCALE } from "../draw/pen.js";
import type { Pen } from "../draw/pen.js";
import { bodyAt, nounOf } from "../map/bodies.js";
import { nameOf } from "../map/point.js";
import type { Point } from "../map/point.js";
import { notify } from "../notices.js";
import type { Timeline } from "../past/timeline.js";
import type { Moment } from "../world/clock.js";
import type { History } from "../world/history.js";
import { hasCode, PATIENCE } from "../world/outage.js";
import { Removal } from "../world/removal.js";
import { coalesced, repeat } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import type { Tool } from "./tool.js";

/** A click may miss a body by this many pixels. */
const SLACK = 14;
const STILL_POLL_MS = 700;

/** The chosen entity, and why it does what it does. */
export class Inspector implements Tool {
  readonly chosen = signal<bigint | undefined>(undefined);
  readonly explanation = signal<Explanation | undefined>(undefined);
  /** That of the tick before, while time stands still, to tell what has changed. */
  readonly before = signal<Explanation | undefined>(undefined);
  readonly #session: Session;
  readonly #timeline: Timeline;
  readonly #history: History;
  readonly #onChoice: () => void;
  /** The explanation, if it is of a past tick, and so can never change. */
  #past: Explanation | undefined;

  /** `onChoice` is told when the user chooses or lets go, and not when the entity leaves the world. */
  constructor(session: Session, timeline: Timeline, history: History, onChoice: () => void) {
    this.#session = session;
    this.#timeline = timeline;
    this.#history = history;
    this.#onChoice = onChoice;
    // A world that stands still sends no frame, but others can still change its NPCs.
    repeat(STILL_POLL_MS, session.closed, () => (session.isTicking ? undefined : this.explain()));
    const stop = effect(() => {
      const hasPicture = timeline.still.value !== undefined || session.glances.value > 0;
      if (hasPicture && this.chosen.value !== undefined) void this.explain();
    });
    session.closed.addEventListener("abort", stop);
  }

  get entity(): Entity | undefined {
    const id = this.chosen.value;
    return id === undefined ? undefined : this.#timeline.replica.entities.get(id);
  }

  get brain(): string | undefined {
    const name = this.explanation.value?.entity?.decision?.brain ?? this.entity?.brain;
    return name === "" ? undefined : name;
  }

  /** Whether the explanation on show is still that of another tick than the map's. */
  get isBehind(): boolean {
    const [still, explanation] = [this.#timeline.still.value, this.explanation.value];
    if (!still || !explanation || this.#timeline.isPlaying) return false;
    return explanation.tick !== still.replica.tick;
  }

  choose(id: bigint | undefined): void {
    batch(() => {
      this.#onChoice();
      this.#show(id);
    });
  }

  #show(id: bigint | undefined): void {
    if (id === this.chosen.peek()) return;
    batch(() => {
      this.chosen.value = id;
      this.explanation.value = this.before.value = undefined;
    });
  }

  click(_: Point, spot: Point): void {
    const { board, replica } = this.#timeline;
    const { camera } = this.#session;
    const time = this.#timeline.time(performance.now());
    const slack = SLACK / camera.view.scale;
    this.choose(
      board.value && bodyAt(board.value, replica.entities.values(), time, spot, slack)?.id,
    );
  }

  cancel(): void {
    this.choose(undefined);
  }

  /** Goes to the NPC with the next id, or the one before, and brings it into view. */
  cycle(direction: 1 | -1): void {
    const { replica } = this.#timeline;
    const npcs = [...replica.entities.values()]
      .filter(({ kind }) => kind === EntityKind.NPC)
      .sort((a, b) => (a.id < b.id ? -direction : direction));
    const next = npcs[(npcs.findIndex(({ id }) => id === this.chosen.peek()) + 1) % npcs.length];
    if (next) this.goTo(next);
  }

  /** Chooses it, and brings it into view. */
  goTo({ id, cell }: Entity): void {
    this.choose(id);
    this.#session.showCell(cell);
  }

  async remove(): Promise<void> {
    const { entity } = this;
    if (!entity || this.#timeline.tick.value !== undefined) return;
    await this.#history.perform(new Removal(this.#session, entity));
    if (entity.id === this.chosen.peek()) this.#show(undefined);
    notify("news", `Removed ${nounOf(entity)} ${entity.id}. Ctrl+Z brings it back.`);
  }

  readonly explain = coalesced(async () => {
    const { client, worldId, role, closed } = this.#session;
    const entityId = this.chosen.peek();
    const isNpc = (this.entity?.kind ?? EntityKind.NPC) === EntityKind.NPC;
    if (entityId === undefined || !isNpc || role.peek()?.name === "player") return;
    const tick = this.#timeline.still.peek()?.replica.tick;
    const isPast = tick !== undefined;
    if (isPast && this.#past?.tick === tick && this.#past === this.explanation.peek()) return;
    const isWanted = (): boolean =>
      entityId === this.chosen.peek() && isPast === (this.#timeline.still.peek() !== undefined);
    try {
      // A large world takes a while to replay.
      const { explanation } = await client.worlds.explainEntity(
        { worldId, entityId, withSight: true, tick },
        isPast ? { signal: closed } : PATIENCE,
      );
      if (!isWanted()) return;
      this.#past = isPast ? explanation : undefined;
      this.explanation.value = explanation;
      void this.#explainBefore();
    } catch (error) {
      // The session reports every other failure, since its own calls meet it too.
      if (isWanted() && isPast) this.explanation.value = undefined;
      else if (isWanted() && hasCode(error, Code.NotFound)) this.#show(undefined);
    }
  });

  readonly #explainBefore = coalesced(async () => {
    const { client, worldId, closed, isTicking } = this.#session;
    const { tick = 0n, entity } = this.explanation.peek() ?? {};
    const isStill = this.#past ? !this.#timeline.isPlaying : !isTicking;
    if (!isStill || !entity || tick === 0n || this.before.peek()?.tick === tick - 1n) return;
    const request = { worldId, entityId: entity.id, tick: tick - 1n };
    // It may be too long ago, or from before the NPC came.
    const reply = await client.worlds
      .explainEntity(request, { signal: closed })
      .catch(() => undefined);
    if (entity.id === this.chosen.peek()) this.before.value = reply?.explanation;
  });

  drawSight(pen: Pen): void {
    const isWall = (cell: Point): boolean =>
      pen.board.terrainAt(cell)?.blocksSight === true && !pen.board.isOpen(cell);
    const cells = unpackCells(this.explanation.value?.sight).filter((cell) => !isWall(cell));
    pen.fillCells(cells, `${INK.light}14`);
    if (pen.scale < DETAILED_SCALE) return;
    const seen = new Set(cells.map(nameOf));
    pen.border(cells, (cell) => !seen.has(nameOf(cell)), `${INK.light}50`, 1);
  }

  /** Its way ahead, its target, its orders, its claims, and a ring round it. */
  drawIntent(pen: Pen, time: Moment): void {
    const { entity } = this;
    if (!entity) return;
    const pixelOf = (each: Entity): Point => pen.view.toPixel(time.pose(each));
    const at = pixelOf(entity);
    const explanation = this.explanation.value;
    const color = actionColor(entity.action);

    // The explanation is a moment old, so the NPC may have walked the start of its path.
    const path = unpackCells(explanation?.path);
    const ahead = path.slice(path.map(nameOf).indexOf(nameOf(entity.cell)) + 1);
    const { board } = pen;
    const isHere = board.has(time.pose(entity));
    board.stretchesOf([entity.cell, ...ahead]).forEach((cells, index) => {
      const stops = cells.map((cell) => pen.pixelOf(cell));
      if (isHere && board.has(entity.cell) && index === 0)
        stops.splice(0, entity.position ? 1 : 0, at);
      pen.line(stops, color, Math.min(3, Math.max(1.5, pen.scale / 10)));
    });
    for (const end of ahead.slice(-1).filter((cell) => board.has(cell)))
      pen.disc(pen.pixelOf(end), Math.max(2, pen.scale / 8), color);

    const target = this.#timeline.replica.entities.get(entity.targetId ?? -1n);
    if (target && board.has(time.pose(target)))
      pen.ring(pixelOf(target), radiusOf(pen, target) + 6, color, 1.5, [3, 5]);
    if (explanation) drawOrders(pen, isHere ? at : undefined, explanation);
    for (const claim of explanation?.claims ?? []) {
      const held = this.#timeline.replica.entities.get(claimedId(claim) ?? -1n);
      if (held && board.has(time.pose(held)))
        pen.ring(pixelOf(held), radiusOf(pen, held) + 3, color, 2);
    }
    if (explanation?.lastKnown && board.has(explanation.lastKnown) && !target) {
      pen.label("?", pen.pixelOf(explanation.lastKnown), color);
      pen.ring(pen.pixelOf(explanation.lastKnown), 9, color, 1, [2, 4]);
    }
    if (isHere) pen.ring(at, radiusOf(pen, entity) + 4.5, INK.text, 1.5);
  }
}
