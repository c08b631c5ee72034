import { inputs } from "@prowl/client";
import { Clock, EntityKind } from "@prowl/client/v1";

import { expect, test } from "./viewer.js";
import { brainFile, COLORS, makeWorld, ROOM, STATUE } from "./worlds.js";

test("objects are made, drawn, inspected and removed in a world that stands still", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ROOM, { clock: Clock.STEPPED });
  const spot = { x: 2, y: 1 };
  const entities = async () => (await server.look("w")).entities;
  await viewer.open("w");
  await viewer.press("4");
  await viewer.button("Objects").click();
  await page.getByRole("textbox", { name: "Tags" }).fill("bed, soft");
  await viewer.section("NPCs that can claim it").getByRole("button", { name: "2" }).click();
  await page.getByLabel("Solid").check();
  await viewer.click(spot);
  await expect.poll(() => viewer.colorAt(spot)).toBe(COLORS.object);
  await expect(viewer.output("Objects")).toHaveText("1");
  await expect(viewer.output("NPCs")).toHaveText("0");

  await viewer.click(spot);
  await expect.poll(() => viewer.colorAt(spot)).toBe(COLORS.floor);
  await viewer.press("Control+z");
  await expect.poll(() => viewer.colorAt(spot)).toBe(COLORS.object);
  const [made] = await entities();
  const { spawn } = await server.client.debug.getSpawn({ worldId: "w", entityId: made?.id });
  expect(spawn).toMatchObject({
    kind: EntityKind.OBJECT,
    tags: ["bed", "soft"],
    slots: 2,
    solid: true,
  });

  await viewer.press("1");
  await viewer.click(spot);
  await expect(viewer.section("Traits")).toContainText("bed, soft");
  await viewer.press("Delete");
  await expect.poll(entities).toEqual([]);

  await server.client.worlds.sendInputs({
    worldId: "w",
    inputs: [inputs.spawnObject(7n, { x: 5, y: 3 })],
  });
  await expect.poll(() => viewer.colorAt({ x: 5, y: 3 })).toBe(COLORS.object);
});

test("a spawner is made of two corners, outlasts the page, and goes with its NPCs", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ROOM, { brains: [brainFile(STATUE)] });
  const entities = async () => (await server.look("w")).entities;
  const cells = async () => (await entities()).map(({ cell }) => `${cell.x},${cell.y}`).sort();
  const full = ["1,1", "2,1", "3,1"];
  const list = viewer.section("Spawners");
  await viewer.open("w");
  await viewer.press("4");
  await viewer.button("Spawners").click();
  await viewer
    .section("Seconds until one is back")
    .getByRole("button", { name: "0", exact: true })
    .click();
  await viewer.click({ x: 3, y: 1 });
  await viewer.click({ x: 1, y: 1 });
  await expect.poll(cells).toEqual(full);
  await expect(list).toContainText("2 NPCs cannot be spawned");
  const gone = (await entities()).map(({ id }) => inputs.remove(id));
  await server.client.worlds.sendInputs({ worldId: "w", inputs: gone });
  await expect.poll(cells).toEqual(full);

  await page.reload();
  await expect(list).toContainText("spawner 13 of 5 × statue");
  await viewer.press("4");
  await viewer.button("Spawners").click();
  const tint = () => viewer.colorAt({ x: 1.4, y: 1.4 });
  await expect.poll(tint).not.toBe(COLORS.floor);
  await viewer.button("Remove spawner 1").click();
  await expect(list).toContainText("This world has none");
  await expect.poll(cells).toEqual([]);
  await expect.poll(tint).toBe(COLORS.floor);
  expect(await server.client.places("w")).toEqual([]);
  await viewer.press("Control+z");
  await expect.poll(cells).toEqual(full);
});

test("a game's spawners are drawn, follow their places, and are removed and put back", async ({
  viewer,
  server,
  page,
}) => {
  const cell = (x: number, y: number) => ({ x, y, width: 1, height: 1 });
  const places = [
    { name: "den", area: [cell(1, 1)] },
    { name: "burrows", type: "lair", area: [cell(5, 1), cell(7, 3)] },
  ];
  const spawners = [
    inputs.spawner("rats", "statue", { at: { within: "den" }, firstId: 10n }).kind.value,
    { name: "moles", each: "lair", spawn: { brain: "statue" }, firstId: 20n, count: 2 },
  ];
  await makeWorld(server, ROOM, { brains: [brainFile(STATUE)], places, spawners });
  const ids = async () => (await server.look("w")).entities.map(({ id }) => id);
  const isTinted = async (x: number, y: number) =>
    (await viewer.colorAt({ x: x + 0.4, y: y + 0.4 })) !== COLORS.floor;
  await viewer.open("w");
  await expect(viewer.section("Spawners")).toContainText("rats1 of 1 × statuemoles#12 of 2");
  await expect.poll(() => isTinted(1, 1)).toBe(true);

  const edit = inputs.editPlaces({ remove: ["den"], add: [{ name: "den", area: [cell(2, 3)] }] });
  await server.client.worlds.sendInputs({ worldId: "w", inputs: [edit] });
  await expect.poll(() => Promise.all([isTinted(1, 1), isTinted(2, 3)])).toEqual([false, true]);

  await viewer.button("Remove rats").click();
  await expect.poll(ids).toEqual([20n, 21n]);
  await viewer.button("Remove moles#1").click();
  await expect(page.getByRole("dialog")).toContainText("cannot be undone");
  await viewer.button("Remove").click();
  await expect.poll(ids).toEqual([]);
  await viewer.button("Undo the removal of rats").click();
  await expect.poll(ids).toEqual([10n]);
  expect(await server.client.places("w")).toHaveLength(2);
});
