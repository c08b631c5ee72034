import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";

import type { Locator } from "@playwright/test";

import { CONFIG } from "./server.js";
import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { shipped } from "./worlds.js";

const PICTURE = readFileSync(`${CONFIG}maps/tiled/village-tiles.png`);
const TILESET = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="7" columns="7">
  <image source="../art/tiles.png"/></tileset>`;

/** A map in which nothing says what blocks. Tile 1 is grass, 4 is water and 6 is a wall. */
const KEEP = `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/ground.tsx"/>
  <layer name="Ground" width="4" height="2"><data encoding="csv">1,1,1,4,1,1,1,4</data></layer>
  <group name="Bob's keep">
    <layer name="Walls" width="4" height="2"><data encoding="csv">6,0,0,0,6,0,0,0</data></layer>
  </group>
  <objectgroup name="Props"><object type="Crate" x="16" y="16" width="16" height="16"/></objectgroup>
</map>`;

const resultOf = ({ page }: Viewer): Locator => page.getByRole("group", { name: "Result" });
const mapOf = ({ page }: Viewer): Locator =>
  page.getByRole("application", { name: "Preview of the map" });

async function openLobby({ page, server }: Viewer): Promise<void> {
  await page.goto(server.url);
  await expect(page.getByText("Drop a map or its folder anywhere")).toBeVisible();
}

/** The strongest channel at a spot, in cells from the middle of a small map, which is drawn 64 pixels to a cell. */
function hueAt(viewer: Viewer, x: number, y: number): Promise<string | undefined> {
  return mapOf(viewer).evaluate(
    (map, [right, down]) => {
      const canvas = map.querySelector("canvas");
      const pixel = canvas
        ?.getContext("2d")
        ?.getImageData(canvas.width / 2 + right * 64, canvas.height / 2 + down * 64, 1, 1);
      const channels = [...(pixel?.data.slice(0, 3) ?? [])];
      const most = Math.max(...channels);
      return most < 70 ? "dark" : ["red", "green", "blue"][channels.indexOf(most)];
    },
    [x, y] as const,
  );
}

test("the designer ticks what blocks, sees it on the map's own art, and copies the rule", async ({
  viewer,
  server,
  page,
}, info) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openLobby(viewer);
  const files = { "keep.tmx": KEEP, "ground.tsx": TILESET, "tiles.png": PICTURE };
  await viewer.drop(files);
  const result = resultOf(viewer);
  await expect(result).toContainText("0 blocked of 4 × 2 square");
  await expect
    .poll(() => Promise.all([hueAt(viewer, 0.5, -0.5), hueAt(viewer, 1.5, -0.5)]))
    .toEqual(["green", "blue"]);

  await page.getByLabel("Whatever Prowl finds by itself").uncheck();
  await page.getByLabel("Bob's keep/Walls").check();
  await expect(result).toContainText("2 blocked");
  await page.getByLabel("Crate").check();
  await expect(result).toContainText("3 blocked");
  const box = await mapOf(viewer).boundingBox();
  await mapOf(viewer).click({
    position: { x: (box?.width ?? 0) / 2 + 96, y: (box?.height ?? 0) / 2 - 32 },
  });
  await expect(viewer.button("Tile 4")).toHaveAttribute("aria-pressed", "true");
  await expect(result).toContainText("5 blocked");
  await expect
    .poll(() => Promise.all([hueAt(viewer, 0.5, -0.5), hueAt(viewer, 1.5, -0.5)]))
    .toEqual(["green", "red"]);

  await page.getByLabel("More collision terms").fill("layer:Roof");
  await viewer.press("Tab");
  await expect(result.getByRole("alert")).toContainText("layer:Roof");
  await page.getByLabel("More collision terms").fill("");
  await viewer.press("Tab");

  // The ticks outlast a slip of the Escape key.
  await viewer.press("Escape");
  await viewer.drop(files);
  await expect(result).toContainText("5 blocked");

  const copied = async (button: string): Promise<string> => {
    await viewer.button(button).click();
    await expect(viewer.button(button)).toHaveText("Copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  expect(await copied("Copy for a scenario")).toBe(
    `collision: ["layer:Bob's keep/Walls", "objects:Crate", "tiles:4"]`,
  );
  for (const folder of ["maps", "sets"]) mkdirSync(info.outputPath(folder));
  writeFileSync(info.outputPath("maps/keep.tmx"), KEEP);
  writeFileSync(info.outputPath("sets/ground.tsx"), TILESET);
  const command = `"$PROWL_EXECUTABLE" map inspect maps/keep.tmx --json ${await copied("Copy for the command line")}`;
  const report = execFileSync("sh", ["-c", command], { cwd: info.outputPath(), encoding: "utf8" });
  expect(JSON.parse(report)).toMatchObject({ blocked_cells: 5 });

  await page.getByLabel("Name of the world").fill("castle");
  await viewer.button("Create the world").click();
  await expect(page).toHaveURL(/#world=castle$/);
  const worlds = async () => (await server.client.worlds.listWorlds({})).worlds;
  await expect.poll(worlds).toMatchObject([{ id: "castle", blockedCells: 5n }]);
});

test("missing files are listed together, and can be added afterwards", async ({ viewer, page }) => {
  const map = KEEP.replace(
    "<layer",
    '<tileset firstgid="8" source="../other/ground.tsx"/><layer',
  ).replace('<object type="Crate"', '<object template="crate.tx"');
  const missing = (title: string): Locator => viewer.section(title).getByRole("listitem");
  await openLobby(viewer);
  await viewer.drop({ "keep.tmx": map });
  await expect(missing("Missing files")).toHaveText([
    "../sets/ground.tsx",
    "../other/ground.tsx",
    "crate.tx",
  ]);
  await expect(viewer.button("Create the world")).toBeDisabled();

  const template =
    '<template><tileset firstgid="1" source="props.tsj"/><object type="Crate" gid="1"/></template>';
  await viewer.drop({ "sets/ground.tsx": TILESET, "crate.tx": template });
  await expect(missing("Missing files")).toHaveText(["../other/ground.tsx", "props.tsj"]);
  const file = (name: string, text: string) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  const props = JSON.stringify({ name: "props", tilewidth: 16, tileheight: 16, tilecount: 1 });
  await page
    .getByLabel("Add files")
    .setInputFiles([file("ground.tsx", TILESET), file("props.tsj", props)]);
  await page.getByLabel("Crate").check();
  await expect(resultOf(viewer)).toContainText("1 blocked");

  await expect(missing("Missing images")).toHaveText(["../art/tiles.png"]);
  await expect.poll(() => hueAt(viewer, 0.5, -0.5)).toBe("dark");
  await viewer.drop({ "tiles.png": PICTURE });
  await expect.poll(() => hueAt(viewer, 0.5, -0.5)).toBe("green");
  await expect(page.getByLabel("Crate")).toBeChecked();
});

test("a dropped folder offers each of its maps, and its brains", async ({
  viewer,
  server,
  page,
}, info) => {
  const folder = info.outputPath("game");
  cpSync(`${CONFIG}maps/tiled`, `${folder}/world/maps`, { recursive: true });
  for (const name of ["brains/sheep.yaml", "brains/wolf.yaml", "scenarios/village.yaml"])
    writeFileSync(`${folder}/${name.replace("/", "-")}`, shipped(name));
  await openLobby(viewer);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });

  await expect(resultOf(viewer)).toContainText("11 × 8 hex");
  const maps = page.getByRole("combobox", { name: "Map" });
  await expect(maps.getByRole("option")).toHaveText([
    "game/world/maps/island.tmj",
    "game/world/maps/village.tmx",
  ]);
  await maps.selectOption("game/world/maps/village.tmx");
  await expect(resultOf(viewer)).toContainText("20 × 12 square");
  await expect(page.getByLabel("Its own art")).toBeChecked();
  await expect(viewer.section("Brains to load").getByRole("checkbox")).toHaveCount(2);
  await page.getByLabel("wolf.yaml").uncheck();
  await viewer.button("Create the world").click();
  await expect(page).toHaveURL(/#world=village$/);
  expect((await server.client.worlds.getWorld({ worldId: "village" })).world?.brains).toEqual([
    "sheep",
  ]);
});

test("tiles are listed whatever their encoding, and a CSV's numbers too", async ({
  viewer,
  page,
}) => {
  const bytes = Buffer.from(Uint32Array.from([1, 2, 3, 0x80000005]).buffer);
  // A Zstandard frame with one block that is stored as it is.
  const zstd = Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0]),
    bytes,
  ]);
  const packed = { "": bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes), zstd };
  const tiles = viewer.section("Tiles").getByRole("button");
  await openLobby(viewer);
  for (const [compression, data] of Object.entries(packed)) {
    const chunks = [{ x: -2, y: 0, width: 2, height: 2, data: data.toString("base64") }];
    const map = {
      ...{
        orientation: "orthogonal",
        infinite: true,
        width: 2,
        height: 2,
        tilewidth: 8,
        tileheight: 8,
      },
      tilesets: [{ firstgid: 1, name: "t", tilecount: 9 }],
      layers: [{ type: "tilelayer", name: "all", encoding: "base64", compression, chunks }],
    };
    await viewer.drop({ [`in-${compression}.tmj`]: JSON.stringify(map) });
    await expect(tiles).toHaveText(["1", "2", "3", "5"]);
    await viewer.button("Close").click();
  }

  await viewer.drop({ "cave.csv": "7,7,8\n9,10,7\n" });
  await expect(tiles).toHaveText(["7", "8", "9", "10"]);
  await page.getByLabel("Whatever Prowl finds by itself").uncheck();
  await expect(resultOf(viewer)).toContainText("0 blocked");
  for (const tile of [10, 8, 9]) await viewer.button(`Tile ${tile}`).click();
  await expect(resultOf(viewer)).toContainText("3 blocked");
  await expect(viewer.section("The rule")).toContainText("--collision tiles:8-10");
});

test("in every orientation, a tile's art lies on the cell that it blocks", async ({
  viewer,
  page,
}) => {
  const shapes = [
    { orientation: "isometric" },
    { orientation: "staggered", staggeraxis: "y", staggerindex: "even" },
    { orientation: "staggered", staggeraxis: "x", staggerindex: "odd" },
    { orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd", hexsidelength: 10 },
    { orientation: "hexagonal", staggeraxis: "x", staggerindex: "even", hexsidelength: 24 },
  ];
  await openLobby(viewer);
  // A tile twice as tall as its cell, with a blue spot on the middle of that cell.
  const spot = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(40, 48);
    const context = canvas.getContext("2d");
    if (context) context.fillStyle = "#00f";
    context?.fillRect(15, 33, 10, 6);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  const bluePixels = (): Promise<number> =>
    mapOf(viewer).evaluate((map) => {
      const canvas = map.querySelector("canvas");
      const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      const words = new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0));
      return words.reduce((sum, word) => sum + Number((word & 0xffffff) === 0xff0000), 0);
    });
  for (const [index, shape] of shapes.entries()) {
    const size = { width: 4, height: 3 };
    const objects =
      shape.orientation === "isometric"
        ? [{ id: 1, gid: 1, x: 48, y: 72, width: 40, height: 48 }]
        : [];
    const map = {
      ...{ ...shape, ...size, tilewidth: 40, tileheight: 24 },
      tilesets: [
        { firstgid: 1, name: "t", tilewidth: 40, tileheight: 48, tilecount: 1, image: "spot.png" },
      ],
      layers: [
        { type: "tilelayer", name: "tiles", ...size, data: [0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0] },
        { type: "objectgroup", name: "objects", objects },
      ],
    };
    await viewer.drop({ [`${index}.tmj`]: JSON.stringify(map), "spot.png": Uint8Array.from(spot) });
    await expect.poll(bluePixels).toBeGreaterThan(100);
    await viewer.button("Tile 1").click();
    await expect(resultOf(viewer)).toContainText("3 blocked");
    await expect.poll(bluePixels).toBe(0);
    await viewer.button("Close").click();
  }
});

test("objects are ticked by name, and a Tiled project's classes count", async ({
  viewer,
  page,
}) => {
  const map = KEEP.replace('type="Crate"', 'name="Odds and ends"').replace(
    'name="Walls"',
    'name="Roofs" class="Tall"',
  );
  const members = [{ name: "collides", type: "bool", value: true }];
  const project = { propertyTypes: [{ name: "Tall", type: "class", useAs: ["layer"], members }] };
  await openLobby(viewer);
  await viewer.drop({
    "named.tmx": map,
    "ground.tsx": TILESET,
    "game.tiled-project": JSON.stringify(project),
  });
  await expect(resultOf(viewer)).toContainText("2 blocked");
  await page.getByLabel("Odds and ends").check();
  await expect(resultOf(viewer)).toContainText("3 blocked");
});

test("an LDtk project offers its levels and their values, with its art", async ({
  viewer,
  server,
  page,
}) => {
  const level = (identifier: string, intGridCsv: number[]) => ({
    ...{ identifier, pxWid: 16 * intGridCsv.length, pxHei: 16 },
    layerInstances: [
      {
        ...{
          __identifier: "Ground",
          __type: "IntGrid",
          __gridSize: 16,
          __tilesetRelPath: "tiles.png",
        },
        ...{ __cWid: intGridCsv.length, __cHei: 1, intGridCsv },
        autoLayerTiles: intGridCsv.map((_, x) => ({
          px: [16 * x, 0],
          src: [x === 0 ? 48 : 0, 0],
          f: x % 4,
        })),
      },
    ],
  });
  const intGridValues = ["wall", "lava", null].map((identifier, index) => ({
    value: index + 1,
    identifier,
  }));
  const project = {
    ...{ jsonVersion: "1.5.3", worldLayout: "LinearHorizontal", defaultGridSize: 16 },
    defs: { layers: [{ __type: "IntGrid", identifier: "Ground", gridSize: 16, intGridValues }] },
    levels: [
      level("Hall", [0, 1]),
      { identifier: "Cellar", externalRelPath: "game/Cellar.ldtkl", layerInstances: null },
    ],
  };
  await openLobby(viewer);
  await viewer.drop({ "game.ldtk": JSON.stringify(project), "tiles.png": PICTURE });
  await expect(viewer.section("Missing files").getByRole("listitem")).toHaveText(
    "game/Cellar.ldtkl",
  );
  await viewer.drop({ "Cellar.ldtkl": JSON.stringify(level("Cellar", [0, 0, 2, 3])) });
  await expect(resultOf(viewer)).toContainText("1 blocked of 2 square levels");

  await page.getByRole("combobox", { name: "Level" }).selectOption("Cellar");
  await page.getByLabel("this level alone").check();
  await expect(resultOf(viewer)).toContainText("0 blocked of 4 × 1");
  for (const value of ["lava Ground", "3 Ground"])
    await page.getByRole("checkbox", { name: value }).check();
  await expect(resultOf(viewer)).toContainText("2 blocked");
  const hues = () => Promise.all([-1.5, -0.5, 0.5].map((x) => hueAt(viewer, x, 0)));
  await expect.poll(hues).toEqual(["blue", "green", "red"]);
  await page.getByLabel("this level alone").uncheck();
  await expect(resultOf(viewer)).toContainText("3 blocked of 2 square levels");
  await expect.poll(hues).toEqual(["blue", "green", "red"]);
  await viewer.button("Create the world").click();
  await expect(page).toHaveURL(/#world=game$/);
  expect((await server.client.worlds.getWorld({ worldId: "game" })).world).toMatchObject({
    levels: [{ name: "Hall" }, { name: "Cellar" }],
    blockedCells: 3n,
  });
});
