import { inputs } from "@prowl/client";
import type { Input, Point } from "@prowl/client";
import { Clock, Facing } from "@prowl/client/v1";

import type { Server } from "./server.js";
import { expect, test } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, player, ROOM, STATUE } from "./worlds.js";

const FIELD = Array.from({ length: 9 }, () => ".".repeat(15));
const PIN = "#6fdc9a";
const MIDDLE = { x: 7, y: 4 };

const statues = (...cells: Point[]) => ({
  brains: [brainFile(STATUE)],
  spawns: cells.map((cell, index) => npc(BigInt(index + 1), "statue", cell)),
});

const cellsIn = async (server: Server): Promise<string[]> =>
  (await server.look("w")).entities.map(({ cell }) => `${cell.x},${cell.y}`).sort();

test("NPCs that are boxed and clicked march to a cell in a formation", async ({
  viewer,
  server,
  page,
}) => {
  const corner = [0, 1, 2].map((y) => ({ x: 1, y }));
  await makeWorld(server, FIELD, statues(...corner, { x: 3, y: 7 }, { x: 1, y: 7 }));
  await viewer.open("w", MIDDLE);
  await viewer.press("7");
  await viewer.drag({ x: 0, y: -0.4 }, { x: 2, y: 3 });
  await expect(viewer.section("3 NPCs selected")).toBeVisible();
  await page.keyboard.down("Shift");
  await viewer.drag({ x: 2.5, y: 6 }, { x: 4, y: 8 });
  await page.keyboard.up("Shift");
  await expect(viewer.section("4 NPCs selected")).toBeVisible();
  await viewer.click({ x: 1, y: 0 });
  await expect(viewer.section("3 NPCs selected")).toBeVisible();

  await viewer.button("Line").click();
  await viewer.section("Spacing").getByRole("button", { name: "2" }).click();
  await page.getByLabel("Facing").selectOption("north");
  await viewer.click({ x: 10, y: 4 });
  await expect(viewer.section("Your orders")).toContainText("Move to (10, 4)3 done");
  expect(await cellsIn(server)).toEqual(["1,0", "1,7", "10,4", "12,4", "8,4"]);

  await server.client.worlds.sendInputs({ worldId: "w", inputs: [inputs.remove(2n)] });
  await expect(viewer.section("2 NPCs selected")).toBeVisible();
  await viewer.press("Escape");
  await expect(viewer.button("Hold")).toBeDisabled();
});

test("a formation of one's own gives each NPC the slot that was clicked for it", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, FIELD, statues({ x: 1, y: 1 }, { x: 1, y: 3 }));
  await viewer.open("w", MIDDLE);
  await viewer.press("7");
  await viewer.click({ x: 1, y: 3 });
  await viewer.click({ x: 1, y: 1 });
  await viewer.button("Own").click();
  await viewer.button("1 ahead, 0 right").click();
  await viewer.click({ x: 10, y: 4 });
  await expect(page.getByRole("alert")).toContainText("1 slot for 2 NPCs");

  await viewer.button("1 behind, 2 left").click();
  await viewer.section("Spacing").getByRole("button", { name: "2" }).click();
  await page.getByLabel("Facing").selectOption("north");
  await viewer.click({ x: 10, y: 4 });
  await expect(viewer.section("Your orders")).toContainText("2 done");
  expect((await server.look("w")).entities).toMatchObject([
    { id: 1n, cell: { x: 6, y: 6 } },
    { id: 2n, cell: { x: 10, y: 2 } },
  ]);
});

test("the selected follow, attack, hold and are released, and a failure is told", async ({
  viewer,
  server,
}) => {
  const { brains, spawns } = statues({ x: 0, y: 0 }, { x: 0, y: 1 });
  const rows = ROOM.map((row) => `${row}#.`);
  await makeWorld(server, rows, { brains, spawns: [...spawns, player(9n, { x: 7, y: 2 })] });
  const npcs = async () => (await server.look("w")).entities.filter(({ id }) => id !== 9n);
  const orders = viewer.section("Your orders");
  await viewer.open("w");
  await viewer.press("7");
  await viewer.drag({ x: -1, y: -1 }, { x: 9, y: 5 });
  await viewer.button("Loose").click();
  await viewer.click({ x: 10, y: 2 });
  await expect(orders).toContainText("2 failed");

  await viewer.button("Follow").click();
  await viewer.click({ x: 7, y: 2 });
  await expect(orders).toContainText("Follow 92 under way");
  await expect.poll(async () => (await npcs()).every(({ cell }) => cell.x >= 5)).toBe(true);
  await viewer.button("Attack").click();
  await viewer.click({ x: 7, y: 2 });
  const attacker = { action: "attack", targetId: 9n };
  await expect.poll(npcs).toMatchObject([attacker, attacker]);
  await viewer.button("Hold").click();
  await expect.poll(npcs).toMatchObject([{ action: "hold" }, { action: "hold" }]);
  await viewer.button("Release").click();
  await expect.poll(npcs).toMatchObject([{ action: "wait" }, { action: "wait" }]);
  await expect(orders).toHaveCount(0);
});

test("an NPC that has never moved faces as the frames say, now and in the past", async ({
  viewer,
  server,
}) => {
  await makeWorld(server, ROOM, { clock: Clock.STEPPED, ...statues({ x: 4, y: 2 }) });
  const turn = (facing: Facing) =>
    server.client.frames.step({ worldId: "w", inputs: [inputs.setTraits(1n, { facing })] });
  const ways = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] } as const;
  // The tip of its arrow is dark.
  const marked = async (): Promise<string[]> => {
    const found = [];
    for (const [name, [x, y]] of Object.entries(ways)) {
      const color = await viewer.colorAt({ x: 4 + x * 0.18, y: 2 + y * 0.18 });
      if (parseInt(color.slice(1, 3), 16) < 0x48) found.push(name);
    }
    return found;
  };
  await turn(Facing.NORTH);
  await viewer.open("w");
  await expect.poll(marked).toEqual(["north"]);
  await turn(Facing.WEST);
  await expect.poll(marked).toEqual(["west"]);
  await viewer.press(",");
  await expect.poll(marked).toEqual(["north"]);
});

test("NPCs of several factions are ringed, and counted by faction", async ({ viewer, server }) => {
  const { brains, spawns } = statues({ x: 2, y: 2 }, { x: 6, y: 2 });
  const sides = spawns.map((spawn, index) => ({ ...spawn, faction: index ? "blue" : "red" }));
  await makeWorld(server, ROOM, { brains, spawns: sides });
  const ringAt = (x: number) => viewer.colorAt({ x: x + 0.42, y: 2 });
  await viewer.open("w");
  await expect.poll(() => Promise.all([2, 6].map(ringAt))).toEqual(["#ff3b30", "#2f7bff"]);
  await expect(viewer.section("Factions")).toContainText("blue1red1");
  await server.client.worlds.sendInputs({ worldId: "w", inputs: [inputs.remove(2n)] });
  await expect(viewer.section("Factions")).toBeHidden();
  await expect.poll(() => ringAt(2)).not.toBe("#ff3b30");
});

test("another client's orders show on the map for the chosen NPC, now and in the past", async ({
  viewer,
  server,
}) => {
  await makeWorld(server, ROOM, { clock: Clock.STEPPED, ...statues({ x: 0, y: 0 }) });
  const goals = [
    { x: 7, y: 1 },
    { x: 3, y: 3 },
  ];
  const give = (...orders: Input[]) => server.client.frames.step({ worldId: "w", inputs: orders });
  const order = (value: Point, queue: boolean): Input => ({
    kind: { case: "order", value: { id: 1n, kind: { case: "moveTo", value }, queue } },
  });
  const pins = () => Promise.all(goals.map(({ x, y }) => viewer.colorAt({ x: x - 0.3, y })));
  await give(...goals.map((goal, index) => order(goal, index > 0)));
  await viewer.open("w");
  await viewer.press("n");
  await expect.poll(pins).toEqual([PIN, PIN]);
  await give(order({ x: 0, y: 4 }, false));
  await expect.poll(pins).toEqual([COLORS.floor, COLORS.floor]);
  await viewer.press(",");
  await expect.poll(pins).toEqual([PIN, PIN]);
});
