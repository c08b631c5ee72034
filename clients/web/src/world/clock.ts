import { clamp } from "../map/point.js";

/** How much of a frame's lateness moves the clock. The rest is taken for jitter. */
const CORRECTION = 0.15;
/** A gap of more periods than this is a pause, and not a slow tick. */
const SLOWEST = 6;

/** The time to draw, in ticks with fractions. It never runs more than a tick past the last frame. */
export class DrawingClock {
  #tick = 0;
  #began = -Infinity;
  #periodMs = 1;
  #arrived = -Infinity;
  #usualGapMs = 0;

  /** A server that cannot keep its pace is shown at the pace that it keeps. */
  arrive(tick: number, dueEveryMs: number, now: number): void {
    const gap = now - this.#arrived;
    const isPause = gap > dueEveryMs * SLOWEST;
    this.#usualGapMs = isPause ? 0 : this.#usualGapMs + (gap - this.#usualGapMs) * CORRECTION;
    this.#arrived = now;
    const periodMs = Math.max(dueEveryMs, this.#usualGapMs);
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
