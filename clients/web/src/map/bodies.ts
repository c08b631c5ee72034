import type { Entity, Replica } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";

import type { Moment } from "../world/clock.js";
import type { Board } from "./board.js";
import { best, length, minus } from "./point.js";
import type { Point } from "./point.js";

/** The body on the board's level that is nearest to a spot, if it is within `slack` of it on the plane. */
export function bodyAt(
  board: Board,
  entities: Iterable<Entity>,
  time: Moment,
  spot: Point,
  slack: number,
): Entity | undefined {
  return best(entities, (entity) => {
    const pose = time.pose(entity);
    if (!board.has(pose)) return -Infinity;
    const gap = length(minus(pose, spot));
    if (gap > board.layout.body(entity.size).span / 2 + slack) return -Infinity;
    // Whoever stands on an object is drawn over it.
    return -gap - (entity.kind === EntityKind.OBJECT ? 0.01 : 0);
  });
}

/** What it is, in a word: an NPC's brain, an object's first tag, or else its kind. */
export function nounOf({ kind, brain, tags }: Pick<Entity, "kind" | "brain" | "tags">): string {
  if (kind === EntityKind.OBJECT) return tags[0] ?? "object";
  return kind === EntityKind.PLAYER ? "player" : brain;
}

/** Such as `tree 7`. */
export function titleOfEntity(id: bigint, { entities }: Replica): string {
  const entity = entities.get(id);
  return `${entity ? nounOf(entity) : "entity"} ${id}`;
}
