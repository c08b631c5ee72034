import { Code, Grid } from "@prowl/client";
import type { Client, Place } from "@prowl/client";
import { Clock } from "@prowl/client/v1";
import type { CreateWorldResponse } from "@prowl/client/v1";

import { TEMPORARY } from "../world/creation.js";
import { hasCode } from "../world/outage.js";
import type { WorldPlan } from "../world/samples.js";

const MOST_TRIES = 3;
const MOST_ID_LETTERS = 24;

/** What the server makes of a map. */
export interface Trial {
  made: CreateWorldResponse;
  grid: Grid;
  places: Place[];
}

async function gridOf(client: Client, worldId: string): Promise<Grid> {
  const parts = [];
  for await (const { grid } of client.worlds.getGrid({ worldId })) if (grid) parts.push(grid);
  return new Grid(parts);
}

/** Makes a temporary world of a map, and reads it. Its id begins as the plan's, which a key may require. */
export async function tryMap(client: Client, { worldId: id = "", map }: WorldPlan): Promise<Trial> {
  for (let tries = 1; ; tries++) {
    const worldId = `${Array.from(id).slice(0, MOST_ID_LETTERS).join("")}-${Math.random().toString(36).slice(2, 8)}${TEMPORARY}`;
    const made = await client.worlds.createWorld({ worldId, map, clock: Clock.STEPPED });
    try {
      const [grid, places] = await Promise.all([gridOf(client, worldId), client.places(worldId)]);
      return { made, grid, places };
    } catch (error) {
      // On a slow connection, the server may have cleared the world away already.
      if (!hasCode(error, Code.NotFound) || tries === MOST_TRIES) throw error;
    } finally {
      // Only an admin may. The server does it for anyone else.
      await client.worlds.deleteWorld({ worldId }).catch(() => undefined);
    }
  }
}
