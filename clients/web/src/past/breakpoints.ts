import { create, equals } from "@bufbuild/protobuf";
import { BreakpointSchema } from "@prowl/client/v1";
import type { Breakpoint, BreakpointHit } from "@prowl/client/v1";
import { Clock } from "@prowl/client/v1";
import { effect, untracked } from "@preact/signals";

import { repeat } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import type { Timeline } from "./timeline.js";

const WATCH_MS = 200;

export function breakpointOf(on: Breakpoint["on"], entityId?: bigint, brain = ""): Breakpoint {
  return create(BreakpointSchema, { on, entityId, brain });
}

/** As it follows its subject, such as "enters the state hunt". */
export function deedOf({ on }: Breakpoint, nodeText?: string): string {
  if (on.case === "node") return `reaches ${nodeText ?? `node ${on.value}`}`;
  if (on.case === "state") return `enters the state ${on.value}`;
  if (on.case === "act") return on.value ? `starts the act ${on.value}` : "starts any act";
  return "gets stuck";
}

export function subjectOf({ entityId, brain }: Breakpoint): string {
  if (entityId !== undefined) return `${brain || "entity"} ${entityId}`;
  return brain ? `any ${brain}` : "anyone";
}

/** A world's breakpoints. They are the server's, so every viewer of the world has the same. */
export class Breakpoints {
  readonly #session: Session;
  readonly #timeline: Timeline;

  /** `onHit` is told once of each. */
  constructor(session: Session, timeline: Timeline, onHit: (hit: BreakpointHit) => void) {
    this.#session = session;
    this.#timeline = timeline;
    let toldOf: bigint | undefined;
    const stop = effect(() => {
      const { hit } = this;
      if (hit && hit.tick !== toldOf) untracked(() => onHit(hit));
      toldOf = hit?.tick;
    });
    session.closed.addEventListener("abort", stop);

    // No frame says that the world has paused, but their absence hints at it.
    let frames = 0;
    repeat(WATCH_MS, session.closed, async () => {
      const isSilent = frames === session.frames.peek();
      frames = session.frames.peek();
      if (isSilent && session.isTicking && this.all.length > 0) await session.refresh();
    });
  }

  get all(): readonly Breakpoint[] {
    return this.#timeline.told.value?.breakpoints ?? [];
  }

  /** Of the latest tick. */
  get hit(): BreakpointHit | undefined {
    return this.#timeline.told.value?.hit;
  }

  get canSet(): boolean {
    return this.#session.canEdit.value && this.#session.world.value?.clock !== Clock.STEPPED;
  }

  add(breakpoint: Breakpoint): Promise<void> {
    return this.#change([breakpoint], [breakpoint]);
  }

  remove(breakpoints: readonly Breakpoint[]): Promise<void> {
    return this.#change(breakpoints, []);
  }

  /** It starts from the server's list, which someone else may have changed since the last poll. */
  async #change(removed: readonly Breakpoint[], added: Breakpoint[]): Promise<void> {
    const { client, worldId } = this.#session;
    const current = (await client.debug.getTimeline({ worldId })).breakpoints;
    const kept = current.filter(
      (each) => !removed.some((gone) => equals(BreakpointSchema, each, gone)),
    );
    await client.debug.setBreakpoints({ worldId, breakpoints: [...kept, ...added] });
    await this.#timeline.poll();
  }
}
