import type { Locator } from "@playwright/test";
import { inputs } from "@prowl/client";
import type { Input } from "@prowl/client";

import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, player, shipped, STATUE } from "./worlds.js";

const ROWS = ["..........", "..........", "..........", "##########", ".........."];
const CHARGE = "#ff8f4d";
const IDLE = "#8b96a8";

/** An NPC after its first tick on (0,1), with a player on (6,1), in a paused world. */
async function inspect(viewer: Viewer, brain: string): Promise<void> {
  const brains = [brainFile(shipped(`brains/${brain}.yaml`), `${brain}.yaml`)];
  const spawns = [npc(1n, brain, { x: 0, y: 1 }), player(100n, { x: 6, y: 1 })];
  await makeWorld(viewer.server, ROWS, { brains, spawns, paused: true });
  await viewer.server.client.frames.step({ worldId: "w" });
  await viewer.open("w");
  await (brain.startsWith("lion") ? viewer.click({ x: 1, y: 1 }) : viewer.press("n"));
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
  await expect.poll(() => viewer.colorAt({ x: 0.2, y: 1.1 })).toBe(CHARGE);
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

test("a tick that changes nothing draws nothing", async ({ viewer, server, page }) => {
  const spawns = [npc(1n, "statue", { x: 1, y: 1 })];
  await makeWorld(server, ROWS, { brains: [brainFile(STATUE)], spawns, paused: true });
  await server.client.frames.step({ worldId: "w" });
  await viewer.open("w");
  await expect.poll(() => viewer.colorAt({ x: 0.8, y: 1 })).toBe(IDLE);

  // Any drawing of the figures wipes the blot off their layer, as a page that is still settling may.
  let tick = 1;
  await expect(async () => {
    await viewer.map.evaluate((map) => {
      const context = map.querySelector<HTMLCanvasElement>("canvas:last-child")?.getContext("2d");
      if (context) context.fillStyle = "#123456";
      context?.fillRect(0, 0, map.clientWidth, map.clientHeight);
    });
    await server.client.frames.step({ worldId: "w" });
    await expect(viewer.output("Tick")).toHaveText(String(++tick));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await viewer.colorAt({ x: 0.8, y: 1 })).toBe("#123456");
  }).toPass();

  await server.client.frames.step({ worldId: "w", inputs: [inputs.remove(1n)] });
  await expect.poll(() => viewer.colorAt({ x: 0.8, y: 1 })).toBe(COLORS.floor);
});

test("the reasons come first in the panel", async ({ viewer }) => {
  await inspect(viewer, "commander");
  await expect(viewer.panel.getByRole("heading", { level: 3 })).toHaveText([
    "Scores",
    "Conditions",
    "Possible targets",
    "Variables",
    "On the map",
    "Lately",
    "Traits",
  ]);
});

test("the graph shows a utility's scores", async ({ viewer, server, page }) => {
  await inspect(viewer, "commander");
  const { explanation } = await server.client.worlds.explainEntity({ worldId: "w", entityId: 1n });
  const scores = explanation?.scores ?? [];
  expect(scores).toHaveLength(4);
  await expect(page.locator("text.score")).toHaveText(
    scores.map(({ score }) => `score ${Number(score.toFixed(2))}`),
  );
  await expect(page.locator(".node:has(.chosen) .role")).toHaveText("rally");
});

test("the graph shows a planner's goals, and the steps of its plan", async ({
  viewer,
  server,
  page,
}) => {
  await inspect(viewer, "villager");
  const values = { hunger: { kind: { case: "number", value: 90 } } } as const;
  const inputs = [{ kind: { case: "setVariables", value: { id: 1n, values } } } as const];
  await server.client.worlds.sendInputs({ worldId: "w", inputs });
  await viewer.button("Step").click();
  await expect(page.locator("text.goal")).toHaveText([
    "keep_safe met",
    "eat pursued",
    "get_warm met",
  ]);
  await expect(page.locator(".node:has(.step) .role")).toHaveText([
    "chop_wood",
    "harvest",
    "light_fire",
    "cook",
  ]);
  await expect(page.locator(".node", { hasText: "cook" }).locator(".step")).toHaveText("4");
});

test("a large graph stays readable, follows the running node, pans and zooms", async ({
  viewer,
  server,
  page,
}) => {
  const acts = Array.from(
    { length: 60 },
    (_, index) => `  - {while: at == ${index}, act: a${index}}`,
  );
  const brain = `name: long\nvariables: {at: 0}\nbehavior:\n  reactive_selector:\n${acts.join("\n")}`;
  await makeWorld(server, ROWS, {
    brains: [brainFile(brain)],
    spawns: [npc(1n, "long", { x: 1, y: 1 })],
  });
  const goTo = async (value: number): Promise<void> => {
    const values = { at: { kind: { case: "number", value } } } as const;
    const inputs = [{ kind: { case: "setVariables", value: { id: 1n, values } } } as const];
    await server.client.worlds.sendInputs({ worldId: "w", inputs });
    await expect(lit(viewer).last()).toHaveText(new RegExp(`act a${value}$`));
  };
  const node = (index: number): Locator =>
    page.getByRole("listitem", { name: `act a${index}`, exact: true });
  const height = async (): Promise<number> => (await node(0).boundingBox())?.height ?? 0;
  await viewer.open("w");
  await viewer.press("n");
  await expect(node(0)).toBeInViewport({ ratio: 1 });
  expect(await height()).toBeGreaterThan(22);
  await goTo(59);
  await expect(node(59)).toBeInViewport({ ratio: 1 });
  await expect(node(0)).not.toBeInViewport();

  // A drag stops the following, and the button starts it again.
  await node(59).hover();
  await page.mouse.down();
  await node(57).hover();
  await page.mouse.up();
  await expect(viewer.button("Follow the running node")).toHaveAttribute("aria-pressed", "false");
  await goTo(0);
  await expect(node(0)).not.toBeInViewport();
  await viewer.button("Follow the running node").click();
  await expect(node(0)).toBeInViewport({ ratio: 1 });

  await node(0).hover();
  await page.mouse.wheel(0, -350);
  await expect.poll(height).toBeGreaterThan(44);
  await viewer.button("Show the whole graph").click();
  for (const index of [0, 59]) await expect(node(index)).toBeInViewport();
});

test("a paused world shows what another client does to a brain or an NPC", async ({
  viewer,
  server,
  page,
}) => {
  const { worlds, frames } = server.client;
  const brain = (name: string, behavior: string) =>
    brainFile(`name: ${name}\nvariables: {fear: 1}\nbehavior:\n  ${behavior}`);
  await makeWorld(server, ROWS, {
    brains: [
      brain("one", "selector: [{if: fear > 5, act: run}, act: rest]"),
      brain("two", "act: sing"),
    ],
    spawns: [npc(1n, "one", { x: 1, y: 1 })],
    paused: true,
  });
  const send = (kind: Input["kind"]) => worlds.sendInputs({ worldId: "w", inputs: [{ kind }] });
  await frames.step({ worldId: "w" });
  await viewer.open("w");
  await viewer.press("n");
  await expect(lit(viewer)).toHaveText([/selector/, /act rest/]);

  await send({
    case: "setVariables",
    value: { id: 1n, values: { fear: { kind: { case: "number", value: 9 } } } },
  });
  await expect(viewer.section("Variables")).toContainText("fear9");
  await expect(viewer.section("Conditions")).toContainText("fear is 9");

  await worlds.loadBrain({
    worldId: "w",
    brain: brain("one", "sequence: [act: a, act: b, act: c, act: d]"),
  });
  await expect(page.getByRole("listitem", { name: "act d" })).toBeVisible();
  await expect(lit(viewer)).toHaveCount(0);
  await frames.step({ worldId: "w" });
  await expect(lit(viewer)).toHaveText([/sequence/, /act a/]);

  await send({ case: "setBrain", value: { id: 1n, brain: "two" } });
  await expect(page.getByRole("listitem", { name: "act sing" })).toBeVisible();
  await send({ case: "teleport", value: { id: 1n, to: { case: "cell", value: { x: 8, y: 4 } } } });
  await viewer.press("Escape");
  await expect(viewer.section("Doing now")).toContainText("two 1");
  await expect.poll(() => viewer.colorAt({ x: 8, y: 4 })).toBe(IDLE);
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
  await viewer.section("Doing now").getByText(brain).click();
  await expect(viewer.panel.getByText(action).first()).toBeVisible();
  await expect(lit(viewer)).toContainText(action);
  await expect(injected).toHaveCount(0);
  await viewer.press("3");
  await expect(viewer.section("Terrain")).toContainText(terrain);
  await expect(injected).toHaveCount(0);
});

test("the panel and the graph show what a pick weighs, and what it has claimed", async ({
  viewer,
  server,
  page,
}) => {
  const woodcutter = `name: woodcutter
variables: {job: entity}
behavior:
  sequence:
    - pick: {into: job, among: objects, where: it.has(tree), least: it.distance, claim: true}
    - act: chop
    - pick: {into: job, among: objects, where: it.has(bed)}`;
  const spawns = [npc(1n, "woodcutter", { x: 0, y: 1 })];
  await makeWorld(server, ROWS, { brains: [brainFile(woodcutter)], spawns, paused: true });
  const things = ["tree", "tree", "bed"].map((tag, i) =>
    inputs.spawnObject(BigInt(7 + i), { x: 3 + i, y: 0 }, { tags: [tag] }),
  );
  await server.client.frames.step({ worldId: "w", inputs: things, ticks: 3 });
  await viewer.open("w");
  await viewer.press("n");
  await expect(viewer.section("Claims")).toContainText("jobtree 7, 1 of 1 slot taken");
  await expect(viewer.section("What it would pick now")).toContainText(
    /job among objects\s*tree 73tree 84bed 9where does not hold: it.has\(tree\) = false/,
  );
  await expect(page.getByRole("listitem", { name: /^pick job/ })).toContainText([
    "claims tree 7",
    "would pick bed 9",
  ]);

  await viewer.section("Claims").getByRole("button", { name: "tree 7" }).click();
  await expect(viewer.panel.getByRole("heading", { level: 2 })).toHaveText("Object 7");
});
