import { DiagonalRule, EdgeKind, Stagger, Topology } from "@prowl/client/v1";

import type { Server } from "./server.js";
import { expect, test } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, ROOM } from "./worlds.js";

const SHAPES = [
  { topology: Topology.SQUARE, diagonal: DiagonalRule.ONE_WALL, diagonalCost: 1.5 },
  { topology: Topology.ISOMETRIC, diagonal: DiagonalRule.NEVER },
  { topology: Topology.STAGGERED, stagger: Stagger.EVEN_ROWS },
  { topology: Topology.STAGGERED, stagger: Stagger.ODD_COLUMNS },
  { topology: Topology.HEX, stagger: Stagger.ODD_ROWS },
  { topology: Topology.HEX, stagger: Stagger.EVEN_COLUMNS },
];

async function gridOf(server: Server, worldId: string) {
  const { bounds, geometry, terrains, cells, links, edges } = (await server.look(worldId)).grid;
  return {
    bounds,
    geometry,
    terrains,
    cells,
    links,
    edges: edges.map((edge) => JSON.stringify(edge)).sort(),
  };
}

test("a downloaded map of any topology loads again as the same grid", async ({
  viewer,
  server,
  page,
}) => {
  for (const [index, geometry] of SHAPES.entries()) {
    const [worldId, origin] = [`w${index}`, index % 2 ? { x: -3, y: 5 } : { x: 0, y: 0 }];
    const at = (x: number, y: number) => ({ x: origin.x + x, y: origin.y + y });
    // Whichever lines are shifted, the next cell along them is a neighbour through a side.
    const alongRow = geometry.stagger === Stagger.ODD_COLUMNS;
    const next = (x: number, y: number) => (alongRow ? at(x + 1, y) : at(x, y + 1));
    const grid = {
      geometry,
      terrains: [
        { name: 'say "ah"', cost: 2.5 },
        { name: "wall", blocksSight: true },
        { name: "moat", blocksMovement: true, variantOf: "wall" },
      ],
      edges: [
        { from: at(1, 1), to: next(1, 1), kind: EdgeKind.WALL },
        { from: next(3, 2), to: at(3, 2), kind: EdgeKind.ONE_WAY },
      ],
      links: [
        {
          name: "back stairs",
          from: at(0, 0),
          to: at(4, 3),
          cost: 3,
          oneWay: true,
          enabled: false,
        },
      ],
    };
    await makeWorld(server, ["..#..", ".....", "~....", "....."], { worldId, origin, grid });
    await page.goto(`${server.url}#world=${worldId}`);
    await expect(page.getByRole("heading", { name: worldId })).toBeVisible();
    const { name, data } = await viewer.download("The map");
    expect(name).toBe(`${worldId}.tmj`);
    const files = [{ name, content: { case: "data", value: data } } as const];
    await server.client.worlds.createWorld({
      worldId: `${worldId}-copy`,
      map: { case: "mapFiles", value: { files } },
    });
    expect(await gridOf(server, `${worldId}-copy`)).toEqual(await gridOf(server, worldId));
  }
});

test("a painted world is downloaded whole, and opens when it is dropped", async ({
  viewer,
  server,
  page,
}) => {
  const brains = [brainFile("{name: rock, behavior: idle}")];
  await makeWorld(server, ROOM, {
    brains,
    spawns: [npc(1n, "rock", { x: 5, y: 1 })],
    paused: true,
  });
  await viewer.open("w");
  await viewer.press("3");
  await viewer.click({ x: 2, y: 2 });
  await expect.poll(() => viewer.colorAt({ x: 2, y: 2 })).toBe(COLORS.wall);
  const { name, data } = await viewer.download("The world");
  await viewer.drop({ [name]: data });
  await expect(page).toHaveURL(/#world=w-2$/);
  await expect(viewer.section("Doing now")).toContainText("rock 1");
  expect(await server.look("w-2")).toEqual(await server.look("w"));
});
