import { Code, ConnectError } from "@prowl/client";
import type { Entity } from "@prowl/client";
import { EntityKind, EventKind } from "@prowl/client/v1";
import type { Link } from "@prowl/client/v1";
import { effect, signal, untracked } from "@preact/signals";

import { actionColor } from "../draw/colors.js";
import { radiusOf, spotAt } from "../draw/figures.js";
import type { Pen } from "../draw/pen.js";
import type { Board } from "../map/board.js";
import { plus, same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { glide, Steering } from "../map/steering.js";
import { attempt } from "../notices.js";
import { key } from "../world/access.js";
import { depart } from "../world/departures.js";
import { isOutage } from "../world/outage.js";
import { coalesced } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import { freshIds } from "./spawner.js";
import type { Tool } from "./tool.js";

const GLIDE_SECONDS = 0.1;
const FLASH_SECONDS = 0.5;
const STILL = { x: 0, y: 0 };

interface Destination {
  case: "cell" | "position";
  value: Point;
}

/** The user's own player. Its moves keep the world's time, so a pause holds it too. */
export class Player implements Tool {
  readonly id = signal<bigint | undefined>(undefined);
  /** In cells per second. */
  readonly speed = signal(6);
  /** How often each act has been aimed at it. */
  readonly suffered = signal<ReadonlyMap<string, number>>(new Map());

  readonly #session: Session;
  readonly #steering = new Steering();
  readonly #held = new Map<string, Point>();
  /** Keys that went down since the last move. A tap between two ticks still takes a step. */
  readonly #tapped = new Map<string, Point>();
  /** The one that spawns the player, which may be signed out by the time that it leaves. */
  readonly #key = key.peek();
  #entrance: Point = STILL;
  #freeAt = 0n;
  #isSending = false;
  #lastBlow: { name: string; tick: number } | undefined;

  constructor(session: Session) {
    this.#session = session;
    const stop = effect(() => {
      const role = session.role.value;
      if (role?.name === "player") this.id.value = role.entityId;
      if (session.frames.value > 0) untracked(() => this.#onTick());
    });
    addEventListener("pagehide", () => void this.#depart(), { signal: session.closed });
    session.closed.addEventListener("abort", () => {
      stop();
      void this.#depart();
    });
  }

  get entity(): Entity | undefined {
    return this.#session.replica.entities.get(this.id.value ?? -1n);
  }

  get hunters(): Entity[] {
    const id = this.id.value;
    if (id === undefined) return [];
    return [...this.#session.replica.entities.values()].filter(({ targetId }) => targetId === id);
  }

  /** One that it can take from where it stands. */
  get link(): Link | undefined {
    const { entity } = this;
    const isHere = (end: Point | undefined): boolean => !!end && !!entity && same(end, entity.cell);
    return this.#session.board.value?.grid.links.find(
      ({ from, to, oneWay, enabled = true }) =>
        enabled && (isHere(from) || (!oneWay && isHere(to))),
    );
  }

  click(cell: Point): void {
    if (this.#session.canEdit.value) attempt(this.enter(cell));
  }

  /** Puts the player on the free cell nearest to one, and spawns it if need be. */
  enter(near: Point): Promise<void> {
    this.#entrance = near;
    return this.#enter();
  }

  readonly #enter = coalesced(async () => {
    const session = this.#session;
    const near = this.#entrance;
    const [cell] = session.board.value?.freeCells(near, 1, session.replica.entities.values()) ?? [];
    if (!cell) throw new Error("There is no open ground near there. Click on some to start.");
    // The move forgets a player that the world no longer has.
    if (this.id.value !== undefined) await this.#move({ case: "cell", value: cell }, 0);
    if (this.id.value !== undefined) return;
    const [id = 0n] = freshIds(session.replica, 1);
    this.id.value = id;
    this.suffered.value = new Map();
    try {
      const at = { case: "cell", value: cell } as const;
      await session.send([{ kind: { case: "spawn", value: { id, kind: EntityKind.PLAYER, at } } }]);
    } catch (error) {
      if (isOutage(error)) void this.#depart();
      this.id.value = undefined;
      throw error;
    }
    await session.refresh();
  });

  async leave(): Promise<void> {
    await this.#depart();
    await this.#session.refresh();
  }

  press(code: string, way: Point): void {
    if (this.#held.has(code)) return;
    this.#held.set(code, way);
    this.#tapped.set(code, way);
    this.#steer();
  }

  /** With no code, all of them. */
  release(code?: string): void {
    if (code === undefined) this.#held.clear();
    else this.#held.delete(code);
  }

  async takeLink(): Promise<void> {
    const { link, entity } = this;
    if (!link?.from || !link.to || !entity) return;
    const end = same(link.from, entity.cell) ? link.to : link.from;
    await this.#move({ case: "cell", value: end }, 0);
  }

  /** A thread to each hunter, and a ripple for the latest blow. */
  drawDanger(pen: Pen, time: number): void {
    const { entity } = this;
    if (!entity) return;
    const at = pen.view.toPixel(spotAt(pen.board, entity, time));
    for (const hunter of this.hunters.slice(0, 20)) {
      const from = pen.view.toPixel(spotAt(pen.board, hunter, time));
      pen.line([from, at], `${actionColor(hunter.action)}60`, 1, [2, 5]);
    }
    if (!this.#lastBlow) return;
    const age = (time - this.#lastBlow.tick) / (FLASH_SECONDS * this.#tickRate);
    if (age < 0 || age >= 1) return;
    pen.context.globalAlpha = 1 - age;
    pen.ring(
      at,
      (radiusOf(pen, entity) + 4) * (1 + 1.5 * age),
      actionColor(this.#lastBlow.name),
      3,
    );
    pen.context.globalAlpha = 1;
  }

  get #tickRate(): number {
    return this.#session.world.peek()?.tickRate ?? 1;
  }

  #onTick(): void {
    const { replica, canEdit } = this.#session;
    const { keyframe, left, events } = replica.changes;
    const id = this.id.value;
    if (keyframe !== undefined) this.#freeAt = 0n;
    if (canEdit.value && left.some((entity) => entity.id === id)) this.id.value = undefined;
    for (const { kind, name, targetId } of id === undefined ? [] : events) {
      if (kind !== EventKind.ACT_STARTED || targetId !== id) continue;
      this.suffered.value = new Map(this.suffered.value).set(
        name,
        (this.suffered.value.get(name) ?? 0) + 1,
      );
      this.#lastBlow = { name, tick: Number(replica.tick) };
    }
    this.#steer();
  }

  #steer(): void {
    const { replica, board } = this.#session;
    const { entity } = this;
    if (!entity || !board.value || this.#isSending || replica.tick < this.#freeAt) return;
    const heading = [...new Map([...this.#tapped, ...this.#held]).values()].reduce(plus, STILL);
    this.#tapped.clear();
    const way = { x: Math.sign(heading.x), y: Math.sign(heading.y) };
    const next = same(way, STILL) ? undefined : this.#nextMove(board.value, entity, way);
    if (next) attempt(this.#move(next.to, next.ticks));
  }

  #nextMove(
    board: Board,
    entity: Entity,
    way: Point,
  ): { to: Destination; ticks: number } | undefined {
    const { cell, position } = entity;
    const cellsPerTick = this.speed.value / this.#tickRate;
    if (position) {
      const ticks = Math.ceil(GLIDE_SECONDS * this.#tickRate);
      const distance = (ticks * cellsPerTick) / (board.grid.terrainAt(cell)?.cost ?? 1);
      return { to: { case: "position", value: glide(board, position, way, distance) }, ticks };
    }
    const legal = board.steps(cell).filter((step) => board.allows(cell, step));
    const step = this.#steering.choose(board.layout, way, legal);
    if (!step) return undefined;
    const ticks = Math.max(1, Math.round(board.costOf(step) / cellsPerTick));
    return { to: { case: "cell", value: step.to }, ticks };
  }

  async #move(to: Destination, ticks: number): Promise<void> {
    const session = this.#session;
    const due = session.replica.tick + BigInt(ticks);
    this.#isSending = true;
    try {
      const value = { id: this.id.value, to, ticks };
      const outcome = await session.send([{ kind: { case: "movePlayer", value } }]);
      const shown = (outcome?.tick ?? 0n) + 1n;
      this.#freeAt = shown > due ? shown : due;
    } catch (error) {
      // Too soon for a token's speed, or into a wall that has just been built: the next tick tries again.
      const { code } = ConnectError.from(error);
      if (code === Code.NotFound && session.canEdit.value) this.id.value = undefined;
      else if (code !== Code.FailedPrecondition && code !== Code.Unavailable) throw error;
    } finally {
      this.#isSending = false;
    }
  }

  /** A token's player is the game's to remove. */
  async #depart(): Promise<void> {
    const id = this.id.peek();
    if (id === undefined || !this.#session.canEdit.peek()) return;
    this.id.value = undefined;
    await depart(this.#session.worldId, id, this.#key);
  }
}
