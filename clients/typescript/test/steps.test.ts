import assert from "node:assert/strict";
import { test } from "node:test";

import { type Cell, Client, type Grid, inputs, Motion, type Mover, stepCost } from "@prowl/client";
import { Topology } from "@prowl/client/v1";

import { Server } from "./server.js";
import { createWorld, PLAYER, player, worldId } from "./worlds.js";

const bounds = { x: -2, y: -2, width: 5, height: 5 };
const CELLS = Array.from({ length: 25 }, (_, i) => ({ x: (i % 5) - 2, y: Math.floor(i / 5) - 2 }));
const LIMITS = [{}, { tags: ["key"] }, { factions: ["guards"] }, { enabled: false }];
const MOVERS = [
  {},
  { terrains: [{ name: "water", cost: 2 }], tags: ["key"] },
  { terrains: [{ name: "floor2", blocksMovement: true }], faction: "guards" },
  { terrains: [{ name: "floor", cost: 3 }] },
  {
    terrains: [
      { name: "floor", cost: 3 },
      { name: "floor2", cost: 1 },
    ],
  },
];

function costsFrom(start: Cell, grid: Grid, mover: Mover): number[] {
  const costs = CELLS.map((cell) => (cell === start ? 0 : Infinity));
  const open = [CELLS.indexOf(start)];
  for (const from of open) {
    CELLS.forEach((to, i) => {
      const step = stepCost(grid, CELLS[from] ?? start, to, mover) ?? Infinity;
      const cost = (costs[from] ?? 0) + step;
      if (cost >= (costs[i] ?? 0)) return;
      costs[i] = cost;
      open.push(i);
    });
  }
  return costs;
}

test("steps cost what the server's paths cost, on every geometry and for every mover", async (t) => {
  const client = new Client(`127.0.0.1:${(await Server.start(t)).grpc}`);
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const anyCell = () => ({ x: below(5) - 2, y: below(5) - 2 });
  for (const topology of [Topology.SQUARE, Topology.STAGGERED, Topology.HEX]) {
    for (const rule of [1, 2, 3, 4]) {
      const geometry = {
        topology,
        stagger: topology === Topology.SQUARE ? 0 : rule,
        diagonal: topology === Topology.HEX ? 0 : rule,
      };
      // Floor, wall, water and floor2.
      const cells = Uint8Array.from(CELLS, () => Math.max(below(7) - 3, 0));
      const map = { case: "grid", value: { bounds, geometry, cells } } as const;
      await createWorld(client, { map, spawns: [] });
      const stepper = await client.stepper(worldId);
      // The server refuses the edges between cells that share none.
      const edges = CELLS.map((from) => {
        const to = { x: from.x + below(3) - 1, y: from.y + below(3) - 1 };
        return inputs.editGrid({ edges: [{ from, to, kind: 2 + below(2) }] });
      });
      const links = LIMITS.map((limit, i) => {
        const link = { name: `${i}`, from: anyCell(), to: anyCell(), oneWay: !below(2), ...limit };
        return inputs.editGrid({ links: [link] });
      });
      const terrains = [{ name: "floor2", cost: 2, variantOf: "floor" }];
      await stepper.step([...edges, ...links, inputs.editGrid({ terrains })]);
      const grid = stepper.replica.grid ?? assert.fail();
      assert.ok(grid.edges.length > 0 && grid.links.length > 0);
      assert.equal(grid.terrains[3]?.variantOf, "floor");

      for (const mover of MOVERS) {
        const start = CELLS.find((_, i) => i > 8 && cells[i] === 0) ?? assert.fail();
        const queries = CELLS.map((goal) => ({ start, goals: [goal], mover }));
        const paths = await client.findPaths(worldId, queries);
        costsFrom(start, grid, mover).forEach((cost, i) => {
          const path = paths[i];
          const expected = path && "found" in path && path.found ? path.cost : Infinity;
          const about = JSON.stringify({ geometry, mover, to: CELLS[i] });
          assert.ok(cost === expected || Math.abs(cost - expected) < 0.01, about);
        });
      }
      await client.worlds.deleteWorld({ worldId });
    }
  }
});

test("a player steps only where it may, and through a locked door once it has the key", async (t) => {
  const client = new Client(`127.0.0.1:${(await Server.start(t)).grpc}`);
  const [inside, outside] = [
    { x: 1, y: 0 },
    { x: 1, y: 2 },
  ];
  await createWorld(client, { spawns: [player(inside)] });
  const stepper = await client.stepper(worldId);
  const motion = new Motion();
  const me = client.player(worldId, PLAYER, motion, { speed: 0.01 });
  async function step(...sent: Parameters<typeof stepper.step>) {
    assert.deepEqual((await stepper.step(...sent)).rejections, []);
    motion.update(stepper.replica);
  }
  assert.equal(me.tryStep({ x: 0, y: 0 }), false);

  const door = { name: "door", from: inside, to: outside, tags: ["key"] };
  await step([inputs.editGrid({ links: [door] })]);
  for (const to of [outside, { x: 1, y: 1 }, { x: 0, y: 1 }]) assert.equal(me.tryStep(to), false);
  await step([inputs.setTraits(PLAYER, { addTags: ["key"] })]);
  assert.equal(me.tryStep(outside), true);
  const { x, y } = motion.pose(stepper.replica.entities.get(PLAYER) ?? assert.fail());
  assert.deepEqual([x, y], [1.5, 2.5], "a link is drawn as a jump");
  assert.equal(me.tryStep({ x: 2, y: 2 }), false, "and takes its time");
  while (stepper.replica.entities.get(PLAYER)?.cell.y !== 2) await step();
});
