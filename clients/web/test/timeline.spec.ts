import assert from "node:assert/strict";

import type { Locator } from "@playwright/test";

import type { Server } from "./server.js";
import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, player, shipped } from "./worlds.js";

const HALL = Array.from({ length: 3 }, () => ".".repeat(12));
const SMITH = `name: smith
behavior:
  machine:
    states:
      work: {do: {act: {name: forge, takes: 5 ticks}}, transitions: [{on: done, to: rest}]}
      rest: {do: {wait: 5 ticks}, transitions: [{on: done, to: work}]}
`;

const lit = ({ page }: Viewer): Locator =>
  page.getByRole("list", { name: "Brain graph" }).locator("[aria-current=true]");
const marks = ({ page }: Viewer, name: RegExp): Locator =>
  page.getByRole("group", { name: "Decisions and events" }).getByRole("button", { name });
const ruler = ({ page }: Viewer): Locator => page.getByRole("slider", { name: "Time" });

const run = (server: Server, ticks: number) => server.client.frames.step({ worldId: "w", ticks });

async function tickOf(server: Server): Promise<bigint | undefined> {
  return (await server.client.worlds.getWorld({ worldId: "w" })).world?.tick;
}

/** A guard on a leash of 4 at (0,1), who sees an intruder at (8,1). */
function guardPost(server: Server, paused = true): Promise<void> {
  const parameters = { leash: { kind: { case: "number", value: 4 } } } as const;
  return makeWorld(server, HALL, {
    brains: [brainFile(shipped("brains/guard.yaml"), "guard.yaml")],
    spawns: [{ ...npc(1n, "guard", { x: 0, y: 1 }), parameters }, player(100n, { x: 8, y: 1 })],
    paused,
  });
}

function smithy(server: Server): Promise<void> {
  const spawns = [npc(1n, "smith", { x: 1, y: 1 }), npc(2n, "smith", { x: 5, y: 1 })];
  return makeWorld(server, HALL, { brains: [brainFile(SMITH)], spawns, paused: true });
}

test("a designer who sees a guard turn back pauses, clicks that moment and reads why", async ({
  viewer,
  server,
}) => {
  await guardPost(server);
  await viewer.open("w");
  await viewer.press("n", " ");
  const turn = marks(viewer, /return_home/).first();
  await expect(turn).toBeVisible();
  await expect(marks(viewer, /chase, target 100/).first()).toBeVisible();
  await viewer.press(" ");
  await expect(viewer.output("State")).toHaveText("Paused");

  await turn.click();
  await expect(viewer.section("Changed in this tick")).toContainText(
    /home.distance > leash\s*home.distance is 5, leash is 4/,
  );
  await expect(lit(viewer)).toHaveText([/selector/, /home.distance > leash/, /return_home/]);
  await expect(viewer.section("On the map")).toContainText(/Path\d cells? ahead/);
  await expect(viewer.output("Moment")).toContainText("return_home");

  await viewer.press(",");
  await expect(lit(viewer).last()).toHaveText(/chase/);
  await expect(viewer.section("Conditions")).toContainText("home.distance is 4");
  await viewer.press("End");
  await expect(viewer.output("Past tick")).toBeHidden();
});

test("dragging scrubs the map back and forth, through an edit and a removal", async ({
  viewer,
  server,
  page,
}) => {
  await smithy(server);
  const [smith, wall] = [
    { x: 5, y: 1 },
    { x: 7, y: 0 },
  ];
  await run(server, 20);
  const paints = [{ area: { ...wall, width: 1, height: 1 }, terrain: "wall" }];
  await server.client.worlds.editGrid({ worldId: "w", edit: { paints } });
  const inputs = [{ kind: { case: "remove", value: { id: 2n } } } as const];
  await server.client.frames.step({ worldId: "w", inputs, ticks: 19 });
  await viewer.open("w");
  await expect(ruler(viewer)).toHaveAttribute("aria-valuemax", "39");
  const box = (await ruler(viewer).boundingBox()) ?? assert.fail("there is no timeline");
  const dragTo = (tick: number) =>
    page.mouse.move(box.x + (box.width * (tick + 0.5)) / 40, box.y + 5, { steps: 5 });

  await dragTo(30);
  await page.mouse.down();
  await dragTo(20);
  await expect(viewer.output("Past tick")).toHaveText("Tick 20, 0.95 s ago");
  await expect.poll(() => viewer.colorAt(wall)).toBe(COLORS.floor);
  expect(await viewer.colorAt(smith)).not.toBe(COLORS.floor);
  await dragTo(21);
  await expect.poll(() => viewer.colorAt(wall)).toBe(COLORS.wall);
  expect(await viewer.colorAt(smith)).toBe(COLORS.floor);
  await dragTo(3);
  await page.mouse.up();
  await expect.poll(() => viewer.colorAt(wall)).toBe(COLORS.floor);

  // One that is long gone can be inspected, but the past cannot be changed.
  await viewer.click(smith);
  await expect(lit(viewer).last()).toHaveText(/act forge/);
  await expect(marks(viewer, /^Tick 21: left the world/)).toBeVisible();
  await expect(viewer.button("Remove")).toBeHidden();
  await viewer.press(">");
  await expect(viewer.section("Changed in this tick")).toContainText("work to rest: on done");
  await viewer.press("3");
  await expect(viewer.output("Past tick")).toBeHidden();
  await expect.poll(() => viewer.colorAt(wall)).toBe(COLORS.wall);
  expect(await tickOf(server)).toBe(39n);
});

test("a lane joins what was replayed to what the frames bring, each once", async ({
  viewer,
  server,
}) => {
  await smithy(server);
  await run(server, 7);
  await viewer.open("w");
  await viewer.press("n");
  await expect(marks(viewer, /^Tick 6: wait/)).toBeVisible();
  for (let i = 0; i < 5; i++) await run(server, 1);
  await expect(marks(viewer, /^Tick 11: forge started/)).toBeVisible();
  const labels = await marks(viewer, /./).evaluateAll((all) =>
    all.map((mark) => mark.ariaLabel?.split(".")[0]),
  );
  expect(labels.slice(1)).toEqual([
    "Tick 1: forge",
    "Tick 6: wait",
    "Tick 11: forge",
    "Tick 1: forge started",
    "Tick 6: forge succeeded",
    "Tick 11: forge started",
  ]);
});

test("the timeline zooms, keeps the tick on show in view, and captions that tick", async ({
  viewer,
  server,
  page,
}) => {
  await smithy(server);
  await run(server, 1000);
  await viewer.open("w");
  await viewer.press("n");
  const bar = marks(viewer, /^Tick 506: wait/);
  const widthOf = async () => (await bar.boundingBox())?.width;
  await bar.click();
  expect(await widthOf()).toBeLessThan(8);
  await page.mouse.wheel(0, -1000);
  await expect.poll(widthOf).toBeGreaterThan(50);
  await expect(marks(viewer, /^Tick (6|996): wait/)).toHaveCount(0);

  await bar.hover();
  await viewer.press(">");
  await expect(viewer.output("Moment")).toHaveText("forge acting, in the state work");
  await ruler(viewer).press("Home");
  await expect(marks(viewer, /^Tick 6: wait/)).toBeVisible();
  await viewer.press("End");
  await expect(marks(viewer, /^Tick 996: wait/)).toBeVisible();
  await expect(bar).toHaveCount(0);
  const out = viewer.button("Zoom out of the timeline");
  for (let i = 0; i < 3; i++) await out.click();
  await expect(out).toBeDisabled();
  await expect(bar).toBeVisible();
});

test("until a past tick has been replayed, what is on show does not pass for it", async ({
  viewer,
  server,
  page,
}) => {
  await smithy(server);
  await run(server, 7);
  await viewer.open("w");
  await viewer.press("n");
  const bar = marks(viewer, /^Tick 1: forge\./);
  await expect(bar).toBeVisible();
  server.freeze();
  await bar.click();
  await expect(page.getByText("Replaying…")).toBeVisible();
  await expect(viewer.panel).toHaveCSS("opacity", "0.3");
  server.thaw();
  await expect(lit(viewer).last()).toHaveText(/act forge/);
  await expect(viewer.panel).toHaveCSS("opacity", "1");

  // The map has come, but not yet the explanation.
  let letThrough = (): void => undefined;
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await page.route("**/ExplainEntity", (route) => held.then(() => route.continue()));
  await Promise.all([page.waitForRequest("**/ExplainEntity"), viewer.press(">")]);
  await expect(viewer.panel).toHaveCSS("opacity", "0.3");
  letThrough();
  await expect(lit(viewer).last()).toHaveText(/wait/);
  await expect(page.getByText("Replaying…")).toBeHidden();
});

test("a past tick lights the brain that the NPC had then", async ({ viewer, server, page }) => {
  await smithy(server);
  await run(server, 3);
  const brain = brainFile("{name: smith, behavior: {act: sing}}");
  await server.client.worlds.loadBrain({ worldId: "w", brain });
  await run(server, 1);
  await viewer.open("w");
  await viewer.press("n");
  await expect(lit(viewer)).toHaveText([/act sing/]);
  await expect(ruler(viewer)).toBeVisible();
  await viewer.press(",");
  await expect(lit(viewer)).toHaveText([/machine/, /work/, /act forge/]);
  await expect(page.getByText("as it was then")).toBeVisible();
  await viewer.press(".", ".");
  await expect(lit(viewer)).toHaveText([/act sing/]);
  await expect(viewer.output("Past tick")).toBeHidden();
  expect(await tickOf(server)).toBe(4n);
});

test("breakpoints on a state, a node and an act pause the world at that very tick", async ({
  viewer,
  server,
  page,
}) => {
  await smithy(server);
  await run(server, 1);
  await viewer.open("w");
  await viewer.press("n");
  const pausesAt = async (tick: number, words: string): Promise<void> => {
    await viewer.button("Resume").click();
    await expect(viewer.output("Tick")).toHaveText(String(tick));
    await expect(viewer.output("Moment")).toContainText(words);
    await expect(viewer.output("State")).toHaveText("Paused");
    expect(await tickOf(server)).toBe(BigInt(tick));
  };
  const toggle = async (node: string, count: string): Promise<void> => {
    await viewer.button(`Pause at ${node}`).click();
    await expect(viewer.button(`Breakpoints${count}`)).toBeVisible();
  };

  await toggle("rest", " (1)");
  await pausesAt(6, "smith 1 enters the state rest");
  await expect(lit(viewer).last()).toHaveText(/wait/);
  await toggle("rest", "");
  await toggle("act forge", " (1)");
  await pausesAt(11, "smith 1 reaches act forge, on line 5");

  await viewer.press("Escape");
  await viewer.button("Breakpoints (1)").click();
  await viewer.button("Remove the breakpoint").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(0);
  await page.getByLabel("When").selectOption("any smith");
  await page.getByLabel("Act's name").fill("forge");
  await viewer.button("Add").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText(
    "any smith starts the act forge",
  );
  await viewer.button("Close").click();
  await pausesAt(21, "starts the act forge");
  await expect(viewer.panel.getByRole("heading", { level: 2 })).toHaveText("smith 1");
});

test("a breakpoint on getting stuck shows who is", async ({ viewer, server, page }) => {
  const brains = [
    brainFile("{name: porter, behavior: {go_to: {at: [5, 0]}}}"),
    brainFile("{name: statue, behavior: {act: pose}}"),
  ];
  const spawns = [npc(1n, "statue", { x: 3, y: 0 }), npc(2n, "porter", { x: 0, y: 0 })];
  await makeWorld(server, ["......"], { brains, spawns, paused: true });
  await viewer.open("w");
  await viewer.button("Breakpoints").click();
  await page.getByLabel("Does this").selectOption("gets stuck");
  await viewer.button("Add").click();
  await expect(page.getByRole("dialog")).toContainText("anyone gets stuck");
  await viewer.button("Close").click();
  await viewer.button("Resume").click();
  await expect(viewer.output("Moment")).toContainText("porter 2 gets stuck");
  await expect(marks(viewer, new RegExp(`^Tick ${await tickOf(server)}: stuck`))).toBeVisible();
});

test("a recording is saved from the page, opened in it, and played", async ({ viewer, server }) => {
  await guardPost(server);
  await run(server, 60);
  await viewer.open("w");
  await expect(ruler(viewer)).toBeVisible();
  const { name, data } = await viewer.download("Save a recording");
  expect(name).toBe("w-recording.prowl");
  const explain = async (worldId: string) =>
    (await server.client.worlds.explainEntity({ worldId, entityId: 1n, tick: 30n })).explanation;
  const told = await explain("w");

  await viewer.drop({ [name]: data });
  await expect(viewer.page).toHaveTitle(/^w-recording/);
  await expect(viewer.output("Past tick")).toHaveText("Tick 0, 3 s ago");
  await expect(viewer.output("State")).toHaveText("Paused");
  expect(await explain("w-recording")).toEqual(told);
  await expect(viewer.section("Doing now")).toContainText("guard");
  await viewer.press("n", "r");
  await expect(marks(viewer, /return_home/).first()).toBeVisible();
  await expect(viewer.output("Past tick")).toHaveText("Tick 60");
  await expect(viewer.button("Play the past")).toBeVisible();
});

test.describe("on a server that keeps no past", () => {
  test.use({ variables: { PROWL_REWIND: "off" } });

  test("the timeline says why, and the latest decisions still show", async ({ viewer, server }) => {
    await smithy(server);
    await run(server, 7);
    await viewer.open("w");
    await viewer.press("n");
    await expect(viewer.output("Moment")).toContainText("`rewind` is off");
    await expect(viewer.section("Lately")).toContainText(/wait.*tick 6/);
    await expect(viewer.button("One tick back")).toBeDisabled();
  });
});
