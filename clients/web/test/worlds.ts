import { readFileSync } from "node:fs";

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Point } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";
import type { CreateWorldRequestSchema, GridSchema, SpawnSchema } from "@prowl/client/v1";

import { CONFIG } from "./server.js";
import type { Server } from "./server.js";

type Plain<Shape> = Exclude<Shape, { $typeName: string }>;
type Spawn = Plain<MessageInitShape<typeof SpawnSchema>>;

export type Settings = Plain<MessageInitShape<typeof CreateWorldRequestSchema>> & {
  origin?: Point;
  grid?: Plain<MessageInitShape<typeof GridSchema>>;
};

export const COLORS = {
  floor: "#1e242e",
  wall: "#4c576a",
  water: "#1c4a74",
  idle: "#8b96a8",
  object: "#c9a66b",
};

export const STATUE = "name: statue\nbehavior: {wait: 1000s}";

export const ROOM = [".........", ".........", ".........", ".........", "........."];

export const shipped = (path: string): string => readFileSync(CONFIG + path, "utf8");

export const brainFile = (value: string, name = "brain.yaml") => ({
  name,
  content: { case: "text" as const, value },
});

export const npc = (id: bigint, brain: string, value: Point): Spawn => ({
  id,
  brain,
  at: { case: "cell", value },
});

export const player = (id: bigint, value: Point): Spawn => ({
  ...npc(id, "", value),
  kind: EntityKind.PLAYER,
});

const cellsOf = (rows: string[]): Uint8Array =>
  Uint8Array.from(rows.join(""), (letter) => ".#~".indexOf(letter));

/** Makes the world `w`, unless the settings name another, from rows of `.`, `#` and `~`. */
export async function makeWorld(
  server: Server,
  rows: string[],
  { origin, grid, ...settings }: Settings = {},
): Promise<void> {
  const bounds = { ...origin, width: rows[0]?.length, height: rows.length };
  const cells = cellsOf(rows);
  await server.client.worlds.createWorld({
    worldId: "w",
    map: { case: "grid", value: { ...grid, bounds, cells } },
    ...settings,
  });
}

/** Makes the world `w` of several levels, by their names. */
export async function makeLevels(
  server: Server,
  maps: Record<string, string[]>,
  { grid, ...settings }: Settings = {},
): Promise<void> {
  const levels = Object.entries(maps).map(([name, rows]) => ({
    name,
    bounds: { width: rows[0]?.length, height: rows.length },
  }));
  const cells = cellsOf(Object.values(maps).flat());
  await server.client.worlds.createWorld({
    worldId: "w",
    map: { case: "grid", value: { ...grid, levels, cells } },
    ...settings,
  });
}

/** A level of the server's grid of `w`, as such rows. Any other terrain is `?`. */
export async function rowsOf(server: Server, z = 0): Promise<string[]> {
  const { grid } = await server.look("w");
  const { cells, bounds } = grid.levels[z] ?? grid;
  const letters = Array.from(cells, (terrain) => ".#~"[terrain] ?? "?").join("");
  return letters.match(new RegExp(`.{${bounds.width}}`, "g")) ?? [];
}

/** The text of one of the brains of `w`. */
export async function sourceOf(server: Server, name: string): Promise<string> {
  const content = (await server.client.worlds.getBrain({ worldId: "w", name })).brain?.content
    .value;
  return typeof content === "string" ? content : new TextDecoder().decode(content);
}
