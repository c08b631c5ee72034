import { DiagonalRule, EdgeKind, EntityKind } from "@prowl/client/v1";

import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, makeWorld, npc, ROOM, shipped } from "./worlds.js";

async function play(viewer: Viewer, x: number, y: number): Promise<void> {
  await viewer.open("w", { x, y });
  await viewer.button("Play").click();
  await expect(viewer.output("Your cell")).toHaveText(`${x}, ${y}`);
}

/** Holds keys until the player is at a cell. */
async function run(viewer: Viewer, keys: string[], cell: string): Promise<void> {
  for (const key of keys) await viewer.page.keyboard.down(key);
  await expect(viewer.output("Your cell")).toHaveText(cell);
  for (const key of keys) await viewer.page.keyboard.up(key);
}

test("the lion hunts a player that steps out of hiding", async ({ viewer, server }) => {
  const brains = [brainFile(shipped("brains/lion.yaml").replace("rate: 4/s", "rate: 0/s"))];
  // The lion's wandering cannot take it into the passage, which is more than 6 steps from its home.
  const rows = [".#########", ".#########", "..........", "########.."];
  await makeWorld(server, rows, { brains, spawns: [npc(1n, "lion", { x: 9, y: 3 })] });
  await play(viewer, 0, 0);
  await expect(viewer.section("After you")).toContainText("Nobody has noticed you");

  await run(viewer, ["ArrowDown"], "0, 2");
  await expect(viewer.section("After you")).toContainText("lion 1");
  await expect(viewer.section("Aimed at you")).toContainText("swipe");
  const [lion, you] = (await server.look("w")).entities;
  expect(you).toMatchObject({ kind: EntityKind.PLAYER, cell: { x: 0, y: 2 } });
  expect(lion).toMatchObject({ targetId: you?.id, cell: { x: 1, y: 2 } });

  await viewer.button("Leave the world").click();
  await expect(viewer.output("Players")).toHaveText("0");
});

test("a player stops at walls and fences, cuts no corner, and takes links", async ({
  viewer,
  server,
}) => {
  const edges = [
    { from: { x: 3, y: 0 }, to: { x: 2, y: 0 }, kind: EdgeKind.WALL },
    { from: { x: 2, y: 0 }, to: { x: 2, y: 1 }, kind: EdgeKind.ONE_WAY },
    { from: { x: 4, y: 1 }, to: { x: 4, y: 2 }, kind: EdgeKind.WALL },
  ];
  const links = [
    { name: "stairs", from: { x: 4, y: 0 }, to: { x: 0, y: 2 } },
    { name: "gate", from: { x: 4, y: 1 }, to: { x: 4, y: 2 } },
  ];
  const grid = { edges, links, geometry: { diagonal: DiagonalRule.STRICT } };
  await makeWorld(server, [".....", "##.#.", "...#."], { grid });
  await play(viewer, 0, 0);
  await run(viewer, ["d"], "2, 0");
  await run(viewer, ["s"], "2, 2");
  await run(viewer, ["w"], "2, 1");
  await run(viewer, ["a", "s"], "0, 2");
  await expect(viewer.panel).toContainText("to take stairs");
  await viewer.press("e");
  await expect(viewer.output("Your cell")).toHaveText("4, 0");
  await run(viewer, ["a"], "3, 0");
  await run(viewer, ["d"], "4, 0");
  await run(viewer, ["s"], "4, 2");
});

test("in a continuous world a player glides, and slides along a wall", async ({
  viewer,
  server,
}) => {
  await makeWorld(server, ["....#.", "....#.", "....#."], { continuous: true });
  await play(viewer, 0, 0);
  const position = async () => (await server.look("w")).entities[0]?.position;
  await viewer.page.keyboard.down("d");
  await expect.poll(async () => (await position())?.x).toBeGreaterThan(3.5);
  await viewer.page.keyboard.down("s");
  await expect.poll(async () => (await position())?.y).toBeGreaterThan(2.5);
  await expect(viewer.output("Your cell")).toHaveText("3, 2");
  expect((await position())?.x).toBeLessThanOrEqual(3.7);
});

test("the player leaves the world with its page", async ({ viewer, server, page }) => {
  await makeWorld(server, ROOM);
  await play(viewer, 4, 2);
  await page.goto("about:blank");
  await expect.poll(async () => (await server.look("w")).entities).toEqual([]);
});
