import type { Entity, Point } from "../entity.js";

/** How long it takes to turn right round. */
export const ABOUT_TURN_MS = 150;

/** How to draw an entity at one moment. */
export interface Pose extends Point {
  /** In radians, clockwise from the right, since y grows downward. It is 0 until the first move. */
  readonly facing: number;
  readonly moving: boolean;
}

/** Gives the point at which to draw an entity that is in a cell, or at a position. */
export type Projection = (at: Point, entity: Readonly<Entity>) => Point;

/** A straight stretch on the screen, with the turn at its start. Its times have any one unit. */
export class Leg {
  readonly #turn: number;
  readonly #turnTime: number;

  constructor(
    private readonly from: Pose,
    private readonly to: Point,
    readonly start: number,
    readonly duration: number,
    /** With Infinity, it keeps its facing. */
    aboutTurnTime: number,
  ) {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const turns = duration > 0 && aboutTurnTime < Infinity && (dx !== 0 || dy !== 0);
    this.#turn = turns ? wrap(Math.atan2(dy, dx) - from.facing) : 0;
    this.#turnTime = turns ? (Math.abs(this.#turn) / Math.PI) * aboutTurnTime : 0;
  }

  /** When both the move and the turn are over. */
  get end(): number {
    return this.start + Math.max(this.duration, this.#turnTime);
  }

  pose(time: number): Pose {
    const { from, to } = this;
    const done = share(time - this.start, this.duration);
    return {
      x: from.x + (to.x - from.x) * done,
      y: from.y + (to.y - from.y) * done,
      facing: wrap(from.facing + this.#turn * share(time - this.start, this.#turnTime)),
      moving: time >= this.start && done < 1,
    };
  }
}

export function standing({ x, y }: Point): Pose {
  return { x, y, facing: 0, moving: false };
}

function share(elapsed: number, whole: number): number {
  if (elapsed < 0) return 0;
  return elapsed >= whole ? 1 : elapsed / whole;
}

/** Takes an angle that is at most one turn outside -π to π. */
function wrap(angle: number): number {
  if (angle > Math.PI) return angle - 2 * Math.PI;
  return angle <= -Math.PI ? angle + 2 * Math.PI : angle;
}
