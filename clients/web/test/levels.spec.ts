import type { Locator } from "@playwright/test";
import { inputs } from "@prowl/client";
import type { Point } from "@prowl/client";
import { Clock, Stagger, Topology } from "@prowl/client/v1";

import type { Server } from "./server.js";
import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, COLORS, makeLevels, npc, player, rowsOf, STATUE } from "./worlds.js";
import type { Settings } from "./worlds.js";

const HOUSE = {
  hall: [".........", ".#.......", ".........", ".........", "........."],
  cellar: [".....", "...~.", "....."],
};
const STAIRS = { name: "stairs", from: { x: 6, y: 2 }, to: { x: 0, y: 1, z: 1 } };
/** With `&level=1`, the view is of the cellar. */
const CELLAR = { x: 2, y: 1, z: 1 };

const pickerOf = ({ page }: Viewer): Locator => page.getByRole("combobox", { name: "Level" });

function makeHouse(server: Server, { grid, ...settings }: Settings = {}): Promise<void> {
  return makeLevels(server, HOUSE, {
    grid: { links: [STAIRS], ...grid },
    brains: [brainFile(STATUE)],
    ...settings,
  });
}

/** Goes to a level by its key, and takes the view that it gets. */
async function goTo(viewer: Viewer, key: "PageUp" | "PageDown"): Promise<void> {
  await viewer.press(key);
  await expect(pickerOf(viewer)).toHaveValue(key === "PageUp" ? "0" : "1");
  viewer.expectView(key === "PageUp" ? { x: 4, y: 2 } : CELLAR, key === "PageUp" ? 32 : 64);
}

const cellOf = async (server: Server, id: bigint): Promise<Point | undefined> =>
  (await server.look("w")).entities.find((entity) => entity.id === id)?.cell;

test("each level shows its own ground and its own NPCs, and the address keeps it", async ({
  viewer,
  server,
  page,
}) => {
  await makeHouse(server, {
    spawns: [npc(1n, "statue", { x: 2, y: 0 }), npc(2n, "statue", { x: 4, y: 2, z: 1 })],
  });
  const spots = [
    { x: 1, y: 1 },
    { x: 3, y: 1 },
    { x: 2, y: 0 },
    { x: 4, y: 2 },
  ];
  const colors = () =>
    Promise.all(spots.map((spot) => viewer.colorAt({ ...spot, x: spot.x - 0.2 })));
  const { floor, wall, water, idle } = COLORS;
  await viewer.open("w");
  await expect(pickerOf(viewer).getByRole("option")).toHaveText(["0: hall", "1: cellar"]);
  await expect.poll(colors).toEqual([wall, floor, idle, floor]);
  await viewer.click({ x: 4, y: 2 });
  await expect(viewer.section("World")).toContainText("2 square levels");

  await goTo(viewer, "PageDown");
  await expect.poll(colors).toEqual([floor, water, floor, idle]);
  await viewer.hover({ x: 0, y: 1 });
  await expect(viewer.output("Cell")).toHaveText("0, 1, 1 floor, stairs");
  await expect(page).toHaveURL(/#world=w&level=1$/);
  await page.reload();
  await expect(pickerOf(viewer)).toHaveValue("1");
  await expect.poll(colors).toEqual([floor, water, floor, idle]);

  await viewer.press("n");
  await expect(pickerOf(viewer)).toHaveValue("0");
});

test("a world of one level has no choice of level, whatever the address says", async ({
  viewer,
  server,
  page,
}) => {
  await server.client.worlds.createWorld({
    worldId: "w",
    map: { case: "mapFiles", value: { files: [brainFile("..\n.#\n", "room.txt")] } },
  });
  await viewer.open("w", CELLAR);
  await viewer.press("PageDown");
  await viewer.hover({ x: 1, y: 1 });
  await expect(viewer.output("Cell")).toHaveText("1, 1 wall");
  await expect(pickerOf(viewer)).toHaveCount(0);
  await expect(page).not.toHaveURL(/level/);
});

test("the view follows the chosen NPC down the stairs, and back up them into its past", async ({
  viewer,
  server,
}) => {
  await makeHouse(server, { clock: Clock.STEPPED, spawns: [npc(1n, "statue", { x: 5, y: 2 })] });
  await viewer.open("w");
  await viewer.click({ x: 5, y: 2 });
  await expect(viewer.panel).toContainText("at 5, 2");
  const order = inputs.orderMove(1n, { x: 2, y: 2, z: 1 });
  await server.client.frames.step({ worldId: "w", inputs: [order], ticks: 100 });
  await expect(pickerOf(viewer)).toHaveValue("1");
  await expect(viewer.panel).toContainText("at 2, 2, 1");

  // The user can look elsewhere while it stays.
  await viewer.press("PageUp", ".");
  await expect(viewer.output("Tick")).toHaveText("101");
  await expect(pickerOf(viewer)).toHaveValue("0");
  await viewer.press("PageDown");
  await viewer.page.getByRole("slider").press("Home");
  await expect(viewer.panel).toContainText("at 5, 2");
  await expect(pickerOf(viewer)).toHaveValue("0");
});

test("a possible target on another level has no distance", async ({ viewer, server }) => {
  await makeHouse(server, {
    clock: Clock.STEPPED,
    brains: [brainFile("{name: hound, senses: {sight: 9}, behavior: chase}")],
    spawns: [npc(1n, "hound", { x: 2, y: 2 }), player(7n, { x: 5, y: 2 }), player(8n, CELLAR)],
  });
  await viewer.open("w");
  await viewer.click({ x: 2, y: 2 });
  await expect(viewer.section("Possible targets")).toContainText(/7 3 steps.*8 on another level/);
});

test("the view follows one's own player, which then walks on that level", async ({
  viewer,
  server,
}) => {
  await makeHouse(server);
  await viewer.open("w", STAIRS.from);
  await viewer.press("2");
  await expect(viewer.panel).toContainText("to take stairs");
  await viewer.press("e");
  await expect(pickerOf(viewer)).toHaveValue("1");
  await expect(viewer.output("Your cell")).toHaveText("0, 1, 1");
  // The hall has a wall there.
  await viewer.tap("KeyD");
  await expect(viewer.output("Your cell")).toHaveText("1, 1, 1");
  await viewer.tap("KeyA");
  await expect(viewer.output("Your cell")).toHaveText("0, 1, 1");
  await viewer.press("e");
  await expect(pickerOf(viewer)).toHaveValue("0");
});

test("strokes and spawns go on the level on show, and an undo finds its own level", async ({
  viewer,
  server,
}) => {
  await makeHouse(server);
  await viewer.open("w", CELLAR);
  await viewer.press("4");
  await viewer.click({ x: 1, y: 1 });
  await expect
    .poll(async () => (await server.look("w")).entities)
    .toMatchObject([{ cell: { x: 1, y: 1, z: 1 } }]);

  await viewer.press("3");
  await viewer.drag({ x: 0, y: 0 }, { x: 2, y: 0 });
  await expect.poll(() => rowsOf(server, 1)).toEqual(["###..", "...~.", "....."]);
  expect(await rowsOf(server)).toEqual(HOUSE.hall);
  await viewer.press("PageUp", "Control+z");
  await expect.poll(() => rowsOf(server, 1)).toEqual(HOUSE.cellar);
});

test("a link, a path and an order each lead from one level to another", async ({
  viewer,
  server,
}) => {
  await makeHouse(server, { grid: { links: [] }, spawns: [npc(1n, "statue", { x: 4, y: 4 })] });
  await viewer.open("w");
  await viewer.press("6");
  await viewer.click({ x: 6, y: 2 });
  await goTo(viewer, "PageDown");
  await viewer.click({ x: 0, y: 1 });
  await expect
    .poll(async () => (await server.look("w")).grid.links)
    .toMatchObject([{ from: { ...STAIRS.from, z: 0 }, to: STAIRS.to }]);

  await viewer.press("5");
  await viewer.click({ x: 2, y: 1 });
  await goTo(viewer, "PageUp");
  await viewer.click({ x: 2, y: 2 });
  await expect(viewer.panel.getByRole("row", { name: /^A\* / })).toContainText("7.00");
  await expect(viewer.section("Its levels").getByRole("button")).toHaveText(["cellar", "hall"]);

  await viewer.press("7");
  await viewer.click({ x: 4, y: 4 });
  await goTo(viewer, "PageDown");
  await viewer.click({ x: 4, y: 0 });
  await expect(viewer.section("Your orders")).toContainText("Move to (4, 0, 1)1 done");
  expect(await cellOf(server, 1n)).toEqual({ x: 4, y: 0, z: 1 });
});

test("a crowded world is followed on the level on show", async ({ viewer, server }) => {
  const field = Array.from({ length: 150 }, () => ".".repeat(150));
  const crowd = Array.from({ length: 20_001 }, (_, index) =>
    npc(BigInt(index + 2), "statue", { x: index % 150, y: Math.floor(index / 150) }),
  );
  await makeLevels(
    server,
    { field, cellar: HOUSE.cellar },
    {
      clock: Clock.STEPPED,
      brains: [brainFile(STATUE)],
      spawns: [npc(1n, "statue", { x: 1, y: 1, z: 1 }), ...crowd],
    },
  );
  await viewer.open("w");
  await expect(viewer.panel).toContainText("Only the NPCs where you look");
  await viewer.press("PageDown");
  await expect(viewer.section("Doing now").getByRole("button")).toHaveText([/^statue 1/]);
});

for (const geometry of [
  { topology: Topology.SQUARE },
  { topology: Topology.ISOMETRIC },
  { topology: Topology.STAGGERED, stagger: Stagger.EVEN_COLUMNS },
  { topology: Topology.HEX, stagger: Stagger.ODD_ROWS },
]) {
  const shape = Topology[geometry.topology].toLowerCase();
  test(`${shape} levels are downloaded with their links and places, and load again`, async ({
    viewer,
    server,
    page,
  }) => {
    const places = [
      { name: "beat", points: { x: [0, 7, 8], y: [0, 1, 4] } },
      {
        ...{ name: "larder", type: "room", properties: [{ name: "smell", value: "cheese" }] },
        area: [{ x: 1, y: 1, z: 1, width: 2, height: 2 }],
      },
    ];
    const back = { name: "chute", from: { x: 4, y: 2, z: 1 }, to: { x: 0, y: 0 }, oneWay: true };
    await makeHouse(server, { places, grid: { geometry, links: [STAIRS, back] } });
    await viewer.open("w", CELLAR);
    const level = await viewer.download("This level");
    expect(level.name).toBe("w-cellar.tmj");
    const archive = await viewer.download("The map");
    await viewer.drop({ [archive.name]: archive.data });
    await expect(page.getByRole("group", { name: "Result" })).toContainText(`2 ${shape} levels`);
    await viewer.button("Create the world").click();
    await expect(page).toHaveURL(/#world=w-2$/);
    const partsOf = async (worldId: string) => {
      const { levels, links } = (await server.look(worldId)).grid;
      return {
        levels: levels.map(({ name, bounds, cells }) => ({ name, bounds, cells })),
        links: links.sort((a, b) => a.name.localeCompare(b.name)),
        places: await server.client.places(worldId),
      };
    };
    expect(await partsOf("w-2")).toEqual(await partsOf("w"));

    await viewer.drop({ [level.name]: level.data });
    await expect(page.getByRole("group", { name: "Result" })).toContainText("1 blocked of 5 × 3");
  });
}
