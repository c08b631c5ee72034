import { readFileSync } from "node:fs";

import { CONFIG } from "./server.js";
import { expect, test } from "./viewer.js";
import { shipped } from "./worlds.js";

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
  page.on("dialog", (dialog) => void dialog.accept());
  await viewer.button("Delete meadow").click();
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
  await expect(page.getByText("Drop a map file anywhere")).toBeVisible();
  for (const [world, shape, files] of drops) {
    await viewer.drop(files);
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
  await page.getByLabel("Shape of the cells").selectOption("Hexagons, even columns");
  await viewer.drop({ "notes.doc": "" });
  await expect(page.getByRole("alert")).toContainText("There is no map in notes.doc");
  await viewer.button("Dismiss").click();
  await viewer.drop({ "village.tmx": shipped("maps/tiled/village.tmx") });
  await expect(page.getByRole("alert")).toContainText("village.tsx");

  const file = { name: "field.txt", mimeType: "text/plain", buffer: Buffer.from("..\n..") };
  await page.getByLabel("Choose files").setInputFiles(file);
  await expect(viewer.section("World")).toContainText(/2 × 2 hex.*even columns/);
});
