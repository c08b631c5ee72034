import type * as v1 from "./gen/v1.js";
import { type Cell, onOneLevel, unpackCell } from "./grid.js";

/** A position finer than a cell. Cell (3,4) has its centre at (3.5, 4.5). */
export interface Point {
  readonly x: number;
  readonly y: number;
  /** The level. The library leaves it out when it is 0. */
  readonly z?: number;
}

/** A move, for a renderer to show. Its ends are cells, or positions in a continuous world. */
export interface Move {
  /** For a move to another level, this is `to`, so that nobody is drawn sliding there. */
  readonly from: Point;
  readonly to: Point;
  /** The tick of the frame that had it. It is no bigint, as a renderer's clock has fractions. */
  readonly startTick: number;
  /** 0 is a jump. */
  readonly ticks: number;
}

/** An NPC, a player or an object. A replica changes it in place, until it leaves or enters anew. */
export interface Entity {
  readonly id: bigint;
  readonly kind: v1.EntityKind;
  size: number;
  /** The cell that it holds. During a step, that is the destination. */
  cell: Cell;
  /** Only in a continuous world. */
  position: Point | undefined;
  facing: v1.Facing;
  /** Whatever the game gave it for clients, such as the name of a sprite. */
  look: string;
  /** A player's token gets neither this nor `tags`, unless it sees all. */
  faction: string;
  tags: readonly string[];
  hidden: boolean;
  action: string;
  reason: string;
  brain: string;
  targetId: bigint | undefined;
  /** Its latest move, which may have begun before it entered. It stays once it has ended. */
  move: Move | undefined;
  /** Whether that move is yet to end. */
  moving: boolean;
}

/** How much of a move is done, from 0 to 1, at a time in ticks such as 41.25. */
export function progress(move: Move, time: number): number {
  if (move.ticks === 0) return 1;
  return Math.min(Math.max((time - move.startTick) / move.ticks, 0), 1);
}

export function moveOf(from: Point, to: Point, startTick: number, ticks: number): Move {
  return { from: onOneLevel(from, to) ? from : to, to, startTick, ticks };
}

/** `tick` is that of the frame that has the entity. */
export function unpackEntity(message: v1.Entity, tick: number): Entity {
  const { id, kind, size, position, facing, look, faction, tags, hidden, decision, move } = message;
  const cell = unpackCell(message.cell);
  const exact = position && unpackCell(position);
  const from = unpackCell(move?.fromPosition ?? move?.from);
  return {
    id,
    kind,
    size,
    cell,
    position: exact,
    facing,
    look,
    faction,
    tags,
    hidden,
    action: decision?.action ?? "",
    reason: decision?.reason ?? "",
    brain: decision?.brain ?? "",
    targetId: decision?.targetId,
    move: move && moveOf(from, exact ?? cell, tick + move.ticksLeft - move.ticks, move.ticks),
    moving: move !== undefined,
  };
}
