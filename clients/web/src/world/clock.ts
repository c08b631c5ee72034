import { clamp } from "../map/point.js";

/** How much of a frame's lateness moves the clock. The rest is taken for jitter. */
const CORRECTION = 0.15;

/** The time to draw, in ticks with fractions. It never runs more than a tick past the last frame. */
export class DrawingClock {
  #tick = 0;
  #began = -Infinity;
  #periodMs = 1;

  arrive(tick: number, periodMs: number, now: number): void {
    const expected = this.#began + (tick - this.#tick) * periodMs;
    const isSteady = Math.abs(now - expected) < periodMs;
    this.#began = isSteady ? expected + (now - expected) * CORRECTION : now;
    this.#tick = tick;
    this.#periodMs = periodMs;
  }

  time(now: number): number {
    return this.#tick + clamp((now - this.#began) / this.#periodMs, 0, 1);
  }

  isRunning(now: number): boolean {
    return now < this.#began + this.#periodMs;
  }
}
