import { readFileSync } from "node:fs";

import { CONFIG } from "./server.js";
import { expect, test } from "./viewer.js";
import { makeWorld, ROOM, shipped } from "./worlds.js";

test("with no worlds, a click starts each sample, and it can be deleted", async ({
  viewer,
  server,
  page,
}) => {
  await page.goto(server.url);
  await expect(page.getByRole("heading", { name: "No worlds yet" })).toBeVisible();
  const samples = { lions: 3, wolves: 4, meadow: 4, village: 4 };
  for (const [name, npcs] of Object.entries(samples)) {
    await viewer.button(new RegExp(`^${name}`, "i")).click();
    await expect(page).toHaveURL(`${server.url}#world=${name}`);
    await expect(viewer.output("NPCs")).toHaveText(String(npcs));
    await page.getByRole("link", { name: "Prowl" }).click();
  }
  await viewer.button("Delete wolves").click();
  await viewer.button("Cancel").click();
  await viewer.button("Delete meadow").click();
  await viewer.button("Delete").click();
  await expect(page.getByRole("listitem")).toHaveText([/^lions/, /^village/, /^wolves/]);
});

test("a dropped map of any format becomes a world", async ({ viewer, server, page }) => {
  const picture = readFileSync(`${CONFIG}maps/tiled/village-tiles.png`);
  const drops: [string, string, Record<string, string | Uint8Array>][] = [
    ["cave", "3 × 2 square", { "cave.txt": "..#\n~.." }],
    ["cave-2", "4 × 2 square", { "cave.csv": "0,0,1,0\n0,1,1,0" }],
    ["cave-3", "2 × 1 square", { "cave.map": "type octile\nheight 1\nwidth 2\nmap\n.@\n" }],
    [
      "mask",
      `${picture.readUInt32BE(16)} × ${picture.readUInt32BE(20)} square`,
      { "mask.png": picture },
    ],
    ["island", "11 × 8 hex", { "island.json": shipped("maps/tiled/island.tmj") }],
    [
      "village",
      "20 × 12 square",
      {
        "village-tiles.png": picture,
        "village.tsx": shipped("maps/tiled/village.tsx"),
        "village.tmx": shipped("maps/tiled/village.tmx"),
      },
    ],
  ];
  await page.goto(server.url);
  await expect(page.getByText("Drop a map or its folder anywhere")).toBeVisible();
  for (const [world, shape, files] of drops) {
    await viewer.drop(files);
    await viewer.button("Create the world").click();
    await expect(page).toHaveURL(`${server.url}#world=${world}`);
    await expect(viewer.section("World")).toContainText(shape);
  }
});

test("a chosen file takes the chosen shape, and a bad one says what is wrong", async ({
  viewer,
  server,
  page,
}) => {
  await page.goto(server.url);
  await expect(page.getByText("Drop a map or its folder anywhere")).toBeVisible();
  await viewer.drop({ "notes.doc": "" });
  await expect(page.getByRole("alert")).toContainText("There is no map in notes.doc");
  await viewer.button("Dismiss").click();
  await viewer.drop({ "torn.zip": "PK" });
  await expect(page.getByRole("alert")).toContainText("torn.zip cannot be unpacked");
  await viewer.button("Dismiss").click();
  await viewer.drop({ "torn.tmx": "<map><layer>" });
  await expect(page.getByRole("alert")).toContainText("torn.tmx:1");
  await viewer.press("Escape");

  const file = { name: "field.txt", mimeType: "text/plain", buffer: Buffer.from("..\n..") };
  await page.getByLabel("Choose files").setInputFiles(file);
  await page.getByLabel("Shape of the cells").selectOption("Hexagons, even columns");
  await viewer.button("Create the world").click();
  await expect(viewer.section("World")).toContainText(/2 × 2 hex.*even columns/);
});

test("at a phone's width, a world's name stays on one line", async ({ server, page }) => {
  await makeWorld(server, ROOM, { worldId: "northern-marches", continuous: true });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(server.url);
  const name = await page.getByText("northern-marches").boundingBox();
  expect(name?.height).toBeLessThan(25);
  expect(await page.getByRole("main").evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(
    360,
  );
});
