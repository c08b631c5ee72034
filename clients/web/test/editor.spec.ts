import { expect, test } from "./viewer.js";
import type { Viewer } from "./viewer.js";
import { brainFile, makeWorld, npc, ROOM, shipped, sourceOf } from "./worlds.js";

const CAT = "name: cat\nbehavior:\n  act: nap\n";
const DOG = "name: dog\nbehavior: idle\n";
const DRAFT = "name: cat\nbehavior:\n  act: hunt\n";

/** Shows the brain of a cat, in a world that also has a dog's brain. */
async function openCat(viewer: Viewer): Promise<void> {
  const brains = [brainFile(CAT, "cat.yaml"), brainFile(DOG, "dog.yaml")];
  await makeWorld(viewer.server, ROOM, { brains, spawns: [npc(1n, "cat", { x: 1, y: 1 })] });
  await viewer.open("w");
  await viewer.press("n");
  await expect.poll(() => viewer.written()).toBe(CAT);
}

test("errors show as you type, on their line, and a mended brain reloads", async ({
  viewer,
  server,
  page,
}) => {
  await openCat(viewer);
  const error = viewer.section("Brain").getByRole("alert");
  await viewer.write("name: cat\nbehavior:\n  if: target.visble\n  act: hiss\n");
  await expect(error).toHaveText(/^Line 3 .*target\.visble/);
  await viewer.write("name: cat\nbehavior:\n  chase: {stile: direct}\n");
  await expect(error).toHaveText(/^Line 3 stile: unknown key/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stile");

  // A refused reload puts the caret on the error.
  await viewer.press("Control+Enter");
  await expect(page.locator(".cm-activeLine")).toContainText("stile");
  await viewer.press("Delete", "Delete", "Delete");
  await page.keyboard.insertText("sty");
  await expect(error).toBeHidden();
  expect(await sourceOf(server, "cat")).toBe(CAT);
  await viewer.button("Reload").click();
  await expect.poll(() => viewer.notices).toContain("Reloaded cat");
  await expect(page.locator(".node[aria-current=true]")).toHaveCount(0);
  expect(await sourceOf(server, "cat")).toBe("name: cat\nbehavior:\n  chase: {style: direct}\n");
  expect((await server.client.worlds.listWorlds({})).worlds).toHaveLength(1);
});

test("the check as you type knows the map's places", async ({ viewer, server }) => {
  server.runScenario("w", "village");
  await viewer.open("w");
  await viewer.section("Brains").getByRole("button", { name: "sheep" }).click();
  const error = viewer.section("Brain").getByRole("alert");
  const uses = "name: sheep\nbehavior:\n- go_to: camp\n- patrol: watch\n- wander: {within: pen}\n";
  await viewer.write(`${uses}- go_to: nowhere\n`);
  await expect(error).toHaveText(/^Line 6 .*nowhere/);
});

test("the editor completes from the schema, indents and undoes", async ({ viewer, page }) => {
  await openCat(viewer);
  const options = page.getByRole("listbox").getByRole("option");
  const offers: [string, string[]][] = [
    ["name: cat\nspeed: 2\nsen", ["senses:"]],
    ["senses:\n  sight: 3\n  cho", ["choose:"]],
    ["senses: {sight: 3, choose: ", ["last_attacker", "most_threat", "nearest", "weakest"]],
    ["behavior:\n  selector:\n  - idle\n  - wand", ["wander", "wander:"]],
    ["behavior:\n  selector:\n    - if: a  # {\n      chase: {range: 2, sty", ["style:"]],
    ["behavior: [chase, act: {", ["at:", "name:", "takes:", "who:"]],
    [
      "behavior:\n  machine:\n    states:\n      a:\n        do: idle\n      b:\n        trans",
      ["transitions:"],
    ],
    ['{"behavior": {"wander": {"radi', ["radius:"]],
  ];
  for (const [text, offered] of offers) {
    await viewer.write(text);
    await viewer.press("Control+Space");
    await expect(options, text).toHaveText(offered);
  }

  // The list stays in view on the last line, as an error takes the room below it.
  await viewer.write(CAT + "\n".repeat(40));
  await page.keyboard.type("sub");
  await expect(page.getByRole("alert")).toContainText("Line 44");
  await expect(options).toBeInViewport();

  await viewer.write("name: cat\nbehavior:");
  await viewer.press("Enter");
  await page.keyboard.type("keep_d");
  await expect(options).toHaveText(["keep_distance:"]);
  await expect(page.getByText("Stays in a band around its target")).toBeVisible();
  await viewer.press("Tab");
  expect(await viewer.written()).toBe("name: cat\nbehavior:\n  keep_distance: ");
  await viewer.press("Control+z");
  expect(await viewer.written()).toBe("name: cat\nbehavior:\n  keep_d");
});

test("a draft survives a reload, leaving, Revert, and the loss of its NPC or its world", async ({
  viewer,
  server,
  page,
}) => {
  await openCat(viewer);
  await viewer.write(DRAFT);
  const expectDraft = async (): Promise<void> => {
    await viewer.button("cat changed").click();
    await expect.poll(() => viewer.written()).toBe(DRAFT);
  };
  await page.reload();
  await expectDraft();
  await page.getByRole("link", { name: "Prowl" }).click();
  await expect(page.getByRole("heading", { name: "Worlds" })).toBeVisible();
  await page.goBack();
  await expectDraft();

  await viewer.button("Revert").click();
  await expect.poll(() => viewer.written()).toBe(CAT);
  await viewer.press("Control+z");
  await expect.poll(() => viewer.written()).toBe(DRAFT);
  await viewer.button("Revert").click();
  await page.reload();
  await viewer.button(/^cat 1/).click();
  await viewer.button("Restore my changes").click();
  await expect.poll(() => viewer.written()).toBe(DRAFT);

  await viewer.press("Control+End");
  await server.client.worlds.sendInputs({
    worldId: "w",
    inputs: [{ kind: { case: "remove", value: { id: 1n } } }],
  });
  await expect(viewer.panel).toContainText("No NPCs live here yet");
  await page.keyboard.type("# 2");
  expect(await viewer.written()).toBe(`${DRAFT}# 2`);
  expect(await viewer.download("Save as a file")).toEqual({
    name: "cat.yaml",
    data: Buffer.from(`${DRAFT}# 2`),
  });

  await server.client.worlds.deleteWorld({ worldId: "w" });
  await makeWorld(server, ROOM);
  await page.reload();
  await viewer.button("cat changed").click();
  await expect(page.getByRole("note")).toContainText("The world has no brain of this name");
  await viewer.button("Reload").click();
  await expect(viewer.button("cat")).toBeVisible();
  expect(await sourceOf(server, "cat")).toBe(`${DRAFT}# 2`);
});

test("it asks before a brain replaces another, or someone else's changes", async ({
  viewer,
  server,
  page,
}) => {
  await openCat(viewer);
  const question = page.getByRole("dialog");
  const renamed = "Name: 'dog'  # was a cat\nbehavior: wander\n";
  await viewer.write(renamed);
  await viewer.press("Control+Enter");
  await expect(question).toContainText("The world already has a brain named dog");
  await viewer.press("Enter");
  await expect(viewer.source).toBeFocused();
  expect([await sourceOf(server, "dog"), await viewer.written()]).toEqual([DOG, renamed]);
  await viewer.press("Control+Enter");
  await viewer.button("Replace").click();
  await expect.poll(() => viewer.notices).toEqual(["Replaced dog"]);
  expect([await sourceOf(server, "dog"), await sourceOf(server, "cat")]).toEqual([renamed, CAT]);

  await expect(page.getByRole("heading", { name: "Brain of dog" })).toBeVisible();
  await viewer.write(DOG);
  const theirs = "name: dog\nbehavior: evade\n";
  await server.client.worlds.loadBrain({ worldId: "w", brain: brainFile(theirs) });
  await page.reload();
  await viewer.button("dog changed").click();
  await expect(page.getByRole("note")).toContainText("Someone else has changed this brain");
  await viewer.button("Reload").click();
  await expect(question).toContainText("Their changes would be lost");
  await viewer.button("Cancel").click();
  expect(await sourceOf(server, "dog")).toBe(theirs);

  await viewer.drop({ "any.yaml": DRAFT });
  await expect(question).toContainText("The world already has a brain named cat");
  await viewer.button("Cancel").click();
  await viewer.drop({ "any.yaml": '{name: "c\\x61t", behavior: idle}' });
  await expect(question).toContainText("The world already has a brain named cat");
  await viewer.button("Cancel").click();
  await viewer.drop({ "wolf.yaml": shipped("brains/wolf.yaml") });
  await expect.poll(() => viewer.notices).toContain("Loaded the brain wolf");
  expect(await sourceOf(server, "cat")).toBe(CAT);
});

test("it asks again if the brain changes while the question is open", async ({
  viewer,
  server,
  page,
}) => {
  await openCat(viewer);
  const question = page.getByRole("dialog");
  await viewer.write("name: dog\nbehavior: wander\n");
  await viewer.press("Control+Enter");
  await expect(question).toContainText("The world already has a brain named dog");
  const theirs = "name: dog\nbehavior: evade\n";
  await server.client.worlds.loadBrain({ worldId: "w", brain: brainFile(theirs) });
  await viewer.button("Replace").click();
  await expect(question).toContainText("Someone else has changed dog");
  await viewer.button("Cancel").click();
  expect(await sourceOf(server, "dog")).toBe(theirs);
});

test("keys go where the person is working", async ({ viewer, server, page }) => {
  await openCat(viewer);
  await viewer.write("name: cat\nbehavior:\nact: nap");
  await viewer.press("Tab");
  await page.keyboard.type(" # 3 f");
  expect(await viewer.written()).toBe("name: cat\nbehavior:\n  act: nap # 3 f");

  await viewer.press("ArrowLeft");
  await viewer.button("Reload").click();
  await expect.poll(() => viewer.notices).toContain("Reloaded cat");
  await viewer.press("Delete");
  const text = "name: cat\nbehavior:\n  act: nap # 3 ";
  await expect.poll(() => viewer.written()).toBe(text);

  await viewer.press("Control+Home");
  await page.getByRole("listitem", { name: "act nap" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("act: nap");
  await viewer.press("Delete");
  await viewer.button("Zoom in on the graph").click();
  await viewer.press("Delete", " ");
  await expect(viewer.output("State")).toHaveText("Paused");
  expect(await viewer.written()).toBe(text);

  await viewer.press("?", "Delete", "3", "Escape");
  await page.getByRole("listitem", { name: "act nap" }).dblclick();
  await expect(viewer.source).toBeFocused();
  await viewer.press("Escape", " ");
  await expect(viewer.output("State")).toHaveText("Live");
  await expect(viewer.button("Inspect")).toHaveAttribute("aria-pressed", "true");
  expect((await server.look("w")).entities).toHaveLength(1);
});
