import assert from "node:assert/strict";

import { Code, Motion } from "@prowl/client";

import { Relay } from "./relay.js";
import { Server } from "./server.js";
import { testBoth } from "./transports.js";
import { createWorld, PLAYER, player, worldId } from "./worlds.js";

testBoth(
  "a player's moves arrive in order, and a refused or lost one is taken back",
  async (t, connect) => {
    const server = await Server.start(t);
    const relay = await Relay.start(t, server);
    const admin = connect(server);
    await createWorld(admin, { spawns: [player({ x: 0, y: 0 })] });
    const stepper = await admin.stepper(worldId);
    const motion = new Motion();
    const me = connect(relay).player(worldId, PLAYER, motion);
    assert.equal((await me.moveTo({ x: 1, y: 0 }, 4))?.code, Code.NotFound);
    motion.update(stepper.replica);

    async function assertBothHave(x: number, y: number): Promise<void> {
      assert.deepEqual(me.at, { x, y });
      await stepper.step();
      motion.update(stepper.replica);
      assert.deepEqual(
        [me.at, stepper.replica.entities.get(PLAYER)?.cell],
        [
          { x, y },
          { x, y },
        ],
      );
    }

    const moves = [1, 2, 3].map((x) => me.moveTo({ x, y: 0 }, 4));
    assert.deepEqual(me.at, { x: 3, y: 0 });
    assert.deepEqual(await Promise.all(moves), [undefined, undefined, undefined]);
    await assertBothHave(3, 0);

    // The second began in the wall, so it is not sent.
    const refusals = await Promise.all([1, 2].map((y) => me.moveTo({ x: 3, y }, 4)));
    assert.deepEqual(
      refusals.map((error) => error?.code),
      [Code.FailedPrecondition, Code.FailedPrecondition],
    );
    await assertBothHave(3, 0);

    assert.equal((await me.moveTo({ x: 3.5, y: 0 }, 4))?.code, Code.InvalidArgument);
    relay.cut();
    assert.ok(await me.moveTo({ x: 4, y: 0 }, 4));
    await assertBothHave(3, 0);
  },
);

testBoth("in a continuous world a player moves to positions", async (t, connect) => {
  const client = connect(await Server.start(t));
  await createWorld(client, { continuous: true, spawns: [player({ x: 0, y: 0 })] });
  const stepper = await client.stepper(worldId);
  const motion = new Motion();
  motion.update(stepper.replica);
  const me = client.player(worldId, PLAYER, motion);
  assert.equal(await me.moveTo({ x: 1, y: 0.25 }, 2), undefined);
  await stepper.step();
  assert.deepEqual(stepper.replica.entities.get(PLAYER)?.position, { x: 1, y: 0.25 });
});
