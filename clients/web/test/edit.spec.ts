import { expect, test } from "./viewer.js";
import { COLORS, makeWorld, ROOM, rowsOf } from "./worlds.js";

for (const paused of [false, true]) {
  test(`strokes paint a ${paused ? "paused" : "running"} world, and can be undone`, async ({
    viewer,
    server,
  }) => {
    await makeWorld(server, ROOM, { paused });
    await viewer.open("w");
    await viewer.button("Paint").click();
    await viewer.drag({ x: 1, y: 1 }, { x: 7, y: 1 });
    await expect.poll(() => viewer.colorAt({ x: 7, y: 1 })).toBe(COLORS.wall);
    await viewer.button(/^water/).click();
    await viewer.section("Brush").getByRole("button", { name: "3" }).click();
    await viewer.click({ x: 7, y: 2 });
    await expect
      .poll(() => rowsOf(server))
      .toEqual([".........", ".#####~~~", "......~~~", "......~~~", "........."]);
    await expect.poll(() => viewer.colorAt({ x: 8, y: 3 })).toBe(COLORS.water);
    await expect.poll(() => viewer.colorAt({ x: 4, y: 1 })).toBe(COLORS.wall);

    await viewer.press("Control+z");
    await expect
      .poll(() => rowsOf(server))
      .toEqual([".........", ".#######.", ".........", ".........", "........."]);
    await expect.poll(() => viewer.colorAt({ x: 8, y: 3 })).toBe(COLORS.floor);
  });
}

test("a new terrain is painted with the keyboard alone", async ({ viewer, server, page }) => {
  await makeWorld(server, ROOM);
  await viewer.open("w");
  await viewer.press("3");
  await page.getByText("New terrain").click();
  await page.getByLabel("Name").fill("mud");
  await page.getByLabel("Cost").fill("2.5");
  await viewer.button("Add").click();
  await expect(viewer.button(/^mud/)).toHaveAttribute("aria-pressed", "true");
  await viewer.press("ArrowLeft", "ArrowLeft", "ArrowUp", "Enter");
  await expect(viewer.output("Cell")).toHaveText("3, 1 mud, cost 2.5");
  expect((await server.look("w")).grid.terrainAt({ x: 3, y: 1 })).toMatchObject({
    name: "mud",
    cost: 2.5,
  });
});

test("a paused world shows what others change", async ({ viewer, server }) => {
  await makeWorld(server, ROOM, { paused: true });
  await viewer.open("w");
  const paints = [{ area: { x: 2, y: 2, width: 1, height: 1 }, terrain: "wall" }];
  await server.client.worlds.editGrid({ worldId: "w", edit: { paints } });
  await expect.poll(() => viewer.colorAt({ x: 2, y: 2 })).toBe(COLORS.wall);
});

test("NPCs spawn with a shipped or a dropped brain, and can be removed", async ({
  viewer,
  server,
}) => {
  await makeWorld(server, ROOM, { paused: true });
  await viewer.open("w");
  await viewer.button("Spawn").click();
  await viewer.button("wolf").click();
  await viewer.button("10").click();
  await viewer.click({ x: 1, y: 1 });
  await expect(viewer.output("NPCs")).toHaveText("10");

  await viewer.drop({ "rock.yaml": "{name: rock, behavior: idle}" });
  await expect(viewer.button("rock")).toHaveAttribute("aria-pressed", "true");
  await viewer.button("100").click();
  await viewer.click({ x: 8, y: 4 });
  await expect.poll(() => viewer.notices.at(-1)).toMatch(/^Spawned 35 of 100/);
  await expect(viewer.output("NPCs")).toHaveText("45");

  await viewer.press("1");
  await viewer.click({ x: 1, y: 1 });
  await expect(viewer.panel.getByRole("heading", { level: 2 })).toContainText("wolf");
  await viewer.press("Delete");
  await expect(viewer.output("NPCs")).toHaveText("44");
  expect((await server.look("w")).entities.map(({ cell }) => cell)).not.toContainEqual({
    x: 1,
    y: 1,
  });
});

test("a world pauses, steps and changes speed", async ({ viewer, server, page }) => {
  server.runScenario("w", "lion");
  const world = async () => (await server.client.worlds.getWorld({ worldId: "w" })).world;
  await viewer.open("w");
  await expect(viewer.output("Tick time")).toHaveText(/^\d+\.\d+ ms$/);
  await expect(viewer.output("NPCs")).toHaveText("3");
  await viewer.button("Pause").click();
  await expect(viewer.output("State")).toHaveText("Paused");
  const tick = (await world())?.tick ?? 0n;
  await viewer.button("Step").click();
  await viewer.press(".");
  await expect(viewer.output("Tick")).toHaveText((tick + 2n).toLocaleString("en-US"));

  await page.getByLabel("Speed").selectOption("0.5×");
  await expect.poll(world).toMatchObject({ timeScale: 0.5, paused: true, tick: tick + 2n });
  await viewer.press(" ");
  await expect(viewer.output("State")).toHaveText("Live");
  await viewer.press("]");
  await expect.poll(world).toMatchObject({ timeScale: 1, paused: false });
});

test("the map pans and zooms, and the address keeps the view", async ({ viewer, server, page }) => {
  await makeWorld(server, Array<string>(40).fill(".".repeat(80)));
  await viewer.open("w", { x: 20, y: 20 });
  await viewer.drag({ x: 20, y: 20 }, { x: 17, y: 22 });
  await expect(page).toHaveURL(/view=23,18,32$/);
  await page.mouse.wheel(0, -350);
  await expect(page).toHaveURL(/view=21.5,19,64$/);
  await page.reload();
  await expect(viewer.output("Tick")).toBeVisible();
  await viewer.hover({ x: 21, y: 20 });
  await expect(viewer.output("Cell")).toHaveText("22, 19 floor");
  await viewer.press("f");
  await expect(page).toHaveURL(/#world=w$/);
});

test("links are made, changed, shut and removed, and each of those is undone", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ROOM, {
    grid: { links: [{ name: "hatch", from: { x: 0, y: 4 }, to: { x: 8, y: 4 } }] },
  });
  const links = async () =>
    (await server.look("w")).grid.links.filter(({ name }) => name !== "hatch");
  await viewer.open("w");
  await viewer.button("Link").click();
  await viewer.click({ x: 0, y: 4 });
  await expect(page.getByLabel("Name")).toHaveValue("hatch");
  await expect(viewer.output("Cell")).toHaveText("0, 4 floor, hatch");

  await viewer.click({ x: 1, y: 1 });
  await viewer.click({ x: 7, y: 2 });
  await expect(viewer.section("Links")).toContainText("link 1 (1, 1) ↔ (7, 2)");
  await expect(page.getByLabel("Name")).toHaveValue("link 1");
  await page.getByLabel("Name").fill("hatch");
  await viewer.button("Apply").click();
  await expect.poll(() => viewer.notices).toContain("Another link is named hatch.");
  await page.getByLabel("Name").fill("stairs");
  await page.getByLabel("Cost").fill("4");
  await page.getByLabel("Only A to B").check();
  await page.getByLabel("Open").uncheck();
  await viewer.button("Apply").click();
  const stairs = {
    name: "stairs",
    from: { x: 1, y: 1 },
    to: { x: 7, y: 2 },
    cost: 4,
    oneWay: true,
    enabled: false,
  };
  await expect(viewer.section("Links")).toContainText("stairs shut(1, 1) → (7, 2)");
  expect(await links()).toMatchObject([stairs]);
  await viewer.button("Remove").click();
  await expect.poll(links).toEqual([]);

  for (const before of [[stairs], [{ name: "link 1", oneWay: false }], []]) {
    await viewer.press("Control+z");
    await expect.poll(links).toMatchObject(before);
  }
});
