import { effect, untracked } from "@preact/signals";

import type { Desk } from "../desk.js";
import { levelOf } from "../map/point.js";
import type { Point } from "../map/point.js";
import type { Session } from "./session.js";

interface Whereabouts {
  id: bigint;
  cell: Point;
}

/**
 * Goes to an entity's level when it is new, and when it leaves the level on show. So the user can
 * look at another level meanwhile, and is left in peace there.
 */
function keepUpWith(session: Session, find: () => Whereabouts | undefined): void {
  let last: Whereabouts | undefined;
  const stop = effect(() => {
    const now = session.frames.value > 0 ? find() : undefined;
    const before = last;
    // A replica changes its entities in place.
    last = now && { id: now.id, cell: now.cell };
    if (!now) return;
    untracked(() => {
      const shown = session.level.value;
      const hasLeft = before?.id !== now.id || levelOf(before.cell) === shown;
      if (hasLeft && levelOf(now.cell) !== shown) session.showCell(now.cell);
    });
  });
  session.closed.addEventListener("abort", stop);
}

/** Makes the view follow the user's player from level to level, and the NPC that is being inspected. */
export function followOnStairs({ session, tools, toolName }: Desk): void {
  keepUpWith(session, () => tools.play.entity);
  keepUpWith(session, () => {
    if (toolName.value !== "inspect") return undefined;
    if (tools.inspect.entity) return tools.inspect.entity;
    // In a crowded world, only its explanation says where it has gone.
    const { id, cell } = tools.inspect.explanation.value?.entity ?? {};
    return id !== undefined && cell ? { id, cell } : undefined;
  });
}
