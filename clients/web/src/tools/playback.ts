import type { TraceEvent } from "@prowl/client/v1";
import { computed, signal } from "@preact/signals";

import { clamp, nameOf } from "../map/point.js";

const LONGEST_SECONDS = 5;
const SLOWEST_EVENTS_PER_SECOND = 25;

/** A search's trace, played like a film. */
export class Playback {
  /** How many of the events have happened. */
  readonly position = signal(0);
  readonly isPlaying = signal(false);
  /** For each event, the index of the next one of its cell. */
  readonly #replacedAt: number[] = [];
  #request = 0;

  constructor(readonly events: readonly TraceEvent[]) {
    const latest = new Map<string, number>();
    events.forEach(({ cell }, index) => {
      const name = cell ? nameOf(cell) : "";
      const before = latest.get(name);
      if (before !== undefined) this.#replacedAt[before] = index;
      this.#replacedAt[index] = Infinity;
      latest.set(name, index);
    });
    this.position.value = events.length;
  }

  /** The latest event of each cell so far, oldest first. */
  readonly standing = computed(() => {
    const now = this.position.value;
    return this.events.filter((_, index) => index < now && (this.#replacedAt[index] ?? 0) >= now);
  });

  get isOver(): boolean {
    return this.position.value === this.events.length;
  }

  seek(position: number): void {
    this.pause();
    this.position.value = clamp(position, 0, this.events.length);
  }

  play(): void {
    if (this.isOver) this.position.value = 0;
    const perMs = Math.max(SLOWEST_EVENTS_PER_SECOND, this.events.length / LONGEST_SECONDS) / 1000;
    const began = performance.now() - this.position.value / perMs;
    const advance = (): void => {
      this.position.value = Math.min(
        Math.floor((performance.now() - began) * perMs),
        this.events.length,
      );
      this.isPlaying.value = !this.isOver;
      if (!this.isOver) this.#request = requestAnimationFrame(advance);
    };
    this.pause();
    advance();
  }

  pause(): void {
    cancelAnimationFrame(this.#request);
    this.isPlaying.value = false;
  }
}
