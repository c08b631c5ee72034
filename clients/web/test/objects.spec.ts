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
  await expect(viewer.section("World")).toContainText("Spawners1");
  await viewer.press("4");
  await viewer.button("Spawners").click();
  await expect(list).toContainText("spawner 15 × statue");
  const tint = () => viewer.colorAt({ x: 1.4, y: 1.4 });
  await expect.poll(tint).not.toBe(COLORS.floor);
  await viewer.button("Remove spawner 1").click();
  await expect(list).toContainText("This world has none");
  await expect.poll(cells).toEqual([]);
  await expect.poll(tint).toBe(COLORS.floor);
  await viewer.press("Control+z");
  await expect.poll(cells).toEqual(full);
});
