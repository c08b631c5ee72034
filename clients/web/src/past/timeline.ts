import { Code, Replica } from "@prowl/client";
import type { Entity, GetTimelineResponse } from "@prowl/client/v1";
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { Board } from "../map/board.js";
import { clamp } from "../map/point.js";
import type { Rect } from "../map/point.js";
import { messageOf, notify } from "../notices.js";
import type { Moment } from "../world/clock.js";
import { hasCode, isOutage, PATIENCE } from "../world/outage.js";
import { coalesced, repeat } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import { momentOf } from "./poses.js";
import { Zoom } from "./zoom.js";
import type { Span } from "./zoom.js";

const PLAY_MS = 30;

/** The world at the end of a past tick. */
interface Still {
  replica: Replica;
  board: Board;
  moment: Moment;
  area: Rect | undefined;
}

/** The ticks that the server keeps of a world, and the one of them that is on show, if any. */
export class Timeline {
  /** What the server last said of them. */
  readonly told = signal<GetTimelineResponse | undefined>(undefined);
  /** The past tick that the user has asked for. Undefined in the present. */
  readonly tick = signal<number | undefined>(undefined);
  /** It follows `tick` as soon as the server has sent that. */
  readonly still = signal<Still | undefined>(undefined);
  /** The ground that is on show, past or present. */
  readonly board = computed(
    () => this.still.value?.board.on(this.#session.level.value) ?? this.#session.board.value,
  );
  readonly zoom = new Zoom();

  readonly #session: Session;
  readonly #playing = signal<{ from: number; since: number } | undefined>(undefined);
  /** Whether the oldest ticks are being forgotten as new ones run. */
  #slides = false;
  #epoch: string | undefined;

  /** `opening` is a tick to go to, once the world is known. */
  constructor(session: Session, opening: number | undefined) {
    this.#session = session;
    const stops = [
      effect(() => {
        const world = session.world.value;
        if (!world || !this.isOffered) return;
        untracked(() => {
          if (world.epoch !== this.#epoch) this.#startAnew(world.epoch);
          void this.poll();
        });
      }),
      effect(() => {
        if (opening === undefined || !this.told.value || !session.board.value) return;
        const tick = opening;
        opening = undefined;
        untracked(() => this.goTo(tick));
      }),
    ];
    for (const stop of stops) session.closed.addEventListener("abort", stop);
    repeat(PLAY_MS, session.closed, () => this.#keepUp());
  }

  /** A player's token is told nothing of the past. */
  get isOffered(): boolean {
    const role = this.#session.role.value;
    return role !== undefined && role.name !== "player";
  }

  get isPlaying(): boolean {
    return this.#playing.value !== undefined;
  }

  /** Whether the map still shows another tick than the one that was asked for. */
  get isBehind(): boolean {
    const [tick, still] = [this.tick.value, this.still.value];
    if (tick === undefined || !still) return tick !== undefined;
    // While it plays, the next tick is always on its way.
    const slack = this.isPlaying ? (this.#session.world.value?.tickRate ?? 0) : 0;
    return Math.abs(tick - Number(still.replica.tick)) > slack;
  }

  /** Those that are on show, past or present. */
  get replica(): Replica {
    return this.still.value?.replica ?? this.#session.replica;
  }

  /** Where they are drawn. */
  time(now: number): Moment {
    return this.still.value?.moment ?? this.#session.clock.time(now);
  }

  /** It moves on with the frames, and not only with each poll. */
  get span(): Span | undefined {
    const ticks = this.told.value?.ticks;
    if (!ticks) return undefined;
    const ahead = Math.max(0, Number(this.#session.replica.tick - ticks.last));
    return {
      first: Number(ticks.first) + (this.#slides ? ahead : 0),
      last: Number(ticks.last) + ahead,
    };
  }

  readonly poll = coalesced(async () => {
    const { client, worldId } = this.#session;
    // The session reports failures, since its own calls meet them too.
    const told = await client.debug.getTimeline({ worldId }, PATIENCE).catch(() => undefined);
    if (!told) return;
    const [before, now] = [this.told.peek()?.ticks, told.ticks];
    if (before && now && now.last !== before.last) this.#slides = now.first > before.first;
    this.told.value = told;
  });

  goTo(tick: number): void {
    this.#playing.value = undefined;
    this.#seek(tick);
  }

  /** From the tick that is on show. Going past the latest returns to the present. */
  stepBy(ticks: number): void {
    const { span } = this;
    if (!span) return;
    const tick = (this.tick.value ?? span.last) + ticks;
    if (tick > span.last) this.goToPresent();
    else this.goTo(tick);
  }

  goToPresent(): void {
    batch(() => {
      this.#playing.value = this.tick.value = this.still.value = undefined;
      this.zoom.showPresent();
    });
  }

  /** Plays the past at the world's own speed, or stops that. From the present it plays all of it. */
  togglePlaying(): void {
    const { span } = this;
    const tick = this.tick.value;
    if (this.isPlaying || !span) {
      this.#playing.value = undefined;
      return;
    }
    const from = tick === undefined || tick >= span.last ? span.first : tick;
    this.#playing.value = { from, since: performance.now() };
  }

  #seek(tick: number): void {
    const { span } = this;
    if (!span) return;
    this.tick.value = clamp(Math.round(tick), span.first, span.last);
    this.zoom.show(this.tick.value, span);
    void this.#fetch();
  }

  #startAnew(epoch: string): void {
    this.#epoch = epoch;
    this.#slides = false;
    this.told.value = undefined;
    this.goToPresent();
  }

  #keepUp(): void {
    const [playing, still, world] = [this.#playing.peek(), this.still.peek(), this.#session.world];
    if (still && !this.#isOfView(still)) void this.#fetch();
    if (!playing || !world.value) return;
    const perMs = (world.value.tickRate * world.value.timeScale) / 1000;
    const tick = playing.from + (performance.now() - playing.since) * perMs;
    if (tick >= (this.span?.last ?? 0)) this.#playing.value = undefined;
    this.#seek(tick);
  }

  /** In a crowded world, only those where the user looks are fetched. */
  #isOfView({ area }: Still): boolean {
    return JSON.stringify(area) === JSON.stringify(this.#session.replica.area);
  }

  readonly #fetch = coalesced(async () => {
    const [tick, shown, epoch] = [this.tick.peek(), this.still.peek(), this.#epoch];
    if (tick === undefined) return;
    if (shown && Number(shown.replica.tick) === tick && this.#isOfView(shown)) return;
    try {
      const still = await this.#stillOf(tick, shown);
      if (this.tick.peek() !== undefined && epoch === this.#epoch) this.still.value = still;
    } catch (error) {
      if (this.#session.closed.aborted || this.tick.peek() !== tick) return;
      // The world may have run on, and forgotten that tick since the last poll.
      if (hasCode(error, Code.FailedPrecondition)) await this.poll();
      if (tick < (this.span?.first ?? 0)) {
        this.#seek(tick);
      } else {
        this.goToPresent();
        notify("error", messageOf(error), isOutage(error));
      }
    }
  });

  /** A large world takes a while to replay, so this has no deadline. */
  async #stillOf(tick: number, shown: Still | undefined): Promise<Still | undefined> {
    const { client, worldId, closed, board } = this.#session;
    const { area } = this.#session.replica;
    const request = { worldId, tick: BigInt(tick), area, knownRevision: shown?.replica.revision };
    const replica = new Replica();
    const entities: Entity[][] = [];
    for await (const { frame } of client.debug.getPastFrame(request, { signal: closed })) {
      if (frame) replica.apply(frame);
      entities.push(frame?.entered ?? []);
    }
    const layout = board.peek()?.layout;
    const ground = replica.grid && layout ? new Board(replica.grid, layout) : shown?.board;
    return (
      ground && { replica, board: ground, moment: momentOf(tick, entities.flat(), ground), area }
    );
  }
}
