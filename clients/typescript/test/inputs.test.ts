import assert from "node:assert/strict";
import { test } from "node:test";

import { file, inputs } from "@prowl/client";
import * as v1 from "@prowl/client/v1";

import { Server } from "./server.js";
import { overGrpc, PATIENCE } from "./transports.js";
import { createWorld, openField, PLAYER, worldId } from "./worlds.js";

const MONK = `{name: monk, events: [bell], variables: {awake: false, age: 0, rest: 1s},
  behavior: {act: {name: chant, takes: 60s}}}`;

test(
  "there is a function for every kind of input, and the server takes each",
  PATIENCE,
  async (t) => {
    const client = overGrpc(await Server.start(t));
    const at = (x: number, y: number) => ({ x, y });
    const monk = inputs.spawnNpc(1n, "monk", at(0, 0), { parameters: { age: 70 }, speed: 20 });
    await createWorld(client, {
      map: openField(12, 12),
      brains: [file("monk.yaml", MONK)],
      spawns: [monk.kind.value],
    });
    const stepper = await client.stepper(worldId);
    const kinds = new Set<string | undefined>();
    async function step(...batch: ReturnType<typeof inputs.remove>[]) {
      assert.deepEqual((await stepper.step(batch)).rejections, []);
      for (const { kind } of batch) kinds.add(kind?.case);
      return stepper.replica.entities.get(1n)?.cell;
    }

    await step(inputs.spawnPlayer(PLAYER, at(9, 9)), inputs.spawnNpc(2n, "monk", at(5, 0)));
    await step(
      inputs.finishAct(1n, "chant", { failed: true, startedTick: 1n }),
      inputs.movePlayer(PLAYER, { position: at(8.5, 7.5) }, { ticks: 3 }),
      inputs.setVariables(1n, { awake: true, age: 71, rest: "2s" }),
      inputs.setHealth(1n, 0.5),
      inputs.hit(1n, PLAYER, { threat: 2 }),
      inputs.noise(at(1, 1), 4, { sourceId: PLAYER }),
      inputs.signal(1n, "bell"),
      inputs.paint({ x: 11, y: 0, width: 1, height: 2 }, "wall"),
    );
    const { replica } = stepper;
    assert.ok(replica.changes.events.some(({ kind }) => kind === v1.EventKind.ACT_FAILED));
    assert.deepEqual(replica.entities.get(PLAYER)?.cell, at(8, 7));
    assert.equal(replica.grid?.terrainAt(at(11, 1))?.name, "wall");

    assert.deepEqual(await step(inputs.teleport(1n, at(3, 3)), inputs.orderHold(1n)), at(3, 3));
    assert.deepEqual(await step(inputs.orderMove(1n, at(4, 3))), at(4, 3));
    assert.deepEqual(await step(inputs.veto(1n, replica.tick), inputs.orderHold(1n)), at(3, 3));
    assert.deepEqual(await step(inputs.knockBack(1n, at(3, 2), { distance: 2 })), at(3, 5));
    assert.deepEqual(await step(inputs.orderFollow(1n, PLAYER), inputs.root(1n, 9)), at(3, 5));
    await step(
      inputs.orderAttack(1n, PLAYER, { range: 2 }),
      inputs.release(1n),
      inputs.stun(2n, 2),
      inputs.slow(2n, 2, 0.5),
      inputs.setBrain(2n, "monk"),
      inputs.projectile(1n, 9, at(0.5, 0.5), 2n, { speed: 4 }),
      inputs.projectile(2n, 9, at(0.5, 0.5), at(3, 3)),
      inputs.hazardCircle(3n, 9, at(6, 6), 2),
      inputs.hazardRect(4n, 9, { x: 1, y: 1, width: 2, height: 2 }),
      inputs.removeHazard(4n),
      inputs.remove(2n),
    );

    assert.equal(replica.placesVersion, 0n);
    const yard = { name: "yard", area: [{ x: 6, y: 0, width: 3, height: 3 }] };
    await step(
      inputs.spawnObject(7n, at(0, 9), { tags: ["tree"], look: "oak" }),
      inputs.setTraits(1n, { addTags: ["holy"], look: "robed", faction: "abbey" }),
      inputs.setWorldVariables({ hour: 3, boss: PLAYER }, { unset: ["alarm"] }),
      inputs.addThreat(1n, PLAYER, 2),
      inputs.setThreat(1n, PLAYER, 5),
      inputs.taunt(1n, PLAYER, 4),
      inputs.clearThreat(1n),
      inputs.editPlaces({ add: [{ ...yard, properties: { owner: "abbey" } }] }),
      inputs.spawner("novices", "monk", { at: { within: "yard" }, count: 2, firstId: 50n }),
      inputs.objectSpawner("beds", { at: { within: "yard" }, firstId: 60n }),
    );
    const { look, faction, tags } = replica.entities.get(1n) ?? assert.fail();
    assert.deepEqual([look, faction, tags], ["robed", "abbey", ["holy"]]);
    assert.equal(replica.entities.get(7n)?.kind, v1.EntityKind.OBJECT);
    assert.equal(replica.entities.get(60n)?.kind, v1.EntityKind.OBJECT);
    assert.notEqual(replica.placesVersion, 0n);
    const [place] = await client.places(worldId);
    assert.equal(place?.properties.get("owner"), "abbey");
    assert.ok(place.covers(replica.entities.get(51n)?.cell ?? assert.fail()));
    await step(inputs.orderMove([50n, 51n], at(2, 8), { formation: v1.Formation.LINE }));
    await step(inputs.removeSpawner("novices", { withNpcs: true }));
    assert.equal(replica.entities.has(50n), false);
    assert.deepEqual(kinds, new Set(v1.InputSchema.fields.map(({ localName }) => localName)));
  },
);
