import { randomBytes } from "node:crypto";

import { expect, type Page } from "@playwright/test";
import { Client } from "@prowl/client";

import { freePort, type Programs, test } from "./programs.js";

const FIRST = "101";
const SECOND = "102";
const START = { x: 3, y: 10 };

interface GameModule {
  game: {
    scene: {
      scenes: { children?: { getByName(name: string): { x: number; y: number } | null } }[];
    };
  };
}

async function host(programs: Programs) {
  const keys = {
    PROWL_ADMIN_KEY: randomBytes(24).toString("hex"),
    PROWL_TOKEN_SECRET: randomBytes(24).toString("hex"),
  };
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { address, gateway } = await programs.serve(url, keys);
  const variables = { ...keys, PORT: port, PROWL_SERVER: address, PROWL_GATEWAY: gateway };
  await programs.start([process.execPath, "build/backend/main.js"], variables, /play at/);
  const client = new Client(address, { key: keys.PROWL_ADMIN_KEY });
  async function cellOf(id: string) {
    const { entities } = await client.worlds.listEntities({ worldId: "wolf-wood" });
    const cell = entities.find((entity) => entity.id === BigInt(id))?.cell;
    return cell && { x: cell.x, y: cell.y };
  }
  return { url, cellOf, key: keys.PROWL_ADMIN_KEY };
}

/** Where an entity's sprite is, in cells. */
function drawn(page: Page, id: string) {
  return page.evaluate(
    async ([url, name]) => {
      const { game } = (await import(url)) as GameModule;
      const sprite = game.scene.scenes[0]?.children?.getByName(name);
      const inCells = (pixels: number) => Math.round((pixels / 16 - 0.5) * 100) / 100;
      return sprite ? { x: inCells(sprite.x), y: inCells(sprite.y) } : undefined;
    },
    ["/game.js", id] as const,
  );
}

function score(page: Page, player: string, column: "gems" | "caught") {
  const row = page.getByRole("row").filter({ hasText: player });
  return row.getByRole("cell").nth(column === "gems" ? 1 : 2);
}

test("two players see each other, and share the score", async ({ programs, page, context }) => {
  const { url, cellOf, key } = await host(programs);
  const credentials = new Set<string | undefined>();
  page.on("request", (request) => credentials.add(request.headers().authorization));
  await page.goto(url);
  await expect.poll(() => drawn(page, FIRST)).toEqual(START);
  const other = await context.newPage();
  await other.goto(url);
  await expect.poll(() => drawn(other, FIRST)).toEqual(START);

  // The fence stops it, where no wolf can come.
  await other.keyboard.down("ArrowLeft");
  await other.keyboard.down("ArrowDown");
  for (const each of [page, other]) {
    await expect.poll(() => drawn(each, SECOND)).toEqual({ x: 1, y: 11 });
  }
  expect(await cellOf(SECOND)).toEqual({ x: 1, y: 11 });

  await page.keyboard.down("ArrowRight");
  await expect(score(other, "Player 1", "gems")).toHaveText("1");
  await page.keyboard.up("ArrowRight");
  await expect(score(other, "Player 2", "gems")).toHaveText("0");

  await other.close();
  await expect(page.getByRole("cell", { name: "Player 2" })).toHaveCount(0);
  await expect.poll(() => drawn(page, SECOND)).toBeUndefined();
  expect(await cellOf(SECOND)).toBeUndefined();
  expect([...credentials].join()).toMatch(/Bearer [\w-]+\.[\w-]+\.[\w-]+/);
  expect([...credentials].join()).not.toContain(key);
});

test("a step shows before the server has it, and is taken back if it is lost", async ({
  programs,
  page,
}) => {
  const { url, cellOf } = await host(programs);
  await page.goto(url);
  await expect.poll(() => drawn(page, FIRST)).toEqual(START);
  // Each call stays on its way until the library gives it up. A held key then tries again.
  await page.route("**/SendInputs", () => undefined);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => drawn(page, FIRST)).toEqual({ x: 1, y: 10 });
  await page.keyboard.up("ArrowLeft");
  expect(await cellOf(FIRST)).toEqual(START);
  await expect.poll(() => drawn(page, FIRST)).toEqual(START);
});

test("a wolf hunts a player who leaves the camp", async ({ programs, page }, info) => {
  const { url, cellOf } = await host(programs);
  await page.goto(url);
  await expect.poll(() => drawn(page, FIRST)).toEqual(START);
  const hunt = page.waitForFunction(() => document.body.innerText.includes("A wolf is after you"));
  // The path east leads past both wolves' beats, and ends among the ruins.
  await page.keyboard.down("ArrowRight");
  await hunt;
  await page.screenshot({ path: info.outputPath("hunt.png") });
  await expect(score(page, "Player 1", "caught")).not.toHaveText("0");
  await page.keyboard.up("ArrowRight");
  await expect.poll(async () => (await cellOf(FIRST))?.x).toBeLessThan(8);
});
