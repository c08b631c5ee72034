import { Code } from "@prowl/client";
import type { Client } from "@prowl/client";
import { Clock } from "@prowl/client/v1";

import { hasCode } from "./outage.js";
import type { WorldPlan } from "./samples.js";

const MOST_SUFFIXES = 100;
const MOST_ID_LETTERS = 30;
const PART_BYTES = 1 << 20;

/** The server deletes a world whose id ends in this within seconds, if its maker does not. */
export const TEMPORARY = ".prowl-temporary";

export function worldIdOf(fileName: string): string {
  return Array.from(fileName.replace(/(?<=.)\.\w+$/, ""))
    .slice(0, MOST_ID_LETTERS)
    .join("");
}

/** Makes a world by an id, with a number after it if that is in use. */
async function byFreeId<T>(
  id: string,
  make: (worldId: string) => Promise<T>,
): Promise<T & { worldId: string }> {
  for (let number = 1; ; number++) {
    const worldId = number > 1 ? `${id}-${number}` : id;
    try {
      return { ...(await make(worldId)), worldId };
    } catch (error) {
      if (!hasCode(error, Code.AlreadyExists) || number === MOST_SUFFIXES) throw error;
    }
  }
}

export function createWorld(
  client: Client,
  plan: WorldPlan,
): Promise<{ worldId: string; warnings: string[] }> {
  return byFreeId(plan.worldId ?? "", (worldId) => client.worlds.createWorld({ ...plan, worldId }));
}

/**
 * Takes a world that was downloaded, exported or recorded. A recording is paused, so that its ticks
 * are kept for as long as the user looks at them, and it gives the first of those.
 */
export async function importWorld(
  client: Client,
  archive: File,
): Promise<{ worldId: string; recordedFrom?: bigint }> {
  async function* partsFor(worldId: string) {
    yield { options: { worldId } };
    for (let at = 0; at < archive.size; at += PART_BYTES)
      yield { data: new Uint8Array(await archive.slice(at, at + PART_BYTES).arrayBuffer()) };
  }
  const { worldId, world, firstTick } = await byFreeId(worldIdOf(archive.name), (id) =>
    client.archives.importWorld(partsFor(id)),
  );
  if (!world || world.tick === firstTick) return { worldId };
  if (world.clock !== Clock.STEPPED) await client.worlds.updateWorld({ worldId, paused: true });
  return { worldId, recordedFrom: firstTick };
}
