import type { Entity, Point } from "../entity.js";
import { type Grid, onOneLevel, unpackCell } from "../grid.js";
import type { Replica } from "../replica.js";
import type { RenderClock } from "./clock.js";
import {
  ABOUT_TURN_MS,
  facingOf,
  Leg,
  type Pose,
  type Projection,
  spotOf,
  standing,
} from "./leg.js";

const CORRECTION_MS = 120;
/** A move that begins this soon after the last has ended counts as following it at once. */
const SEAM_MS = 40;
/** The player stops once the oldest move that no frame has confirmed is this old. */
const MOST_AHEAD_MS = 1500;
/** Frames carry positions with 32 bits. */
const SAME_PLACE = 1e-4;

/** Takes the `tick` of the outcome if the server accepted the move, and otherwise undefined. */
export type Settle = (acceptedAt: bigint | undefined, now?: number) => void;

interface Guess {
  readonly to: Point;
  readonly madeAt: number;
  acceptedAt?: bigint;
}

/**
 * Shows the moves of the user's own player before the server has confirmed them, and takes back
 * those that it refuses. `Motion.predict` makes one. It sends nothing; `Player` does that.
 */
export class Predictor {
  readonly #clock: RenderClock;
  readonly #project: Projection;
  #replica: Replica | undefined;
  #epoch = "";
  #guesses: Guess[] = [];
  /** Where the leg on show ends, as a cell or a position. */
  #goal: Point | undefined;
  #leg: Leg | undefined;
  /** Where the player was before its guesses. */
  #base: Point | undefined;

  constructor(
    readonly id: bigint,
    clock: RenderClock,
    project: Projection,
  ) {
    this.#clock = clock;
    this.#project = project;
  }

  /** Undefined while the replica does not have it. */
  get entity(): Readonly<Entity> | undefined {
    return this.#replica?.entities.get(this.id);
  }

  get grid(): Grid | undefined {
    return this.#replica?.grid;
  }

  /** Ticks per real second. */
  get tickRate(): number {
    return this.#clock.tickRate;
  }

  /** The cell, or in a continuous world the position, from which its next move starts. */
  get at(): Point | undefined {
    return this.#goal;
  }

  /** When the move on show ends. */
  get freeAt(): number {
    return this.#leg ? this.#leg.start + this.#leg.duration : -Infinity;
  }

  /** Whether it is in the world, has finished its move, and is not too far ahead of the server. */
  isReady(now = performance.now()): boolean {
    const mostAheadMs = Math.max(MOST_AHEAD_MS, this.#msOf(3));
    const aheadMs = now - (this.#guesses[0]?.madeAt ?? now);
    return this.#goal !== undefined && now >= this.freeAt && aheadMs < mostAheadMs;
  }

  /** Begins a move that takes so many ticks. Call the result once the server has answered. */
  move(to: Point, ticks: number, now = performance.now()): Settle {
    const guess: Guess = { to: unpackCell(to), madeAt: now };
    this.#guesses.push(guess);
    const start = now >= this.freeAt && now - this.freeAt < SEAM_MS ? this.freeAt : now;
    this.#head(guess.to, start, this.#msOf(ticks), ABOUT_TURN_MS);
    return (acceptedAt, answeredAt = performance.now()) => {
      const index = this.#guesses.indexOf(guess);
      if (index < 0) return;
      guess.acceptedAt = acceptedAt;
      // The moves after a refused one began where it would have ended.
      if (acceptedAt === undefined) this.#guesses.length = index;
      this.#reconcile(answeredAt, acceptedAt === undefined);
    };
  }

  /** `Motion.update` calls this. */
  update(replica: Replica, now: number): void {
    this.#replica = replica;
    const { entity } = this;
    if (!entity || replica.epoch !== this.#epoch) this.#guesses = [];
    if (!entity) this.#goal = this.#leg = undefined;
    this.#epoch = replica.epoch;
    this.#reconcile(now, false);
    if (entity && replica.changes.updated.includes(entity)) this.#takeFacing(entity, now);
  }

  pose(now: number): Pose | undefined {
    return this.#leg?.pose(now);
  }

  isMoving(now: number): boolean {
    return now < (this.#leg?.end ?? -Infinity);
  }

  /** Forgets the moves that the replica shows, and heads for where the rest lead. */
  #reconcile(now: number, isRefusal: boolean): void {
    const { entity } = this;
    if (!entity) return;
    const tick = this.#replica?.tick ?? 0n;
    const shown = entity.position ?? entity.cell;
    for (const { to, acceptedAt = tick } of this.#guesses) if (acceptedAt < tick) this.#base = to;
    this.#guesses = this.#guesses.filter(({ acceptedAt = tick }) => acceptedAt >= tick);
    const due = this.#guesses.at(-1)?.to ?? shown;
    if (isSame(due, this.#goal)) return;
    if (isRefusal && (this.#guesses.length > 0 || isSame(due, this.#base))) {
      this.#head(due, now, CORRECTION_MS, Infinity);
    } else {
      // The game has moved the player, so it is shown as the game said: 0 ticks is a jump.
      this.#base = due;
      this.#head(due, now, this.#msOf(entity.move?.ticks ?? 0), ABOUT_TURN_MS);
    }
  }

  /** The game has turned the player. One that is walking keeps to its own way. */
  #takeFacing(entity: Readonly<Entity>, now: number): void {
    if (!this.#goal || this.#guesses.length > 0 || now < this.freeAt) return;
    this.#head(this.#goal, now, 0, ABOUT_TURN_MS, facingOf(this.#project, entity));
  }

  #msOf(ticks: number): number {
    return (ticks * 1000) / this.#clock.tickRate;
  }

  #head(to: Point, start: number, durationMs: number, aboutTurnMs: number, facing?: number): void {
    const { entity } = this;
    if (!entity) return;
    const end = spotOf(this.#project, to, entity);
    const from = this.#leg?.pose(start) ?? standing(this.#project, to, entity);
    this.#goal = to;
    this.#leg = new Leg(from, end, start, this.#leg ? durationMs : 0, aboutTurnMs, facing);
  }
}

function isSame(a: Point, b: Point | undefined): boolean {
  return b !== undefined && onOneLevel(a, b) && Math.hypot(a.x - b.x, a.y - b.y) < SAME_PLACE;
}
