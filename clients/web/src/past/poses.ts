import type { Entity } from "@prowl/client/v1";

import type { Board } from "../map/board.js";
import { between, minus } from "../map/point.js";
import type { Moment } from "../world/clock.js";

/** The end of a tick, from its keyframe alone: those who are in a step are that far along it. */
export function momentOf(tick: number, entities: Entity[], board: Board): Moment {
  const moves = new Map(entities.map(({ id, move }) => [id, move]));
  return {
    tick: tick + 1,
    pose: (entity) => {
      const to = board.spotOf(entity);
      const move = moves.get(entity.id);
      if (!move?.from || move.ticks === 0) return { ...to, facing: 0, moving: false };
      const from = board.spotOf(entity, move.from);
      const way = minus(to, from);
      const share = Math.min(1, (move.ticks - move.ticksLeft + 1) / move.ticks);
      return { ...between(from, to, share), facing: Math.atan2(way.y, way.x), moving: share < 1 };
    },
  };
}
