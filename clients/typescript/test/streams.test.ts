import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { PassThrough, Readable } from "node:stream";
import { test } from "node:test";

import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Code, Replica } from "@prowl/client";
import * as v1 from "@prowl/client/v1";
import { type WebSocket, WebSocketServer } from "ws";

import { Server } from "./server.js";
import { overGateway, PATIENCE, testBoth } from "./transports.js";
import { assertMirrors, createWorld, movePlayer, ticksOf, worldId } from "./worlds.js";

type DriveRequest = MessageInitShape<typeof v1.DriveRequestSchema>;

const subscribe: DriveRequest = { kind: { case: "subscribe", value: { worldId } } };

function step(tick: bigint): DriveRequest {
  return {
    kind: { case: "step", value: { tick, inputs: [movePlayer({ x: Number(tick), y: 2 })] } },
  };
}

async function drain<T>(stream: AsyncIterable<T>): Promise<T[]> {
  const messages = [];
  for await (const message of stream) messages.push(message);
  return messages;
}

testBoth("Drive answers each request while the stream is open", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const requests = new PassThrough({ objectMode: true });
  requests.write(subscribe);
  const replica = new Replica();
  const outcomes = [];
  for await (const { kind } of client.frames.drive(requests)) {
    if (kind.case === "outcome") outcomes.push(kind.value.tick);
    if (kind.case !== "frame" || !replica.apply(kind.value)) continue;
    if (replica.tick < 3n) requests.write(step(replica.tick + 1n));
    else requests.end();
  }
  assert.deepEqual(outcomes, [1n, 2n, 3n]);
  await assertMirrors(replica, client);
});

testBoth("a request that fails ends Drive with its code and message", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const responses = client.frames.drive(Readable.from([subscribe, step(77n)]));
  await assert.rejects(drain(responses), { code: Code.FailedPrecondition, message: /77/ });
});

testBoth("a stream can be cancelled, or time out", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const subscribeWith = (options: object) => drain(client.frames.subscribe({ worldId }, options));
  await assert.rejects(subscribeWith({ timeoutMs: 100 }), { code: Code.DeadlineExceeded });
  await assert.rejects(subscribeWith({ signal: AbortSignal.abort() }), { code: Code.Canceled });
});

testBoth("an exported world can be imported", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  await client.frames.step({ worldId });
  const parts = await drain(client.archives.exportWorld({ worldId }));
  const requests = [{ options: { worldId: "copy" } }, ...parts.map(({ data }) => ({ data }))];
  const { world } = await client.archives.importWorld(Readable.from(requests));
  assert.deepEqual([world?.id, world?.tick], ["copy", 1n]);
});

test("the gateway carries many more loops than a browser has connections", PATIENCE, async (t) => {
  const client = overGateway(await Server.start(t));
  await createWorld(client);
  const loops = Array.from({ length: 20 }, () => ticksOf(client.follow(worldId)));
  await Promise.all(loops.map((loop) => loop.next()));
  await client.frames.step({ worldId });
  for (const loop of loops) {
    assert.equal((await loop.next()).tick, 1n);
    await loop.stop();
  }
});

test("a WebSocket that is not read is dropped before it fills the memory", PATIENCE, async (t) => {
  const flood = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => flood.close());
  await once(flood, "listening");
  const client = overGateway({ grpc: 0, http: (flood.address() as AddressInfo).port });
  const parts = client.archives.exportWorld({ worldId })[Symbol.asyncIterator]();
  const first = parts.next();

  const [socket] = (await once(flood, "connection")) as [WebSocket];
  const part = toBinary(
    v1.ExportWorldResponseSchema,
    create(v1.ExportWorldResponseSchema, { data: new Uint8Array(1 << 20) }),
  );
  for (let i = 0; i < 70; i++) socket.send(part);
  await Promise.all([first, once(socket, "close")]);
  await assert.rejects(parts.next(), { code: Code.Unavailable, message: /behind/ });
});
