import type { World } from "@prowl/client/v1";

import type { View } from "../map/camera.js";
import type { Layout } from "../map/layout.js";
import { middleOf, overlap } from "../map/point.js";
import type { Rect } from "../map/point.js";

/** A world with more entities than this is followed only where the camera looks. */
const MOST_FOLLOWED_WHOLE = 20_000;
const AIM_IN_AREA = 12_000;

export function isCrowded(world: World): boolean {
  return world.npcs + world.players > MOST_FOLLOWED_WHOLE;
}

/** How many cells of a crowded world may be followed, if its crowd is spread evenly. */
export function affordableCells(world: World, bounds: Rect): number {
  return (bounds.width * bounds.height * AIM_IN_AREA) / (world.npcs + world.players);
}

/** The cells in view, or if those are too many, the middle of them. */
export function areaToFollow(world: World, bounds: Rect, layout: Layout, view: View): Rect {
  const seen = overlap(layout.cellsUnder(view.visible), bounds);
  const share = Math.min(1, Math.sqrt(affordableCells(world, bounds) / (seen.width * seen.height)));
  const width = Math.max(1, Math.round(seen.width * share));
  const height = Math.max(1, Math.round(seen.height * share));
  const middle = share < 1 ? layout.cellAt(view.center) : middleOf(seen);
  return {
    x: Math.round(middle.x - width / 2),
    y: Math.round(middle.y - height / 2),
    z: bounds.z,
    width,
    height,
  };
}
