import { Motion } from "@prowl/client";
import type { Entity, Pose, Replica } from "@prowl/client";
import type { World } from "@prowl/client/v1";

import type { Board } from "../map/board.js";

/** The instant that one picture shows. */
export interface Moment {
  /** In ticks, with fractions. */
  readonly tick: number;
  /** Where an entity is on the plane, and the way that it faces there. */
  pose(entity: Entity): Pose;
}

/** The library's render clock, with its poses on the board's plane. */
export class DrawingClock {
  readonly motion: Motion;
  #wasMoving = false;

  constructor(board: () => Board | undefined) {
    this.motion = new Motion({ project: (at, entity) => board()?.spotOf(entity, at) ?? at });
  }

  /** Says whether anyone may now be drawn in another pose than before this tick. */
  arrive(replica: Replica, world: World | undefined): boolean {
    if (world) this.motion.clock.tickRate = world.tickRate * (world.timeScale || 1);
    const now = performance.now();
    this.motion.update(replica, now);
    // The clock can jump past the end of a move that the picture still shows half done.
    const wasMoving = this.#wasMoving;
    this.#wasMoving = this.motion.isMoving(now);
    return wasMoving || this.#wasMoving;
  }

  time(now: number): Moment {
    return { tick: this.motion.clock.time(now), pose: (entity) => this.motion.pose(entity, now) };
  }

  /** Whether anyone is still on the move in the picture. */
  isRunning(now: number): boolean {
    return this.motion.isMoving(now);
  }
}
