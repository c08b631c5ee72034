import assert from "node:assert/strict";

import { Replica } from "@prowl/client";
import { EventKind, Keyframe } from "@prowl/client/v1";

import { Server } from "./server.js";
import { type Client, testBoth } from "./transports.js";
import { createWorld, file, npc, worldId } from "./worlds.js";

const MONK = file("monk.yaml", "{name: monk, behavior: {act: {name: chant, takes: 900s}}}");
const monk = (id: number) => npc(BigInt(id), "monk", { x: id, y: 0 });

async function resume(client: Client, replica: Replica): Promise<void> {
  const call = new AbortController();
  const request = { worldId, resume: replica.resume() };
  for await (const { kind } of client.frames.subscribe(request, { signal: call.signal })) {
    if (kind.case === "frame" && replica.apply(kind.value)) break;
  }
  call.abort();
}

for (const skipped of [60, 100]) {
  testBoth(`each start has one end after ${skipped} s of skipped ticks`, async (t, connect) => {
    const client = connect(await Server.start(t, ["--history-ticks", "32"]));
    await createWorld(client, { tickRate: 1, brains: [MONK], spawns: [monk(1), monk(2)] });
    await client.frames.step({ worldId });
    const replica = new Replica();
    await resume(client, replica);
    assert.deepEqual([[...replica.acts.keys()], replica.changes.events.length], [[1n, 2n], 0]);

    await client.frames.step({
      worldId,
      inputs: [
        { kind: { case: "remove", value: { id: 2n } } },
        { kind: { case: "spawn", value: monk(3) } },
      ],
    });
    for (let i = 1; i < skipped; i++) await client.frames.step({ worldId });
    await resume(client, replica);
    const isLost = skipped > 90;
    const { keyframe, events, lostEvents } = replica.changes;
    assert.equal(keyframe, Keyframe.BEHIND);
    assert.deepEqual(lostEvents ? [lostEvents.first, lostEvents.last] : [], isLost ? [2n, 2n] : []);
    assert.deepEqual(
      events.map(({ id, kind, inferred }) => [id, kind, inferred]),
      [
        [2n, EventKind.ACT_HALTED, isLost],
        [3n, EventKind.ACT_STARTED, isLost],
      ],
    );
    assert.deepEqual(
      [...replica.acts.values()].flat().map(({ tick }) => tick),
      [1n, 2n],
    );
  });
}
