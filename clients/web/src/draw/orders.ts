import type { Explanation } from "@prowl/client/v1";

import type { Point } from "../map/point.js";
import { INK } from "./colors.js";
import type { Pen } from "./pen.js";
import { drawPin } from "./search.js";

/** The cells that an NPC's orders lead to, numbered in turn, and its own slot in a formation. */
export function drawOrders(pen: Pen, from: Point | undefined, { state }: Explanation): void {
  const cellsNamed = (name: RegExp): Point[] =>
    state.flatMap((term) =>
      name.test(term.name) && term.value?.kind.case === "cell" ? term.value.kind.value : [],
    );
  const goals = cellsNamed(/^orders\.\d+\.move_to$/);
  const stops = goals.map((goal) => (pen.board.has(goal) ? pen.pixelOf(goal) : undefined));
  stops.forEach((stop, index) => {
    const before = index === 0 ? from : stops[index - 1];
    if (before && stop) pen.line([before, stop], `${INK.start}80`, 1.25, [2, 5]);
  });
  for (const slot of cellsNamed(/^orders\.0\.slot$/))
    pen.border([slot], () => true, INK.start, 1.5);
  goals.forEach((goal, index) => drawPin(pen, goal, String(index + 1), INK.start));
}
