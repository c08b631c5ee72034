import { expect, test } from "./viewer.js";
import { COLORS, makeWorld } from "./worlds.js";

const ROWS = [".......", "...#...", "...#...", "...#...", "......."];

test("two cells give every algorithm's path, and a search to step through", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ROWS, { paused: true });
  await viewer.open("w");
  await viewer.button("Path").click();
  await viewer.click({ x: 1, y: 2 });
  await viewer.click({ x: 5, y: 2 });
  await expect(page.getByRole("table", { name: "Algorithms" }).locator("td")).toHaveText([
    ...["A*", "6.83", "14"],
    ...["Jump point", "6.83", "5"],
    ...["Dijkstra", "6.83", "30"],
    ...["Textbook A*", "6.83", "12"],
    ...["Direct", "stops short", "0"],
    ...["Line", "stops short", "0"],
  ]);
  const search = viewer.section("Search");
  const scores = page.getByRole("group", { name: "Scores of a cell" });
  await expect(search).toContainText("14 closed");

  await page.getByLabel("Search progress").fill("0");
  await viewer.button("Next event").click();
  await expect(search).toContainText("1 open 0 closed");
  await expect(scores).toHaveText(/\(1, 2\) is open.*f 4.00.*g 0.00.*h 4.00/);
  await expect.poll(() => viewer.colorAt({ x: 2.3, y: 2.35 })).toBe(COLORS.floor);
  await page.getByLabel("Search progress").fill("10");
  await expect(search).toContainText("8 open 1 closed");
  await expect.poll(() => viewer.colorAt({ x: 2.3, y: 2.35 })).not.toBe(COLORS.floor);
  await viewer.hover({ x: 0, y: 2 });
  await expect(scores).toHaveText(/\(0, 2\) is open.*f 6.00.*g 1.00.*h 5.00/);

  await viewer.button("Play the search").click();
  await expect(search).toContainText("14 closed");
  await viewer.button("Dijkstra").click();
  await expect(search).toContainText("30 closed");
});

test("a path follows its dragged end, and edits of the grid", async ({ viewer, server, page }) => {
  await makeWorld(server, ROWS);
  await viewer.open("w");
  await viewer.press("5");
  await viewer.click({ x: 0, y: 0 });
  await viewer.click({ x: 2, y: 0 });
  const cost = page.getByRole("row").nth(1).getByRole("cell").nth(1);
  await expect(cost).toHaveText("2.00");
  await viewer.drag({ x: 2, y: 0 }, { x: 3, y: 1 });
  await expect(cost).toHaveText("B is blocked");
  await viewer.drag({ x: 3, y: 1 }, { x: 6, y: 0 });
  await expect(cost).toHaveText("6.00");
  const paints = [{ area: { x: 3, y: 0, width: 1, height: 5 }, terrain: "wall" }];
  await server.client.worlds.editGrid({ worldId: "w", edit: { paints } });
  await expect(cost).toHaveText("unreachable");
});

test("choosing an algorithm changes no count, though a trace would change the search", async ({
  viewer,
  server,
  page,
}) => {
  const links = [{ name: "stairs", from: { x: 0, y: 0 }, to: { x: 0, y: 4 } }];
  await makeWorld(server, ROWS, { grid: { links } });
  await viewer.open("w");
  await viewer.press("5");
  await viewer.click({ x: 1, y: 2 });
  await viewer.click({ x: 5, y: 2 });
  const cells = page.getByRole("table", { name: "Algorithms" }).locator("td");
  await expect(cells).toHaveCount(18);
  const before = await cells.allTextContents();
  await viewer.button("Jump point").click();
  await expect(viewer.panel).toContainText("This search cannot be played");
  await expect(viewer.section("Search")).toBeHidden();
  await expect(cells).toHaveText(before);
  await viewer.button("Dijkstra").click();
  await expect(viewer.section("Search")).toContainText(`${before[8] ?? ""} closed`);
  await expect(cells).toHaveText(before);
});
