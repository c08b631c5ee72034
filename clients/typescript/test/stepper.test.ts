import assert from "node:assert/strict";

import { Code } from "@prowl/client";
import { Clock, EventKind, Keyframe } from "@prowl/client/v1";

import { Relay } from "./relay.js";
import { Server, temporaryFolder } from "./server.js";
import { testBoth } from "./transports.js";
import { assertMirrors, createWorld, movePlayer, npc, PLAYER, worldId } from "./worlds.js";

const spawnBat = { kind: { case: "spawn", value: npc(2n, "bat", { x: 4, y: 1 }) } } as const;

testBoth("a step gives its outcome and updates the replica", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  const outcome = await stepper.step([movePlayer({ x: 3, y: 2 }), movePlayer({ x: 2, y: 1 })]);
  assert.deepEqual(
    outcome.rejections.map(({ index }) => index),
    [1],
  );
  assert.deepEqual(stepper.replica.entities.get(PLAYER)?.cell, { x: 3, y: 2 });

  await assert.rejects(stepper.step([movePlayer({ x: 0.5, y: 0 })]), {
    code: Code.InvalidArgument,
  });
  const overlapping = await Promise.all([stepper.step(), stepper.step(), stepper.step()]);
  assert.deepEqual(
    overlapping.map(({ tick }) => tick),
    [2n, 3n, 4n],
  );
  await assertMirrors(stepper.replica, client);
});

testBoth("a step whose reply is lost runs once", async (t, connect) => {
  const server = await Server.start(t);
  const relay = await Relay.start(t, server);
  await createWorld(connect(server));
  const stepper = await connect(relay).stepper(worldId);
  for (const [i, bytes] of [0, 60, 120].entries()) {
    relay.cutAfter(bytes);
    const outcome = await stepper.step([
      { kind: { case: "spawn", value: npc(BigInt(10 + i), "rock", { x: 4 - i, y: 0 }) } },
    ]);
    assert.deepEqual([outcome.tick, outcome.rejections, relay.cuts], [BigInt(i + 1), [], i + 1]);
  }
  await assertMirrors(stepper.replica, connect(server));
});

testBoth("a step of several ticks leaves the events of all of them", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  await stepper.step();
  await stepper.step([spawnBat], { ticks: 3 });
  const first = stepper.replica.changes.events.find(({ id }) => id === 2n);
  assert.deepEqual([first?.kind, first?.tick], [EventKind.ACT_STARTED, 2n]);
  await assertMirrors(stepper.replica, client);
});

testBoth("a step outlasts a crash of the server, and keeps its events", async (t, connect) => {
  const server = await Server.start(t, ["--data", temporaryFolder(t)]);
  const client = connect(server);
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  await stepper.step();

  await server.stop("SIGKILL");
  const [outcome] = await Promise.all([stepper.step([spawnBat]), server.run()]);
  const { keyframe, events } = stepper.replica.changes;
  assert.deepEqual([outcome.tick, outcome.rejections, keyframe], [2n, [], Keyframe.NEW_EPOCH]);
  assert.deepEqual(
    events.map(({ id, kind }) => [id, kind]),
    [[2n, EventKind.ACT_STARTED]],
  );
  await stepper.step();
  await assertMirrors(stepper.replica, client);
});

testBoth("a step that ran unheard before a crash can be repeated after it", async (t, connect) => {
  const server = await Server.start(t, ["--data", temporaryFolder(t)]);
  const client = connect(server);
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  await client.frames.step({ worldId, tick: 1n, inputs: [spawnBat] });
  await server.stop("SIGKILL");
  await server.run();

  assert.deepEqual((await stepper.step([spawnBat])).rejections, []);
  assert.equal((await stepper.step()).tick, 2n);
  await assertMirrors(stepper.replica, client);
});

testBoth("it gives up on a server that stays away", async (t, connect) => {
  const server = await Server.start(t);
  const client = connect(server);
  await createWorld(client);
  const stepper = await client.stepper(worldId, { retryForMs: 100 });
  await server.stop("SIGKILL");
  await assert.rejects(stepper.step(), { code: Code.Unavailable });
});

testBoth("a running world cannot be stepped", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client, { clock: Clock.REAL_TIME });
  const stepper = await client.stepper(worldId);
  await assert.rejects(stepper.step(), { code: Code.FailedPrecondition });
});
