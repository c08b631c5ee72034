import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, ROOM, rowsOf } from "./worlds.js";

const topRow = async ({ server }: Viewer): Promise<string | undefined> => (await rowsOf(server))[0];

/** Paints a wall on each of these cells of the top row, as a stroke of its own. */
async function paint(viewer: Viewer, ...columns: number[]): Promise<void> {
  await viewer.open("w");
  await viewer.press("3");
  for (const x of columns) {
    await viewer.click({ x, y: 0 });
    await expect.poll(() => viewer.colorAt({ x, y: 0 })).toBe(COLORS.wall);
    await expect(viewer.button("Undo the stroke")).toBeVisible();
  }
}

test("strokes are undone and redone with any tool in hand, and others' paint is left", async ({
  viewer,
  server,
}) => {
  await makeWorld(server, ROOM);
  await paint(viewer, 0, 2, 4);
  const paints = [{ area: { x: 2, y: 0, width: 1, height: 1 }, terrain: "water" }];
  await server.client.worlds.editGrid({ worldId: "w", edit: { paints } });
  await expect.poll(() => viewer.colorAt({ x: 2, y: 0 })).toBe(COLORS.water);
  await viewer.press("1", "Control+z", "Control+z", "Control+z");
  await expect.poll(() => topRow(viewer)).toBe("..~......");
  await viewer.press("Control+Shift+z");
  await expect.poll(() => topRow(viewer)).toBe("#.~......");
  await viewer.press("Control+y");
  await viewer.button("Redo the stroke").click();
  await expect(viewer.button("Redo")).toBeDisabled();
  expect(await topRow(viewer)).toBe("#.~.#....");
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`an undo is kept through an outage that ${signal} began`, async ({
    viewer,
    server,
  }, info) => {
    const storage = await server.keepWorldsIn(info.outputPath("data"));
    await makeWorld(server, ROOM, { paused: true });
    await paint(viewer, 0);
    await server.stop(signal);
    await expect(viewer.output("State")).toHaveText("Reconnecting");
    await viewer.press("Control+z");
    await expect.poll(() => viewer.notices.at(-1)).toMatch(/^The server did not answer/);
    await server.start(...storage);
    await expect(viewer.output("State")).toHaveText("Paused");
    expect(await topRow(viewer)).toBe("#........");
    await viewer.press("Control+z");
    await expect.poll(() => topRow(viewer)).toBe(ROOM[0]);
  });
}

test("an undo never reaches a world that was made anew", async ({ viewer, server }) => {
  await makeWorld(server, ROOM);
  await paint(viewer, 0);
  await server.client.worlds.deleteWorld({ worldId: "w" });
  await makeWorld(server, ["##.......", ...ROOM.slice(1)]);
  await viewer.press("Control+z");
  await expect.poll(() => viewer.notices.join()).toContain("This is a new world");
  await expect.poll(() => viewer.colorAt({ x: 1, y: 0 })).toBe(COLORS.wall);
  await expect(viewer.button(/^Undo/)).toBeHidden();
  await viewer.press("Control+z");
  await viewer.click({ x: 8, y: 0 });
  await expect.poll(() => topRow(viewer)).toBe("##......#");
});

test("a terrain's name that is in use is asked about, and each terrain has its own colour", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ["##.......", ...ROOM.slice(1)]);
  const wallBlocks = async () =>
    (await server.look("w")).grid.terrainAt({ x: 0, y: 0 })?.blocksMovement;
  const add = async (name: string): Promise<void> => {
    await page.getByLabel("Name").fill(name);
    await viewer.button("Add").click();
  };
  await paint(viewer);
  await page.getByText("New terrain").click();
  await add("wall");
  await expect(page.getByRole("dialog")).toContainText("already has wall, in 2 cells");
  await viewer.button("Cancel").click();
  expect(await wallBlocks()).toBe(true);
  await add("wall ");
  await viewer.button("Change it").click();
  await expect.poll(wallBlocks).toBe(false);
  await viewer.button("Undo the change to wall").click();
  await expect.poll(wallBlocks).toBe(true);

  const colors = [COLORS.floor];
  for (const [x, name] of ["carpet", "tiles", "sand"].entries()) {
    await add(name);
    await expect(viewer.button(new RegExp(`^${name}`))).toHaveAttribute("aria-pressed", "true");
    await viewer.click({ x, y: 3 });
    await expect.poll(async () => colors.includes(await viewer.colorAt({ x, y: 3 }))).toBe(false);
    colors.push(await viewer.colorAt({ x, y: 3 }));
  }
});

test("a removed NPC comes back with all that the game had given it", async ({ viewer, server }) => {
  const brains = [
    brainFile("{name: cat, variables: {lives: 9, mood: [calm, cross]}, behavior: idle}"),
  ];
  const parameters = {
    lives: { kind: { case: "number", value: 4 } },
    mood: { kind: { case: "text", value: "cross" } },
  } as const;
  const given = {
    health: 30,
    speed: 2,
    route: [
      { x: 1, y: 1 },
      { x: 4, y: 1 },
    ],
    faction: "strays",
    mover: { terrains: [{ name: "water", cost: 3 }] },
    tags: ["tabby"],
    facts: { mice: 12 },
    look: "ginger",
  };
  const spawns = [{ ...npc(7n, "cat", { x: 1, y: 1 }), parameters, ...given }];
  await makeWorld(server, ROOM, { brains, spawns });
  const { worlds, debug } = server.client;
  const to = { case: "cell", value: { x: 6, y: 3 } } as const;
  await worlds.sendInputs({
    worldId: "w",
    inputs: [{ kind: { case: "teleport", value: { id: 7n, to } } }],
  });
  const described = async () => {
    const { explanation } = await worlds.explainEntity({ worldId: "w", entityId: 7n });
    const { spawn, home } = await debug.getSpawn({ worldId: "w", entityId: 7n });
    return { spawn, home, variables: explanation?.variables };
  };
  const before = await described();
  expect(before).toMatchObject({ spawn: { ...given, at: to }, home: { x: 1, y: 1 } });
  expect(before.variables).toHaveLength(2);

  await viewer.open("w");
  await viewer.press("n", "Delete");
  await expect(viewer.output("NPCs")).toHaveText("0");
  await viewer.press("Control+z");
  await expect(viewer.button("Redo the removal of cat 7")).toBeVisible();
  expect(await described()).toEqual(before);
  await viewer.press("Control+Shift+z");
  await expect.poll(async () => (await server.look("w")).entities).toEqual([]);
});
