import { Motion } from "@prowl/client";
import type { Entity } from "@prowl/client/v1";

import type { Board } from "../map/board.js";
import { between, levelOf } from "../map/point.js";
import type { Moment } from "../world/clock.js";

/** The end of a tick, from its keyframe alone: those who are in a step are that far along it. */
export function momentOf(tick: number, entities: Entity[], board: Board): Moment {
  const moves = new Map(entities.map(({ id, move }) => [id, move]));
  const atRest = new Motion({ project: (at, entity) => board.spotOf(entity, at) });
  return {
    tick: tick + 1,
    pose: (entity) => {
      const to = atRest.pose(entity);
      const move = moves.get(entity.id);
      if (!move?.from || move.ticks === 0 || move.from.z !== levelOf(to)) return to;
      const from = board.spotOf(entity, move.fromPosition ?? move.from);
      const share = Math.min(1, (move.ticks - move.ticksLeft + 1) / move.ticks);
      return { ...to, ...between(from, to, share), moving: share < 1 };
    },
  };
}
