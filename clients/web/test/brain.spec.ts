import type { Locator } from "@playwright/test";

import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, player, shipped } from "./worlds.js";

const ROWS = ["..........", "..........", "..........", "##########", ".........."];
const CHARGE = "#ff8f4d";

/** A lion that has begun to charge from (0,1) at a player on (6,1), in a paused world. */
async function inspect(viewer: Viewer, brain: string): Promise<void> {
  const brains = [brainFile(shipped(`brains/${brain}.yaml`), `${brain}.yaml`)];
  const spawns = [npc(1n, brain, { x: 0, y: 1 }), player(100n, { x: 6, y: 1 })];
  await makeWorld(viewer.server, ROWS, { brains, spawns, paused: true });
  await viewer.server.client.frames.step({ worldId: "w" });
  await viewer.open("w");
  await viewer.click({ x: 1, y: 1 });
}

const lit = ({ page }: Viewer): Locator =>
  page.getByRole("list", { name: "Brain graph" }).locator("[aria-current=true]");

test("a click on an NPC shows its path, its sight and its active nodes", async ({ viewer }) => {
  await inspect(viewer, "lion");
  await expect(lit(viewer)).toHaveText([
    /reactive_selector/,
    /while target.exists/,
    /reactive_selector/,
    /while target.visible/,
    /chase charge/,
  ]);
  await expect(viewer.section("On the map")).toContainText(/Path\d cells ahead/);
  await expect(viewer.section("Conditions")).toContainText("target.distance is 6");
  await expect.poll(() => viewer.colorAt({ x: 3, y: 1 })).toBe(CHARGE);
  await expect.poll(() => viewer.colorAt({ x: 0.8, y: 1.1 })).toBe(CHARGE);
  await expect.poll(() => viewer.colorAt({ x: 8, y: 0 })).not.toBe(COLORS.floor);
  await expect.poll(() => viewer.colorAt({ x: 8, y: 4 })).toBe(COLORS.floor);

  await viewer.press(" ");
  await expect(lit(viewer).last()).toHaveText(/act swipe/);
  await viewer.press("Escape");
  await expect(viewer.section("Brain")).toBeHidden();
  await expect.poll(() => viewer.colorAt({ x: 8, y: 0 })).toBe(COLORS.floor);
});

test("a machine is drawn with its states and transitions", async ({ viewer, page }) => {
  await inspect(viewer, "lion-nested");
  await expect(lit(viewer)).toHaveText([
    /machine/,
    /combat.*→ rest if not target.exists/,
    /charge/,
    /chase charge/,
  ]);
  await expect(page.locator("path.transition")).toHaveCount(8);
});

test("an NPC is drawn between two cells during a step", async ({ viewer, server }) => {
  const brains = [brainFile("{name: snail, speed: 5, behavior: chase}")];
  const spawns = [npc(1n, "snail", { x: 1, y: 1 }), player(100n, { x: 6, y: 1 })];
  await makeWorld(server, ROWS, { brains, spawns, paused: true });
  await viewer.open("w");
  const step = async () => (await server.client.frames.step({ worldId: "w" })).frame?.moves;
  await expect.poll(step, { intervals: [0] }).toMatchObject({ x: [3], y: [1], ticks: [4] });
  await step();
  // Two ticks take its centre halfway, and its body is under a cell wide.
  const row = () => Promise.all([2.05, 2.25, 2.8, 2.95].map((x) => viewer.colorAt({ x, y: 1.06 })));
  await expect.poll(row).toEqual([COLORS.floor, CHARGE, CHARGE, COLORS.floor]);
});

test("a brain's error shows on its line, and a mended brain reloads", async ({
  viewer,
  server,
  page,
}) => {
  await inspect(viewer, "lion");
  const source = page.getByLabel("Brain source");
  await expect(source).toHaveValue(shipped("brains/lion.yaml"));

  await source.fill("name: lion\nbehavior:\n  chase: {stile: direct}\n");
  await viewer.press("Control+Enter");
  const error = viewer.section("Brain").getByRole("alert");
  await expect(error).toHaveText(/^Line 3 stile: unknown key/);
  const beforeCaret = () =>
    source.evaluate((field: HTMLTextAreaElement) => field.value.slice(0, field.selectionStart));
  await expect.poll(beforeCaret).toBe("name: lion\nbehavior:\n  chase: {");
  await expect(lit(viewer).last()).toHaveText(/chase charge/);

  await source.fill("name: lion\nbehavior:\n  act: {name: roar, takes: 60s}\n");
  await expect(error).toBeHidden();
  await viewer.button("Reload").click();
  await expect.poll(() => viewer.notices).toContain("Reloaded lion");
  await viewer.button("Step").click();
  await expect(lit(viewer)).toHaveText([/act roar/]);
  expect((await server.look("w")).entities[0]?.action).toBe("roar");
});

test("names with markup stay text", async ({ viewer, server, page }) => {
  const markup = (word: string): string => `<i class=${word}>&amp;#</i>`;
  const [worldId, brain, action, terrain] = [markup("w"), markup("b"), markup("a"), markup("t")];
  await makeWorld(server, ROWS.slice(0, 3), {
    worldId,
    grid: { terrains: [{ name: terrain }] },
    brains: [
      brainFile(
        JSON.stringify({ name: brain, behavior: { act: action } }),
        `${markup("f").replace("/", "")}.yaml`,
      ),
    ],
    spawns: [npc(1n, brain, { x: 1, y: 1 })],
  });
  const injected = page.locator("i.w, i.b, i.a, i.t, i.f");
  await page.goto(server.url);
  await expect(page.getByText(worldId)).toBeVisible();
  await expect(injected).toHaveCount(0);
  await page.getByText(worldId).click();
  await expect(page.getByRole("heading", { level: 1, name: worldId })).toBeVisible();
  await viewer.panel.getByText(brain).click();
  await expect(viewer.panel.getByText(action).first()).toBeVisible();
  await expect(lit(viewer)).toContainText(action);
  await expect(injected).toHaveCount(0);
  await viewer.press("3");
  await expect(viewer.section("Terrain")).toContainText(terrain);
  await expect(injected).toHaveCount(0);
});
