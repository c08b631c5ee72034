// The conformance suite has the rules that every package shares. These are this library's own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Motion, type MotionOptions, RenderClock, Replica } from "@prowl/client";
import * as v1 from "@prowl/client/v1";

type Fields = Exclude<MessageInitShape<typeof v1.FrameSchema>, v1.Frame>;

const ID = 1n;

function assertNear(actual: number | undefined, expected: number, slack = 1e-9): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= slack, `${actual ?? NaN} is not ${expected}`);
}

function step(x: number, y: number, ticks: number): Fields {
  return { moves: { id: [ID], x: [x], y: [y], ticks: [ticks] } };
}

/** One entity at (0,0), whose keyframe arrives at time 0. */
function stage(options: MotionOptions = {}, size = 1) {
  const replica = new Replica();
  const motion = new Motion(options);
  const arrive = (now: number, fields: Fields = {}) => {
    replica.apply(create(v1.FrameSchema, { epoch: "e", tick: replica.tick + 1n, ...fields }));
    motion.update(replica, now);
  };
  arrive(0, { tick: 0n, keyframe: v1.Keyframe.INITIAL, entered: [{ id: ID, size }] });
  const pose = (now: number) => motion.pose(replica.entities.get(ID) ?? assert.fail(), now);
  return { motion, arrive, pose };
}

test("with no jitter the clock adds no delay, and it stops a tick after the last frame", () => {
  const clock = new RenderClock({ tickRate: 10 });
  for (let tick = 0; tick <= 30; tick++) clock.arrive(tick, tick * 100);
  assertNear(clock.time(3050), 30.5);
  assert.deepEqual([clock.isRunning(3050), clock.isRunning(3100)], [true, false]);
  assert.equal(clock.time(9000), 31);
});

test("after a pause the clock goes on from where it stopped, at its old pace", () => {
  for (const pauseMs of [300, 1000, 60_000]) {
    const clock = new RenderClock();
    for (let tick = 0; tick < 60; tick++) clock.arrive(tick, tick * 50);
    for (let tick = 60; tick < 160; tick++) {
      const now = tick * 50 + pauseMs;
      clock.arrive(tick, now);
      assert.ok(clock.time(now) >= 60);
      assertNear(clock.time(now + 40) - clock.time(now), 0.8, 0.13);
    }
    assertNear(clock.time(159 * 50 + pauseMs), 159, 0.05);
  }
});

test("after a stall the clock catches up, and waits no longer than it may", () => {
  const clock = new RenderClock({ maxDelayMs: 100 });
  for (let tick = 0; tick <= 100; tick++) clock.arrive(tick, tick < 40 ? tick * 50 : 5000);
  assert.ok(clock.time(5000) >= 100 - 12);
  for (let tick = 101; tick <= 260; tick++) clock.arrive(tick, tick * 50);
  assertNear(clock.time(260 * 50), 260, 0.05);
});

test("a server that cannot keep its pace is shown at the pace that it keeps", () => {
  const clock = new RenderClock({ tickRate: 20 });
  for (let tick = 0; tick <= 100; tick++) clock.arrive(tick, tick * 80);
  assertNear(clock.time(8040) - clock.time(8000), 0.5, 0.02);
});

test("the clock refuses a rate that is not positive", () => {
  assert.throws(() => new RenderClock({ tickRate: 0 }), /tickRate is 0, but must be above 0/);
  assert.throws(() => new Motion({ maxDelayMs: NaN }), /maxDelayMs is NaN/);
});

test("the tick rate is learnt from the timer's schedule, and a pause does not change it", () => {
  const { motion, arrive } = stage();
  for (const ms of [10, 20, 30, 900]) arrive(ms, { timing: { dueUs: BigInt(ms * 1000) } });
  assert.equal(motion.clock.tickRate, 100);
});

test("a pose is at the centre of the body, or wherever the projection says", () => {
  assert.deepEqual(stage({}, 2).pose(0), { x: 1, y: 1, facing: 0, moving: false });
  const { arrive, pose } = stage({ project: ({ x, y }) => ({ x: 16 * (x - y), y: 8 * (x + y) }) });
  arrive(50, step(1, 0, 1));
  assert.deepEqual(pose(75), { x: 8, y: 4, facing: Math.atan2(8, 16), moving: true });
});

test("an entity turns the short way round, and keeps its facing at rest", () => {
  const { motion, arrive, pose } = stage();
  arrive(50, step(-1, 1, 4));
  for (let tick = 2; tick <= 12; tick++) {
    arrive(tick * 50, tick === 5 ? step(-2, 0, 4) : {});
    if (tick === 5) assertNear(Math.abs(pose(250 + 37.5).facing), Math.PI);
    assert.equal(motion.isMoving(tick * 50 + 1), tick < 9);
  }
  assertNear(pose(600).facing, -0.75 * Math.PI);
});

test("a move that cuts another short starts from where the entity is drawn", () => {
  const { arrive, pose } = stage();
  arrive(50, step(1, 0, 4));
  arrive(100);
  arrive(150, step(0, 0, 2));
  assertNear(pose(150).x, 1);
  assertNear(pose(175).x, 0.875);
});

test("a player that gets no answer stops, and a refusal slides it back without turning it", () => {
  const { motion, arrive, pose } = stage();
  const predictor = motion.predict(ID, 0);
  const settles = [];
  for (let now = 0; now < 5000 && predictor.isReady(now); now += 200) {
    settles.push(predictor.move({ x: settles.length + 1, y: 0 }, 4, now));
    assert.equal(predictor.isReady(now + 199), false);
  }
  assert.equal(settles.length, 8);

  settles[0]?.(0n, 2000);
  arrive(2000, step(1, 0, 4));
  settles[1]?.(undefined, 2000);
  assert.deepEqual(predictor.at, { x: 1, y: 0 });
  assert.deepEqual(pose(2060), { x: 5, y: 0.5, facing: 0, moving: true });

  predictor.move({ x: 1, y: 1 }, 4, 2200);
  settles[2]?.(undefined, 2210);
  assert.deepEqual(predictor.at, { x: 1, y: 1 }, "a stale refusal undid a new move");
});

test("a new epoch ends the guesses, and so does leaving the world", () => {
  const { motion, arrive, pose } = stage();
  const predictor = motion.predict(ID, 0);
  predictor.move({ x: 1, y: 0 }, 4, 0);
  const entered = [{ id: ID, size: 1, cell: { x: 5, y: 5 } }];
  arrive(50, { epoch: "f", keyframe: v1.Keyframe.NEW_EPOCH, entered });
  assert.deepEqual([pose(50).x, pose(50).y], [5.5, 5.5]);
  arrive(100, { epoch: "f", left: [ID] });
  assert.deepEqual([predictor.at, predictor.isReady(100)], [undefined, false]);
});
