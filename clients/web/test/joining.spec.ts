import type { Locator } from "@playwright/test";

import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";

const TILESET = '<tileset name="t" tilewidth="16" tileheight="16" tilecount="7" columns="7"/>';

function mapOf(tiles: number[], tileset: string, objects = ""): string {
  const size = `width="${tiles.length}" height="1"`;
  return `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="${tileset}"/>
    <layer name="Ground" ${size}><data encoding="csv">${tiles.join()}</data></layer>
    <objectgroup name="Things">${objects}</objectgroup></map>`;
}

const resultOf = ({ page }: Viewer): Locator => page.getByRole("group", { name: "Result" });

async function openLobby({ page, server }: Viewer): Promise<void> {
  await page.goto(server.url);
  await expect(page.getByText("Drop a map or its folder anywhere")).toBeVisible();
}

/** Points at the middle of the preview. */
async function cellInMiddle({ page }: Viewer): Promise<string | null> {
  const map = page.getByRole("application", { name: "Preview of the map" });
  await map.hover({ position: { x: 1, y: 1 } });
  await map.hover();
  return page
    .getByRole("status", { name: "Cell" })
    .textContent({ timeout: 1000 })
    .catch(() => null);
}

test("maps that are dropped together become levels, each with its own rule", async ({
  viewer,
  server,
  page,
}) => {
  const door = `<object name="door" x="0" y="0" width="16" height="16"><properties>
    <property name="dest_map" value="cave"/><property name="dest_x" value="0"/>
    <property name="dest_y" value="0"/></properties></object>`;
  await openLobby(viewer);
  await viewer.drop({
    "beach.tmx": mapOf([1, 2, 3], "sand.tsx", door),
    "cave.tmx": mapOf([1, 2, 3, 3, 3], "rock.tsx"),
    "notes.txt": "not a map",
  });
  const missing = viewer.section("Missing files").getByRole("listitem");
  await expect(missing).toHaveText(["sand.tsx", "rock.tsx"]);
  await viewer.drop({ "sand.tsx": TILESET });
  await expect(missing).toHaveText(["rock.tsx"]);
  await expect(viewer.button("Create the world")).toBeDisabled();
  await viewer.drop({ "rock.tsx": TILESET });
  await expect(resultOf(viewer).getByRole("alert")).toContainText("notes.txt");
  await viewer.section("Levels of the world").getByLabel("notes.txt").uncheck();
  await expect(resultOf(viewer)).toContainText("0 blocked of 2 square levels");

  await page.getByLabel("Name of the world").fill("coast");
  await viewer.button("Tile 2").click();
  await expect(resultOf(viewer)).toContainText("1 blocked");
  await page.getByRole("combobox", { name: "Map" }).selectOption("cave.tmx");
  await viewer.button("Tile 3").click();
  await expect(resultOf(viewer)).toContainText("4 blocked");
  await expect.poll(() => cellInMiddle(viewer)).toBe("2, 0, 1 wall");

  await viewer.button("Create the world").click();
  await expect(page).toHaveURL(/#world=coast$/);
  const { levels, links } = (await server.look("coast")).grid;
  expect(levels.map(({ name, cells }) => `${name} ${cells.join("")}`)).toEqual([
    "beach 010",
    "cave 00111",
  ]);
  expect(links).toMatchObject([{ from: { z: 0 }, to: { z: 1 } }]);
});

test("a Tiled world brings its listed maps and those of its patterns", async ({
  viewer,
  server,
  page,
}) => {
  const world = {
    maps: [{ fileName: "maps/west.tmx", x: 0, y: 0 }],
    patterns: [{ regexp: "east-(\\d+)-(\\d+)\\.tmx", multiplierX: 48, multiplierY: 16 }],
  };
  await openLobby(viewer);
  await viewer.drop({
    "valley.world": JSON.stringify(world),
    "east-1-0.tmx": mapOf([1, 1, 2, 1, 1], "t.tsx"),
    "t.tsx": TILESET,
  });
  await expect(viewer.section("Missing files").getByRole("listitem")).toHaveText(["maps/west.tmx"]);
  await viewer.drop({ "west.tmx": mapOf([3, 1, 1], "../t.tsx") });
  await viewer.button("Tile 3").click();
  const levels = page.getByRole("combobox", { name: "Level" });
  await expect(levels.getByRole("option")).toHaveText(["west", "east-1-0"]);
  await levels.selectOption("east-1-0");
  await viewer.button("Tile 2").click();
  await expect(resultOf(viewer)).toContainText("2 blocked of 2 square levels");
  await expect.poll(() => cellInMiddle(viewer)).toBe("2, 0, 1 wall");

  await viewer.button("Create the world").click();
  await expect(page).toHaveURL(/#world=valley$/);
  const query = { start: { x: 1, y: 0 }, goals: [{ x: 1, y: 0, z: 1 }] };
  expect(await server.client.findPath("valley", query)).toMatchObject({ found: true, cost: 3 });
});
