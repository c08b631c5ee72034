/** How long a late frame keeps the clock back. */
const MEMORY_MS = 2000;
const FEWEST_ARRIVALS = 8;
const MOST_ARRIVALS = 256;
/** The clock runs at most this much faster or slower than the world, until it is where it should be. */
const MOST_SKEW = 0.15;
const SETTLING_MS = 500;
/** Further behind than this, it jumps ahead. */
const MOST_BEHIND_MS = 500;
/** A server is taken to be slow if its ticks come this much further apart than they should. */
const SLOW_PACE = 1.1;

export interface RenderClockOptions {
  /** Ticks per second of real time. The default is 20. */
  tickRate?: number;
  /** The most that it waits for late frames. The default is 250. */
  maxDelayMs?: number;
}

interface Arrival {
  readonly tick: number;
  readonly at: number;
}

/**
 * The time to draw, in ticks with fractions. It runs evenly, just behind the slowest of the recent
 * frames, and stops at the end of the latest tick that has arrived.
 */
export class RenderClock {
  tickRate: number;
  readonly #maxDelayMs: number;
  #arrivals: Arrival[] = [];
  #limit = 0;
  #setAt = 0;
  #setTo = 0;
  #ticksPerMs = 0;

  constructor({ tickRate = 20, maxDelayMs = 250 }: RenderClockOptions = {}) {
    if (!(tickRate > 0)) throw new RangeError(`tickRate is ${tickRate}, but must be above 0`);
    if (!(maxDelayMs >= 0))
      throw new RangeError(`maxDelayMs is ${maxDelayMs}, but must be 0 or more`);
    this.tickRate = tickRate;
    this.#maxDelayMs = maxDelayMs;
  }

  /** Notes that a tick's frame has come. All times are in milliseconds, on one steady clock. */
  arrive(tick: number, now: number): void {
    const followsOn = tick === this.#limit && this.#arrivals.length > 0;
    if (!followsOn) this.reset();
    const time = this.time(now);
    this.#remember({ tick, at: now });
    const periodMs = this.#periodMs();
    const wanted = tick - this.#delayMs(tick, now, periodMs) / periodMs;
    const behindMs = (wanted - time) * periodMs;
    const jumps = !followsOn || behindMs > MOST_BEHIND_MS;
    const skew = jumps ? 0 : behindMs / Math.max(SETTLING_MS, 2 * periodMs);
    this.#limit = tick + 1;
    this.#setAt = now;
    this.#setTo = jumps ? wanted : time;
    this.#ticksPerMs = (1 + Math.min(Math.max(skew, -MOST_SKEW), MOST_SKEW)) / periodMs;
  }

  /** Makes the next frame set the clock anew, as a keyframe should. */
  reset(): void {
    this.#arrivals = [];
  }

  time(now: number): number {
    return Math.min(this.#setTo + Math.max(now - this.#setAt, 0) * this.#ticksPerMs, this.#limit);
  }

  /** False while it waits for a frame, as in a paused world. */
  isRunning(now: number): boolean {
    return this.time(now) < this.#limit;
  }

  #remember(arrival: Arrival): void {
    const arrivals = this.#arrivals;
    arrivals.push(arrival);
    const isOld = () => arrival.at - (arrivals[0] ?? arrival).at > MEMORY_MS;
    while (arrivals.length > MOST_ARRIVALS || (arrivals.length > FEWEST_ARRIVALS && isOld())) {
      arrivals.shift();
    }
  }

  /** A server that cannot keep its pace is shown at the pace that it keeps. One gap may be a pause. */
  #periodMs(): number {
    const dueMs = 1000 / this.tickRate;
    const gaps = this.#arrivals.slice(1).map(({ at }, i) => at - (this.#arrivals[i]?.at ?? at));
    const spanMs = gaps.reduce((sum, gap) => sum + gap, 0) - Math.max(0, ...gaps);
    const isKnown = spanMs > MEMORY_MS / 2 || this.#arrivals.length === MOST_ARRIVALS;
    const keptMs = isKnown ? spanMs / (gaps.length - 1) : dueMs;
    return keptMs > dueMs * SLOW_PACE ? keptMs : dueMs;
  }

  /** How much later this frame would be if it were the slowest, and a margin for a slower one. */
  #delayMs(tick: number, now: number, periodMs: number): number {
    const lateness = this.#arrivals.map((each) => each.at + (tick - each.tick) * periodMs - now);
    const slowest = Math.max(...lateness);
    const marginMs = Math.min((slowest - Math.min(...lateness)) / 4, periodMs / 2);
    return Math.min(slowest + marginMs, this.#maxDelayMs);
  }
}
