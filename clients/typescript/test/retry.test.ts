import assert from "node:assert/strict";
import { test } from "node:test";

import { Code, ConnectError } from "@prowl/client";
import { WebSocket } from "ws";

import { Server } from "./server.js";
import { overGateway, overGrpc, PATIENCE } from "./transports.js";
import { createWorld, ticksOf, worldId } from "./worlds.js";

const CUT_CALL = [
  Code.Canceled,
  Code.Unknown,
  Code.DeadlineExceeded,
  Code.Internal,
  Code.Unavailable,
];
const CODES = Object.values(Code).filter((code) => typeof code === "number");

test("a step is retried for just the codes of a cut call", PATIENCE, async (t) => {
  const client = overGrpc(await Server.start(t));
  await createWorld(client);
  const stepper = await client.stepper(worldId);
  const step = t.mock.method(client.frames, "step");
  const retried: Code[] = [];
  for (const code of CODES) {
    step.mock.mockImplementationOnce(() => Promise.reject(new ConnectError("cut", code)));
    if (await stepper.step().catch(() => false)) retried.push(code);
  }
  assert.deepEqual(retried, CUT_CALL);
});

test("a loop that has begun also outlasts a limit on streams", PATIENCE, async (t) => {
  const client = overGrpc(await Server.start(t));
  await createWorld(client);
  const subscription = client.follow(worldId);
  const first = ticksOf(subscription);
  await first.next();
  await first.stop();
  const subscribe = t.mock.method(client.frames, "subscribe");
  const retried: Code[] = [];
  for (const code of CODES) {
    subscribe.mock.mockImplementationOnce(() => {
      throw new ConnectError("cut", code);
    });
    await client.frames.step({ worldId });
    const ticks = ticksOf(subscription);
    if (await ticks.next().catch(() => false)) retried.push(code);
    await ticks.stop();
  }
  assert.deepEqual(new Set(retried), new Set([...CUT_CALL, Code.ResourceExhausted]));
});

/** Like the one in Node 22, it tells of a connection that failed by an error, and by no close. */
class NeverClosing extends WebSocket {
  override emit(name: string | symbol, ...values: unknown[]): boolean {
    return name !== "close" && super.emit(name, ...values);
  }
}

test("a failed connection ends a stream though no close follows", PATIENCE, async (t) => {
  const usual: unknown = Reflect.get(globalThis, "WebSocket");
  Object.assign(globalThis, { WebSocket: NeverClosing });
  t.after(() => Object.assign(globalThis, { WebSocket: usual }));
  const server = await Server.start(t);
  await server.stop("SIGKILL");
  await assert.rejects(ticksOf(overGateway(server).follow(worldId)).next(), {
    code: Code.Unavailable,
  });
});
