// Prints the share of a core that it takes to follow 2,000 moving NPCs at 20 Hz on a real server,
// and to ask for each one's pose 60 times a second.

import { setTimeout as sleep } from "node:timers/promises";
import { test } from "node:test";

import { file, inputs, Motion } from "@prowl/client";
import { Clock } from "@prowl/client/v1";

import { Server } from "./server.js";
import { overGateway, overGrpc } from "./transports.js";
import { createWorld, openField, worldId } from "./worlds.js";

const NPCS = 2000;
const SECONDS = 10;
const RUNNER = "{name: runner, speed: 20, behavior: patrol}";

const spawns = Array.from({ length: NPCS }, (_, i) => {
  const start = { x: (i % 10) * 50, y: Math.floor(i / 10) * 2 };
  const route = [{ ...start, x: start.x + 45 }, start];
  return inputs.spawnNpc(BigInt(i), "runner", start, { route }).kind.value;
});

for (const continuous of [false, true]) {
  for (const connect of [overGrpc, overGateway]) {
    test(`${continuous ? "continuous" : "tiles"}, ${connect.name}`, async (t) => {
      const client = connect(await Server.start(t));
      const brains = [file("runner.yaml", RUNNER)];
      const map = openField(500, 400);
      await createWorld(client, { clock: Clock.REAL_TIME, map, brains, spawns, continuous });
      const stop = new AbortController();
      const subscription = client.follow(worldId, { signal: stop.signal });
      const motion = new Motion();
      const counts = { ticks: 0, moves: 0, draws: 0, moving: 0 };
      const drawing = setInterval(() => {
        const now = performance.now();
        counts.draws++;
        for (const entity of subscription.replica.entities.values()) {
          if (motion.pose(entity, now).moving) counts.moving++;
        }
      }, 1000 / 60);

      const start = process.cpuUsage();
      void sleep(SECONDS * 1000).then(() => stop.abort());
      for await (const replica of subscription) {
        motion.update(replica);
        counts.ticks++;
        counts.moves += replica.changes.moved.length;
      }
      const { user, system } = process.cpuUsage(start);
      clearInterval(drawing);
      t.diagnostic(
        `${((user + system) / SECONDS / 10_000).toFixed(1)}% of a core; ${counts.ticks} ticks of ` +
          `${Math.round(counts.moves / counts.ticks)} moves; ${counts.draws} draws of ` +
          `${Math.round(counts.moving / counts.draws)} moving poses`,
      );
    });
  }
}
