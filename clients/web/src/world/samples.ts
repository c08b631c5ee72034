import type { MessageInitShape } from "@bufbuild/protobuf";
import { EntityKind, Topology } from "@prowl/client/v1";
import type { CreateWorldRequestSchema, SpawnSchema } from "@prowl/client/v1";

import { shippedFile } from "./shipped.js";

export type WorldPlan = Exclude<
  MessageInitShape<typeof CreateWorldRequestSchema>,
  { $typeName: string }
>;
type Spawn = MessageInitShape<typeof SpawnSchema>;
type Where = [number, number] | string;

export interface Sample {
  title: string;
  summary: string;
  topology: Topology;
  maps: string[];
  /** Each is a brain, and a cell or a place. */
  npcs: [string, Where][];
  /** The lap that a scripted player runs, for the NPCs to react to. */
  lap: [number, number][];
}

const ARENA_LAP: Sample["lap"] = [
  [2, 2],
  [35, 2],
  [35, 16],
  [2, 16],
];

export const SAMPLES: Sample[] = [
  {
    title: "Lions",
    summary: "One hunter, written as a tree and as two state machines",
    topology: Topology.SQUARE,
    maps: ["arena.txt"],
    npcs: [
      ["lion", [13, 5]],
      ["lion-flat", [30, 9]],
      ["lion-nested", [19, 13]],
    ],
    lap: ARENA_LAP,
  },
  {
    title: "Wolves",
    summary: "A pack gathers and cuts off the exits, on an isometric map",
    topology: Topology.ISOMETRIC,
    maps: ["arena.txt"],
    npcs: [
      ["wolf", [13, 2]],
      ["wolf", [25, 9]],
      ["wolf", [30, 10]],
      ["wolf", [26, 14]],
    ],
    lap: ARENA_LAP,
  },
  {
    title: "Meadow",
    summary: "Hunters chase and prey runs, on hexagons",
    topology: Topology.HEX,
    maps: ["meadow.txt"],
    npcs: [
      ["hunter", [24, 11]],
      ["hunter", [16, 10]],
      ["prey", [7, 4]],
      ["prey", [8, 9]],
    ],
    lap: [
      [1, 1],
      [24, 1],
      [23, 11],
      [1, 11],
    ],
  },
  {
    title: "Village",
    summary: "A Tiled map with fences, a ledge and named places",
    topology: Topology.SQUARE,
    maps: ["tiled/village.tmx", "tiled/village.tsx"],
    npcs: [
      ["hunter", "camp"],
      ["watchman", "watch"],
      ["sheep", "pen"],
      ["sheep", "pen"],
    ],
    lap: [
      [0, 5],
      [13, 5],
      [7, 0],
    ],
  },
];

const cellOf = ([x, y]: [number, number]): { x: number; y: number } => ({ x, y });

function at(where: Where): Spawn["at"] {
  return typeof where === "string"
    ? { case: "place", value: where }
    : { case: "cell", value: cellOf(where) };
}

export function planOfSample({ title, topology, maps, npcs, lap }: Sample): WorldPlan {
  const files = maps.map((name) => shippedFile(`maps/${name}`));
  const brains = new Set(npcs.map(([brain]) => brain));
  const runner = {
    id: 100n,
    kind: EntityKind.PLAYER,
    at: at(lap[0] ?? [0, 0]),
    route: lap.map(cellOf),
  };
  return {
    worldId: title.toLowerCase(),
    map: { case: "mapFiles", value: { files, geometry: { topology } } },
    brains: [...brains].map((name) => shippedFile(`brains/${name}.yaml`)),
    spawns: [
      ...npcs.map(([brain, where], index) => ({ id: BigInt(index + 1), brain, at: at(where) })),
      runner,
    ] as Spawn[],
  };
}
