import { randomBytes } from "node:crypto";

import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, makeWorld, npc, player } from "./worlds.js";

const freshKey = (): string => randomBytes(24).toString("hex");
const [ADMIN, OBSERVER, GAME] = [freshKey(), freshKey(), freshKey()];

test.use({
  variables: {
    PROWL_ADMIN_KEY: ADMIN,
    PROWL_TOKEN_SECRET: freshKey(),
    PROWL_KEYS: JSON.stringify({
      keys: [
        { name: "wall", role: "observer", worlds: ["w"], key: OBSERVER },
        { name: "game", role: "game-server", worlds: ["w", "lions", "cave*"], key: GAME },
      ],
    }),
  },
});

test.beforeEach(async ({ viewer, server }) => {
  const spawns = [
    npc(1n, "rock", { x: 0, y: 0 }),
    npc(2n, "rock", { x: 11, y: 0 }),
    player(100n, { x: 1, y: 1 }),
  ];
  const brains = [brainFile("{name: rock, behavior: idle}")];
  await makeWorld(server, ["............", "......#....."], { brains, spawns });
  await viewer.page.goto(`${server.url}#world=w`);
});

async function signIn(viewer: Viewer, key: string): Promise<void> {
  await expect(viewer.page.getByLabel("Key or token")).toBeFocused();
  await viewer.page.keyboard.type(key);
  await viewer.press("Enter");
}

test("a key signs in for the life of the tab, and stays out of addresses", async ({
  viewer,
  page,
}) => {
  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await signIn(viewer, freshKey());
  await expect(page.getByRole("alert")).toContainText("The server refused that");
  await signIn(viewer, ADMIN);
  await expect(viewer.output("NPCs")).toHaveText("2");
  await page.reload();
  await viewer.button("Pause").click();
  await expect(viewer.output("State")).toHaveText("Paused");
  expect([...addresses, page.url()].join()).not.toContain(ADMIN);

  await viewer.button("Sign out").click();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("an observer inspects, and is offered no change", async ({ viewer, server, page }) => {
  await signIn(viewer, OBSERVER);
  await expect(viewer.output("NPCs")).toHaveText("2");
  await expect(page.getByText("Read-only")).toBeVisible();
  for (const tool of ["Play", "Paint", "Spawn"]) await expect(viewer.button(tool)).toBeDisabled();
  await viewer.press("n");
  await viewer.write("name: mine");
  expect(await viewer.written()).toBe("{name: rock, behavior: idle}");
  await expect(page.getByRole("slider", { name: "Time" })).toBeVisible();
  await expect(
    viewer.button(/^(Pause.*|Step|Reload|Remove|Breakpoints|Save a recording)$/),
  ).toHaveCount(0);
  await viewer.press("Escape", "Escape");
  await expect(viewer.section("Download").getByRole("button")).toHaveText(["The map"]);
  await viewer.press("6");
  await expect(viewer.section("Links")).toBeVisible();
  await expect(viewer.panel).not.toContainText("make one");

  await page.getByRole("link", { name: "Prowl" }).click();
  await expect(page.getByRole("listitem")).toHaveText([/^w.*2 NPCs/]);
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  await expect(page.getByText("Drop a map")).toBeHidden();

  await page.goto(`${server.url}#world=other`);
  await expect(
    page.getByRole("heading", { name: "Your key does not open this world" }),
  ).toBeVisible();
});

test("a game server's key is offered only its own worlds, and no deleting", async ({
  viewer,
  page,
}) => {
  await signIn(viewer, GAME);
  await viewer.section("Brains").getByRole("button").click();
  await viewer.write("{name: rock, behavior: dance}");
  await expect(viewer.section("Brain").getByRole("alert")).toContainText("dance");

  await page.getByRole("link", { name: "Prowl" }).click();
  await expect(page.locator(".samples button")).toHaveText([/^Lions/]);
  await expect(viewer.button("Delete w")).toBeHidden();
  await viewer.drop({ "cave.txt": "..#" });
  await expect(page.getByRole("group", { name: "Result" })).toContainText("1 blocked");

  await viewer.press("Escape");
  await viewer.button("Sign out").click();
  await signIn(viewer, ADMIN);
  await expect(page.locator(".samples button")).toHaveCount(4);
  await expect(page.getByRole("listitem").getByRole("button")).toHaveCount(1);
});

test("a token steers its own player, and sees what that sees", async ({ viewer, server, page }) => {
  await signIn(viewer, server.command("token", "w", "100", "--radius", "3"));
  await expect(viewer.output("NPCs")).toHaveText("1");
  await expect(viewer.button("Paint")).toBeDisabled();
  await expect(viewer.section("Timeline")).toBeHidden();
  await viewer.button("Play").click();
  await viewer.section("Cells a second").getByRole("button", { name: "20" }).click();
  await page.keyboard.down("d");
  await expect(viewer.output("Your cell")).toHaveText("5, 1");
  await expect(viewer.output("NPCs")).toHaveText("0");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
