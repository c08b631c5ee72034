import { inputs } from "@prowl/client";
import type { Input } from "@prowl/client";
import type { Spawner, SpawnerState } from "@prowl/client/v1";
import { signal } from "@preact/signals";

import type { Rect } from "../map/point.js";
import type { Change } from "./history.js";
import { PATIENCE } from "./outage.js";
import { coalesced, repeat } from "./repeat.js";
import type { Session } from "./session.js";

const PLACE_TYPE = "spawner";
const POLL_MS = 1000;
/** A list with more rectangles than this is read that much less often. */
const RECTS_A_POLL = 300;

export type Listed = SpawnerState & { spawner: Spawner };

/** A world's spawners, whoever made them. */
export class SpawnerList {
  readonly all = signal<readonly Listed[]>([]);
  readonly #session: Session;
  #pollsToSkip = 0;

  constructor(session: Session) {
    this.#session = session;
    repeat(POLL_MS, session.closed, async () => {
      const [count, known] = [session.world.peek()?.spawners ?? 0, this.all.peek().length];
      if (count + known === 0 || session.role.peek()?.name === "player") return;
      // The session reports failures, since its own calls meet them too.
      if (count !== known || --this.#pollsToSkip < 0) await this.read().catch(() => undefined);
    });
  }

  readonly read = coalesced(async () => {
    const { client, worldId } = this.#session;
    const all: Listed[] = [];
    let pageToken = "";
    do {
      const page = await client.worlds.listSpawners({ worldId, pageToken }, PATIENCE);
      all.push(...page.spawners.filter((each): each is Listed => each.spawner !== undefined));
      pageToken = page.nextPageToken;
    } while (pageToken);
    this.#pollsToSkip = Math.floor(all.flatMap(({ area }) => area).length / RECTS_A_POLL);
    this.all.value = all;
  });
}

/** The inputs that make a spawner, and those that take it away with its NPCs. */
interface Blueprint {
  making: Input[];
  removal: Input[];
}

async function send(session: Session, batch: Input[]): Promise<void> {
  // One at a time, since the rest of a batch would apply after a refusal.
  for (const input of batch) await session.send([input]);
  await session.refreshAll();
}

function changeOf(session: Session, name: string, blueprint: Blueprint): Change {
  const { making, removal } = blueprint;
  const redo = (): Promise<void> =>
    send(session, making).catch(async (error: unknown) => {
      // A place must not outlast its spawner's refusal.
      await send(session, removal.slice(1)).catch(() => undefined);
      throw error;
    });
  return { name, redo, undo: () => send(session, removal) };
}

/** The place that a map's author would draw for it, which is what a downloaded map keeps of it. */
function withPlace(
  { making, removal }: Blueprint,
  place: { name: string; area: readonly Rect[]; properties: Record<string, string> },
): Blueprint {
  return {
    making: [inputs.editPlaces({ add: [{ ...place, type: PLACE_TYPE }] }), ...making],
    removal: [...removal, inputs.editPlaces({ remove: [place.name] })],
  };
}

export interface NewSpawner {
  name: string;
  area: Rect;
  brain: string;
  count: number;
  respawnSeconds: number;
  firstId: bigint;
}

export function makingOf(session: Session, spawner: NewSpawner): Change {
  const { name, area, brain, count, respawnSeconds, firstId } = spawner;
  const respawnTicks = Math.round(respawnSeconds * (session.world.peek()?.tickRate ?? 1));
  const blueprint = {
    making: [inputs.spawner(name, brain, { at: { within: name }, count, respawnTicks, firstId })],
    removal: [inputs.removeSpawner(name, { withNpcs: true })],
  };
  const properties = {
    brain,
    count: String(count),
    respawn: `${respawnSeconds}s`,
    first_id: String(firstId),
  };
  const place = { name, area: [area], properties };
  return changeOf(session, `the making of ${name}`, withPlace(blueprint, place));
}

/** No input can state such a spawner by itself. */
export const isIrreplaceable = ({ madeBy, area }: Listed): boolean =>
  madeBy !== "" && area.length > 1;

/** Its NPCs go with it, and so does the place that a viewer made for it. */
export function removalOf(session: Session, { spawner }: Listed): Change {
  const { name, firstId } = spawner;
  const bare: Blueprint = {
    making: [{ kind: { case: "spawner", value: spawner } }],
    removal: [inputs.removeSpawner(name, { withNpcs: true })],
  };
  const place = session.places.value.find(
    (each) => each.name === name && each.properties.get("first_id") === String(firstId),
  );
  const blueprint = place
    ? withPlace(bare, { name, area: place.area, properties: Object.fromEntries(place.properties) })
    : bare;
  const { redo, undo } = changeOf(session, name, blueprint);
  return { name: `the removal of ${name}`, redo: undo, undo: redo };
}
