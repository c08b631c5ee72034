import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";

import { Client, Code, inputs } from "@prowl/client";
import { Client as BrowserClient } from "@prowl/client/browser";

import { Relay } from "./relay.js";
import { type Ports, Server } from "./server.js";
import { overGrpc, PATIENCE } from "./transports.js";
import { createWorld, worldId } from "./worlds.js";

type Options = ConstructorParameters<typeof BrowserClient>[1];

const TRANSPORTS = {
  gRPC: ({ grpc }: Ports, options: Options) => new Client(`127.0.0.1:${grpc}`, options),
  "the gateway": ({ http }: Ports, options: Options) =>
    new BrowserClient(`http://127.0.0.1:${http}`, options),
};

for (const [name, connect] of Object.entries(TRANSPORTS)) {
  test(
    `a call whose reply is lost is repeated and applies once, over ${name}`,
    PATIENCE,
    async (t) => {
      const server = await Server.start(t);
      const relay = await Relay.start(t, server);
      const client = connect(relay, { retryForMs: 60_000 });
      await createWorld(client);
      relay.cutAfter(0);
      const request = { worldId, inputs: [inputs.spawnNpc(7n, "rock", { x: 2, y: 0 })] };
      const { outcome } = await client.worlds.sendInputs(request);
      assert.deepEqual([relay.cuts, outcome?.rejections], [1, []]);
      assert.equal((await overGrpc(server).worlds.getWorld({ worldId })).world?.npcs, 2);

      await assert.rejects(client.worlds.getWorld({ worldId: "none" }), { code: Code.NotFound });
      const unsendable = { worldId, inputs: [inputs.noise({ x: 0.5, y: 0 }, 1)] };
      await assert.rejects(client.worlds.sendInputs(unsendable), { code: Code.InvalidArgument });
      relay.cutAfter(0);
      await assert.rejects(client.frames.step({ worldId }), "a raw step must not be repeated");
    },
  );

  test(`a server that never answers runs into the deadline, over ${name}`, PATIENCE, async (t) => {
    const silent = createServer((socket) => t.after(() => socket.on("error", String).destroy()));
    t.after(() => silent.close());
    await once(silent.listen(0, "127.0.0.1"), "listening");
    const { port } = silent.address() as AddressInfo;
    const client = connect({ grpc: port, http: port }, { timeoutMs: 50 });
    await assert.rejects(client.worlds.getWorld({ worldId }), { code: Code.DeadlineExceeded });
  });
}

test("a stepper reports each retry", PATIENCE, async (t) => {
  const relay = await Relay.start(t, await Server.start(t));
  const client = overGrpc(relay);
  await createWorld(client);
  let retries = 0;
  const stepper = await client.stepper(worldId, { onRetry: () => retries++ });
  relay.cutAfter(0);
  assert.equal((await stepper.step()).tick, 1n);
  assert.ok(retries > 0);
});
