import type { Replica } from "@prowl/client";

/** Far from the low ids that games and scenarios count up through. */
let nextId = 9_000_000n + BigInt(Math.floor(Math.random() * 900)) * 1000n;

export function freshIds({ entities }: Replica, count: number): bigint[] {
  const ids = [];
  while (ids.length < count) if (!entities.has(++nextId)) ids.push(nextId);
  return ids;
}

/** The first of as many ids as a spawner can have: one of a million such runs, above those of maps. */
export function freshRunOfIds(): bigint {
  return 10_000_000_000n + BigInt(Math.floor(Math.random() * 1_000_000)) * 100_000n;
}
