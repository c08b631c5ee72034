import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import { Code } from "@prowl/client";
import { Keyframe } from "@prowl/client/v1";

import { Relay } from "./relay.js";
import { Server, temporaryFolder } from "./server.js";
import { testBoth } from "./transports.js";
import { assertMirrors, createWorld, openField, PLAYER, ticksOf, worldId } from "./worlds.js";

/** Options of `follow` that turn its news of the connection into events. */
function listener() {
  const news = new EventEmitter();
  return {
    news,
    onReconnecting: () => news.emit("reconnecting"),
    onReconnected: () => news.emit("reconnected"),
  };
}

testBoth("after a dropped connection it goes on with the next delta", async (t, connect) => {
  const server = await Server.start(t);
  const relay = await Relay.start(t, server);
  const direct = connect(server);
  await createWorld(direct);
  const { news, ...options } = listener();
  const ticks = ticksOf(connect(relay).follow(worldId, options));
  const replica = await ticks.next();

  relay.cut();
  const resumed = ticks.next();
  await once(news, "reconnecting");
  await once(news, "reconnecting");
  relay.mend();
  await once(news, "reconnected"); // with no frame to show for it
  await direct.frames.step({ worldId });
  await resumed;

  relay.cut();
  for (let i = 0; i < 3; i++) await direct.frames.step({ worldId });
  relay.mend();
  for (const tick of [2n, 3n, 4n]) {
    await ticks.next();
    assert.deepEqual([replica.tick, replica.changes.keyframe], [tick, undefined]);
  }
  await assertMirrors(replica, direct);
  await ticks.stop();
});

testBoth(
  "a connection that drops within a frame leaves no part of it behind",
  async (t, connect) => {
    const server = await Server.start(t);
    const relay = await Relay.start(t, server);
    await createWorld(connect(server), { map: openField(1500, 1500) });
    relay.cutAfter(1_500_000);
    const ticks = ticksOf(connect(relay).follow(worldId));
    await assertMirrors(await ticks.next(), connect(server));
    assert.equal(relay.cuts, 1);
    await ticks.stop();
  },
);

for (const [signal, keyframe] of [
  ["SIGTERM", undefined],
  ["SIGKILL", Keyframe.NEW_EPOCH],
] as const) {
  testBoth(`after ${signal} it goes on, in a new epoch only if it must`, async (t, connect) => {
    const server = await Server.start(t, ["--data", temporaryFolder(t)]);
    const client = connect(server);
    await createWorld(client);
    await client.frames.step({ worldId });
    const { news, ...options } = listener();
    const ticks = ticksOf(client.follow(worldId, options));
    await ticks.next();

    const resumed = ticks.next();
    await Promise.all([once(news, "reconnecting"), server.stop(signal)]);
    await Promise.all([once(news, "reconnected"), server.run()]);
    if (signal === "SIGTERM") await client.frames.step({ worldId });
    const replica = await resumed;
    assert.equal(replica.changes.keyframe, keyframe);
    await assertMirrors(replica, client);
    await ticks.stop();
  });
}

testBoth("an area that is moved during an outage holds afterwards", async (t, connect) => {
  const server = await Server.start(t);
  const relay = await Relay.start(t, server);
  await createWorld(connect(server));
  const subscription = connect(relay).follow(worldId, {
    area: { x: 0, y: 0, width: 2, height: 2 },
  });
  const ticks = ticksOf(subscription);
  assert.deepEqual([...(await ticks.next()).entities.keys()], [1n]);

  relay.cut();
  await subscription.moveArea({ entityId: PLAYER, radius: 1 });
  await connect(server).frames.step({ worldId });
  relay.mend();
  assert.deepEqual([...(await ticks.next()).entities.keys()], [PLAYER]);
  await ticks.stop();
});

testBoth("a bad area is refused, and the loop goes on", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const area = { x: 0, y: 0, width: 2, height: 2 };
  await assert.rejects(client.follow(worldId).moveArea(area), { code: Code.FailedPrecondition });
  await assert.rejects(ticksOf(client.follow(worldId, { area: { ...area, x: 0.5 } })).next(), {
    code: Code.InvalidArgument,
  });

  const subscription = client.follow(worldId, { area, omitGrid: true });
  const ticks = ticksOf(subscription);
  assert.equal((await ticks.next()).grid, undefined);
  await assert.rejects(subscription.moveArea({ ...area, width: -1 }), {
    code: Code.InvalidArgument,
  });
  await client.frames.step({ worldId });
  assert.equal((await ticks.next()).area?.width, 2);
  await ticks.stop();
});

testBoth("a missing or deleted world ends the loop with NOT_FOUND", async (t, connect) => {
  const client = connect(await Server.start(t));
  await assert.rejects(ticksOf(client.follow("nowhere")).next(), {
    code: Code.NotFound,
    message: /nowhere/,
  });
  await createWorld(client);
  const ticks = ticksOf(client.follow(worldId));
  await ticks.next();
  await client.worlds.deleteWorld({ worldId });
  await assert.rejects(ticks.next(), { code: Code.NotFound });
});

testBoth("a server that has never answered is an error", async (t, connect) => {
  const server = await Server.start(t);
  await server.stop("SIGKILL");
  await assert.rejects(ticksOf(connect(server).follow(worldId)).next(), { code: Code.Unavailable });
});

testBoth("a signal ends the loop quietly, connected or not", async (t, connect) => {
  const server = await Server.start(t);
  const client = connect(server);
  await createWorld(client);
  const connected = new AbortController();
  const ticks = [];
  for await (const replica of client.follow(worldId, { signal: connected.signal })) {
    ticks.push(replica.tick);
    setImmediate(() => connected.abort());
  }
  assert.deepEqual(ticks, [0n]);

  await server.stop("SIGKILL");
  const lost = new AbortController();
  for await (const replica of client.follow(worldId, {
    signal: lost.signal,
    onReconnecting: () => lost.abort(),
  })) {
    assert.fail(`got tick ${replica.tick} from no server`);
  }
  assert.ok(lost.signal.aborted);
});

testBoth("leaving the loop closes its stream", async (t, connect) => {
  const client = connect(await Server.start(t, ["--max-streams", "1"]));
  await createWorld(client);
  const first = ticksOf(client.follow(worldId));
  await first.next();
  const second = () => ticksOf(client.follow(worldId));
  await assert.rejects(second().next(), { code: Code.ResourceExhausted });

  await first.stop();
  let ticks = second();
  while (!(await ticks.next().catch(() => false))) ticks = second();
  await ticks.stop();
});
