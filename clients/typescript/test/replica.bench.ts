// Prints the CPU time to decode and apply the frames of 10,000 entities that all move in each tick.

import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Replica } from "@prowl/client";
import { FrameSchema, Keyframe } from "@prowl/client/v1";

const ids = Array.from({ length: 10_000 }, (_, i) => BigInt(i));
const numbers = (limit: number) => ids.map((_, i) => (i * 7919) % limit);
const label = { action: "wander", reason: "nothing else to do", brain: "sheep" };
const replica = new Replica();

function measure(name: string, times: number, fields: MessageInitShape<typeof FrameSchema>): void {
  const bytes = toBinary(FrameSchema, create(FrameSchema, fields));
  const start = process.cpuUsage();
  for (let i = 0; i < times; i++) {
    replica.apply({ ...fromBinary(FrameSchema, bytes), tick: replica.tick + 1n });
  }
  const { user, system } = process.cpuUsage(start);
  console.log(`${name}: ${((user + system) / 1000 / times).toFixed(1)} ms`);
}

measure("keyframe", 20, {
  keyframe: Keyframe.INITIAL,
  entered: ids.map((id) => ({ id, size: 1, cell: { x: 300, y: 300 }, decision: label })),
});
const moves = { id: ids, x: numbers(512), y: numbers(509), ticks: numbers(5) };
measure("10,000 moves", 200, { moves });
measure("10,000 moves and 1,000 decisions", 200, {
  moves,
  labels: { 1: label },
  decisions: ids.slice(0, 1000).map((id) => ({ id, label: 1, targetId: 7n })),
});
