import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { type Changes, Code, progress, Replica } from "@prowl/client";
import * as v1 from "@prowl/client/v1";

import { FIELD, RandomPlay } from "./random_play.js";
import { Server } from "./server.js";
import { overGrpc, PATIENCE, testBoth } from "./transports.js";
import { assertMirrors, createWorld, npc, openField, PLAYER, ticksOf, worldId } from "./worlds.js";

/** The kinds of change and of edit that a tick had. */
function kindsIn(changes: Changes): string[] {
  return [changes, ...changes.edits]
    .flatMap((lists) => Object.entries<unknown>({ ...lists }))
    .flatMap(([name, list]) => (Array.isArray(list) && list.length > 0 ? name : []));
}

for (const continuous of [false, true]) {
  testBoth(
    `replicas mirror random play in a ${continuous ? "continuous" : "tiled"} world`,
    async (t, connect) => {
      const client = connect(await Server.start(t));
      await createWorld(client, { map: openField(FIELD.width, FIELD.height, FIELD), continuous });
      const play = new RandomPlay(continuous ? 11 : 7);
      const stepper = await client.stepper(worldId);
      const part = client.follow(worldId, { area: play.area() });
      const loops = [ticksOf(client.follow(worldId)), ticksOf(part)];
      for (const loop of loops) await loop.next();

      const seen = new Set<string>();
      for (let tick = 1; tick <= 120; tick++) {
        if (tick % 10 === 0) await part.moveArea(play.area());
        await stepper.step(play.inputs());
        for (const replica of [
          stepper.replica,
          ...(await Promise.all(loops.map((loop) => loop.next()))),
        ]) {
          assert.equal(replica.changes.keyframe, undefined);
          for (const kind of kindsIn(replica.changes)) seen.add(kind);
          if (tick % 4 === 0) await assertMirrors(replica, client);
        }
      }
      for (const loop of loops) await loop.stop();

      const changes = [
        "edits",
        "left",
        "outOfArea",
        "entered",
        "moved",
        "decided",
        "updated",
        "stopped",
        "events",
      ];
      const edits = ["terrains", "paints", "edges", "links", "removeLinks", "switchLinks"];
      assert.deepEqual(seen, new Set([...changes, ...edits]));
    },
  );
}

testBoth("a keyframe and a delta that come in parts are applied whole", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client, { map: openField(1500, 1500) });
  const stepper = await client.stepper(worldId);
  const ticks = ticksOf(client.follow(worldId));
  await ticks.next();

  const brain = "long-name-".repeat(12);
  const text = `{name: ${brain}, behavior: {act: {name: ${brain}, takes: 1s}}}`;
  await client.worlds.loadBrain({
    worldId,
    brain: { name: "long.yaml", content: { case: "text", value: text } },
  });
  const inputs = Array.from({ length: 4000 }, (_, i) => {
    const spawn = npc(BigInt(10 + i), brain, { x: i % 1000, y: 1496 + Math.floor(i / 1000) });
    return { kind: { case: "spawn", value: spawn } } as const;
  });
  await stepper.step(inputs);
  const { frame } = await client.frames.step({ worldId, tick: 1n, inputs });
  assert.ok(frame?.more, "the delta should be too large for one part");

  for (const replica of [
    stepper.replica,
    await ticks.next(),
    (await client.stepper(worldId)).replica,
  ]) {
    assert.equal(replica.entities.size, 4002);
    await assertMirrors(replica, client);
  }
  await ticks.stop();
});

test("a move says where it is from, where to, and when", PATIENCE, async (t) => {
  const client = overGrpc(await Server.start(t));
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  await stepper.step();
  const to = { x: 4, y: 1 };
  await stepper.step([
    {
      kind: {
        case: "movePlayer",
        value: { id: PLAYER, to: { case: "cell", value: to }, ticks: 4 },
      },
    },
  ]);

  const entity = stepper.replica.entities.get(PLAYER);
  assert.ok(entity?.move);
  const { move } = entity;
  assert.deepEqual(move, { from: { x: 4, y: 2 }, to, startTick: 2, ticks: 4 });
  assert.deepEqual(
    [0, 2, 3, 5.5, 9].map((time) => progress(move, time)),
    [0, 0, 0.25, 0.875, 1],
  );
  assert.equal(progress({ ...move, ticks: 0 }, 0), 1);

  const moving = [];
  for (let i = 0; i < 5; i++) {
    moving.push(entity.moving);
    await stepper.step();
  }
  assert.deepEqual(moving, [true, true, true, true, false]);
});

test("a grid gives the terrain at a cell, and none off the map", PATIENCE, async (t) => {
  const client = overGrpc(await Server.start(t));
  await createWorld(client);
  const { grid } = (await client.stepper(worldId)).replica;
  const row = [-1, 0, 1, 4, 5].map((x) => grid?.terrainAt({ x, y: 1 })?.name);
  assert.deepEqual(row, [undefined, "floor", "wall", "floor", undefined]);
});

test("a delta that does not follow on is refused, and changes nothing", () => {
  const replica = new Replica();
  replica.apply(
    create(v1.FrameSchema, {
      epoch: "a",
      tick: 5n,
      keyframe: v1.Keyframe.INITIAL,
      entered: [{ id: 1n }],
    }),
  );
  for (const stray of [
    { epoch: "a", tick: 7n },
    { epoch: "b", tick: 6n },
  ]) {
    const delta = create(v1.FrameSchema, { ...stray, left: [1n] });
    assert.throws(() => replica.apply(delta), { code: Code.FailedPrecondition });
  }
  assert.deepEqual([replica.tick, replica.entities.size], [5n, 1]);
});
