import { Code, ConnectError, inputs, stepCost } from "@prowl/client";
import type { Entity, Player as Walker } from "@prowl/client";
import { EntityKind, EventKind } from "@prowl/client/v1";
import type { Link } from "@prowl/client/v1";
import { effect, signal, untracked } from "@preact/signals";

import { actionColor } from "../draw/colors.js";
import { radiusOf } from "../draw/figures.js";
import type { Pen } from "../draw/pen.js";
import type { Board } from "../map/board.js";
import { levelOf, plus, same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { glide, Steering } from "../map/steering.js";
import { attempt } from "../notices.js";
import { key } from "../world/access.js";
import type { Moment } from "../world/clock.js";
import { depart } from "../world/departures.js";
import { freshIds } from "../world/ids.js";
import { isOutage } from "../world/outage.js";
import { coalesced } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import type { Tool } from "./tool.js";

const GLIDE_SECONDS = 0.1;
const FLASH_SECONDS = 0.5;
const STILL = { x: 0, y: 0 };

/** How the server refuses a token's move that comes too soon. */
const TOO_FAST = /too fast: at ([\d.]+) cells a second/;

/**
 * The user's own player. Its steps are drawn before the server has confirmed them. They keep the
 * world's time, so a pause holds it too.
 */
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
  #walker: { id: bigint; predicted: Walker } | undefined;
  #nextStep: ReturnType<typeof setTimeout> | undefined;
  /** The speed of a token's entity, once the server has said what that is. */
  #mostSpeed = Infinity;
  /** In a world that is not ticking: the tick at which the latest step ends. */
  #freeAt = 0n;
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
      clearTimeout(this.#nextStep);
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
    if (this.id.value !== undefined) await this.#put(cell);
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
    await this.#put(end);
    // A crowded world is followed only on the level on show, so no frame would tell where it went.
    if (this.#session.replica.area && this.#session.canEdit.value) this.#session.showCell(end);
  }

  /** A thread to each hunter, and a ripple for the latest blow. */
  drawDanger(pen: Pen, time: Moment): void {
    const { entity } = this;
    if (!entity || !pen.board.has(time.pose(entity))) return;
    const at = pen.view.toPixel(time.pose(entity));
    for (const hunter of this.hunters
      .filter((each) => pen.board.has(time.pose(each)))
      .slice(0, 20)) {
      const from = pen.view.toPixel(time.pose(hunter));
      pen.line([from, at], `${actionColor(hunter.action)}60`, 1, [2, 5]);
    }
    if (!this.#lastBlow) return;
    const age = (time.tick - this.#lastBlow.tick) / (FLASH_SECONDS * this.#tickRate);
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

  get #predicted(): Walker | undefined {
    const { client, worldId, clock } = this.#session;
    const id = this.id.peek();
    if (id === this.#walker?.id) return this.#walker?.predicted;
    if (this.#walker) clock.motion.stopPredicting(this.#walker.id);
    this.#walker =
      id === undefined ? id : { id, predicted: client.player(worldId, id, clock.motion) };
    return this.#walker?.predicted;
  }

  #steer(): void {
    const { replica, board, isTicking } = this.#session;
    const { entity } = this;
    const walker = this.#predicted;
    if (!entity || !board.value || !walker?.at) return;
    clearTimeout(this.#nextStep);
    if (!walker.isReady) {
      // One that is too far ahead of the server waits for a frame instead.
      const restMs = walker.freeAt - performance.now();
      if (restMs > 0) this.#nextStep = setTimeout(() => this.#steer(), Math.ceil(restMs));
      return;
    }
    if (!isTicking && replica.tick < this.#freeAt) return;
    const heading = [...new Map([...this.#tapped, ...this.#held]).values()].reduce(plus, STILL);
    this.#tapped.clear();
    const way = { x: Math.sign(heading.x), y: Math.sign(heading.y) };
    const level = board.value.on(levelOf(walker.at));
    const next = same(way, STILL) ? undefined : this.#nextMove(level, entity, walker.at, way);
    if (!next) return;
    this.#freeAt = replica.tick + BigInt(next.ticks);
    attempt(walker.moveTo(next.to, next.ticks).then((error) => error && this.#onRefusal(error)));
    this.#steer();
  }

  #nextMove(
    board: Board,
    entity: Entity,
    from: Point,
    way: Point,
  ): { to: Point; ticks: number } | undefined {
    const cell = { x: Math.floor(from.x), y: Math.floor(from.y), z: from.z };
    const cellsPerTick = Math.min(this.speed.value, this.#mostSpeed) / this.#tickRate;
    if (entity.position) {
      const ticks = Math.ceil(GLIDE_SECONDS * this.#tickRate);
      const distance = (ticks * cellsPerTick) / (board.terrainAt(cell)?.cost ?? 1);
      return { to: glide(board, from, way, distance), ticks };
    }
    // The server checks only terrain when a key, not a token, moves a player.
    const costTo = (to: Point): number => stepCost(board.grid, cell, to, entity) ?? Infinity;
    const legal = board.steps(cell).filter(({ to }) => costTo(to) < Infinity);
    const step = this.#steering.choose(board.layout, way, legal);
    if (!step) return undefined;
    const round = this.#mostSpeed < Infinity ? Math.ceil : Math.round;
    return { to: step.to, ticks: Math.max(1, round(costTo(step.to) / cellsPerTick)) };
  }

  /** Moves it at once, to any distance. */
  async #put(cell: Point): Promise<void> {
    try {
      await this.#session.send([inputs.movePlayer(this.id.value ?? 0n, cell)]);
    } catch (error) {
      this.#onRefusal(ConnectError.from(error));
    }
  }

  /** Too soon for a token's speed, or into a wall that has just been built, is no cause for alarm. */
  #onRefusal(error: ConnectError): void {
    const { code, rawMessage } = error;
    this.#mostSpeed = Number(TOO_FAST.exec(rawMessage)?.[1] ?? this.#mostSpeed);
    if (code === Code.NotFound && this.#session.canEdit.value) this.id.value = undefined;
    else if (code !== Code.FailedPrecondition && !isOutage(error)) throw error;
  }

  /** A token's player is the game's to remove. */
  async #depart(): Promise<void> {
    const id = this.id.peek();
    if (id === undefined || !this.#session.canEdit.peek()) return;
    this.id.value = undefined;
    await depart(this.#session.worldId, id, this.#key);
  }
}
