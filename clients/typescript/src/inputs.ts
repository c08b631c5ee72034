// What a game tells a world. Each function makes one input; proto/prowl/v1 has the full rules.

import type { DescMessage, Message, MessageInitShape } from "@bufbuild/protobuf";

import type { Point } from "./entity.js";
import * as v1 from "./gen/v1.js";
import type { Cell, Rect } from "./grid.js";
import type { Input } from "./stepper.js";

/** A cell, or an exact position in a continuous world. */
export type Location = Cell | { readonly position: Point };

/** Of a brain's variable or parameter. */
export type Value = boolean | number | string | Cell;

type Fields<Schema extends DescMessage> = Exclude<MessageInitShape<Schema>, Message>;
type Spawn = Fields<typeof v1.SpawnSchema>;

/** The other fields of the API's `Spawn`. */
export interface SpawnOptions extends Omit<Spawn, "id" | "kind" | "at" | "brain" | "parameters"> {
  parameters?: Readonly<Record<string, Value>>;
}

/** Its `kind.value` is also what `createWorld` takes in `spawns`. */
export interface SpawnInput {
  kind: { case: "spawn"; value: Spawn };
}

/** `at` may be the name of a place. */
export function spawnNpc(
  id: bigint,
  brain: string,
  at: Location | string,
  options: SpawnOptions = {},
): SpawnInput {
  return spawn({ id, brain }, at, options);
}

/** `at` may be the name of a place. */
export function spawnPlayer(
  id: bigint,
  at: Location | string,
  options: SpawnOptions = {},
): SpawnInput {
  return spawn({ id, kind: v1.EntityKind.PLAYER }, at, options);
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

export function orderMove(id: bigint, to: Cell, options: { range?: number } = {}): Input {
  return order({ id, kind: { case: "moveTo", value: to }, ...options });
}

export function orderFollow(id: bigint, leaderId: bigint, options: { range?: number } = {}): Input {
  return order({ id, kind: { case: "followId", value: leaderId }, ...options });
}

export function orderAttack(id: bigint, targetId: bigint, options: { range?: number } = {}): Input {
  return order({ id, kind: { case: "attackId", value: targetId }, ...options });
}

export function orderHold(id: bigint): Input {
  return order({ id, kind: { case: "hold", value: {} } });
}

/** Ends an NPC's order, and gives it back to its brain. */
export function release(id: bigint): Input {
  return order({ id, kind: { case: "release", value: {} } });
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

function spawn(fields: Spawn, where: Location | string, options: SpawnOptions): SpawnInput {
  const at =
    typeof where === "string" ? ({ case: "place", value: where } as const) : packLocation(where);
  const parameters = packValues(options.parameters ?? {});
  return { kind: { case: "spawn", value: { ...options, ...fields, at, parameters } } };
}

function order(value: Fields<typeof v1.OrderSchema>): Input {
  return { kind: { case: "order", value } };
}

function hazard(value: Fields<typeof v1.HazardSchema>): Input {
  return { kind: { case: "hazard", value } };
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
  return typeof value === "string" ? { case: "text", value } : { case: "cell", value };
}
