// The official client as it comes, with nothing of this library but the generated messages.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { Code, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import * as v1 from "@prowl/client/v1";

import { Server } from "./server.js";
import { overGrpc, PATIENCE } from "./transports.js";
import { createWorld, PLAYER, worldId } from "./worlds.js";

for (const useBinaryFormat of [false, true]) {
  const name = `connect-web in ${useBinaryFormat ? "binary" : "JSON"}`;

  const start = async (t: TestContext) => {
    const server = await Server.start(t);
    const native = overGrpc(server);
    await createWorld(native);
    const transport = createConnectTransport({
      baseUrl: `http://127.0.0.1:${server.http}`,
      useBinaryFormat,
    });
    return {
      native,
      worlds: createClient(v1.WorldService, transport),
      frames: createClient(v1.FrameService, transport),
      paths: createClient(v1.PathService, transport),
    };
  };

  test(`${name} gets the answers and errors that gRPC does`, PATIENCE, async (t) => {
    const { native, worlds, paths } = await start(t);
    const query = {
      start: { x: 0, y: 1 },
      goals: [{ target: { case: "entityId", value: PLAYER } as const }],
    };
    const found = await paths.findPath({ worldId, query });
    assert.equal(found.path?.cost, 5);
    assert.deepEqual(found, await native.paths.findPath({ worldId, query }));
    assert.deepEqual(
      await worlds.listEntities({ worldId }),
      await native.worlds.listEntities({ worldId }),
    );
    await assert.rejects(worlds.getWorld({ worldId: "höhle" }), {
      code: Code.NotFound,
      message: /höhle/,
    });
    await assert.rejects(paths.findPath({ worldId, query: {} }), { code: Code.InvalidArgument });
  });

  test(`${name} reads a stream to its end, or to its error`, PATIENCE, async (t) => {
    const { worlds, frames } = await start(t);
    const sizes = [];
    for await (const { grid } of worlds.getGrid({ worldId })) sizes.push(grid?.cells.length);
    assert.deepEqual(sizes, [15]);

    const ticks: bigint[] = [];
    const follow = async () => {
      for await (const { kind } of frames.subscribe({ worldId })) {
        assert.equal(kind.case, "frame");
        ticks.push(kind.value.tick);
        await (ticks.length < 3 ? frames.step({ worldId }) : worlds.deleteWorld({ worldId }));
      }
    };
    await assert.rejects(follow, { code: Code.NotFound });
    assert.deepEqual(ticks, [0n, 1n, 2n]);
  });

  test(`${name} has its deadline kept, by itself and by the server`, PATIENCE, async (t) => {
    const { frames } = await start(t);
    // With the header alone, the client sets no timer of its own.
    for (const options of [{ timeoutMs: 200 }, { headers: { "connect-timeout-ms": "200" } }]) {
      const follow = async () => {
        for await (const { kind } of frames.subscribe({ worldId }, options))
          assert.equal(kind.case, "frame");
      };
      await assert.rejects(follow, { code: Code.DeadlineExceeded });
    }
  });
}
