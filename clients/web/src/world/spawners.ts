import { inputs } from "@prowl/client";
import type { Place } from "@prowl/client";

import type { Rect } from "../map/point.js";
import type { Change } from "./history.js";
import type { Session } from "./session.js";

const PLACE_TYPE = "spawner";

/** A spawner, as the place that stands for it tells. */
export interface SpawnerSite {
  name: string;
  area: readonly Rect[];
  brain: string;
  count: number;
  /** A duration, or a number of seconds. */
  respawn: string;
  /** Only one that a viewer made states it, and is named as its place is. */
  firstId: bigint | undefined;
}

/** Whether it is what a map's author would draw for a spawner. */
export function isSpawnerSite({ type, properties }: Place): boolean {
  return type.toLowerCase() === PLACE_TYPE && properties.has("brain");
}

export function spawnersAmong(places: readonly Place[]): SpawnerSite[] {
  return places.filter(isSpawnerSite).map(({ name, area, properties }) => {
    const {
      brain = "",
      count,
      max_beings,
      amount,
      respawn = "0",
      first_id = "",
    } = Object.fromEntries(properties);
    const firstId = /^\d+$/.test(first_id) ? BigInt(first_id) : undefined;
    return {
      name,
      area,
      brain,
      count: Number(count ?? max_beings ?? amount ?? 1),
      respawn,
      firstId,
    };
  });
}

/** Its place is what other pages draw it by, and what an exported map keeps of it. */
async function add(session: Session, site: SpawnerSite): Promise<void> {
  const { name, area, brain, count, respawn, firstId } = site;
  const properties = { brain, count: String(count), respawn, first_id: String(firstId) };
  const respawnTicks = Math.round(parseFloat(respawn) * (session.world.peek()?.tickRate ?? 1));
  await session.send([inputs.editPlaces({ add: [{ name, type: PLACE_TYPE, area, properties }] })]);
  try {
    const at = { within: name };
    await session.send([inputs.spawner(name, brain, { at, count, respawnTicks, firstId })]);
  } catch (error) {
    await session.send([inputs.editPlaces({ remove: [name] })]);
    throw error;
  }
  await session.refreshAll();
}

async function remove(session: Session, { name }: SpawnerSite): Promise<void> {
  await session.send([inputs.removeSpawner(name, { withNpcs: true })]);
  await session.send([inputs.editPlaces({ remove: [name] })]);
  await session.refreshAll();
}

export function makingOf(session: Session, site: SpawnerSite): Change {
  const name = `the making of ${site.name}`;
  return { name, redo: () => add(session, site), undo: () => remove(session, site) };
}

/** Its NPCs go with it. */
export function removalOf(session: Session, site: SpawnerSite): Change {
  const name = `the removal of ${site.name}`;
  return { name, redo: () => remove(session, site), undo: () => add(session, site) };
}
