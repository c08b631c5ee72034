// What a game tells a world. Each function makes one input; proto/prowl/v1 has the full rules.

import type { DescMessage, Message, MessageInitShape } from "@bufbuild/protobuf";

import type { Point } from "./entity.js";
import * as v1 from "./gen/v1.js";
import type { Cell, Rect } from "./grid.js";
import type { Input } from "./stepper.js";

/** A cell, or an exact position in a continuous world. */
export type Location = Cell | { readonly position: Point };

/** Where to spawn: a location, the name of a place, or any free cell of a rectangle or a place. */
export type Start = Location | string | { readonly within: Rect | string };

/** Of a brain's variable or parameter. A bigint is the id of an entity. */
export type Value = boolean | number | bigint | string | Cell;

/** One NPC, or many. */
export type Ordered = bigint | readonly bigint[];

type Fields<Schema extends DescMessage> = Exclude<MessageInitShape<Schema>, Message>;
type Spawn = Fields<typeof v1.SpawnSchema>;

/** The other fields of the API's `Spawn`. */
export interface SpawnOptions extends Omit<Spawn, "id" | "kind" | "at" | "brain" | "parameters"> {
  parameters?: Readonly<Record<string, Value>>;
}

/** The other fields of the API's `Order`. */
export type OrderOptions = Omit<Fields<typeof v1.OrderSchema>, "id" | "ids" | "kind">;

/** A place to add. It needs `points`, an `area`, or both. */
export interface NewPlace {
  name: string;
  type?: string;
  points?: readonly Cell[];
  area?: readonly Rect[];
  properties?: Readonly<Record<string, string>>;
}

/** The other fields of the API's `Spawner`, and those of each NPC. */
export interface SpawnerOptions extends Omit<Fields<typeof v1.SpawnerSchema>, "name" | "spawn"> {
  /** Leave it out with `each`. */
  at?: Start;
  npc?: SpawnOptions;
}

/** Its `kind.value` is also what `createWorld` takes in `spawns`. */
export interface SpawnInput {
  kind: { case: "spawn"; value: Spawn };
}

/** Its `kind.value` is also what `createWorld` takes in `spawners`. */
export interface SpawnerInput {
  kind: { case: "spawner"; value: Fields<typeof v1.SpawnerSchema> };
}

export function spawnNpc(
  id: bigint,
  brain: string,
  at: Start,
  options: SpawnOptions = {},
): SpawnInput {
  return spawn({ id, brain }, at, options);
}

export function spawnPlayer(id: bigint, at: Start, options: SpawnOptions = {}): SpawnInput {
  return spawn({ id, kind: v1.EntityKind.PLAYER }, at, options);
}

/** A thing with no brain, such as a tree or a bed, which NPCs can pick and claim. */
export function spawnObject(id: bigint, at: Start, options: SpawnOptions = {}): SpawnInput {
  return spawn({ id, kind: v1.EntityKind.OBJECT }, at, options);
}

/** Keeps NPCs of a brain alive. */
export function spawner(name: string, brain: string, options: SpawnerOptions): SpawnerInput {
  return keep(name, { brain }, options);
}

/** Keeps objects in the world, such as trees that grow back. `npc` has the fields of each. */
export function objectSpawner(name: string, options: SpawnerOptions): SpawnerInput {
  return keep(name, { kind: v1.EntityKind.OBJECT }, options);
}

export function removeSpawner(name: string, options: { withNpcs?: boolean } = {}): Input {
  return { kind: { case: "removeSpawner", value: { name, ...options } } };
}

export function remove(id: bigint): Input {
  return { kind: { case: "remove", value: { id } } };
}

/** `ticks` is how long other clients take to show the move. */
export function movePlayer(id: bigint, to: Location, options: { ticks?: number } = {}): Input {
  return { kind: { case: "movePlayer", value: { id, to: packLocation(to), ...options } } };
}

export function setBrain(id: bigint, brain: string): Input {
  return { kind: { case: "setBrain", value: { id, brain } } };
}

export function setVariables(id: bigint, values: Readonly<Record<string, Value>>): Input {
  return { kind: { case: "setVariables", value: { id, values: packValues(values) } } };
}

/** Sets variables that every brain can read. */
export function setWorldVariables(
  values: Readonly<Record<string, Value>>,
  options: { unset?: string[] } = {},
): Input {
  return { kind: { case: "setWorldVariables", value: { values: packValues(values), ...options } } };
}

/** A trait that is left out stays as it is. */
export function setTraits(
  id: bigint,
  traits: Omit<Fields<typeof v1.SetTraitsSchema>, "id">,
): Input {
  return { kind: { case: "setTraits", value: { ...traits, id } } };
}

export function addThreat(id: bigint, attackerId: bigint, threat: number): Input {
  return changeThreat({ id, attackerId, change: { case: "add", value: threat } });
}

export function setThreat(id: bigint, attackerId: bigint, threat: number): Input {
  return changeThreat({ id, attackerId, change: { case: "set", value: threat } });
}

/** Has an NPC forget an attacker, or all of them. */
export function clearThreat(id: bigint, attackerId?: bigint): Input {
  return changeThreat({ id, attackerId, change: { case: "clear", value: {} } });
}

/** Makes the attacker an NPC's target for so many ticks. */
export function taunt(id: bigint, attackerId: bigint, ticks: number): Input {
  return changeThreat({ id, attackerId, change: { case: "tauntTicks", value: ticks } });
}

export function setHealth(id: bigint, health: number): Input {
  return { kind: { case: "setHealth", value: { id, health } } };
}

export function hit(id: bigint, attackerId?: bigint, options: { threat?: number } = {}): Input {
  return { kind: { case: "hit", value: { id, attackerId, ...options } } };
}

export function noise(cell: Cell, radius: number, options: { sourceId?: bigint } = {}): Input {
  return { kind: { case: "noise", value: { cell, radius, ...options } } };
}

export function signal(id: bigint, event: string): Input {
  return { kind: { case: "signal", value: { id, event } } };
}

export function finishAct(
  id: bigint,
  act: string,
  options: { failed?: boolean; startedTick?: bigint } = {},
): Input {
  return { kind: { case: "finishAct", value: { id, act, ...options } } };
}

export function orderMove(who: Ordered, to: Cell, options: OrderOptions = {}): Input {
  return order(who, { ...options, kind: { case: "moveTo", value: to } });
}

export function orderFollow(who: Ordered, leaderId: bigint, options: OrderOptions = {}): Input {
  return order(who, { ...options, kind: { case: "followId", value: leaderId } });
}

export function orderAttack(who: Ordered, targetId: bigint, options: OrderOptions = {}): Input {
  return order(who, { ...options, kind: { case: "attackId", value: targetId } });
}

export function orderHold(who: Ordered, options: { queue?: boolean } = {}): Input {
  return order(who, { ...options, kind: { case: "hold", value: {} } });
}

/** Ends an NPC's order, and gives it back to its brain. */
export function release(who: Ordered, options: { queue?: boolean } = {}): Input {
  return order(who, { ...options, kind: { case: "release", value: {} } });
}

export function teleport(id: bigint, to: Location): Input {
  return { kind: { case: "teleport", value: { id, to: packLocation(to) } } };
}

export function knockBack(
  id: bigint,
  awayFrom: Cell,
  options: { distance?: number; stunTicks?: number } = {},
): Input {
  return { kind: { case: "knockBack", value: { id, from: awayFrom, ...options } } };
}

export function stun(id: bigint, ticks: number): Input {
  return { kind: { case: "afflict", value: { id, effect: v1.Effect.STUN, ticks } } };
}

export function root(id: bigint, ticks: number): Input {
  return { kind: { case: "afflict", value: { id, effect: v1.Effect.ROOT, ticks } } };
}

export function slow(id: bigint, ticks: number, speedFactor: number): Input {
  return { kind: { case: "afflict", value: { id, effect: v1.Effect.SLOW, ticks, speedFactor } } };
}

/** Takes back the move that an NPC began in that tick. */
export function veto(id: bigint, tick: bigint): Input {
  return { kind: { case: "veto", value: { id, tick } } };
}

/** `toward` is a position, or the id of the entity that it is aimed at. */
export function projectile(
  hazardId: bigint,
  ticks: number,
  from: Point,
  toward: Point | bigint,
  options: { speed?: number; radius?: number } = {},
): Input {
  const aim =
    typeof toward === "bigint"
      ? ({ case: "aimedAtId", value: toward } as const)
      : ({ case: "toward", value: toward } as const);
  const shape = { case: "projectile", value: { from, aim, ...options } } as const;
  return hazard({ id: hazardId, ticks, shape });
}

export function hazardCircle(
  hazardId: bigint,
  ticks: number,
  center: Point,
  radius: number,
): Input {
  return hazard({ id: hazardId, ticks, shape: { case: "circle", value: { center, radius } } });
}

export function hazardRect(hazardId: bigint, ticks: number, rect: Rect): Input {
  return hazard({ id: hazardId, ticks, shape: { case: "rect", value: rect } });
}

export function removeHazard(hazardId: bigint): Input {
  return hazard({ id: hazardId });
}

export function paint(area: Rect, terrain: string): Input {
  return editGrid({ paints: [{ area, terrain }] });
}

/** Makes one new revision of the grid: all of these changes, or none. */
export function editGrid(edit: MessageInitShape<typeof v1.GridEditSchema>): Input {
  return { kind: { case: "editGrid", value: edit } };
}

/** Removes the places of these names, and then adds those: all, or none. */
export function editPlaces({ remove, add }: { remove?: string[]; add?: NewPlace[] }): Input {
  return { kind: { case: "editPlaces", value: { remove, add: add?.map(packPlace) } } };
}

function spawn(fields: Spawn, where: Start | undefined, options: SpawnOptions): SpawnInput {
  const at = where === undefined ? undefined : packStart(where);
  const parameters = packValues(options.parameters ?? {});
  return { kind: { case: "spawn", value: { ...options, ...fields, at, parameters } } };
}

function keep(name: string, fields: Spawn, { at, npc = {}, ...rest }: SpawnerOptions): SpawnerInput {
  const value = { ...rest, name, spawn: spawn(fields, at, npc).kind.value };
  return { kind: { case: "spawner", value } };
}

function order(who: Ordered, fields: Fields<typeof v1.OrderSchema>): Input {
  // With no `ids`, the server would give the order to the entity 0.
  if (typeof who !== "bigint" && who.length === 0) throw new RangeError("an order needs an NPC");
  const value = typeof who === "bigint" ? { ...fields, id: who } : { ...fields, ids: [...who] };
  return { kind: { case: "order", value } };
}

function changeThreat(value: Fields<typeof v1.ChangeThreatSchema>): Input {
  return { kind: { case: "changeThreat", value } };
}

function hazard(value: Fields<typeof v1.HazardSchema>): Input {
  return { kind: { case: "hazard", value } };
}

function packPlace({ name, type, points = [], area = [], properties = {} }: NewPlace) {
  const column = (axis: keyof Cell) => points.map((cell) => cell[axis] ?? 0);
  return {
    name,
    type,
    points: { x: column("x"), y: column("y"), z: column("z") },
    area: [...area],
    properties: Object.entries(properties).map(([name, value]) => ({ name, value })),
  };
}

function packStart(at: Start): Spawn["at"] {
  if (typeof at === "string") return { case: "place", value: at };
  if (!("within" in at)) return packLocation(at);
  const { within } = at;
  return typeof within === "string"
    ? { case: "withinPlace", value: within }
    : { case: "within", value: within };
}

function packLocation(at: Location) {
  return "x" in at
    ? ({ case: "cell", value: at } as const)
    : ({ case: "position", value: at.position } as const);
}

function packValues(values: Readonly<Record<string, Value>>) {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, { kind: packValue(value) }]),
  );
}

function packValue(value: Value): v1.Value["kind"] | { case: "cell"; value: Cell } {
  if (typeof value === "boolean") return { case: "flag", value };
  if (typeof value === "number") return { case: "number", value };
  if (typeof value === "bigint") return { case: "text", value: String(value) };
  return typeof value === "string" ? { case: "text", value } : { case: "cell", value };
}
