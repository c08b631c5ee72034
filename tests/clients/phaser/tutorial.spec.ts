import { readFileSync, writeFileSync } from "node:fs";

import { expect } from "@playwright/test";
import { Client } from "@prowl/client";

import { freePort, GAME, test } from "./programs.js";

test("the tutorial's monster hunts its player", async ({ programs, page }, info) => {
  const folder = new URL("tutorial/", GAME);
  const host = `127.0.0.1:${await freePort()}`;
  const { address, gateway } = await programs.serve(`http://${host}`);
  const source = readFileSync(new URL("main.js", folder), "utf8");
  writeFileSync(new URL("local.js", folder), source.replace("http://127.0.0.1:8080", gateway));
  const flags = [
    "--bundle",
    "--format=esm",
    "--outfile=game.js",
    "--servedir=.",
    `--serve=${host}`,
  ];
  await programs.start(
    ["../node_modules/.bin/esbuild", "local.js", ...flags],
    {},
    /Local:/,
    folder,
  );

  const client = new Client(address);
  async function entities() {
    const listed = await client.worlds.listEntities({ worldId: "hunt" }).catch(() => undefined);
    return listed?.entities;
  }
  const huntedAt = (x: number, y: number) => [
    { decision: { action: "bite", targetId: 100n } },
    { cell: { x, y } },
  ];
  await page.goto(`http://${host}`);
  await expect.poll(entities).toMatchObject(huntedAt(9, 4));
  await page.reload();
  await expect(page.locator("canvas")).toBeVisible();
  // Phaser hears only of keys that go down once its scene has begun.
  await expect(async () => {
    await page.keyboard.press("ArrowUp", { delay: 300 });
    expect((await entities())?.[1]?.cell).toMatchObject({ x: 9, y: 0 });
  }).toPass();
  await expect.poll(entities).toMatchObject(huntedAt(9, 0));
  await page.screenshot({ path: info.outputPath("tutorial.png") });
});
