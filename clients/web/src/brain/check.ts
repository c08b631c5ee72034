import { Code, ConnectError, file } from "@prowl/client";
import type { Place } from "@prowl/client";
import { PlaceKind } from "@prowl/client/v1";
import type { File } from "@prowl/client/v1";

import type { Session } from "../world/session.js";

const CELL = 16;
const MIDDLE = { x: CELL / 2, y: CELL / 2 };
const SHAPES: Partial<Record<PlaceKind, object>> = {
  [PlaceKind.POINT]: { ...MIDDLE, point: true },
  [PlaceKind.REGION]: { x: 0, y: 0, width: CELL, height: CELL },
  [PlaceKind.ROUTE]: { ...MIDDLE, polyline: [0, CELL].map((x) => ({ x, y: 0 })) },
};

/** Two cells with places of the same names and kinds, which is all that a brain needs of a map. */
function mapWith(places: readonly Place[]): File {
  const objects = places.map(({ name, kind }, index) => ({ id: index + 1, name, ...SHAPES[kind] }));
  const map = {
    orientation: "orthogonal",
    width: 2,
    height: 1,
    tilewidth: CELL,
    tileheight: CELL,
    tilesets: [],
    layers: [{ type: "objectgroup", name: "places", objects }],
  };
  return file("places.tmj", JSON.stringify(map));
}

/**
 * What the server would say is wrong with a brain, if anything. It changes nothing.
 *
 * The server compiles a new world's brains before it spawns, and makes no world if a spawn is
 * refused. So this asks for a world with the brain, and with an NPC that has no brain.
 */
export async function errorIn(session: Session, brain: File): Promise<string | undefined> {
  try {
    await session.client.worlds.createWorld({
      worldId: session.worldId,
      tickRate: session.world.peek()?.tickRate,
      map: { case: "mapFiles", value: { files: [mapWith(session.places.peek())] } },
      brains: [brain],
      spawns: [{ at: { case: "cell", value: {} } }],
    });
  } catch (error) {
    const { code, rawMessage } = ConnectError.from(error);
    if (code === Code.InvalidArgument && rawMessage.startsWith(`${brain.name}:`)) return rawMessage;
  }
  return undefined;
}
