import type { Point } from "@prowl/client";
import { Stagger, Topology } from "@prowl/client/v1";

import { expect, test } from "./viewer.js";
import { COLORS, makeWorld } from "./worlds.js";

const ROW = Math.sqrt(3) / 2;

interface Case {
  topology: Topology;
  stagger?: Stagger;
  /** Where the centre of (-3,-1) is on the plane. */
  spot: Point;
  /** Where the keys up, up, right and right lead from there. Up and right are the screen's. */
  walk: string[];
}

const CASES: Record<string, Case> = {
  squares: {
    topology: Topology.SQUARE,
    spot: { x: -3, y: -1 },
    walk: ["-3, -2", "-3, -3", "-2, -3", "-1, -3"],
  },
  isometric: {
    topology: Topology.ISOMETRIC,
    spot: { x: -2, y: -2 },
    walk: ["-4, -2", "-5, -3", "-4, -4", "-3, -5"],
  },
  "staggered odd rows": {
    topology: Topology.STAGGERED,
    stagger: Stagger.ODD_ROWS,
    spot: { x: -5, y: -0.5 },
    walk: ["-3, -3", "-3, -5", "-2, -5", "-1, -5"],
  },
  "staggered even columns": {
    topology: Topology.STAGGERED,
    stagger: Stagger.EVEN_COLUMNS,
    spot: { x: -3, y: -1 },
    walk: ["-3, -2", "-3, -3", "-1, -3", "1, -3"],
  },
  "hexagons in odd rows": {
    topology: Topology.HEX,
    stagger: Stagger.ODD_ROWS,
    spot: { x: -2.5, y: -ROW },
    walk: ["-2, -2", "-3, -3", "-2, -3", "-1, -3"],
  },
  "hexagons in even rows": {
    topology: Topology.HEX,
    stagger: Stagger.EVEN_ROWS,
    spot: { x: -3, y: -ROW },
    walk: ["-3, -2", "-3, -3", "-2, -3", "-1, -3"],
  },
  "hexagons in odd columns": {
    topology: Topology.HEX,
    stagger: Stagger.ODD_COLUMNS,
    spot: { x: -3 * ROW, y: -0.5 },
    walk: ["-3, -2", "-3, -3", "-2, -2", "-1, -3"],
  },
  "hexagons in even columns": {
    topology: Topology.HEX,
    stagger: Stagger.EVEN_COLUMNS,
    spot: { x: -3 * ROW, y: -1 },
    walk: ["-3, -2", "-3, -3", "-2, -3", "-1, -3"],
  },
};

for (const [name, { topology, stagger, spot, walk }] of Object.entries(CASES)) {
  test(`${name} are drawn, picked and walked where they belong`, async ({ viewer, server }) => {
    const rows = Array.from({ length: 9 }, (_, y) => (y === 5 ? "...~......" : ".........."));
    await makeWorld(server, rows, {
      origin: { x: -6, y: -6 },
      grid: { geometry: { topology, stagger } },
    });
    await viewer.open("w", { x: -1, y: -1 });
    for (const aside of [-0.3, 0.3]) {
      await expect
        .poll(() => viewer.colorAt({ x: spot.x + aside, y: spot.y + aside / 2 }))
        .toBe(COLORS.water);
    }
    await viewer.hover(spot);
    await expect(viewer.output("Cell")).toHaveText("-3, -1 water");

    await viewer.press("3");
    await viewer.button(/^floor cost 1/).click();
    await viewer.click(spot);
    await expect(viewer.output("Cell")).toHaveText("-3, -1 floor");
    await viewer.press("2");
    await expect(viewer.output("Your cell")).toBeVisible();
    await viewer.click(spot);
    await expect(viewer.output("Your cell")).toHaveText("-3, -1");
    for (const [index, cell] of walk.entries()) {
      await viewer.tap(index < 2 ? "ArrowUp" : "ArrowRight");
      await expect(viewer.output("Your cell")).toHaveText(cell);
    }
  });
}
