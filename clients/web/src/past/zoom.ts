import { signal } from "@preact/signals";

import { clamp } from "../map/point.js";

const FEWEST_TICKS = 20;

export interface Span {
  first: number;
  last: number;
}

/** Which of the ticks that are kept the timeline has room for. */
export class Zoom {
  readonly #ticks = signal(Infinity);
  /** Infinity while it moves on with the present. */
  readonly #last = signal(Infinity);

  get isClose(): boolean {
    return this.#ticks.value < Infinity;
  }

  partOf(kept: Span): Span {
    const ticks = Math.min(Math.round(this.#ticks.value), kept.last - kept.first);
    const last = clamp(this.#last.value, kept.first + ticks, kept.last);
    return { first: last - ticks, last };
  }

  /** The tick `pivot` stays where it is. */
  by(factor: number, pivot: number, kept: Span): void {
    const { first, last } = this.partOf(kept);
    const all = kept.last - kept.first;
    const ticks = Math.max(FEWEST_TICKS, Math.min(this.#ticks.value, all) / factor);
    const after = ((last - clamp(pivot, first, last)) * ticks) / Math.max(1, last - first);
    const end = Math.round(clamp(pivot, first, last) + after);
    this.#ticks.value = ticks < all ? ticks : Infinity;
    this.#last.value = ticks < all && end < kept.last ? end : Infinity;
  }

  /** Moves just far enough to show a past tick, and then stays there. */
  show(tick: number, kept: Span): void {
    const { first, last } = this.partOf(kept);
    if (this.isClose) this.#last.value = clamp(last, tick, tick + last - first);
  }

  showPresent(): void {
    this.#last.value = Infinity;
  }
}
