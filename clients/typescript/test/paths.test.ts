import assert from "node:assert/strict";

import { Code, ConnectError, type Goal } from "@prowl/client";
import { PathStatus } from "@prowl/client/v1";

import { Server } from "./server.js";
import { testBoth } from "./transports.js";
import { createWorld, openField, PLAYER, worldId } from "./worlds.js";

const start = { x: 0, y: 0 };

testBoth("a path is a list of points, to any kind of goal", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client);
  const to = (goal: Goal) => client.findPath(worldId, { start, goals: [goal] });

  const path = await to({ x: 1, y: 2 });
  assert.deepEqual([path.status, path.cost, path.revision], [PathStatus.FOUND, 3, 1n]);
  assert.deepEqual(path.cells, [start, { x: 0, y: 1 }, { x: 0, y: 2 }, { x: 1, y: 2 }]);
  assert.deepEqual((await to({ entityId: PLAYER })).cells.at(-1), { x: 4, y: 2 });
  assert.equal((await to({ cell: { x: 4, y: 0 }, range: 1 })).cost, 3);
  assert.equal((await to({ rect: { x: 2, y: 0, width: 3, height: 3 } })).cost, 2);
  await assert.rejects(to({ place: "inn" }), /inn/);

  const none = await to({ x: 1, y: 1 });
  assert.deepEqual([none.status, none.cells], [PathStatus.GOAL_BLOCKED, []]);
});

testBoth(
  "more queries than a batch may hold are answered in order, and bad ones fail alone",
  async (t, connect) => {
    const client = connect(await Server.start(t, ["--max-batch-queries", "64"]));
    await createWorld(client, { map: openField(500, 3) });
    const columns = Array.from({ length: 500 }, (_, x) => x);
    columns[70] = 9999; // The server refuses this one,
    columns[200] = 1.5; // and this one cannot be sent.
    const answers = await client.findPaths(
      worldId,
      columns.map((x) => ({ start, goals: [{ x, y: 0 }] })),
    );
    assert.deepEqual(
      answers.map((answer) => (answer instanceof ConnectError ? Code[answer.code] : answer.cost)),
      columns.map((x, i) => (x === i ? x : "InvalidArgument")),
    );
    assert.deepEqual(await client.findPaths(worldId, []), []);
  },
);

testBoth("answers may be larger than any one reply", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client, { map: openField(30_000, 3) });
  const queries = Array.from({ length: 45 }, () => ({ start, goals: [{ x: 29_999, y: 0 }] }));
  const answers = await client.findPaths(worldId, queries);
  assert.deepEqual(
    answers.map((answer) => "cells" in answer && answer.cells.length),
    queries.map(() => 30_000),
  );
});

testBoth("what is wrong with a whole batch is thrown", async (t, connect) => {
  const client = connect(await Server.start(t));
  const queries = [{ start, goals: [start] }];
  await assert.rejects(client.findPaths("nowhere", queries), { code: Code.NotFound });
  await assert.rejects(client.findPaths(worldId, queries, { batchSize: 0 }), /batchSize is 0/);
});
