import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Code, file, gatherMap, inputs, readFile, readLevels, readMap } from "@prowl/client";
import { Clock, PlaceKind } from "@prowl/client/v1";

import { Server, temporaryFolder } from "./server.js";
import { testBoth } from "./transports.js";
import { worldId } from "./worlds.js";

const shipped = (path: string) =>
  fileURLToPath(new URL(`../../../config/${path}`, import.meta.url));

testBoth("a map goes up with its tileset, and its places come back", async (t, connect) => {
  const client = connect(await Server.start(t));
  await client.worlds.createWorld({
    worldId,
    map: await readMap(shipped("maps/tiled/village.tmx")),
    brains: [await readFile(shipped("brains/lion.yaml"))],
  });
  const places = new Map((await client.places(worldId)).map((place) => [place.name, place]));
  assert.equal(places.get("watch")?.kind, PlaceKind.ROUTE);
  const gate = places.get("gate")?.points[0] ?? assert.fail();
  assert.deepEqual(
    [places.get("gate")?.covers(gate), places.get("camp")?.covers(gate)],
    [true, false],
  );
});

test("references are followed across folders and syntaxes, each once", async () => {
  const template = { template: "../crate.tx" };
  const files: Record<string, string> = {
    "a.TMJ": JSON.stringify({
      tilesets: [
        { firstgid: 1, source: "..\\tiles.tsj" },
        { firstgid: 9, source: ":/own.tsx" },
      ],
      layers: [{ objects: [template, template] }],
    }),
    "../tiles.tsj": "{cut short",
    "../crate.tx": `<template><!-- <object template="no.tx"/> -->
      <tileset source = 'sets/./b&amp;&#99;&#x64;.tsx' firstgid="1"/></template>`,
    "../sets/b&cd.tsx": `<tileset><image source="no.png"/><object template="../crate.tx"/></tileset>`,
  };
  const map = await gatherMap("a.TMJ", (name) => files[name] ?? assert.fail(name), {
    collision: ["layer:Walls"],
  });
  assert.deepEqual(
    map.value.files.map(({ name }) => name),
    Object.keys(files),
  );
  assert.deepEqual(map.value.collision, ["layer:Walls"]);
});

function writeAll(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

test("a world's maps, the nearest project and LDtk's level files are gathered", async (t) => {
  const folder = temporaryFolder(t);
  const patterns = [{ regexp: "p(\\d+)_(\\d+)" }, { regexp: "(" }];
  writeAll(folder, {
    "far.tiled-project": "{}",
    "game/near.tiled-project": "{}",
    "game/maps/all.world": JSON.stringify({ maps: [{ fileName: "in/a.tmx" }], patterns }),
    "game/maps/in/a.tmx": "<map/>",
    "game/maps/p1_2.tmj": "{}",
    "game/maps/p1_2.png": "",
    "game/maps/other.tmx": "<map/>",
    "game/cave.ldtk": JSON.stringify({ levels: [{ externalRelPath: "cave/0.ldtkl" }] }),
    "game/cave/0.ldtkl": "{}",
  });
  const namesFor = async (path: string) =>
    (await readMap(join(folder, path))).value.files.map(({ name }) => name);
  assert.deepEqual(await namesFor("game/maps/all.world"), [
    "all.world",
    "../near.tiled-project",
    "in/a.tmx",
    "p1_2.tmj",
  ]);
  assert.deepEqual(await namesFor("game/cave.ldtk"), ["cave.ldtk", "cave/0.ldtkl"]);
});

testBoth("several maps make a world of levels, which a path crosses", async (t, connect) => {
  const client = connect(await Server.start(t));
  const folder = temporaryFolder(t);
  writeAll(folder, { "up/hall.txt": "...", "down/b1.txt": "..\n#." });
  const foot = { x: 0, y: 0, z: 1 };
  const map = await readLevels(
    [join(folder, "up/hall.txt"), { file: join(folder, "down/b1.txt"), name: "cellar" }],
    { links: [{ name: "stairs", from: { x: 2, y: 0 }, to: foot }] },
  );
  await client.worlds.createWorld({ worldId, map, clock: Clock.STEPPED });
  const goal = { x: 1, y: 0, z: 1 };
  const { cells } = await client.findPath(worldId, { start: { x: 1, y: 0 }, goals: [goal] });
  assert.deepEqual(cells, [{ x: 1, y: 0 }, { x: 2, y: 0 }, foot, goal]);

  const stepper = await client.stepper(worldId);
  await stepper.step([inputs.paint({ ...goal, width: 1, height: 1 }, "water")]);
  const { grid, levels } = stepper.replica;
  assert.deepEqual(
    levels.map((level) => [level.name, level.terrainAt({ x: 1, y: 0 })?.name]),
    [
      ["hall", "floor"],
      ["cellar", "water"],
    ],
  );
  assert.equal(grid?.terrainAt({ x: 0, y: 1, z: 1 })?.name, "wall");
});

testBoth("water does not stop sight, and a wall does", async (t, connect) => {
  const client = connect(await Server.start(t));
  const map = { case: "mapFiles" as const, value: { files: [file("row.txt", ".~.#.")] } };
  await client.worlds.createWorld({ worldId, map });
  const at = (x: number) => ({ x, y: 0 });
  assert.equal(await client.sees(worldId, at(0), at(2)), true);
  assert.equal(await client.sees(worldId, at(0), at(4)), false);
  assert.deepEqual(await client.fieldOfView(worldId, at(1), 9), [0, 1, 2, 3].map(at));
  await assert.rejects(client.sees(worldId, at(0), at(9)), { code: Code.InvalidArgument });
  assert.equal((await client.findPath(worldId, { start: at(0), goals: [at(0)] })).found, true);
  assert.equal((await client.findPath(worldId, { start: at(0), goals: [at(4)] })).found, false);
});
