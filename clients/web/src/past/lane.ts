import type { Replica } from "@prowl/client";
import { EventKind } from "@prowl/client/v1";
import type { Decision, Event } from "@prowl/client/v1";
import { effect, signal, untracked } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";

import { repeat } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import type { Timeline } from "./timeline.js";

const FILL_MS = 200;

/** A new decision of an entity, or an event with the decision that it had then. */
export interface Mark {
  tick: number;
  /** Undefined once it has left the world. */
  action: string | undefined;
  reason: string;
  targetId: bigint | undefined;
  /** What happened, in words. */
  event: string | undefined;
}

type Mind = Pick<Decision, "action" | "reason" | "targetId">;

function wordsOf({ kind, name }: Event): string {
  const what = (EventKind[kind] as string | undefined) ?? "event";
  const words = what.toLowerCase().replaceAll("_", " ");
  if (words.startsWith("act ")) return `${name} ${words.slice("act ".length)}`;
  return name ? `${words}: ${name}` : words;
}

export function markOf(tick: bigint, mind: Mind | undefined, event?: Event): Mark {
  return {
    tick: Number(tick),
    action: mind?.action,
    reason: mind?.reason ?? "",
    targetId: event?.targetId ?? mind?.targetId,
    event: event && wordsOf(event),
  };
}

export function titleOf({ action, event, targetId }: Mark): string {
  const what = event ?? action ?? "left the world";
  return targetId === undefined ? what : `${what}, target ${targetId}`;
}

const isSame = (a: Mark, b: Mark | undefined): boolean =>
  b !== undefined && a.action === b.action && a.reason === b.reason && a.targetId === b.targetId;

/**
 * The chosen entity's decisions and events. The server replays those from before it was chosen, and
 * the frames bring the rest, so that a world is not run twice for as long as someone watches.
 */
export class Lane {
  /** Oldest first. */
  readonly marks = signal<readonly Mark[]>([]);
  /** Whether the server has yet to send some. */
  readonly isFilling = signal(false);
  /** The first tick that `marks` lacks. */
  readonly #next = signal(0n);

  readonly #session: Session;
  readonly #timeline: Timeline;
  #id: bigint | undefined;
  /** What the frames have brought since the tick `from`, and `marks` cannot yet be joined to. */
  #live = { from: 0n, next: 0n, marks: [] as Mark[] };

  constructor(session: Session, timeline: Timeline, chosen: ReadonlySignal<bigint | undefined>) {
    this.#session = session;
    this.#timeline = timeline;
    let epoch = "";
    const stop = effect(() => {
      const id = session.frames.value > 0 && timeline.isOffered ? chosen.value : undefined;
      const { replica } = session;
      untracked(() => {
        if (id !== this.#id || replica.epoch !== epoch) this.#startAnew(id, replica);
        else if (id !== undefined) this.#follow(id, replica);
        epoch = replica.epoch;
      });
    });
    session.closed.addEventListener("abort", stop);
    // The session reports failures, since its own calls meet them too.
    repeat(FILL_MS, session.closed, () => this.#fill().catch(() => undefined));
  }

  /** The tick from which its decisions are not yet known. */
  get end(): number {
    return this.isFilling.value ? Number(this.#next.value) : Infinity;
  }

  /** The tick of the nearest mark after one, or before it. */
  beside(tick: number, direction: 1 | -1): number | undefined {
    const ticks = this.marks.value.map((mark) => mark.tick);
    return direction > 0
      ? ticks.find((each) => each > tick)
      : ticks.filter((each) => each < tick).at(-1);
  }

  #startAnew(id: bigint | undefined, { tick }: Replica): void {
    this.#id = id;
    this.#next.value = 0n;
    this.#live = { from: tick + 1n, next: tick + 1n, marks: [] };
    this.marks.value = [];
    this.isFilling.value = id !== undefined;
  }

  #follow(id: bigint, { tick, changes, entities, area }: Replica): void {
    const entity = entities.get(id);
    const isOwn = (each: { id: bigint }): boolean => each.id === id;
    const hasLeft = changes.left.some(isOwn);
    if (tick < this.#live.next) return;
    if (tick > this.#live.next || changes.keyframe || (area && !entity && !hasLeft)) {
      this.#live = { from: tick + 1n, next: tick + 1n, marks: [] };
      return;
    }
    const { marks } = this.#live;
    if (hasLeft || changes.decided.some(isOwn) || changes.entered.some(isOwn))
      marks.push(markOf(tick, entity));
    for (const event of changes.events.filter(isOwn)) marks.push(markOf(tick, entity, event));
    this.#live.next++;
    this.#join();
  }

  async #fill(): Promise<void> {
    const { client, worldId, closed } = this.#session;
    const [entityId, { from }] = [this.#id, this.#live];
    const kept = this.#timeline.told.peek();
    // What the server no longer has is skipped.
    if (kept && (kept.ticks?.first ?? from) >= from && this.#next.value < from)
      this.#next.value = from;
    this.#join();
    this.isFilling.value = entityId !== undefined && this.#next.value < from;
    if (!kept || !this.isFilling.peek()) return;

    const before = this.marks.peek();
    const request = { worldId, entityId, fromTick: this.#next.value, toTick: from - 1n };
    const { moments, ticks } = await client.debug.listMoments(request, { signal: closed });
    if (before !== this.marks.peek() || !ticks) return;
    this.#next.value = ticks.last + 1n;
    this.#add(moments.map(({ tick, decision, event }) => markOf(tick, decision, event)));
    await this.#fill();
  }

  #join(): void {
    const { from, next, marks } = this.#live;
    if (this.#next.value < from) return;
    this.#next.value = next;
    this.#live = { from: next, next, marks: [] };
    if (marks.length > 0) this.#add(marks);
  }

  /** Of the decisions from before the timeline begins, the last is kept: it lasts into it. */
  #add(fresh: Mark[]): void {
    const first = this.#timeline.span?.first ?? fresh[0]?.tick ?? 0;
    const all: Mark[] = [];
    let decision: Mark | undefined;
    for (const mark of [...this.marks.peek(), ...fresh]) {
      if (mark.event ? mark.tick < first : isSame(mark, decision)) continue;
      if (!mark.event && mark.tick < first) all.length = 0;
      if (!mark.event) decision = mark;
      all.push(mark);
    }
    this.marks.value = all;
  }
}
