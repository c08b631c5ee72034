import { expect, SCALE, test } from "./viewer.js";
import { brainFile, COLORS, makeWorld, npc, ROOM } from "./worlds.js";

test("it says that it is reconnecting, and carries on after a restart", async ({
  viewer,
  server,
  page,
}, info) => {
  const storage = await server.keepWorldsIn(info.outputPath("data"));
  await makeWorld(server, ROOM);
  await viewer.open("w");
  await viewer.press("2");
  await expect(viewer.output("Your cell")).toHaveText("4, 2");

  await server.stop();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await expect(viewer.output("State")).toHaveText("Reconnecting");
  await expect.poll(() => viewer.colorAt({ x: 0, y: 0 })).toBe(COLORS.floor);

  await server.start(...storage);
  await expect(viewer.output("State")).toHaveText("Live");
  await expect(page.getByRole("alert")).toBeHidden();
  await page.keyboard.down("d");
  await expect(viewer.output("Your cell")).toHaveText("8, 2");
});

test("a frozen server is noticed, in a world and in the lobby", async ({
  viewer,
  server,
  page,
}) => {
  await makeWorld(server, ROOM);
  await viewer.open("w");
  server.freeze();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await expect(viewer.output("State")).toHaveText("Reconnecting");
  server.thaw();
  await expect(viewer.output("State")).toHaveText("Live");

  await page.getByRole("link", { name: "Prowl" }).click();
  await expect(page.getByRole("heading", { name: "Worlds" })).toBeVisible();
  server.freeze();
  await expect(page.getByRole("heading", { name: "Reconnecting" })).toBeVisible();
  server.thaw();
  await expect(page.getByRole("heading", { name: "Worlds" })).toBeVisible();
});

test("an outage's error is in plain words, and errors go once they are stale", async ({
  viewer,
  server,
  page,
}, info) => {
  const storage = await server.keepWorldsIn(info.outputPath("data"));
  await makeWorld(server, ROOM);
  await viewer.open("w");
  const errors = page.locator(".notice.error");
  await server.stop();
  await viewer.button("Pause").click();
  await expect(errors).toHaveText(/^The server did not answer/);
  const banner = page.getByText("Reconnecting…");
  await expect(banner).toBeVisible();
  const [above, below] = [await banner.boundingBox(), await errors.boundingBox()];
  expect(below?.y).toBeGreaterThan((above?.y ?? NaN) + (above?.height ?? NaN));
  await server.start(...storage);
  await expect(errors).toHaveCount(0);

  await viewer.drop({ "bad.yaml": "{name: bad, behavior: dance}" });
  await expect(errors).toContainText("dance");
  await expect(async () => {
    await viewer.button("Step").click();
    expect(await errors.count()).toBe(0);
  }).toPass();
  await viewer.drop({ "bad.yaml": "{name: bad, behavior: dance}" });
  await expect(errors).toContainText("dance");
  await page.getByRole("link", { name: "Prowl" }).click();
  await expect(errors).toHaveCount(0);
});

for (const way of ["button", "link", "tab"] as const) {
  test(`a player that leaves by the ${way} in an outage goes once the server is back`, async ({
    viewer,
    server,
    page,
  }, info) => {
    const storage = await server.keepWorldsIn(info.outputPath("data"));
    await makeWorld(server, ROOM);
    await viewer.open("w");
    await viewer.press("2");
    await expect(viewer.output("Players")).toHaveText("1");
    await server.stop();
    if (way === "button") await viewer.button("Leave the world").click();
    if (way === "link") await page.getByRole("link", { name: "Prowl" }).click();
    if (way === "tab") await page.goto("about:blank");
    await server.start(...storage);
    if (way === "tab") await page.goto(server.url);
    await expect.poll(async () => (await server.look("w")).entities).toEqual([]);
  });
}

test("it says that a world is missing, and shows one that takes its name", async ({
  viewer,
  server,
  page,
}) => {
  const missing = page.getByRole("heading", { name: "There is no such world" });
  await page.goto(`${server.url}#world=w&view=0,0,${SCALE}`);
  await expect(missing).toBeVisible();
  await makeWorld(server, ROOM);
  await expect(viewer.section("World")).toContainText("9 × 5");
  await viewer.press("2");
  await expect(viewer.output("Your cell")).toBeVisible();
  await server.client.worlds.deleteWorld({ worldId: "w" });
  await expect(missing).toBeVisible();
  await makeWorld(server, ["#........", ...ROOM.slice(1)]);
  await expect(missing).toBeHidden();
  await expect(viewer.panel).toContainText("Click the map to drop in");
  await expect.poll(() => viewer.colorAt({ x: 0, y: 0 })).toBe(COLORS.wall); // the new map has come
  await viewer.press("2");
  await expect(viewer.output("Players")).toHaveText("1");
});

test("a crowded world is followed only where the camera looks", async ({ viewer, server }) => {
  const spawns = Array.from({ length: 25_000 }, (_, index) =>
    npc(BigInt(index), "rock", { x: (index % 250) * 2, y: Math.floor(index / 250) * 2 }),
  );
  const brains = [brainFile("{name: rock, behavior: idle}")];
  await makeWorld(server, Array<string>(200).fill(".".repeat(500)), {
    brains,
    spawns,
    tickRate: 5,
  });
  await viewer.open("w", { x: 100, y: 100 });
  await expect(viewer.output("NPCs")).toHaveText("25,000");
  await expect(viewer.panel).toContainText(/of the \d{3} followed/);
  await viewer.press("f");
  await expect(viewer.panel).toContainText(/of the 1[12],\d{3} followed/);
  await viewer.press(" ");
  await expect(viewer.output("State")).toHaveText("Paused");
  await viewer.press(...Array<string>(9).fill("+"));
  await expect(viewer.panel).toContainText(/of the \d{3} followed/);
});
