import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Code, file, gatherMap, readFile, readMap } from "@prowl/client";
import { PlaceKind } from "@prowl/client/v1";

import { Server } from "./server.js";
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
