import type { Entity, Move, Point } from "../entity.js";
import type { Replica } from "../replica.js";
import { RenderClock, type RenderClockOptions } from "./clock.js";
import {
  ABOUT_TURN_MS,
  facingOf,
  Leg,
  looksAlongItsMove,
  type Pose,
  type Projection,
  spotOf,
  standing,
} from "./leg.js";
import { Predictor } from "./predictor.js";

export interface MotionOptions extends RenderClockOptions {
  /**
   * The default is the centre of the entity's body, in cells. Give your own for pixels, and for
   * isometric, staggered or hex maps.
   */
  project?: Projection;
}

function centre(at: Point, { position, size }: Entity): Point {
  const offset = (position ? 0 : 0.5) + Math.max(size - 1, 0) / 2;
  return { x: at.x + offset, y: at.y + offset };
}

/** Says where to draw each entity of a replica, at any moment between its frames. */
export class Motion {
  readonly clock: RenderClock;
  readonly #project: Projection;
  /** For each entity that has moved: the leg on show, and those that the clock has yet to reach. */
  readonly #legs = new WeakMap<Entity, Leg[]>();
  readonly #predictors = new Map<bigint, Predictor>();
  #replica: Replica | undefined;
  #restAt = 0;
  #dueUs: bigint | undefined;
  #periodUs = 0;

  constructor({ project = centre, ...options }: MotionOptions = {}) {
    this.clock = new RenderClock(options);
    this.#project = project;
  }

  /** Call this once for each tick, as soon as the replica has it. */
  update(replica: Replica, now = performance.now()): void {
    this.#replica = replica;
    if (replica.changes.keyframe !== undefined) {
      this.clock.reset();
      this.#restAt = 0;
    }
    this.#learnTickRate(replica.timing?.dueUs);
    this.clock.arrive(Number(replica.tick), now);
    const time = this.clock.time(now);
    const { entered, moved, updated } = replica.changes;
    for (const entity of entered) if (entity.move) this.#addLeg(entity, entity.move, time);
    for (const entity of moved) if (entity.move) this.#addLeg(entity, entity.move, time);
    for (const entity of updated) this.#addUpdate(entity, Number(replica.tick), time);
    for (const predictor of this.#predictors.values()) predictor.update(replica, now);
  }

  pose(entity: Readonly<Entity>, now = performance.now()): Pose {
    const predicted = this.#predictors.size > 0 && this.#predictors.get(entity.id)?.pose(now);
    if (predicted) return predicted;
    const time = this.clock.time(now);
    let current: Leg | undefined;
    for (const leg of this.#legs.get(entity) ?? []) {
      if (!current || leg.start <= time) current = leg;
    }
    return current?.pose(time) ?? standing(this.#project, entity.position ?? entity.cell, entity);
  }

  /** False if no pose will change before the next tick, so that you need not draw again. */
  isMoving(now = performance.now()): boolean {
    return (
      (this.clock.isRunning(now) && this.clock.time(now) < this.#restAt) ||
      [...this.#predictors.values()].some((predictor) => predictor.isMoving(now))
    );
  }

  /** From now on, `pose` gives this player as it is predicted. */
  predict(id: bigint, now = performance.now()): Predictor {
    let predictor = this.#predictors.get(id);
    if (predictor) return predictor;
    this.#predictors.set(id, (predictor = new Predictor(id, this.clock, this.#project)));
    if (this.#replica) predictor.update(this.#replica, now);
    return predictor;
  }

  stopPredicting(id: bigint): void {
    this.#predictors.delete(id);
  }

  /** The timer's schedule gives the rate, once two gaps agree. A lone gap may be a pause. */
  #learnTickRate(dueUs: bigint | undefined): void {
    const periodUs = dueUs && this.#dueUs ? Number(dueUs - this.#dueUs) : 0;
    if (periodUs > 0 && Math.abs(periodUs - this.#periodUs) <= 1) {
      this.clock.tickRate = 1e6 / periodUs;
    }
    this.#dueUs = dueUs;
    this.#periodUs = periodUs;
  }

  /** A turn or a new size shows from this tick on, and a move under way keeps its pace. */
  #addUpdate(entity: Entity, tick: number, time: number): void {
    const to = entity.position ?? entity.cell;
    const ticks = entity.move ? Math.max(entity.move.startTick + entity.move.ticks - tick, 0) : 0;
    if (!this.#legs.has(entity)) return;
    this.#addLeg(entity, { from: to, to, startTick: tick, ticks }, time);
  }

  #addLeg(entity: Entity, move: Move, time: number): void {
    let legs = this.#legs.get(entity);
    if (!legs) this.#legs.set(entity, (legs = []));
    while ((legs[1]?.start ?? Infinity) <= time) legs.shift();
    const project = this.#project;
    // A move may cut the one before it short, so it starts from wherever that one had got to.
    const from = legs.at(-1)?.pose(move.startTick) ?? standing(project, move.from, entity);
    const to = spotOf(project, move.to, entity);
    const aboutTurn = (ABOUT_TURN_MS * this.clock.tickRate) / 1000;
    const looksAhead = move.ticks > 0 && looksAlongItsMove(entity);
    const facing = looksAhead ? undefined : facingOf(project, entity);
    const leg = new Leg(from, to, move.startTick, move.ticks, aboutTurn, facing);
    legs.push(leg);
    this.#restAt = Math.max(this.#restAt, leg.end);
  }
}
