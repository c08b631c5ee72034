import { stepCost } from "@prowl/client";

import type { Board, Step } from "./board.js";
import type { Layout } from "./layout.js";
import { best, dot, minus, plus, same, times, unit } from "./point.js";
import type { Point } from "./point.js";

/** The cosine of an angle just over 45 degrees: no step strays further from the way asked for. */
const WIDEST_TURN = 0.7;
/** How far a gliding body keeps from walls, in cells. */
const BERTH = 0.3;

/**
 * Turns a direction on the screen into steps. Where no step goes that way, as straight up on
 * hexagons that point up, it zigzags along the line.
 */
export class Steering {
  #heading: Point = { x: 0, y: 0 };
  /** How far the steps so far have strayed to one side. */
  #drift = 0;

  choose(layout: Layout, heading: Point, steps: Step[]): Step | undefined {
    if (!same(heading, this.#heading)) [this.#heading, this.#drift] = [heading, 0];
    const ahead = unit(heading);
    const aside = { x: -ahead.y, y: ahead.x };
    const fit = (step: Step): number => dot(unit(layout.upright(step.way)), ahead);
    const driftAfter = (step: Step): number => this.#drift + dot(layout.upright(step.way), aside);
    const step = best(
      steps.filter((each) => fit(each) > WIDEST_TURN),
      (each) => fit(each) - Math.tanh(Math.abs(driftAfter(each))) / 100,
    );
    if (step) this.#drift = driftAfter(step);
    return step;
  }
}

/** In a continuous world: where a body gets to, sliding along any wall that it meets. */
export function glide(board: Board, from: Point, heading: Point, distance: number): Point {
  const { layout } = board;
  const way = unit(layout.unproject({ x: heading.x, y: heading.y * layout.squash }));
  const cellOf = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y), z: from.z });
  const canReach = (cell: Point, to: Point): boolean =>
    same(cell, to) || stepCost(board.grid, cell, to) !== undefined;

  // Strides shorter than the berth cannot pass through a wall.
  const strides = Math.ceil(distance / (BERTH / 2));
  const stride = times(way, distance / strides);
  let at = from;
  for (let done = 0; done < strides; done++) {
    for (const part of [
      { x: stride.x, y: 0 },
      { x: 0, y: stride.y },
    ]) {
      const next = plus(at, part);
      const nose = plus(next, times(unit(minus(next, at)), BERTH));
      if (canReach(cellOf(at), cellOf(nose))) at = next;
    }
  }
  return { ...at, z: from.z };
}
